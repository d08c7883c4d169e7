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

struct Table {
  const void* addresses[4];
};

class LongKernelTest : public DoubleTest {
 protected:
  void SetUp() override {
    DoubleTest::SetUp();
    useFreshContext();
    flags_ = static_cast<uint32_t*>(take(nullptr, UR_USM_TYPE_HOST, 2 * sizeof *flags_));
    flags_[0] = flags_[1] = 0;
    gates_ = buildProgram(context, device, "gate");
    runner_ = gate("run_at_computed_address", ~reinterpret_cast<uint64_t>(flags_));
    adder_ = makeKernel(buildProgram(context, device, "basic"), "add");
  }

  void TearDown() override {
    stop();
    giveBack(flags_);
    DoubleTest::TearDown();
  }

  template <class... Arguments>
  Kernel gate(const char* name, const Arguments&... arguments) {
    Kernel kernel = makeKernel(gates_, name);
    setArgs(kernel, arguments...);
    return kernel;
  }
  uint32_t* flags() const { return flags_; }

  /// It has no event, so that it does not keep its queue. By default it could reach any memory.
  void start(ur_queue_handle_t on, ur_kernel_handle_t kernel = nullptr) {
    const size_t one = 1;
    MUST(urEnqueueKernelLaunch(on, kernel ? kernel : runner_.get(), 1, nullptr, &one, &one, 0,
                               nullptr, 0, nullptr, nullptr));
    // Otherwise a waiting thread of the test could be the one to run it.
    while (std::atomic_ref(flags_[1]).load() == 0) std::this_thread::yield();
  }
  void stop() { std::atomic_ref(flags_[0]).store(1); }
  void stopAndRewind() {
    stop();
    MUST(urQueueFinish(queue));
    flags_[0] = flags_[1] = 0;
  }

  /// Frees a block beside a kernel, and says whether the next allocation had to be another.
  bool isHeldBack(void* older, ur_kernel_handle_t kernel, ur_usm_type_t type = UR_USM_TYPE_DEVICE) {
    start(queue, kernel);
    giveBack(older);
    void* meanwhile = take(nullptr, type, kMiB);
    stopAndRewind();
    giveBack(meanwhile);
    return meanwhile != older;
  }

  /// Only SPIR-V is read, so on CUDA every kernel holds older blocks back.
  void expectToIgnore(void* older, ur_kernel_handle_t kernel) {
    EXPECT_EQ(isHeldBack(older, kernel), GetParam()->backend == UR_BACKEND_CUDA);
  }

