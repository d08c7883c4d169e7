#pragma once

#include "core/physical_mem.hpp"
#include "cuda/driver.hpp"

namespace urchin {

class PhysicalMem final : public PhysicalMemBase {
 public:
  using PhysicalMemBase::PhysicalMemBase;
  ~PhysicalMem();

  static Status create(Context& context, Device& device, size_t size,
                       const ur_physical_mem_properties_t* properties, Ref<PhysicalMem>& memory);

  CUmemGenericAllocationHandle native() const { return native_; }

 private:
  CUmemGenericAllocationHandle native_ = 0;
};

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
};

}  // namespace urchin
