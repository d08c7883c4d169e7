#include "core/queue/host_task.hpp"
#include "cuda/backend.hpp"
#include "cuda/copy_and_fill.hpp"

namespace urchin {
namespace {

/// Without peer access, cuMemcpyAsync refuses another GPU's pool or virtual memory, but a peer copy
/// works. Returns `refusal` unless both addresses belong to devices.
Status retryAsPeerCopy(Status refusal, Usm& usm, CUdeviceptr to, CUdeviceptr from, size_t bytes,
                       CUstream stream) {
  Device* target = usm.find(pointerTo(to)).device;
  Device* source = usm.find(pointerTo(from)).device;
  if (!target || !source) return refusal;
  UR_TRY_ASSIGN(CUcontext toContext, target->primaryContext());
  UR_TRY_ASSIGN(CUcontext fromContext, source->primaryContext());
  return CU_CALL(cuMemcpyPeerAsync, to, toContext, from, fromContext, bytes, stream);
}

/// The argument of cuLaunchHostFunc for a host task. Its destruction marks the task as ended.
struct HostTaskPayload {
  static void run(void* data) {
    const std::unique_ptr<HostTaskPayload> payload(static_cast<HostTaskPayload*>(data));
    runNotice(payload->task.release());
  }

  ~HostTaskPayload() { tracked->end(); }

