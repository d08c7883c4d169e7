#pragma once

#include <atomic>
#include <iterator>
#include <map>
#include <vector>

#include "core/usm/records/slab.hpp"

namespace urchin::usm {

/// Owns the records of a context's slabs and blocks, and finds the block that holds an address.
///
/// A pool can be placed inside one of the application's own allocations. That pool's blocks are
/// "inner" blocks, and the allocation around them is their "outer" block.
class AddressBook {
 public:
  /// By start address.
  using Blocks = std::map<uintptr_t, Block>;
  /// By `Slab::key`, which is zero for all slabs in the application's memory.
  using Slabs = std::multimap<uintptr_t, Slab>;

  /// The map nodes for a slab and its first block. They are made before the driver is asked for
  /// memory, so that recording the driver's answer cannot throw.
  struct Draft {
    explicit operator bool() const { return !slabNode.empty(); }
    Slab& slab() const { return slabNode.mapped(); }
    Block& block() const { return blockNode.mapped(); }

    Slabs::node_type slabNode;
    Blocks::node_type blockNode;
  };

  /// An outer block, or else the whole range between two outer blocks.
  struct Region {
    const Block* block;
    uintptr_t start;
    size_t size;
  };

  static Draft draft(Slab slab);
  /// The node for a block of a split slab, with its `gapNode`.
  static Blocks::node_type draftSplitBlock();

  /// Adds a slab with one busy block of `blockSize` bytes. Unless the slab is in the application's
  /// memory, the caller has removed every block that overlaps it.
  Block& insert(Draft draft, size_t blockSize) noexcept;
  /// Adds a busy block to a shared slab, without counting it in `Slab::busyBlocks`.
  Block& addBlock(Slab& slab, uintptr_t start, size_t size);
  /// Shortens a busy block to `size` bytes, and returns the rest as a new busy block.
  Block& split(Block& block, size_t size, Blocks::node_type restNode);
  /// Joins a block with the gaps on either side in its slab, and returns the result. Each of those
  /// gaps is first passed to `beforeMerging`.
  template <class BeforeMerging>
  Block& mergeWithGaps(Block& block, BeforeMerging beforeMerging);

  void erase(Block& block) { blocksOf(*block.slab).erase(uintptr_t{block.start}); }
  /// Erases each of the slab's blocks for which `shouldErase` returns true.
  template <class ShouldErase>
  void eraseBlocksIf(Slab& slab, ShouldErase shouldErase);
  /// Takes out a slab that has no blocks.
  Slabs::node_type extract(Slab& slab);
  /// Takes out the block that starts at an address together with its slab, if `shouldExtract`
  /// returns true for it and there are no inner blocks. It must be its slab's only block.
  template <class ShouldExtract>
  Draft extractIf(uintptr_t start, ShouldExtract shouldExtract);

  /// The innermost block that holds an address, or null.
  Block* blockAt(uintptr_t address) {
    if (!innerBlocks_.empty()) [[unlikely]] {
      if (Block* inner = innerBlockAt(address)) return inner;
    }
    return outerBlockAt(address);
  }
  Block* outerBlockAt(uintptr_t address) { return findIn(outerBlocks_, address); }
  Region regionAt(uintptr_t address) const {
    const auto after = outerBlocks_.upper_bound(address);
    const Block* block = after == outerBlocks_.begin() ? nullptr : &std::prev(after)->second;
    const uintptr_t end = block ? block->start + block->size : 0;
    if (address < end) return {block, block->start, block->size};
    return {nullptr, end, (after == outerBlocks_.end() ? SIZE_MAX : after->first) - end};
  }
  /// The slab of the highest outer block that overlaps a range, or null.
  Slab* slabOverlapping(uintptr_t start, size_t size);
  /// Whether a pool has been placed in any part of a range of the application's memory.
  bool hasPoolIn(uintptr_t start, size_t size) const;

  /// `visit` may extract the slab that it is given.
  template <class Visit>
  void forEachSlab(Visit visit) {
    for (auto entry = slabs_.begin(); entry != slabs_.end();) visit((entry++)->second);
  }

  /// Whether a pointer that the driver returned is a slab here, even a retired one.
  bool hasNative(const void* native) const {
    return slabs_.contains(reinterpret_cast<uintptr_t>(native));
  }
  /// The driver's pointers for all slabs that are not retired.
  std::vector<void*> nativeAllocations() const;
  /// The sum of all slabs' `nativeSize`.
  size_t nativeBytes() const { return nativeBytes_; }

  /// To be called when a slab leaves `nativeAllocations`.
  void countNativeFree() {
    ++nativeVersion_;
    ++nativeFrees_;
  }
  /// Changes whenever `nativeAllocations` does. It may be read without the lock.
  uint64_t nativeVersion() const { return nativeVersion_; }
  /// The number of calls to `countNativeFree`. It may be read without the lock.
  uint64_t nativeFrees() const { return nativeFrees_; }

 private:
  static Block* findIn(Blocks& blocks, uintptr_t address) {
    auto entry = blocks.lower_bound(address);
    if (entry != blocks.end() && entry->first == address) [[likely]]
      return &entry->second;
    if (entry == blocks.begin()) return nullptr;
    Block& block = (--entry)->second;
    return address - block.start < block.size ? &block : nullptr;
  }
  Block* innerBlockAt(uintptr_t address);
  Blocks& blocksOf(const Slab& slab) {
    return slab.isApplicationMemory ? innerBlocks_ : outerBlocks_;
  }

  Blocks outerBlocks_;
  Blocks innerBlocks_;
  Slabs slabs_;
  size_t nativeBytes_ = 0;
  std::atomic<uint64_t> nativeVersion_ = 1;
  std::atomic<uint64_t> nativeFrees_ = 0;
};

template <class BeforeMerging>
Block& AddressBook::mergeWithGaps(Block& block, BeforeMerging beforeMerging) {
  Blocks& blocks = blocksOf(*block.slab);
  const auto isGap = [&](Blocks::iterator other) {
    return other->second.slab == block.slab && other->second.state == Block::State::Gap;
  };
  const auto place = blocks.find(block.start);
  if (const auto next = std::next(place); next != blocks.end() && isGap(next)) {
    beforeMerging(next->second);
    block.size += next->second.size;
    blocks.erase(next);
  }
  if (place == blocks.begin() || !isGap(std::prev(place))) return block;
  Block& before = std::prev(place)->second;
  beforeMerging(before);
  before.size += block.size;
  blocks.erase(place);
  return before;
}

template <class ShouldErase>
void AddressBook::eraseBlocksIf(Slab& slab, ShouldErase shouldErase) {
  Blocks& blocks = blocksOf(slab);
  for (auto entry = blocks.lower_bound(slab.start);
       entry != blocks.end() && entry->first - slab.start < slab.size;) {
    Block& block = entry->second;
    entry = block.slab == &slab && shouldErase(block) ? blocks.erase(entry) : std::next(entry);
  }
}

template <class ShouldExtract>
AddressBook::Draft AddressBook::extractIf(uintptr_t start, ShouldExtract shouldExtract) {
  const auto entry = outerBlocks_.find(start);
  if (entry == outerBlocks_.end() || !innerBlocks_.empty() || !shouldExtract(entry->second))
    return {};
  return {extract(*entry->second.slab), outerBlocks_.extract(entry)};
}

}  // namespace urchin::usm
