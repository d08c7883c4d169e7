#include "core/usm/records/heap.hpp"

#include "base/extent.hpp"

namespace urchin::usm {

Block* Heap::carve(Slab& slab, const Plan& plan) {
  const size_t offset = roundUp(slab.carved + slab.spacing, plan.alignment);
  if (!fitsIn(slab.size, offset, plan.size)) return nullptr;
  Block& block = book_.addBlock(slab, slab.start + offset, plan.size);
  slab.carved = offset + plan.size;
  plan.pool->countBusyBlock(slab);
  return &block;
}

Block* Heap::takeGap(const Plan& plan, const UsmKind& kind) {
  Block* block = plan.pool->findGap(kind, plan.size, plan.alignment);
  if (!block) return nullptr;
  // The gap becomes up to three blocks: the padding, the result and the rest.
  const size_t padding = paddingFor(block->start, plan.alignment);
  const size_t size = plan.size + paddingFor(plan.size, BlockPool::kAlignment);
  using Node = AddressBook::Blocks::node_type;
  Node afterPadding = padding != 0 ? AddressBook::draftSplitBlock() : Node();
  Node rest = size < block->size - padding ? AddressBook::draftSplitBlock() : Node();

  plan.pool->removeGap(*block);
  ++block->slab->busyBlocks;
  if (afterPadding) {
    Block& aligned = book_.split(*block, padding, std::move(afterPadding));
    makeGap(*std::exchange(block, &aligned));
  }
  if (rest) makeGap(book_.split(*block, size, std::move(rest)));
  return block;
}

void Heap::makeGap(Block& freed) {
  Slab& slab = *freed.slab;
  BlockPool& pool = *slab.pool;
  pool.addGap(book_.mergeWithGaps(freed, [&](Block& neighbour) { pool.removeGap(neighbour); }));
  if (--slab.busyBlocks == 0 && !slab.isApplicationMemory) retire(slab);
}

void Heap::discard(Block& block) {
  Slab& slab = *block.slab;
  if (slab.isSplit && slab.pool) return makeGap(block);
  book_.erase(block);
  if (--slab.busyBlocks == 0) retire(slab);
}

void Heap::placeInApplicationMemory(AddressBook::Draft draft) noexcept {
  const size_t size = draft.slab().size;
  draft.slab().pool->reserved.add(size);
  makeGap(book_.insert(std::move(draft), size));
}

bool Heap::reserveRoom(BlockPool& pool, size_t bytes) {
  if (pool.isInApplicationMemory()) return false;
  const size_t most = pool.capacity();
  if (bytes <= most) shrink(pool, most - bytes);
  if (bytes > most - pool.reserved.now) return false;
  // The peak follows only once the driver has given the memory.
  pool.reserved.now += bytes;
  return true;
}

void Heap::shrink(BlockPool& pool, size_t reservedToKeep) {
  while (pool.reserved.now > reservedToKeep && pool.oldestIdleSlab())
    retire(*pool.oldestIdleSlab());
}

void Heap::detachSlabsOf(BlockPool& pool) {
  book_.forEachSlab([&](Slab& slab) {
    if (slab.pool != &pool) return;
    if (slab.state == Slab::State::Idle) return retire(slab);
    eraseBlocks(slab, Blocks::Unused);
    slab.pool = nullptr;
    if (slab.busyBlocks == 0) retire(slab);
  });
}

void Heap::retireIdleSlabs() {
  book_.forEachSlab([&](Slab& slab) {
    if (slab.state == Slab::State::Idle) retire(slab);
  });
}

void Heap::eraseBlocks(Slab& slab, Blocks which) {
  book_.eraseBlocksIf(slab, [&](Block& block) {
    if (block.state == Block::State::Busy && which == Blocks::Unused) return false;
    if (block.state == Block::State::Idle) slab.bin->idle.remove(block);
    if (block.state == Block::State::Gap) slab.pool->removeGap(block);
    markFreed(block);
    return true;
  });
  if (slab.bin && slab.bin->openSlab == &slab) slab.bin->openSlab = nullptr;
  slab.bin = nullptr;
}

void Heap::retire(Slab& slab) {
  eraseBlocks(slab, Blocks::All);
  if (BlockPool* pool = std::exchange(slab.pool, nullptr)) {
    if (slab.state == Slab::State::Idle) pool->removeIdleSlab(slab);
    if (!slab.driverPool) pool->reserved.now -= slab.size;
  }
  book_.countNativeFree();
  if (!slab.native) {
    book_.extract(slab);
    return;
  }
  slab.state = Slab::State::Retired;
  retired_.add(slab);
  retiredBytes_ += slab.nativeSize;
}

AddressBook::Slabs Heap::takeRetired() noexcept {
  AddressBook::Slabs taken;
  while (Slab* slab = retired_.oldest()) {
    retired_.remove(*slab);
    taken.insert(book_.extract(*slab));
  }
  retiredBytes_ = 0;
  return taken;
}

bool Heap::reuseRetired(Slab& slab, size_t alignment) {
  constexpr size_t kMostSearched = 64;
  Slab* old = retired_.newest();
  for (size_t age = 0; old && age < kMostSearched; ++age, old = old->older) {
    if (old->kind != slab.kind || old->driverPool || old->key % alignment != 0 ||
        old->nativeSize < slab.size || old->nativeSize - slab.size > slab.size / 8)
      continue;
    slab.native = old->native;
    slab.nativeSize = old->nativeSize;
    slab.start = old->key;
    retired_.remove(*old);
    retiredBytes_ -= old->nativeSize;
    book_.extract(*old);
    return true;
  }
  return false;
}

}  // namespace urchin::usm
