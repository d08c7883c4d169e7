#include "cuda/mark.hpp"

#include "cuda/current.hpp"
#include "cuda/device.hpp"

namespace urchin::cu {

CUevent EventPool::take() {
  const std::lock_guard lock(lock_);
  return count_ == 0 ? nullptr : idle_[--count_];
}

bool EventPool::put(CUevent event) {
  const std::lock_guard lock(lock_);
  if (count_ == idle_.size()) return false;
  idle_[count_++] = event;
  return true;
}

Mark::~Mark() {
  // A pending event may be recorded again: those who wait for it keep the point that it had.
  if (!pool_ || !native_ || pool_->put(native_)) return;
  dispose(device_, [&] {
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
  UR_TRY(check(result, "cuEventQuery"));
  return true;
}

bool Mark::isOver() const {
  auto reached = isReached();
  return reached.ok() ? *reached : isFinal(resultOf(reached.status()));
}

Status Mark::wait() const {
  CU_ENTER(device_);
  return CU_CALL(cuEventSynchronize, native_);
}

}  // namespace urchin::cu
