#pragma once

#include <array>
#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "core/queue/commands.hpp"
#include "core/queue/queue_set.hpp"
#include "core/usm/pool.hpp"

namespace urchin {

struct UsmAllocation {
  ur_usm_type_t type = UR_USM_TYPE_UNKNOWN;
  void* base = nullptr;
  size_t size = 0;
  Device* device = nullptr;
  Pool* pool = nullptr;
};

/// A context's unified shared memory. It keeps its own books, because blocks are reused and drivers
/// misreport devices. It asks the driver about pointers that it does not know, and about those that
/// the application may have freed through the driver.
class Usm {
 public:
  Usm(Context& context, QueueSet& queues) : context_(context), queues_(queues) {}

  /// `pool` may be null.
  Result<void*> allocate(const UsmRequest& request, Pool* pool);
  /// `isOurs` is for a block that the application never had, which may be a buffer's.
  Status free(void* pointer, bool isOurs = false);
  /// For a destructor, which can report no failure.
  void freeQuietly(void* pointer) noexcept;

  /// In a queue's order. A null pool means the device's current one.
  Result<void*> allocateOn(Queue& queue, ur_usm_type_t type, size_t size, Pool* pool,
                           Submission& submission);
  Status freeOn(Queue& queue, void* pointer, Submission& submission);

  /// The allocation that holds a pointer. Its type is UNKNOWN if there is none.
  UsmAllocation find(const void* pointer, bool outermost = false);
  Status query(const void* pointer, ur_usm_alloc_info_t name,
               const Reply<ur_usm_alloc_info_t>& reply);
  /// Fails if a range starts in an allocation and ends outside it, or starts in a freed block.
  Status checkRange(const void* pointer, size_t size);
  /// The same for our own allocations alone. It is cheap enough for every copy and fill.
  Status checkOwnRange(uintptr_t address, size_t size);

  /// The free of the pointer's block will then call `Context::dropAdvice`.
  void noteAdvice(const void* pointer);

  Pool& defaultPool(Device& device);
  Pool& currentPool(Device& device);
  void choosePool(Device& device, Pool& pool);
  Status placePool(Pool& pool, const ur_usm_pool_buffer_desc_t& buffer);
  void trim(Pool& pool, size_t reservedToKeep);
  /// For a pool that is going. What the application still has from it stays valid.
  void detach(Pool& pool) noexcept;

  /// Runs `work` under the lock, once finished frees have reached their pools.
  template <class Work>
  auto settled(Work work) {
    resumePostponedFrees();
    const Access access(*this, DriverFrees::IfQuick);
    recycleFinished(Deferrals::kAll);
    return work();
  }

  /// After a wait, which may have let some frees happen.
  void collect() {
    if (deferredBytes_ != 0 || retiredBytes_ != 0) collectSlowly();
  }

  /// Gives back all that the application does not have. The context's work has finished. False if
  /// the driver's free would have waited for other work, so that some is left.
  bool close() noexcept;

  /// Whether one of the driver's allocations is on these books.
  bool hasNative(const void* native);
  /// Changes whenever `nativeAllocations` would, except where the driver's free awaits its users.
  uint64_t nativeVersion() const { return nativeVersion_; }
  /// How many of those changes were an allocation that left the books.
  uint64_t nativeFrees() const { return nativeFrees_; }
  std::vector<void*> nativeAllocations();

 private:
  using Blocks = std::map<uintptr_t, Block>;
  /// By the driver's pointer. Nodes are made ahead, so that entering a slab needs no memory.
  using Slabs = std::multimap<uintptr_t, Slab>;

  /// When retired slabs go back to a driver whose free waits for the whole device.
  enum class DriverFrees { IfQuick, IfIdle, Now };

  /// Whoever takes it finds the books whole.
  struct Lock {
    void lock() {
      bare.lock();
      if (usm.unenteredCount_ != 0) [[unlikely]]
        usm.enterUnpooled();
    }
    void unlock() { bare.unlock(); }

    Usm& usm;
    SpinLock bare;
  };

  /// Holds the lock, and after it gives retired slabs to the driver. Whatever can retire needs one.
  class Access {
   public:
    explicit Access(Usm& usm, DriverFrees frees = DriverFrees::IfIdle) : usm_(usm), frees_(frees) {
      usm.mutex_.lock();
    }
    Access(const Access&) = delete;
    ~Access() {
      if (usm_.retired_.empty()) [[likely]] {
        usm_.mutex_.unlock();
      } else {
        usm_.unlockAndFreeRetired(frees_);
      }
    }

