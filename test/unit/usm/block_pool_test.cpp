#include "support.hpp"

namespace urchin::usm {
namespace {

/// A slab with one busy block, outside any address book.
struct LoneBlock {
  LoneBlock(Bin& bin, size_t size, size_t cost)
      : slab{.kind = kHost, .size = size, .cost = cost, .busyBlocks = 1, .bin = &bin},
        block{.slab = &slab, .size = size} {}

  Slab slab;
  Block block;
};

TEST(UsmBlockPool, ASizeClassWastesAtMostAnEighthOr127Bytes) {
  for (size_t size = 1; size < 64 * kMiB; size += 1 + size / 37) {
    const size_t rounded = BlockPool::sizeClass(size);
    ASSERT_GE(rounded, size);
    ASSERT_LE(rounded - size, std::max<size_t>(127, size / 8));
    ASSERT_EQ(BlockPool::sizeClass(rounded), rounded);
  }
  EXPECT_EQ(BlockPool::sizeClass(SIZE_MAX), SIZE_MAX);
}

TEST(UsmBlockPool, KeysThatShareACacheSlotKeepTheirOwnBins) {
  BlockPool pool({});
  const BlockPool::BinKey keys[] = {
      {1024, 128, kHost}, {1024, 256, kHost}, {1024, 128, kShared}, {1024 << 8, 128, kHost}};
  std::map<const Bin*, const BlockPool::BinKey*> seen;
  for (const auto& key : keys) EXPECT_TRUE(seen.emplace(&pool.binFor(key), &key).second);
  for (const auto& [bin, key] : seen) EXPECT_EQ(&pool.binFor(*key), bin);
}

TEST(UsmBlockPool, ReusesTheNewestBlockAndGivesUpTheOldestSlab) {
  BlockPool pool({});
  Bin bin;
  LoneBlock older(bin, 128, 128), newer(bin, 128, 128);
  pool.putIdle(older.block);
  pool.putIdle(newer.block);
  EXPECT_EQ(pool.oldestIdleSlab(), &older.slab);
  EXPECT_EQ(pool.takeIdle(bin, 129), nullptr);
  EXPECT_EQ(pool.takeIdle(bin, 128), &newer.block);
  EXPECT_EQ(newer.slab.state, Slab::State::InUse);
  EXPECT_EQ(pool.takeIdle(bin, 128), &older.block);
  EXPECT_EQ(pool.oldestIdleSlab(), nullptr);
}

TEST(UsmBlockPool, OurIdleLimitCountsCostsAndTheApplicationsCountsBytes) {
  BlockPool pool({.mostIdle = 1000});
  Bin bin;
  LoneBlock lone(bin, 1000, 1001);
  pool.putIdle(lone.block);
  EXPECT_TRUE(pool.hasTooMuchIdle());
  pool.setIdleLimit(1000);
  EXPECT_FALSE(pool.hasTooMuchIdle());
}

TEST(UsmBlockPool, SyncPoolsOnOneDeviceShareTheirIdleLimit) {
  std::atomic<size_t> onDevice = 0;
  BlockPool first({.mostIdle = 1000}), second({.mostIdle = 1000}), empty({.mostIdle = 1000});
  for (BlockPool* pool : {&first, &second, &empty}) pool->makeSyncPool(onDevice);
  Bin firstBin, secondBin;
  LoneBlock a(firstBin, 512, 600), b(secondBin, 512, 600);
  first.putIdle(a.block);
  EXPECT_FALSE(first.hasTooMuchIdle());
  second.putIdle(b.block);
  EXPECT_TRUE(second.hasTooMuchIdle());
  EXPECT_FALSE(empty.hasTooMuchIdle());
  first.takeIdle(firstBin, 512);
  EXPECT_EQ(onDevice, 600U);
}

TEST(UsmBlockPool, FindsTheSmallestGapThatFitsWithItsPadding) {
  BlockPool pool({});
  AddressBook book;
  Block& small = book.insert(draftInside(kBase + 128, 256, &pool), 256);
  Block& large = book.insert(draftInside(kBase + 1024, 512, &pool), 512);
  pool.addGap(large);
  pool.addGap(small);
  EXPECT_EQ(pool.findGap(kHost, 256, 128), &small);
  EXPECT_EQ(pool.findGap(kHost, 256, 256), &large);
  EXPECT_EQ(pool.findGap(kHost, 513, 128), nullptr);
  EXPECT_EQ(pool.findGap(kShared, 128, 128), nullptr);

  const UsmKind withFlags{UR_USM_TYPE_HOST, nullptr, UR_USM_HOST_MEM_FLAG_INITIAL_PLACEMENT};
  EXPECT_EQ(pool.findGap(withFlags, 128, 128), nullptr);
  pool.confineToApplicationMemory();
  EXPECT_EQ(pool.findGap(withFlags, 128, 128), &small);
}

TEST(UsmPlan, RoundsOnlyBlocksThatAnUnboundedPoolKeeps) {
  BlockPool open({.largestKept = kMiB}), bounded({.mostReserved = kMiB});
  EXPECT_EQ(planBlock({kHost, 1000}, &open).size, 1024U);
  EXPECT_EQ(planBlock({kHost, 1000}, &bounded).size, 1000U);
  EXPECT_NE(planBlock({kHost, 1000}, &bounded).bin, nullptr);
  EXPECT_EQ(planBlock({kHost, 1000}, nullptr).size, 1000U);
  EXPECT_EQ(planBlock({kHost, kMiB + 1}, &open).bin, nullptr);
  EXPECT_EQ(planBlock({kHost, 1000, 8192}, &open).bin, nullptr);
  EXPECT_NE(planBlock({kHost, 65536, 8192}, &open).bin, nullptr);
}

TEST(UsmPlan, SharesASlabOnlyAmongBlocksThatWouldCostDoubleAlone) {
  constexpr AllocationCost kPages{.granule = 65536, .canBeShared = true};
  BlockPool pool({});
  const auto slabFor = [&](size_t size, const AllocationCost& cost) {
    return planSlab(kHost, planBlock({kHost, size}, &pool), cost);
  };
  EXPECT_TRUE(slabFor(32768, kPages).isShared);
  EXPECT_NE(slabFor(32768, kPages).carved, 0U);
  EXPECT_FALSE(slabFor(32769, kPages).isShared);
  EXPECT_FALSE(slabFor(128, {.granule = 65536}).isShared);
  EXPECT_GT(slabFor(128, {.granule = 65536}).cost, 65536U);
}

}  // namespace
}  // namespace urchin::usm
