#include <sched.h>

#include "core/backend.hpp"
#include "core/event_callbacks.hpp"

namespace urchin {

void QueueSet::add(QueueBase& queue) {
  const std::lock_guard lock(mutex_);
  queues_.push_back(&queue);
}

void QueueSet::remove(QueueBase& queue) {
  const std::lock_guard lock(mutex_);
  std::erase(queues_, &queue);
}

void QueueSet::addLeftover(std::shared_ptr<Fence> fence) {
  hasLeftovers();
  const std::lock_guard lock(mutex_);
  leftovers_.push_back(std::move(fence));
}

void QueueSet::keepUntilDone(std::shared_ptr<void> thing) noexcept try {
  auto fences = fenceAll();
  if (!fences.ok()) return drain();
  {
    const std::lock_guard lock(mutex_);
    if (!(*fences).empty()) kept_.emplace_back(std::move(*fences), std::move(thing));
  }
  hasLeftovers();
} catch (...) {
  // There is no memory to keep it. A callback must not wait, so there the thing is never released.
  if (!insideDriverCallback()) return drain();
  alignas(std::shared_ptr<void>) std::byte forgotten[sizeof thing];
  new (forgotten) std::shared_ptr<void>(std::move(thing));
}

bool QueueSet::isIdle() {
  const std::lock_guard lock(mutex_);
  return leftovers_.empty() &&
         std::ranges::all_of(queues_, [](auto* queue) { return queue->progress().isIdle(); });
}

bool QueueSet::hasLeftovers() {
  decltype(leftovers_) finished;
  decltype(kept_) unused;
  const std::lock_guard lock(mutex_);
  // Dropping one may release a driver's queue, which can block.
  if (insideDriverCallback()) return !leftovers_.empty() || !kept_.empty();
  while (!kept_.empty() && std::ranges::all_of(kept_.front().first, &Fence::done))
    unused.splice(unused.end(), kept_, kept_.begin());
  for (auto next = leftovers_.begin(); next != leftovers_.end();) {
    if (const auto fence = next++; (*fence)->done())
      finished.splice(finished.end(), leftovers_, fence);
  }
  return !leftovers_.empty() || !kept_.empty();
}

bool QueueSet::tryCollect(std::vector<Ref<Queue>>& busy, Fences& leftovers) {
  const std::lock_guard lock(mutex_);
  for (QueueBase* queue : queues_) {
    if (queue->progress().isIdle()) continue;
    busy.reserve(queues_.size());
    if (!queue->tryHold()) return false;
    busy.push_back(Ref<Queue>::adopt(static_cast<Queue*>(queue)));
  }
  leftovers.assign(leftovers_.begin(), leftovers_.end());
  return true;
}

std::vector<Ref<Queue>> QueueSet::collect(Fences& leftovers) {
  std::vector<Ref<Queue>> busy;
  while (!tryCollect(busy, leftovers)) {
    busy.clear();
    sched_yield();
  }
  return busy;
}

Result<Fences> QueueSet::fenceAll(const Device* first, const Device* second) {
  Fences fences;
  for (const Ref<Queue>& queue : collect(fences)) {
    const Device* root = &queue->device().root();
    if (first && root != &first->root() && root != &second->root()) continue;
    UR_TRY_ASSIGN(fences.emplace_back(), queue->sharedFence());
  }
  return fences;
}

Status QueueSet::finishOn(const Device& device) {
  Fences leftovers;
  for (const Ref<Queue>& queue : collect(leftovers)) {
    const Device* part = &queue->device();
    while (part && part != &device) part = part->parent();
    if (part) UR_TRY(queue->finish());
  }
  for (const auto& fence : leftovers) fence->wait();
  return {};
}

Ref<Queue> QueueSet::busyAfter(uint64_t id) {
  for (;; sched_yield()) {
    const std::lock_guard lock(mutex_);
    QueueBase* next = nullptr;
    for (QueueBase* queue : queues_) {
      if (queue->id() > id && !queue->progress().isIdle() && (!next || queue->id() < next->id()))
        next = queue;
    }
    if (!next || next->tryHold()) return Ref<Queue>::adopt(static_cast<Queue*>(next));
  }
}

void QueueSet::drain() noexcept try {
  for (Ref<Queue> queue = busyAfter(0); queue; queue = busyAfter(queue->id())) (void)queue->drain();
  for (const Fence* waited = nullptr;;) {
    std::shared_ptr<Fence> next;
    {
      const std::lock_guard lock(mutex_);
      for (const auto& fence : leftovers_) {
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

Result<Fences> QueueSet::awaitUsers(const void* start, size_t size) {
  Fences fences;
  const std::vector<Ref<Queue>> busy = collect(fences);
  if (busy.empty() && fences.empty()) return fences;

  const bool mayWait = !insideDriverCallback();
  if (mayWait && !fences.empty()) {
    // Nothing is known of what they name.
    for (const auto& fence : std::exchange(fences, {})) fence->wait();
    hasLeftovers();
  }
  for (const Ref<Queue>& queue : busy) {
    Progress& progress = queue->progress();
    const Progress::Ticket all = progress.all();
    UR_TRY_ASSIGN(auto fence, queue->sharedFence());
    if (!mayWait || !progress.mayName(start, size)) {
      fences.push_back(std::move(fence));
      continue;
    }
    if (progress.isTracked())
      UR_LOG(adapterLog, Perf,
             "urUSMFree had to wait for a queue; wait first, or free in queue order");
    fence->wait();
    if (!fence->done()) UR_TRY(queue->drain());
    progress.noteDone(all);
  }
  return fences;
}

}  // namespace urchin
