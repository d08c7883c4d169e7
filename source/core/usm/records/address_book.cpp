#include "core/usm/records/address_book.hpp"

#include <algorithm>

namespace urchin::usm {

AddressBook::Draft AddressBook::draft(Slab slab) {
  Slabs slabs;
  Blocks blocks;
  return {slabs.extract(slabs.emplace(0, std::move(slab))),
          blocks.extract(blocks.try_emplace(0).first)};
}

AddressBook::Blocks::node_type AddressBook::draftSplitBlock() {
  Gaps gaps;
  Blocks blocks;
  const auto entry = blocks.try_emplace(0).first;
  entry->second.gapNode = gaps.extract(gaps.try_emplace({}).first);
  return blocks.extract(entry);
}

Block& AddressBook::insert(Draft draft, size_t blockSize) noexcept {
  Slab& slab = draft.slab();
  draft.slabNode.key() = slab.key = reinterpret_cast<uintptr_t>(slab.native);
  if (slab.native) {
    nativeBytes_ += slab.nativeSize;
    ++nativeVersion_;
  }
  Block& block = draft.block();
  block.slab = &slab;
  block.size = blockSize;
  draft.blockNode.key() = block.start = slab.start + slab.carved;
  slab.carved += blockSize;
  slab.busyBlocks = 1;
  slabs_.insert(std::move(draft.slabNode));
  blocksOf(slab).insert(std::move(draft.blockNode));
  return block;
}

Block& AddressBook::addBlock(Slab& slab, uintptr_t start, size_t size) {
  Block& block = outerBlocks_[start];
  block.slab = &slab;
  block.start = start;
  block.size = size;
  return block;
}

Block& AddressBook::split(Block& block, size_t size, Blocks::node_type restNode) {
  Block& rest = restNode.mapped();
  rest.slab = block.slab;
  rest.size = block.size - size;
  restNode.key() = rest.start = block.start + size;
  block.size = size;
  ++block.slab->busyBlocks;
  blocksOf(*block.slab).insert(std::move(restNode));
  return rest;
}

AddressBook::Slabs::node_type AddressBook::extract(Slab& slab) {
  auto entry = slabs_.lower_bound(slab.key);
  while (&entry->second != &slab) ++entry;
  nativeBytes_ -= slab.nativeSize;
  return slabs_.extract(entry);
}

[[gnu::noinline]] Block* AddressBook::innerBlockAt(uintptr_t address) {
  Block* inner = findIn(innerBlocks_, address);
  // A gap counts as the outer block's memory. So does a freed inner block whose pool is destroyed.
  const bool hidesOuter =
      inner && inner->state != Block::State::Gap && (inner->isLive() || inner->slab->pool);
  return hidesOuter ? inner : nullptr;
}

Slab* AddressBook::slabOverlapping(uintptr_t start, size_t size) {
  const auto after = outerBlocks_.lower_bound(start + size);
  if (after == outerBlocks_.begin()) return nullptr;
  const Block& block = std::prev(after)->second;
  return block.start + block.size > start ? block.slab : nullptr;
}

bool AddressBook::hasPoolIn(uintptr_t start, size_t size) const {
  const auto [first, end] = slabs_.equal_range(0);
  return std::any_of(first, end, [&](const auto& entry) {
    const Slab& slab = entry.second;
    return slab.start < start + size && start < slab.start + slab.size;
  });
}

std::vector<void*> AddressBook::nativeAllocations() const {
  std::vector<void*> natives;
  for (const auto& [key, slab] : slabs_) {
    if (slab.native && slab.state != Slab::State::Retired) natives.push_back(slab.native);
  }
  return natives;
}

}  // namespace urchin::usm
