// Copies and fills by rows, copies that need no queue, and peer access.
#include <algorithm>
#include <cstdlib>

#include "support/box.h"
#include "support/pool.h"

namespace conformance {
namespace {

struct Rows {
  size_t width;
  size_t height;
  size_t toPitch;
  size_t fromPitch;
};
constexpr Rows kShapes[] = {{1, 1, 1, 1},    {24, 1, 40, 30}, {24, 6, 24, 24}, {24, 6, 24, 31},
                            {13, 8, 29, 13}, {1, 16, 7, 3},   {32, 8, 64, 48}};
constexpr size_t kArea = 600;
constexpr size_t kOffset = 3;

class Usm2dTest : public UsmTest {
 protected:
  void SetUp() override {
    UsmTest::SetUp();
    if (!info<ur_bool_t>(context, UR_CONTEXT_INFO_USM_MEMCPY2D_SUPPORT) ||
        !info<ur_bool_t>(context, UR_CONTEXT_INFO_USM_FILL2D_SUPPORT))
      skip("the device has no 2D USM commands");
  }

  ur_result_t copy(void* to, const void* from, const Rows& rows) {
    return urEnqueueUSMMemcpy2D(queue, true, to, rows.toPitch, from, rows.fromPitch, rows.width,
                                rows.height, 0, nullptr, nullptr);
  }

  static Bytes modelled(const Bytes& to, const Bytes& from, const Rows& rows) {
    return afterCopy(from, {{}, rows.fromPitch, 0}, to, {{kOffset, 0, 0}, rows.toPitch, 0},
                     {rows.width, rows.height, 1});
  }

