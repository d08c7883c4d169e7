#include "core/usm/records/deferred_frees.hpp"

#include <algorithm>

namespace urchin::usm {

DeferredFrees::Iterator DeferredFrees::add(Items& one, Epoch now) {
  DeferredFree& entry = one.front();
  if (entry.freedAt == kNoEpoch) entry.freedAt = now;
  if (deferred_.empty()) nonEmptySince_ = entry.freedAt;
  entry.isPiledUp = entry.block->allocatedAt > nonEmptySince_;
  piledUpCount_ += entry.isPiledUp;
  bytes_ += entry.block->size;
  if (BlockPool* pool = entry.block->slab->pool) ++pool->deferredBlocks;
  return deferred_.append(one);
}

void DeferredFrees::remove(Iterator entry) {
  bytes_ -= entry->block->size;
  if (BlockPool* pool = entry->block->slab->pool) --pool->deferredBlocks;
  piledUpCount_ -= entry->isPiledUp;
  if (entry->reuseEntry) reusable_.erase(*entry->reuseEntry);
  deferred_.erase(entry);
  if (deferred_.empty()) raisedLimit_ = 0;
}

void DeferredFrees::dropAllOf(const Slab& slab) {
  for (auto next = deferred_.begin(); next != deferred_.end();) {
    if (const auto entry = next++; entry->block->slab == &slab) remove(entry);
  }
  postponed_.remove_if([&](const DeferredFree& entry) {
    if (entry.block->slab == &slab) bytes_ -= entry.block->size;
    return entry.block->slab == &slab;
  });
}

ReuseIndex::node_type DeferredFrees::draftReuseEntry() {
  ReuseIndex index;
  return index.extract(index.emplace());
}

void DeferredFrees::allowReuse(Iterator entry, uint64_t queueId, ReuseIndex::node_type node) {
  const Block& block = *entry->block;
  node.key() = {queueId, block.slab->pool, block.slab->kind, block.size};
  node.mapped() = entry;
  entry->reuseEntry = reusable_.insert(std::move(node));
}

Block* DeferredFrees::takeFreedOn(uint64_t queueId, const Plan& plan, const UsmKind& kind,
                                  size_t largest, AddressBook& book) {
  const auto found = reusable_.lower_bound({queueId, plan.pool, kind, plan.size});
  if (found == reusable_.end() || found->first > std::tuple(queueId, plan.pool, kind, largest))
    return nullptr;
  const Iterator entry = found->second;
  Block& block = *entry->block;
  Slab& slab = *block.slab;
  // A new pool can have the address of a destroyed one, whose entries are still in the index.
  if (slab.pool != plan.pool) return nullptr;
  const size_t needed = roundUp(plan.size, BlockPool::kAlignment);
  const std::shared_ptr<Fence> endOfFree = entry->fences.back();
  if (!plan.pool->isBounded() || block.size <= std::max(needed, BlockPool::sizeClass(plan.size))) {
    remove(entry);
  } else {
    // The rest of the block stays deferred. Otherwise the pool would lose that much room.
    auto restNode = AddressBook::draftSplitBlock();
    if (!slab.isSplit) block.gapNode = std::move(AddressBook::draftSplitBlock().mapped().gapNode);
    slab.isSplit = true;
    slab.bin = nullptr;
    entry->block = &book.split(block, needed, std::move(restNode));
    bytes_ -= needed;
    allowReuse(entry, queueId, reusable_.extract(found));
  }
  block.earlierFree = endOfFree;
  block.earlierFreeQueue = queueId;
  return &block;
}

void DeferredFrees::postpone(Items& one) {
  bytes_ += one.front().block->size;
  postponed_.splice(postponed_.end(), one);
  hasPostponed_ = true;
}

void DeferredFrees::beginResuming(Items& one) {
  if (!postponed_.empty()) one.splice(one.end(), postponed_, postponed_.begin());
}

void DeferredFrees::endResuming(Items& one) {
  postponed_.splice(postponed_.end(), one);
  hasPostponed_ = !postponed_.empty();
}

bool DeferredFrees::isBacklogged(size_t size, size_t poolLimit) const {
  // Two blocks are always allowed, so that the host can work ahead of the device. A request that is
  // far smaller than the average deferred block is not what caused the backlog.
  constexpr size_t kLeastLimit = size_t{64} << 20, kFewestBlocks = 3, kSmallerBy = 4;
  return deferred_.size() >= kFewestBlocks && size >= bytes_ / deferred_.size() / kSmallerBy &&
         bytes_ > std::max({kLeastLimit, poolLimit, raisedLimit_});
}

bool DeferredFrees::isPilingUp() const {
  constexpr size_t kFewestPiledUp = 2;
  return piledUpCount_ >= kFewestPiledUp;
}

}  // namespace urchin::usm
