#pragma once

#include <mutex>

#include "cuda/mark.hpp"

namespace urchin::cu {

/// A device's time in nanoseconds. CUDA gives only the float milliseconds between two events, which
/// after an hour are a quarter of a millisecond apart. So times are measured from a recent anchor.
class Clock {
 public:
  struct Anchor {
    std::shared_ptr<Mark> mark;
    uint64_t time = 0;
  };

  /// What a command remembers when it is enqueued.
  struct Stamp {
    Anchor anchor;
    /// Worked out from the host's clock, and never ahead of the device's.
    uint64_t time = 0;
  };

  explicit Clock(Device& device) : device_(device) {}

  static uint64_t hostNow();
  Result<uint64_t> now();
  Result<Stamp> stamp();

  /// The times of two reached marks. The span between them is precise even far from any anchor.
  Result<std::pair<uint64_t, uint64_t>> timesOf(const Anchor& anchor, const Mark& start,
                                                const Mark& end);

 private:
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
