// Urchin's own threads must not draw a program with one thread into a race inside the driver.
#include <unistd.h>

#include <atomic>

#include "fixture.hpp"

namespace {

class Threads : public OnEachQueue {};

// The kernel and the copy both end before the copy's append returns. A poll of the kernel's event
// then makes the driver use freed memory, and the process crashes.
TEST_P(Threads, ACallbackIsSafeBesideACopyOfOrdinaryMemory) {
  constexpr int kRounds = 20;
  constexpr uint64_t kHeldMicroseconds = 1'000'000, kPreemptedMicroseconds = 20'000;
  std::vector<char> host(4 * kKibibyte);
  void* memory = gpu.deviceMemory(host.size());
  ur_kernel_handle_t kernel = kernelThatWrites(gpu, memory);
  // The first copy is slow, and a poll waits for an append only so long.
  copy(queue, host.data(), memory, host.size());
  check(urQueueFinish(queue));
  std::atomic<int> calls = 0;
  const auto count = [](ur_event_handle_t, ur_execution_info_t, void* counter) {
    ++*static_cast<std::atomic<int>*>(counter);
  };
  for (int round = 0; round < kRounds; ++round) {
    fake_xe_set_kernel_us(kHeldMicroseconds);
    const std::jthread release([] {
      usleep(kPreemptedMicroseconds / 2);
      fake_xe_set_kernel_us(0);
    });
    ur_event_handle_t* event = gpu.newEvent();
    launch(queue, kernel, event);
    const ur_result_t set = urEventSetCallback(*event, UR_EXECUTION_INFO_COMPLETE, count, &calls);
    if (set == UR_RESULT_ERROR_UNSUPPORTED_FEATURE) GTEST_SKIP() << "the runtime has no callbacks";
    check(set);
    fake_xe_set_submit_us(kPreemptedMicroseconds);
    copy(queue, host.data(), memory, host.size());
    fake_xe_set_submit_us(0);
    check(urQueueFinish(queue));
  }
  pollUntil([&] { return calls == kRounds; });
}

RUN_ON_EACH_QUEUE(Threads);

}  // namespace
