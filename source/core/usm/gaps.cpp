// Blocks of any size in one slab, for a pool that can get no more memory from the driver.
#include "base/extent.hpp"
#include "core/backend.hpp"

namespace urchin {
namespace {

Gaps::key_type keyOf(const Block& gap) { return {gap.slab->kind, gap.size, gap.start}; }

size_t paddingFor(uintptr_t address, size_t alignment) { return -address & (alignment - 1); }

}  // namespace

Usm::Blocks::node_type Usm::draftSplitBlock() {
  Gaps gaps;
  Blocks blocks;
  const auto entry = blocks.try_emplace(0).first;
  entry->second.gapEntry = gaps.extract(gaps.try_emplace({}).first);
  return blocks.extract(entry);
}

Block& Usm::split(Block& block, size_t size, Blocks::node_type second) {
  Block& rest = second.mapped();
  rest.slab = block.slab;
  rest.size = block.size - size;
  second.key() = rest.start = block.start + size;
  block.size = size;
  ++block.slab->busyBlocks;
  blocksOf(*block.slab).insert(std::move(second));
  return rest;
}

Block* Usm::takeGap(const Plan& plan, const UsmKind& given) {
  // The application's memory is as it is, whatever the hints.
  const UsmKind kind = plan.pool->fixed_ ? UsmKind{given.type, given.device} : given;
  Gaps& gaps = plan.pool->gaps_;
  for (auto entry = gaps.lower_bound({kind, plan.size, 0});
       entry != gaps.end() && std::get<UsmKind>(entry->first) == kind; ++entry) {
    Block* block = entry->second;
    const size_t padding = paddingFor(block->start, plan.alignment);
    if (!fitsIn(block->size, padding, plan.size)) continue;
    const size_t size = plan.size + paddingFor(plan.size, Pool::kAlignment);
    auto middle = padding != 0 ? draftSplitBlock() : Blocks::node_type();
    auto last = size < block->size - padding ? draftSplitBlock() : Blocks::node_type();

    block->gapEntry = gaps.extract(entry);
    block->state = Block::State::Busy;
    ++block->slab->busyBlocks;
    if (middle) makeGap(*std::exchange(block, &split(*block, padding, std::move(middle))));
    if (last) makeGap(split(*block, size, std::move(last)));
    return block;
  }
  return nullptr;
}

void Usm::makeGap(Block& freed) {
  Slab& slab = *freed.slab;
  Gaps& gaps = slab.pool->gaps_;
  Blocks& blocks = blocksOf(slab);
  const auto isGap = [&](Blocks::iterator other) {
    return other->second.slab == &slab && other->second.state == Block::State::Gap;
  };
  auto place = blocks.find(freed.start);
  if (const auto next = std::next(place); next != blocks.end() && isGap(next)) {
    gaps.erase(keyOf(next->second));
    freed.size += next->second.size;
    blocks.erase(next);
  }
  if (place != blocks.begin() && isGap(std::prev(place))) {
    Block& before = std::prev(place)->second;
    before.gapEntry = gaps.extract(keyOf(before));
    before.size += freed.size;
    place = std::prev(blocks.erase(place));
  }
  Block& gap = place->second;
  gap.state = Block::State::Gap;
  gap.gapEntry.key() = keyOf(gap);
  gap.gapEntry.mapped() = &gap;
  gaps.insert(std::move(gap.gapEntry));
  if (--slab.busyBlocks == 0 && !slab.isTheApplications) retire(slab);
}

}  // namespace urchin
