// Launches with events, allocations and short-lived queues must not make the process grow.
#include <atomic>
#include <thread>

#include "options.hpp"
#include "support/pool.h"
#include "usage.hpp"

namespace load {
namespace {

using namespace conformance;

class SoakTest : public UsmTest {
 protected:
  static constexpr uint32_t kBursts = 10, kBurst = 100;

  // A thousand launches. The fixture's queue is never finished: a program need not ever do so.
  void round() {
    for (uint32_t i = 0; i < kBursts; ++i) burst(i);
  }

  // A chain of launches that goes to and fro between a new queue and the lasting one.
  void burst(uint32_t variant) {
    const bool unordered = variant % 2 != 0;
    Queue brief =
        makeQueue(context, device, unordered ? UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0);
    const Kernel kernel = sharedKernel("add");
    const Allocation total(context, device, types[variant % types.size()], 64 << variant % 4);
    total.write(queue, Words{0});
    const Mem buffer = zeroBuffer();
    Event last;
    for (uint32_t i = 0; i < kBurst; ++i) {
      auto* on = i / 5 % 2 ? queue.get() : brief.get();
      const Waits waits = last ? Waits{last} : Waits{};
      if (i % 10 == 3) {
        last = launchOnTemporary(on, kernel, waits);
        continue;
      }
      if (i % 10 == 7)
        setArgs(kernel, buffer, 1u);
      else
        setArgs(kernel, total.get(), 1u);
      last = launch(on, kernel, 1, waits);
    }
    brief.reset();
    awaitCallback(last);
    ASSERT_EQ(total.read(queue)[0], kBurst * 8 / 10);
    ASSERT_EQ(readBuffer(queue, buffer)[0], kBurst / 10);
  }

  Event launchOnTemporary(ur_queue_handle_t on, ur_kernel_handle_t kernel, Waits waits) {
    void* memory = nullptr;
    Event made;
    MUST(urEnqueueUSMDeviceAllocExp(on, nullptr, 256, nullptr, 0, nullptr, &memory, made.out()));
    waits.push_back(made);
    setArgs(kernel, memory, 1u);
    const Event used = launch(on, kernel, 1, waits);
    Event freed;
    MUST(urEnqueueUSMFreeExp(on, nullptr, memory, 1, used.list(), freed.out()));
    return freed;
  }

  // On Intel's CPU driver the adapter keeps the last second's out-of-order queues, up to 256. How
  // many that is would depend on the machine's speed. A new queue also makes an adapter give up the
  // streams of released ones whose work has ended.
  void displaceLingeringQueues() {
    for (int i = 0; i < 256; ++i)
      makeQueue(context, device, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  }

  static void awaitCallback(ur_event_handle_t event) {
    std::atomic<bool> called = false;
    const auto callback = [](ur_event_handle_t, ur_execution_info_t, void* flag) {
      *static_cast<std::atomic<bool>*>(flag) = true;
    };
    MUST(urEventSetCallback(event, UR_EXECUTION_INFO_COMPLETE, callback, &called));
    wait(event);
    while (!called) std::this_thread::yield();
  }
};
DEVICE_SUITE(Soak, SoakTest);

TEST_P(Soak, LaunchesHoldTheProcessFlat) {
  requireAsyncAllocation(device);
  EXPECT_TRUE(staysFlat({.warmUp = 20,
                         .rounds = fullSoak() ? 1000u : 30u,
                         .heapSlack = 64 << 10,
                         .round = [&] { round(); },
                         .settle = [&] { displaceLingeringQueues(); }}));
}

}  // namespace
}  // namespace load
