#include "base/os/main_thread.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <cstdlib>
#include <utility>

namespace urchin {
namespace {

constexpr int kWasCalled = 42;
void endProcess() noexcept { std::_Exit(kWasCalled); }

/// Takes all that is left of the heap, as a list in which each block points to the one before.
void* takeAllMemory() {
  const rlimit none{0, 0};
  setrlimit(RLIMIT_AS, &none);
  void* last = nullptr;
  while (auto* block = static_cast<void**>(std::malloc(sizeof last))) {
    *block = last;
    last = block;
  }
  return last;
}

TEST(MainThread, AskingWithNoMemoryEndsNothingAndWorksLater) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "a sanitizer's heap cannot be used up";
#endif
  const auto run = [] {
    void* taken = takeAllMemory();
    callAsMainThreadEnds<endProcess>();
    while (taken) std::free(std::exchange(taken, *static_cast<void**>(taken)));
    callAsMainThreadEnds<endProcess>();
    std::exit(0);
  };
  EXPECT_EXIT(run(), testing::ExitedWithCode(kWasCalled), "");
}

}  // namespace
}  // namespace urchin
