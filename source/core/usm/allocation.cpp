#include "core/usm/allocation.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <string>

#include "base/extent.hpp"
#include "base/on_exit.hpp"
#include "core/backend.hpp"
#include "core/usm/growth.hpp"
#include "core/usm/reclaim.hpp"
#include "core/usm/release.hpp"
#include "core/usm/unpooled.hpp"

namespace urchin::usm {
namespace {

bool isOutOfMemory(ur_result_t code) {
  return code == UR_RESULT_ERROR_OUT_OF_RESOURCES || code == UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY ||
         code == UR_RESULT_ERROR_OUT_OF_HOST_MEMORY ||
         code == UR_RESULT_ERROR_MEM_OBJECT_ALLOCATION_FAILURE;
}

std::string describeFreeMemory(const UsmKind& kind, const Device& device) {
  if (!kind.device || device.get<UR_DEVICE_INFO_TYPE>() == UR_DEVICE_TYPE_CPU)
    return format("the host has {} bytes free", sysconf(_SC_AVPHYS_PAGES) * sysconf(_SC_PAGESIZE));
  constexpr auto kName = UR_DEVICE_INFO_GLOBAL_MEM_FREE;
  uint64_t free = 0;
  if (!device.query(kName, {kName, sizeof free, &free, nullptr}).ok())
    return "the driver does not say how much is free";
  return format("the device has {} bytes free", free);
}

/// Host memory is accounted to the context's first device.
[[gnu::always_inline]] inline Device& deviceFor(State& state, const UsmKind& kind) {
  return kind.device ? *kind.device : state.context.devices()[0];
}

/// Returns `memory` once it is zeroed. After a failure the memory has been freed.
[[gnu::noinline]] Result<void*> zeroOrFree(State& state, void* memory, const UsmRequest& request) {
  if (request.kind.type != UR_USM_TYPE_DEVICE) return std::memset(memory, 0, request.size);
  OnExit freeOnFailure([&] { freeQuietly(state, memory); });
  Ref<Queue> queue;
  Submission submission{UR_COMMAND_USM_FILL, {}, false, false};
  Status status = Queue::create(state.context, *request.kind.device, nullptr, queue);
  if (status.ok()) status = enqueue(*queue, Fill::zeros(memory, request.size), submission);
  if (status.ok()) status = queue->finish();
  UR_TRY(std::move(status).because("the pool's memory could not be zeroed"));
  freeOnFailure.cancel();
  return memory;
}

/// Hands out a block of at most `largest` bytes that the queue has freed, or returns null. The
/// caller holds the lock.
Block* reuseFreedOn(State& state, const Queue& queue, const UsmRequest& request, const Plan& plan,
                    size_t largest) {
  Block* block =
      state.deferred.takeFreedOn(queue.id(), plan, request.kind, largest, state.heap.book());
  return block ? state.handOut(*block, request.size) : nullptr;
}

/// Hands out memory that the pool already has, or returns null. The caller holds the lock.
[[gnu::noinline]] Block* reusePooled(State& state, const UsmRequest& request, const Plan& plan,
                                     const Queue* queue) {
  if (!plan.pool) return nullptr;
  Block* block = plan.bin ? plan.pool->takeIdle(*plan.bin, plan.size) : nullptr;
  if (!block && queue && queue->inOrder()) {
    if (Block* freed = reuseFreedOn(state, *queue, request, plan, Pool::sizeClass(plan.size)))
      return freed;
  }
  if (!block && plan.bin && plan.bin->openSlab) block = state.heap.carve(*plan.bin->openSlab, plan);
  if (!block && plan.pool->hasGaps()) block = state.heap.takeGap(plan, request.kind);
  return block ? state.handOut(*block, request.size) : nullptr;
}

Block* lockAndReusePooled(State& state, const UsmRequest& request, const Plan& plan,
                          const Queue* queue, When freeRetired) {
  State::Lock lock(state);
  Block* block = reusePooled(state, request, plan, queue);
  state.unlockAndFreeRetired(lock, freeRetired);
  return block;
}

/// Tries to meet the request from the deferred frees, and waits briefly if there is a backlog.
Block* reuseDeferred(State& state, const UsmRequest& request, const Plan& plan,
                     const Queue* queue) {
  constexpr size_t kMaxPendingToSkip = 4;
  resumePostponedFrees(state);
  State::Lock lock(state);
  state.recycleNewestFinishedFrees(kMaxPendingToSkip);
  Block* block = reusePooled(state, request, plan, queue);
  const bool hasBacklog = !block && isBacklogged(state, request.size);
  // A last resort: a larger block wastes room, and in an out-of-order queue later commands must
  // then wait for the block's free.
  if (hasBacklog && queue && plan.pool)
    block = reuseFreedOn(state, *queue, request, plan, std::max(plan.size, 2 * plan.size));
  state.unlockAndFreeRetired(lock, When::IfNonBlocking);
  if (block || !hasBacklog) return block;
  throttleAllocation(state, request.size);
  return lockAndReusePooled(state, request, plan, queue, When::IfNonBlocking);
}

/// The second attempt, after a new slab has failed with `failure`. The memory that is missing may
/// be in deferred frees or in idle slabs, or the request may fit without its rounding.
Result<Block*> reclaimAndRetry(State& state, const UsmRequest& request, const Plan& plan,
                               const Queue* queue, Status failure, bool poolIsFull) {
  const Device& device = deviceFor(state, request.kind);
  State::Lock lock(state);
  Block* block =
      poolIsFull && queue ? reuseFreedOn(state, *queue, request, plan, SIZE_MAX) : nullptr;
  const bool canWaitHelp =
      !poolIsFull || fitsIn(plan.pool->capacity(), plan.pool->used.now, request.size);
  state.unlockAndFreeRetired(lock, When::IfDevicesIdle);
  if (block) return block;
  if (!canWaitHelp) return explainFailure(state, std::move(failure), request, device);

  awaitDeferredFrees(state, poolIsFull ? plan.pool : nullptr);
  block = lockAndReusePooled(state, request, plan, queue, When::IfDevicesIdle);
  if (block) return block;
  if (!poolIsFull) freeIdleSlabsOfAllContexts();
  const Plan unrounded{plan.pool, request.size, plan.alignment, nullptr};
  auto result = allocateInNewSlab(state, request, unrounded, poolIsFull);
  if (result.ok()) return result;
  return explainFailure(state, result.takeStatus(), request, device);
}

/// For when the pool has no block ready.
[[gnu::noinline]] Result<Block*> obtainBlockSlowly(State& state, const UsmRequest& request,
                                                   const Plan& plan, const Queue* queue) {
  // The context has been exposed, so no allocation will take from the sync pools again.
  if (!plan.pool) {
    emptySyncPools(state);
    state.hasStoppedPooling = state.context.freeAwaitsUsers();
  }
  if (state.deferred.bytes() != 0) {
    if (Block* block = reuseDeferred(state, request, plan, queue)) return block;
  }
  const Device& device = deviceFor(state, request.kind);
  bool poolIsFull = false;
  auto result = allocateInNewSlab(state, request, plan, poolIsFull);
  if (result.ok()) return result;
  Status failure = result.takeStatus();
  const bool canNeverFit = request.size > device.get<UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE>() ||
                           (poolIsFull && request.size > plan.pool->limits().mostReserved);
  if (canNeverFit || (!isOutOfMemory(failure.code()) && plan.size == request.size))
    return explainFailure(state, std::move(failure), request, device);
  return reclaimAndRetry(state, request, plan, queue, std::move(failure), poolIsFull);
}

}  // namespace

Result<Block*> obtainBlock(State& state, const UsmRequest& request, Pool* pool,
                           const Queue* queue) {
  State::Lock lock(state);
  if (!state.deferred.empty()) state.recycleFinishedFrees(kSkipFew);
  if (!pool && (Context::kPoolsWhenExposed || !state.context.isExposed()))
    pool = state.pools.of(state.context, deviceFor(state, request.kind)).syncPool.get();
  const Plan plan = planBlock(request, pool);
  Block* idle = plan.bin ? plan.pool->takeIdle(*plan.bin, plan.size) : nullptr;
  Block* block =
      idle ? state.handOut(*idle, request.size) : reusePooled(state, request, plan, queue);
  state.unlockAndFreeRetired(lock, When::IfNonBlocking);
  if (block) return block;
  return obtainBlockSlowly(state, request, plan, queue);
}

Result<void*> allocate(State& state, const UsmRequest& request, Pool* pool) {
  if (!Context::kPoolsWhenExposed && state.hasStoppedPooling && !pool) {
    if (void* memory = tryAllocateUnpooled(state, request)) return memory;
  }
  UR_TRY_ASSIGN(const Block* block, obtainBlock(state, request, pool, nullptr));
  void* memory = reinterpret_cast<void*>(block->start);
  return pool && pool->zeroes() ? zeroOrFree(state, memory, request) : memory;
}

Status explainFailure(State& state, Status failure, const UsmRequest& request,
                      const Device& device) {
  const uint64_t limit = device.get<UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE>();
  if (request.size > limit && failure.code() != UR_RESULT_ERROR_UNSUPPORTED_FEATURE) {
    return std::move(failure)
        .withCode(UR_RESULT_ERROR_INVALID_USM_SIZE)
        .because("{} bytes exceed the largest allocation on {}, {} bytes", request.size,
                 device.name(), limit);
  }
  std::string usage;
  if (isOutOfMemory(failure.code())) {
    State::Lock lock(state);
    const size_t live = state.heap.liveBytes(), deferred = state.deferred.bytes();
    const size_t all = state.heap.book().nativeBytes();
    lock.unlock();
    usage = format(
        "; {}, and this context has {} bytes live, {} pooled, and {} freed but in use by "
        "unfinished commands",
        describeFreeMemory(request.kind, device), live, all - std::min(all, live + deferred),
        deferred);
  }
  return std::move(failure).because(
      "{} bytes of {} with alignment {} were asked for; {} has {} bytes, and at most {} in one "
      "allocation{}",
      request.size, nameOf(request.kind.type), request.alignment, device.name(),
      device.get<UR_DEVICE_INFO_GLOBAL_MEM_SIZE>(), limit, usage);
}

}  // namespace urchin::usm
