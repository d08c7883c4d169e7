// Allocating a block: from a pool if it has one, and otherwise from the driver. Each of these
// functions takes the lock itself.
#pragma once

#include "core/usm/state.hpp"

namespace urchin::usm {

/// A synchronous allocation. `pool` may be null.
Result<void*> allocate(State& state, const UsmRequest& request, Pool* pool);

/// Returns a live block, which is not zeroed. `queue` is null unless the allocation is in a queue's
/// order. If memory is short, this waits for deferred frees and empties the pools before it fails.
Result<Block*> obtainBlock(State& state, const UsmRequest& request, Pool* pool, const Queue* queue);

/// Adds the request, the device's limits and the context's use of memory to a failure.
Status explainFailure(State& state, Status failure, const UsmRequest& request,
                      const Device& device);

}  // namespace urchin::usm
