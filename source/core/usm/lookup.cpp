#include "core/usm/lookup.hpp"

#include "base/extent.hpp"
#include "core/backend.hpp"
#include "core/usm/known_ranges.hpp"

namespace urchin::usm {
namespace {

Status refuseOverrun(size_t size, size_t offset, size_t allocated, const void* base) {
  return fail(UR_RESULT_ERROR_INVALID_SIZE,
              "{} bytes at offset {} exceed the {}-byte allocation at {}", size, offset, allocated,
              base);
}

/// For a pointer that is in none of our blocks. The caller does not hold the lock.
[[gnu::noinline]] UsmAllocation findInDriver(State& state, const void* pointer) {
  const UsmAllocation found = state.context.findNative(pointer);
  if (!found.base) return found;
  // The driver also knows the parts of our slabs that are in no block.
  const std::lock_guard lock(state);
  return state.heap.book().hasNative(found.base) ? UsmAllocation() : found;
}

[[gnu::always_inline]] inline UsmAllocation locate(State& state, const void* pointer) {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  State::Lock lock(state);
  if (const Block* block = state.heap.book().blockAt(address)) {
    if (address - block->start >= block->liveSize) return {};
    const Slab& slab = *block->slab;
    return {slab.kind.type, reinterpret_cast<void*>(block->start), block->liveSize,
            slab.kind.device,
            slab.pool && !slab.pool->isSyncPool() ? static_cast<Pool*>(slab.pool) : nullptr};
  }
  lock.unlock();
  return findInDriver(state, pointer);
}

}  // namespace

UsmAllocation findAllocation(State& state, const void* pointer) {
  if (state.context.isExposed()) forgetIfFreedInDriver(state, pointer);
  return locate(state, pointer);
}

[[gnu::noinline]] void forgetIfFreedInDriver(State& state, const void* pointer, bool typeOnly) {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  Context& context = state.context;
  State::Lock lock(state);
  const Block* block = state.heap.book().outerBlockAt(address);
  // The application can free through the driver only a pointer that the driver itself returned.
  if (!block || !block->isLive() || !block->slab->isOneBlock() || !context.canFindNative()) return;
  const Epoch allocatedAt = block->allocatedAt;
  const uint64_t id = block->slab->nativeId;
  const UsmAllocation ours{block->slab->kind.type, block->slab->native, block->slab->nativeSize};
  // The driver need not give a base and a size for each allocation from one of its pools.
  typeOnly = (typeOnly && id == 0) || block->slab->driverPool;
  lock.unlock();
  if (typeOnly) {
    if (context.nativeType(pointer) == ours.type) return;
  } else if (id != 0) {
    if (context.nativeId(pointer) == id) return;
  } else if (const UsmAllocation found = context.findNative(pointer);
             found.type == ours.type && found.base == ours.base && found.size == ours.size) {
    return;
  }
  lock.lock();
  block = state.heap.book().outerBlockAt(address);
  if (block && block->isLive() && block->allocatedAt == allocatedAt) state.forget(*block->slab);
  state.unlockAndFreeRetired(lock, When::IfNonBlocking);
}

Status queryPointer(State& state, const void* pointer, ur_usm_alloc_info_t name,
                    const Reply<ur_usm_alloc_info_t>& reply) {
  if (state.context.isExposed()) [[unlikely]]
    forgetIfFreedInDriver(state, pointer, name == UR_USM_ALLOC_INFO_TYPE);
  const UsmAllocation found = locate(state, pointer);
  switch (name) {
    case UR_USM_ALLOC_INFO_TYPE: return reply.with<UR_USM_ALLOC_INFO_TYPE>(found.type);
    case UR_USM_ALLOC_INFO_BASE_PTR: return reply.with<UR_USM_ALLOC_INFO_BASE_PTR>(found.base);
    case UR_USM_ALLOC_INFO_SIZE: return reply.with<UR_USM_ALLOC_INFO_SIZE>(found.size);
    case UR_USM_ALLOC_INFO_DEVICE:
      return reply.with<UR_USM_ALLOC_INFO_DEVICE>(handleOf(found.device));
    case UR_USM_ALLOC_INFO_POOL: return reply.with<UR_USM_ALLOC_INFO_POOL>(handleOf(found.pool));
    default: return reply.unsupported();
  }
}

Status checkRange(State& state, const void* pointer, size_t size) {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  if (size != 0) UR_TRY(checkOwnRange(state, address, size));
  if (const std::lock_guard lock(state); state.heap.book().outerBlockAt(address)) return {};
  const UsmAllocation found = findInDriver(state, pointer);
  const size_t offset = address - reinterpret_cast<uintptr_t>(found.base);
  if (!found.base || fitsIn(found.size, offset, size)) return {};
  return refuseOverrun(size, offset, found.size, found.base);
}

Status checkOwnRange(State& state, uintptr_t address, size_t size) {
  KnownRanges& known = KnownRanges::ofThread();
  if (known.areOf(state.queues.work().now()) && known.contain(address, size)) return {};
  const auto accept = [&](uintptr_t start, size_t extent) {
    known.add(state.queues.work().now(), start, extent);
    return Status();
  };
  // Before it refuses an overrun, this checks once that the record is not stale.
  for (bool hasAskedDriver = false;; hasAskedDriver = true) {
    State::Lock lock(state);
    const AddressBook::Region region = state.heap.book().regionAt(address);
    if (!region.block) return accept(region.start, region.size);

    const size_t offset = address - region.start;
    const size_t liveSize = region.block->liveSize;
    if (fitsIn(liveSize, offset, size)) return accept(region.start, liveSize);
    lock.unlock();
    if (liveSize == 0) {
      return fail(UR_RESULT_ERROR_INVALID_VALUE, "{} is in memory that has been freed",
                  reinterpret_cast<void*>(address));
    }
    if (hasAskedDriver)
      return refuseOverrun(size, offset, liveSize, reinterpret_cast<void*>(region.start));
    forgetIfFreedInDriver(state, reinterpret_cast<void*>(address));
  }
}

}  // namespace urchin::usm
