// A CUDA stream, and the encoding of one command into it.
#pragma once

#include "core/streams/region.hpp"
#include "core/streams/write_claims.hpp"
#include "cuda/clock.hpp"

namespace urchin {

class HostTask;

/// The device's context must be current for every call but the destructor.
class Stream {
 public:
  /// The driver has at most this many hardware queues on a GPU, so more streams would add no
  /// overlap.
  static constexpr size_t kMaxStreamsPerQueue = 32;
  static constexpr bool kWaitsAcrossContexts = true;
  static constexpr uint64_t kCommandsBetweenIdleChecks = 1;
  static constexpr bool kFencesNativeWork = true;
  static constexpr bool kCanBeCaptured = true;

  Stream(Device& device, CUcontext context);
  Stream(const Stream&) = delete;
  ~Stream();

  static Result<std::shared_ptr<Stream>> open(Queue& queue);
  static Result<std::shared_ptr<Stream>> adopt(Device& device, CUstream native, bool owned);

  CUstream native() const { return native_; }
  /// Returns the stream for the application's use. The application may change its attributes, so no
  /// later queue reuses it.
  CUstream exportNative();
  cu::LaunchLog& launches() const { return *launches_; }

  /// Makes the stream's later commands wait for the mark.
  Status enqueueWait(const MarkPtr& mark) {
    if (mark->precedingHostTasks) [[unlikely]]
      hostTasks_->add(mark->precedingHostTasks);
    return CU_CALL_UNLESS_SHUT_DOWN(cuStreamWaitEvent, native_, mark->native(), 0);
  }
  Result<MarkPtr> mark(bool timed = false);
  Result<MarkPtr> takeUnrecordedMark(bool timed) { return Mark::take(events_[timed]); }
  Status record(Mark& unrecorded) {
    if (cu::TrackedHostTask::isAnyPending()) [[unlikely]]
      unrecorded.precedingHostTasks = hostTasks_->snapshot();
    return unrecorded.recordIn(native_);
  }
  Result<MarkPtr> fence() { return mark(); }
  static void noteProgress() {}
  Status synchronize();
  Result<bool> isEmpty();

  Status runOnHost(std::unique_ptr<HostTask> task);
  /// Whether the stream's next command would wait for an unfinished host task.
  bool hasPendingHostTask() const {
    return cu::TrackedHostTask::isAnyPending() && hostTasks_->isAnyPending();
  }

 private:
  Device& device_;
  std::shared_ptr<cu::LaunchLog> launches_;
  /// Index 0 has the untimed events, and index 1 the timed ones.
  std::array<cu::EventCachePtr, 2> events_;
  std::shared_ptr<cu::HostTaskTracker> hostTasks_ = std::make_shared<cu::HostTaskTracker>();
  CUstream native_ = nullptr;
  bool owned_ = false;
  /// Whether the stream has the default flags, and so can become one of the device's spare streams.
  bool isReusable_ = false;
  std::atomic<bool> isExported_ = false;
};

/// Encodes one command into a stream: its waits, its work, and the event at its end.
class CommandEncoder {
 public:
  explicit CommandEncoder(Queue& queue) : queue_(queue) {}

  void enter(Stream& stream) { stream_ = &stream; }
  Queue& queue() const { return queue_; }
  Stream& stream() const { return *stream_; }
  WriteClaims& claims() { return claims_; }
  CUstream native() const { return stream_->native(); }

  Status follow(const MarkPtr& mark) { return stream_->enqueueWait(mark); }
  Status start(Timing* timing, bool isInstant);
  Result<MarkPtr> markHere() { return stream_->mark(); }
  Status finish(MarkPtr& end) {
    if (!end_) return {};
    end = std::move(end_);
    return stream_->record(*end);
  }

  Status copy(uintptr_t to, uintptr_t from, size_t bytes);
  Status copyRegion(const CopyEndpoint& to, const CopyEndpoint& from,
                    const ur_rect_region_t& region);
  Status fill(uintptr_t start, std::string_view pattern, size_t bytes);
  Status runNative(const std::function<void()>& function);

 private:
  Status copyLinear(uintptr_t to, uintptr_t from, size_t bytes);
  /// Whether the source is pageable memory that the driver would read before a pending host task
  /// has run.
  bool needsStaging(const CopyEndpoint& source) const;

  Queue& queue_;
  Stream* stream_ = nullptr;
  WriteClaims claims_;
  /// The event at the command's end. It is allocated before the work is enqueued, so that a lack of
  /// memory fails a command that has not yet run.
  MarkPtr end_;
};

}  // namespace urchin
