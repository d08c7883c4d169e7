// Allocating and freeing in a queue's order. Device memory comes from the driver's pools if the
// driver has them, and all else from ours. Each of these functions takes the lock itself.
#pragma once

#include "core/queue/commands.hpp"
#include "core/usm/state.hpp"

namespace urchin::usm {

Result<void*> allocateOn(State& state, Queue& queue, ur_usm_type_t type, size_t size, Pool& pool,
                         Submission& submission);
Status freeOn(State& state, Queue& queue, void* pointer, Submission& submission);

}  // namespace urchin::usm
