// Finding the allocation that holds a pointer: for queries, and for the range checks of commands.
// Each of these functions takes the lock itself. `Usm` documents the ones that it exposes.
#pragma once

#include "core/usm/state.hpp"

namespace urchin {

struct UsmAllocation {
  ur_usm_type_t type = UR_USM_TYPE_UNKNOWN;
  void* base = nullptr;
  size_t size = 0;
  Device* device = nullptr;
  Pool* pool = nullptr;
};

namespace usm {

UsmAllocation findAllocation(State& state, const void* pointer);
Status queryPointer(State& state, const void* pointer, ur_usm_alloc_info_t name,
                    const Reply<ur_usm_alloc_info_t>& reply);
Status checkRange(State& state, const void* pointer, size_t size);
Status checkOwnRange(State& state, uintptr_t address, size_t size);

/// Asks the driver about the allocation at a pointer, and forgets that allocation if the
/// application has freed it through the driver. `typeOnly` allows a cheaper and weaker comparison.
void forgetIfFreedInDriver(State& state, const void* pointer, bool typeOnly = false);

}  // namespace usm
}  // namespace urchin
