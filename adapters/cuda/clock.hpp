// The GPU's clock, for profiling and timestamps.
#pragma once

#include <mutex>

#include "cuda/mark.hpp"

namespace urchin::cu {

/// A device's time in nanoseconds. CUDA gives only the milliseconds between two events, as a float,
/// whose steps are a quarter of a millisecond after an hour. So times are measured from a recent
/// event, the anchor.
class Clock {
 public:
  /// An event whose device time is known.
  struct Anchor {
    std::shared_ptr<Mark> mark;
    uint64_t time = 0;
  };

  /// What a profiled command records when it is enqueued.
  struct Stamp {
    Anchor anchor;
    /// The device's time as estimated from the host's clock, never ahead of the true time.
    uint64_t time = 0;
  };

  explicit Clock(Device& device) : device_(device) {}

  static uint64_t hostNow();
  /// Reads the device's time by recording an event and waiting for it.
  Result<uint64_t> now();
  /// Samples the device's clock at most once a second, and otherwise makes no driver call.
  Result<Stamp> stamp();

  /// Returns the device times of two completed events. Their difference is precise even if they are
  /// far from any anchor.
  Result<std::pair<uint64_t, uint64_t>> timesOf(const Anchor& anchor, const Mark& start,
                                                const Mark& end);

 private:
  /// Reads the device's and the host's clocks together, and renews an anchor that is over a second
  /// old. With `mayGiveUp`, it changes nothing if the device is slow to answer. The caller holds
  /// `mutex_`.
  Status sampleClocks(bool mayGiveUp = false);

  Device& device_;
  std::mutex mutex_;
  CUstream stream_ = nullptr;
  Anchor anchor_;
  uint64_t sampledDeviceTime_ = 0;
  uint64_t sampledHostTime_ = 0;
  uint64_t lastAttemptHostTime_ = 0;
};

}  // namespace urchin::cu