   private:
    Usm& usm_;
    DriverFrees frees_;
  };

  struct Deferred;
  using Deferrals = SweptList<Deferred>;
  /// Blocks that were freed in a queue's order, by the queue's id, pool, kind and size.
  using FreedInOrder = std::multimap<std::tuple<uint64_t, const Pool*, UsmKind, size_t>,
                                     std::list<Deferred>::iterator>;

  /// A freed block that earlier commands may still touch.
  struct Deferred {
    Block* block = nullptr;
    Fences fences;
    Epoch freed = kNever;
    /// Whether each command of the block's lifetime that can reach any memory counts too, and the
    /// latest of those that is known to be unfinished.
    bool awaitsKernels = false;
    std::shared_ptr<Fence> kernel;
    /// Set if later commands of the freeing queue may have the block.
    std::optional<FreedInOrder::iterator> reusable;
    /// Whether the block was allocated while others were already held back.
    bool isPiledUp = false;
    /// Whether an allocation has waited for it in vain, so that no other does.
    bool isStalled = false;
    /// Whether each kernel that has a buffer counts.
    bool awaitsBuffers = false;
  };

  struct DevicePools {
    Ref<Pool> ordinary;
    Ref<Pool> standard;
    Pool* chosen = nullptr;
  };

  /// The entries for an allocation, made before the driver has it.
  struct Booking {
    Slabs::node_type slab;
    Blocks::node_type block;
  };

  /// How a request is to be met.
  struct Plan {
    Pool* pool;
    size_t size;
    size_t alignment;
    Bin* bin;
  };

  // In usm_allocation.cpp. `queue` is null unless the allocation is in a queue's order.
  Result<Block*> obtain(const UsmRequest& request, Pool* pool, const Queue* queue);
  Result<Block*> obtainAnew(const UsmRequest& request, const Plan& plan, const Queue* queue);
  Result<void*> zeroed(void* memory, const UsmRequest& request);
  Plan planFor(const UsmRequest& request, Pool* pool);
  Block* reuse(const Plan& plan, const UsmKind& kind, const Queue* queue);
  Block* reuseDeferred(const UsmRequest& request, const Plan& plan, const Queue* queue);
  /// A block of at most `largest` bytes that the queue itself has freed.
  Block* takeFreedOn(const Queue& queue, const Plan& plan, const UsmKind& kind, size_t largest);
  Block* carve(Slab& slab, const Plan& plan);
  Booking layOut(const UsmRequest& request, const Plan& plan);
  Result<Block*> grow(const UsmRequest& request, const Plan& plan, bool& poolIsFull);
  Status makeRoom(const UsmRequest& request, const Plan& plan, size_t bytes);
  bool reviveRetired(Slab& slab, size_t alignment);
  /// Gives retired slabs to the driver if its device is idle, or if they hold much of its memory.
  void freeRetiredIfDue(const Slab& wanted);
  Status fillSlab(Slab& slab, size_t alignment);
  Block* handOut(Block& block, size_t size);
  Status explain(Status failure, const UsmRequest& request, const Device& device);

  // In usm_gaps.cpp.
  static Blocks::node_type draftSplitBlock();
  /// Cuts a block of a split slab in two, and returns the second part.
  Block& split(Block& block, size_t size, Blocks::node_type second);
  Block* takeGap(const Plan& plan, const UsmKind& kind);
  void makeGap(Block& freed);

  // In usm_ordered.cpp.
  Result<void*> allocateInPool(Queue& queue, const UsmRequest& request, Pool& pool,
                               Submission& submission);
  Result<std::shared_ptr<DriverPool>> driverPoolOf(Pool& pool);
  Result<void*> allocateInDriver(Queue& queue, size_t size, Pool& pool,
                                 const std::shared_ptr<DriverPool>& source, Submission& submission);
  /// False if the memory is not from a driver's pool of the queue's device.
  Result<bool> freeInDriver(Queue& queue, void* pointer, Submission& submission);
  void enterOrdered(Booking booking, void* memory) noexcept;

  // In usm_unpooled.cpp.
  /// Null leaves the request to `obtain`.
  void* allocateUnpooled(const UsmRequest& request);
  /// For when no queue has work. False leaves the pointer to the usual way.
  bool freeUnpooled(void* pointer);
  /// These take a block off the books and give its kind. The caller holds `mutex_.bare`.
  std::optional<UsmKind> takeUnentered(void* pointer);
  std::optional<UsmKind> takeEntered(void* pointer);
  void enterUnpooled() noexcept;

