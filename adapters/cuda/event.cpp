#include "core/watcher.hpp"
#include "cuda/backend.hpp"

namespace urchin {

Status Event::adopt(ur_native_handle_t handle, Context& context,
                    const ur_event_native_properties_t*, Ref<Event>& event) {
  if (handle == 0) return fail(UR_RESULT_ERROR_INVALID_NULL_HANDLE, "the native handle is null");
  Ref<Event> made = make<Event>(context, UR_COMMAND_EVENTS_WAIT);
  made->end_ =
      std::make_shared<cu::Mark>(context.anyDevice(), nullptr, reinterpret_cast<CUevent>(handle));
  event = std::move(made);
  return {};
}

Status Event::exportNative(ur_native_handle_t& handle) {
  const Ref<Event> source = real();
  if (!source)
    return fail(UR_RESULT_ERROR_INVALID_EVENT, "the command buffer has not been enqueued");
  return cu::give(source->end_->native(), handle);
}

Status Event::startTiming(CUstream stream, bool isInstant) {
  Device& device = queue()->device();
  timing_ = std::make_unique<Timing>();
  UR_TRY_ASSIGN(timing_->queued, device.clock().stamp());
  if (!isInstant) {
    UR_TRY_ASSIGN(timing_->start, cu::Mark::record(device, stream, true));
  }
  return {};
}

Status Event::recordEnd(cu::Lane& lane, uint64_t number) {
  lane_ = &lane;
  number_ = number;
  UR_TRY_ASSIGN(end_, cu::Mark::record(queue()->device(), lane.stream, timing_ != nullptr));
  return {};
}

void Event::noteReached() const {
  if (lane_ && lane_->probablyDone < number_) lane_->probablyDone = number_;
}

Status Event::waitNative(Handles<Event> events) {
  for (const Event* event : events) {
    if (event->isKnownDone()) continue;
    UR_TRY(event->end_->wait().because("the wait was for a {}", nameOf(event->command())));
    event->noteReached();
  }
  return {};
}

Result<ur_event_status_t> Event::nativeStatus() const {
  auto ended = end_->isReached();
  if (!ended.ok()) {
    Status failure = ended.status();
    if (failure.code() != UR_RESULT_ERROR_DEVICE_LOST) return failure;
    // The query itself succeeds, so this is the only place for the reason.
    UR_LOG(adapterLog, Warning, "a {} failed: {}", nameOf(command()), failure.failure().message);
    return UR_EVENT_STATUS_ERROR;
  }
  if (*ended) {
    noteReached();
    return UR_EVENT_STATUS_COMPLETE;
  }
  // Only a timed command has a mark at its start.
  if (!timing_ || !timing_->start) return UR_EVENT_STATUS_SUBMITTED;
  UR_TRY_ASSIGN(const bool started, timing_->start->isReached());
  return started ? UR_EVENT_STATUS_RUNNING : UR_EVENT_STATUS_SUBMITTED;
}

Result<uint64_t> Event::nativeTime(ur_profiling_info_t name) const {
  if (!timing_)
    return fail(UR_RESULT_ERROR_PROFILING_INFO_NOT_AVAILABLE, "the command was not timed");
  const uint64_t queued = timing_->queued.time;
  if (name <= UR_PROFILING_INFO_COMMAND_SUBMIT) return queued;
  const std::lock_guard lock(timing_->mutex);
  if (!timing_->times) {
    // Programs written for upstream's CUDA adapter ask without waiting first.
    UR_TRY(end_->wait());
    UR_TRY_ASSIGN(timing_->times,
                  queue()->device().clock().timesOf(
                      timing_->queued.anchor, timing_->start ? *timing_->start : *end_, *end_));
  }
  const auto [start, end] = *timing_->times;
  const uint64_t shift = queued > start ? queued - start : 0;
  return shift + (name == UR_PROFILING_INFO_COMMAND_START ? start : end);
}

Status Event::notifyAt(ur_execution_info_t status, Notice* notice) const {
  // A host function in the stream could not call the driver, and would not run after a fault.
  std::shared_ptr<cu::Mark> mark = end_;
  if (status == UR_EXECUTION_INFO_RUNNING && timing_ && timing_->start) mark = timing_->start;
  if (status == UR_EXECUTION_INFO_SUBMITTED || status == UR_EXECUTION_INFO_QUEUED) mark = nullptr;
  const auto reached = [mark] {
    // Otherwise the question would break any stream capture that the application has open.
    CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
    CU_RESULT(cuThreadExchangeStreamCaptureMode, &mode);
    return !mark || mark->isOver();
  };
  return watch(reached, notice);
}

}  // namespace urchin
