#pragma once

#include <mutex>

#include "cuda/native.h"
#include "cuda/stand_in.h"

#define STAND_IN(name) \
  ::conformance::driverFunction<decltype(&cudaStandIn##name)>("cudaStandIn" #name)

namespace conformance {

/// Keeps the adapter's warnings, and fails if the driver was misused.
class StandInTest : public CudaTest {
 protected:
  void SetUp() override {
    CudaTest::SetUp();
    misuses_ = STAND_IN(Misuses)();
    const auto keep = [](ur_logger_level_t level, const char* text, void* data) {
      auto& test = *static_cast<StandInTest*>(data);
      const std::lock_guard lock(test.mutex_);
      if (level == UR_LOGGER_LEVEL_WARN) test.warnings_ += text;
    };
    MUST(urAdapterSetLoggerCallback(adapter, keep, this, UR_LOGGER_LEVEL_WARN));
  }

  void TearDown() override {
    CudaTest::TearDown();
    EXPECT_SUCCESS(urAdapterSetLoggerCallbackLevel(adapter, UR_LOGGER_LEVEL_QUIET));
    EXPECT_EQ(STAND_IN(Misuses)(), misuses_) << STAND_IN(LastMisuse)();
  }

  std::string takeWarnings() {
    const std::lock_guard lock(mutex_);
    return std::exchange(warnings_, "");
  }

  static void enqueueQuietly(ur_queue_handle_t on, ur_kernel_handle_t kernel) {
    const size_t items = kCount;
    MUST(urEnqueueKernelLaunch(on, kernel, 1, nullptr, &items, nullptr, 0, nullptr, 0, nullptr,
                               nullptr));
  }

 private:
  uint64_t misuses_ = 0;
  std::mutex mutex_;
  std::string warnings_;
};

}  // namespace conformance
