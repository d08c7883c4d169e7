// Giving memory back: to its pool, or to the driver, once no command can touch it.
#include "base/on_exit.hpp"
#include "core/backend.hpp"
#include "core/event_callbacks.hpp"

namespace urchin {

Result<Block*> Usm::takeBack(void* pointer, size_t* used) {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  std::unique_lock lock(mutex_);
  Block* block = blockAt(address);
  if (block && block->start == address && block->used != 0) [[likely]] {
    if (Pool* pool = block->slab->pool) pool->used_ -= block->used;
    if (used) *used = block->used;
    block->used = 0;
    return block;
  }
  lock.unlock();
  return takeUnknown(pointer, used);
}

[[gnu::noinline]] Result<Block*> Usm::takeUnknown(void* pointer, size_t* used) {
  const UsmAllocation found = find(pointer);
  if (!found.base) {
    return fail(UR_RESULT_ERROR_INVALID_VALUE,
                "{} is not an allocation of this context, or was already freed", pointer);
  }
  if (found.base != pointer) {
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "{} is inside the allocation at {}, not its start",
                pointer, found.base);
  }
  // The application got it from the driver itself.
  if (used) *used = found.size;
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  auto drafted = draft({{found.type, nullptr}, {}, pointer, address, found.size});
  const std::lock_guard lock(mutex_);
  Block* block = carve(drafted.mapped(), {nullptr, found.size, 1, nullptr});
  enter(std::move(drafted));
  return block;
}

Status Usm::free(void* pointer) {
  if (!pointer) return {};
  size_t used = 0;
  UR_TRY_ASSIGN(Block * block, takeBack(pointer, &used));
  // The driver's free may block, and nothing may in its callback.
  if (insideDriverCallback() || !context_.queues().isIdle()) [[unlikely]]
    return freeWhenUnused(pointer, *block, used);
  const Access access(*this);
  recycle(*block);
  if (!deferred_.empty()) reap(2);
  return {};
}

[[gnu::noinline]] Status Usm::freeWhenUnused(void* pointer, Block& block, size_t used) {
  // After a failure the application still has it, and may try again.
  OnExit restore([&] {
    const std::lock_guard lock(mutex_);
    handOut(block, used);
  });
  Deferrals one{{&block, {}, 0}};
  UR_TRY_ASSIGN(one.front().fences, context_.queues().awaitUsers(pointer, block.size));
  restore.cancel();
  {
    const Access access(*this);
    if (one.front().fences.empty() && !insideDriverCallback()) {
      recycle(block);
    } else {
      defer(one);
    }
    reap(2);
  }
  // A loop that never waits would otherwise take all the memory there is.
  if (one.empty() &&
      deferredBytes_ > context_.devices()[0].get<UR_DEVICE_INFO_GLOBAL_MEM_SIZE>() / 8)
    awaitDeferred();
  return {};
}

void Usm::freeQuietly(void* pointer) noexcept try {
  try {
    if (free(pointer).ok()) return;
  } catch (...) {
    // There was no memory for the fences.
  }
  // No one can try again later, so this waits for what could not be fenced. A callback must not.
  if (insideDriverCallback()) return;
  context_.queues().drain();
  auto block = takeBack(pointer);
  if (!block.ok()) return warnOfKept(block.status());
  const Access access(*this);
  recycle(**block);
} catch (...) {
  // There is no memory to note the free.
}

void Usm::collectSlowly() {
  const Access access(
      *this, Context::kFreeWaits && !context_.queues().isIdle() ? Frees::IfQuick : Frees::Now);
  reap(2);
}

void Usm::defer(Deferrals& one) {
  deferredBytes_ += one.front().block->size;
  deferred_.splice(deferred_.end(), one);
}

void Usm::reap(size_t patience) {
  if (insideDriverCallback()) return;
  // Unfinished ones go to the back, so that each call is short and a stalled queue blocks no other.
  for (size_t left = deferred_.size(); left != 0 && patience != 0; --left) {
    Deferred& entry = deferred_.front();
    std::erase_if(entry.fences, [](const auto& fence) { return fence->done(); });
    if (entry.fences.empty()) {
      deferredBytes_ -= entry.block->size;
      recycle(*entry.block);
      deferred_.pop_front();
    } else {
      deferred_.splice(deferred_.end(), deferred_, deferred_.begin());
      --patience;
    }
  }
}

