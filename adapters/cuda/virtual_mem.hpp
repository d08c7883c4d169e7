// Physical memory, which backs reserved ranges of virtual addresses.
#pragma once

#include "core/memory/physical_mem.hpp"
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

}  // namespace urchin
