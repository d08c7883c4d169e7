#include "cuda/clock.hpp"

#include <sched.h>

#include <chrono>
#include <cmath>

#include "cuda/context_scope.hpp"

namespace urchin::cu {
namespace {

constexpr int64_t kSecond = 1'000'000'000;
/// How long a sample that may be given up waits for its event.
constexpr int64_t kMaxWait = kSecond / 200;
/// A sample that takes longer than this is repeated.
constexpr int64_t kMaxGoodSampleTime = kSecond / 4000;
constexpr int kMaxTries = 8;
/// Up to this span, a float has steps of half a microsecond, as the device's timer does.
constexpr int64_t kPreciseSpan = 8 * kSecond;

Result<int64_t> elapsedBetween(const Mark& from, const Mark& to) {
  float milliseconds = 0;
  UR_TRY(CU_CALL(cuEventElapsedTime, &milliseconds, from.native(), to.native()));
  return static_cast<int64_t>(std::llround(double{milliseconds} * 1e6));
}

}  // namespace

uint64_t Clock::hostNow() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Status Clock::sampleClocks(bool mayGiveUp) {
  CU_ENTER(device_);
  // The driver clamps this value to its highest priority.
  constexpr int kHighestPriority = -100;
  if (!stream_)
    UR_TRY(CU_CALL(cuStreamCreateWithPriority, &stream_, CU_STREAM_NON_BLOCKING, kHighestPriority));
  MarkPtr mark;
  uint64_t hostTime = 0;
  // If the thread is preempted, it reads the host's clock too late. So a slow sample is repeated.
  for (int tries = 0; tries < kMaxTries; ++tries) {
    const uint64_t began = hostNow();
    UR_TRY_ASSIGN(mark, Mark::record(cu::makeEventCache(device_, true), stream_));
    // Streams share the driver's hardware queues, so this stream can be stuck behind a long kernel.
    while (mayGiveUp) {
      UR_TRY_ASSIGN(const bool reached, mark->isReached());
      if (reached) break;
      if (hostNow() > began + kMaxWait) return {};
      sched_yield();
    }
    UR_TRY(mark->wait());
    hostTime = hostNow();
    if (hostTime - began < kMaxGoodSampleTime) break;
  }
  if (!anchor_.mark) anchor_ = {mark, hostTime};
  UR_TRY_ASSIGN(const int64_t span, elapsedBetween(*anchor_.mark, *mark));
  // A long span is rounded up, so that time never runs backwards from one anchor to the next.
  sampledDeviceTime_ = std::max(sampledDeviceTime_, anchor_.time + span + (span >> 23));
  sampledHostTime_ = hostTime;
  if (span > kSecond) anchor_ = {mark, sampledDeviceTime_};
  return {};
}

Result<uint64_t> Clock::now() {
  const std::lock_guard lock(mutex_);
  UR_TRY(sampleClocks());
  return sampledDeviceTime_;
}

Result<Clock::Stamp> Clock::stamp() {
  const std::lock_guard lock(mutex_);
  if (!anchor_.mark || hostNow() - std::max(sampledHostTime_, lastAttemptHostTime_) > kSecond) {
    lastAttemptHostTime_ = hostNow();
    UR_TRY(sampleClocks(anchor_.mark != nullptr));
  }
  // The two clocks drift apart by less than a thousandth.
  const uint64_t passed = hostNow() - sampledHostTime_;
  return Stamp{anchor_, sampledDeviceTime_ + passed - passed / 1000};
}

Result<std::pair<uint64_t, uint64_t>> Clock::timesOf(const Anchor& anchor, const Mark& start,
                                                     const Mark& end) {
  CU_ENTER(device_);
  Anchor nearest = anchor;
  UR_TRY_ASSIGN(int64_t toStart, elapsedBetween(*anchor.mark, start));
  if (toStart > kPreciseSpan) {
    // The command waited long in its queue, so a newer anchor may be closer to its start.
    std::unique_lock lock(mutex_);
    UR_TRY(sampleClocks());
    const Anchor latest = anchor_;
    lock.unlock();
    UR_TRY_ASSIGN(const int64_t fromLatest, elapsedBetween(*latest.mark, start));
    if (std::abs(fromLatest) < toStart) {
      nearest = latest;
      toStart = fromLatest;
    }
  }
  const uint64_t first = nearest.time + toStart;
  if (&start == &end) return std::pair(first, first);
  // Measure the end from the anchor if that is precise, so that one command's end and the next
  // command's start are rounded alike.
  const bool isNear = std::abs(toStart) <= kPreciseSpan;
  UR_TRY_ASSIGN(const int64_t toEnd, elapsedBetween(isNear ? *nearest.mark : start, end));
  return std::pair(first, std::max(first, (isNear ? nearest.time : first) + toEnd));
}

}  // namespace urchin::cu
