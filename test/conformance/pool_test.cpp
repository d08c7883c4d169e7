#include "support/pool.h"

#include <algorithm>
#include <random>

namespace conformance {
namespace {

constexpr size_t kPage = 4096;

class PoolTest : public RawUsmTest {
 protected:
  void SetUp() override {
    RawUsmTest::SetUp();
    requirePools(device);
  }

  Pool limitedPool(size_t largestPooled, size_t smallestFromDriver) {
    const ur_usm_pool_limits_desc_t limits{UR_STRUCTURE_TYPE_USM_POOL_LIMITS_DESC, nullptr,
                                           largestPooled, smallestFromDriver};
    return makePool(context, &limits);
  }

  ur_usm_pool_buffer_desc_t describe(void* memory, size_t size, ur_usm_type_t type) {
    return {UR_STRUCTURE_TYPE_USM_POOL_BUFFER_DESC,     nullptr, memory, size, type,
            type == UR_USM_TYPE_HOST ? nullptr : device};
  }

  Pool poolIn(void* memory, size_t size, ur_usm_type_t type) {
    const ur_usm_pool_buffer_desc_t buffer = describe(memory, size, type);
    return makePool(context, &buffer);
  }

  ur_result_t tryPoolIn(void* memory, size_t size, ur_usm_type_t type) {
    const ur_usm_pool_buffer_desc_t buffer = describe(memory, size, type);
    ur_usm_pool_desc_t desc{UR_STRUCTURE_TYPE_USM_POOL_DESC, &buffer};
    Pool pool;
    return urUSMPoolCreate(context, &desc, pool.out());
  }
};
DEVICE_SUITE(Pools, PoolTest);

TEST_P(Pools, QueriesAndReferences) {
  const Pool pool = makePool(context);
  const auto references = [&] { return info<uint32_t>(pool, UR_USM_POOL_INFO_REFERENCE_COUNT); };
  EXPECT_QUERY(kU32, pool, UR_USM_POOL_INFO_REFERENCE_COUNT);
  EXPECT_QUERY(kHandle, pool, UR_USM_POOL_INFO_CONTEXT);
  EXPECT_EQ(info<ur_context_handle_t>(pool, UR_USM_POOL_INFO_CONTEXT), context);
  EXPECT_EQ(references(), 1u);
  MUST(urUSMPoolRetain(pool));
  EXPECT_EQ(references(), 2u);
  MUST(urUSMPoolRelease(pool));
  EXPECT_EQ(references(), 1u);
}

TEST_P(Pools, OnePoolServesEveryKind) {
  const Pool pool = makePool(context);
  for (const ur_usm_type_t type : types) {
    SCOPED_TRACE(nameOf(type));
    void* memory = take(pool, type, kBytes);
    EXPECT_EQ(typeOf(memory), type);
    EXPECT_EQ(info<ur_usm_pool_handle_t>(context, memory, UR_USM_ALLOC_INFO_POOL), pool.get());
    write(memory, sequence(kCount));
    add(queue, memory, 3);
    EXPECT_DATA(read(memory), sequence(kCount, 3));
    giveBack(memory);
  }
}

TEST_P(Pools, AReusedBlockReportsItsNewSize) {
  const Pool pool = makePool(context);
  void* first = take(pool, types[0], 1001);
  giveBack(first);
  const size_t reserved = reservedIn(pool);
  auto* second = static_cast<uint8_t*>(take(pool, types[0], 999));
  EXPECT_EQ(second, first);
  EXPECT_EQ(reservedIn(pool), reserved);
  EXPECT_EQ(info<size_t>(context, second + 998, UR_USM_ALLOC_INFO_SIZE), 999u);
  EXPECT_EQ(typeOf(second + 999), UR_USM_TYPE_UNKNOWN);
  giveBack(second);
}

TEST_P(Pools, NewAndReusedMemoryIsZeroed) {
  const Pool pool = makePool(context, nullptr, UR_USM_POOL_FLAG_ZERO_INITIALIZE_BLOCK);
  for (const ur_usm_type_t type : types) {
    for (int round = 0; round < 3; ++round) {
      void* memory = take(pool, type, kBytes);
      EXPECT_DATA(read(memory), Words(kCount)) << nameOf(type) << ", round " << round;
      write(memory, sequence(kCount, 1));
      giveBack(memory);
    }
  }
}

TEST_P(Pools, RequestsAboveTheLimitAreNotKept) {
  const Pool pool = limitedPool(kPage, 0);
  void* large = take(pool, types[0], kPage + 1);
  write(large, sequence(kCount));
  EXPECT_DATA(read(large), sequence(kCount));
  giveBack(large);
  EXPECT_EQ(reservedIn(pool), 0u);
  giveBack(take(pool, types[0], kPage));
  EXPECT_EQ(reservedIn(pool), kPage);
}

TEST_P(Pools, SmallRequestsShareOneDriverAllocation) {
  constexpr size_t kSlab = 16 * kBytes;
  for (const ur_usm_type_t type : types) {
    SCOPED_TRACE(nameOf(type));
    const Pool pool = limitedPool(kSlab, kSlab);
    std::vector<uint8_t*> blocks;
    for (uint32_t i = 0; i < 17; ++i) {
      blocks.push_back(static_cast<uint8_t*>(take(pool, type, kBytes)));
      EXPECT_EQ(reservedIn(pool), i < 16 ? kSlab : 2 * kSlab);
      write(blocks[i], sequence(kCount, 100 * i));
      add(queue, blocks[i], 1);
    }
    for (uint32_t i = 0; i < blocks.size(); ++i) {
      EXPECT_DATA(read(blocks[i]), sequence(kCount, 100 * i + 1));
      EXPECT_EQ(info<void*>(context, blocks[i] + 5, UR_USM_ALLOC_INFO_BASE_PTR), blocks[i]);
      EXPECT_EQ(info<size_t>(context, blocks[i], UR_USM_ALLOC_INFO_SIZE), kBytes);
    }
    EXPECT_EQ(typeOf(blocks.back() + kBytes), UR_USM_TYPE_UNKNOWN);
    for (void* block : blocks) giveBack(block);
  }
}

TEST_P(Pools, TrimmingSparesADriverAllocationThatIsPartlyUsed) {
  const Pool pool = limitedPool(kPage, kPage);
  void* freed = take(pool, types[0], kBytes);
  void* kept = take(pool, types[0], kBytes);
  write(kept, sequence(kCount));
  giveBack(freed);
  MUST(urUSMPoolTrimToExp(context, device, pool, 0));
  EXPECT_EQ(reservedIn(pool), kPage);
  EXPECT_EQ(typeOf(freed), UR_USM_TYPE_UNKNOWN);
  EXPECT_ERROR(INVALID_VALUE, urUSMFree(context, freed));
  EXPECT_DATA(read(kept), sequence(kCount));
  giveBack(kept);
  MUST(urUSMPoolTrimToExp(context, device, pool, 0));
  EXPECT_EQ(reservedIn(pool), 0u);
}

// The pool still has the driver's allocation, though no block is left in it.
TEST_P(Pools, ScatteredIdleBlocksDoNotKeepEverySharedAllocation) {
  constexpr size_t kMiB = 1 << 20, kPerSlab = 8, kSlabs = 24;
  const ur_usm_pool_limits_desc_t limits{UR_STRUCTURE_TYPE_USM_POOL_LIMITS_DESC, nullptr, 0,
                                         kPerSlab * kMiB};
  const Pool pool = makePool(context, &limits);
  std::vector<void*> blocks(kPerSlab * kSlabs);
  for (void*& block : blocks) block = take(pool, types[0], kMiB);
  for (size_t i = 0; i < blocks.size(); ++i) giveBack(blocks[i % kSlabs * kPerSlab + i / kSlabs]);
  EXPECT_LE(reservedIn(pool), 64 * kMiB);
}

TEST_P(Pools, AFarAlignedBlockIsNotKept) {
  const Pool pool = makePool(context);
  giveBack(take(pool, types[0], kBytes, 1 << 21));
  EXPECT_EQ(reservedIn(pool), 0u);
}

TEST_P(Pools, HintsAndOuterRangesWorkWithTheCallersMemory) {
  constexpr size_t kSize = 3 * size_t{4096};
  const Allocation memory(context, device, UR_USM_TYPE_DEVICE, kSize);
  const ur_usm_pool_buffer_desc_t place{UR_STRUCTURE_TYPE_USM_POOL_BUFFER_DESC,
                                        nullptr,
                                        memory.get(),
                                        kSize,
                                        UR_USM_TYPE_DEVICE,
                                        device};
  const Pool pool = makePool(context, &place);
  const ur_usm_device_desc_t hint{UR_STRUCTURE_TYPE_USM_DEVICE_DESC, nullptr,
                                  UR_USM_DEVICE_MEM_FLAG_DEVICE_READ_ONLY};
  const ur_usm_desc_t desc{UR_STRUCTURE_TYPE_USM_DESC, &hint};
  void* inner = nullptr;
  MUST(urUSMDeviceAlloc(context, device, &desc, pool, kBytes, &inner));
  // Bounds checking takes the pointer for the inner block's.
  if (!validating())
    EXPECT_SUCCESS(urEnqueueUSMFill(queue, memory.get(), 3, "abc", kSize, 0, nullptr, nullptr));
  MUST(urQueueFinish(queue));
  giveBack(inner);
}

TEST_P(Pools, ABlockThatWasNotKeptCannotBeFreedAgain) {
  const Pool pool = limitedPool(kPage, kPage);
  size_t nothing = 0;
  MUST(urUSMPoolSetInfoExp(pool, UR_USM_POOL_INFO_RELEASE_THRESHOLD_EXP, &nothing, sizeof nothing));
  void* memory = take(pool, types[0], kBytes);
  giveBack(memory);
  ASSERT_EQ(typeOf(memory), UR_USM_TYPE_UNKNOWN);
  EXPECT_ERROR(INVALID_VALUE, urUSMFree(context, memory));
}

TEST_P(Pools, AlignmentIsHonouredForNewAndReusedBlocks) {
  for (const size_t slab : {size_t{0}, 16 * kPage}) {
    const Pool pool = limitedPool(16 * kPage, slab);
    for (const uint32_t align : Words{1, 64, 256, 4096, 1 << 20, 4096, 256, 1 << 20}) {
      SCOPED_TRACE(testing::Message() << "aligned to " << align << ", from " << slab);
      void* several[3];
      for (void*& memory : several) {
        memory = take(pool, types[0], kBytes, align);
        EXPECT_EQ(reinterpret_cast<uintptr_t>(memory) % align, 0u);
        write(memory, sequence(kCount, align));
        EXPECT_DATA(read(memory), sequence(kCount, align));
      }
      for (void* memory : several) giveBack(memory);
    }
  }
}

TEST_P(Pools, MemoryOutlivesItsPool) {
  for (const size_t slab : {size_t{0}, kPage}) {
    Pool pool = limitedPool(kPage, slab);
    void* memory = take(pool, types[0], kBytes);
    write(memory, sequence(kCount));
    pool.reset();
    EXPECT_DATA(read(memory), sequence(kCount));
    giveBack(memory);
    expectUnknown(memory);
  }
}

TEST_P(Pools, APoolMayBeReleasedAfterItsContext) {
  Context own = makeContext({device});
  Pool pool = makePool(own);
  void* memory = nullptr;
  MUST(allocateFrom(pool, own, device, types[0], kPage, &memory));
  MUST(urUSMFree(own, memory));
  own.reset();
  EXPECT_GE(reservedIn(pool), kPage);
}

TEST_P(Pools, BadRequestsAreRefusedAndNotCounted) {
  const Pool pool = makePool(context);
  const Context other = makeContext({device});
  for (const ur_usm_type_t type : types) {
    SCOPED_TRACE(nameOf(type));
    void* memory = nullptr;
    EXPECT_ERROR(INVALID_VALUE, allocateFrom(pool, other, device, type, kBytes, &memory));
    EXPECT_ERROR(INVALID_VALUE, allocateFrom(pool, context, device, type, kBytes, &memory, 24));
    for (const size_t size : {size_t{0}, size_t{1} << 60, SIZE_MAX - 1, SIZE_MAX})
      EXPECT_ERROR(INVALID_USM_SIZE, allocateFrom(pool, context, device, type, size, &memory));
  }
  EXPECT_EQ(reservedIn(pool), 0u);
  EXPECT_EQ(statistic(pool, UR_USM_POOL_INFO_RESERVED_HIGH_EXP), 0u);
}

TEST_P(Pools, APoolInTheCallersMemoryStaysInsideIt) {
  for (const ur_usm_type_t type : types) {
    SCOPED_TRACE(nameOf(type));
    const Allocation whole(context, device, type, 4 * kBytes);
    Pool pool = poolIn(whole.get(), 4 * kBytes, type);
    std::vector<void*> blocks(4);
    for (void*& block : blocks) block = take(pool, type, kBytes);
    std::ranges::sort(blocks);
    void* extra = nullptr;
    EXPECT_EQ(allocateFrom(pool, context, device, type, 1, &extra),
              type == UR_USM_TYPE_HOST ? UR_RESULT_ERROR_OUT_OF_HOST_MEMORY
                                       : UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY);
    for (uint32_t i = 0; i < blocks.size(); ++i) {
      EXPECT_EQ(blocks[i], whole.get() + i * kBytes);
      EXPECT_EQ(info<size_t>(context, blocks[i], UR_USM_ALLOC_INFO_SIZE), kBytes);
      write(blocks[i], sequence(kCount, i * kCount));
      giveBack(blocks[i]);
    }
    pool.reset();
    EXPECT_EQ(info<size_t>(context, whole.get(), UR_USM_ALLOC_INFO_SIZE), 4 * kBytes);
    EXPECT_DATA(whole.read(queue), sequence(size_t{4} * kCount));
  }
}

TEST_P(Pools, TheCallersMemoryIsReusedForOtherSizes) {
  constexpr size_t kOddSize = 3 * kPage + 1000;
  const Allocation whole(context, device, types[0], kOddSize);
  const Pool pool = poolIn(whole.get(), kOddSize, types[0]);
  void* first = take(pool, types[0], kPage);
  void* second = take(pool, types[0], kPage);
  void* kept = take(pool, types[0], kPage);
  write(kept, sequence(kCount));
  giveBack(first);
  giveBack(second);
  void* joined = nullptr;
  EXPECT_ERROR(OUT_OF_DEVICE_MEMORY,
               allocateFrom(pool, context, device, types[0], 2 * kPage + 1, &joined));
  joined = take(pool, types[0], 2 * kPage);
  write(joined, Words(2 * kPage / sizeof(uint32_t), 7));
  EXPECT_DATA(read(kept), sequence(kCount));
  giveBack(joined);
  giveBack(kept);
  void* all = take(pool, types[0], kOddSize);
  EXPECT_EQ(all, whole.get());
  giveBack(all);
}

TEST_P(Pools, TheCallersMemoryIsWholeAgainAfterAnyOrderOfFrees) {
  constexpr size_t kSize = 64 * kPage;
  const Allocation whole(context, device, types[0], kSize);
  const Pool pool = poolIn(whole.get(), kSize, types[0]);
  std::mt19937 random(1);
  std::map<uint8_t*, size_t> live;
  for (int step = 0; step < 3000; ++step) {
    const size_t size = 1 + random() % (2 * kPage);
    const uint32_t align = 1U << random() % 13;
    void* memory = nullptr;
    if (allocateFrom(pool, context, device, types[0], size, &memory, align) == UR_RESULT_SUCCESS) {
      const auto [entry, isNew] = live.emplace(static_cast<uint8_t*>(memory), size);
      const auto next = std::next(entry);
      ASSERT_TRUE(isNew && reinterpret_cast<uintptr_t>(memory) % align == 0);
      ASSERT_LE(entry->first + size, next == live.end() ? whole.get() + kSize : next->first);
      ASSERT_GE(entry->first, entry == live.begin()
                                  ? whole.get()
                                  : std::prev(entry)->first + std::prev(entry)->second);
    }
    if (random() % 3 != 0)
      giveBack(
          live.extract(std::next(live.begin(), static_cast<long>(random() % live.size()))).key());
  }
  for (const auto& [memory, size] : live) giveBack(memory);
  giveBack(take(pool, types[0], kSize));
}

TEST_P(Pools, TheCallerGetsItsMemoryBackWhileAQueueIsBusy) {
  const Mem unrelated = zeroBuffer();
  void* whole = take(nullptr, types[0], kPage);
  for (int round = 0; round < 2; ++round) {
    const Pool pool = poolIn(whole, kPage, types[0]);
    void* block = take(pool, types[0], kBytes);
    MUST(urQueueFinish(queue));
    EXPECT_EQ(usedIn(pool), kBytes);
    fillSlowly(queue, unrelated, 1);
    giveBack(block);
  }
  EXPECT_EQ(info<size_t>(context, whole, UR_USM_ALLOC_INFO_SIZE), kPage);
  giveBack(whole);
}

TEST_P(Pools, UnsuitableMemoryOfTheCallersIsRefused) {
  const Allocation whole(context, device, types[0], kPage);
  Bytes ordinary(kPage);
  const auto otherType = types[0] == UR_USM_TYPE_HOST ? UR_USM_TYPE_DEVICE : UR_USM_TYPE_HOST;
  EXPECT_ERROR(INVALID_VALUE, tryPoolIn(ordinary.data(), kPage, UR_USM_TYPE_HOST));
  EXPECT_ERROR(INVALID_VALUE, tryPoolIn(whole.get(), kPage, otherType));
  EXPECT_ERROR(INVALID_SIZE, tryPoolIn(whole.get(), kPage + 1, types[0]));
  const Pool lowerHalf = poolIn(whole.get(), kPage / 2, types[0]);
  EXPECT_ERROR(INVALID_VALUE, tryPoolIn(whole.get() + kBytes, kPage / 2, types[0]));
  EXPECT_SUCCESS(tryPoolIn(whole.get() + kPage / 2, kPage / 2, types[0]));
}

}  // namespace
}  // namespace conformance
