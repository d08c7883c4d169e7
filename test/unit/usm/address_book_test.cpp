#include <random>
#include <vector>

#include "support.hpp"

namespace urchin::usm {
namespace {

class UsmAddressBook : public testing::Test {
 protected:
  Block& insert(uintptr_t start, size_t size) { return book.insert(draftAt(start, size), size); }

  AddressBook book;
};

TEST_F(UsmAddressBook, FindsABlockFromItsFirstByteToItsLast) {
  Block& block = insert(kBase, 256);
  EXPECT_EQ(book.blockAt(kBase - 1), nullptr);
  EXPECT_EQ(book.blockAt(kBase), &block);
  EXPECT_EQ(book.blockAt(kBase + 255), &block);
  EXPECT_EQ(book.blockAt(kBase + 256), nullptr);
}

TEST_F(UsmAddressBook, AnInnerBlockHidesTheOuterOneUnlessItIsAGapOrOrphaned) {
  BlockPool pool({});
  Block& outer = insert(kBase, 4096);
  Block& inner = book.insert(draftInside(kBase + 1024, 512, &pool), 512);
  EXPECT_EQ(book.blockAt(inner.start), &inner);
  EXPECT_EQ(book.outerBlockAt(inner.start), &outer);
  EXPECT_EQ(book.blockAt(inner.start + 512), &outer);

  inner.state = Block::State::Gap;
  EXPECT_EQ(book.blockAt(inner.start), &outer);
  inner.state = Block::State::Busy;
  inner.slab->pool = nullptr;
  EXPECT_EQ(book.blockAt(inner.start), &outer);
  inner.liveSize = 1;
  EXPECT_EQ(book.blockAt(inner.start), &inner);
}

TEST_F(UsmAddressBook, KnowsWherePoolsWerePlaced) {
  insert(kBase, 4096);
  book.insert(draftInside(kBase + 1024, 512, nullptr), 512);
  EXPECT_FALSE(book.hasPoolIn(kBase, 1024));
  EXPECT_TRUE(book.hasPoolIn(kBase, 1025));
  EXPECT_TRUE(book.hasPoolIn(kBase + 1535, 1));
  EXPECT_FALSE(book.hasPoolIn(kBase + 1536, 512));
}

TEST_F(UsmAddressBook, ListsOnlyTheDriversSlabsThatAreNotRetired) {
  const uint64_t version = book.nativeVersion();
  book.insert(draftInside(kBase, 128, nullptr), 128);
  EXPECT_EQ(book.nativeVersion(), version);
  insert(kBase, 256);
  insert(kBase + 256, 512).slab->state = Slab::State::Retired;
  EXPECT_NE(book.nativeVersion(), version);
  EXPECT_EQ(book.nativeAllocations(), std::vector{pointerTo(kBase)});
  EXPECT_TRUE(book.hasNative(pointerTo(kBase + 256)));
  EXPECT_EQ(book.nativeBytes(), 768U);
}

TEST_F(UsmAddressBook, MergesGapsOnlyWithinOneSlab) {
  insert(kBase - 128, 128).state = Block::State::Gap;
  Block& first = insert(kBase, 384);
  Block& second = book.split(first, 128, AddressBook::draftSplitBlock());
  Block& third = book.split(second, 128, AddressBook::draftSplitBlock());
  EXPECT_EQ(first.slab->busyBlocks, 3U);
  int merged = 0;
  const auto count = [&](Block&) { ++merged; };
  EXPECT_EQ(&book.mergeWithGaps(first, count), &first);
  EXPECT_EQ(merged, 0);

  first.state = third.state = Block::State::Gap;
  EXPECT_EQ(&book.mergeWithGaps(second, count), &first);
  EXPECT_EQ(merged, 2);
  EXPECT_EQ(first.size, 384U);
  EXPECT_EQ(book.blockAt(kBase + 383), &first);
}

TEST_F(UsmAddressBook, ExtractsABlockOnlyByItsStartAndWithoutInnerBlocks) {
  const auto always = [](const Block&) { return true; };
  insert(kBase, 256);
  insert(kBase + 256, 256);
  EXPECT_FALSE(book.extractIf(kBase + 1, always));
  EXPECT_FALSE(book.extractIf(kBase, [](const Block&) { return false; }));
  EXPECT_TRUE(book.extractIf(kBase, always));
  EXPECT_FALSE(book.hasNative(pointerTo(kBase)));

  book.insert(draftInside(kBase + 256, 128, nullptr), 128);
  EXPECT_FALSE(book.extractIf(kBase + 256, always));
}

TEST_F(UsmAddressBook, InsertingADraftAllocatesNothing) {
  AddressBook::Draft draft = draftAt(kBase, 256);
  EXPECT_EQ(failEachAllocation([&] { book.insert(std::move(draft), 256); }, [] {}), 0);
}

// The model has one entry for each byte.
TEST_F(UsmAddressBook, AgreesWithATableOfAllAddresses) {
  constexpr size_t kBytes = 200, kLargest = 12;
  std::mt19937 random(1);
  std::vector<Block*> owners(kBytes + kLargest);
  for (int step = 0; step < 3000; ++step) {
    const size_t offset = random() % kBytes, size = 1 + random() % kLargest;
    Block* highest = nullptr;
    for (size_t i = offset; i < offset + size; ++i) highest = owners[i] ? owners[i] : highest;
    ASSERT_EQ(book.slabOverlapping(kBase + offset, size), highest ? highest->slab : nullptr);
    ASSERT_EQ(book.blockAt(kBase + offset), owners[offset]);

    const AddressBook::Region region = book.regionAt(kBase + offset);
    ASSERT_EQ(region.block, owners[offset]);
    size_t first = offset, end = offset;
    while (first != 0 && owners[first - 1] == owners[offset]) --first;
    while (end != owners.size() && owners[end] == owners[offset]) ++end;
    ASSERT_EQ(region.start, first == 0 && !region.block ? 0 : kBase + first);
    ASSERT_EQ(region.start + region.size, end == owners.size() ? SIZE_MAX : kBase + end);

    if (!highest) {
      std::fill_n(&owners[offset], size, &insert(kBase + offset, size));
      continue;
    }
    Slab& slab = *highest->slab;
    std::fill_n(&owners[highest->start - kBase], highest->size, nullptr);
    book.erase(*highest);
    book.extract(slab);
  }
}

}  // namespace
}  // namespace urchin::usm
