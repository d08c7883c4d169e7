#pragma once

#include <atomic>
#include <utility>

#include "core/usm/records/address_book.hpp"
#include "core/usm/records/plan.hpp"

namespace urchin::usm {

/// Moves blocks and slabs between their states, and keeps the address book and the pools in step.
///
/// A slab that is no longer wanted is only retired here: it is put on a list, from which the caller
/// takes it with `takeRetired` to free it in the driver. Only `carve` and `takeGap` can throw, and
/// then they have changed nothing.
class Heap {
 public:
  AddressBook& book() { return book_; }
  const AddressBook& book() const { return book_; }

  /// Counts a busy block as the application's, which asked for `size` bytes.
  void markLive(Block& block, size_t size) {
    block.liveSize = size;
    liveBytes_ += size;
    if (BlockPool* pool = block.slab->pool) pool->used.add(size);
  }
  /// Undoes `markLive`. The block stays busy.
  void markFreed(Block& block) {
    if (BlockPool* pool = block.slab->pool) pool->used.now -= block.liveSize;
    liveBytes_ -= std::exchange(block.liveSize, 0);
  }
  size_t liveBytes() const { return liveBytes_; }

  /// Cuts a new busy block from a shared slab. Null if the slab is full.
  Block* carve(Slab& slab, const Plan& plan);
  /// Cuts a new busy block from the smallest of the pool's gaps that has room. Null if none has.
  Block* takeGap(const Plan& plan, const UsmKind& kind);

  /// Puts a freed block into its slab's bin, and retires the pool's oldest idle slabs while the
  /// pool is over its idle limit.
  void keepForReuse(Block& block) {
    BlockPool& pool = *block.slab->pool;
    pool.putIdle(block);
    while (pool.hasTooMuchIdle()) retire(*pool.oldestIdleSlab());
  }
  /// Removes a freed block, or makes it a gap if its slab is split and has a pool. A slab with no
  /// busy block left is retired, unless it is application memory that a pool still has.
  void discard(Block& block);

  /// Gives a pool its one slab, which is application memory, as a single gap.
  void placeInApplicationMemory(AddressBook::Draft draft) noexcept;
  /// Counts a future slab as reserved, if need be after retiring idle slabs to stay within the
  /// pool's maximum. False if there is no room.
  bool reserveRoom(BlockPool& pool, size_t bytes);
  /// Retires idle slabs, oldest first, until the pool reserves at most `reservedToKeep` bytes.
  void shrink(BlockPool& pool, size_t reservedToKeep);
  /// Takes all slabs out of a pool. A slab with busy blocks stays until those are discarded.
  void detachSlabsOf(BlockPool& pool);
  void retireIdleSlabs();

  /// Erases the slab's blocks, even busy ones, and takes it out of its pool. A slab whose `native`
  /// is null has nothing to free, and is destroyed at once.
  void retire(Slab& slab);
  bool hasRetired() const { return !retired_.empty(); }
  /// This may be read without the lock.
  size_t retiredBytes() const { return retiredBytes_; }
  /// Takes the retired slabs out of the address book. The caller must free each in the driver.
  AddressBook::Slabs takeRetired() noexcept;
  /// Gives a new slab the memory of a recently retired one that is of its kind and at most an
  /// eighth larger. False if there is none.
  bool reuseRetired(Slab& slab, size_t alignment);

 private:
  enum class Blocks { Unused, All };

  void makeGap(Block& freed);
  /// Also takes the slab out of its bin.
  void eraseBlocks(Slab& slab, Blocks which);

  AddressBook book_;
  size_t liveBytes_ = 0;
  IntrusiveList<Slab> retired_;
  std::atomic<size_t> retiredBytes_ = 0;
};

}  // namespace urchin::usm
