// Stream-ordered allocation. A pool keeps accounts; each block has addresses of its own.
#include <algorithm>
#include <array>

#include "memory.hpp"
#include "streams.hpp"

namespace stand_in {

/// The step in which a pool grows and shrinks, unless its maximum is less.
constexpr size_t poolStep = 32 * MiB;

struct Pool : Object {
  static constexpr const char* noun = "memory pool";
  static constexpr CudaStandInKind kind = CUDA_STAND_IN_POOLS;
  static constexpr CUresult stale = CUDA_ERROR_INVALID_VALUE;

  /// A freed block whose stream has not reached the free, and that no allocation has taken over.
  struct Leaving {
    uint64_t start;
    size_t size;
    uint64_t stream;
    Ref<Task> task;
  };

  /// The bytes that the stream cannot reuse. No stream has the handle 0.
  size_t heldFrom(uint64_t stream) {
    std::erase_if(leaving, [](const Leaving& block) { return block.task->done; });
    size_t held = used;
    for (const Leaving& block : leaving)
      if (block.stream != stream) held += block.size;
    return held;
  }

  void trim(size_t keep) {
    if (keep >= reserved->bytes()) return;
    reserved->resize(std::min(reserved->bytes(), roundUp(std::max(keep, heldFrom(0)), poolStep)));
  }

  int device = 0;
  size_t limit = deviceMemory;
  Ref<Access> access;
  Ref<Charge> reserved;
  uint64_t used = 0;
  uint64_t usedHigh = 0;
  uint64_t reservedHigh = 0;
  uint64_t releaseThreshold = 0;
  /// Indexed by the three reuse attributes.
  std::array<int, 4> reuse{0, 1, 1, 1};
  std::vector<Leaving> leaving;
};

namespace {

struct LivePools : std::set<Ref<Pool>> {};

/// Reserves room for a block, and returns the frees that its allocation has to wait for.
Tasks makeRoom(Pool& pool, size_t size, const Stream& stream) {
  REFUSE_UNLESS(size <= pool.limit - pool.used, OUT_OF_MEMORY, Nobody,
                "%zu bytes exceed the %zu left in the pool", size, pool.limit - pool.used);
  const auto stepsFor = [&](size_t bytes) {
    return std::max(bytes, std::min(pool.limit, roundUp(bytes, poolStep)));
  };
  size_t needed = stepsFor(pool.heldFrom(stream.handle) + size);
  size_t obtainable =
      pool.reserved->bytes() + deviceMemory - the<AddressSpace>().usedBytes[pool.device];
  Tasks frees;
  if (needed > std::min(pool.limit, obtainable)) {
    REFUSE_UNLESS(pool.reuse[CU_MEMPOOL_ATTR_REUSE_ALLOW_INTERNAL_DEPENDENCIES], OUT_OF_MEMORY,
                  Nobody, "the pool is full until other streams reach their frees");
    for (const Pool::Leaving& block : pool.leaving) frees.push_back(block.task);
    needed = stepsFor(pool.used + size);
  }
  pool.reserved->resize(std::max(needed, pool.reserved->bytes()));
  pool.reservedHigh = std::max(pool.reservedHigh, pool.reserved->bytes());
  return frees;
}

Ref<Allocation> takeBlock(const Ref<Pool>& pool, size_t size, const Stream& stream) {
  auto& space = the<AddressSpace>();
  auto reusable = std::ranges::find_if(pool->leaving, [&](const Pool::Leaving& block) {
    return block.stream == stream.handle && block.size == size;
  });
  if (reusable != pool->leaving.end()) {
    auto block = space.holding(reusable->start);
    pool->leaving.erase(reusable);
    block->released = false;
    return block;
  }
  return space.add({.kind = Allocation::Kind::Pooled,
                    .start = space.reserve(size, 256),
                    .size = size,
                    .device = pool->device,
                    .storage = std::make_shared<Storage>(size),
                    .access = pool->access,
                    .pool = pool,
                    .usable = false});
}

bool isReuseAttribute(CUmemPool_attribute which) {
  return which >= CU_MEMPOOL_ATTR_REUSE_FOLLOW_EVENT_DEPENDENCIES &&
         which <= CU_MEMPOOL_ATTR_REUSE_ALLOW_INTERNAL_DEPENDENCIES;
}

}  // namespace

uint64_t handleOf(const Pool& pool) { return pool.handle; }

void freePooledNow(const Ref<Allocation>& allocation) {
  allocation->released = true;
  allocation->pool->used -= allocation->size;
  the<AddressSpace>().allocations.erase(allocation->start);
}

void shrinkPools() {
  for (const Ref<Pool>& pool : the<LivePools>())
    pool->trim(pool->releaseThreshold / poolStep * poolStep);
}

}  // namespace stand_in

using namespace stand_in;

