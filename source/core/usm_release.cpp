// Giving memory back: to its pool, or to the driver, once no command can touch it.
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
  auto owner =
      std::make_unique<Slab>(Slab{{found.type, nullptr}, {}, pointer, address, found.size});
  Slab& slab = *owner;
  lock.lock();
  slabs_.emplace(&slab, std::move(owner));
  return carve(slab, {nullptr, found.size, 1, nullptr});
}

Status Usm::free(void* pointer) {
  if (!pointer) return {};
  size_t used = 0;
  UR_TRY_ASSIGN(Block * block, takeBack(pointer, &used));
  // The driver's free may block, and nothing may in its callback.
  if (insideDriverCallback() || !context_.queues().isIdle()) {
    auto users = context_.queues().awaitUsers(pointer, block->size);
    if (!users.ok()) {
      // The application still has it, and may try again.
      const std::lock_guard lock(mutex_);
      handOut(*block, used);
      return users.status();
    }
    if (!(*users).empty() || insideDriverCallback()) {
      defer({block, std::move(*users), 0});
      return {};
    }
  }
  Access access(*this);
  recycle(access, *block);
  if (!deferred_.empty()) reap(access, 2);
  return {};
}

void Usm::freeQuietly(void* pointer) noexcept try {
  if (free(pointer).ok()) return;
  // No one can try again later, so this waits for what could not be fenced.
  context_.queues().drain();
  auto block = takeBack(pointer);
  if (!block.ok()) return warnOfKept(block.status());
  Access access(*this);
  recycle(access, **block);
} catch (...) {
  // There is no memory to note the free.
}

void Usm::collectSlowly() {
  Access access(*this,
                Context::kFreeWaits && !context_.queues().isIdle() ? Frees::IfQuick : Frees::Now);
  reap(access, 2);
}

void Usm::defer(Deferred deferred) {
  // A loop that never waits would otherwise take all the memory there is.
  const uint64_t most = context_.devices()[0].get<UR_DEVICE_INFO_GLOBAL_MEM_SIZE>() / 8;
  bool tooMuch = false;
  {
    Access access(*this);
    deferredBytes_ += deferred.block->size;
    deferred_.push_back(std::move(deferred));
    reap(access, 2);
    tooMuch = deferredBytes_ > most;
  }
  if (tooMuch) awaitDeferred();
}

void Usm::reap(Access& access, size_t patience) {
  if (insideDriverCallback()) return;
  // Unfinished ones go to the back, so that each call is short and a stalled queue blocks no other.
  for (size_t left = deferred_.size(); left != 0 && patience != 0; --left) {
    Deferred entry = std::move(deferred_.front());
    deferred_.pop_front();
    std::erase_if(entry.fences, [](const auto& fence) { return fence->done(); });
    if (entry.fences.empty()) {
      deferredBytes_ -= entry.block->size;
      recycle(access, *entry.block);
    } else {
      deferred_.push_back(std::move(entry));
      --patience;
    }
  }
}

void Usm::awaitDeferred(const Pool* only) {
  if (insideDriverCallback()) return;
  Fences fences;
  std::unique_lock lock(mutex_);
  for (const Deferred& entry : deferred_) {
    if (!only || entry.block->slab->pool == only)
      fences.insert(fences.end(), entry.fences.begin(), entry.fences.end());
  }
  lock.unlock();
  for (const auto& fence : fences) fence->wait();
  Access access(*this);
  reap(access, deferred_.size());
}

void Usm::recycle(Access& access, Block& block) {
  Pool* pool = block.slab->pool;
  if (!block.bin || block.slab->draining || pool->fixed_ ||
      (pool->idleOnDevice_ && context_.isExposed()))
    return discard(access, block);
  pool->putIdle(block);
  while (pool->hasTooMuchIdle()) evictOldest(access, *pool);
}

void Usm::evictOldest(Access& access, Pool& pool) {
  Block& oldest = *pool.takeOldest();
  Slab& slab = *oldest.slab;
  // One idle block would keep a whole shared slab, so the others go with it.
  std::vector<Block*> idle{&oldest};
  if (slab.users > 1) {
    slab.draining = true;
    for (auto entry = blocks_.lower_bound(slab.start);
         entry != blocks_.end() && entry->first - slab.start < slab.size; ++entry) {
      if (pool.takeIfIdle(entry->second)) idle.push_back(&entry->second);
    }
    const auto open = pool.carving_.find(slab.kind);
    if (open != pool.carving_.end() && open->second == &slab) {
      pool.carving_.erase(open);
      --slab.users;
    }
  }
  for (Block* block : idle) discard(access, *block);
}

void Usm::discard(Access& access, Block& block) {
  Slab& slab = *block.slab;
  const auto inner = innerBlocks_.find(block.start);
  if (inner != innerBlocks_.end() && &inner->second == &block) {
    innerBlocks_.erase(inner);
  } else {
    blocks_.erase(uintptr_t{block.start});
  }
  dropUser(access, slab);
}

void Usm::dropUser(Access& access, Slab& slab) {
  if (--slab.users != 0) return;
  if (slab.pool && !slab.source) slab.pool->reserved_ -= slab.size;
  if (slab.native) access.discarded.emplace_back(slab.native, slab.kind);
  ++nativeVersion_;
  slabs_.erase(&slab);
}

void Usm::trim(Pool& pool, size_t reservedToKeep) {
  Access access(*this);
  reap(access, deferred_.size());
  trim(access, pool, reservedToKeep);
}

void Usm::trim(Access& access, Pool& pool, size_t reservedToKeep) {
  if (pool.fixed_) return;
  while (pool.reserved_ > reservedToKeep && pool.idle_ != 0) evictOldest(access, pool);
  while (pool.reserved_ > reservedToKeep && !pool.carving_.empty())
    dropUser(access, *pool.carving_.extract(pool.carving_.begin()).mapped());
}

void Usm::detach(Pool& pool) noexcept try {
  Access access(*this);
  reap(access, deferred_.size());
  pool.fixed_ = false;
  trim(access, pool, 0);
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
    if (slab->pool == &pool) slab->pool = nullptr;
  }
} catch (...) {
  // There is no memory to list what should be given back.
}

void Usm::close() noexcept try {
  awaitDeferred();
  releaseIdle();
} catch (...) {
  // As above.
}

}  // namespace urchin
