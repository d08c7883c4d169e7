#include "level_zero/clock.hpp"

#include <ctime>

namespace urchin::ze {
namespace {

uint64_t maskOf(uint32_t bits) {
  return bits == 0 || bits >= 64 ? UINT64_MAX : (uint64_t{1} << bits) - 1;
}

}  // namespace

Clock::Clock(ze_device_handle_t device, const ze_device_properties_t& properties,
             bool resolutionIsFrequency)
    : device_(device),
      nanosecondsPerTick_(std::max<uint64_t>(properties.timerResolution, 1)),
      counterMask_(maskOf(properties.timestampValidBits)),
      timestampMask_(counterMask_ & maskOf(properties.kernelTimestampValidBits)) {
  if (!resolutionIsFrequency) return;
  nanosecondsPerTick_ = 1e9L / nanosecondsPerTick_;
  // The host's and the device's clocks drift apart by less than this fraction.
  constexpr long double kDrift = 100e-6L;
  minTicksPerNanosecond_ = static_cast<double>((1 - kDrift) / nanosecondsPerTick_);
}

uint64_t Clock::hostNow() {
  // The driver's host times are on this clock.
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_RAW, &now);
  return now.tv_sec * uint64_t{1'000'000'000} + now.tv_nsec;
}

Result<uint64_t> Clock::readTicks() {
  const std::lock_guard lock(lock_);
  uint64_t ignored = 0, count = 0;
  UR_TRY(ZE_CALL(zeDeviceGetGlobalTimestamps, device_, &ignored, &count));
  // The time that has passed on the host tells how often the counter has wrapped since the latest
  // reading.
  const uint64_t hostTime = hostNow();
  const auto passed =
      latestHostTime_ == 0
          ? 0
          : static_cast<uint64_t>((hostTime - latestHostTime_) / nanosecondsPerTick_);
  const uint64_t earliest =
      latestTicks_ + (passed > counterMask_ / 2 ? passed - counterMask_ / 2 : 0);
  latestTicks_ = earliest + ((count - earliest) & counterMask_);
  latestHostTime_ = hostTime;
  return latestTicks_;
}

Result<uint64_t> Clock::estimateTicks() {
  constexpr uint64_t kMaxAgeNanoseconds = 4'000'000'000;
  if (const std::lock_guard lock(lock_); minTicksPerNanosecond_ != 0 && latestHostTime_ != 0) {
    if (const uint64_t age = hostNow() - latestHostTime_; age < kMaxAgeNanoseconds)
      return latestTicks_ +
             static_cast<uint64_t>(static_cast<double>(age) * minTicksPerNanosecond_);
  }
  return readTicks();
}

void Clock::refresh() {
  constexpr uint64_t kFreshNanoseconds = 50'000'000;
  if (const std::lock_guard lock(lock_); hostNow() - latestHostTime_ < kFreshNanoseconds) return;
  (void)readTicks();
}

uint64_t Clock::widenTimestamp(uint64_t earliest, uint64_t stamp) const {
  const uint64_t ahead = (stamp - earliest) & timestampMask_;
  // Engines' clocks differ slightly, so a stamp up to 1 ms before `earliest` has not wrapped.
  const auto skew = static_cast<uint64_t>(1e6L / nanosecondsPerTick_);
  return timestampMask_ - ahead < skew ? earliest : earliest + ahead;
}

}  // namespace urchin::ze
