#include "cuda/backend.hpp"

namespace urchin {

CUevent cu::EventPool::take() {
  const std::lock_guard lock(lock_);
  return count_ == 0 ? nullptr : idle_[--count_];
}

bool cu::EventPool::put(CUevent event) {
  const std::lock_guard lock(lock_);
  if (count_ == idle_.size()) return false;
  idle_[count_++] = event;
  return true;
}

Mark::~Mark() {
  // A pending event may be recorded again: those who wait for it keep the point that it had.
  if (!pool_ || !native_ || pool_->put(native_)) return;
  cu::dispose(device_, [&] {
    // A pool's lock may be held, so there can be no warning.
    CU_RESULT(cuEventDestroy, native_);
    return Status();
  });
}

Result<std::shared_ptr<Mark>> Mark::record(Device& device, CUstream stream, bool timed) {
  auto mark = std::make_shared<Mark>(device, &device.events(timed));
  mark->native_ = mark->pool_->take();
  if (!mark->native_)
    UR_TRY(
        CU_CALL(cuEventCreate, &mark->native_, timed ? CU_EVENT_DEFAULT : CU_EVENT_DISABLE_TIMING));
  UR_TRY(CU_CALL(cuEventRecord, mark->native_, stream));
  return mark;
}

Result<bool> Mark::isReached() const {
  CU_ENTER(device_);
  const CUresult result = CU_RESULT(cuEventQuery, native_);
  if (result == CUDA_ERROR_NOT_READY) return false;
  UR_TRY(cu::check(result, "cuEventQuery"));
  return true;
}

Result<bool> Mark::poll() const {
  // Otherwise the question would break any stream capture that the application has open.
  CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
  CU_RESULT(cuThreadExchangeStreamCaptureMode, &mode);
  return isReached();
}

Status Mark::wait() const {
  CU_ENTER(device_);
  return CU_CALL(cuEventSynchronize, native_);
}

Status Event::adopt(ur_native_handle_t handle, Context& context,
                    const ur_event_native_properties_t*, Ref<Event>& event) {
  if (handle == 0) return fail(UR_RESULT_ERROR_INVALID_NULL_HANDLE, "the native handle is null");
  Ref<Event> made = make<Event>(context, UR_COMMAND_EVENTS_WAIT);
  made->place(
      std::make_shared<Mark>(context.anyDevice(), nullptr, reinterpret_cast<CUevent>(handle)));
  event = std::move(made);
  return {};
}

}  // namespace urchin