void Usm::awaitDeferred(const Pool* only) noexcept try {
  if (insideDriverCallback()) return;
  Fences fences;
  std::unique_lock lock(mutex_);
  for (const Deferred& entry : deferred_) {
    if (!only || entry.block->slab->pool == only)
      fences.insert(fences.end(), entry.fences.begin(), entry.fences.end());
  }
  lock.unlock();
  for (const auto& fence : fences) fence->wait();
  const Access access(*this);
  reap(deferred_.size());
} catch (...) {
  // There is no memory to list them, and they stay where they are.
}

void Usm::recycle(Block& block) {
  Pool* pool = block.slab->pool;
  if (!block.bin || block.slab->draining || pool->fixed_ ||
      (pool->idleOnDevice_ && context_.isExposed()))
    return discard(block);
  pool->putIdle(block);
  while (pool->hasTooMuchIdle()) evictOldest(*pool);
}

void Usm::evictOldest(Pool& pool) {
  Block& oldest = *pool.takeOldest();
  Slab& slab = *oldest.slab;
  // One idle block would keep a whole shared slab, so the others go with it.
  if (slab.users > 1) {
    slab.draining = true;
    for (auto entry = blocks_.lower_bound(slab.start);
         entry != blocks_.end() && entry->first - slab.start < slab.size;) {
      Block& other = (entry++)->second;
      if (other.idleSince != 0) discard(*pool.take(other));
    }
    const auto open = pool.carving_.find(slab.kind);
    if (open != pool.carving_.end() && open->second == &slab) {
      pool.carving_.erase(open);
      --slab.users;
    }
  }
  discard(oldest);
}

void Usm::discard(Block& block) {
  Slab& slab = *block.slab;
  const auto inner = innerBlocks_.find(block.start);
  if (inner != innerBlocks_.end() && &inner->second == &block) {
    innerBlocks_.erase(inner);
  } else {
    blocks_.erase(uintptr_t{block.start});
  }
  dropUser(slab);
}

void Usm::dropUser(Slab& slab) {
  if (--slab.users != 0) return;
  if (slab.pool && !slab.source) slab.pool->reserved_ -= slab.size;
  ++nativeVersion_;
  auto entry = slabs_.lower_bound(slab.key);
  while (&entry->second != &slab) ++entry;
  auto node = slabs_.extract(entry);
  if (slab.native) unfreed_.insert(std::move(node));
}

void Usm::trim(Pool& pool, size_t reservedToKeep) {
  const Access access(*this);
  reap(deferred_.size());
  shrink(pool, reservedToKeep);
}

void Usm::shrink(Pool& pool, size_t reservedToKeep) {
  if (pool.fixed_) return;
  while (pool.reserved_ > reservedToKeep && pool.idle_ != 0) evictOldest(pool);
  while (pool.reserved_ > reservedToKeep && !pool.carving_.empty())
    dropUser(*pool.carving_.extract(pool.carving_.begin()).mapped());
}

void Usm::detach(Pool& pool) noexcept {
  const Access access(*this);
  reap(deferred_.size());
  pool.fixed_ = false;
  shrink(pool, 0);
  for (auto& [device, pools] : pools_) {
    if (pools.chosen == &pool) pools.chosen = nullptr;
  }
  if (pool.reserved_ == 0 && !pool.driver_) return;
  for (auto* blocks : {&blocks_, &innerBlocks_}) {
    for (auto& [start, block] : *blocks) {
      if (block.slab->pool == &pool) block.bin = nullptr;
    }
  }
  for (auto& [key, slab] : slabs_) {
    if (slab.pool == &pool) slab.pool = nullptr;
  }
}

void Usm::close() noexcept {
  awaitDeferred();
  releaseIdle();
}

}  // namespace urchin