  std::shared_ptr<cu::TrackedHostTask> tracked;
  std::unique_ptr<HostTask> task;
};

}  // namespace

Stream::Stream(Device& device, CUcontext context)
    : device_(device),
      launches_(cu::LaunchLog::open(context)),
      events_{cu::makeEventCache(device, false, launches_),
              cu::makeEventCache(device, true, launches_)} {}

Stream::~Stream() {
  launches_->close();
  if (!owned_) return;
  cu::runCleanup(device_, [&] {
    const cu::RelaxedCaptureMode relaxedCaptureMode;
    if (isReusable_ && !isExported_ && CU_RESULT(cuStreamQuery, native_) == CUDA_SUCCESS &&
        device_.spareStreams().put(native_))
      return Status();
    return CU_CALL(cuStreamDestroy, native_);
  });
}

Result<std::shared_ptr<Stream>> Stream::open(Queue& queue) {
  const ur_queue_flags_t flags = queue.flags();
  const bool hasPriority = flags & (UR_QUEUE_FLAG_PRIORITY_LOW | UR_QUEUE_FLAG_PRIORITY_HIGH);
  int lowest = 0, highest = 0;
  if (hasPriority) UR_TRY(CU_CALL_UNLESS_SHUT_DOWN(cuCtxGetStreamPriorityRange, &lowest, &highest));
  const bool followsDefault =
      flags & (UR_QUEUE_FLAG_USE_DEFAULT_STREAM | UR_QUEUE_FLAG_SYNC_WITH_DEFAULT_STREAM);
  Device& device = queue.device();
  UR_TRY_ASSIGN(CUcontext context, device.primaryContext());
  auto stream = std::make_shared<Stream>(device, context);
  stream->isReusable_ = !hasPriority && !followsDefault;
  if (stream->isReusable_) stream->native_ = device.spareStreams().take();
  if (!stream->native_) {
    UR_TRY(CU_CALL_UNLESS_SHUT_DOWN(cuStreamCreateWithPriority, &stream->native_,
                                    followsDefault ? CU_STREAM_DEFAULT : CU_STREAM_NON_BLOCKING,
                                    flags & UR_QUEUE_FLAG_PRIORITY_HIGH ? highest : lowest));
  }
  stream->owned_ = true;
  return stream;
}

Result<std::shared_ptr<Stream>> Stream::adopt(Device& device, CUstream native, bool owned) {
  UR_TRY_ASSIGN(CUcontext context, device.primaryContext());
  auto stream = std::make_shared<Stream>(device, context);
  stream->hostTasks_ = cu::HostTaskTracker::share(native, stream->hostTasks_);
  stream->native_ = native;
  stream->owned_ = owned;
  return stream;
}

CUstream Stream::exportNative() {
  if (!isExported_) {
    cu::HostTaskTracker::share(native_, hostTasks_);
    isExported_ = true;
  }
  return native_;
}

Result<MarkPtr> Stream::mark(bool timed) {
  UR_TRY_ASSIGN(MarkPtr mark, takeUnrecordedMark(timed));
  UR_TRY(record(*mark));
  return mark;
}

Status Stream::synchronize() {
  const uint64_t launched = launches_->position();
  UR_TRY(CU_CALL_UNLESS_SHUT_DOWN(cuStreamSynchronize, native_));
  launches_->noteEnded(launched);
  device_.deferredDestroyer().destroyIfIdle();
  return {};
}

Result<bool> Stream::isEmpty() {
  const uint64_t launched = launches_->position();
  const CUresult result = CU_RESULT(cuStreamQuery, native_);
  if (result == CUDA_ERROR_NOT_READY) return false;
  UR_TRY(cu::check(cu::ignoreShutdown(result), "cuStreamQuery"));
  launches_->noteEnded(launched);
  return true;
}

Status Stream::runOnHost(std::unique_ptr<HostTask> task) {
  return hostTasks_->track([&](std::shared_ptr<cu::TrackedHostTask> tracked) {
    auto payload = std::make_unique<HostTaskPayload>(std::move(tracked), std::move(task));
    UR_TRY(CU_CALL(cuLaunchHostFunc, native_, HostTaskPayload::run, payload.get()));
    [[maybe_unused]] const HostTaskPayload* ownedByDriver = payload.release();
    return Status();
  });
}

Result<uint64_t> Timing::at(ur_profiling_info_t name, const Mark& end) {
  if (name <= UR_PROFILING_INFO_COMMAND_SUBMIT) return queued.time;
  const std::lock_guard lock(mutex_);
  if (!times_) {
    UR_TRY_ASSIGN(times_, device_.clock().timesOf(queued.anchor, start ? *start : end, end));
  }
  const auto [first, last] = *times_;
  // The time of the enqueue is an estimate. If it is after the start, shift the start and the end
  // alike.
  const uint64_t shift = queued.time > first ? queued.time - first : 0;
  return shift + (name == UR_PROFILING_INFO_COMMAND_START ? first : last);
}

Status CommandEncoder::start(Timing* timing, bool isInstant) {
  UR_TRY_ASSIGN(end_, stream_->takeUnrecordedMark(timing != nullptr));
  if (!timing) return {};
  UR_TRY_ASSIGN(timing->queued, queue_.device().clock().stamp());
  if (!isInstant) {
    UR_TRY_ASSIGN(timing->start, stream_->mark(true));
  }
  return {};
}

Status CommandEncoder::copy(uintptr_t to, uintptr_t from, size_t bytes) {
  if (cu::PinnedRanges::isAnyPinned() || stream_->hasPendingHostTask()) [[unlikely]] {
    const auto inPieces = [&](const CopyEndpoint& target, const CopyEndpoint& source,
                              const ur_rect_region_t& row) {
      return needsStaging(source)
                 ? queue_.device().stagingBuffers().upload(native(), target, source, row)
                 : copyLinear(target.address, source.address, row.width);
    };
    return bytes == 0 ? Status()
                      : cu::PinnedRanges::instance().split({to, bytes, bytes}, {from, bytes, bytes},
                                                           {bytes, 1, 1}, inPieces);
  }
  return copyLinear(to, from, bytes);
}

Status CommandEncoder::copyLinear(uintptr_t to, uintptr_t from, size_t bytes) {
  Status status = CU_CALL(cuMemcpyAsync, to, from, bytes, native());
  if (cu::resultOf(status) != CUDA_ERROR_INVALID_VALUE) [[likely]]
    return status;
  return retryAsPeerCopy(std::move(status), queue_.context().usm(), to, from, bytes, native());
}

Status CommandEncoder::copyRegion(const CopyEndpoint& to, const CopyEndpoint& from,
                                  const ur_rect_region_t& region) {
  const auto copyPiece = [&](const CopyEndpoint& target, const CopyEndpoint& source,
                             const ur_rect_region_t& piece) {
    if (needsStaging(source))
      return queue_.device().stagingBuffers().upload(native(), target, source, piece);
    const CUDA_MEMCPY3D copy = cu::describeCopy(target, source, piece);
    return CU_CALL(cuMemcpy3DAsync, &copy, native());
  };
  return cu::splitCopy(to, from, region, queue_.device(), copyPiece);
}

bool CommandEncoder::needsStaging(const CopyEndpoint& source) const {
  return !source.image && stream_->hasPendingHostTask() && cu::isPageable(source.address);
}

Status CommandEncoder::fill(uintptr_t start, std::string_view pattern, size_t bytes) {
  return cu::StridedFill(start, pattern, bytes).enqueue(native());
}

Status CommandEncoder::runNative(const std::function<void()>& function) {
  stream_->launches().add(cu::LaunchLog::kNativeCommand);
  function();
  // The function may have left another context current.
  UR_TRY_ASSIGN(CUcontext ours, queue_.device().primaryContext());
  return CU_CALL(cuCtxSetCurrent, ours);
}

}  // namespace urchin
