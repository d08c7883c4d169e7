#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

#include "core/usm/records/address_book.hpp"

namespace urchin::usm {

/// The latest unpooled allocations, which are not yet in the address book. An allocation that is
/// freed before anything consults the book never enters it, and its nodes serve the next one.
class RecentAllocations {
 public:
  bool empty() const { return count_ == 0; }
  bool isFull() const { return count_ == drafts_.size(); }

  /// The list must not be full. If this throws, nothing has changed.
  Block& add(void* memory, const UsmRequest& request) {
    AddressBook::Draft& draft = drafts_[count_];
    if (!draft) draft = AddressBook::draft({});
    ++count_;
    Slab& slab = draft.slab();
    slab.native = memory;
    slab.kind = request.kind;
    slab.size = request.size;
    return draft.block();
  }

  /// Removes an allocation and returns its kind, or nothing if it is not here.
  std::optional<UsmKind> take(void* memory) {
    const auto end = drafts_.begin() + count_;
    // Newest first: the application may have freed an older one at this address through the driver.
    for (auto draft = end; draft != drafts_.begin();) {
      const Slab& slab = (--draft)->slab();
      if (slab.native != memory) continue;
      if (draft + 1 != end) std::rotate(draft, draft + 1, end);
      --count_;
      return slab.kind;
    }
    return std::nullopt;
  }

  /// Empties the list. The caller inserts the drafts into the address book, in the given order.
  std::span<AddressBook::Draft> takeAll() noexcept;
  /// Keeps the nodes of a freed allocation for the next `add`. The list must be empty.
  void keepSpare(AddressBook::Draft draft);

 private:
  /// The first `count_` are allocations, oldest first. The others are spare nodes, or empty.
  std::array<AddressBook::Draft, 16> drafts_;
  size_t count_ = 0;
};

}  // namespace urchin::usm
