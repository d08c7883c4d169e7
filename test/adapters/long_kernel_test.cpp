// What must go on beside a kernel that runs until the host stops it. A call that waits for that
// kernel hangs the test.
#include <atomic>
#include <cmath>
#include <thread>

#include "double_test.hpp"

namespace conformance {
namespace {

constexpr size_t kMiB = size_t{1} << 20;
constexpr ur_queue_flags_t kOutOfOrder = UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE;

class LongKernelTest : public DoubleTest {
 protected:
  void SetUp() override {
    DoubleTest::SetUp();
    useFreshContext();
    flags_ = static_cast<uint32_t*>(take(nullptr, UR_USM_TYPE_HOST, 2 * sizeof *flags_));
    flags_[0] = flags_[1] = 0;
    runner_ = makeKernel(buildProgram(context, device, "gate"), "run_until_set");
    setArgs(runner_, flags_);
    adder_ = makeKernel(buildProgram(context, device, "basic"), "add");
  }

  void TearDown() override {
    stop();
    giveBack(flags_);
    DoubleTest::TearDown();
  }

  /// It has no event, so that it does not keep its queue.
  void start(ur_queue_handle_t on) {
    const size_t one = 1;
    MUST(urEnqueueKernelLaunch(on, runner_, 1, nullptr, &one, &one, 0, nullptr, 0, nullptr,
                               nullptr));
    // Otherwise a waiting thread of the test could be the one to run it.
    while (std::atomic_ref(flags_[1]).load() == 0) std::this_thread::yield();
  }
  void stop() { std::atomic_ref(flags_[0]).store(1); }

  Event addOne(ur_queue_handle_t on, void* memory, const Waits& waits = {}) {
    setArgs(adder_, memory, 1u);
    return launch(on, adder_, kCount, waits);
  }
  static Event fill(ur_queue_handle_t on, void* memory, uint32_t word, const Waits& waits = {}) {
    Event event;
    MUST(urEnqueueUSMFill(on, memory, sizeof word, &word, kBytes, waits.size(),
                          waits.empty() ? nullptr : waits.data(), event.out()));
    return event;
  }
  static uint64_t driverAllocations() { return theDouble().calls(theDouble().deviceAllocator); }

  /// Returns how many allocations the driver had to make.
  uint64_t cycleTemporaries(size_t size, const std::function<void(void*)>& use = nullptr) {
    theDouble().resetCalls();
    for (int round = 0; round < 20; ++round) {
      void* memory = take(nullptr, UR_USM_TYPE_DEVICE, size);
      if (use) use(memory);
      giveBack(memory);
    }
    return driverAllocations();
  }

