#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "core/object.hpp"

namespace urchin {

struct UsmRequest {
  ur_usm_type_t type;
  /// Null for host memory, and may be for shared.
  Device* device;
  size_t size;
  /// Zero for the driver's own.
  size_t alignment = 0;
  ur_usm_host_mem_flags_t hostFlags = 0;
  ur_usm_device_mem_flags_t deviceFlags = 0;
};

struct UsmAllocation {
  ur_usm_type_t type = UR_USM_TYPE_UNKNOWN;
  void* base = nullptr;
  size_t size = 0;
  Ref<Device> device;
};

/// A context's unified shared memory. It keeps its own books, because drivers misreport devices
/// and ignore alignments, and asks the driver about pointers that it does not know.
class Usm {
 public:
  explicit Usm(Context& context) : context_(context) {}

  Result<void*> allocate(const UsmRequest& request);
  /// Waits for all earlier commands, since any kernel may reach any allocation.
  Status free(void* pointer);
  /// Frees what the application freed in a driver's callback, where nothing may wait.
  Status freePostponed();
  Status query(const void* pointer, ur_usm_alloc_info_t name,
               const Reply<ur_usm_alloc_info_t>& reply);

  /// The allocation that holds a pointer. Its type is UNKNOWN if there is none.
  UsmAllocation find(const void* pointer);

 private:
  struct Entry {
    UsmAllocation allocation;
    void* driverBase;
  };

  Result<void*> allocateAligned(const UsmRequest& request, void*& driverBase);

  Status release(void* driverBase);

  Context& context_;
  std::mutex mutex_;
  std::map<uintptr_t, Entry> entries_;
  std::vector<void*> postponed_;
};

}  // namespace urchin
