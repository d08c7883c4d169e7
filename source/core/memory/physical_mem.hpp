// Physical memory, and the virtual address ranges that it is mapped into.
#pragma once

#include <functional>

#include "core/object/object.hpp"

namespace urchin {

class PhysicalMemBase : public Object<PhysicalMem, ur_physical_mem_handle_t> {
 public:
  PhysicalMemBase(Context& context, Device& device, size_t size,
                  const ur_physical_mem_properties_t* properties);
  ~PhysicalMemBase();

  Device& device() const { return *device_; }
  size_t size() const { return size_; }
  static Status checkSize(size_t size, size_t granularity);
  Status checkRange(size_t offset, size_t bytes) const;
  Status query(ur_physical_mem_info_t name, const Reply<ur_physical_mem_info_t>& reply) const;
  Context& context() const { return *context_; }

 private:
  Ref<Context> context_;
  Ref<Device> device_;
  size_t size_;
  ur_physical_mem_properties_t properties_;
};

/// An adapter with virtual memory defines the public functions, under the general rules of
/// core/contract.hpp. Each that takes a range begins with `checkSpan`. `unmap` and `free` may
/// block, since a driver can wait for running work there.
struct VirtualMem {
  using Access = ur_virtual_mem_access_flags_t;

  static Status queryGranularity(Context& context, Device* device, size_t size,
                                 ur_virtual_mem_granularity_info_t name,
                                 const Reply<ur_virtual_mem_granularity_info_t>& reply);
  static Status reserve(Context& context, const void* wish, size_t size, void*& start);
  static Status free(Context& context, const void* start, size_t size);
  static Status map(Context& context, const void* start, size_t size, PhysicalMem& memory,
                    size_t offset, Access access);
  static Status unmap(Context& context, const void* start, size_t size);
  static Status setAccess(Context& context, const void* start, size_t size, Access access);
  static Status query(Context& context, const void* start, size_t size, ur_virtual_mem_info_t name,
                      const Reply<ur_virtual_mem_info_t>& reply);

 private:
  /// Fails for a range that would run past the end of the address space.
  static Status checkSpan(const void* start, size_t size);
  /// Answers with the granularity of `device`, or, if that is null, the largest in the context.
  static Status answerGranularity(
      Context& context, Device* device, ur_virtual_mem_granularity_info_t name,
      const Reply<ur_virtual_mem_granularity_info_t>& reply,
      const std::function<Result<size_t>(const Device&)>& granularityOf);
};

}  // namespace urchin
