#include "core/usm/records/recent_allocations.hpp"

#include "support.hpp"

namespace urchin::usm {
namespace {

TEST(UsmRecentAllocations, TakesTheNewestAllocationAtAnAddress) {
  RecentAllocations recent;
  recent.add(pointerTo(kBase), {kHost, 64});
  recent.add(pointerTo(kBase), {kShared, 64});
  EXPECT_EQ(recent.take(pointerTo(kBase + 1)), std::nullopt);
  EXPECT_EQ(recent.take(pointerTo(kBase)), kShared);
  EXPECT_EQ(recent.take(pointerTo(kBase)), kHost);
  EXPECT_TRUE(recent.empty());
}

TEST(UsmRecentAllocations, GivesTheRestToTheAddressBookOldestFirst) {
  RecentAllocations recent;
  size_t count = 0;
  for (; !recent.isFull(); ++count) recent.add(pointerTo(kBase + 128 * count), {kHost, 100});
  ASSERT_TRUE(recent.take(pointerTo(kBase)));

  AddressBook book;
  size_t index = 1;
  for (AddressBook::Draft& draft : recent.takeAll()) {
    const Block& block = book.insert(std::move(draft), 100);
    EXPECT_EQ(block.start, kBase + 128 * index++);
    EXPECT_TRUE(block.slab->isOneBlock());
  }
  EXPECT_EQ(index, count);
  EXPECT_TRUE(recent.empty());
}

TEST(UsmRecentAllocations, AllocatesOnlyWhenItHasNoSpareNodes) {
  RecentAllocations recent;
  const auto add = [&] { recent.add(pointerTo(kBase), {kHost, 64}); };
  EXPECT_GT(failEachAllocation(add, [&] { EXPECT_TRUE(recent.empty()); }), 0);
  ASSERT_TRUE(recent.take(pointerTo(kBase)));
  EXPECT_EQ(failEachAllocation(add, [] {}), 0);

  // The nodes can also come back from the address book.
  AddressBook book;
  book.insert(std::move(recent.takeAll()[0]), 64);
  recent.keepSpare(book.extractIf(kBase, [](const Block&) { return true; }));
  EXPECT_EQ(failEachAllocation(add, [] {}), 0);
  EXPECT_EQ(book.insert(std::move(recent.takeAll()[0]), 64).start, kBase);
}

}  // namespace
}  // namespace urchin::usm
