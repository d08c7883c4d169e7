#include <algorithm>

#include "support/fixture.h"

namespace conformance {
namespace {

class MapTest : public DeviceTest {
 protected:
  // Blocking, and in words.
  uint32_t* map(ur_mem_handle_t buffer, ur_map_flags_t flags, size_t first, size_t count) {
    void* view = nullptr;
    MUST(urEnqueueMemBufferMap(queue, buffer, true, flags, first * sizeof(uint32_t),
                               count * sizeof(uint32_t), 0, nullptr, nullptr, &view));
    return static_cast<uint32_t*>(view);
  }

  void unmap(ur_mem_handle_t buffer, void* view) {
    MUST(urEnqueueMemUnmap(queue, buffer, view, 0, nullptr, nullptr));
    MUST(urQueueFinish(queue));
  }
};
DEVICE_SUITE(Mapping, MapTest);

TEST_P(Mapping, BlockingMapShowsEarlierWork) {
  const Mem buffer = zeroBuffer();
  fillSlowly(queue, buffer, 5);
  uint32_t* view = map(buffer, UR_MAP_FLAG_READ, 0, kCount);
  EXPECT_DATA(Words(view, view + kCount), Words(kCount, 5));
  unmap(buffer, view);
}

TEST_P(Mapping, NonBlockingMapFollowsItsWaitList) {
  const Queue producer = makeQueue(context, device);
  const Mem buffer = zeroBuffer();
  const Event filled = fillSlowly(producer, buffer, 5);
  void* view = nullptr;
  Event mapped;
  MUST(urEnqueueMemBufferMap(queue, buffer, false, UR_MAP_FLAG_READ, 0, sizeof(uint32_t), 1,
                             filled.list(), mapped.out(), &view));
  wait(mapped);
  EXPECT_DATA(*static_cast<uint32_t*>(view), 5u);
  Event unmapped;
  MUST(urEnqueueMemUnmap(queue, buffer, view, 0, nullptr, unmapped.out()));
  wait(unmapped);
  EXPECT_EQ(commandOf(mapped), UR_COMMAND_MEM_BUFFER_MAP);
  EXPECT_EQ(commandOf(unmapped), UR_COMMAND_MEM_UNMAP);
}

TEST_P(Mapping, WritesReachLaterKernels) {
  for (const ur_map_flags_t flags : Words{UR_MAP_FLAG_WRITE, UR_MAP_FLAG_READ | UR_MAP_FLAG_WRITE,
                                          UR_MAP_FLAG_WRITE_INVALIDATE_REGION}) {
    const Mem buffer = makeBuffer(context, sequence(kCount));
    uint32_t* view = map(buffer, flags, 5, 10);
    std::fill_n(view, 10, 500);
    unmap(buffer, view);
    add(queue, buffer, 1);
    Words expected = sequence(kCount, 1);
    std::fill_n(&expected[5], 10, 501);
    EXPECT_DATA(readBuffer(queue, buffer), expected) << flags;
  }
}

TEST_P(Mapping, WriteMapKeepsWhatIsNotWritten) {
  Words expected = sequence(kCount);
  const Mem buffer = makeBuffer(context, expected);
  uint32_t* view = map(buffer, UR_MAP_FLAG_WRITE, 0, kCount);
  view[3] = expected[3] = 999;
  unmap(buffer, view);
  EXPECT_DATA(readBuffer(queue, buffer), expected);
}

TEST_P(Mapping, TwoRangesAtOnce) {
  Words expected = sequence(kCount);
  const Mem buffer = makeBuffer(context, expected);
  uint32_t* low = map(buffer, UR_MAP_FLAG_READ | UR_MAP_FLAG_WRITE, 2, 8);
  uint32_t* high = map(buffer, UR_MAP_FLAG_READ | UR_MAP_FLAG_WRITE, 40, 8);
  std::swap_ranges(low, low + 8, high);
  unmap(buffer, low);
  unmap(buffer, high);
  std::swap_ranges(&expected[2], &expected[10], &expected[40]);
  EXPECT_DATA(readBuffer(queue, buffer), expected);
}

// libsycl maps such a buffer to bring the application's own array up to date.
TEST_P(Mapping, UsedHostMemoryIsTheView) {
  Words host = sequence(kCount);
  const ur_buffer_properties_t properties{UR_STRUCTURE_TYPE_BUFFER_PROPERTIES, nullptr,
                                          host.data()};
  Mem buffer;
  MUST(urMemBufferCreate(context, UR_MEM_FLAG_READ_WRITE | UR_MEM_FLAG_USE_HOST_POINTER,
                         kCount * sizeof(uint32_t), &properties, buffer.out()));
  add(queue, buffer, 7);
  uint32_t* view = map(buffer, UR_MAP_FLAG_READ, 0, kCount);
  EXPECT_EQ(view, host.data());
  EXPECT_DATA(host, sequence(kCount, 7));
  unmap(buffer, view);
}

TEST_P(Mapping, RangeOutsideTheBufferIsRefused) {
  const Mem buffer = makeBuffer(context, Bytes(64));
  void* view = nullptr;
  EXPECT_ERROR(INVALID_SIZE, urEnqueueMemBufferMap(queue, buffer, true, UR_MAP_FLAG_READ, 1, 64, 0,
                                                   nullptr, nullptr, &view));
}

}  // namespace
}  // namespace conformance
