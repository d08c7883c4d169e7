// Freed blocks that commands may still touch. None is reused or given back until those have ended.
#include <chrono>
#include <thread>

#include "base/on_exit.hpp"
#include "core/backend.hpp"
#include "core/threading/event_callbacks.hpp"
#include "core/threading/patience.hpp"

namespace urchin {

[[gnu::noinline]] Status Usm::freeWhenUnused(Block& block, size_t used, bool isOurs) {
  // After a failure the application still has it, and may try again.
  OnExit restore([&] { undoTakeBack(block, used); });
  Deferred entry{.block = &block, .awaitsKernels = true, .awaitsBuffers = isOurs};
  Deferrals::Items one;
  if (insideDriverCallback()) {
    one.push_back(std::move(entry));
    restore.cancel();
    const std::lock_guard lock(mutex_);
    postponed_.splice(postponed_.end(), one);
    deferredBytes_ += block.size;
    hasPostponed_ = true;
    return {};
  }
  UR_TRY(findUsers(entry, true));
  if (!isUnused(entry)) one.push_back(std::move(entry));
  restore.cancel();
  const Access access(*this);
  if (!deferred_.empty()) recycleFinished(Deferrals::kFew);
  if (one.empty()) {
    recycle(block);
  } else {
    defer(one);
  }
  return {};
}

Status Usm::findUsers(Deferred& entry, bool mayWait) {
  const Block& block = *entry.block;
  UR_TRY(queues_.gatherWork());
  // After the gathering, since one fence can stand for commands from before and during this free.
  entry.freed = queues_.work().now();
  PendingWork::Users users;
  if (!queues_.work().empty())
    users = queues_.work().mentioning(block.start, block.size, block.allocated);
  entry.fences = std::move(users.certain);
  bool hasWaited = false;
  for (const auto& fence : entry.fences) {
    if (!mayWait || fence->done()) continue;
    fence->wait();
    hasWaited = true;
  }
  if (hasWaited)
    UR_LOG(adapterLog, Perf,
           "urUSMFree had to wait for a command; wait first, or free in queue order");
  entry.fences.insert(entry.fences.end(), users.possible.begin(), users.possible.end());
  if (block.earlierUse) entry.fences.push_back(block.earlierUse);
  if (!queues_.hasExposed()) return {};
  const bool driverProtectsIt = [&] {
    const std::lock_guard lock(mutex_);
    const Slab& slab = *block.slab;
    return context_.freeAwaitsUsers() && !slab.isTheApplications &&
           (!slab.pool || slab.pool->isOrdinary());
  }();
  return driverProtectsIt ? Status() : queues_.fenceExposed(entry.fences);
}

void Usm::resumePostponedFrees() noexcept try {
  while (hasPostponed_ && !insideDriverCallback()) {
    Deferrals::Items one;
    OnExit putBack([&] {
      const std::lock_guard lock(mutex_);
      postponed_.splice(postponed_.end(), one);
      hasPostponed_ = !postponed_.empty();
    });
    if (const std::lock_guard lock(mutex_); !postponed_.empty())
      one.splice(one.end(), postponed_, postponed_.begin());
    if (one.empty() || !findUsers(one.front(), false).ok()) return;
    dropAdvice(*one.front().block);
    const std::lock_guard lock(mutex_);
    deferredBytes_ -= one.front().block->size;
    defer(one);
  }
} catch (...) {
  // There is no memory to go on, and a later call tries again.
}

Usm::Deferrals::Iterator Usm::defer(Deferrals::Items& one) {
  Deferred& entry = one.front();
  if (entry.freed == kNever) entry.freed = queues_.work().now();
  if (deferred_.empty()) heldSince_ = entry.freed;
  entry.isPiledUp = entry.block->allocated > heldSince_;
  piledUp_ += entry.isPiledUp;
  // Later commands cannot have the block.
  queues_.work().advance();
  deferredBytes_ += entry.block->size;
  if (Pool* pool = entry.block->slab->pool) ++pool->deferredBlocks_;
  return deferred_.append(one);
}

void Usm::removeDeferred(Deferrals::Iterator entry) {
  deferredBytes_ -= entry->block->size;
  if (Pool* pool = entry->block->slab->pool) --pool->deferredBlocks_;
  piledUp_ -= entry->isPiledUp;
  if (entry->reusable) freedInOrder_.erase(*entry->reusable);
  deferred_.erase(entry);
  if (deferred_.empty()) stalledBytes_ = 0;
}

void Usm::dropDeferredOf(const Slab& slab) {
  for (auto entry = deferred_.begin(); entry != deferred_.end();) {
    if (const auto each = entry++; each->block->slab == &slab) removeDeferred(each);
  }
  postponed_.remove_if([&](const Deferred& entry) {
    if (entry.block->slab == &slab) deferredBytes_ -= entry.block->size;
    return entry.block->slab == &slab;
  });
}

bool Usm::isUnused(Deferred& entry) {
  for (; !entry.fences.empty(); entry.fences.pop_back()) {
    if (!entry.fences.back()->done()) return false;
  }
  if (!entry.awaitsKernels || queues_.work().empty()) return true;
  if (entry.kernel && !entry.kernel->done()) return false;
  entry.kernel =
      queues_.work().latestReaching(entry.block->allocated, entry.freed, entry.awaitsBuffers);
  return !entry.kernel;
}

bool Usm::recycleIfUnused(Deferrals::Iterator entry) {
  if (!isUnused(*entry)) return false;
  Block& block = *entry->block;
  removeDeferred(entry);
  recycle(block);
  return true;
}

void Usm::recycleFinished(size_t mostUnfinished) {
  // The driver's free may block, and nothing may in its callback.
  if (!insideDriverCallback())
    deferred_.sweep(mostUnfinished, [this](auto entry) { return recycleIfUnused(entry); });
}

void Usm::collectSlowly() {
  resumePostponedFrees();
  const Access access(*this);
  recycleFinished(Deferrals::kFew);
}

void Usm::awaitDeferred(const Pool* only) noexcept try {
  if (insideDriverCallback()) return;
  resumePostponedFrees();
  const Epoch start = queues_.work().now();
  // The work may be waiting for this very thread. Where the driver's own free would have waited
  // for it, no program counts on going on.
  const bool canGiveUp = (only || !context_.freeAwaitsKernels()) && mayWorkAwaitHost();
  const auto isAwaited = [&](const Deferred& entry) {
    return entry.freed <= start && !(entry.isStalled && canGiveUp) &&
           (!only || entry.block->slab->pool == only);
  };
  size_t unfinished = 0;
  const auto goesOn = [&] {
    const size_t before = std::exchange(unfinished, queues_.work().countUnfinished());
    return !canGiveUp || unfinished < before;
  };
  // A block may wait for several kernels, which come to light one at a time.
  for (bool canGoOn = true; canGoOn;) {
    Fences fences;
    {
      const Access access(*this);
      if (only && only->deferredBlocks_ == 0) return;
      recycleFinished(Deferrals::kAll);
      for (const Deferred& entry : deferred_) {
        if (!isAwaited(entry)) continue;
        fences.push_back(entry.fences.empty() ? entry.kernel : entry.fences.back());
      }
    }
    if (fences.empty()) return;
    (void)queues_.gatherWork();
    unfinished = queues_.work().countUnfinished();
    canGoOn = false;
    for (const auto& fence : fences) {
      if (!fence) continue;
      if (!awaitPatiently(fence, kPatience, goesOn)) {
        const std::lock_guard lock(mutex_);
        for (Deferred& entry : deferred_) entry.isStalled = entry.isStalled || isAwaited(entry);
        return;
      }
      canGoOn = fence->done() || canGoOn;
    }
  }
} catch (...) {
  // There is no memory to list them, and they stay where they are.
}

bool Usm::isBacklogged(size_t size) const {
  // Two blocks let the host work ahead of the device. A request that is far smaller than the
  // deferred blocks is not what piles them up.
  constexpr size_t kLeastLimit = size_t{64} << 20, kFewestBlocks = 3, kSmallerBy = 4;
  return deferred_.size() >= kFewestBlocks &&
         size >= deferredBytes_ / deferred_.size() / kSmallerBy &&
         deferredBytes_ > std::max({kLeastLimit, Adapter::instance().poolLimit(), stalledBytes_});
}

void Usm::throttle(size_t size) {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  // The work may be waiting for this very thread, so the wait must end by itself.
  constexpr auto kLongestStall = 250ms;
  constexpr size_t kAskedEachTime = 16, kFewestPiledUp = 2;
  const auto deadline = Clock::now() + kLongestStall;
  for (auto nap = 20us; !insideDriverCallback(); nap = std::min(2 * nap, 500us)) {
    {
      const Access access(*this, DriverFrees::IfQuick);
      recycleFinished(kAskedEachTime);
      // Only a loop that runs ahead of the device makes the held memory grow.
      if (!isBacklogged(size) || piledUp_ < kFewestPiledUp) return;
      if (Clock::now() > deadline) {
        stalledBytes_ = 2 * deferredBytes_;
        return;
      }
    }
    std::this_thread::sleep_for(nap);
  }
}

}  // namespace urchin
