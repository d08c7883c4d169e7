#pragma once

#include "core/streams/region.hpp"
#include "core/streams/write_claims.hpp"
#include "cuda/clock.hpp"

namespace urchin {

class HostTask;

/// The device is current for every call but the destructor.
class Stream {
 public:
  /// The driver has at most this many connections to a GPU, so more streams would overlap no more.
  static constexpr size_t kMostInAQueue = 32;
  static constexpr bool kWaitsAcrossContexts = true;
  static constexpr uint64_t kChoicesBetweenQuestions = 1;
  static constexpr bool kFencesNativeWork = true;
  static constexpr bool kCanBeCaptured = true;

  Stream(Device& device, CUcontext context);
  Stream(const Stream&) = delete;
  ~Stream();

  static Result<std::shared_ptr<Stream>> open(Queue& queue);
  static Result<std::shared_ptr<Stream>> adopt(Device& device, CUstream native, bool owned);

  CUstream native() const { return native_; }
  /// The application may change what it is given, so no other queue gets that stream afterwards.
  CUstream exportNative();
  cu::LaunchLog& launches() const { return *launches_; }

  Status holdBack(const MarkPtr& mark) {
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
  bool hasPendingHostTask() const {
    return cu::TrackedHostTask::isAnyPending() && hostTasks_->isAnyPending();
  }

 private:
  Device& device_;
  std::shared_ptr<cu::LaunchLog> launches_;
  /// Untimed and timed.
  std::array<cu::EventCachePtr, 2> events_;
  std::shared_ptr<cu::HostTaskTracker> hostTasks_ = std::make_shared<cu::HostTaskTracker>();
  CUstream native_ = nullptr;
  bool owned_ = false;
  /// Whether it has the flags of the device's spare streams.
  bool isReusable_ = false;
  std::atomic<bool> isExported_ = false;
};

class Step {
 public:
  explicit Step(Queue& queue) : queue_(queue) {}

  void enter(Stream& stream) { stream_ = &stream; }
  Queue& queue() const { return queue_; }
  Stream& stream() const { return *stream_; }
  WriteClaims& claims() { return claims_; }
  CUstream native() const { return stream_->native(); }

  Status follow(const MarkPtr& mark) { return stream_->holdBack(mark); }
  Status start(Timing* timing, bool isInstant);
  Result<MarkPtr> markHere() { return stream_->mark(); }
  Status finish(MarkPtr& end) {
    if (!end_) return {};
    end = std::move(end_);
    return stream_->record(*end);
  }

  Status copy(uintptr_t to, uintptr_t from, size_t bytes);
  Status copyRegion(const End& to, const End& from, const ur_rect_region_t& region);
  Status fill(uintptr_t start, std::string_view pattern, size_t bytes);
  Status runNative(const std::function<void()>& function);

 private:
  Status copyLinear(uintptr_t to, uintptr_t from, size_t bytes);
  /// Whether the driver would read the source too early.
  bool needsStaging(const End& source) const;

  Queue& queue_;
  Stream* stream_ = nullptr;
  WriteClaims claims_;
  /// Taken before the work, so that a command with no memory for it does not run.
  MarkPtr end_;
};

}  // namespace urchin
