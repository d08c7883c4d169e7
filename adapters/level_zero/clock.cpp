#include "level_zero/clock.hpp"

#include <ctime>

namespace urchin::ze {
namespace {

uint64_t maskOf(uint32_t bits) {
  return bits == 0 || bits >= 64 ? UINT64_MAX : (uint64_t{1} << bits) - 1;
}

}  // namespace

Clock::Clock(ze_device_handle_t device, const ze_device_properties_t& properties, bool isRate)
    : device_(device),
      tick_(std::max<uint64_t>(properties.timerResolution, 1)),
      mask_(maskOf(properties.timestampValidBits)),
      stampMask_(mask_ & maskOf(properties.kernelTimestampValidBits)) {
  if (!isRate) return;
  tick_ = 1e9L / tick_;
  // The two clocks' crystals differ by less than this.
  constexpr long double kDrift = 100e-6L;
  slowestRate_ = static_cast<double>((1 - kDrift) / tick_);
}

uint64_t Clock::hostNow() {
  // The driver's host times are on this clock.
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_RAW, &now);
  return now.tv_sec * uint64_t{1'000'000'000} + now.tv_nsec;
}

Result<uint64_t> Clock::ticks() {
  const std::lock_guard lock(lock_);
  uint64_t ignored = 0, count = 0;
  UR_TRY(ZE_CALL(zeDeviceGetGlobalTimestamps, device_, &ignored, &count));
  // The host's clock says how many wraps have gone unseen.
  const uint64_t onHost = hostNow();
  const auto passed =
      latestOnHost_ == 0 ? 0 : static_cast<uint64_t>((onHost - latestOnHost_) / tick_);
  const uint64_t earliest = latest_ + (passed > mask_ / 2 ? passed - mask_ / 2 : 0);
  latest_ = earliest + ((count - earliest) & mask_);
  latestOnHost_ = onHost;
  return latest_;
}

Result<uint64_t> Clock::roughTicks() {
  constexpr uint64_t kLongestTrusted = 4'000'000'000;
  if (const std::lock_guard lock(lock_); slowestRate_ != 0 && latestOnHost_ != 0) {
    if (const uint64_t age = hostNow() - latestOnHost_; age < kLongestTrusted)
      return latest_ + static_cast<uint64_t>(static_cast<double>(age) * slowestRate_);
  }
  return ticks();
}

void Clock::refresh() {
  constexpr uint64_t kFresh = 50'000'000;
  if (const std::lock_guard lock(lock_); hostNow() - latestOnHost_ < kFresh) return;
  (void)ticks();
}

uint64_t Clock::after(uint64_t earliest, uint64_t stamp) const {
  const uint64_t ahead = (stamp - earliest) & stampMask_;
  // A stamp that is a little behind comes from another engine's view of the same moment.
  const auto skew = static_cast<uint64_t>(1e6L / tick_);
  return stampMask_ - ahead < skew ? earliest : earliest + ahead;
}

}  // namespace urchin::ze
