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
      isExact_(isRate),
      mask_(maskOf(properties.timestampValidBits)),
      stampMask_(mask_ & maskOf(properties.kernelTimestampValidBits)) {
  if (isRate) tick_ = 1e9L / tick_;
}

uint64_t Clock::hostNow() {
  // The driver's host times are on this clock.
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_RAW, &now);
  return now.tv_sec * uint64_t{1'000'000'000} + now.tv_nsec;
}

Result<uint64_t> Clock::ticks() {
  const std::lock_guard lock(mutex_);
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
  constexpr uint64_t kLongestTrusted = 1'000'000'000;
  // The two clocks' crystals differ by less than this, so no command starts before the result.
  constexpr long double kSlowest = 1 - 100e-6L;
  if (const std::lock_guard lock(mutex_); isExact_ && latestOnHost_ != 0) {
    if (const uint64_t age = hostNow() - latestOnHost_; age < kLongestTrusted)
      return latest_ + static_cast<uint64_t>(age * kSlowest / tick_);
  }
  return ticks();
}

uint64_t Clock::after(uint64_t earliest, uint64_t stamp) const {
  const uint64_t ahead = (stamp - earliest) & stampMask_;
  // A stamp that is a little behind comes from another engine's view of the same moment.
  const auto skew = static_cast<uint64_t>(1e6L / tick_);
  return stampMask_ - ahead < skew ? earliest : earliest + ahead;
}

}  // namespace urchin::ze
