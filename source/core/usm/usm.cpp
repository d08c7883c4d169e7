// The books: which allocation a pointer is in, and which pools a device has.
#include <algorithm>

#include "base/extent.hpp"
#include "core/backend.hpp"
#include "core/usm/known_ranges.hpp"

namespace urchin {
namespace {

Status refuseOverrun(size_t size, size_t offset, size_t allocated, const void* base) {
  return fail(UR_RESULT_ERROR_INVALID_SIZE,
              "{} bytes at offset {} exceed the {}-byte allocation at {}", size, offset, allocated,
              base);
}

}  // namespace

Usm::Booking Usm::book(Slab slab) {
  Slabs slabs;
  Blocks blocks;
  return {slabs.extract(slabs.emplace(0, std::move(slab))),
          blocks.extract(blocks.try_emplace(0).first)};
}

Block& Usm::enter(Booking booking, size_t size) noexcept {
  Slab& slab = booking.slab.mapped();
  booking.slab.key() = slab.key = reinterpret_cast<uintptr_t>(slab.native);
  if (slab.native) {
    forgetStale(slab.key, slab.nativeSize);
    nativeBytes_ += slab.nativeSize;
    ++nativeVersion_;
  }
  Block& block = booking.block.mapped();
  block.slab = &slab;
  block.size = size;
  booking.block.key() = block.start = slab.start + slab.carved;
  slab.carved += size;
  slab.busyBlocks = 1;
  slabs_.insert(std::move(booking.slab));
  blocksOf(slab).insert(std::move(booking.block));
  return block;
}

Usm::Slabs::node_type Usm::extract(Slab& slab) {
  auto entry = slabs_.lower_bound(slab.key);
  while (&entry->second != &slab) ++entry;
  nativeBytes_ -= slab.nativeSize;
  return slabs_.extract(entry);
}

Block* Usm::blockAt(uintptr_t address, bool outermost) {
  const auto among = [address](Blocks& blocks) -> Block* {
    auto entry = blocks.lower_bound(address);
    if (entry != blocks.end() && entry->first == address) [[likely]]
      return &entry->second;
    if (entry == blocks.begin()) return nullptr;
    Block& block = (--entry)->second;
    return address - block.start < block.size ? &block : nullptr;
  };
  if (!innerBlocks_.empty() && !outermost) [[unlikely]] {
    Block* inner = among(innerBlocks_);
    // A gap is the outer block's memory. So is a freed inner block, once its pool has gone.
    if (inner && inner->state != Block::State::Gap && (inner->used != 0 || inner->slab->pool))
      return inner;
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
            slab.pool && !slab.pool->isOrdinary() ? slab.pool : nullptr};
  }
  lock.unlock();
  return findInDriver(pointer);
}

UsmAllocation Usm::find(const void* pointer, bool outermost) {
  if (context_.isExposed()) confirmWithDriver(pointer);
  return locate(pointer, outermost);
}

[[gnu::noinline]] void Usm::confirmWithDriver(const void* pointer, bool typeOnly) {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  std::unique_lock lock(mutex_);
  const Block* block = blockAt(address, true);
  // The application could free only a pointer that the driver itself gave out.
  if (!block || block->used == 0 || !block->slab->isOneBlock() || !context_.canFindNative()) return;
  const Epoch allocated = block->allocated;
  const uint64_t id = block->slab->nativeId;
  const UsmAllocation ours{block->slab->kind.type, block->slab->native, block->slab->nativeSize};
  // A driver's pool need not describe its allocations one by one.
  typeOnly = (typeOnly && id == 0) || block->slab->source;
  lock.unlock();
  if (typeOnly) {
    if (context_.nativeType(pointer) == ours.type) return;
  } else if (id != 0) {
    if (context_.nativeId(pointer) == id) return;
  } else if (const UsmAllocation found = context_.findNative(pointer);
             found.type == ours.type && found.base == ours.base && found.size == ours.size) {
    return;
  }
  const Access access(*this, DriverFrees::IfQuick);
  block = blockAt(address, true);
  if (block && block->used != 0 && block->allocated == allocated) forget(*block->slab);
}

