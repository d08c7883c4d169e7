// The part of `Lanes` that deals with the lane whose handle the application has.
#include "opencl/backend.hpp"
#include "opencl/queue_hooks.hpp"

namespace urchin::cl {

Result<cl_command_queue> Lanes::expose() {
  const std::lock_guard lock(mutex_);
  if (exported_) return exported_->native;
  Lane* lane = lanes_[0].get();
  bool isHooked = false;
  if (!queue_.inOrder()) {
    UR_TRY_ASSIGN(lane, open());
    // Once it may be hooked, it must get no command of ours, even if the export fails.
    idle_.pop_back();
    UR_TRY_ASSIGN(isHooked, hookQueue(lane->native));
  }
  WaitList earlier;
  if (!isHooked) {
    addEndsBut(*lane, earlier);
  } else if (isPending(barrier_)) {
    earlier.add(barrier_->event.get());
  }
  UR_TRY(holdBack(*lane, earlier));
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

void Lanes::addEndsBut(const Lane& lane, WaitList& natives) const {
  for (const Lane* other : busy_) {
    if (other != &lane && isPending(other->tail)) natives.add(other->tail->event.get());
  }
}

Status Lanes::holdBack(const Lane& lane, const WaitList& natives) {
  if (natives.size() == 0) return {};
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
  WaitList ends;
  addEndsBut(*exported_, ends);
  return holdBack(*exported_, ends);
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
  for (cl_event event : waits) {
    auto mark = std::make_shared<Mark>();
    UR_TRY_ASSIGN(mark->event, Owned<cl_event>::import(event));
    nativeBarriers_.push_back(std::move(mark));
  }
  return {};
}

}  // namespace urchin::cl
