#pragma once

#include <list>
#include <map>
#include <mutex>
#include <vector>

#include "core/commands.hpp"
#include "core/pool.hpp"
#include "core/queue_set.hpp"

namespace urchin {

struct UsmAllocation {
  ur_usm_type_t type = UR_USM_TYPE_UNKNOWN;
  void* base = nullptr;
  size_t size = 0;
  Device* device = nullptr;
  Pool* pool = nullptr;
};

/// A context's unified shared memory. It keeps its own books, because blocks are reused and drivers
/// misreport devices, and asks the driver only about pointers that it does not know.
class Usm {
 public:
  explicit Usm(Context& context) : context_(context) {}

  /// `pool` may be null.
  Result<void*> allocate(const UsmRequest& request, Pool* pool);
  Status free(void* pointer);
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
  /// Fails if a range starts in an allocation and ends outside it.
  Status checkRange(const void* pointer, size_t size);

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
    const Access access(*this, Frees::IfQuick);
    reap(deferred_.size());
    return work();
  }

  /// After a wait, which may have let some frees happen.
  void collect() {
    if (deferredBytes_ != 0 || hasUnfreed_) collectSlowly();
  }

  /// Gives back all that the application does not have. The context's work has finished.
  void close() noexcept;

  /// Whether one of the driver's allocations is on these books.
  bool hasNative(const void* native);
  /// Changes whenever `nativeAllocations` would.
  uint64_t nativeVersion() const { return nativeVersion_; }
  std::vector<void*> nativeAllocations();

 private:
  using Blocks = std::map<uintptr_t, Block>;
  /// By the driver's pointer. A slab moves between these as a node, so a free needs no memory.
  using Slabs = std::multimap<const void*, Slab>;
  /// Some drivers' frees wait for the whole device, which only a call that gives memory back
  /// should.
  enum class Frees { Now, IfQuick };

  /// Holds the lock, and after it frees what has been discarded. Whatever can discard needs one.
  class Access {
   public:
    explicit Access(Usm& usm, Frees frees = Frees::Now) : usm_(usm), frees_(frees) {
      usm.mutex_.lock();
    }
    Access(const Access&) = delete;
    ~Access() {
      if (usm_.unfreed_.empty()) [[likely]] {
        usm_.mutex_.unlock();
      } else {
        usm_.unlockAndFree(frees_);
      }
    }

   private:
    Usm& usm_;
    Frees frees_;
  };

  /// A freed block that earlier commands may still touch.
  struct Deferred {
    Block* block;
    Fences fences;
    /// An in-order queue whose later commands may have the block at once, or 0.
    uint64_t queue;
  };
  using Deferrals = std::list<Deferred>;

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

  // In usm_allocation.cpp.
  Result<void*> obtain(const UsmRequest& request, Pool* pool, uint64_t queue);
  Result<void*> obtainAnew(const UsmRequest& request, const Plan& plan, uint64_t queue);
  Result<void*> zeroed(void* memory, const UsmRequest& request);
  Plan planFor(const UsmRequest& request, Pool* pool);
  Block* reuse(const Plan& plan, const UsmKind& kind, uint64_t queue);
  /// A block that the queue itself has freed.
  Block* takePending(const Plan& plan, const UsmKind& kind, uint64_t queue, bool anyLarger);
  /// Room that blocks have left in a slab which others keep.
  Block* takeGap(const Plan& plan, const UsmKind& kind);
  Block* carve(Slab& slab, const Plan& plan);
  Block& insert(Slab& slab, uintptr_t start, size_t size, Bin* bin);
  Result<void*> grow(const UsmRequest& request, const Plan& plan, bool& poolIsFull);
  Status makeRoom(const UsmRequest& request, const Plan& plan, size_t bytes);
  Status fillSlab(Slab& slab, size_t alignment);
  static void* handOut(Block& block, size_t size);
  void releaseIdle();
  static void releaseIdleEverywhere();

  static Status explain(Status failure, const UsmRequest& request, const Device& device);
  /// Takes off the books what the application has freed through the driver, now that the driver has
  /// given its address out again.
  void forgetStale(uintptr_t start, size_t size);

  // In usm_ordered.cpp.
  Result<std::shared_ptr<DriverPool>> driverPoolOf(Pool& pool);
  Result<void*> allocateInDriver(Queue& queue, size_t size, Pool& pool,
                                 const std::shared_ptr<DriverPool>& source, Submission& submission);
  /// False if the memory is not from a driver's pool of the queue's device.
  Result<bool> freeInDriver(Queue& queue, void* pointer, Submission& submission);
  static Booking book(Slab slab);
  void enterOrdered(Booking booking, void* memory) noexcept;

  // In usm_release.cpp.
  Result<Block*> takeBack(void* pointer, size_t* used = nullptr);
  Result<Block*> takeUnknown(void* pointer, size_t* used);
  void collectSlowly();
  void defer(Deferrals& one);
  Status freeWhenUnused(void* pointer, Block& block, size_t used);
  void reap(size_t patience);
  void awaitDeferred(const Pool* only = nullptr) noexcept;
  void evictOldest(Pool& pool);
  void recycle(Block& block);
  void discard(Block& block);
  void dropUser(Slab& slab);
  void shrink(Pool& pool, size_t reservedToKeep);

  static void warnOfKept(const Status& failure);
  UsmAllocation locate(const void* pointer, bool outermost);
  UsmAllocation findInDriver(const void* pointer);
  Block* blockAt(uintptr_t address, bool outermost = false);
  DevicePools& poolsOf(Device& device) {
    return recentPools_ && recentPools_->first == &device ? recentPools_->second
                                                          : findPools(device);
  }
  DevicePools& findPools(Device& device);
  /// A slab that is not yet on the books, and the step that puts it there. Only the first can fail.
  static Slabs::node_type draft(Slab slab);
  Slab& enter(Slabs::node_type slab);
  void unlockAndFree(Frees frees) noexcept;

  Context& context_;
  SpinLock mutex_;
  Blocks blocks_;
  /// Those of pools in the application's memory, which lie inside one of `blocks_`.
  Blocks innerBlocks_;
  Slabs slabs_;
  Deferrals deferred_;
  std::atomic<size_t> deferredBytes_ = 0;
  /// Discarded under the lock, or by calls that could not wait for the driver's free.
  Slabs unfreed_;
  std::atomic<bool> hasUnfreed_ = false;
  std::map<const Device*, DevicePools> pools_;
  std::pair<const Device* const, DevicePools>* recentPools_ = nullptr;
  std::atomic<uint64_t> nativeVersion_ = 1;
};

}  // namespace urchin
