// The part of `Lanes` that deals with native handles: the exported lane, in which the application
// enqueues its own OpenCL commands, and exported events.
#include "opencl/backend.hpp"
#include "opencl/queue_hooks.hpp"

namespace urchin::cl {

Result<cl_command_queue> Lanes::exportLane() {
  const AdapterLog::Hold hold;
  const std::lock_guard lock(mutex_);
  if (exported_) return exported_->native;
  Lane* lane = lanes_[0].get();
  bool isHooked = false;
  // Without workers, only the lane that a thread waits on makes progress, so none is added then.
  if (!queue_.inOrder() && !driverLacksWorkers()) {
    UR_TRY_ASSIGN(lane, openLane());
    // A lane that may be hooked must get no command of ours, even if the export fails.
    idle_.pop_back();
    UR_TRY_ASSIGN(isHooked, hookQueue(lane->native));
  }
  UR_TRY(enqueueWaitMarker(*lane, isHooked ? std::vector{barrier_} : pendingEnds()));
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

Status Lanes::enqueueWaitMarker(Lane& lane, std::span<const MarkPtr> marks) {
  WaitList natives;
  for (const MarkPtr& mark : marks) addWait(lane, mark, natives);
  // `addWait` recorded the edges under the next number, so no other command may take that number.
  ++lastNumber_;
  if (natives.size() == 0) return {};
  const HookBypass bypass;
  return CL_CALL(clEnqueueMarkerWithWaitList, lane.native, natives.size(), natives.data(), nullptr);
}

Result<MarkPtr> Lanes::markExportedEnd() {
  auto mark = std::make_shared<Mark>();
  const HookBypass bypass;
  UR_TRY(CL_CALL(clEnqueueMarkerWithWaitList, exported_->native, 0, nullptr, mark->event.out()));
  recordPosition(*mark, *exported_, ++lastNumber_);
  return mark;
}

Status Lanes::joinExported() {
  const AdapterLog::Hold hold;
  const std::lock_guard lock(mutex_);
  if (!exported_ || runsInExported_) return {};
  return enqueueWaitMarker(*exported_, pendingEnds());
}

void Lanes::rememberEvent(cl_event event, const MarkPtr& ours, uint64_t number) {
  constexpr uint64_t kRecent = 4096;
  if (known_.size() > 2 * knownKept_) {
    std::erase_if(known_, [&](const auto& each) {
      return each.second.ours.expired() && each.second.number + kRecent < lastNumber_;
    });
    knownKept_ = known_.size();
  }
  known_.insert_or_assign(event, Known{ours, number});
}

MarkPtr Lanes::exportedMark(cl_event event) const {
  const auto found = known_.find(event);
  return found != known_.end() ? found->second.ours.lock() : nullptr;
}

MarkPtr Lanes::findMark(cl_event event, cl_command_queue itsQueue) {
  const std::lock_guard lock(mutex_);
  if (MarkPtr ours = exportedMark(event)) return ours;
  // The entry may be stale, from an older event at the same address. That is harmless: it only
  // names an earlier position in the same lane.
  const auto found = known_.find(event);
  if (found == known_.end() || !exported_ || itsQueue != exported_->native) return nullptr;
  MarkPtr mark = Mark::import(event).valueOr(nullptr);
  if (mark) recordPosition(*mark, *exported_, found->second.number);
  return mark;
}

void Lanes::hookExportedEvent(const MarkPtr& mark) {
  if (mark->queue != queue_.id()) return;
  hookEvent(mark->event.get());
  if (!isPending(mark) || AdapterLog::Hold::isActive()) return;
  const std::lock_guard lock(mutex_);
  rememberEvent(mark->event.get(), mark, mark->number);
}

void Lanes::noteNativeCommand(std::span<const cl_event> waits, cl_event event) {
  const std::lock_guard lock(mutex_);
  if (!exported_ || runsInExported_ || busy_.empty()) return;
  const uint64_t next = ++lastNumber_;
  for (cl_event wait : waits) {
    if (MarkPtr awaited = exportedMark(wait); isPending(awaited))
      dependencies_->add(exported_->index, next, std::move(awaited));
  }
  if (event) rememberEvent(event, nullptr, next);
}

void Lanes::waitBeforeBlockingCommand(std::span<const cl_event> waits) {
  std::unique_lock lock(mutex_);
  if (!exported_ || runsInExported_) return;
  const uint64_t latest = lastNumber_;
  lock.unlock();
  dependencies_->waitForPredecessors({exported_->index, latest});
  for (cl_event event : waits) {
    // The result is ignored here, because the application's own call reports a failure.
    if (const MarkPtr mark = findMark(event, nullptr)) mark->wait();
  }
}

Status Lanes::followNativeBarrier(std::span<const cl_event> waits) {
  const AdapterLog::Hold hold;
  const std::lock_guard lock(mutex_);
  if (!exported_ || runsInExported_) return {};
  if (waits.empty()) {
    // `joinExported` has just run, so the exported lane's end follows all earlier barriers too.
    UR_TRY_ASSIGN(MarkPtr end, markExportedEnd());
    nativeBarriers_ = {std::move(end)};
  }
  if (nativeBarriers_.size() + waits.size() > nativeBarriers_.capacity()) {
    std::erase_if(nativeBarriers_,
                  [](const MarkPtr& mark) { return mark->status() <= CL_COMPLETE; });
    nativeBarriers_.reserve(2 * (nativeBarriers_.size() + waits.size()));
  }
  for (cl_event event : waits) {
    const MarkPtr ours = exportedMark(event);
    UR_TRY_ASSIGN(MarkPtr mark, ours ? Result(ours) : Mark::import(event));
    nativeBarriers_.push_back(std::move(mark));
  }
  return {};
}

}  // namespace urchin::cl
