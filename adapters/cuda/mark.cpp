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
  cu::dispose(device, [&] { return CU_CALL(cuEventDestroy, event); });
}

Mark::~Mark() {
  // A pending event may be recorded again: those who wait for it keep the point that it had.
  if (home_ && native_) home_->put(native_);
}

Result<std::shared_ptr<Mark>> Mark::take(const cu::EventCachePtr& home) {
  auto mark = std::make_shared<Mark>(home->source().device, home);
  UR_TRY_ASSIGN(mark->native_, home->take());
  return mark;
}

Result<std::shared_ptr<Mark>> Mark::record(const cu::EventCachePtr& home, CUstream stream) {
  UR_TRY_ASSIGN(auto mark, take(home));
  UR_TRY(mark->recordIn(stream));
  return mark;
}

Result<bool> Mark::isReached() const {
  CU_ENTER(device_);
  const CUresult result = CU_RESULT(cuEventQuery, native_);
  if (result == CUDA_ERROR_NOT_READY) return false;
  UR_TRY(cu::check(cu::excuseShutdown(result), "cuEventQuery"));
  noteReached();
  return true;
}

Result<bool> Mark::poll() const {
  const cu::BesideCaptures besideCaptures;
  return isReached();
}

Status Mark::wait() const {
  CU_ENTER(device_);
  UR_TRY(CU_CALL_UNLESS_SHUT_DOWN(cuEventSynchronize, native_));
  noteReached();
  device_.retired().collect();
  return {};
}

void Mark::noteReached() const {
  if (launchesBefore_ != 0) home_->source().launches->noteEnded(launchesBefore_);
}

Status Event::adopt(ur_native_handle_t handle, Context& context,
                    const ur_event_native_properties_t*, Ref<Event>& event) {
  if (handle == 0) return fail(UR_RESULT_ERROR_INVALID_NULL_HANDLE, "the native handle is null");
  Ref<Event> made = make<Event>(context, UR_COMMAND_EVENTS_WAIT);
  auto mark =
      std::make_shared<Mark>(context.anyDevice(), nullptr, reinterpret_cast<CUevent>(handle));
  if (cu::LateWrite::isAnyPending() && !mark->poll().valueOr(false))
    mark->lateWrites = cu::AwaitedWrites::everywhere();
  made->place(std::move(mark));
  event = std::move(made);
  return {};
}

}  // namespace urchin
