#include "cuda/host_task_tracker.hpp"

#include <map>

#include "base/on_exit.hpp"
#include "base/os/forever.hpp"

namespace urchin::cu {
namespace {

struct AllStreams {
  HostTaskTracker tasks;
  std::mutex mutex;
  std::map<CUstream, std::weak_ptr<HostTaskTracker>> shared;
};

}  // namespace

HostTaskList HostTaskTracker::ofAllStreams() {
  return TrackedHostTask::isAnyPending() ? forever<AllStreams>().tasks.snapshot() : nullptr;
}

std::shared_ptr<HostTaskTracker> HostTaskTracker::share(CUstream stream,
                                                        std::shared_ptr<HostTaskTracker> own) {
  auto& [tasks, mutex, shared] = forever<AllStreams>();
  const std::lock_guard lock(mutex);
  if (auto earlier = shared[stream].lock()) return earlier;
  shared[stream] = own;
  std::erase_if(shared, [](const auto& entry) { return entry.second.expired(); });
  return own;
}

Status HostTaskTracker::track(
    const std::function<Status(std::shared_ptr<TrackedHostTask>)>& enqueue) {
  const std::lock_guard lock(enqueueMutex_);
  const auto task = std::make_shared<TrackedHostTask>(id_);
  const HostTaskList added =
      std::make_shared<std::vector<std::shared_ptr<TrackedHostTask>>>(1, task);
  OnExit endOnFailure([&] { task->end(); });
  add(added);
  forever<AllStreams>().tasks.add(added);
  UR_TRY(enqueue(task));
  endOnFailure.cancel();
  task->noteEnqueued();
  return {};
}

void HostTaskTracker::add(const HostTaskList& more) {
  // Merge outside the spin lock, and start again if another thread has changed the list meanwhile.
  for (;;) {
    const HostTaskList before = snapshot();
    auto merged = std::make_shared<std::vector<std::shared_ptr<TrackedHostTask>>>();
    for (const HostTaskList& list : {before, more}) {
      if (list) merged->insert(merged->end(), list->begin(), list->end());
    }
    std::erase_if(*merged, [](const auto& task) { return task->hasEnded(); });
    std::ranges::sort(*merged, std::greater(), &TrackedHostTask::sortKey);
    size_t kept = 0;
    for (const auto& task : *merged) {
      if (kept == 0 || !(*merged)[kept - 1]->runsAfter(*task)) (*merged)[kept++] = task;
    }
    merged->resize(kept);
    const std::lock_guard lock(lock_);
    if (tasks_ != before) continue;
    tasks_ = std::move(merged);
    return;
  }
}

bool HostTaskTracker::isAnyPending() const {
  const HostTaskList tasks = snapshot();
  return tasks && !std::ranges::all_of(*tasks, &TrackedHostTask::hasEnded);
}

}  // namespace urchin::cu
