#include "core/usm/release.hpp"

#include "base/on_exit.hpp"
#include "core/backend.hpp"
#include "core/threading/event_callbacks.hpp"
#include "core/usm/lookup.hpp"
#include "core/usm/unpooled.hpp"

namespace urchin::usm {
namespace {

/// For a pointer that starts no live block: fails, unless the application got it from the driver.
[[gnu::noinline]] Result<Block*> takeBackUnrecorded(State& state, void* pointer, size_t* liveSize) {
  const UsmAllocation found = findAllocation(state, pointer);
  if (!found.base) {
    return fail(UR_RESULT_ERROR_INVALID_VALUE,
                "{} is not an allocation of this context, or was already freed", pointer);
  }
  if (found.base != pointer) {
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "{} is inside the allocation at {}, not its start",
                pointer, found.base);
  }
  if (liveSize) *liveSize = found.size;
  AddressBook::Draft draft = AddressBook::draft({.kind = {found.type, nullptr},
                                                 .size = found.size,
                                                 .native = pointer,
                                                 .nativeSize = found.size,
                                                 .start = reinterpret_cast<uintptr_t>(pointer)});
  const std::lock_guard lock(state);
  // Another thread may be freeing the same pointer.
  if (state.heap.book().hasNative(pointer))
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "{} was already freed", pointer);
  return &state.record(std::move(draft), found.size);
}

/// Whether the block will go to a driver's free that itself waits for the application's commands.
bool isProtectedByDriver(State& state, const Block& block) {
  const std::lock_guard lock(state);
  const Slab& slab = *block.slab;
  return state.context.freeAwaitsUsers() && !slab.isApplicationMemory &&
         (!slab.pool || slab.pool->isSyncPool());
}

/// Gives a free the fences of the commands that may touch its block. If `mayWait`, this also waits
/// for the commands that were certainly given the block.
Status fenceUsers(State& state, DeferredFree& entry, bool mayWait) {
  const Block& block = *entry.block;
  QueueSet& queues = state.queues;
  UR_TRY(queues.gatherWork());
  // The epoch is read after `gatherWork`, since one fence can stand for commands that were
  // submitted before this free and for others that were submitted during it.
  entry.freedAt = queues.work().now();
  PendingWork::Users users;
  if (!queues.work().empty())
    users = queues.work().findUsersOfRange(block.start, block.size, block.allocatedAt);
  entry.fences = std::move(users.certain);
  bool hasWaited = false;
  for (const auto& fence : entry.fences) {
    if (!mayWait || fence->done()) continue;
    fence->wait();
    hasWaited = true;
  }
  if (hasWaited)
    UR_LOG(adapterLog, Perf,
           "urUSMFree had to wait for a command; wait first, or free in queue order");
  entry.fences.insert(entry.fences.end(), users.possible.begin(), users.possible.end());
  if (block.earlierFree) entry.fences.push_back(block.earlierFree);
  if (!queues.hasExposed() || isProtectedByDriver(state, block)) return {};
  return queues.fenceExposed(entry.fences);
}

/// Frees a block that has been taken back while commands may be running.
[[gnu::noinline]] Status freeWhenUnused(State& state, Block& block, size_t liveSize,
                                        bool isInternal) {
  // After a failure the application still has the block, and may try again.
  OnExit restore([&] { undoBeginFree(state, block, liveSize); });
  DeferredFree entry{
      .block = &block, .awaitsIndirectCommands = true, .awaitsBufferKernels = isInternal};
  DeferredFrees::Items one;
  if (insideDriverCallback()) {
    one.push_back(std::move(entry));
    restore.cancel();
    const std::lock_guard lock(state);
    state.deferred.postpone(one);
    return {};
  }
  UR_TRY(fenceUsers(state, entry, true));
  if (!state.pollFinished(entry)) one.push_back(std::move(entry));
  restore.cancel();
  State::Lock lock(state);
  if (!state.deferred.empty()) state.recycleFinishedFrees(kSkipFew);
  if (one.empty()) {
    state.recycle(block);
  } else {
    state.defer(one);
  }
  state.unlockAndFreeRetired(lock, When::IfDevicesIdle);
  return {};
}

}  // namespace

void dropAdvice(State& state, Block& freed) noexcept {
  if (std::exchange(freed.hasAdvice, false))
    state.context.dropAdvice(reinterpret_cast<void*>(freed.start), freed.size);
}

Result<Block*> beginFree(State& state, void* pointer, size_t* liveSize) {
  // Without this check, a pool could keep memory that the driver has already freed.
  if (Context::kPoolsWhenExposed && state.context.isExposed()) [[unlikely]]
    forgetIfFreedInDriver(state, pointer);
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  State::Lock lock(state);
  Block* block = state.heap.book().blockAt(address);
  if (block && block->start == address && block->isLive()) [[likely]] {
    if (liveSize) *liveSize = block->liveSize;
    state.heap.markFreed(*block);
    state.queues.work().advance();
    // A driver's callback must not call the driver, so there the advice is dropped later.
    if (block->hasAdvice && !insideDriverCallback()) [[unlikely]] {
      lock.unlock();
      dropAdvice(state, *block);
    }
    return block;
  }
  lock.unlock();
  return takeBackUnrecorded(state, pointer, liveSize);
}

void undoBeginFree(State& state, Block& block, size_t liveSize) noexcept {
  const std::lock_guard lock(state);
  state.heap.markLive(block, liveSize);
}

Status freeBlock(State& state, void* pointer, bool isInternal) {
  if (!pointer) return {};
  if (!Context::kPoolsWhenExposed && state.hasStoppedPooling && tryFreeUnpooled(state, pointer))
    return {};
  size_t liveSize = 0;
  UR_TRY_ASSIGN(Block * block, beginFree(state, pointer, &liveSize));
  if (!state.queues.isKnownIdle() || state.queues.hasExposed() || block->earlierFree ||
      insideDriverCallback())
    return freeWhenUnused(state, *block, liveSize, isInternal);
  State::Lock lock(state);
  state.recycle(*block);
  if (!state.deferred.empty()) state.recycleFinishedFrees(kSkipFew);
  state.unlockAndFreeRetired(lock, When::IfDevicesIdle);
  return {};
}

void freeQuietly(State& state, void* pointer) noexcept try {
  try {
    if (freeBlock(state, pointer, true).ok()) return;
  } catch (...) {
    // There was no host memory for the fences.
  }
  // The caller cannot try again, so this waits for all work instead of fencing it. A driver's
  // callback must not wait, so there the block is leaked.
  if (insideDriverCallback()) return;
  state.queues.drain();
  auto block = beginFree(state, pointer);
  if (!block.ok()) return warnOfLeak(block.takeStatus());
  State::Lock lock(state);
  state.recycle(**block);
  state.unlockAndFreeRetired(lock, When::Now);
} catch (...) {
  // There is no host memory with which to record the free.
}

void resumePostponedFrees(State& state) noexcept try {
  while (state.deferred.hasPostponed() && !insideDriverCallback()) {
    DeferredFrees::Items one;
    const OnExit endResuming([&] {
      const std::lock_guard lock(state);
      state.deferred.endResuming(one);
    });
    {
      const std::lock_guard lock(state);
      state.deferred.beginResuming(one);
    }
    if (one.empty() || !fenceUsers(state, one.front(), false).ok()) return;
    dropAdvice(state, *one.front().block);
    const std::lock_guard lock(state);
    state.deferred.uncountResumed(one);
    state.defer(one);
  }
} catch (...) {
  // The host is out of memory. The free stays postponed, and a later call tries again.
}

}  // namespace urchin::usm