  // In usm_release.cpp.
  static void warnOfKept(const Status& failure);
  /// The caller has taken the block back, and does not hold the lock.
  void dropAdvice(Block& freed) noexcept;
  Result<Block*> takeBack(void* pointer, size_t* used = nullptr);
  Result<Block*> takeUnknown(void* pointer, size_t* used);
  void undoTakeBack(Block& block, size_t used) noexcept;
  void markUsed(Block& block, size_t size);
  void markUnused(Block& block);
  void recycle(Block& block);
  void dropBlocksOf(Slab& slab, bool busyToo);
  void retire(Slab& slab);
  /// For a new allocation of the driver's that is of no use.
  void retireUnused(Booking booking, void* native) noexcept;
  void unlockAndFreeRetired(DriverFrees frees) noexcept;
  void shrink(Pool& pool, size_t reservedToKeep);
  void emptyOrdinaryPools();
  void releaseIdle(DriverFrees frees);
  static void releaseIdleEverywhere();

  // In usm_deferred.cpp.
  Status freeWhenUnused(Block& block, size_t used, bool isOurs);
  Status findUsers(Deferred& entry, bool mayWait);
  Deferrals::Iterator defer(Deferrals::Items& one);
  void removeDeferred(Deferrals::Iterator entry);
  void dropDeferredOf(const Slab& slab);
  bool isUnused(Deferred& entry);
  bool recycleIfUnused(Deferrals::Iterator entry);
  void recycleFinished(size_t mostUnfinished);
  void resumePostponedFrees() noexcept;
  void collectSlowly();
  void awaitDeferred(const Pool* only = nullptr) noexcept;
  /// Whether frees have fallen so far behind that a request of this size should not add to them.
  bool isBacklogged(size_t size) const;
  void throttle(size_t size);

  // In usm.cpp.
  UsmAllocation locate(const void* pointer, bool outermost);
  UsmAllocation findInDriver(const void* pointer);
  /// Takes an allocation off the books if the application has freed it through the driver.
  void confirmWithDriver(const void* pointer, bool typeOnly = false);
  /// The same for all that lies where the driver has just put a new allocation.
  void forgetStale(uintptr_t start, size_t size);
  void forget(Slab& slab);
  Block* blockAt(uintptr_t address, bool outermost = false);
  Blocks& blocksOf(const Slab& slab) { return slab.isTheApplications ? innerBlocks_ : blocks_; }
  DevicePools& poolsOf(Device& device) {
    return recentPools_ && recentPools_->first == &device ? recentPools_->second
                                                          : findPools(device);
  }
  DevicePools& findPools(Device& device);
  static Booking book(Slab slab);
  /// Puts a slab on the books, with one busy block of `size` bytes.
  Block& enter(Booking booking, size_t size) noexcept;
  Slabs::node_type extract(Slab& slab);

  Context& context_;
  QueueSet& queues_;
  Lock mutex_{*this, {}};
  Blocks blocks_;
  /// Those of pools in the application's memory, which lie inside one of `blocks_`.
  Blocks innerBlocks_;
  Slabs slabs_;
  /// The first `unenteredCount_` are the latest of `allocateUnpooled`, oldest first. Any others are
  /// spare or empty.
  std::array<Booking, 16> unentered_;
  size_t unenteredCount_ = 0;
  std::atomic<bool> hasStoppedPooling_ = false;
  IntrusiveList<Slab> retired_;
  Deferrals deferred_;
  FreedInOrder freedInOrder_;
  /// Frees from inside a driver's callback, where the queues could not be asked about their work.
  Deferrals::Items postponed_;
  std::map<const Device*, DevicePools> pools_;
  std::pair<const Device* const, DevicePools>* recentPools_ = nullptr;

  size_t nativeBytes_ = 0;
  size_t liveBytes_ = 0;
  /// With the postponed frees.
  std::atomic<size_t> deferredBytes_ = 0;
  std::atomic<size_t> retiredBytes_ = 0;
  std::atomic<bool> hasPostponed_ = false;
  /// Above the usual limit while deferred frees wait for work that makes no progress.
  size_t stalledBytes_ = 0;
  /// Since when `deferred_` has not been empty, and how many of its blocks are piled up.
  Epoch heldSince_ = kNever;
  size_t piledUp_ = 0;
  std::atomic<uint64_t> nativeVersion_ = 1;
  std::atomic<uint64_t> nativeFrees_ = 0;
};

}  // namespace urchin
