// The part of `Lanes` that deals with the lane whose handle the application has.
#include "opencl/backend.hpp"
#include "opencl/queue_hooks.hpp"

namespace urchin::cl {
namespace {

/// Drops the finished ones whenever the list would have to grow.
Result<Mark*> addNative(std::vector<MarkPtr>& marks, cl_event event) {
  if (marks.size() == marks.capacity()) {
    std::erase_if(marks, [](const MarkPtr& mark) { return mark->status() <= CL_COMPLETE; });
    marks.reserve(2 * marks.size());
  }
  auto mark = std::make_shared<Mark>();
  UR_TRY_ASSIGN(mark->event, Owned<cl_event>::import(event));
  return marks.emplace_back(std::move(mark)).get();
}

}  // namespace

Result<cl_command_queue> Lanes::expose() {
  const std::lock_guard lock(mutex_);
  if (exported_) return exported_->native;
  Lane* lane = lanes_[0].get();
  bool isHooked = false;
  // Without workers, only the commands of a queue that a thread waits on ever run.
  if (!queue_.inOrder() && !driverLacksWorkers()) {
    UR_TRY_ASSIGN(lane, open());
    // Once it may be hooked, it must get no command of ours, even if the export fails.
    idle_.pop_back();
    UR_TRY_ASSIGN(isHooked, hookQueue(lane->native));
  }
  UR_TRY(holdBack(*lane, isHooked ? std::vector{barrier_} : pendingEnds()));
  setBlocked(*lane, false);
  std::erase(idle_, lane);
  std::erase(busy_, lane);
  exported_ = lane;
  runsInExported_ = !isHooked;
  return lane->native;
}

cl_command_queue Lanes::exported() {
  const std::lock_guard lock(mutex_);
  return exported_ ? exported_->native : queue_.native();
}

std::vector<MarkPtr> Lanes::pendingEnds() const {
  std::vector<MarkPtr> ends;
  for (const Lane* lane : busy_) {
    if (isPending(lane->tail)) ends.push_back(lane->tail);
  }
  return ends;
}

Status Lanes::holdBack(Lane& lane, std::span<const MarkPtr> marks) {
  WaitList natives;
  for (const MarkPtr& mark : marks) follow(lane, mark, natives);
  // The crossings are under the next number, which no other command may have.
  ++commands_;
  if (natives.size() == 0) return {};
  const OwnCall own;
  return CL_CALL(clEnqueueMarkerWithWaitList, lane.native, natives.size(), natives.data(), nullptr);
}

Result<MarkPtr> Lanes::markExported() {
  auto mark = std::make_shared<Mark>();
  const OwnCall own;
  UR_TRY(CL_CALL(clEnqueueMarkerWithWaitList, exported_->native, 0, nullptr, mark->event.out()));
  number(*mark, *exported_);
  return mark;
}

Status Lanes::joinExported() {
  const AdapterLog::Hold hold;
  const std::lock_guard lock(mutex_);
  if (!exported_ || runsInExported_) return {};
  return holdBack(*exported_, pendingEnds());
}

Status Lanes::noteNativeMarker(cl_event event) {
  const std::lock_guard lock(mutex_);
  if (!exported_ || runsInExported_) return {};
  UR_TRY_ASSIGN(Mark * mark, addNative(nativeMarkers_, event));
  number(*mark, *exported_);
  return {};
}

void Lanes::workTowardsNativeMarker(cl_event event) {
  std::unique_lock lock(mutex_);
  const auto found = std::find_if(nativeMarkers_.rbegin(), nativeMarkers_.rend(),
                                  [&](const MarkPtr& mark) { return mark->event.get() == event; });
  if (found == nativeMarkers_.rend()) return;
  const uint64_t number = (*found)->number;
  lock.unlock();
  crossings_->workTowards(exported_->index, number);
}

Status Lanes::followNativeBarrier(std::span<const cl_event> waits) {
  const AdapterLog::Hold hold;
  const std::lock_guard lock(mutex_);
  if (!exported_ || runsInExported_) return {};
  if (waits.empty()) {
    // The exported lane has been joined, so its end is behind all earlier barriers too.
    UR_TRY_ASSIGN(MarkPtr end, markExported());
    nativeBarriers_ = {std::move(end)};
  }
  for (cl_event event : waits) UR_TRY(addNative(nativeBarriers_, event).status());
  return {};
}

}  // namespace urchin::cl