 private:
  uint32_t* flags_ = nullptr;
  Kernel runner_;
  Kernel adder_;
};
DEVICE_SUITE(BesideALongKernel, LongKernelTest);

TEST_P(BesideALongKernel, ALaterBlockIsReusedAtOnceWhateverTheQueueHasRun) {
  void* other = take(nullptr, UR_USM_TYPE_DEVICE, kBytes);
  for (int round = 0; round < 300; ++round) addOne(queue, other);
  start(queue);
  EXPECT_EQ(cycleTemporaries(kMiB), 1u);
  stop();
  giveBack(other);
}

TEST_P(BesideALongKernel, ALaterBlockIsReusedAtOnceThoughTheQueueIsReleased) {
  start(makeQueue(context, device));
  EXPECT_EQ(cycleTemporaries(kMiB), 1u);
}

TEST_P(BesideALongKernel, ABlockThatNoPoolKeepsDoesNotPileUp) {
  start(queue);
  const auto live = [] {
    return theDouble().control<uint64_t(int)>("Live")(theDouble().allocationKind);
  };
  const uint64_t before = live();
  cycleTemporaries(100 * kMiB);
  EXPECT_LE(live(), before + 1);
}

TEST_P(BesideALongKernel, AFreeWaitsOnlyForItsOwnCommandsOnTheSameQueue) {
  const Queue unordered = makeQueue(context, device, kOutOfOrder);
  start(unordered);
  Words seen(kCount);
  uint32_t round = 0;
  cycleTemporaries(kMiB, [&](void* memory) {
    if (round != 0) {
      EXPECT_EQ(seen, Words(kCount, round + 1));
    }
    const Event added = addOne(unordered, memory, {fill(unordered, memory, ++round)});
    MUST(urEnqueueUSMMemcpy(unordered, false, seen.data(), memory, kBytes, 1, added.list(),
                            nullptr));
  });
  EXPECT_EQ(driverAllocations(), 1u);
}

TEST_P(BesideALongKernel, AnOlderBlockIsFreedAtOnceAndReusedOnlyAfterTheKernel) {
  void* older = take(nullptr, UR_USM_TYPE_DEVICE, kMiB);
  addOne(queue, older);
  start(queue);
  giveBack(older);
  void* meanwhile = take(nullptr, UR_USM_TYPE_DEVICE, kMiB);
  EXPECT_NE(meanwhile, older);
  stop();
  MUST(urQueueFinish(queue));
  EXPECT_EQ(Allocation(context, device, UR_USM_TYPE_DEVICE, kMiB).get(), older);
  giveBack(meanwhile);
}

TEST_P(BesideALongKernel, AQueueOrderedFreeFollowsABarrierForAnotherQueuesUse) {
  const Queue unordered = makeQueue(context, device, kOutOfOrder);
  const Pool pool = makePool(context);
  void* memory = take(pool, UR_USM_TYPE_HOST, kMiB);
  start(queue);
  MUST(urEnqueueEventsWaitWithBarrier(unordered, 1, fill(queue, memory, 1).list(), nullptr));
  MUST(urEnqueueUSMFreeExp(unordered, pool, memory, 0, nullptr, nullptr));
  void* next = take(pool, UR_USM_TYPE_HOST, kMiB);
  EXPECT_NE(next, memory);
  giveBack(next);
}

TEST_P(BesideALongKernel, AFailedStatusQueryDoesNotReleaseABlock) {
  void* older = take(nullptr, UR_USM_TYPE_DEVICE, kMiB);
  start(queue);
  giveBack(older);
  theDouble().failNext(theDouble().statusQuery, theDouble().outOfMemory);
  const Allocation next(context, device, UR_USM_TYPE_DEVICE, kMiB);
  EXPECT_EQ(theDouble().failedFunction(), theDouble().statusQuery);
  EXPECT_NE(next.get(), older);
}

TEST_P(BesideALongKernel, AllocationsGoOnThoughEveryFreedBlockIsHeldBack) {
  start(queue);
  const Allocation other(context, device, UR_USM_TYPE_DEVICE, kBytes);
  EXPECT_EQ(cycleTemporaries(8 * kMiB, [&](void*) { addOne(queue, other.get()); }), 20u);
  stop();
}

TEST_P(BesideALongKernel, QueueOrderedFreesAreBounded) {
  const Queue unordered = makeQueue(context, device, kOutOfOrder);
  start(queue);
  Event stalled;
  MUST(urEnqueueEventsWait(queue, 0, nullptr, stalled.out()));
  MUST(urEnqueueEventsWaitWithBarrier(unordered, 1, stalled.list(), nullptr));
  const Allocation results(context, device, UR_USM_TYPE_HOST, 200 * sizeof(uint32_t));
  for (ur_queue_handle_t on : {queue.get(), unordered.get()}) {
    const DevicePool pool(context, device);
    for (uint32_t round = 0; round < 100; ++round) {
      const auto size = static_cast<size_t>(8 * kMiB * std::exp2(-(round % 40 / 7.0)));
      void* memory = nullptr;
      MUST(urEnqueueUSMSharedAllocExp(on, pool, size, nullptr, 0, nullptr, &memory, nullptr));
      uint32_t* result =
          reinterpret_cast<uint32_t*>(results.get()) + round + (on == queue ? 0 : 100);
      MUST(urEnqueueUSMMemcpy(on, false, result, memory, sizeof *result, 1,
                              fill(on, memory, round).list(), nullptr));
      MUST(urEnqueueUSMFreeExp(on, pool, memory, 0, nullptr, nullptr));
    }
    EXPECT_LE(reservedIn(pool), 128 * kMiB);
  }
  stop();
  MUST(urQueueFinish(unordered));
  const Words seen = results.read(queue);
  EXPECT_EQ(Words(seen.begin(), seen.begin() + 100), sequence(100));
  EXPECT_EQ(Words(seen.begin() + 100, seen.end()), sequence(100));
}

TEST_P(BesideALongKernel, AFreeAndAQueuesReleaseAskTheDriverNoMoreAmongManyQueues) {
  const Allocation target(context, device, UR_USM_TYPE_DEVICE, kBytes);
  std::vector<void*> older(20);
  for (void*& each : older) each = take(nullptr, UR_USM_TYPE_DEVICE, kBytes);
  start(queue);
  Event stalled;
  MUST(urEnqueueEventsWait(queue, 0, nullptr, stalled.out()));
  std::vector<Queue> living;
  const auto callsAmong = [&](size_t count) {
    while (living.size() < count) {
      addOne(living.emplace_back(makeQueue(context, device)), target.get(), {stalled});
      addOne(makeQueue(context, device), target.get(), {stalled});
    }
    // The first free pays once for each new command.
    giveBack(take(nullptr, UR_USM_TYPE_DEVICE, kBytes));
    theDouble().resetCalls();
    for (int round = 0; round < 10; ++round) {
      addOne(makeQueue(context, device), target.get(), {stalled});
      giveBack(older.back());
      older.pop_back();
      giveBack(take(nullptr, UR_USM_TYPE_DEVICE, kBytes));
    }
    return theDouble().calls();
  };
  const uint64_t amongFew = callsAmong(10);
  EXPECT_LE(callsAmong(200), 2 * amongFew);
  stop();
}

TEST_P(BesideALongKernel, AQueueSaysThatItIsBusy) {
  for (const ur_queue_flags_t flags : Words{0, kOutOfOrder}) {
    const Queue tested = makeQueue(context, device, flags);
    if (flags == 0) start(queue);
    Event stalled;
    MUST(urEnqueueEventsWait(queue, 0, nullptr, stalled.out()));
    MUST(urEnqueueEventsWait(tested, 1, stalled.list(), nullptr));
    EXPECT_FALSE(info<ur_bool_t>(tested, UR_QUEUE_INFO_EMPTY));
  }
}

TEST_P(BesideALongKernel, ACommandFollowsItFromAnotherContext) {
  start(queue);
  Event stalled;
  MUST(urEnqueueEventsWait(queue, 0, nullptr, stalled.out()));
  const Context other = makeContext({device});
  for (const ur_queue_flags_t flags : Words{0, kOutOfOrder}) {
    const Queue there = makeQueue(other, device, flags);
    const Allocation memory(other, device, UR_USM_TYPE_DEVICE, kBytes);
    const Event filled = fill(there, memory.get(), 7, {stalled});
    if (flags == 0) {
      EXPECT_NE(statusOf(filled), UR_EVENT_STATUS_COMPLETE);
    }
    stop();
    wait(filled);
    EXPECT_EQ(statusOf(stalled), UR_EVENT_STATUS_COMPLETE);
    EXPECT_EQ(memory.read(there), Words(kCount, 7));
  }
}

}  // namespace
}  // namespace conformance
