// Getting memory: from a pool if it has some, and otherwise from the driver.
#include <unistd.h>

#include "base/extent.hpp"
#include "base/on_exit.hpp"
#include "core/backend.hpp"
#include "core/threading/event_callbacks.hpp"

namespace urchin {
namespace {

constexpr size_t kPage = 4096;

bool isExhaustion(ur_result_t code) {
  return code == UR_RESULT_ERROR_OUT_OF_RESOURCES || code == UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY ||
         code == UR_RESULT_ERROR_OUT_OF_HOST_MEMORY ||
         code == UR_RESULT_ERROR_MEM_OBJECT_ALLOCATION_FAILURE;
}

/// A size that is too large to round stays as it is, for the driver to refuse.
size_t roundUp(size_t size, size_t powerOfTwo) {
  return std::max(size, size + (-size & (powerOfTwo - 1)));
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

}  // namespace

Status Usm::explain(Status failure, const UsmRequest& request, const Device& device) {
  const uint64_t limit = device.get<UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE>();
  if (request.size > limit && failure.code() != UR_RESULT_ERROR_UNSUPPORTED_FEATURE) {
    return std::move(failure)
        .withCode(UR_RESULT_ERROR_INVALID_USM_SIZE)
        .because("{} bytes exceed the largest allocation on {}, {} bytes", request.size,
                 device.name(), limit);
  }
  std::string usage;
  if (isExhaustion(failure.code())) {
    std::unique_lock lock(mutex_);
    const size_t live = liveBytes_, deferred = deferredBytes_;
    const size_t pooled = nativeBytes_ - std::min(nativeBytes_, live + deferred);
    lock.unlock();
    usage = format(
        "; {}, and this context has {} bytes live, {} pooled, and {} freed but in use by "
        "unfinished commands",
        describeFreeMemory(request.kind, device), live, pooled, deferred);
  }
  return std::move(failure).because(
      "{} bytes of {} with alignment {} were asked for; {} has {} bytes, and at most {} in one "
      "allocation{}",
      request.size, nameOf(request.kind.type), request.alignment, device.name(),
      device.get<UR_DEVICE_INFO_GLOBAL_MEM_SIZE>(), limit, usage);
}

Result<void*> Usm::allocate(const UsmRequest& request, Pool* pool) {
  if (!Context::kPoolsWhenExposed && hasStoppedPooling_ && !pool) {
    if (void* memory = allocateUnpooled(request)) return memory;
  }
  UR_TRY_ASSIGN(const Block* block, obtain(request, pool, nullptr));
  void* memory = reinterpret_cast<void*>(block->start);
  return pool && pool->zeroes() ? zeroed(memory, request) : memory;
}

Result<void*> Usm::zeroed(void* memory, const UsmRequest& request) {
  if (request.kind.type != UR_USM_TYPE_DEVICE) return std::memset(memory, 0, request.size);
  OnExit giveBack([&] { freeQuietly(memory); });
  Ref<Queue> queue;
  Submission submission{UR_COMMAND_USM_FILL, {}, false, false};
  Status status = Queue::create(context_, *request.kind.device, nullptr, queue);
  if (status.ok()) status = enqueue(*queue, Fill::zeros(memory, request.size), submission);
  if (status.ok()) status = queue->finish();
  UR_TRY(std::move(status).because("the pool's memory could not be zeroed"));
  giveBack.cancel();
  return memory;
}

[[gnu::always_inline]] inline Usm::Plan Usm::planFor(const UsmRequest& request, Pool* pool) {
  const size_t alignment = std::max(request.alignment, Pool::kAlignment);
  if (!pool && (Context::kPoolsWhenExposed || !context_.isExposed()))
    pool =
        poolsOf(request.kind.device ? *request.kind.device : context_.devices()[0]).ordinary.get();
  // The padding of a far-aligned block would be idle memory that no limit counts.
  const bool padded = alignment > std::max(kPage, request.size / 8);
  if (!pool || request.size > pool->limits_.largestKept || padded || pool->fixed_)
    return {pool, request.size, alignment, nullptr};
  const size_t rounded = Pool::sizeClass(request.size);
  // Rounding up must not be what takes a pool past its maximum.
  return {pool, pool->isBounded() ? request.size : rounded, alignment,
          &pool->binFor({rounded, alignment, request.kind})};
}

Block* Usm::reuse(const Plan& plan, const UsmKind& kind, const Queue* queue) {
  if (!plan.pool) return nullptr;
  Block* block = plan.bin ? plan.pool->takeIdle(*plan.bin, plan.size) : nullptr;
  if (!block && queue && queue->inOrder())
    block = takeFreedOn(*queue, plan, kind, Pool::sizeClass(plan.size));
  if (!block && plan.bin && plan.bin->open) block = carve(*plan.bin->open, plan);
  return block || plan.pool->gaps_.empty() ? block : takeGap(plan, kind);
}

Block* Usm::takeFreedOn(const Queue& queue, const Plan& plan, const UsmKind& kind, size_t largest) {
  const auto found = freedInOrder_.lower_bound({queue.id(), plan.pool, kind, plan.size});
  if (found == freedInOrder_.end() ||
      found->first > std::tuple(queue.id(), plan.pool, kind, largest))
    return nullptr;
  const Deferrals::Iterator entry = found->second;
  Block& block = *entry->block;
  Slab& slab = *block.slab;
  // A new pool can have the address of one that has gone.
  if (slab.pool != plan.pool) return nullptr;
  const size_t needed = roundUp(plan.size, Pool::kAlignment);
  const std::shared_ptr<Fence> free = entry->fences.back();
  if (!plan.pool->isBounded() || block.size <= std::max(needed, Pool::sizeClass(plan.size))) {
    removeDeferred(entry);
  } else {
    // The rest goes on waiting, or the pool would lose that much room.
    auto rest = draftSplitBlock();
    if (!slab.isSplit) block.gapEntry = std::move(draftSplitBlock().mapped().gapEntry);
    slab.isSplit = true;
    slab.bin = nullptr;
    entry->block = &split(block, needed, std::move(rest));
    deferredBytes_ -= needed;
    auto place = freedInOrder_.extract(found);
    std::get<3>(place.key()) = entry->block->size;
    entry->reusable = freedInOrder_.insert(std::move(place));
  }
  block.earlierUse = free;
  block.earlierQueue = queue.id();
  return &block;
}

Block* Usm::carve(Slab& slab, const Plan& plan) {
  const size_t offset = roundUp(slab.carved + slab.spacing, plan.alignment);
  if (!fitsIn(slab.size, offset, plan.size)) return nullptr;
  Block& block = blocks_[slab.start + offset];
  block.slab = &slab;
  block.start = slab.start + offset;
  block.size = plan.size;
  slab.carved = offset + plan.size;
  plan.pool->occupy(slab);
  return &block;
}

Block* Usm::handOut(Block& block, size_t size) {
  block.allocated = queues_.work().advance();
  markUsed(block, size);
  return &block;
}

Result<Block*> Usm::obtain(const UsmRequest& request, Pool* pool, const Queue* queue) {
  Plan plan{};
  {
    const Access access(*this, DriverFrees::IfQuick);
    if (!deferred_.empty()) recycleFinished(Deferrals::kFew);
    plan = planFor(request, pool);
    Block* block = plan.bin ? plan.pool->takeIdle(*plan.bin, plan.size) : nullptr;
    if (!block) block = reuse(plan, request.kind, queue);
    if (block) return handOut(*block, request.size);
  }
  return obtainAnew(request, plan, queue);
}

Block* Usm::reuseDeferred(const UsmRequest& request, const Plan& plan, const Queue* queue) {
  constexpr size_t kNewestAsked = 4;
  resumePostponedFrees();
  {
    const Access access(*this, DriverFrees::IfQuick);
    if (!insideDriverCallback())
      deferred_.sweepNewest(kNewestAsked, [this](auto entry) { return recycleIfUnused(entry); });
    Block* block = reuse(plan, request.kind, queue);
    const bool isBehind = isBacklogged(request.size);
    // This wastes room, and out of order it holds back later commands, so it is a last resort.
    if (!block && isBehind && queue && plan.pool)
      block = takeFreedOn(*queue, plan, request.kind, std::max(plan.size, 2 * plan.size));
    if (block || !isBehind) return block ? handOut(*block, request.size) : nullptr;
  }
  throttle(request.size);
  const Access access(*this, DriverFrees::IfQuick);
  Block* block = reuse(plan, request.kind, queue);
  return block ? handOut(*block, request.size) : nullptr;
}

[[gnu::noinline]] Result<Block*> Usm::obtainAnew(const UsmRequest& request, const Plan& plan,
                                                 const Queue* queue) {
  // Nothing will take from them again.
  if (!plan.pool) {
    emptyOrdinaryPools();
    hasStoppedPooling_ = context_.freeAwaitsUsers();
  }
  if (deferredBytes_ != 0) {
    if (Block* block = reuseDeferred(request, plan, queue)) return block;
  }
  const Device& device = request.kind.device ? *request.kind.device : context_.devices()[0];
  bool poolIsFull = false;
  auto grown = grow(request, plan, poolIsFull);
  if (grown.ok()) return grown;
  Status failure = grown.takeStatus();
  const bool tooLarge = request.size > device.get<UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE>() ||
                        (poolIsFull && request.size > plan.pool->limits_.mostReserved);
  if (tooLarge || (!isExhaustion(failure.code()) && plan.size == request.size))
    return explain(std::move(failure), request, device);

  // Memory that waits for reuse may be what is missing.
  bool waitCanHelp = true;
  if (const Access access(*this); poolIsFull) {
    if (Block* block = queue ? takeFreedOn(*queue, plan, request.kind, SIZE_MAX) : nullptr)
      return handOut(*block, request.size);
    const Pool& pool = *plan.pool;
    waitCanHelp =
        fitsIn(pool.fixed_ ? pool.reserved_ : pool.limits_.mostReserved, pool.used_, request.size);
  }
  if (!waitCanHelp) return explain(std::move(failure), request, device);
  awaitDeferred(poolIsFull ? plan.pool : nullptr);
  {
    const Access access(*this);
    if (Block* block = reuse(plan, request.kind, queue)) return handOut(*block, request.size);
  }
  if (!poolIsFull) releaseIdleEverywhere();
  auto exact = grow(request, {plan.pool, request.size, plan.alignment, nullptr}, poolIsFull);
  if (exact.ok()) return exact;
  return explain(exact.takeStatus(), request, device);
}

Status Usm::makeRoom(const UsmRequest& request, const Plan& plan, size_t bytes) {
  if (!plan.pool) return {};
  const Access access(*this, DriverFrees::IfQuick);
  Pool& pool = *plan.pool;
  const size_t most = pool.fixed_ ? pool.reserved_ : pool.limits_.mostReserved;
  if (!pool.fixed_ && bytes <= most) shrink(pool, most - bytes);
  if (pool.fixed_ || bytes > most - pool.reserved_) {
    return fail(request.kind.device ? UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY
                                    : UR_RESULT_ERROR_OUT_OF_HOST_MEMORY,
                "the pool may hold {} bytes, and {} are in use", most, pool.used_);
  }
  // Claimed now, so that two threads cannot both take the last room.
  pool.reserved_ += bytes;
  return {};
}

bool Usm::reviveRetired(Slab& slab, size_t alignment) {
  constexpr size_t kMostSearched = 64;
  const std::lock_guard lock(mutex_);
  Slab* old = retired_.newest();
  for (size_t age = 0; old && age < kMostSearched; ++age, old = old->older) {
    if (old->kind != slab.kind || old->source || old->key % alignment != 0 ||
        old->nativeSize < slab.size || old->nativeSize - slab.size > slab.size / 8)
      continue;
    slab.native = old->native;
    slab.nativeSize = old->nativeSize;
    slab.start = old->key;
    retired_.remove(*old);
    retiredBytes_ -= old->nativeSize;
    extract(*old);
    return true;
  }
  return false;
}

void Usm::freeRetiredIfDue(const Slab& wanted) {
  const Device& device = wanted.device ? *wanted.device : context_.devices()[0];
  const Access freeThem(*this, retiredBytes_ > device.get<UR_DEVICE_INFO_GLOBAL_MEM_SIZE>() / 8
                                   ? DriverFrees::Now
                                   : DriverFrees::IfIdle);
}

Status Usm::fillSlab(Slab& slab, size_t alignment) {
  if (Context::kFreeWaits && retiredBytes_ != 0) {
    // These slabs are still ours, because the driver's free would have waited for other work.
    if (reviveRetired(slab, alignment)) return {};
    freeRetiredIfDue(slab);
  }
  // The driver's free could wait for a running kernel, so a misaligned allocation is only retired.
  Booking misfit;
  if (Context::kFreeWaits && alignment != Pool::kAlignment)
    misfit = book({.kind = slab.kind, .device = slab.device, .size = slab.size});
  slab.nativeSize = slab.size;
  auto direct = context_.allocateNative({slab.kind, slab.size, alignment});
  slab.native = *direct;
  const bool aligned = direct.ok() && reinterpret_cast<uintptr_t>(slab.native) % alignment == 0;
  if (!direct.ok() && alignment == Pool::kAlignment) return direct.takeStatus();
  if (!aligned) {
    // Drivers refuse large alignments, or ignore them.
    void* unfit = std::exchange(slab.native, nullptr);
    if (direct.ok() && misfit.slab) {
      retireUnused(std::move(misfit), unfit);
      freeRetiredIfDue(slab);
    } else if (direct.ok()) {
      UR_TRY(context_.freeNative(unfit, slab.kind));
    }
    slab.nativeSize = std::max(slab.size, slab.size + alignment);
    auto padded = context_.allocateNative({slab.kind, slab.nativeSize});
    if (!padded.ok() && direct.ok() && retiredBytes_ != 0) {
      releaseIdle(DriverFrees::Now);
      padded = context_.allocateNative({slab.kind, slab.nativeSize});
    }
    UR_TRY_ASSIGN(slab.native, std::move(padded));
  }
  slab.start = roundUp(reinterpret_cast<uintptr_t>(slab.native), alignment);
  return {};
}

Usm::Booking Usm::layOut(const UsmRequest& request, const Plan& plan) {
  constexpr size_t kFewestShared = 16, kSmallestShared = 8 * kPage;
  // A map's node has four words besides its entry.
  constexpr size_t kNode = 4 * sizeof(void*);
  const AllocationCost cost = context_.costOf(request.kind);
  Slab slab{.kind = request.kind,
            .device = Ref(request.kind.device),
            .size = plan.size,
            .pool = plan.pool,
            .bin = plan.bin};
  const size_t stride = roundUp(plan.size, plan.alignment);
  if (plan.bin && plan.pool->limits_.smallestSlab != 0) {
    slab.size = std::max(plan.size, plan.pool->limits_.smallestSlab);
  } else if (plan.bin && cost.canBeShared && !plan.pool->isBounded() &&
             stride <= std::max(cost.overhead, cost.granule / 2)) {
    // Alone, the block would cost at least twice its size.
    const size_t size = roundUp(std::max(kFewestShared * stride, kSmallestShared), cost.granule);
    if (size <= plan.pool->limits_.largestKept) {
      slab.size = size;
      // No block has the driver's own pointer, with which the application could free them all.
      slab.carved = slab.spacing = plan.alignment;
    }
  }
  slab.isShared = slab.size != plan.size;
  slab.cost = cost.of(slab.size) + sizeof(Slab) + kNode +
              std::max<size_t>(1, slab.size / (stride + slab.spacing)) * (sizeof(Block) + kNode);
  return book(std::move(slab));
}

Result<Block*> Usm::grow(const UsmRequest& request, const Plan& plan, bool& poolIsFull) {
  Booking booking = layOut(request, plan);
  Slab& slab = booking.slab.mapped();
  Status room = makeRoom(request, plan, slab.size);
  poolIsFull = !room.ok();
  UR_TRY(std::move(room));
  OnExit unclaim([&] {
    const std::lock_guard lock(mutex_);
    if (plan.pool) plan.pool->reserved_ -= slab.size;
  });
  UR_TRY(fillSlab(slab, plan.alignment));
  if (!slab.isShared) slab.nativeId = context_.nativeId(slab.native);
  unclaim.cancel();

  const Access access(*this, DriverFrees::IfQuick);
  if (plan.pool) plan.pool->addReserved(0);
  if (slab.isShared) plan.bin->open = &slab;
  return handOut(enter(std::move(booking), plan.size), request.size);
}

}  // namespace urchin
