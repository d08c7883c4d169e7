#include "core/backend.hpp"
#include "core/streams/watcher.hpp"

namespace urchin {

Status StreamEvent::nativeHandle(ur_native_handle_t& handle) const {
  return storeNativeHandle(end_->native(), handle);
}

void StreamEvent::bindToMark(MarkPtr end, Lane* lane, uint64_t number,
                             RecentCommands::Position covered) {
  end_ = std::move(end);
  lane_ = lane;
  number_ = number;
  covered_ = covered;
  if (lane) lane->milestones.add(covered, end_, false, *lane->recent);
}

void StreamEvent::noteReached() const {
  if (!lane_) return;
  if (lane_->probablyDone < number_) lane_->probablyDone = number_;
  if (end_->settlesWhenReached()) lane_->recent->forget(covered_);
  lane_->stream->noteProgress();
}

bool StreamEvent::isSettledWhenComplete() const { return end_->settlesWhenReached(); }

bool StreamEvent::needsWait() const {
  return Mark::kPollReplacesWait ? !isKnownDone() : !lane_ || lane_->drained < number_;
}

Status StreamEvent::waitNative(Handles<Event> events) {
  for (const Event* event : events) {
    if (!event->needsWait()) continue;
    UR_TRY(event->end_->wait().because("the wait was for a {}", nameOf(event->command())));
    event->noteReached();
  }
  return {};
}

Result<ur_event_status_t> StreamEvent::nativeStatus() const {
  auto ended = end_->isReached();
  if (!ended.ok()) {
    Status failure = ended.takeStatus();
    if (failure.code() != UR_RESULT_ERROR_DEVICE_LOST) return failure;
    // The status query succeeds, with the status ERROR, so only the log can give the reason.
    if (context().claimLossReport())
      UR_LOG(adapterLog, Warning, "a {} failed: {}", nameOf(command()), failure.failure().message);
    return UR_EVENT_STATUS_ERROR;
  }
  if (*ended) {
    noteReached();
    return UR_EVENT_STATUS_COMPLETE;
  }
  // Only a timed command has a mark at its start.
  const auto& timing = self().timing;
  if (!timing || !timing->start) return UR_EVENT_STATUS_SUBMITTED;
  UR_TRY_ASSIGN(const bool started, timing->start->isReached());
  return started ? UR_EVENT_STATUS_RUNNING : UR_EVENT_STATUS_SUBMITTED;
}

Result<uint64_t> StreamEvent::nativeTime(ur_profiling_info_t name) const {
  auto& timing = self().timing;
  if (!timing)
    return fail(UR_RESULT_ERROR_PROFILING_INFO_NOT_AVAILABLE, "the command was not timed");
  // Programs written for upstream's adapters ask without waiting first.
  if (name > UR_PROFILING_INFO_COMMAND_SUBMIT && needsWait()) UR_TRY(end_->wait());
  return timing->at(name, *end_);
}

Status StreamEvent::notifyAt(ur_execution_info_t status, Notice* notice) const {
  const auto& timing = self().timing;
  MarkPtr mark = end_;
  if (status == UR_EXECUTION_INFO_RUNNING && timing && timing->start) mark = timing->start;
  if (status == UR_EXECUTION_INFO_SUBMITTED || status == UR_EXECUTION_INFO_QUEUED) mark = nullptr;
  const auto reached = [mark] {
    if (!mark) return true;
    auto over = mark->poll();
    return over.ok() ? *over : isDeviceGone(over.takeStatus());
  };
  return watch(reached, notice);
}

}  // namespace urchin
