#include <algorithm>

#include "support/usm.h"

namespace conformance {
namespace {

DEVICE_SUITE(UsmCommands, UsmTest);

TEST_P(UsmCommands, FillWithAnyPatternAtAnyAddress) {
  for (const ur_usm_type_t type : types) {
    for (const size_t width : Words{1, 2, 3, 4, 8, 12, 16, 100, 128, 256, 1000}) {
      for (const size_t offset : Words{0, 1}) {
        SCOPED_TRACE(testing::Message() << nameOf(type) << " + " << offset << ", width " << width);
        constexpr size_t kRepeats = 11;
        Bytes expected = noise((kRepeats + 1) * width + offset);
        const Allocation memory(context, device, type, expected.size());
        memory.write(queue, expected);
        const Bytes pattern = noise(width, 2);
        MUST(urEnqueueUSMFill(queue, memory.get() + offset, width, pattern.data(), kRepeats * width,
                              0, nullptr, nullptr));
        for (size_t i = 0; i < kRepeats * width; ++i) expected[offset + i] = pattern[i % width];
        ASSERT_DATA(memory.read<uint8_t>(queue), expected);
      }
    }
  }
}

// An emulated fill is several driver commands, which an out-of-order queue does not order.
TEST_P(UsmCommands, FillIsOneCommandOnAnOutOfOrderQueue) {
  const Queue unordered = makeQueue(context, device, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  constexpr size_t kWords = size_t{3} * 16384;
  for (const size_t words : Words{1, 3}) {
    const Allocation memory(context, device, types[0], kWords * sizeof(uint32_t));
    const Event earlier = fillSlowly(unordered, memory.get(), 1);
    Words pattern(words, 9);
    Event filled;
    MUST(urEnqueueUSMFill(unordered, memory.get(), words * sizeof(uint32_t), pattern.data(),
                          kWords * sizeof(uint32_t), 1, earlier.list(), filled.out()));
    std::ranges::fill(pattern, 0);
    wait(filled);
    EXPECT_EQ(statusOf(earlier), UR_EVENT_STATUS_COMPLETE) << words;
    EXPECT_DATA(memory.read(queue), Words(kWords, 9)) << words;
    EXPECT_EQ(commandOf(filled), UR_COMMAND_USM_FILL) << words;
  }
}

TEST_P(UsmCommands, FillsThatDoNotTileAreRefused) {
  const Allocation memory(context, device, types[0], kBytes);
  const Bytes pattern = noise(16);
  const auto fill = [&](size_t width, size_t size) {
    return urEnqueueUSMFill(queue, memory.get(), width, pattern.data(), size, 0, nullptr, nullptr);
  };
  EXPECT_ERROR(INVALID_SIZE, fill(16, 8));
  EXPECT_ERROR(INVALID_SIZE, fill(3, 10));
  EXPECT_ERROR(INVALID_SIZE, fill(0, 16));
}

TEST_P(UsmCommands, CopyBetweenEveryPairOfKinds) {
  const Bytes source = noise(200);
  const Bytes background = noise(200, 2);
  Bytes expected = background;
  std::copy_n(&source[3], 101, &expected[17]);
  for (const ur_usm_type_t fromType : types) {
    for (const ur_usm_type_t toType : types) {
      const Allocation from(context, device, fromType, 200);
      const Allocation to(context, device, toType, 200);
      from.write(queue, source);
      to.write(queue, background);
      Event copied;
      MUST(urEnqueueUSMMemcpy(queue, false, to.get() + 17, from.get() + 3, 101, 0, nullptr,
                              copied.out()));
      EXPECT_DATA(to.read<uint8_t>(queue), expected)
          << nameOf(fromType) << " to " << nameOf(toType);
      EXPECT_EQ(commandOf(copied), UR_COMMAND_USM_MEMCPY);
    }
  }
}

TEST_P(UsmCommands, CopyBetweenOrdinaryArrays) {
  const Words from = sequence(kCount);
  Words to(kCount);
  MUST(urEnqueueUSMMemcpy(queue, true, to.data(), from.data(), kBytes, 0, nullptr, nullptr));
  EXPECT_DATA(to, from);
}

TEST_P(UsmCommands, BlockingCopyFollowsItsWaitList) {
  const Queue producer = makeQueue(context, device);
  const Allocation memory(context, device, types[0], kBytes);
  memory.write(queue, Words(kCount));
  const Event filled = fillSlowly(producer, memory.get(), 6);
  Words copy(kCount);
  MUST(urEnqueueUSMMemcpy(queue, true, copy.data(), memory.get(), kBytes, 1, filled.list(),
                          nullptr));
  EXPECT_DATA(copy, Words(kCount, 6));
}

TEST_P(UsmCommands, PrefetchYieldsAnEventThatFollowsItsWaitList) {
  const Queue producer = makeQueue(context, device);
  for (const ur_usm_type_t type : types) {
    SCOPED_TRACE(nameOf(type));
    const Allocation memory(context, device, type, kBytes);
    const Event filled = fillSlowly(producer, memory.get(), 6);
    Event prefetched;
    MUST(urEnqueueUSMPrefetch(queue, memory.get(), kBytes, 0, 1, filled.list(), prefetched.out()));
    wait(prefetched);
    EXPECT_EQ(statusOf(filled), UR_EVENT_STATUS_COMPLETE);
    EXPECT_DATA(memory.read(queue), Words(kCount, 6));
    EXPECT_EQ(commandOf(prefetched), UR_COMMAND_USM_PREFETCH);
  }
}

TEST_P(UsmCommands, EveryAdviceYieldsAnEventAndKeepsTheData) {
  const Allocation memory(context, device, types.back(), kBytes);
  memory.write(queue, sequence(kCount));
  for (uint32_t advice = 1; (advice & UR_USM_ADVICE_FLAGS_MASK) == 0; advice *= 2) {
    Event advised;
    MUST(urEnqueueUSMAdvise(queue, memory.get(), kBytes, advice, advised.out()));
    wait(advised);
    ASSERT_EQ(commandOf(advised), UR_COMMAND_USM_ADVISE) << advice;
  }
  MUST(urEnqueueUSMAdvise(queue, memory.get(), kBytes, 0, nullptr));
  EXPECT_DATA(memory.read(queue), sequence(kCount));
}

}  // namespace
}  // namespace conformance
