// What pools take from the driver, and what the books say after the application has gone to it.
#include <random>

#include "double_test.hpp"

namespace conformance {
namespace {

class MemoryCostTest : public DoubleTest {
 protected:
  void SetUp() override {
    DoubleTest::SetUp();
    useFreshContext();
  }

  static uint64_t driverAllocations() { return theDouble().calls(theDouble().deviceAllocator); }
  static uint64_t liveInDriver() {
    return theDouble().control<uint64_t(int)>("Live")(theDouble().allocationKind);
  }
  ur_native_handle_t nativeContext() {
    ur_native_handle_t native = 0;
    MUST(urContextGetNativeHandle(context, &native));
    return native;
  }
};
DEVICE_SUITE(MemoryCost, MemoryCostTest);

TEST_P(MemoryCost, SmallBlocksShareTheDriversAllocations) {
  if (GetParam()->backend == UR_BACKEND_CUDA) return SUCCEED() << "the driver does that itself";
  theDouble().resetCalls();
  std::vector<void*> blocks(2000);
  for (uint32_t i = 0; i < blocks.size(); ++i)
    write(blocks[i] = take(nullptr, UR_USM_TYPE_DEVICE, 64), Words(16, i));
  EXPECT_LE(driverAllocations(), 20u);
  for (uint32_t i = 0; i < blocks.size(); ++i) {
    ASSERT_EQ(read(blocks[i], 16), Words(16, i));
    if (i % 100 != 0) giveBack(std::exchange(blocks[i], nullptr));
  }
  // A survivor keeps its slab, whose other blocks are used again.
  theDouble().resetCalls();
  for (void*& block : blocks) block = block ? block : take(nullptr, UR_USM_TYPE_DEVICE, 64);
  EXPECT_EQ(driverAllocations(), 0u);
  for (void* block : blocks) giveBack(block);
}

// Otherwise a free would wait for a kernel that was given only the end of the neighbour.
TEST_P(MemoryCost, NoSmallBlockStartsWhereAnotherEnds) {
  const Allocation first(context, device, UR_USM_TYPE_DEVICE, 1024);
  const Allocation second(context, device, UR_USM_TYPE_DEVICE, 1024);
  EXPECT_NE(first.get() + 1024, second.get());
}

TEST_P(MemoryCost, TheLimitCountsTheDriversOverhead) {
  // Each costs a page of 64 KiB on Level Zero, and 6 KiB or 4 KiB on the others.
  const size_t size = GetParam()->backend == UR_BACKEND_LEVEL_ZERO ? 36 << 10 : 4 << 10;
  const size_t fitWithoutOverhead = (size_t{64} << 20) / size;
  const uint64_t before = liveInDriver();
  std::vector<void*> blocks(fitWithoutOverhead);
  for (void*& block : blocks) block = take(nullptr, UR_USM_TYPE_DEVICE, size);
  for (void* block : blocks) giveBack(block);
  EXPECT_LT(liveInDriver() - before, fitWithoutOverhead * 0.95);
  EXPECT_GT(liveInDriver() - before, fitWithoutOverhead / 2);
}

TEST_P(MemoryCost, OnlyOpenCLStopsPoolingForANativeContext) {
  nativeContext();
  theDouble().resetCalls();
  for (int round = 0; round < 10; ++round) giveBack(take(nullptr, UR_USM_TYPE_DEVICE, 1 << 20));
  EXPECT_EQ(driverAllocations(), GetParam()->backend == UR_BACKEND_OPENCL ? 10u : 1u);
}

TEST_P(MemoryCost, MemoryFreedThroughTheDriverIsForgotten) {
  const ur_native_handle_t native = nativeContext();
  for (const ur_usm_alloc_info_t first : {UR_USM_ALLOC_INFO_TYPE, UR_USM_ALLOC_INFO_SIZE}) {
    void* memory = take(nullptr, UR_USM_TYPE_DEVICE, 1 << 20);
    freeThroughDriver(platform, native, memory);
    if (first == UR_USM_ALLOC_INFO_SIZE) {
      EXPECT_EQ(info<size_t>(context, memory, first), 0u);
    }
    EXPECT_EQ(typeOf(memory), UR_USM_TYPE_UNKNOWN);
    EXPECT_ERROR(INVALID_VALUE, urUSMFree(context, memory));
  }
}

TEST_P(MemoryCost, AnExposedContextKnowsEachBlockInAnyOrderOfFrees) {
  nativeContext();
  std::mt19937 random(1);
  std::vector<std::pair<void*, size_t>> live;
  for (size_t size = 1; size < 2000; ++size) {
    live.emplace_back(take(nullptr, UR_USM_TYPE_DEVICE, size), size);
    std::swap(live.back(), live[live.size() - 1 - random() % std::min<size_t>(live.size(), 4)]);
    const auto [memory, bytes] = live.back();
    const uint8_t byte = 0;
    if (random() % 64 == 0) {
      EXPECT_ERROR(INVALID_SIZE,
                   urEnqueueUSMFill(queue, memory, 1, &byte, bytes + 1, 0, nullptr, nullptr));
    }
    if (random() % 3 == 0) continue;
    giveBack(memory);
    live.pop_back();
  }
  for (const auto& [memory, bytes] : live) {
    EXPECT_EQ(info<size_t>(context, memory, UR_USM_ALLOC_INFO_SIZE), bytes);
    giveBack(memory);
    EXPECT_EQ(typeOf(memory), UR_USM_TYPE_UNKNOWN);
  }
}

TEST_P(MemoryCost, ExhaustionSaysWhatIsLiveAndPooled) {
  const DevicePool pool(context, device, 1 << 20);
  giveBack(take(nullptr, UR_USM_TYPE_DEVICE, 1 << 19));
  void* live = take(pool, UR_USM_TYPE_DEVICE, 1 << 20);
  void* refused = nullptr;
  EXPECT_ERROR(OUT_OF_DEVICE_MEMORY,
               allocateFrom(pool, context, device, UR_USM_TYPE_DEVICE, 1, &refused));
  EXPECT_SAYS(lastError(adapter),
              "bytes free, and this context has 1048576 bytes live, 524288 pooled");
  giveBack(live);
}

}  // namespace
}  // namespace conformance
