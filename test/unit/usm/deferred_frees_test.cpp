#include "core/usm/records/deferred_frees.hpp"

#include <random>
#include <set>
#include <vector>

#include "support.hpp"

namespace urchin::usm {
namespace {

constexpr uint64_t kQueue = 7;

class UsmDeferredFrees : public testing::Test {
 protected:
  Block& allocate(size_t size, BlockPool& from) {
    Block& block = book.insert(draftAt(nextAddress, size, &from), size);
    nextAddress += size;
    block.allocatedAt = ++now;
    return block;
  }
  DeferredFrees::Iterator defer(Block& block) {
    DeferredFrees::Items one{{&block, {fence}}};
    return frees.add(one, ++now);
  }
  void deferOn(uint64_t queue, Block& block) {
    frees.allowReuse(defer(block), queue, DeferredFrees::draftReuseEntry());
  }
  Block* take(uint64_t queue, BlockPool& from, size_t size, size_t largest) {
    return frees.takeFreedOn(queue, {&from, size, 128, nullptr}, kHost, largest, book);
  }
  /// Returns the blocks that were recycled.
  std::set<Block*> sweep(size_t maxPendingToSkip) {
    std::set<Block*> recycled;
    frees.sweep(
        maxPendingToSkip, [&](DeferredFree& entry) { return !running.contains(entry.block); },
        [&](Block& block) { EXPECT_TRUE(recycled.insert(&block).second); });
    return recycled;
  }

