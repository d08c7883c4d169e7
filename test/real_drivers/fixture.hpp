#pragma once

#include <gtest/gtest.h>

#include <future>

#include "commands.hpp"

/// Runs a test on an in-order and on an out-of-order queue.
class OnEachQueue : public testing::TestWithParam<ur_queue_flags_t> {
 protected:
  Gpu gpu;
  ur_queue_handle_t queue = gpu.makeQueue(GetParam());
};

#define RUN_ON_EACH_QUEUE(Suite)                                                    \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(0, kOutOfOrder), [](auto run) { \
    return std::string(run.param == 0 ? "InOrder" : "OutOfOrder");                  \
  })

/// While it lives no kernel ends. It gives up after a while, so that a call which waits for a
/// kernel fails its test and does not hang.
class HeldKernels {
 public:
  HeldKernels() { fake_xe_set_kernel_us(kDayMicroseconds); }
  ~HeldKernels() { release_.set_value(); }

  testing::AssertionResult areStillHeld() const {
    if (endedKernels() == endedBefore_) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the call returned only once a held kernel had ended";
  }

 private:
  static constexpr uint64_t kDayMicroseconds = 86'400'000'000;
  static constexpr std::chrono::seconds kPatience{2};

  uint64_t endedBefore_ = endedKernels();
  std::promise<void> release_;
  std::future<void> watchdog_ = std::async(std::launch::async, [released = release_.get_future()] {
    released.wait_for(kPatience);
    fake_xe_set_kernel_us(0);
  });
};