CUresult cuMemPoolCreate(CUmemoryPool* out, const CUmemPoolProps* properties) {
  return enter(__func__, [&] {
    int device = checkedDevice(at(properties).location);
    REQUIRE(out && properties->allocType == CU_MEM_ALLOCATION_TYPE_PINNED,
            "a null result, or a type other than pinned");
    REQUIRE(!properties->win32SecurityAttributes &&
                std::ranges::all_of(properties->reserved, std::logical_not()),
            "reserved fields are not zero");
    REQUIRE(!properties->maxSize || the<Settings>().version >= 12020,
            "maxSize is a reserved field before CUDA 12.2");
    auto pool = create<Pool>();
    pool->device = device;
    if (properties->maxSize)
      pool->limit = roundUp(std::min(properties->maxSize, deviceMemory), granularity);
    pool->access = std::make_shared<Access>(Access{{device, CU_MEM_ACCESS_FLAGS_PROT_READWRITE}});
    pool->reserved = std::make_shared<Charge>(device, 0);
    the<LivePools>().insert(pool);
    give(*out, *pool);
  });
}

CUresult cuMemPoolDestroy(CUmemoryPool handle) {
  return enter<Entry::Destroying>(__func__, [&] {
    auto pool = find<Pool>(handle);
    the<LivePools>().erase(pool);
    destroy(*pool);
  });
}

CUresult cuMemPoolGetAttribute(CUmemoryPool handle, CUmemPool_attribute which, void* value) {
  return enter(__func__, [&] {
    auto pool = find<Pool>(handle);
    if (isReuseAttribute(which)) {
      at(static_cast<int*>(value)) = pool->reuse[which];
      return;
    }
    uint64_t& out = at(static_cast<uint64_t*>(value));
    switch (which) {
      case CU_MEMPOOL_ATTR_RELEASE_THRESHOLD: out = pool->releaseThreshold; break;
      case CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT: out = pool->reserved->bytes(); break;
      case CU_MEMPOOL_ATTR_RESERVED_MEM_HIGH: out = pool->reservedHigh; break;
      case CU_MEMPOOL_ATTR_USED_MEM_CURRENT: out = pool->used; break;
      case CU_MEMPOOL_ATTR_USED_MEM_HIGH: out = pool->usedHigh; break;
      default: REQUIRE(false, "unknown attribute %d", which);
    }
  });
}

CUresult cuMemPoolSetAttribute(CUmemoryPool handle, CUmemPool_attribute which, void* value) {
  return enter(__func__, [&] {
    auto pool = find<Pool>(handle);
    if (isReuseAttribute(which)) {
      pool->reuse[which] = at(static_cast<int*>(value)) != 0;
      return;
    }
    uint64_t given = at(static_cast<uint64_t*>(value));
    REQUIRE(!given || which == CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, "attribute %d cannot be %lu",
            which, given);
    switch (which) {
      case CU_MEMPOOL_ATTR_RELEASE_THRESHOLD: pool->releaseThreshold = given; break;
      case CU_MEMPOOL_ATTR_RESERVED_MEM_HIGH: pool->reservedHigh = pool->reserved->bytes(); break;
      case CU_MEMPOOL_ATTR_USED_MEM_HIGH: pool->usedHigh = pool->used; break;
      default: REQUIRE(false, "attribute %d cannot be set", which);
    }
  });
}

CUresult cuMemPoolSetAccess(CUmemoryPool handle, const CUmemAccessDesc* grants, size_t count) {
  return enter(__func__, [&] {
    auto pool = find<Pool>(handle);
    for (const CUmemAccessDesc& grant : std::span(&at(grants), count)) {
      int device = checkedDevice(grant.location);
      REQUIRE(grant.flags == CU_MEM_ACCESS_FLAGS_PROT_READWRITE ||
                  (grant.flags == CU_MEM_ACCESS_FLAGS_PROT_NONE && device != pool->device),
              "device %d cannot have access %d to this pool", device, grant.flags);
      (*pool->access)[device] = grant.flags;
    }
  });
}

CUresult cuMemPoolTrimTo(CUmemoryPool pool, size_t keep) {
  return enter(__func__, [&] { find<Pool>(pool)->trim(keep); });
}

CUresult cuMemAllocFromPoolAsync(CUdeviceptr* out, size_t size, CUmemoryPool poolHandle,
                                 CUstream streamHandle) {
  return enter(__func__, [&] {
    auto pool = find<Pool>(poolHandle);
    auto stream = anyStream(streamHandle);
    at(out) = 0;
    if (size == 0) return;
    Tasks frees = makeRoom(*pool, size, *stream);
    auto block = takeBlock(pool, size, *stream);
    pool->used += size;
    pool->usedHigh = std::max(pool->usedHigh, pool->used);
    stream->enqueue({.atEnd = [block](Task&) { block->usable = true; }}, frees);
    *out = block->start;
  });
}

CUresult cuMemFreeAsync(CUdeviceptr address, CUstream handle) {
  return enter<Entry::Destroying>(__func__, [&] {
    auto stream = anyStream(handle);
    if (!address) return;
    auto block = allocationToFree(address, {Allocation::Kind::Pooled, Allocation::Kind::Device});
    block->released = true;
    ++block->pendingFrees;
    auto retire = [block](Task&) {
      block->usable = false;
      if (--block->pendingFrees == 0 && block->released)
        the<AddressSpace>().allocations.erase(block->start);
    };
    auto task = stream->enqueue({.atEnd = retire});
    if (!block->pool) return;
    block->pool->used -= block->size;
    block->pool->leaving.push_back({block->start, block->size, stream->handle, task});
  });
}