  /// The same for a kernel that has been launched. It stops that.
  void expectToBeReused(void* older) {
    giveBack(older);
    void* meanwhile = take(nullptr, UR_USM_TYPE_DEVICE, kMiB);
    EXPECT_EQ(meanwhile != older, GetParam()->backend == UR_BACKEND_CUDA);
    stop();
    giveBack(meanwhile);
  }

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
  Program gates_;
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

TEST_P(BesideALongKernel, AKernelThatUsesOnlyItsArgumentsHoldsNoOtherBlockBack) {
  void* older = take(nullptr, UR_USM_TYPE_DEVICE, kMiB);
  for (int round = 0; round < 100; ++round) addOne(queue, older);
  MUST(urQueueFinish(queue));
  expectToIgnore(older, gate("run_until_set", flags()));
}

TEST_P(BesideALongKernel, ACommandWhoseEventHasEndedHoldsNoBlockBack) {
  void* older = take(nullptr, UR_USM_TYPE_DEVICE, kMiB);
  stop();
  launch(queue, gate("run_at_computed_address", ~reinterpret_cast<uint64_t>(flags())), 1);
  wait(addOne(queue, older));
  flags()[0] = flags()[1] = 0;
  expectToIgnore(older, gate("run_until_set", flags()));
}

TEST_P(BesideALongKernel, NorDoesOneThatEndsAfterAnotherBlockWasFreed) {
  void* unused = take(nullptr, UR_USM_TYPE_DEVICE, kBytes);
  void* older = take(nullptr, UR_USM_TYPE_DEVICE, kMiB);
  auto* first = static_cast<uint32_t*>(take(nullptr, UR_USM_TYPE_HOST, 2 * sizeof(uint32_t)));
  first[0] = first[1] = 0;
  launch(queue, gate("run_until_set", first), 1);
  const Event filled = fill(queue, older, 1);
  launch(queue, gate("run_until_set", flags()), 1);
  giveBack(unused);
  std::atomic_ref(first[0]).store(1);
  while (statusOf(filled) != UR_EVENT_STATUS_COMPLETE) std::this_thread::yield();
  expectToBeReused(older);
  giveBack(first);
}

TEST_P(BesideALongKernel, NorDoesOneThatOnlyAnotherQueueHasWaitedFor) {
  void* older = take(nullptr, UR_USM_TYPE_DEVICE, kMiB);
  const Allocation other(context, device, UR_USM_TYPE_DEVICE, kBytes);
  const Queue second = makeQueue(context, device);
  const Event later = fill(second, other.get(), 2, {fill(queue, older, 1)});
  start(queue, gate("run_until_set", flags()));
  wait(later);
  expectToBeReused(older);
}

TEST_P(BesideALongKernel, NorDoesOneAheadOfABarrierThatHasEnded) {
  const Queue unordered = makeQueue(context, device, kOutOfOrder);
  const Allocation other(context, device, UR_USM_TYPE_DEVICE, kBytes);
  void* older = take(nullptr, UR_USM_TYPE_DEVICE, kMiB);
  const uint32_t word = 1;
  for (void* memory : {older, static_cast<void*>(other.get())})
    MUST(urEnqueueUSMFill(unordered, memory, sizeof word, &word, kBytes, 0, nullptr, nullptr));
  Event barrier;
  MUST(urEnqueueEventsWaitWithBarrier(unordered, 0, nullptr, barrier.out()));
  start(unordered, gate("run_until_set", flags()));
  wait(barrier);
  expectToBeReused(older);
}

TEST_P(BesideALongKernel, AKernelHoldsBackOnlyTheBlocksInItsValues) {
  const auto older = [&] { return take(nullptr, UR_USM_TYPE_DEVICE, kMiB); };
  expectToIgnore(older(), gate("run_at_address", reinterpret_cast<uint64_t>(flags())));
  for (const char* name : {"run_at_entry", "run_at_moved_entry"}) {
    SCOPED_TRACE(name);
    expectToIgnore(older(), gate(name, Table{{flags()}}, 0));
    auto* given = static_cast<char*>(older());
    EXPECT_TRUE(isHeldBack(given, gate(name, Table{{flags(), nullptr, nullptr, given + 9}}, 0)));
  }
}

TEST_P(BesideALongKernel, AValueThatIsOverwrittenFromMemoryHoldsEveryOlderBlockBack) {
  const Allocation place(context, device, UR_USM_TYPE_HOST, sizeof(Table));
  *reinterpret_cast<Table*>(place.get()) = {{flags()}};
  for (const char* name :
       {"run_at_overwritten_entry", "run_at_entry_from_a_call", "run_at_copied_entry"}) {
    const Kernel kernel = gate(name, place.get(), Table{}, 0);
    EXPECT_TRUE(isHeldBack(take(nullptr, UR_USM_TYPE_DEVICE, kMiB), kernel)) << name;
  }
}

TEST_P(BesideALongKernel, AnyNumberOfCommandsBehindItHoldBackOnlyTheirOwnBlocks) {
  for (const size_t commands : {100, 9000}) {
    SCOPED_TRACE(commands);
    const Allocation target(context, device, UR_USM_TYPE_DEVICE, commands * sizeof(uint32_t));
    void* unused = take(nullptr, UR_USM_TYPE_DEVICE, kMiB);
    void* given = take(nullptr, UR_USM_TYPE_DEVICE, kMiB);
    start(queue, gate("run_at_entry", Table{{flags(), given}}, 0));
    for (uint32_t i = 0; i < commands; ++i)
      MUST(urEnqueueUSMFill(queue, target.get() + i, sizeof i, &i, sizeof i, 0, nullptr, nullptr));
    giveBack(unused);
    giveBack(given);
    const Allocation first(context, device, UR_USM_TYPE_DEVICE, kMiB);
    const Allocation second(context, device, UR_USM_TYPE_DEVICE, kMiB);
    EXPECT_EQ(first.get() == unused, GetParam()->backend != UR_BACKEND_CUDA);
    EXPECT_NE(first.get(), given);
    EXPECT_NE(second.get(), given);
    stopAndRewind();
  }
}

TEST_P(BesideALongKernel, AKernelThatFindsAPointerInMemoryHoldsEveryOlderBlockBack) {
  const Allocation place(context, device, UR_USM_TYPE_HOST, sizeof(void*));
  *reinterpret_cast<uint32_t**>(place.get()) = flags();
  for (const char* name : {"run_at_stored_address", "run_at_stored_pointer", "run_through_a_call"})
    EXPECT_TRUE(isHeldBack(take(nullptr, UR_USM_TYPE_DEVICE, kMiB), gate(name, place.get())))
        << name;
}

TEST_P(BesideALongKernel, AKernelThatIsGivenOnlyTheEndOfABlockHoldsItBack) {
  auto* older = static_cast<char*>(take(nullptr, UR_USM_TYPE_DEVICE, kMiB));
  EXPECT_TRUE(isHeldBack(older, gate("run_then_store", flags(), older + kMiB, -1)));
}

TEST_P(BesideALongKernel, AKernelHoldsBackTheBlockUnderItsBuffer) {
  void* older = take(nullptr, UR_USM_TYPE_HOST, kMiB);
  const ur_buffer_properties_t properties{UR_STRUCTURE_TYPE_BUFFER_PROPERTIES, nullptr, older};
  Mem buffer;
  MUST(urMemBufferCreate(context, UR_MEM_FLAG_USE_HOST_POINTER, kMiB, &properties, buffer.out()));
  EXPECT_TRUE(isHeldBack(older, gate("run_then_store", flags(), buffer, 0), UR_USM_TYPE_HOST));
}

TEST_P(BesideALongKernel, AKernelWithABufferHoldsBackOnlyThatBuffersMemory) {
  Mem buffer;
  MUST(urMemBufferCreate(context, UR_MEM_FLAG_READ_WRITE, kMiB, nullptr, buffer.out()));
  expectToIgnore(take(nullptr, UR_USM_TYPE_DEVICE, kMiB),
                 gate("run_then_store", flags(), buffer, 0));
  if (!theDouble().isGpu) return;
  ur_native_handle_t address = 0;
  MUST(urMemGetNativeHandle(buffer, device, &address));
  start(queue, gate("run_then_store", flags(), buffer, 0));
  buffer = {};
  const Allocation first(context, device, UR_USM_TYPE_DEVICE, kMiB);
  EXPECT_NE(reinterpret_cast<ur_native_handle_t>(first.get()), address);
  stop();
}

TEST_P(BesideALongKernel, APointerThatIsGivenAsAValueHoldsItsBlockBack) {
  if (!theDouble().isGpu) return SUCCEED() << "OpenCL takes such a value for a buffer";
  void* older = take(nullptr, UR_USM_TYPE_DEVICE, kMiB);
  const Kernel kernel = gate("run_then_store", flags(), older, 0);
  MUST(urKernelSetArgValue(kernel, 1, sizeof older, nullptr, static_cast<void*>(&older)));
  EXPECT_TRUE(isHeldBack(older, kernel));
}

TEST_P(BesideALongKernel, BlocksThatWereLiveTogetherDelayNoAllocation) {
  std::vector<void*> older(6);
  for (void*& each : older) each = take(nullptr, UR_USM_TYPE_DEVICE, 16 * kMiB);
  start(queue);
  for (void* each : older) giveBack(each);
  theDouble().resetCalls();
  const Allocation next(context, device, UR_USM_TYPE_DEVICE, 16 * kMiB);
  // An allocation that waits asks hundreds of times.
  EXPECT_LT(theDouble().calls(theDouble().statusQuery), 50u);
}

TEST_P(BesideALongKernel, WithNoMemoryLeftAnAllocationDoesNotWaitForEver) {
  if (GetParam()->backend == UR_BACKEND_CUDA) return SUCCEED() << "the driver's free waits too";
  void* older = take(nullptr, UR_USM_TYPE_DEVICE, kMiB);
  start(queue);
  giveBack(older);
  theDouble().failNext(theDouble().deviceAllocator, theDouble().outOfMemory);
  const Allocation next(context, device, UR_USM_TYPE_DEVICE, kMiB);
  EXPECT_EQ(theDouble().failedFunction(), theDouble().deviceAllocator);
  EXPECT_NE(next.get(), older);
}

TEST_P(BesideALongKernel, CommandsPassItOnAQueueWhoseNativeHandleIsOut) {
  if (theDouble().isGpu) return SUCCEED() << "there the handle is one stream of several";
  const Queue unordered = makeQueue(context, device, kOutOfOrder);
  ur_native_handle_t native = 0;
  MUST(urQueueGetNativeHandle(unordered, nullptr, &native));
  const Allocation memory(context, device, UR_USM_TYPE_DEVICE, kBytes);
  start(unordered);
  for (uint32_t round = 0; round < 3; ++round) {
    wait(addOne(unordered, memory.get(), {fill(unordered, memory.get(), round)}));
    EXPECT_EQ(memory.read(queue), Words(kCount, round + 1));
  }
  stop();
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
  EXPECT_EQ(cycleTemporaries(8 * kMiB, [&](void*) { start(queue); }), 20u);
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