  const Bytes source = noise(kArea, 1);
  const Bytes background = noise(kArea, 2);
};
DEVICE_SUITE(Usm2d, Usm2dTest);

TEST_P(Usm2d, CopyBetweenAllKindsLeavesTheGapsAlone) {
  for (const ur_usm_type_t fromType : types) {
    for (const ur_usm_type_t toType : types) {
      const Allocation from(context, device, fromType, kArea);
      const Allocation to(context, device, toType, kArea);
      from.write(queue, source);
      for (const Rows& rows : kShapes) {
        to.write(queue, background);
        MUST(copy(to.get() + kOffset, from.get(), rows));
        ASSERT_DATA(to.read<uint8_t>(queue), modelled(background, source, rows))
            << nameOf(fromType) << " to " << nameOf(toType) << ", shape " << &rows - kShapes;
      }
    }
  }
}

TEST_P(Usm2d, CopyToAndFromOrdinaryMemory) {
  const Allocation memory(context, device, types[0], kArea);
  for (const Rows& rows : kShapes) {
    SCOPED_TRACE(&rows - kShapes);
    const Bytes expected = modelled(background, source, rows);
    memory.write(queue, background);
    MUST(copy(memory.get() + kOffset, source.data(), rows));
    EXPECT_DATA(memory.read<uint8_t>(queue), expected);
    memory.write(queue, source);
    for (const uint8_t* from : std::vector<const uint8_t*>{memory.get(), source.data()}) {
      Bytes host = background;
      MUST(copy(host.data() + kOffset, from, rows));
      EXPECT_DATA(host, expected);
    }
  }
}

TEST_P(Usm2d, AFillsPatternRunsOnFromRowToRow) {
  for (const ur_usm_type_t type : types) {
    const Allocation memory(context, device, type, kArea);
    for (Rows rows : kShapes) {
      rows.fromPitch = rows.width;
      for (size_t size = 1; rows.width * rows.height % size == 0; size *= 2) {
        Bytes pattern = noise(size, 3);
        Bytes repeated(kArea);
        for (size_t i = 0; i < kArea; ++i) repeated[i] = pattern[i % size];
        memory.write(queue, background);
        MUST(urEnqueueUSMFill2D(queue, memory.get() + kOffset, rows.toPitch, size, pattern.data(),
                                rows.width, rows.height, 0, nullptr, nullptr));
        std::ranges::fill(pattern, 0);
        ASSERT_DATA(memory.read<uint8_t>(queue), modelled(background, repeated, rows))
            << nameOf(type) << ", " << rows.width << " x " << rows.height << ", pattern " << size;
      }
    }
  }
}

TEST_P(Usm2d, EachIsOneCommandOnAnOutOfOrderQueue) {
  const Queue unordered = makeQueue(context, device, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const Allocation memory(context, device, types[0], kBytes);
  const Event earlier = fillSlowly(unordered, memory.get(), 1);
  const uint32_t nine = 9;
  Event filled;
  MUST(urEnqueueUSMFill2D(unordered, memory.get(), 16, sizeof nine, &nine, 4, kCount / 4, 1,
                          earlier.list(), filled.out()));
  Words seen(kCount / 2);
  Event copied;
  MUST(urEnqueueUSMMemcpy2D(unordered, false, seen.data(), 8, memory.get(), 16, 8, kCount / 4, 1,
                            filled.list(), copied.out()));
  wait(copied);
  for (size_t i = 0; i < seen.size(); ++i) EXPECT_DATA(seen[i], i % 2 ? 1 : nine) << i;
  EXPECT_EQ(commandOf(filled), UR_COMMAND_USM_FILL_2D);
  EXPECT_EQ(commandOf(copied), UR_COMMAND_USM_MEMCPY_2D);
}

TEST_P(Usm2d, FreeWaitsForACopyThatHasNotStarted) {
  const Mem buffer = zeroBuffer();
  Bytes host = background;
  const Rows rows{13, 8, 29, 17};
  {
    const Allocation memory(context, device, types[0], kArea);
    memory.write(queue, source);
    fillSlowly(queue, buffer, 1);
    MUST(urEnqueueUSMMemcpy2D(queue, false, host.data() + kOffset, rows.toPitch, memory.get(),
                              rows.fromPitch, rows.width, rows.height, 0, nullptr, nullptr));
  }
  EXPECT_DATA(host, modelled(background, source, rows));
  MUST(urQueueFinish(queue));
}

TEST_P(Usm2d, BadShapesAreRefused) {
  const Allocation memory(context, device, types[0], 64);
  Bytes host(kArea);
  for (const Rows& rows : std::vector<Rows>{
           {8, 2, 0, 8}, {8, 2, 8, 0}, {8, 2, 7, 8}, {8, 2, 8, 7}, {8, 0, 8, 8}, {8, 5, 16, 16}}) {
    EXPECT_ERROR(INVALID_SIZE, copy(memory.get(), host.data(), rows));
    EXPECT_ERROR(INVALID_SIZE, copy(host.data(), memory.get(), rows));
  }
  const auto fill = [&](size_t pitch, size_t pattern, size_t width, size_t height) {
    return urEnqueueUSMFill2D(queue, memory.get(), pitch, pattern, source.data(), width, height, 0,
                              nullptr, nullptr);
  };
  EXPECT_ERROR(INVALID_SIZE, fill(0, 1, 8, 2));
  EXPECT_ERROR(INVALID_SIZE, fill(7, 1, 8, 2));
  EXPECT_ERROR(INVALID_SIZE, fill(8, 0, 8, 2));
  EXPECT_ERROR(INVALID_SIZE, fill(8, 32, 8, 2));
  EXPECT_ERROR(INVALID_SIZE, fill(8, 1, 0, 2));
  EXPECT_ERROR(INVALID_SIZE, fill(8, 1, 8, 0));
  EXPECT_ERROR(INVALID_SIZE, fill(8, 4, 3, 2));
  EXPECT_ERROR(INVALID_SIZE, fill(16, 1, 8, 5));
  EXPECT_ERROR(INVALID_SIZE, fill(SIZE_MAX / 2 + 1, 1, 8, 3));
  // The last row needs no padding.
  EXPECT_SUCCESS(fill(28, 1, 8, 3));
}

class ContextCopyTest : public UsmTest {
 protected:
  void SetUp() override {
    UsmTest::SetUp();
    if (!supports(device, UR_DEVICE_INFO_USM_CONTEXT_MEMCPY_SUPPORT_EXP))
      skip("the device has no context memcpy");
  }
};
DEVICE_SUITE(ContextCopy, ContextCopyTest);

TEST_P(ContextCopy, HasFinishedWhenItReturns) {
  for (const ur_usm_type_t fromType : types) {
    for (const ur_usm_type_t toType : types) {
      const Allocation from(context, device, fromType, kArea);
      const Allocation to(context, device, toType, kArea);
      const Bytes data = noise(kArea, fromType * 4 + toType);
      Bytes expected = noise(kArea, 99);
      to.write(queue, expected);
      MUST(urUSMContextMemcpyExp(context, from.get(), data.data(), kArea));
      MUST(urUSMContextMemcpyExp(context, to.get() + kOffset, from.get() + 1, 100));
      std::copy_n(data.begin() + 1, 100, expected.begin() + kOffset);
      Bytes seen(kArea);
      MUST(urUSMContextMemcpyExp(context, seen.data(), to.get(), kArea));
      EXPECT_DATA(seen, expected) << nameOf(fromType) << " to " << nameOf(toType);
    }
  }
}

void checkPeerQueries(ur_platform_handle_t platform, ur_device_handle_t device) {
  for (const Target* peer : targets()) {
    if (peer->platform != platform) continue;
    for (const auto name :
         {UR_EXP_PEER_INFO_UR_PEER_ACCESS_SUPPORT, UR_EXP_PEER_INFO_UR_PEER_ATOMICS_SUPPORT}) {
      const Getter get = [&](size_t size, void* value, size_t* out) {
        return urUsmP2PPeerAccessGetInfoExp(device, peer->device, name, size, value, out);
      };
      expectShape(kValue<int>, get, "peer access", __FILE__, __LINE__);
      int answer = -1;
      MUST(get(sizeof answer, &answer, nullptr));
      EXPECT_TRUE(answer == 0 || answer == 1) << answer;
    }
  }
}

DEVICE_SUITE(PeerAccess, DeviceTest);

// In a process of its own, which Intel's OpenCL adapter ends.
TEST_P(PeerAccess, QueriesAnswerYesOrNo) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT((checkPeerQueries(platform, device), std::_Exit(HasFailure())),
              testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace conformance
