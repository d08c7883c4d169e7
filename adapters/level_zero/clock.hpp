#pragma once

#include <mutex>

#include "base/os/spin_lock.hpp"
#include "level_zero/loader.hpp"

namespace urchin::ze {

/// A device's timer. The hardware's count wraps within minutes, and this one's does not.
class Clock {
 public:
  /// `properties` give the ticks in a second if `resolutionIsFrequency`, and otherwise the
  /// nanoseconds in a tick.
  Clock(ze_device_handle_t device, const ze_device_properties_t& properties,
        bool resolutionIsFrequency);

  static uint64_t hostNow();
  Result<uint64_t> readTicks();
  /// Mostly without asking the driver. It falls behind `ticks` by up to 0.2 ms a second, for at
  /// most four seconds.
  Result<uint64_t> estimateTicks();
  /// Asks the driver, unless that was done a moment ago.
  void refresh();
  uint64_t nanoseconds(uint64_t ticks) const {
    return static_cast<uint64_t>(nanosecondsPerTick_ * ticks);
  }

  /// The first time from `earliest` on that an event's narrower count can stand for.
  uint64_t widenTimestamp(uint64_t earliest, uint64_t stamp) const;

 private:
  ze_device_handle_t device_;
  long double nanosecondsPerTick_;
  /// The fewest ticks in a nanosecond of the host's clock. Zero if the rate is known only roughly.
  double minTicksPerNanosecond_ = 0;
  uint64_t counterMask_;
  uint64_t timestampMask_;
  SpinLock lock_;
  uint64_t latestTicks_ = 0;
  uint64_t latestHostTime_ = 0;
};

}  // namespace urchin::ze
