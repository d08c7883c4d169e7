#include <map>
#include <random>
#include <set>

#include "support.hpp"

namespace urchin::usm {
namespace {

class UsmHeap : public testing::Test {
 protected:
  /// The steps of the real allocation, with a driver that only hands out addresses.
  Block* allocate(BlockPool& pool, size_t size, size_t alignment = 0) {
    const Plan plan = planBlock({kHost, size, alignment}, &pool);
    Block* block = plan.bin ? pool.takeIdle(*plan.bin, plan.size) : nullptr;
    if (!block && plan.bin && plan.bin->openSlab) block = heap.carve(*plan.bin->openSlab, plan);
    if (!block) block = heap.takeGap(plan, kHost);
    if (!block) block = grow(plan);
    if (block) heap.markLive(*block, size);
    return block;
  }

  Block* grow(const Plan& plan) {
    AddressBook::Draft draft = AddressBook::draft(planSlab(kHost, plan, cost));
    Slab& slab = draft.slab();
    if (!heap.reserveRoom(*plan.pool, slab.size)) return nullptr;
    slab.start = roundUp(nextAddress, plan.alignment);
    slab.native = pointerTo(slab.start);
    slab.nativeSize = slab.size;
    nextAddress = slab.start + slab.size;
    inDriver.insert(slab.native);
    if (slab.isShared) plan.bin->openSlab = &slab;
    return &heap.book().insert(std::move(draft), plan.size);
  }

  void free(Block* block) {
    heap.markFreed(*block);
    block->slab->bin ? heap.keepForReuse(*block) : heap.discard(*block);
  }

  size_t freeRetired() {
    const AddressBook::Slabs retired = heap.takeRetired();
    for (const auto& [key, slab] : retired) EXPECT_EQ(inDriver.erase(slab.native), 1U);
    return retired.size();
  }

  void place(BlockPool& pool, size_t size) {
    pool.confineToApplicationMemory();
    heap.placeInApplicationMemory(draftInside(kPlace, size, &pool));
  }

