#include "core/usm/usm.hpp"

#include <mutex>

#include "core/backend.hpp"

namespace urchin {

Result<void*> Usm::allocateOn(Queue& queue, ur_usm_type_t type, size_t size, Pool* pool,
                              Submission& submission) {
  return usm::allocateOn(state_, queue, type, size, pool ? *pool : currentPool(queue.device()),
                         submission);
}

void Usm::noteAdvice(const void* pointer) {
  const std::lock_guard lock(state_);
  if (usm::Block* block = state_.heap.book().blockAt(reinterpret_cast<uintptr_t>(pointer)))
    block->hasAdvice = true;
}

Pool& Usm::defaultPool(Device& device) {
  const std::lock_guard lock(state_);
  return *state_.pools.of(state_.context, device).defaultAsyncPool;
}

Pool& Usm::currentPool(Device& device) {
  const std::lock_guard lock(state_);
  const auto& pools = state_.pools.of(state_.context, device);
  return pools.chosenAsyncPool ? *pools.chosenAsyncPool : *pools.defaultAsyncPool;
}

void Usm::setCurrentPool(Device& device, Pool& pool) {
  const std::lock_guard lock(state_);
  state_.pools.of(state_.context, device).chosenAsyncPool = &pool;
}

Status Usm::placePool(Pool& pool, const ur_usm_pool_buffer_desc_t& buffer) {
  const UsmAllocation found = find(buffer.pMem);
  if (!found.base || found.type != buffer.memType) {
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "the pool's memory at {} is {}, not {}", buffer.pMem,
                nameOf(found.type), nameOf(buffer.memType));
  }
  UR_TRY(checkRange(buffer.pMem, buffer.size));
  const auto start = reinterpret_cast<uintptr_t>(buffer.pMem);
  auto draft = usm::AddressBook::draft({.kind = {found.type, found.device},
                                        .device = usm::holdDevice(found.device),
                                        .size = buffer.size,
                                        .pool = &pool,
                                        .start = start,
                                        .isSplit = true,
                                        .isApplicationMemory = true});
  draft.blockNode = usm::AddressBook::draftSplitBlock();
  const auto isTaken = [&] { return state_.heap.book().hasPoolIn(start, buffer.size); };
  // A destroyed pool keeps its range until its deferred frees have finished.
  if (recycleThenRun(isTaken)) usm::awaitDeferredFrees(state_);
  const std::lock_guard lock(state_);
  if (isTaken()) {
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "another pool still uses the memory at {}",
                buffer.pMem);
  }
  pool.confineToApplicationMemory();
  if (buffer.size != 0) state_.heap.placeInApplicationMemory(std::move(draft));
  return {};
}

void Usm::trim(Pool& pool, size_t reservedToKeep) {
  usm::resumePostponedFrees(state_);
  usm::State::Lock lock(state_);
  state_.recycleFinishedFrees(usm::kSkipAll);
  state_.heap.shrink(pool, reservedToKeep);
  state_.unlockAndFreeRetired(lock, usm::When::IfDevicesIdle);
}

void Usm::detach(Pool& pool) noexcept {
  usm::State::Lock lock(state_);
  state_.recycleFinishedFrees(pool.deferredBlocks != 0 ? usm::kSkipAll : usm::kSkipFew);
  state_.heap.shrink(pool, 0);
  state_.pools.unchoose(pool);
  // This visits every slab of the context, so it is skipped if the pool can have none left.
  if (pool.reserved.now != 0 || pool.driverPool()) state_.heap.detachSlabsOf(pool);
  state_.unlockAndFreeRetired(lock, usm::When::IfDevicesIdle);
}

bool Usm::freeAllUnused() noexcept {
  usm::awaitDeferredFrees(state_);
  usm::freeIdleSlabs(state_, usm::When::IfDevicesIdle);
  return state_.heap.retiredBytes() == 0;
}

bool Usm::hasNative(const void* native) {
  const std::lock_guard lock(state_);
  return state_.heap.book().hasNative(native);
}

std::vector<void*> Usm::nativeAllocations() {
  const std::lock_guard lock(state_);
  return state_.heap.book().nativeAllocations();
}

}  // namespace urchin
