#pragma once

#include "core/streams/region.hpp"
#include "core/streams/write_claims.hpp"
#include "cuda/clock.hpp"

namespace urchin {

/// The device is current for every call but the destructor.
class Stream {
 public:
  /// The driver has at most this many connections to a GPU, so more streams would overlap no more.
  static constexpr size_t kMostInAQueue = 32;
  static constexpr bool kWaitsAcrossContexts = true;
  static constexpr uint64_t kChoicesBetweenQuestions = 1;
  static constexpr bool kFencesNativeWork = true;
  static constexpr bool kCanBeCaptured = true;

  Stream(Device& device, CUstream native, bool owned)
      : device_(device),
        events_{cu::cacheEvents(device, false), cu::cacheEvents(device, true)},
        native_(native),
        owned_(owned) {}
  Stream(const Stream&) = delete;
  ~Stream();

  static Result<std::shared_ptr<Stream>> open(Queue& queue);

  CUstream native() const { return native_; }
  Status holdBack(const MarkPtr& mark) {
    return CU_CALL(cuStreamWaitEvent, native_, mark->native(), 0);
  }
  Result<MarkPtr> mark(bool timed = false) { return Mark::record(events_[timed], native_); }
  Result<MarkPtr> blankMark(bool timed) { return Mark::take(events_[timed]); }
  Result<MarkPtr> fence() { return mark(); }
  static void noteProgress() {}
  Status synchronize() { return CU_CALL(cuStreamSynchronize, native_); }
  Result<bool> isEmpty();

 private:
  Device& device_;
  /// Untimed and timed.
  std::array<cu::EventCachePtr, 2> events_;
  CUstream native_;
  bool owned_;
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
    return end->recordIn(native());
  }

  Status copy(uintptr_t to, uintptr_t from, size_t bytes);
  Status copyRegion(const End& to, const End& from, const ur_rect_region_t& region);
  Status fill(uintptr_t start, std::string_view pattern, size_t bytes);
  Status runNative(const std::function<void()>& function);

 private:
  Queue& queue_;
  Stream* stream_ = nullptr;
  WriteClaims claims_;
  /// Taken before the work, so that a command with no memory for it does not run.
  MarkPtr end_;
};

}  // namespace urchin
