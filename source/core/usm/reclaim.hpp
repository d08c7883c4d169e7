// Getting memory back from deferred frees and from pools, after a wait or when memory is short.
// Each of these functions takes the lock itself.
#pragma once

#include "core/usm/state.hpp"

namespace urchin::usm {

/// Recycles the deferred frees that have finished, and frees retired slabs. It waits for no work.
void collectFinishedFrees(State& state);

/// Waits for the frees that are deferred now, or only for those of one pool, and recycles them. If
/// the work may be waiting for the host, this gives up once no command ends for `kPatience`.
void awaitDeferredFrees(State& state, const BlockPool* onlyOf = nullptr) noexcept;

/// Delays an allocation while the application piles up deferred frees ahead of the device.
void throttleAllocation(State& state, size_t size);
/// Whether an allocation of this size should be delayed. The caller already holds the lock.
bool isBacklogged(const State& state, size_t size);

/// Recycles the finished frees, and then frees the idle slabs of all the context's pools.
void freeIdleSlabs(State& state, When when);
/// Frees the idle slabs of every context, even if the driver's free blocks.
void freeIdleSlabsOfAllContexts();
void emptySyncPools(State& state);

}  // namespace urchin::usm
