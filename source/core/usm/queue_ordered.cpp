#include "core/usm/queue_ordered.hpp"

#include "base/extent.hpp"
#include "base/on_exit.hpp"
#include "core/backend.hpp"
#include "core/usm/allocation.hpp"
#include "core/usm/reclaim.hpp"
#include "core/usm/release.hpp"

namespace urchin::usm {
namespace {

/// Programs use the memory without waiting for its allocation's event, so in an out-of-order queue
/// a barrier makes later commands follow the fill.
Status zeroOn(Queue& queue, void* memory, size_t size, Submission& submission) {
  if (queue.inOrder()) return enqueue(queue, Fill::zeros(memory, size), submission);
  Submission fill{submission.command, submission.waits, true};
  UR_TRY(enqueue(queue, Fill::zeros(memory, size), fill));
  Submission barrier{submission.command, {&fill.event, 1}};
  UR_TRY(queue.barrier(barrier));
  if (submission.wantsEvent) submission.event = std::move(fill.event);
  return {};
}

Result<void*> allocateInOurPool(State& state, Queue& queue, const UsmRequest& request, Pool& pool,
                                Submission& submission) {
  Block* block = nullptr;
  if (request.size != 0) {
    UR_TRY_ASSIGN(block, obtainBlock(state, request, &pool, &queue));
  }
  void* memory = block ? reinterpret_cast<void*>(block->start) : nullptr;
  OnExit freeOnFailure([&] { freeQuietly(state, memory); });
  if (block && block->earlierFree && !queue.inOrder()) {
    // Programs use the memory without waiting for the allocation's event, so all later commands
    // must follow the block's earlier free.
    Submission barrier{submission.command};
    barrier.reach.isUnknown = true;
    UR_TRY(queue.markerBehind(block->earlierFree.get(), barrier, true));
  }
  if (pool.zeroes()) {
    UR_TRY(zeroOn(queue, memory, request.size, submission));
  } else if (submission.wantsEvent || !submission.waits.empty()) {
    UR_TRY(queue.markerBehind(nullptr, submission, false));
  }
  freeOnFailure.cancel();
  return memory;
}

Status freeInOurPool(State& state, Queue& queue, void* pointer, Submission& submission) {
  size_t liveSize = 0;
  UR_TRY_ASSIGN(Block * block, beginFree(state, pointer, &liveSize));
  OnExit restore([&] {
    submission.event = {};
    undoBeginFree(state, *block, liveSize);
  });
  dropAdvice(state, *block);

  // In an out-of-order queue, the free follows only the commands since the block was allocated.
  std::shared_ptr<Fence> users;
  if (!queue.inOrder()) {
    UR_TRY_ASSIGN(users, queue.fenceSince(block->allocatedAt));
  }
  const bool hasWaits = !submission.waits.empty();
  submission.reach.isUnknown = hasWaits;
  if (submission.wantsEvent || hasWaits) UR_TRY(queue.markerBehind(users.get(), submission, false));
  if (queue.inOrder() || hasWaits) {
    UR_TRY_ASSIGN(users,
                  queue.inOrder() ? queue.sharedFence() : queue.fenceSince(block->allocatedAt));
  }
  DeferredFrees::Items one{{block, {std::move(users)}}};
  ReuseIndex::node_type reuseEntry;
  if (block->earlierFree && block->earlierFreeQueue != queue.id() && !block->earlierFree->done()) {
    // This queue's later commands do not follow another queue's free, so they cannot have the
    // block.
    one.front().fences.push_back(block->earlierFree);
  } else {
    reuseEntry = DeferredFrees::draftReuseEntry();
  }
  restore.cancel();

  State::Lock lock(state);
  const auto entry = state.defer(one);
  if (reuseEntry) state.deferred.allowReuse(entry, queue.id(), std::move(reuseEntry));
  state.unlockAndFreeRetired(lock, When::IfNonBlocking);
  return {};
}

/// Opens the driver's pool on first use. Null if our own pool must serve.
Result<std::shared_ptr<DriverPool>> openDriverPoolOf(State& state, Pool& pool) {
  State::Lock lock(state);
  if (pool.hasAskedForDriverPool() || !pool.device() || pool.isInApplicationMemory())
    return pool.driverPool();
  const size_t threshold = pool.limits().mostIdle;
  lock.unlock();
  UR_TRY_ASSIGN(const auto opened, state.context.openDriverPool(*pool.device()));
  if (opened) UR_TRY(opened->setThreshold(threshold));
  // A new guard, so that a pool that lost the race is destroyed after the lock is released.
  const std::lock_guard again(state);
  pool.adoptDriverPool(opened);
  return pool.driverPool();
}

/// Records memory from a driver's pool as a slab of one live block. The caller holds the lock.
Block& recordFromDriverPool(State& state, AddressBook::Draft draft, void* memory) noexcept {
  Slab& slab = draft.slab();
  slab.native = memory;
  slab.nativeSize = slab.size;
  slab.start = reinterpret_cast<uintptr_t>(memory);
  return *state.handOut(state.record(std::move(draft), slab.size), slab.size);
}

/// Counts an allocation as used before the driver is asked. We enforce the pool's maximum, because
/// drivers round theirs up by many megabytes.
Status claimRoom(State& state, Pool& pool, size_t size) {
  const std::lock_guard lock(state);
  if (!fitsIn(pool.limits().mostReserved, pool.used.now, size)) {
    return fail(UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY,
                "the pool may hold {} bytes, and {} are in use", pool.limits().mostReserved,
                pool.used.now);
  }
  pool.used.now += size;
  return {};
}

Result<void*> allocateInDriverPool(State& state, Queue& queue, size_t size, Pool& pool,
                                   const std::shared_ptr<DriverPool>& driverPool,
                                   Submission& submission) {
  Device& device = queue.device();
  const UsmRequest request{{UR_USM_TYPE_DEVICE, &device}, size};
  auto draft = AddressBook::draft({request.kind, holdDevice(&device), size, &pool, driverPool});
  if (Status room = claimRoom(state, pool, size); !room.ok())
    return explainFailure(state, std::move(room), request, device);
  OnExit unclaim([&] {
    const std::lock_guard lock(state);
    pool.used.now -= size;
  });

  Submission allocation{submission.command, submission.waits,
                        submission.wantsEvent || pool.zeroes()};
  auto memory = driverPool->allocateOn(queue, size, allocation);
  if (!memory.ok() && size <= device.get<UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE>()) {
    Status failure = memory.takeStatus();
    if (failure.code() == UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY) {
      freeIdleSlabsOfAllContexts();
      memory = driverPool->allocateOn(queue, size, allocation);
    } else {
      memory = std::move(failure);
    }
  }
  if (!memory.ok()) return explainFailure(state, memory.takeStatus(), request, device);
  unclaim.cancel();
  State::Lock lock(state);
  // The live block takes the place of the claim.
  pool.used.now -= size;
  recordFromDriverPool(state, std::move(draft), *memory);
  state.unlockAndFreeRetired(lock, When::IfNonBlocking);
  if (!pool.zeroes()) {
    submission.event = std::move(allocation.event);
    return memory;
  }
  submission.waits = {&allocation.event, 1};
  OnExit freeOnFailure([&] { freeQuietly(state, *memory); });
  UR_TRY(zeroOn(queue, *memory, size, submission));
  freeOnFailure.cancel();
  return memory;
}

/// Returns false if the memory is not from a driver's pool on the queue's device.
Result<bool> tryFreeInDriverPool(State& state, Queue& queue, void* pointer,
                                 Submission& submission) {
  AddressBook::Draft forUndo;
  std::shared_ptr<DriverPool> driverPool;
  State::Lock lock(state);
  const Block* block = state.heap.book().blockAt(reinterpret_cast<uintptr_t>(pointer));
  if (block && block->isLive() && block->slab->driverPool && block->slab->native == pointer &&
      block->slab->kind.device == &queue.device()) {
    Slab& slab = *block->slab;
    forUndo = AddressBook::draft(
        {slab.kind, holdDevice(slab.kind.device), slab.size, nullptr, slab.driverPool});
    driverPool = slab.driverPool;
    // The record goes first, since the driver may give the address to another thread at once.
    state.forget(slab);
  }
  state.unlockAndFreeRetired(lock, When::IfNonBlocking);
  if (!driverPool) return false;

  bool driverHasIt = false;
  const OnExit restore([&] {
    if (driverHasIt) return;
    // The block comes back without its pool, which may have been destroyed meanwhile. With no epoch
    // of allocation, any command counts as its possible user.
    State::Lock again(state);
    recordFromDriverPool(state, std::move(forUndo), pointer).allocatedAt = kNoEpoch;
    state.unlockAndFreeRetired(again, When::IfNonBlocking);
  });
  UR_TRY(driverPool->freeOn(queue, pointer, driverHasIt, submission));
  driverHasIt = true;
  return true;
}

}  // namespace

Result<void*> allocateOn(State& state, Queue& queue, ur_usm_type_t type, size_t size, Pool& pool,
                         Submission& submission) {
  UR_TRY(pool.require(state.context, &queue.device()));
  std::shared_ptr<DriverPool> driverPool;
  if (type == UR_USM_TYPE_DEVICE && size != 0) {
    UR_TRY_ASSIGN(driverPool, openDriverPoolOf(state, pool));
  }
  if (driverPool) return allocateInDriverPool(state, queue, size, pool, driverPool, submission);
  const UsmKind kind{type, type == UR_USM_TYPE_HOST ? nullptr : &queue.device()};
  return allocateInOurPool(state, queue, {kind, size}, pool, submission);
}

Status freeOn(State& state, Queue& queue, void* pointer, Submission& submission) {
  if (!pointer) return queue.marker(submission);
  UR_TRY_ASSIGN(const bool isFreed, tryFreeInDriverPool(state, queue, pointer, submission));
  return isFreed ? Status() : freeInOurPool(state, queue, pointer, submission);
}

}  // namespace urchin::usm
