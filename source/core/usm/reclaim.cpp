#include "core/usm/reclaim.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include "core/backend.hpp"
#include "core/threading/event_callbacks.hpp"
#include "core/threading/patience.hpp"
#include "core/usm/release.hpp"

namespace urchin::usm {

void collectFinishedFrees(State& state) {
  resumePostponedFrees(state);
  State::Lock lock(state);
  state.recycleFinishedFrees(kSkipFew);
  state.unlockAndFreeRetired(lock, When::IfDevicesIdle);
}

void awaitDeferredFrees(State& state, const BlockPool* onlyOf) noexcept try {
  if (insideDriverCallback()) return;
  resumePostponedFrees(state);
  PendingWork& work = state.queues.work();
  const Epoch start = work.now();
  // The work may be waiting for this very thread, so the wait may have to give up. It need not if
  // the driver's own free would have waited for the work too, since no program can then rely on it.
  const bool canGiveUp = (onlyOf || !state.context.freeAwaitsKernels()) && mayWorkAwaitHost();
  const auto isAwaited = [&](const DeferredFree& entry) {
    return entry.freedAt <= start && !(entry.isStalled && canGiveUp) &&
           (!onlyOf || entry.block->slab->pool == onlyOf);
  };
  size_t unfinished = 0;
  const auto shouldKeepWaiting = [&] {
    const size_t before = std::exchange(unfinished, work.countUnfinished());
    return !canGiveUp || unfinished < before;
  };
  // A block may wait for several commands, and each round finds only the next one.
  for (bool hasProgressed = true; hasProgressed;) {
    Fences fences;
    State::Lock lock(state);
    if (!onlyOf || onlyOf->deferredBlocks != 0) {
      state.recycleFinishedFrees(kSkipAll);
      for (const DeferredFree& entry : state.deferred) {
        if (!isAwaited(entry)) continue;
        fences.push_back(entry.fences.empty() ? entry.indirectCommand : entry.fences.back());
      }
    }
    state.unlockAndFreeRetired(lock, When::IfDevicesIdle);
    if (fences.empty()) return;
    (void)state.queues.gatherWork();
    unfinished = work.countUnfinished();
    hasProgressed = false;
    for (const auto& fence : fences) {
      if (!fence) continue;
      if (!waitWhile(fence, kPatience, shouldKeepWaiting)) {
        const std::lock_guard again(state);
        for (DeferredFree& entry : state.deferred)
          entry.isStalled = entry.isStalled || isAwaited(entry);
        return;
      }
      hasProgressed = fence->done() || hasProgressed;
    }
  }
} catch (...) {
  // There is no host memory for the list of fences, so the frees stay deferred.
}

bool isBacklogged(const State& state, size_t size) {
  return state.deferred.isBacklogged(size, Adapter::instance().poolLimit());
}

void throttleAllocation(State& state, size_t size) {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  // The work may be waiting for this very thread, so the wait must end by itself.
  constexpr auto kLongestWait = 250ms;
  constexpr size_t kMaxPendingToSkip = 16;
  const auto deadline = Clock::now() + kLongestWait;
  for (auto nap = 20us; !insideDriverCallback(); nap = std::min(2 * nap, 500us)) {
    State::Lock lock(state);
    state.recycleFinishedFrees(kMaxPendingToSkip);
    // Only a loop that runs ahead of the device makes the deferred memory grow.
    const bool mustWait = isBacklogged(state, size) && state.deferred.isPilingUp();
    const bool hasTimedOut = mustWait && Clock::now() > deadline;
    if (hasTimedOut) state.deferred.raiseBacklogLimit();
    state.unlockAndFreeRetired(lock, When::IfNonBlocking);
    if (!mustWait || hasTimedOut) return;
    std::this_thread::sleep_for(nap);
  }
}

void freeIdleSlabs(State& state, When when) {
  State::Lock lock(state);
  state.recycleFinishedFrees(kSkipAll);
  state.heap.retireIdleSlabs();
  state.unlockAndFreeRetired(lock, when);
}

void freeIdleSlabsOfAllContexts() {
  for (const Ref<Context>& context : Context::usable()) {
    context->queues().dropFinished();
    context->usm().freeIdleSlabsNow();
  }
  Context::destroyPostponed([](Context& context) { context.usm().freeIdleSlabsNow(); });
}

void emptySyncPools(State& state) {
  State::Lock lock(state);
  state.pools.forEachSyncPool([&](Pool& pool) { state.heap.shrink(pool, 0); });
  state.unlockAndFreeRetired(lock, When::IfDevicesIdle);
}

}  // namespace urchin::usm
