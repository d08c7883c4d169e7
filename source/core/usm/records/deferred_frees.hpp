#pragma once

#include <atomic>
#include <list>
#include <map>
#include <optional>
#include <tuple>

#include "base/swept_list.hpp"
#include "core/usm/records/address_book.hpp"
#include "core/usm/records/plan.hpp"

namespace urchin::usm {

struct DeferredFree;

/// The queue-ordered frees whose blocks the freeing queue may allocate again before the free has
/// finished, by the queue's id and the block's pool, kind and size.
using ReuseIndex = std::multimap<std::tuple<uint64_t, const BlockPool*, UsmKind, size_t>,
                                 std::list<DeferredFree>::iterator>;

/// A freed block that earlier commands may still touch.
struct DeferredFree {
  Block* block = nullptr;
  /// All of these must be done before the block is recycled.
  Fences fences;
  Epoch freedAt = kNoEpoch;
  /// Whether the block also waits for each command of its lifetime that can reach any memory.
  bool awaitsIndirectCommands = false;
  /// Whether kernels that use a buffer count among those commands.
  bool awaitsBufferKernels = false;
  /// The latest of those commands that was last seen unfinished.
  std::shared_ptr<Fence> indirectCommand;
  std::optional<ReuseIndex::iterator> reuseEntry;
  /// Whether the block was allocated while other frees were already deferred.
  bool isPiledUp = false;
  /// Whether a wait for this free has timed out, so that later allocations do not wait again.
  bool isStalled = false;
};

/// The frees that must wait. A deferred free waits for commands. A postponed free was made inside a
/// driver's callback, where the queues cannot be asked, so its commands are not even known yet.
///
/// A free arrives in a list of one item, which the caller made while it could still report a
/// failure. Only `draftReuseEntry` and `takeFreedOn` can throw, and then nothing has changed.
class DeferredFrees {
 public:
  using List = SweptList<DeferredFree>;
  using Items = List::Items;
  using Iterator = List::Iterator;

  /// These four leave out the postponed frees.
  bool empty() const { return deferred_.empty(); }
  size_t size() const { return deferred_.size(); }
  Iterator begin() { return deferred_.begin(); }
  Iterator end() { return deferred_.end(); }
  /// The size of all blocks here, with the postponed ones. It may be read without the lock.
  size_t bytes() const { return bytes_; }

  /// `now` becomes the free's `freedAt` if that is not set.
  Iterator add(Items& one, Epoch now);
  /// Forgets the frees of a slab's blocks, with the postponed ones.
  void dropAllOf(const Slab& slab);

  /// Removes each free that `isFinished` accepts, and passes its block to `recycle`. This begins
  /// with the oldest, and stops once it has met `maxPendingToSkip` unfinished frees.
  template <class IsFinished, class Recycle>
  void sweep(size_t maxPendingToSkip, IsFinished isFinished, Recycle recycle) {
    deferred_.sweep(maxPendingToSkip,
                    [&](Iterator entry) { return tryFinish(entry, isFinished, recycle); });
  }
  /// Like `sweep`, but begins with the newest.
  template <class IsFinished, class Recycle>
  void sweepNewest(size_t maxPendingToSkip, IsFinished isFinished, Recycle recycle) {
    deferred_.sweepNewest(maxPendingToSkip,
                          [&](Iterator entry) { return tryFinish(entry, isFinished, recycle); });
  }

  static ReuseIndex::node_type draftReuseEntry();
  /// Lets the queue that freed a block take it again with `takeFreedOn`.
  void allowReuse(Iterator entry, uint64_t queueId, ReuseIndex::node_type node);
  /// Takes the smallest block of `plan.size` to `largest` bytes that the queue has freed, and sets
  /// its `earlierFree`. In a bounded pool, a block that is much too large is split. Null if there
  /// is no such block.
  Block* takeFreedOn(uint64_t queueId, const Plan& plan, const UsmKind& kind, size_t largest,
                     AddressBook& book);

  void postpone(Items& one);
  /// This may be read without the lock. It stays true until `endResuming`.
  bool hasPostponed() const { return hasPostponed_; }
  /// Moves the oldest postponed free, if there is any, to `one`. Its bytes stay counted.
  void beginResuming(Items& one);
  /// Stops counting the free from `beginResuming`, which the caller is about to `add`.
  void uncountResumed(const Items& one) { bytes_ -= one.front().block->size; }
  /// Must follow each `beginResuming`. A free that is still in `one` is postponed again.
  void endResuming(Items& one);

  /// Whether so much memory is deferred that a request of this size should not add more.
  bool isBacklogged(size_t size, size_t poolLimit) const;
  /// Whether the application keeps allocating and freeing ahead of the device.
  bool isPilingUp() const;
  /// For when the device makes no progress: allows twice the present bytes until all have finished.
  void raiseBacklogLimit() { raisedLimit_ = 2 * bytes_; }

 private:
  template <class IsFinished, class Recycle>
  bool tryFinish(Iterator entry, IsFinished& isFinished, Recycle& recycle) {
    if (!isFinished(*entry)) return false;
    Block& block = *entry->block;
    remove(entry);
    recycle(block);
    return true;
  }
  void remove(Iterator entry);

  List deferred_;
  ReuseIndex reusable_;
  Items postponed_;
  std::atomic<size_t> bytes_ = 0;
  std::atomic<bool> hasPostponed_ = false;
  size_t raisedLimit_ = 0;
  /// When `deferred_` last stopped being empty.
  Epoch nonEmptySince_ = kNoEpoch;
  size_t piledUpCount_ = 0;
};

}  // namespace urchin::usm
