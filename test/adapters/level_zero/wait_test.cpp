// What a wait, a poll and a launch may and may not do, on each product. The test driver hides a
// kernel's writes to host memory until the flush that the product needs.
#include <atomic>
#include <thread>

#include "level_zero/driver.hpp"

namespace conformance {
namespace {

constexpr ur_queue_flags_t kOutOfOrder = UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE;
constexpr ur_queue_flags_t kProfiling = UR_QUEUE_FLAG_PROFILING_ENABLE;
constexpr ur_queue_flags_t kEachKindOfQueue[] = {0, kOutOfOrder, kProfiling,
                                                 kOutOfOrder | kProfiling};

uint64_t stalls() { return TEST_DRIVER(Stalls)(); }

void pollUntilComplete(ur_event_handle_t event) {
  while (statusOf(event) != UR_EVENT_STATUS_COMPLETE) std::this_thread::yield();
}

class WaitTest : public DoubleTest {
 protected:
  void SetUp() override {
    DoubleTest::SetUp();
    // With two cards that have no link, lists and events are of other kinds.
    const auto all = enumerate<ur_device_handle_t>(urDeviceGet, platform, UR_DEVICE_TYPE_ALL);
    deviceCount = all.size();
    shared_ = makeContext(all);
    context = shared_;
    queue = makeQueue(context, device);
    const Program program = buildProgram(context, device, "basic");
    adder_ = makeKernel(program, "add");
    filler_ = makeKernel(program, "fill_slowly");
    words = static_cast<uint32_t*>(take(nullptr, UR_USM_TYPE_HOST, kBytes));
    std::fill_n(words, kCount, 0);
    setArgs(adder_, words, 1u);
  }

  void TearDown() override {
    giveBack(words);
    DoubleTest::TearDown();
  }

  template <class Check>
  void onEachKindOfQueue(Check check) {
    for (const ur_queue_flags_t flags : kEachKindOfQueue) {
      SCOPED_TRACE(flags);
      const Queue on = makeQueue(context, device, flags);
      theDouble().resetCalls();
      check(on.get());
      MUST(urQueueFinish(on));
    }
  }

  Event increment(ur_queue_handle_t on, const Waits& waits = {}) {
    ++expected_;
    return launch(on, adder_, kCount, waits);
  }
  void incrementQuietly(ur_queue_handle_t on) {
    ++expected_;
    enqueueQuietly(on, adder_);
  }
  void incrementSlowly(ur_queue_handle_t on) {
    setArgs(filler_, words, kCount, ++expected_, delayRounds);
    launch(on, filler_, 1);
  }
  bool hostSeesAll() const { return words[kCount - 1] == expected_; }

  uint32_t* words = nullptr;
  size_t deviceCount = 0;

