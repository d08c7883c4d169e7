#include <sched.h>

#include "core/backend.hpp"
#include "core/queue/exit.hpp"
#include "core/threading/event_callbacks.hpp"

namespace urchin {

void QueueSet::add(QueueBase& queue) {
  finishWorkAsMainThreadEnds();
  const std::lock_guard lock(mutex_);
  queues_.emplace(queue.id(), &queue);
}

void QueueSet::remove(QueueBase& queue) {
  const std::lock_guard lock(mutex_);
  queues_.erase(queue.id());
  if (queue.newWorkLink_.isListed) withNewWork_.remove(queue.newWorkLink_);
  if (queue.exposedLink_.isListed) exposed_.remove(queue.exposedLink_);
  hasNewWork_ = !withNewWork_.empty();
  hasExposed_ = !exposed_.empty();
}

void QueueSet::noteNewWork(QueueLink& link) {
  finishWorkAtExit();
  const std::lock_guard lock(mutex_);
  hasNewWork_ = true;
  if (!link.isListed.exchange(true)) withNewWork_.add(link);
}

void QueueSet::noteExposed(QueueLink& link) {
  finishWorkAtExit();
  const std::lock_guard lock(mutex_);
  hasExposed_ = true;
  if (!link.isListed.exchange(true)) exposed_.add(link);
}

template <class Choose>
QueueSet::Queues QueueSet::holdQueues(Choose choose) {
  for (;; sched_yield()) {
    // Declared before the lock, since dropping a queue may destroy it.
    Queues held;
    bool heldAll = true;
    const std::lock_guard lock(mutex_);
    choose([&](QueueBase& queue) {
      Ref<Queue>& place = held.emplace_back();
      heldAll = heldAll && queue.tryHold();
      if (heldAll) place = Ref<Queue>::adopt(static_cast<Queue*>(&queue));
    });
    if (heldAll) return held;
  }
}

template <class IsHandedOver>
bool QueueSet::unlistIf(QueueLink& link, IsHandedOver isHandedOver) {
  // In this order, a thread that submits meanwhile is either seen here or lists the queue again.
  if (!link.isListed.exchange(false)) return true;
  if (!isHandedOver()) {
    link.isListed = true;
    return false;
  }
  withNewWork_.remove(link);
  hasNewWork_ = !withNewWork_.empty();
  return true;
}

Status QueueSet::gatherWork() {
  if (!hasNewWork_) return {};
  const Queues busy = holdQueues([&](auto hold) {
    for (QueueLink* next = withNewWork_.oldest(); next;) {
      QueueLink& link = *std::exchange(next, next->newer);
      if (!unlistIf(link, [&] { return link.queue.progress().ownCommandsDone(); }))
        hold(link.queue);
    }
  });
  // The lock is not held here: making a fence may wait for a native command that is freeing memory.
  for (const Ref<Queue>& queue : busy) {
    UR_TRY(queue->handOver(work_));
    const std::lock_guard lock(mutex_);
    unlistIf(queue->newWorkLink_, [&] { return queue->isHandedOver(); });
  }
  return {};
}

Status QueueSet::fenceExposed(Fences& fences) {
  const Queues exposed = holdQueues([&](auto hold) {
    for (QueueLink* link = exposed_.oldest(); link; link = link->newer) hold(link->queue);
  });
  for (const Ref<Queue>& queue : exposed) {
    UR_TRY_ASSIGN(auto fence, queue->fenceNativeWork());
    if (fence) fences.push_back(std::move(fence));
  }
  return {};
}

bool QueueSet::pollIdle() noexcept try {
  if (!gatherWork().ok()) return false;
  work_.dropFinished();
  Fences fences;
  return isKnownIdle() && (!hasExposed() || (fenceExposed(fences).ok() && fences.empty()));
} catch (...) {
  // There is no memory to find out.
  return false;
}

void QueueSet::addReleasedQueueFence(std::shared_ptr<Fence> fence) {
  finishWorkAtExit();
  dropFinished();
  FenceList::Items one{std::move(fence)};
  const std::lock_guard lock(mutex_);
  releasedQueueFences_.append(one);
  hasPendingReleases_ = true;
}

Fences QueueSet::releasedQueueFences() {
  const std::lock_guard lock(mutex_);
  return {releasedQueueFences_.begin(), releasedQueueFences_.end()};
}

void QueueSet::keepUntilDone(std::shared_ptr<void> object) noexcept try {
  auto fences = fenceAll();
  if (!fences.ok()) return drain();
  if (!(*fences).empty()) {
    const std::lock_guard lock(mutex_);
    kept_.emplace_back(std::move(*fences), std::move(object));
    hasPendingReleases_ = true;
  }
  dropFinished();
} catch (...) {
  // Out of memory, so wait for the work instead. A callback must not wait, so it leaks the object.
  if (!insideDriverCallback()) return drain();
  alignas(std::shared_ptr<void>) std::byte forgotten[sizeof object];
  new (forgotten) std::shared_ptr<void>(std::move(object));
}

void QueueSet::dropFinishedSlowly() {
  // Dropping a fence may release a driver's queue, which can block.
  if (insideDriverCallback()) return;
  work_.dropFinished();
  FenceList::Items finished;
  decltype(kept_) unused;
  const std::lock_guard lock(mutex_);
  while (!kept_.empty() && std::ranges::all_of(kept_.front().first, &Fence::done))
    unused.splice(unused.end(), kept_, kept_.begin());
  releasedQueueFences_.sweep(FenceList::kFew, [&](auto fence) {
    if (!(*fence)->done()) return false;
    releasedQueueFences_.moveOut(fence, finished);
    return true;
  });
  hasPendingReleases_ = !releasedQueueFences_.empty() || !kept_.empty();
}

QueueSet::Queues QueueSet::busyQueues(Fences& releasedQueueFences) {
  return holdQueues([&](auto hold) {
    for (const auto& [id, queue] : queues_) {
      if (!queue->progress().isIdle()) hold(*queue);
    }
    releasedQueueFences.assign(releasedQueueFences_.begin(), releasedQueueFences_.end());
  });
}

Result<Fences> QueueSet::fenceAll(const Device* first, const Device* second) {
  Fences fences;
  for (const Ref<Queue>& queue : busyQueues(fences)) {
    const Device* root = &queue->device().root();
    if (first && root != &first->root() && root != &second->root()) continue;
    UR_TRY_ASSIGN(fences.emplace_back(), queue->sharedFence());
  }
  return fences;
}

Status QueueSet::finishOn(const Device& device) {
  Fences releasedQueueFences;
  for (const Ref<Queue>& queue : busyQueues(releasedQueueFences)) {
    const Device* part = &queue->device();
    while (part && part != &device) part = part->parent();
    if (part) UR_TRY(queue->finish());
  }
  for (const auto& fence : releasedQueueFences) UR_TRY(fence->tryWait());
  return {};
}

Ref<Queue> QueueSet::nextBusyQueue(uint64_t id) {
  for (;; sched_yield()) {
    const std::lock_guard lock(mutex_);
    const auto next = std::find_if(queues_.upper_bound(id), queues_.end(), [](const auto& entry) {
      return !entry.second->progress().isIdle();
    });
    if (next == queues_.end()) return {};
    if (next->second->tryHold()) return Ref<Queue>::adopt(static_cast<Queue*>(next->second));
  }
}

void QueueSet::abandonUnfinished() {
  for (auto next = queues_.begin(); next != queues_.end();) {
    QueueBase& queue = *(next++)->second;
    // A queue that cannot be held was being destroyed by another thread of the parent.
    auto held = Ref<Queue>::adopt(queue.tryHold() ? static_cast<Queue*>(&queue) : nullptr);
    constexpr auto kName = UR_QUEUE_INFO_EMPTY;
    ur_bool_t isEmpty = false;
    if (held && queue.query(kName, {kName, sizeof isEmpty, &isEmpty, nullptr}).ok() && isEmpty &&
        held->renewInChild().ok())
      continue;
    queue.isLostToFork_ = true;
    remove(queue);
    if (Queue* lost = held.leak()) lost->releaseInChild();
  }
  // The parent's fences read as done in the child, so this drops the queues that it had released.
  dropFinished();
}

void QueueSet::drain() noexcept try {
  for (Ref<Queue> queue = nextBusyQueue(0); queue; queue = nextBusyQueue(queue->id()))
    (void)queue->drain();
  for (const Fence* waited = nullptr;;) {
    std::shared_ptr<Fence> next;
    {
      const std::lock_guard lock(mutex_);
      for (const auto& fence : releasedQueueFences_) {
        if (std::less<const Fence*>()(waited, fence.get()) && (!next || fence < next)) next = fence;
      }
    }
    if (!next) return;
    next->wait();
    waited = next.get();
  }
} catch (...) {
  // The driver has failed, and there is no memory to say how.
}

}  // namespace urchin
