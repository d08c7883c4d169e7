// Getting memory: from a pool if it has some, and otherwise from the driver.
#include "base/extent.hpp"
#include "base/on_exit.hpp"
#include "core/backend.hpp"
#include "core/event_callbacks.hpp"

namespace urchin {
namespace {

bool isExhaustion(ur_result_t code) {
  return code == UR_RESULT_ERROR_OUT_OF_RESOURCES || code == UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY ||
         code == UR_RESULT_ERROR_OUT_OF_HOST_MEMORY ||
         code == UR_RESULT_ERROR_MEM_OBJECT_ALLOCATION_FAILURE;
}

/// The first place in [from, end) that is in no block and has room, or 0.
uintptr_t findGap(const std::map<uintptr_t, Block>& blocks, uintptr_t from, uintptr_t end,
                  size_t size, size_t alignment) {
  for (auto next = blocks.lower_bound(from);; ++next) {
    const uintptr_t limit = next == blocks.end() ? end : std::min(next->first, end);
    const size_t padding = -from & (alignment - 1);
    if (fitsIn(limit - from, padding, size)) return from + padding;
    if (limit == end) return 0;
    from = next->first + next->second.size;
  }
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
  return std::move(failure).because(
      "{} bytes of {} with alignment {} were asked for; {} has {} bytes, and at most {} in one "
      "allocation",
      request.size, nameOf(request.kind.type), request.alignment, device.name(),
      device.get<UR_DEVICE_INFO_GLOBAL_MEM_SIZE>(), limit);
}

Result<void*> Usm::allocate(const UsmRequest& request, Pool* pool) {
  UR_TRY_ASSIGN(void* memory, obtain(request, pool, 0));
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
  // With the native context the application can make queues whose commands we cannot wait for.
  if (!pool && !context_.isExposed())
    pool =
        poolsOf(request.kind.device ? *request.kind.device : context_.devices()[0]).ordinary.get();
  // The padding of a far-aligned block would be idle memory that no limit counts.
  constexpr size_t kPage = 4096;
  const bool padded = alignment > std::max(kPage, request.size / 8);
  if (!pool || request.size > pool->limits_.largestKept || (padded && !pool->fixed_))
    return {pool, request.size, alignment, nullptr};
  const size_t rounded = Pool::sizeClass(request.size);
  // Rounding up must not be what takes a pool past its maximum.
  return {pool, pool->isBounded() ? request.size : rounded, alignment,
          &pool->binFor({rounded, alignment, request.kind})};
}

Block* Usm::reuse(const Plan& plan, const UsmKind& kind, uint64_t queue) {
  if (!plan.bin) return nullptr;
  if (Block* idle = plan.pool->takeIdle(*plan.bin, plan.size)) return idle;
  if (Block* pending = takePending(plan, kind, queue, false)) return pending;
  // The application's memory is as it is, whatever the hints.
  const auto open =
      plan.pool->carving_.find(plan.pool->fixed_ ? UsmKind{kind.type, kind.device} : kind);
  return open == plan.pool->carving_.end() ? nullptr : carve(*open->second, plan);
}

Block* Usm::takePending(const Plan& plan, const UsmKind& kind, uint64_t queue, bool anyLarger) {
  constexpr size_t kMostSearched = 32;
  auto entry = deferred_.end();
  for (size_t age = 0; queue != 0 && age < std::min(kMostSearched, deferred_.size()); ++age) {
    Block* block = (--entry)->block;
    const bool suits = anyLarger ? block->slab->pool == plan.pool && block->slab->kind == kind &&
                                       block->start % plan.alignment == 0
                                 : block->bin == plan.bin;
    if (entry->queue != queue || !suits || block->size < plan.size) continue;
    const size_t needed = plan.size + (-plan.size & (Pool::kAlignment - 1));
    if (anyLarger && needed < block->size) {
      // The rest goes on waiting, or the pool would lose that much room.
      entry->block = &insert(*block->slab, block->start + needed, block->size - needed, nullptr);
      block->size = needed;
      block->bin = nullptr;
    } else {
      deferred_.erase(entry);
    }
    deferredBytes_ -= block->size;
    return block;
  }
  return nullptr;
}

Block* Usm::takeGap(const Plan& plan, const UsmKind& kind) {
  for (auto& [key, slab] : slabs_) {
    if (slab.pool != plan.pool || slab.kind != kind || !slab.native || slab.source) continue;
    const uintptr_t start =
        findGap(blocks_, slab.start, slab.start + slab.carved, plan.size, plan.alignment);
    if (start != 0) return &insert(slab, start, plan.size, nullptr);
  }
  return nullptr;
}

Block& Usm::insert(Slab& slab, uintptr_t start, size_t size, Bin* bin) {
  auto& blocks = slab.native ? blocks_ : innerBlocks_;
  Block& block = blocks.insert_or_assign(start, Block{&slab, start, size, 0, bin}).first->second;
  ++slab.users;
  return block;
}

Block* Usm::carve(Slab& slab, const Plan& plan) {
  const uintptr_t end = slab.start + slab.size;
  uintptr_t start = slab.start + slab.carved;
  if (slab.native) {
    const size_t padding = -start & (plan.alignment - 1);
    if (!fitsIn(end - start, padding, plan.size)) return nullptr;
    start += padding;
  } else {
    // The application's memory is all that the pool has, so its gaps are filled again.
    start = findGap(innerBlocks_, start, end, plan.size, plan.alignment);
    if (start == 0) start = findGap(innerBlocks_, slab.start, end, plan.size, plan.alignment);
    if (start == 0) return nullptr;
  }
  Block& block = insert(slab, start, plan.size, plan.bin);
  slab.carved = start + plan.size - slab.start;
  return &block;
}

void* Usm::handOut(Block& block, size_t size) {
  block.used = size;
  if (Pool* pool = block.slab->pool) pool->addUsed(size);
  return reinterpret_cast<void*>(block.start);
}

Result<void*> Usm::obtain(const UsmRequest& request, Pool* pool, uint64_t queue) {
  Plan plan{};
  {
    const Access access(*this, Frees::IfQuick);
    if (!deferred_.empty()) reap(2);
    plan = planFor(request, pool);
    Block* block = plan.bin ? plan.pool->takeIdle(*plan.bin, plan.size) : nullptr;
    if (!block) block = reuse(plan, request.kind, queue);
    if (block) return handOut(*block, request.size);
  }
  return obtainAnew(request, plan, queue);
}

[[gnu::noinline]] Result<void*> Usm::obtainAnew(const UsmRequest& request, const Plan& plan,
                                                uint64_t queue) {
  const Device& device = request.kind.device ? *request.kind.device : context_.devices()[0];
  bool poolIsFull = false;
  auto memory = grow(request, plan, poolIsFull);
  if (memory.ok()) return memory;
  Status failure = memory.status();
  const bool tooLarge = request.size > device.get<UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE>() ||
                        (poolIsFull && request.size > plan.pool->limits_.mostReserved);
  if (tooLarge || (!isExhaustion(failure.code()) && plan.size == request.size))
    return explain(std::move(failure), request, device);

  // Memory that waits for reuse may be what is missing.
  if (const Access access(*this); poolIsFull) {
    Block* block = takeGap(plan, request.kind);
    if (!block) block = takePending(plan, request.kind, queue, true);
    if (block) return handOut(*block, request.size);
    // No wait can help while the application has too much.
    if (!fitsIn(plan.pool->limits_.mostReserved, plan.pool->used_, request.size))
      return explain(std::move(failure), request, device);
  }
  awaitDeferred(poolIsFull ? plan.pool : nullptr);
  {
    const Access access(*this);
    Block* block = reuse(plan, request.kind, queue);
    if (!block && poolIsFull) block = takeGap(plan, request.kind);
    if (block) return handOut(*block, request.size);
  }
  if (!poolIsFull) releaseIdleEverywhere();
  auto exact = grow(request, {plan.pool, request.size, plan.alignment, nullptr}, poolIsFull);
  if (exact.ok()) return exact;
  return explain(exact.status(), request, device);
}

Status Usm::makeRoom(const UsmRequest& request, const Plan& plan, size_t bytes) {
  if (!plan.pool) return {};
  const Access access(*this, Frees::IfQuick);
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

Status Usm::fillSlab(Slab& slab, size_t alignment) {
  auto direct = context_.allocateNative({slab.kind, slab.size, alignment});
  slab.native = *direct;
  const bool aligned = direct.ok() && reinterpret_cast<uintptr_t>(slab.native) % alignment == 0;
  if (!direct.ok() && alignment == Pool::kAlignment) return direct.status();
  if (!aligned) {
    // Drivers refuse large alignments, or ignore them.
    if (direct.ok()) UR_TRY(context_.freeNative(std::exchange(slab.native, nullptr), slab.kind));
    UR_TRY_ASSIGN(slab.native,
                  context_.allocateNative({slab.kind, std::max(slab.size, slab.size + alignment)}));
  }
  slab.start = reinterpret_cast<uintptr_t>(slab.native);
  slab.start += -slab.start & (alignment - 1);
  return {};
}

Result<void*> Usm::grow(const UsmRequest& request, const Plan& plan, bool& poolIsFull) {
  const size_t bytes = std::max(plan.size, plan.bin ? plan.pool->limits_.smallestSlab : 0);
  auto drafted =
      draft({request.kind, Ref(request.kind.device), nullptr, 0, bytes, 0, 1, plan.pool});
  Status room = makeRoom(request, plan, bytes);
  poolIsFull = !room.ok();
  UR_TRY(std::move(room));
  OnExit unclaim([&] {
    const std::lock_guard lock(mutex_);
    if (plan.pool) plan.pool->reserved_ -= bytes;
  });
  UR_TRY(fillSlab(drafted.mapped(), plan.alignment));
  unclaim.cancel();

  const Access access(*this, Frees::IfQuick);
  if (plan.pool) plan.pool->addReserved(0);
  forgetStale(drafted.mapped().start, bytes);
  Slab& slab = enter(std::move(drafted));
  Slab* finished = &slab;
  const OnExit finish([&] {
    if (finished) dropUser(*finished);
  });
  if (bytes != plan.size) finished = std::exchange(plan.pool->carving_[slab.kind], &slab);
  return handOut(*carve(slab, plan), request.size);
}

void Usm::forgetStale(uintptr_t start, size_t size) {
  for (auto stale = blocks_.lower_bound(start + size); stale != blocks_.begin();) {
    Block& block = std::prev(stale)->second;
    if (block.start + block.size <= start || block.used == 0) break;
    block.slab->native = nullptr;
    if (block.slab->pool) block.slab->pool->used_ -= block.used;
    discard(block);
  }
}

void Usm::releaseIdleEverywhere() {
  for (const Ref<Context>& context : Registration<Context>::living()) {
    context->queues().hasLeftovers();
    context->usm().releaseIdle();
  }
}

void Usm::releaseIdle() {
  const Access access(*this);
  reap(deferred_.size());
  for (auto entry = slabs_.begin(); entry != slabs_.end();) {
    const auto [key, pool] = std::pair(entry->first, entry->second.pool);
    if (!pool || pool->fixed_ || (pool->idle_ == 0 && pool->carving_.empty())) {
      ++entry;
      continue;
    }
    const size_t before = slabs_.size();
    shrink(*pool, 0);
    entry = slabs_.size() == before ? std::next(entry) : slabs_.lower_bound(key);
  }
}

}  // namespace urchin