 private:
  Context shared_;
  Kernel adder_, filler_;
  uint32_t expected_ = 0;
};

DEVICE_SUITE(Waiting, WaitTest);

TEST_P(Waiting, TheHostSeesTheDataAfterAWaitThatFollowsAPoll) {
  onEachKindOfQueue([&](ur_queue_handle_t on) {
    const Event event = increment(on);
    pollUntilComplete(event);
    wait(event);
    EXPECT_TRUE(hostSeesAll());
    pollUntilComplete(increment(on));
    MUST(urQueueFinish(on));
    EXPECT_TRUE(hostSeesAll());
  });
}

TEST_P(Waiting, TheHostSeesTheDataAfterAWaitThatOnlyDependsOnAPolledEvent) {
  onEachKindOfQueue([&](ur_queue_handle_t on) {
    for (const bool byEvent : {true, false}) {
      wait(increment(queue));
      const Event polled = increment(on);
      pollUntilComplete(polled);
      Event marker;
      MUST(urEnqueueEventsWait(queue, 1, polled.list(), marker.out()));
      MUST(byEvent ? urEventWait(1, marker.list()) : urQueueFinish(queue));
      EXPECT_TRUE(hostSeesAll()) << byEvent;
    }
  });
}

// A flush would come behind later commands, and the poll would not end before those.
TEST_P(Waiting, AStatusQuerySubmitsNothing) {
  const auto pollQuietly = [](ur_event_handle_t event) {
    theDouble().resetCalls();
    pollUntilComplete(event);
    EXPECT_EQ(theDouble().calls("zeCommandListAppendBarrier"), 0u);
  };
  onEachKindOfQueue([&](ur_queue_handle_t on) {
    pollQuietly(increment(on));
    Event stamp;
    MUST(urEnqueueTimestampRecordingExp(on, false, 0, nullptr, stamp.out()));
    pollQuietly(stamp);
  });
}

// The driver prints a kernel's output and reports its failed assertions only in a wait.
TEST_P(Waiting, AWaitThatFollowsAPollStillReachesTheDriver) {
  const Event event = increment(queue);
  pollUntilComplete(event);
  theDouble().resetCalls();
  wait(event);
  EXPECT_EQ(theDouble().calls("zeEventHostSynchronize"), 1u);
}

TEST_P(Waiting, TheHostSeesTheDataOnceAQueueIsEmpty) {
  onEachKindOfQueue([&](ur_queue_handle_t on) {
    const auto awaitEmpty = [&] {
      while (!info<ur_bool_t>(on, UR_QUEUE_INFO_EMPTY)) std::this_thread::yield();
      EXPECT_TRUE(hostSeesAll());
    };
    pollUntilComplete(increment(on));
    awaitEmpty();
    theDouble().resetCalls();
    increment(on);
    awaitEmpty();
    // Later waits skip the driver, so the query must have waited to let the driver print.
    EXPECT_NE(theDouble().calls("zeEventHostSynchronize") +
                  theDouble().calls("zeCommandListHostSynchronize"),
              0u);
  });
}

TEST_P(Waiting, AFreedBlockIsNotReusedBeforeItsFlush) {
  const Kernel kernel = makeKernel(buildProgram(context, device, "basic"), "add");
  onEachKindOfQueue([&](ur_queue_handle_t on) {
    auto* block = static_cast<uint32_t*>(take(nullptr, UR_USM_TYPE_HOST, kBytes));
    setArgs(kernel, block, 0x01010101u);
    pollUntilComplete(launch(on, kernel, kCount));
    giveBack(block);
    auto* next = static_cast<uint32_t*>(take(nullptr, UR_USM_TYPE_HOST, kBytes));
    std::fill_n(next, kCount, 7);
    MUST(urQueueFinish(on));
    EXPECT_EQ(Words(next, next + kCount), Words(kCount, 7));
    giveBack(next);
  });
}

TEST_P(Waiting, AWaitForALargeDownloadCoversTheKernelBeforeIt) {
  constexpr size_t kSize = 1 << 20;
  const Allocation source(context, device, UR_USM_TYPE_DEVICE, kSize);
  Bytes target(kSize);
  for (const bool byEvent : {true, false}) {
    incrementQuietly(queue);
    Event copied;
    MUST(urEnqueueUSMMemcpy(queue, false, target.data(), source.get(), kSize, 0, nullptr,
                            copied.out()));
    MUST(byEvent ? urEventWait(1, copied.list()) : urQueueFinish(queue));
    EXPECT_TRUE(hostSeesAll()) << byEvent;
  }
}

TEST_P(Waiting, AFinishCoversACommandWithAnEvent) {
  onEachKindOfQueue([&](ur_queue_handle_t on) {
    incrementSlowly(on);
    MUST(urQueueFinish(on));
    EXPECT_TRUE(hostSeesAll());
  });
}

TEST_P(Waiting, ACallbackSeesTheDataWhileLaterWorkWaitsForIt) {
  onEachKindOfQueue([&](ur_queue_handle_t on) {
    const Gate gate(context);
    std::atomic<int> seen = -1;
    std::function<void()> look = [&] { seen = hostSeesAll(); };
    const auto call = [](ur_event_handle_t, ur_execution_info_t, void* function) {
      (*static_cast<std::function<void()>*>(function))();
    };
    const Event event = increment(on);
    MUST(urEventSetCallback(event, UR_EXECUTION_INFO_COMPLETE, call, &look));
    MUST(urEnqueueEventsWait(on, 1, gate.give().list(), nullptr));
    while (seen < 0) std::this_thread::yield();
    EXPECT_EQ(seen, 1);
    EXPECT_EQ(stalls(), 0u);
    gate.open();
    MUST(urQueueFinish(on));
  });
}

TEST_P(Waiting, AWaitCoversNoLaterWork) {
  onEachKindOfQueue([&](ur_queue_handle_t on) {
    const Gate gate(context);
    const Event early = increment(on);
    // On Lunar Lake, a wait avoids later work only if the cache flush was submitted before that
    // work.
    if (isProduct(20, 4)) MUST(urQueueFlush(on));
    MUST(urEnqueueEventsWait(queue, 1, gate.give().list(), nullptr));
    wait(early);
    EXPECT_TRUE(hostSeesAll());
    EXPECT_EQ(stalls(), 0u);
    gate.open();
    MUST(urQueueFinish(queue));
  });
}

TEST_P(Waiting, AnEventOfAFinishedQueueNeedsNeitherAWaitNorAFlush) {
  onEachKindOfQueue([&](ur_queue_handle_t on) {
    const Event early = increment(on);
    increment(on, {early});
    MUST(urQueueFinish(on));
    theDouble().resetCalls();
    wait(early);
    EXPECT_EQ(theDouble().calls(), 0u);
  });
  const Event early = increment(queue);
  increment(queue);
  MUST(urQueueFinish(queue));
  theDouble().resetCalls();
  MUST(urQueueFlush(queue));
  MUST(urEventSetCallback(
      early, UR_EXECUTION_INFO_COMPLETE, [](ur_event_handle_t, ur_execution_info_t, void*) {},
      nullptr));
  EXPECT_EQ(theDouble().calls("zeCommandListAppendBarrier"), 0u);
}

// An engine runs commands as they come, and a later one may be waiting for the callback.
TEST_P(Waiting, ACallbacksFlushIsSubmittedAtOnce) {
  const Gate gate(context);
  const Event event = increment(queue, {gate.give()});
  // Flushing the queue covers only its latest command.
  incrementQuietly(queue);
  const bool owesFlush = isProduct(20, 4) && deviceCount == 1;
  std::atomic<bool> hasRun = false;
  const auto call = [](ur_event_handle_t, ur_execution_info_t, void* flag) {
    *static_cast<std::atomic<bool>*>(flag) = true;
  };
  theDouble().resetCalls();
  MUST(urEventSetCallback(event, UR_EXECUTION_INFO_COMPLETE, call, &hasRun));
  EXPECT_GE(theDouble().calls("zeCommandListAppendBarrier"), owesFlush ? 1u : 0u);
  gate.open();
  while (!hasRun) std::this_thread::yield();
  MUST(urQueueFinish(queue));
}

TEST_P(Waiting, NeitherAQueryNorALaunchWaitsForAKernel) {
  onEachKindOfQueue([&](ur_queue_handle_t on) {
    const Gate gate(context);
    Event latest = increment(on, {gate.give()});
    EXPECT_EQ(statusOf(latest), UR_EVENT_STATUS_SUBMITTED);
    for (int i = 0; i < 400; ++i) latest = increment(on, {latest});
    EXPECT_EQ(stalls(), 0u);
    gate.open();
    wait(latest);
    EXPECT_TRUE(hostSeesAll());
    MUST(urQueueFinish(on));
  });
}

TEST_P(Waiting, AProfiledLaunchNeitherReadsTheDevicesClockNorAddsAFlush) {
  const Queue timed = makeQueue(context, device, kProfiling);
  theDouble().resetCalls();
  for (int i = 0; i < 50; ++i) increment(timed);
  // A reading of the clock is reused for only some seconds, and a busy machine can take that long.
  EXPECT_LT(theDouble().calls("zeDeviceGetGlobalTimestamps"), 25u);
  EXPECT_EQ(theDouble().calls("zeCommandListAppendBarrier"), 0u);
  MUST(urQueueFinish(timed));
}

DEVICE_SUITE(OnLunarLakeWaiting, WaitTest);

TEST_P(OnLunarLakeWaiting, AWaitForAKernelThatPrintsReachesTheDriverEvenAfterAFlush) {
  const Kernel speaker = makeKernel(buildProgram(context, device, "gate"), "say");
  setArgs(speaker, 1u);
  const Event spoken = launch(queue, speaker, 1);
  // This wait goes to a flush on another list.
  const Event later = increment(queue);
  MUST(urQueueFlush(queue));
  wait(later);
  theDouble().resetCalls();
  wait(spoken);
  EXPECT_EQ(theDouble().calls("zeEventHostSynchronize"), 1u);
}

DEVICE_SUITE(OnPonteVecchio, WaitTest);

// A wait for the copy engine's list shows no kernel's output.
TEST_P(OnPonteVecchio, AFinishAfterALargeDownloadAlsoWaitsForTheKernelsList) {
  constexpr size_t kSize = 1 << 20;
  const Allocation source(context, device, UR_USM_TYPE_DEVICE, kSize);
  Bytes target(kSize);
  incrementQuietly(queue);
  MUST(urEnqueueUSMMemcpy(queue, false, target.data(), source.get(), kSize, 0, nullptr, nullptr));
  theDouble().resetCalls();
  MUST(urQueueFinish(queue));
  EXPECT_EQ(theDouble().calls("zeCommandListHostSynchronize"), 2u);
}

}  // namespace
}  // namespace conformance
