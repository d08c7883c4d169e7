#pragma once

#include <ctime>
#include <mutex>
#include <optional>

#include "opencl/driver.hpp"

namespace urchin::cl {

/// The clock of a device's profiling times. If the driver cannot read that clock, its time is
/// estimated from the profiling times of markers.
class DeviceClock {
 public:
  Status read(const Device& device, uint64_t* deviceTime, uint64_t* hostTime);

 private:
  Result<uint64_t> estimate(const Device& device);
  Status calibrate(const Device& device);

  std::mutex mutex_;
  /// Set if the profiling times turn out to come from one of the host's clocks.
  std::optional<clockid_t> sharedClock_;
  uint64_t calibratedAt_ = 0;
  int64_t offset_ = 0;
};

}  // namespace urchin::cl
