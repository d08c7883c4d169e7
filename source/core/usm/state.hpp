#pragma once

#include <atomic>
#include <mutex>

#include "base/os/spin_lock.hpp"
#include "core/queue/queue_set.hpp"
#include "core/usm/device_pools.hpp"
#include "core/usm/records/deferred_frees.hpp"
#include "core/usm/records/heap.hpp"
#include "core/usm/records/recent_allocations.hpp"

namespace urchin::usm {

/// When to free retired slabs in the driver. Unless the driver's free waits for all work on the
/// device (`Context::kFreeWaitsForDevice`), all three mean at once.
enum class When {
  /// With such a driver, or inside any driver's callback, the slabs are left for a later call.
  IfNonBlocking,
  IfDevicesIdle,
  /// Even if the driver's free then blocks. Inside a driver's callback the slabs are still left.
  Now,
};

/// All records of a context's unified shared memory, the one lock that guards them, and the steps
/// that involve several of them. The operations in this folder work on it, and `Usm` owns it.
///
/// The lock is a spin lock. Its holder may poll fences and take the lock of `PendingWork`. It must
/// not wait for a fence, call a queue, or allocate or free USM in the driver.
struct State {
  using Lock = std::unique_lock<State>;

  State(Context& owner, QueueSet& queuesOfOwner) : context(owner), queues(queuesOfOwner) {}

  /// Also moves the recent allocations into the address book, so that the holder sees them.
  void lock() {
    mutex.lock();
    if (!recent.empty()) [[unlikely]]
      recordRecentAllocations();
  }
  void unlock() { mutex.unlock(); }

  /// Releases the lock, and then frees the retired slabs in the driver. Code that may have retired
  /// a slab ends with this. If an exception skips it, the slabs stay retired until the next call.
  [[gnu::always_inline]] void unlockAndFreeRetired(Lock& held, When when) noexcept {
    held.release();
    if (!heap.hasRetired()) [[likely]]
      return unlock();
    unlockAndFreeRetiredSlowly(when);
  }

  // The caller holds the lock for all of the following, except for `pollFinished` on a free that no
  // other thread can see yet.

  /// Inserts a slab with one busy block. Any slab that the book has at the same addresses must have
  /// been freed through the driver, and is forgotten.
  Block& record(AddressBook::Draft draft, size_t blockSize) noexcept;
  void recordRecentAllocations() noexcept;
  /// Removes a slab that is not ours to free in the driver.
  void forget(Slab& slab);

  /// Gives a busy block to the application, in a new epoch.
  Block* handOut(Block& block, size_t size) {
    block.allocatedAt = queues.work().advance();
    heap.markLive(block, size);
    return &block;
  }
  /// Returns a freed block that no command can touch to its pool, or else discards it.
  void recycle(Block& block);

  DeferredFrees::Iterator defer(DeferredFrees::Items& one);
  /// Whether no command can touch the block any more. It polls fences, and drops the finished ones.
  bool pollFinished(DeferredFree& entry);
  /// These two do nothing inside a driver's callback. See `DeferredFrees::sweep`.
  void recycleFinishedFrees(size_t maxPendingToSkip);
  void recycleNewestFinishedFrees(size_t maxPendingToSkip);

  Context& context;
  QueueSet& queues;
  /// Only the unpooled path takes this directly, to leave `recent` as it is.
  SpinLock mutex;
  Heap heap;
  RecentAllocations recent;
  DeferredFrees deferred;
  DevicePools pools;
  /// Whether allocations that name no pool take the unpooled path. It is read without the lock.
  std::atomic<bool> hasStoppedPooling = false;

 private:
  void unlockAndFreeRetiredSlowly(When when) noexcept;
};

/// Values for `maxPendingToSkip`.
inline constexpr size_t kSkipFew = DeferredFrees::List::kFew, kSkipAll = DeferredFrees::List::kAll;

/// `device` may be null.
DeviceHold holdDevice(Device* device);

/// Logs that memory could not be freed, for a caller that cannot return the failure.
void warnOfLeak(const Status& failure);

}  // namespace urchin::usm
