// What must stay true of ordinary allocations when freed memory is kept for reuse.
#include <atomic>
#include <thread>

#include "support/pool.h"

namespace conformance {
namespace {

class ReuseTest : public RawUsmTest {
 protected:
  void SetUp() override {
    RawUsmTest::SetUp();
    requirePools(device);
    useFreshContext();
  }

  template <class Work>
  static void inThreads(Work work) {
    std::vector<std::jthread> threads(4);
    for (uint32_t index = 0; index < threads.size(); ++index)
      threads[index] = std::jthread(work, index);
  }
};
DEVICE_SUITE(UsmReuse, ReuseTest);

TEST_P(UsmReuse, AFreedPointerIsUnknownAndCannotBeFreedAgain) {
  for (const ur_usm_type_t type : types) {
    SCOPED_TRACE(nameOf(type));
    auto* memory = static_cast<uint8_t*>(take(nullptr, type, kBytes));
    giveBack(memory);
    EXPECT_EQ(typeOf(memory), UR_USM_TYPE_UNKNOWN);
    EXPECT_EQ(typeOf(memory + 8), UR_USM_TYPE_UNKNOWN);
    EXPECT_ERROR(INVALID_VALUE, urUSMFree(context, memory));
    const Allocation first(context, device, type, kBytes);
    const Allocation second(context, device, type, kBytes);
    EXPECT_NE(first.get(), second.get());
  }
}

TEST_P(UsmReuse, OnlyTheStartOfAnAllocationIsFreed) {
  const Allocation memory(context, device, types[0], kBytes);
  Words ordinary(1);
  EXPECT_ERROR(INVALID_VALUE, urUSMFree(context, memory.get() + 8));
  EXPECT_ERROR(INVALID_VALUE, urUSMFree(context, ordinary.data()));
  EXPECT_EQ(typeOf(memory.get()), types[0]);
}

TEST_P(UsmReuse, QueriesDescribeTheLatestRequest) {
  for (const size_t size : Words{1001, 990, 1024}) {
    for (const ur_usm_type_t type : types) {
      SCOPED_TRACE(testing::Message() << size << " bytes of " << nameOf(type));
      const Allocation memory(context, device, type, size);
      const void* last = memory.get() + size - 1;
      EXPECT_EQ(typeOf(last), type);
      EXPECT_EQ(info<void*>(context, last, UR_USM_ALLOC_INFO_BASE_PTR), memory.get());
      EXPECT_EQ(info<size_t>(context, last, UR_USM_ALLOC_INFO_SIZE), size);
      EXPECT_EQ(info<ur_usm_pool_handle_t>(context, last, UR_USM_ALLOC_INFO_POOL), nullptr);
    }
  }
}

TEST_P(UsmReuse, ACopyOrFillPastTheSizeThatWasAskedForIsRefused) {
  Bytes host(2 << 20);
  const uint8_t byte = 0;
  for (const ur_usm_type_t type : types) {
    for (const size_t size : Words{60, 4000, 1'050'000}) {
      SCOPED_TRACE(testing::Message() << size << " bytes of " << nameOf(type));
      auto* memory = static_cast<uint8_t*>(take(nullptr, type, size));
      const auto copy = [&](void* to, const void* from, size_t bytes) {
        return urEnqueueUSMMemcpy(queue, true, to, from, bytes, 0, nullptr, nullptr);
      };
      EXPECT_SUCCESS(copy(memory, host.data(), size));
      EXPECT_ERROR(INVALID_SIZE, copy(memory, host.data(), size + 1));
      EXPECT_ERROR(INVALID_SIZE, copy(host.data(), memory + size - 1, 2));
      EXPECT_ERROR(INVALID_SIZE,
                   urEnqueueUSMFill(queue, memory + 1, 1, &byte, size, 0, nullptr, nullptr));
      EXPECT_ERROR(INVALID_SIZE, urEnqueueMemBufferRead(queue, makeBuffer(context, host), true, 0,
                                                        size + 1, memory, 0, nullptr, nullptr));
      giveBack(memory);
      // The pool has it.
      EXPECT_ERROR(INVALID_VALUE, copy(memory + 8, host.data(), 4));
    }
  }
}

TEST_P(UsmReuse, AFreeWaitsForItsCopyThoughOthersFollow) {
  std::vector<void*> blocks(3);
  std::vector<Words> seen(blocks.size(), Words(kCount));
  for (void*& block : blocks) write(block = take(nullptr, types[0], kBytes), sequence(kCount));
  const Kernel delay = makeKernel(buildProgram(context, device, "basic"), "fill_slowly");
  const Mem buffer = zeroBuffer();
  setArgs(delay, buffer, kCount, 1u, delayRounds);
  launch(queue, delay, 1);
  for (size_t i = 0; i < blocks.size(); ++i)
    MUST(urEnqueueUSMMemcpy(queue, false, seen[i].data(), blocks[i], kBytes, 0, nullptr, nullptr));
  for (size_t i = 0; i < blocks.size(); ++i) {
    giveBack(blocks[i]);
    EXPECT_DATA(seen[i], sequence(kCount));
  }
}

TEST_P(UsmReuse, AnIdleBlockIsNotGivenToAStricterAlignment) {
  for (uint32_t align = 1; align <= 1 << 22; align *= 4) {
    void* several[3];
    for (void*& memory : several) {
      memory = take(nullptr, types[0], kBytes, align);
      EXPECT_EQ(reinterpret_cast<uintptr_t>(memory) % align, 0u) << align;
    }
    for (void* memory : several) giveBack(memory);
  }
}

TEST_P(UsmReuse, ABlockIsNotReusedWhileAKernelReachesItIndirectly) {
  const Program program = buildProgram(context, device, "basic");
  const Kernel delay = makeKernel(program, "fill_slowly");
  const Kernel store = makeKernel(program, "store_at");
  const ur_bool_t enable = true;
  MUST(urKernelSetExecInfo(store, UR_KERNEL_EXEC_INFO_USM_INDIRECT_ACCESS, sizeof enable, nullptr,
                           &enable));
  const Mem buffer = zeroBuffer();
  setArgs(delay, buffer, kCount, 1u, 20'000'000u);
  for (const ur_usm_type_t type : types) {
    for (const bool releaseQueue : {false, true}) {
      SCOPED_TRACE(testing::Message() << nameOf(type) << ", queue released: " << releaseQueue);
      Queue other = makeQueue(context, device);
      void* first = take(nullptr, type, kBytes);
      setArgs(store, reinterpret_cast<uint64_t>(first), 17u);
      launch(other, delay, 1);
      const Event stored = launch(other, store, 1);
      if (releaseQueue) other.reset();
      giveBack(first);
      void* second = take(nullptr, type, kBytes);
      EXPECT_TRUE(second != first || statusOf(stored) == UR_EVENT_STATUS_COMPLETE);
      write(second, sequence(kCount));
      wait(stored);
      EXPECT_DATA(read(second), sequence(kCount));
      giveBack(second);
    }
  }
}

TEST_P(UsmReuse, ThreadsNeverShareABlock) {
  inThreads([&](uint32_t index) {
    Queue own;
    if (!EXPECT_SUCCESS(urQueueCreate(context, device, nullptr, own.out()))) return;
    for (uint32_t round = 0; round < 100; ++round) {
      void* memory = nullptr;
      if (!EXPECT_SUCCESS(allocate(context, device, types[0], nullptr, kBytes, &memory))) return;
      const uint32_t mark = index * 1000 + round;
      Words seen(kCount);
      EXPECT_SUCCESS(
          urEnqueueUSMFill(own, memory, sizeof mark, &mark, kBytes, 0, nullptr, nullptr));
      EXPECT_SUCCESS(
          urEnqueueUSMMemcpy(own, false, seen.data(), memory, kBytes, 0, nullptr, nullptr));
      EXPECT_SUCCESS(urUSMFree(context, memory));
      EXPECT_DATA(seen, Words(kCount, mark));
      EXPECT_SUCCESS(urQueueFinish(own));
    }
  });
}

TEST_P(UsmReuse, OneOfSeveralConcurrentFreesSucceeds) {
  const Pool pool = makePool(context);
  std::vector<void*> blocks(2000);
  for (void*& block : blocks) block = take(pool, types[0], kBytes);
  std::atomic<size_t> successes = 0;
  inThreads([&](uint32_t) {
    for (void* block : blocks) successes += urUSMFree(context, block) == UR_RESULT_SUCCESS;
  });
  EXPECT_EQ(successes, blocks.size());
  EXPECT_EQ(usedIn(pool), 0u);
}

}  // namespace
}  // namespace conformance
