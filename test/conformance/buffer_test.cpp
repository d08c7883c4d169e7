#include <algorithm>

#include "support/fixture.h"

namespace conformance {
namespace {

DEVICE_SUITE(Buffers, DeviceTest);

TEST_P(Buffers, Queries) {
  Mem buffer;
  MUST(urMemBufferCreate(context, UR_MEM_FLAG_READ_WRITE, 1001, nullptr, buffer.out()));
  EXPECT_QUERY(kSize, buffer, UR_MEM_INFO_SIZE);
  EXPECT_QUERY(kHandle, buffer, UR_MEM_INFO_CONTEXT);
  EXPECT_QUERY(kU32, buffer, UR_MEM_INFO_REFERENCE_COUNT);
  EXPECT_EQ(info<size_t>(buffer, UR_MEM_INFO_SIZE), 1001u);
  EXPECT_EQ(info<ur_context_handle_t>(buffer, UR_MEM_INFO_CONTEXT), context);
}

// The access flags bind kernels, not the host.
TEST_P(Buffers, HostReadsAndWritesWithAnyFlags) {
  for (const ur_mem_flags_t flags :
       Words{0, UR_MEM_FLAG_READ_WRITE, UR_MEM_FLAG_READ_ONLY, UR_MEM_FLAG_WRITE_ONLY,
             UR_MEM_FLAG_READ_WRITE | UR_MEM_FLAG_ALLOC_HOST_POINTER}) {
    const Bytes data = noise(333, flags);
    Mem buffer;
    MUST(urMemBufferCreate(context, flags, data.size(), nullptr, buffer.out()));
    MUST(urEnqueueMemBufferWrite(queue, buffer, true, 0, data.size(), data.data(), 0, nullptr,
                                 nullptr));
    EXPECT_DATA(readBuffer<uint8_t>(queue, buffer), data) << flags;
  }
}

TEST_P(Buffers, ABlockingWriteEndsAfterWhatItWaitsFor) {
  const Mem slow = zeroBuffer(), written = zeroBuffer();
  const uint32_t word = 1;
  const Event before = fillSlowly(queue, slow, 7);
  MUST(urEnqueueMemBufferWrite(queue, written, true, 0, sizeof word, &word, 1, before.list(),
                               nullptr));
  EXPECT_EQ(statusOf(before), UR_EVENT_STATUS_COMPLETE);
}

TEST_P(Buffers, CopiedHostMemoryIsFreeAtOnce) {
  Words host = sequence(kCount);
  const ur_buffer_properties_t properties{UR_STRUCTURE_TYPE_BUFFER_PROPERTIES, nullptr,
                                          host.data()};
  Mem buffer;
  MUST(urMemBufferCreate(context, UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER, kCount * sizeof(uint32_t),
                         &properties, buffer.out()));
  std::ranges::fill(host, 0);
  EXPECT_DATA(readBuffer(queue, buffer), sequence(kCount));
}

TEST_P(Buffers, UsedHostMemoryMayBeOnlyElementAligned) {
  Words host = sequence(kCount + 1);
  const ur_buffer_properties_t properties{UR_STRUCTURE_TYPE_BUFFER_PROPERTIES, nullptr, &host[1]};
  Mem buffer;
  MUST(urMemBufferCreate(context, UR_MEM_FLAG_READ_WRITE | UR_MEM_FLAG_USE_HOST_POINTER,
                         kCount * sizeof(uint32_t), &properties, buffer.out()));
  add(queue, buffer, 10);
  EXPECT_DATA(readBuffer(queue, buffer), sequence(kCount, 11));
}

TEST_P(Buffers, ZeroSizeIsRefused) {
  Mem buffer;
  EXPECT_ERROR(INVALID_BUFFER_SIZE, urMemBufferCreate(context, 0, 0, nullptr, buffer.out()));
}

TEST_P(Buffers, HostPointerAndFlagsMustAgree) {
  Bytes host(16);
  const ur_buffer_properties_t with{UR_STRUCTURE_TYPE_BUFFER_PROPERTIES, nullptr, host.data()};
  const ur_buffer_properties_t without{UR_STRUCTURE_TYPE_BUFFER_PROPERTIES};
  Mem buffer;
  for (const auto flag : {UR_MEM_FLAG_USE_HOST_POINTER, UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER}) {
    EXPECT_ERROR(INVALID_HOST_PTR, urMemBufferCreate(context, flag, 16, nullptr, buffer.out()));
    EXPECT_ERROR(INVALID_HOST_PTR, urMemBufferCreate(context, flag, 16, &without, buffer.out()));
  }
  if (!validating()) return;
  EXPECT_ERROR(INVALID_HOST_PTR,
               urMemBufferCreate(context, UR_MEM_FLAG_READ_WRITE, 16, &with, buffer.out()));
}

TEST_P(Buffers, WriteAndReadTouchOnlyTheirRange) {
  Bytes expected = noise(256);
  const Mem buffer = makeBuffer(context, expected);
  const Bytes patch = noise(50, 2);
  Bytes part(70);
  Event written;
  Event read;
  MUST(urEnqueueMemBufferWrite(queue, buffer, false, 33, 50, patch.data(), 0, nullptr,
                               written.out()));
  MUST(urEnqueueMemBufferRead(queue, buffer, false, 21, 70, part.data(), 0, nullptr, read.out()));
  wait(read);
  std::ranges::copy(patch, &expected[33]);
  EXPECT_DATA(part, Bytes(&expected[21], &expected[91]));
  EXPECT_DATA(readBuffer<uint8_t>(queue, buffer), expected);
  EXPECT_EQ(commandOf(written), UR_COMMAND_MEM_BUFFER_WRITE);
  EXPECT_EQ(commandOf(read), UR_COMMAND_MEM_BUFFER_READ);
}

TEST_P(Buffers, BlockingWriteIsDoneWithItsSource) {
  const Mem buffer = zeroBuffer();
  Words source = sequence(kCount);
  fillSlowly(queue, buffer, 1);
  MUST(urEnqueueMemBufferWrite(queue, buffer, true, 0, kCount * sizeof(uint32_t), source.data(), 0,
                               nullptr, nullptr));
  std::ranges::fill(source, 0);
  EXPECT_DATA(readBuffer(queue, buffer), sequence(kCount));
}

TEST_P(Buffers, CopyBetweenAndWithinBuffers) {
  const Bytes source = noise(256);
  Bytes expected = noise(200, 2);
  const Mem from = makeBuffer(context, source);
  const Mem to = makeBuffer(context, expected);
  Event copied;
  MUST(urEnqueueMemBufferCopy(queue, from, to, 7, 19, 60, 0, nullptr, copied.out()));
  MUST(urEnqueueMemBufferCopy(queue, to, to, 10, 150, 50, 0, nullptr, nullptr));
  std::copy_n(&source[7], 60, &expected[19]);
  std::copy_n(&expected[10], 50, &expected[150]);
  EXPECT_DATA(readBuffer<uint8_t>(queue, to), expected);
  EXPECT_EQ(commandOf(copied), UR_COMMAND_MEM_BUFFER_COPY);
}

TEST_P(Buffers, FillWithEveryPowerOfTwoPattern) {
  for (size_t width = 1; width <= 1024; width *= 2) {
    Bytes expected = noise(7 * width);
    const Mem buffer = makeBuffer(context, expected);
    Bytes pattern = noise(width, 2);
    for (size_t i = width; i < 6 * width; ++i) expected[i] = pattern[i % width];
    Event filled;
    MUST(urEnqueueMemBufferFill(queue, buffer, pattern.data(), width, width, 5 * width, 0, nullptr,
                                filled.out()));
    wait(filled);
    EXPECT_DATA(readBuffer<uint8_t>(makeQueue(context, device), buffer), expected) << width;
    EXPECT_EQ(commandOf(filled), UR_COMMAND_MEM_BUFFER_FILL) << width;
  }
}

TEST_P(Buffers, FillCapturesItsPatternAndWaits) {
  const Queue producer = makeQueue(context, device);
  for (const size_t words : {size_t{1}, size_t{kCount}}) {
    const Mem buffer = zeroBuffer();
    const Event earlier = fillSlowly(producer, buffer, 1);
    Words pattern(words, 9);
    MUST(urEnqueueMemBufferFill(queue, buffer, pattern.data(), words * sizeof(uint32_t), 0,
                                kCount * sizeof(uint32_t), 1, earlier.list(), nullptr));
    std::ranges::fill(pattern, 0);
    wait(earlier);
    EXPECT_DATA(readBuffer(queue, buffer), Words(kCount, 9)) << words;
  }
}

TEST_P(Buffers, WriteAndCopyFollowTheirWaitLists) {
  const Queue producer = makeQueue(context, device);
  const Mem buffer = zeroBuffer();
  const Mem copy = zeroBuffer();
  const size_t size = kCount * sizeof(uint32_t);
  Event earlier = fillSlowly(producer, buffer, 1);
  MUST(urEnqueueMemBufferCopy(queue, buffer, copy, 0, 0, size, 1, earlier.list(), nullptr));
  EXPECT_DATA(readBuffer(queue, copy), Words(kCount, 1));

  const Words data = sequence(kCount);
  earlier = fillSlowly(producer, buffer, 2);
  MUST(urEnqueueMemBufferWrite(queue, buffer, false, 0, size, data.data(), 1, earlier.list(),
                               nullptr));
  wait(earlier);
  EXPECT_DATA(readBuffer(queue, buffer), data);
}

TEST_P(Buffers, RangesOutsideTheBufferAreRefused) {
  const Bytes data = noise(64);
  const Mem small = makeBuffer(context, data);
  const Mem large = makeBuffer(context, Bytes(256));
  Bytes host(256);
  // The last pair wraps around to a sum that fits.
  for (const auto& [offset, size] :
       std::vector<std::pair<size_t, size_t>>{{0, 65}, {1, 64}, {64, 1}, {SIZE_MAX - 3, 8}}) {
    SCOPED_TRACE(testing::Message() << size << " bytes at " << offset);
    EXPECT_ERROR(INVALID_SIZE, urEnqueueMemBufferRead(queue, small, true, offset, size, host.data(),
                                                      0, nullptr, nullptr));
    EXPECT_ERROR(INVALID_SIZE, urEnqueueMemBufferWrite(queue, small, true, offset, size,
                                                       host.data(), 0, nullptr, nullptr));
    EXPECT_ERROR(INVALID_SIZE,
                 urEnqueueMemBufferCopy(queue, small, large, offset, 0, size, 0, nullptr, nullptr));
    EXPECT_ERROR(INVALID_SIZE,
                 urEnqueueMemBufferCopy(queue, large, small, 0, offset, size, 0, nullptr, nullptr));
    EXPECT_ERROR(INVALID_SIZE, urEnqueueMemBufferFill(queue, small, host.data(), 1, offset, size, 0,
                                                      nullptr, nullptr));
  }
  EXPECT_DATA(readBuffer<uint8_t>(queue, small), data);
}

TEST_P(Buffers, FillsThatDoNotTileAreRefused) {
  const Mem buffer = zeroBuffer();
  const Bytes pattern = noise(16);
  const auto fill = [&](size_t width, size_t offset, size_t size) {
    return urEnqueueMemBufferFill(queue, buffer, pattern.data(), width, offset, size, 0, nullptr,
                                  nullptr);
  };
  EXPECT_ERROR(INVALID_SIZE, fill(0, 0, 16));
  EXPECT_ERROR(INVALID_SIZE, fill(16, 0, 8));
  EXPECT_ERROR(INVALID_SIZE, fill(4, 0, 10));
  if (validating()) EXPECT_ERROR(INVALID_SIZE, fill(4, 2, 8));
}

}  // namespace
}  // namespace conformance