  static constexpr uintptr_t kPlace = kBase / 2;
  AllocationCost cost;
  uintptr_t nextAddress = kBase;
  std::set<void*> inDriver;
  Device device;
  Heap heap;
};

TEST_F(UsmHeap, RetiresTheOldestIdleSlabBeyondTheLimit) {
  BlockPool pool({.mostIdle = 4096, .idleLimitCountsBytes = true});
  Block *first = allocate(pool, 4096), *second = allocate(pool, 4096);
  free(first);
  EXPECT_FALSE(heap.hasRetired());
  free(second);
  EXPECT_EQ(heap.retiredBytes(), 4096U);
  EXPECT_EQ(heap.book().blockAt(kBase), nullptr);
  EXPECT_EQ(pool.reserved.now, 4096U);
  EXPECT_EQ(allocate(pool, 4000), second);
}

TEST_F(UsmHeap, ARetiredSlabKeepsItsDeviceUntilTheCallerHasFreedIt) {
  AddressBook::Draft draft = draftAt(kBase, 256);
  device.holds = 1;
  draft.slab().device = DeviceHold(&device);
  heap.discard(heap.book().insert(std::move(draft), 256));
  EXPECT_TRUE(heap.book().hasNative(pointerTo(kBase)));
  AddressBook::Slabs taken = heap.takeRetired();
  EXPECT_FALSE(heap.book().hasNative(pointerTo(kBase)));
  EXPECT_EQ(device.holds, 1);
  taken.clear();
  EXPECT_EQ(device.holds, 0);
}

TEST_F(UsmHeap, ReusesARetiredSlabOfTheSameKindAndAboutTheSize) {
  heap.discard(heap.book().insert(draftAt(kBase + 128, 9000), 9000));
  const auto reuses = [&](const UsmKind& kind, size_t size, size_t alignment) {
    Slab slab{.kind = kind, .size = size};
    return heap.reuseRetired(slab, alignment) && slab.native == pointerTo(kBase + 128);
  };
  EXPECT_FALSE(reuses(kShared, 9000, 128));
  EXPECT_FALSE(reuses(kHost, 9001, 128));
  EXPECT_FALSE(reuses(kHost, 7999, 128));
  EXPECT_FALSE(reuses(kHost, 9000, 256));
  EXPECT_TRUE(reuses(kHost, 8000, 128));
  EXPECT_EQ(heap.retiredBytes(), 0U);
  EXPECT_EQ(heap.book().nativeBytes(), 0U);
}

TEST_F(UsmHeap, AFullPoolMakesRoomFromItsIdleSlabs) {
  BlockPool pool({.mostReserved = 4096, .mostIdle = kMiB});
  Block* block = allocate(pool, 3000);
  EXPECT_EQ(allocate(pool, 2000), nullptr);
  free(block);
  EXPECT_NE(allocate(pool, 2000), nullptr);
  EXPECT_EQ(freeRetired(), 1U);
}

TEST_F(UsmHeap, ABlockOutlivesItsPool) {
  BlockPool pool({.smallestSlab = 4096, .mostIdle = kMiB});
  Block *kept = allocate(pool, 128), *idle = allocate(pool, 128);
  ASSERT_EQ(kept->slab, idle->slab);
  free(idle);
  heap.detachSlabsOf(pool);
  EXPECT_EQ(heap.book().blockAt(kBase), kept);
  EXPECT_EQ(heap.book().blockAt(kBase + 128), nullptr);
  EXPECT_EQ(freeRetired(), 0U);
  free(kept);
  EXPECT_EQ(freeRetired(), 1U);
}

TEST_F(UsmHeap, TakingAGapChangesNothingIfItThrows) {
  BlockPool pool({});
  place(pool, 4096);
  allocate(pool, 128);
  Block* block = nullptr;
  const int failures = failEachAllocation([&] { block = allocate(pool, 128, 1024); },
                                          [&] { EXPECT_TRUE(pool.findGap(kHost, 3968, 128)); });
  EXPECT_GT(failures, 0);
  EXPECT_EQ(block->start, kPlace + 1024);
  EXPECT_EQ(failEachAllocation([&] { free(block); }, [] {}), 0);
  EXPECT_TRUE(pool.findGap(kHost, 3968, 128));
}

// The model is the set of live ranges, and the set of slabs that the driver has given out.
TEST_F(UsmHeap, RandomAllocationsNeverOverlapAndAllMemoryComesBack) {
  constexpr size_t kPlaced = 65536, kMaximum = 100'000;
  cost = {.overhead = 2048, .canBeShared = true};
  BlockPool pools[] = {BlockPool({.largestKept = 40'000, .mostIdle = 60'000}),
                       BlockPool({.smallestSlab = 8192, .mostIdle = 30'000}),
                       BlockPool({.mostReserved = kMaximum, .mostIdle = kMiB}), BlockPool({})};
  place(pools[3], kPlaced);
  std::map<uintptr_t, size_t> live;
  std::map<const BlockPool*, size_t> used;
  const auto release = [&](auto entry) {
    Block* block = heap.book().blockAt(entry->first + entry->second - 1);
    ASSERT_TRUE(block && block->start == entry->first && block->liveSize == entry->second);
    used[block->slab->pool] -= entry->second;
    live.erase(entry);
    free(block);
  };

  std::mt19937 random(1);
  for (int step = 0; step < 10'000; ++step) {
    BlockPool& pool = pools[random() % 4];
    const size_t size = 1 + random() % (size_t{64} << random() % 11);
    const size_t alignment = size_t{128} << (random() % 4 == 0 ? random() % 8 : 0);
    if (random() % 200 < live.size()) {
      release(std::next(live.begin(), static_cast<ptrdiff_t>(random() % live.size())));
    } else if (random() % 100 == 0) {
      heap.shrink(pool, 0);
    } else if (const Block* block = allocate(pool, size, alignment)) {
      ASSERT_EQ(block->start % alignment, 0U);
      ASSERT_LE(block->start + size, block->slab->start + block->slab->size);
      const auto [entry, isNew] = live.emplace(block->start, size);
      const auto before = entry == live.begin() ? live.end() : std::prev(entry);
      ASSERT_TRUE(isNew);
      ASSERT_TRUE(before == live.end() || before->first + before->second <= block->start);
      ASSERT_TRUE(std::next(entry) == live.end() || block->start + size <= std::next(entry)->first);
      used[&pool] += size;
    }
    freeRetired();
    ASSERT_EQ(pool.used.now, used[&pool]);
    ASSERT_FALSE(pool.hasTooMuchIdle());
    ASSERT_LE(pools[2].reserved.now, kMaximum);
    ASSERT_EQ(pools[0].reserved.now + pools[1].reserved.now + pools[2].reserved.now,
              heap.book().nativeBytes());
  }

  while (!live.empty() && !HasFatalFailure()) release(live.begin());
  heap.retireIdleSlabs();
  freeRetired();
  EXPECT_TRUE(inDriver.empty());
  EXPECT_EQ(heap.liveBytes(), 0U);
  EXPECT_TRUE(pools[3].findGap(kHost, kPlaced, 128));
}

}  // namespace
}  // namespace urchin::usm