void Usm::forgetStale(uintptr_t start, size_t size) {
  for (auto after = blocks_.lower_bound(start + size); after != blocks_.begin();) {
    const Block& block = std::prev(after)->second;
    if (block.start + block.size <= start) return;
    forget(*block.slab);
    after = blocks_.lower_bound(start + size);
  }
}

void Usm::forget(Slab& slab) {
  // Some of it is in deferred frees only if the application has freed that twice.
  if (!slab.isOneBlock() || blockAt(slab.start, true)->used == 0) dropDeferredOf(slab);
  queues_.work().advance();
  slab.native = nullptr;
  retire(slab);
}

bool Usm::hasNative(const void* native) {
  const std::lock_guard lock(mutex_);
  return slabs_.contains(reinterpret_cast<uintptr_t>(native));
}

Status Usm::query(const void* pointer, ur_usm_alloc_info_t name,
                  const Reply<ur_usm_alloc_info_t>& reply) {
  if (context_.isExposed()) [[unlikely]]
    confirmWithDriver(pointer, name == UR_USM_ALLOC_INFO_TYPE);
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
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  if (size != 0) UR_TRY(checkOwnRange(address, size));
  if (const std::lock_guard lock(mutex_); blockAt(address, true)) return {};
  const UsmAllocation found = findInDriver(pointer);
  const size_t offset = address - reinterpret_cast<uintptr_t>(found.base);
  if (!found.base || fitsIn(found.size, offset, size)) return {};
  return refuseOverrun(size, offset, found.size, found.base);
}

Status Usm::checkOwnRange(uintptr_t address, size_t size) {
  KnownRanges& known = KnownRanges::ofThread();
  if (known.areOf(queues_.work().now()) && known.contain(address, size)) return {};
  const auto accept = [&](uintptr_t start, size_t extent) {
    known.add(queues_.work().now(), start, extent);
    return Status();
  };
  for (bool isConfirmed = false;; isConfirmed = true) {
    std::unique_lock lock(mutex_);
    const auto after = blocks_.upper_bound(address);
    const Block* block = after == blocks_.begin() ? nullptr : &std::prev(after)->second;
    const uintptr_t end = block ? block->start + block->size : 0;
    if (address >= end)
      return accept(end, (after == blocks_.end() ? SIZE_MAX : after->first) - end);

    const size_t offset = address - block->start;
    const size_t used = block->used;
    void* base = reinterpret_cast<void*>(block->start);
    if (fitsIn(used, offset, size)) return accept(block->start, used);
    lock.unlock();
    if (used == 0) {
      return fail(UR_RESULT_ERROR_INVALID_VALUE, "{} is in memory that has been freed",
                  reinterpret_cast<void*>(address));
    }
    if (isConfirmed) return refuseOverrun(size, offset, used, base);
    confirmWithDriver(reinterpret_cast<void*>(address));
  }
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
  const auto start = reinterpret_cast<uintptr_t>(buffer.pMem);
  Booking booking = book({.kind = {found.type, found.device},
                          .device = Ref(found.device),
                          .size = buffer.size,
                          .pool = &pool,
                          .start = start,
                          .isSplit = true,
                          .isTheApplications = true});
  booking.block = draftSplitBlock();
  const auto overlaps = [&] {
    const auto [first, end] = slabs_.equal_range(0);
    return std::any_of(first, end, [&](const auto& entry) {
      const Slab& other = entry.second;
      return other.start < start + buffer.size && start < other.start + other.size;
    });
  };
  // An earlier pool here lasts until its frees have happened.
  if (settled(overlaps)) awaitDeferred();
  const std::lock_guard lock(mutex_);
  if (overlaps()) {
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "another pool still uses the memory at {}",
                buffer.pMem);
  }
  pool.fixed_ = true;
  pool.limits_.largestKept = SIZE_MAX;
  if (buffer.size == 0) return {};
  pool.addReserved(buffer.size);
  makeGap(enter(std::move(booking), buffer.size));
  return {};
}

std::vector<void*> Usm::nativeAllocations() {
  const std::lock_guard lock(mutex_);
  std::vector<void*> natives;
  for (const auto& [key, slab] : slabs_) {
    if (slab.native && slab.state != Slab::State::Retired) natives.push_back(slab.native);
  }
  return natives;
}

}  // namespace urchin
