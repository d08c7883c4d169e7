#include "cuda/backend.hpp"
#include "cuda/pieces.hpp"

namespace urchin {
namespace {

/// Without peer access, a plain copy cannot reach another GPU's pools or virtual memory.
Status copyAsPeers(Status refusal, Usm& usm, CUdeviceptr to, CUdeviceptr from, size_t bytes,
                   CUstream stream) {
  Device* target = usm.find(pointerTo(to)).device;
  Device* source = usm.find(pointerTo(from)).device;
  if (!target || !source) return refusal;
  UR_TRY_ASSIGN(CUcontext toContext, target->primary());
  UR_TRY_ASSIGN(CUcontext fromContext, source->primary());
  return CU_CALL(cuMemcpyPeerAsync, to, toContext, from, fromContext, bytes, stream);
}

}  // namespace

Stream::~Stream() {
  if (owned_) cu::dispose(device_, [&] { return CU_CALL(cuStreamDestroy, native_); });
}

Result<std::shared_ptr<Stream>> Stream::open(Queue& queue) {
  const ur_queue_flags_t flags = queue.flags();
  int lowest = 0, highest = 0;
  if (flags & (UR_QUEUE_FLAG_PRIORITY_LOW | UR_QUEUE_FLAG_PRIORITY_HIGH))
    UR_TRY(CU_CALL(cuCtxGetStreamPriorityRange, &lowest, &highest));
  const bool followsDefault =
      flags & (UR_QUEUE_FLAG_USE_DEFAULT_STREAM | UR_QUEUE_FLAG_SYNC_WITH_DEFAULT_STREAM);
  auto stream = std::make_shared<Stream>(queue.device(), nullptr, false);
  UR_TRY(CU_CALL(cuStreamCreateWithPriority, &stream->native_,
                 followsDefault ? CU_STREAM_DEFAULT : CU_STREAM_NON_BLOCKING,
                 flags & UR_QUEUE_FLAG_PRIORITY_HIGH ? highest : lowest));
  stream->owned_ = true;
  return stream;
}

Result<bool> Stream::isEmpty() {
  const CUresult result = CU_RESULT(cuStreamQuery, native_);
  if (result == CUDA_ERROR_NOT_READY) return false;
  UR_TRY(cu::check(result, "cuStreamQuery"));
  return true;
}

Result<uint64_t> Timing::at(ur_profiling_info_t name, const Mark& end) {
  if (name <= UR_PROFILING_INFO_COMMAND_SUBMIT) return queued.time;
  const std::lock_guard lock(mutex_);
  if (!times_) {
    UR_TRY_ASSIGN(times_, device_.clock().timesOf(queued.anchor, start ? *start : end, end));
  }
  const auto [first, last] = *times_;
  const uint64_t shift = queued.time > first ? queued.time - first : 0;
  return shift + (name == UR_PROFILING_INFO_COMMAND_START ? first : last);
}

Status Step::start(Timing* timing, bool isInstant) {
  UR_TRY_ASSIGN(end_, stream_->blankMark(timing != nullptr));
  if (!timing) return {};
  UR_TRY_ASSIGN(timing->queued, queue_.device().clock().stamp());
  if (!isInstant) {
    UR_TRY_ASSIGN(timing->start, stream_->mark(true));
  }
  return {};
}

Status Step::copy(uintptr_t to, uintptr_t from, size_t bytes) {
  Status status = CU_CALL(cuMemcpyAsync, to, from, bytes, native());
  if (cu::resultOf(status) != CUDA_ERROR_INVALID_VALUE) [[likely]]
    return status;
  return copyAsPeers(std::move(status), queue_.context().usm(), to, from, bytes, native());
}

Status Step::copyRegion(const End& to, const End& from, const ur_rect_region_t& region) {
  return cu::splitCopy(to, from, region, queue_.device(), [&](const CUDA_MEMCPY3D& piece) {
    return CU_CALL(cuMemcpy3DAsync, &piece, native());
  });
}

Status Step::fill(uintptr_t start, std::string_view pattern, size_t bytes) {
  return cu::Columns(start, pattern, bytes).fillOn(native());
}

Status Step::runNative(const std::function<void()>& function) {
  function();
  // The function may have left another context current.
  UR_TRY_ASSIGN(CUcontext ours, queue_.device().primary());
  return CU_CALL(cuCtxSetCurrent, ours);
}

}  // namespace urchin
