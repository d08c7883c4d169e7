#pragma once

#include "core/memory/physical_mem.hpp"
#include "core/usm/usm.hpp"
#include "level_zero/native_context.hpp"

namespace urchin {

class PhysicalMem final : public PhysicalMemBase {
 public:
  struct Native {
    ~Native();

    ze::NativeContextPtr context;
    ze_physical_mem_handle_t handle = nullptr;
  };

  using PhysicalMemBase::PhysicalMemBase;

  static Status create(Context& context, Device& device, size_t size,
                       const ur_physical_mem_properties_t* properties, Ref<PhysicalMem>& memory);

  /// Its mappings hold it too, since it must not be destroyed under them.
  std::shared_ptr<Native> native = std::make_shared<Native>();
};

/// Changes nothing unless the allocation lies in a range that we reserved.
void widenToReservation(UsmAllocation& allocation);

}  // namespace urchin
