#pragma once

#include <vector>

#include "core/usm/allocation.hpp"
#include "core/usm/lookup.hpp"
#include "core/usm/queue_ordered.hpp"
#include "core/usm/reclaim.hpp"
#include "core/usm/release.hpp"
#include "core/usm/state.hpp"

namespace urchin {

/// A context's unified shared memory, as the rest of the adapter uses it. Any thread may call it.
/// The records are in `usm::State`, and each operation on them has a file in this folder.
///
/// We keep our own records of allocations, because blocks are reused and drivers misreport devices.
/// The driver is asked only about pointers that the records lack, and about those that the
/// application may have freed through the driver.
class Usm {
 public:
  Usm(Context& context, QueueSet& queues) : state_(context, queues) {}

  /// `pool` may be null.
  Result<void*> allocate(const UsmRequest& request, Pool* pool) {
    return usm::allocate(state_, request, pool);
  }
  /// Waits for the commands that were given the block, and defers the free behind other commands
  /// that may reach it.
  Status free(void* pointer) { return usm::freeBlock(state_, pointer, false); }
  /// Frees a block that the adapter allocated for itself, such as a buffer's storage, so kernels
  /// with buffers count as its users. It is for destructors, which cannot report a failure.
  void freeQuietly(void* pointer) noexcept { usm::freeQuietly(state_, pointer); }

  /// Allocates in a queue's order. A null pool means the device's current one.
  Result<void*> allocateOn(Queue& queue, ur_usm_type_t type, size_t size, Pool* pool,
                           Submission& submission);
  Status freeOn(Queue& queue, void* pointer, Submission& submission) {
    return usm::freeOn(state_, queue, pointer, submission);
  }

  /// The allocation that holds a pointer. Its type is UNKNOWN if there is none.
  UsmAllocation find(const void* pointer) { return usm::findAllocation(state_, pointer); }
  Status query(const void* pointer, ur_usm_alloc_info_t name,
               const Reply<ur_usm_alloc_info_t>& reply) {
    return usm::queryPointer(state_, pointer, name, reply);
  }
  /// Fails if a range starts in an allocation and ends outside it, or starts in a freed block.
  Status checkRange(const void* pointer, size_t size) {
    return usm::checkRange(state_, pointer, size);
  }
  /// Like `checkRange`, but accepts any range that starts outside our own blocks without asking the
  /// driver. It is cheap enough for every copy and fill.
  Status checkOwnRange(uintptr_t address, size_t size) {
    return usm::checkOwnRange(state_, address, size);
  }

  /// Makes the free of the pointer's block call `Context::dropAdvice`.
  void noteAdvice(const void* pointer);

  /// The device's default pool for queue-ordered allocations.
  Pool& defaultPool(Device& device);
  /// The pool that was last passed to `setCurrentPool` if it still exists, or else the default
  /// pool.
  Pool& currentPool(Device& device);
  void setCurrentPool(Device& device, Pool& pool);
  /// Confines a new pool to a range of the application's memory.
  Status placePool(Pool& pool, const ur_usm_pool_buffer_desc_t& buffer);
  void trim(Pool& pool, size_t reservedToKeep);
  /// For a pool that is being destroyed. The application's allocations from it stay valid.
  void detach(Pool& pool) noexcept;

  /// Returns the finished frees to their pools, and then runs `work` under the lock.
  template <class Work>
  auto recycleThenRun(Work work) {
    usm::resumePostponedFrees(state_);
    usm::State::Lock lock(state_);
    state_.recycleFinishedFrees(usm::kSkipAll);
    auto result = work();
    state_.unlockAndFreeRetired(lock, usm::When::IfNonBlocking);
    return result;
  }

  /// Completes the frees that no longer have to wait. It is called after each wait for commands.
  void completeFinishedFrees() {
    if (state_.deferred.bytes() != 0 || state_.heap.retiredBytes() != 0)
      usm::collectFinishedFrees(state_);
  }
  /// Empties the pools, even if the driver's free blocks.
  void freeIdleSlabsNow() { usm::freeIdleSlabs(state_, usm::When::Now); }
  /// Frees all memory that the application does not have, once the context's work has finished.
  /// Returns false if some is left because the driver's free would have waited for other work.
  bool freeAllUnused() noexcept;

  /// Whether a pointer that the driver returned is one of this context's slabs.
  bool hasNative(const void* native);
  /// The driver's pointers for all slabs that have blocks.
  std::vector<void*> nativeAllocations();
  /// Changes whenever `nativeAllocations` would, unless the context has stopped pooling.
  uint64_t nativeVersion() const { return state_.heap.book().nativeVersion(); }
  /// How many of those changes removed a slab.
  uint64_t nativeFrees() const { return state_.heap.book().nativeFrees(); }

 private:
  usm::State state_;
};

}  // namespace urchin
