// Physical memory for virtual memory mappings.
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

  /// Each mapping also holds a reference, since physical memory must not be destroyed while it is
  /// mapped.
  std::shared_ptr<Native> native = std::make_shared<Native>();
};

/// If the allocation lies in a virtual range that we reserved, replaces its base and size by the
/// range's.
void widenToReservation(UsmAllocation& allocation);

}  // namespace urchin
