#include "core/usm/records/block_pool.hpp"

#include "base/extent.hpp"

namespace urchin::usm {
namespace {

Gaps::key_type keyOf(const Block& gap) { return {gap.slab->kind, gap.size, gap.start}; }

}  // namespace

void BlockPool::setIdleLimit(size_t bytes) {
  limits_.mostIdle = bytes;
  limits_.idleLimitCountsBytes = true;
}

void BlockPool::confineToApplicationMemory() {
  isInApplicationMemory_ = true;
  limits_.largestKept = SIZE_MAX;
}

Block* BlockPool::findGap(const UsmKind& kind, size_t size, size_t alignment) const {
  // The application's memory already exists, so a request's flags cannot apply to it.
  const UsmKind wanted = isInApplicationMemory_ ? UsmKind{kind.type, kind.device} : kind;
  for (auto entry = gaps_.lower_bound({wanted, size, 0});
       entry != gaps_.end() && std::get<UsmKind>(entry->first) == wanted; ++entry) {
    Block* gap = entry->second;
    if (fitsIn(gap->size, paddingFor(gap->start, alignment), size)) return gap;
  }
  return nullptr;
}

void BlockPool::addGap(Block& block) {
  block.state = Block::State::Gap;
  block.gapNode.key() = keyOf(block);
  block.gapNode.mapped() = &block;
  gaps_.insert(std::move(block.gapNode));
}

void BlockPool::removeGap(Block& gap) {
  gap.gapNode = gaps_.extract(keyOf(gap));
  gap.state = Block::State::Busy;
}

}  // namespace urchin::usm
