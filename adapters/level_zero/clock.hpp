// Converts a device's timestamps to times that never wrap.
#pragma once

#include <mutex>

#include "base/os/spin_lock.hpp"
#include "level_zero/loader.hpp"

namespace urchin::ze {

/// A device's timer. The hardware's counter wraps within minutes, so this extends it to 64 bits.
class Clock {
 public:
  /// `properties.timerResolution` is in ticks a second if `resolutionIsFrequency`, and otherwise in
  /// nanoseconds a tick.
  Clock(ze_device_handle_t device, const ze_device_properties_t& properties,
        bool resolutionIsFrequency);

  static uint64_t hostNow();
  /// Asks the driver for the device's time.
  Result<uint64_t> readTicks();
  /// Extrapolates from the latest reading by the host's clock, which saves a driver call. The
  /// result falls behind `readTicks` by up to 0.2 ms a second. After four seconds, or if the
  /// timer's exact frequency is unknown, it takes a new reading.
  Result<uint64_t> estimateTicks();
  /// Takes a new reading, unless the latest is very recent.
  void refresh();
  uint64_t nanoseconds(uint64_t ticks) const {
    return static_cast<uint64_t>(nanosecondsPerTick_ * ticks);
  }

  /// An event's timestamp has fewer bits than the timer. Returns the first tick count from
  /// `earliest` on whose low bits equal `stamp`.
  uint64_t widenTimestamp(uint64_t earliest, uint64_t stamp) const;

 private:
  ze_device_handle_t device_;
  long double nanosecondsPerTick_;
  /// A lower bound on the ticks in a nanosecond of the host's clock. Zero if the driver gives only
  /// a rounded resolution.
  double minTicksPerNanosecond_ = 0;
  uint64_t counterMask_;
  uint64_t timestampMask_;
  SpinLock lock_;
  uint64_t latestTicks_ = 0;
  uint64_t latestHostTime_ = 0;
};

}  // namespace urchin::ze
