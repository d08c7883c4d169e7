// The memory that the driver knows, by address.
#pragma once

#include <map>

#include "lists.hpp"

namespace ze_driver {

constexpr size_t kPageSize = 64 << 10;

/// An allocation, a mapping of physical memory, or a module's global variable.
struct Region : Object {
  char* base = nullptr;
  size_t size = 0;
  ze_memory_type_t type = ZE_MEMORY_TYPE_DEVICE;
  Device* device = nullptr;
  bool isResident = false;
  /// For each page of a mapping.
  std::vector<ze_memory_access_attribute_t> access;
};

/// Ranges that do not overlap.
template <class T>
struct AddressMap : std::map<const char*, Ref<T>> {
  Ref<T> containing(const void* address) const {
    const auto* byte = static_cast<const char*>(address);
    auto next = this->upper_bound(byte);
    if (next == this->begin()) return nullptr;
    const Ref<T>& range = (--next)->second;
    return static_cast<size_t>(byte - range->base) < range->size ? range : nullptr;
  }
};

inline AddressMap<Region>& regions() { return forever<AddressMap<Region>>(); }

/// Counts bytes against a device's memory, or the host's, while it lives.
class Charge {
 public:
  Charge(Device* device, size_t size);
  Charge(const Charge&) = delete;
  ~Charge();

 private:
  Device* device_;
  size_t size_;
};

/// Address space of the process, returned when the last command that names it is gone.
class Pages {
 public:
  Pages(size_t size, size_t alignment, int protection, const void* hint = nullptr);
  Pages(const Pages&) = delete;
  ~Pages();

  char* aligned() const { return aligned_; }

 private:
  size_t size_;
  void* start_;
  char* aligned_;
};

/// Checks that the list's device can reach the region, and keeps it from being freed meanwhile.
void useRegion(const List& list, Operation& operation, const Ref<Region>& region);

enum class Access { Read, Write };
/// The same for a range of bytes. Returns false for memory that the driver does not know.
bool useBytes(const List& list, Operation& operation, const void* address, size_t size,
              Access access);
bool isImported(const void* address);

}  // namespace ze_driver
