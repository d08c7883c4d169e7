#include "cuda/backend.hpp"

namespace urchin {

Result<CUevent> cu::EventSource::take() const {
  CUevent event = device.events(timed).take();
  if (!event)
    UR_TRY(CU_CALL_UNLESS_SHUT_DOWN(cuEventCreate, &event,
                                    timed ? CU_EVENT_DEFAULT : CU_EVENT_DISABLE_TIMING));
  return event;
}

void cu::EventSource::put(CUevent event) const noexcept {
  if (device.events(timed).put(event)) return;
  cu::runCleanup(device, [&] { return CU_CALL(cuEventDestroy, event); });
}

Mark::~Mark() {
  // Even a pending event can be reused: a stream that already waits for it keeps waiting for the
  // earlier record.
  if (cache_ && native_) cache_->put(native_);
}

Result<std::shared_ptr<Mark>> Mark::take(const cu::EventCachePtr& cache) {
  auto mark = std::make_shared<Mark>(cache->source().device, cache);
  UR_TRY_ASSIGN(mark->native_, cache->take());
  return mark;
}

Result<std::shared_ptr<Mark>> Mark::record(const cu::EventCachePtr& cache, CUstream stream) {
  UR_TRY_ASSIGN(auto mark, take(cache));
  UR_TRY(mark->recordIn(stream));
  return mark;
}

Result<bool> Mark::isReached() const {
  CU_ENTER(device_);
  const CUresult result = CU_RESULT(cuEventQuery, native_);
  if (result == CUDA_ERROR_NOT_READY) return false;
  UR_TRY(cu::check(cu::ignoreShutdown(result), "cuEventQuery"));
  noteReached();
  return true;
}

Result<bool> Mark::poll() const {
  const cu::RelaxedCaptureMode relaxedCaptureMode;
  return isReached();
}

Status Mark::wait() const {
  CU_ENTER(device_);
  UR_TRY(CU_CALL_UNLESS_SHUT_DOWN(cuEventSynchronize, native_));
  noteReached();
  device_.deferredDestroyer().destroyIfIdle();
  return {};
}

void Mark::noteReached() const {
  if (launchesBefore_ != 0) cache_->source().launches->noteEnded(launchesBefore_);
}

Status Event::adopt(ur_native_handle_t handle, Context& context,
                    const ur_event_native_properties_t*, Ref<Event>& event) {
  if (handle == 0) return fail(UR_RESULT_ERROR_INVALID_NULL_HANDLE, "the native handle is null");
  Ref<Event> made = make<Event>(context, UR_COMMAND_EVENTS_WAIT);
  auto mark =
      std::make_shared<Mark>(context.anyDevice(), nullptr, reinterpret_cast<CUevent>(handle));
  if (cu::TrackedHostTask::isAnyPending() && !mark->poll().valueOr(false))
    mark->precedingHostTasks = cu::HostTaskTracker::ofAllStreams();
  made->bindToMark(std::move(mark));
  event = std::move(made);
  return {};
}

}  // namespace urchin
