#pragma once

#include <mutex>

#include "level_zero/loader.hpp"

namespace urchin::ze {

/// A device's timer. The hardware's count wraps within minutes, and this one's does not.
class Clock {
 public:
  /// `properties` give the ticks in a second if `isRate`, and otherwise the nanoseconds in a tick.
  Clock(ze_device_handle_t device, const ze_device_properties_t& properties, bool isRate);

  static uint64_t hostNow();
  Result<uint64_t> ticks();
  /// At most a tenth of a millisecond less than `ticks`, and mostly without asking the driver.
  Result<uint64_t> roughTicks();
  uint64_t nanoseconds(uint64_t ticks) const { return static_cast<uint64_t>(tick_ * ticks); }

  /// The first time from `earliest` on that an event's narrower count can stand for.
  uint64_t after(uint64_t earliest, uint64_t stamp) const;

 private:
  ze_device_handle_t device_;
  long double tick_;
  bool isExact_;
  uint64_t mask_;
  uint64_t stampMask_;
  std::mutex mutex_;
  uint64_t latest_ = 0;
  uint64_t latestOnHost_ = 0;
};

}  // namespace urchin::ze
