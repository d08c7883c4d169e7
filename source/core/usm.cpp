// The books: which allocation a pointer is in, and which pools a device has.
#include <algorithm>

#include "base/extent.hpp"
#include "core/backend.hpp"
#include "core/event_callbacks.hpp"

namespace urchin {

void Usm::unlockAndFree(Frees frees) noexcept {
  Slabs discarded;
  if (!Context::kFreeWaits || (frees == Frees::Now && !insideDriverCallback()))
    discarded.swap(unfreed_);
  hasUnfreed_.store(!unfreed_.empty(), std::memory_order_relaxed);
  mutex_.unlock();
  for (const auto& [native, slab] : discarded) {
    try {
      if (const Status status = context_.freeNative(slab.native, slab.kind); !status.ok())
        warnOfKept(status);
    } catch (...) {
      // There is no memory to say that it failed.
    }
  }
}

Usm::Slabs::node_type Usm::draft(Slab slab) {
  Slabs one;
  return one.extract(one.emplace(nullptr, std::move(slab)));
}

Slab& Usm::enter(Slabs::node_type slab) {
  slab.key() = slab.mapped().key = slab.mapped().native;
  ++nativeVersion_;
  return slabs_.insert(std::move(slab))->second;
}

void Usm::warnOfKept(const Status& failure) {
  // A device that is lost or shut down has no memory to give back.
  if (failure.code() == UR_RESULT_ERROR_DEVICE_LOST ||
      failure.code() == UR_RESULT_ERROR_UNINITIALIZED)
    return;
  UR_LOG(adapterLog, Warning, "memory was not given back: {}", failure.failure().message);
}

Block* Usm::blockAt(uintptr_t address, bool outermost) {
  const auto among = [address](std::map<uintptr_t, Block>& blocks) -> Block* {
    auto entry = blocks.lower_bound(address);
    if (entry != blocks.end() && entry->first == address) [[likely]]
      return &entry->second;
    if (entry == blocks.begin()) return nullptr;
    Block& block = (--entry)->second;
    return address - block.start < block.size ? &block : nullptr;
  };
  if (!innerBlocks_.empty() && !outermost) [[unlikely]] {
    Block* inner = among(innerBlocks_);
    // Once its pool has gone, a freed inner block is the outer one's memory again.
    if (inner && (inner->used != 0 || inner->slab->pool)) return inner;
  }
  return among(blocks_);
}

[[gnu::noinline]] UsmAllocation Usm::findInDriver(const void* pointer) {
  UsmAllocation found = context_.findNative(pointer);
  // The driver also knows the parts of our slabs that are in no block.
  return found.base && hasNative(found.base) ? UsmAllocation() : found;
}

[[gnu::always_inline]] inline UsmAllocation Usm::locate(const void* pointer, bool outermost) {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  std::unique_lock lock(mutex_);
  if (const Block* block = blockAt(address, outermost)) {
    if (address - block->start >= block->used) return {};
    const Slab& slab = *block->slab;
    return {slab.kind.type, reinterpret_cast<void*>(block->start), block->used, slab.kind.device,
            slab.pool && !slab.pool->idleOnDevice_ ? slab.pool : nullptr};
  }
  lock.unlock();
  return findInDriver(pointer);
}

UsmAllocation Usm::find(const void* pointer, bool outermost) { return locate(pointer, outermost); }

bool Usm::hasNative(const void* native) {
  const std::lock_guard lock(mutex_);
  const auto [first, end] = slabs_.equal_range(native);
  return std::any_of(first, end, [](const auto& entry) { return entry.second.native; }) ||
         unfreed_.contains(native);
}

Status Usm::query(const void* pointer, ur_usm_alloc_info_t name,
                  const Reply<ur_usm_alloc_info_t>& reply) {
  const UsmAllocation found = locate(pointer, false);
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

Status Usm::checkRange(const void* pointer, size_t size) {
  const UsmAllocation found = find(pointer, true);
  const size_t offset =
      reinterpret_cast<uintptr_t>(pointer) - reinterpret_cast<uintptr_t>(found.base);
  if (!found.base || fitsIn(found.size, offset, size)) return {};
  return fail(UR_RESULT_ERROR_INVALID_SIZE,
              "{} bytes at offset {} exceed the {}-byte allocation at {}", size, offset, found.size,
              found.base);
}

Usm::DevicePools& Usm::findPools(Device& device) {
  auto& entry = *pools_.try_emplace(&device).first;
  DevicePools& pools = entry.second;
  if (pools.standard) return (recentPools_ = &entry)->second;
  const size_t limit = Adapter::instance().poolLimit();
  pools.ordinary =
      make<Pool>(context_, nullptr, &device, Pool::Limits{.largestKept = limit, .mostIdle = limit});
  pools.ordinary->idleOnDevice_ = &device.root().idleUsmBytes;
  pools.standard = make<Pool>(context_, nullptr, &device, Pool::Limits{.mostIdle = limit});
  return pools;
}

Pool& Usm::defaultPool(Device& device) {
  const std::lock_guard lock(mutex_);
  return *poolsOf(device).standard;
}

Pool& Usm::currentPool(Device& device) {
  const std::lock_guard lock(mutex_);
  const DevicePools& pools = poolsOf(device);
  return pools.chosen ? *pools.chosen : *pools.standard;
}

void Usm::choosePool(Device& device, Pool& pool) {
  const std::lock_guard lock(mutex_);
  poolsOf(device).chosen = &pool;
}

Status Usm::placePool(Pool& pool, const ur_usm_pool_buffer_desc_t& buffer) {
  const UsmAllocation found = find(buffer.pMem);
  if (!found.base || found.type != buffer.memType) {
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "the pool's memory at {} is {}, not {}", buffer.pMem,
                nameOf(found.type), nameOf(buffer.memType));
  }
  UR_TRY(checkRange(buffer.pMem, buffer.size));
  const UsmKind kind{found.type, found.device};
  auto slab = draft({kind, Ref(found.device), nullptr, reinterpret_cast<uintptr_t>(buffer.pMem),
                     buffer.size, 0, 1, &pool});
  Slab* placed = &slab.mapped();
  const auto overlaps = [&](const auto& entry) {
    const Slab& other = entry.second;
    return !other.native && other.start < placed->start + placed->size &&
           placed->start < other.start + other.size;
  };
  // An earlier pool here lasts until its frees have happened.
  if (settled([&] { return std::ranges::any_of(slabs_, overlaps); })) awaitDeferred();
  const std::lock_guard lock(mutex_);
  if (std::ranges::any_of(slabs_, overlaps)) {
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "another pool still uses the memory at {}",
                buffer.pMem);
  }
  pool.carving_[kind] = placed;
  enter(std::move(slab));
  pool.fixed_ = true;
  pool.limits_.largestKept = SIZE_MAX;
  pool.addReserved(buffer.size);
  return {};
}

std::vector<void*> Usm::nativeAllocations() {
  const std::lock_guard lock(mutex_);
  std::vector<void*> natives;
  for (const auto& [key, slab] : slabs_) {
    if (slab.native) natives.push_back(slab.native);
  }
  return natives;
}

}  // namespace urchin