  uintptr_t nextAddress = kBase;
  Epoch now = 1;
  std::shared_ptr<Fence> fence = std::make_shared<Fence>();
  std::set<Block*> running;
  BlockPool pool{{}};
  AddressBook book;
  DeferredFrees frees;
};

TEST_F(UsmDeferredFrees, ShortSweepsGetPastFreesThatNeverFinish) {
  for (int i = 0; i < 10; ++i) running.insert(defer(allocate(128, pool))->block);
  Block& last = allocate(128, pool);
  defer(last);
  int sweeps = 1;
  while (sweeps < 20 && !sweep(2).contains(&last)) ++sweeps;
  EXPECT_EQ(sweeps, 10);
}

TEST_F(UsmDeferredFrees, OnlyTheFreeingQueueTakesABlockAgain) {
  BlockPool other({});
  Block &small = allocate(1024, pool), &large = allocate(4096, pool);
  deferOn(kQueue, large);
  deferOn(kQueue, small);
  EXPECT_EQ(take(kQueue + 1, pool, 1024, SIZE_MAX), nullptr);
  EXPECT_EQ(take(kQueue, other, 1024, SIZE_MAX), nullptr);
  EXPECT_EQ(take(kQueue, pool, 2048, 4095), nullptr);
  EXPECT_EQ(take(kQueue, pool, 512, SIZE_MAX), &small);
  EXPECT_EQ(small.earlierFree, fence);
  EXPECT_EQ(small.earlierFreeQueue, kQueue);
  EXPECT_EQ(frees.bytes(), 4096U);

  large.slab->pool = nullptr;
  EXPECT_EQ(take(kQueue, pool, 4096, 4096), nullptr);
}

TEST_F(UsmDeferredFrees, ABoundedPoolTakesOnlyThePartThatItNeeds) {
  BlockPool bounded({.mostReserved = 4096});
  Block& whole = allocate(4096, bounded);
  deferOn(kQueue, whole);
  Block* part = nullptr;
  const auto isUnchanged = [&] {
    EXPECT_TRUE(whole.size == 4096 && frees.bytes() == 4096 && !whole.slab->isSplit);
  };
  EXPECT_GT(failEachAllocation([&] { part = take(kQueue, bounded, 1000, SIZE_MAX); }, isUnchanged),
            0);
  ASSERT_EQ(part, &whole);
  EXPECT_EQ(part->size, 1024U);
  EXPECT_EQ(frees.bytes(), 3072U);
  EXPECT_EQ(take(kQueue, bounded, 3072, 3072), book.blockAt(kBase + 1024));
  EXPECT_TRUE(frees.empty());
}

TEST_F(UsmDeferredFrees, APostponedFreeIsCountedUntilItIsRecycled) {
  Block& block = allocate(256, pool);
  DeferredFrees::Items one{{&block}};
  frees.postpone(one);
  EXPECT_TRUE(sweep(100).empty());

  // The first attempt fails to find the block's commands.
  frees.beginResuming(one);
  frees.endResuming(one);
  EXPECT_TRUE(frees.hasPostponed());
  EXPECT_EQ(frees.bytes(), 256U);

  frees.beginResuming(one);
  frees.uncountResumed(one);
  frees.add(one, now);
  frees.endResuming(one);
  EXPECT_FALSE(frees.hasPostponed());
  EXPECT_EQ(frees.bytes(), 256U);
  EXPECT_EQ(sweep(100), std::set{&block});
  EXPECT_EQ(frees.bytes(), 0U);
}

TEST_F(UsmDeferredFrees, ABacklogNeedsThreeBlocksAndMoreThan64MiB) {
  defer(allocate(40 * kMiB, pool));
  defer(allocate(40 * kMiB, pool));
  EXPECT_FALSE(frees.isBacklogged(40 * kMiB, 0));
  EXPECT_FALSE(frees.isPilingUp());
  defer(allocate(40 * kMiB, pool));
  EXPECT_TRUE(frees.isPilingUp());
  EXPECT_TRUE(frees.isBacklogged(10 * kMiB, 0));
  EXPECT_FALSE(frees.isBacklogged(9 * kMiB, 0));
  EXPECT_FALSE(frees.isBacklogged(40 * kMiB, 120 * kMiB));
  frees.raiseBacklogLimit();
  EXPECT_FALSE(frees.isBacklogged(40 * kMiB, 0));

  // Once all have finished, the limit is as before. Blocks that are allocated first and then freed
  // together do not pile up.
  sweep(100);
  const auto blocks = {&allocate(40 * kMiB, pool), &allocate(40 * kMiB, pool),
                       &allocate(40 * kMiB, pool)};
  for (Block* block : blocks) defer(*block);
  EXPECT_TRUE(frees.isBacklogged(40 * kMiB, 0));
  EXPECT_FALSE(frees.isPilingUp());
}

// The model maps each deferred block to the queue that freed it.
TEST_F(UsmDeferredFrees, AgreesWithASimpleModel) {
  std::mt19937 random(1);
  std::map<Block*, uint64_t> model;
  for (int step = 0; step < 3000; ++step) {
    const uint64_t queue = random() % 3;
    const size_t size = 128 * (1 + random() % 8), choice = random() % 10;
    Block* some = book.blockAt(nextAddress - 1 - random() % 20'000);
    if (choice < 4) {
      Block& block = allocate(size, pool);
      deferOn(queue, block);
      running.insert(&block);
      model[&block] = queue;
    } else if (choice < 6) {
      size_t best = SIZE_MAX;
      for (const auto& [block, freedOn] : model) {
        if (freedOn == queue && block->size >= size) best = std::min(best, block->size);
      }
      Block* taken = take(queue, pool, size, 2 * size);
      ASSERT_EQ(taken ? taken->size : 0, best <= 2 * size ? best : 0);
      ASSERT_TRUE(!taken || model.extract(taken).mapped() == queue);
    } else if (choice < 8) {
      running.erase(some);
    } else if (choice == 8 && some) {
      frees.dropAllOf(*some->slab);
      model.erase(some);
    } else {
      for (Block* block : sweep(DeferredFrees::List::kAll))
        ASSERT_TRUE(!running.contains(block) && model.erase(block) == 1);
      for (const auto& [block, freedOn] : model) ASSERT_TRUE(running.contains(block));
    }
    size_t bytes = 0;
    for (const auto& [block, freedOn] : model) bytes += block->size;
    ASSERT_EQ(frees.bytes(), bytes);
    ASSERT_EQ(pool.deferredBlocks, model.size());
  }
}

}  // namespace
}  // namespace urchin::usm
