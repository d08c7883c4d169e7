// Giving memory back: to its pool, or to the driver.
#include "core/backend.hpp"
#include "core/threading/event_callbacks.hpp"

namespace urchin {

void Usm::warnOfKept(const Status& failure) {
  // A device that is lost or shut down has no memory to give back.
  if (failure.code() == UR_RESULT_ERROR_DEVICE_LOST ||
      failure.code() == UR_RESULT_ERROR_UNINITIALIZED)
    return;
  UR_LOG(adapterLog, Warning, "memory was not given back: {}", failure.failure().message);
}

void Usm::markUsed(Block& block, size_t size) {
  block.used = size;
  liveBytes_ += size;
  if (Pool* pool = block.slab->pool) pool->addUsed(size);
}

void Usm::markUnused(Block& block) {
  if (Pool* pool = block.slab->pool) pool->used_ -= block.used;
  liveBytes_ -= std::exchange(block.used, 0);
}

void Usm::noteAdvice(const void* pointer) {
  const std::lock_guard lock(mutex_);
  if (Block* block = blockAt(reinterpret_cast<uintptr_t>(pointer))) block->hasAdvice = true;
}

void Usm::dropAdvice(Block& freed) noexcept {
  if (std::exchange(freed.hasAdvice, false))
    context_.dropAdvice(reinterpret_cast<void*>(freed.start), freed.size);
}

Result<Block*> Usm::takeBack(void* pointer, size_t* used) {
  // Otherwise a pool could get memory that is no longer what the books say.
  if (Context::kPoolsWhenExposed && context_.isExposed()) [[unlikely]]
    confirmWithDriver(pointer);
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  std::unique_lock lock(mutex_);
  Block* block = blockAt(address);
  if (block && block->start == address && block->used != 0) [[likely]] {
    if (used) *used = block->used;
    markUnused(*block);
    queues_.work().advance();
    // A callback must not call the driver, so its free leaves this for later.
    if (block->hasAdvice && !insideDriverCallback()) [[unlikely]] {
      lock.unlock();
      dropAdvice(*block);
    }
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
  Booking booking = book({.kind = {found.type, nullptr},
                          .size = found.size,
                          .native = pointer,
                          .nativeSize = found.size,
                          .start = reinterpret_cast<uintptr_t>(pointer)});
  const std::lock_guard lock(mutex_);
  // Another thread may have got here first.
  if (slabs_.contains(reinterpret_cast<uintptr_t>(pointer)))
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "{} was already freed", pointer);
  return &enter(std::move(booking), found.size);
}

void Usm::undoTakeBack(Block& block, size_t used) noexcept {
  const std::lock_guard lock(mutex_);
  markUsed(block, used);
}

Status Usm::free(void* pointer, bool isOurs) {
  if (!pointer) return {};
  if (!Context::kPoolsWhenExposed && hasStoppedPooling_ && freeUnpooled(pointer)) return {};
  size_t used = 0;
  UR_TRY_ASSIGN(Block * block, takeBack(pointer, &used));
  if (!queues_.isKnownIdle() || queues_.hasExposed() || block->earlierUse || insideDriverCallback())
    return freeWhenUnused(*block, used, isOurs);
  const Access access(*this);
  recycle(*block);
  if (!deferred_.empty()) recycleFinished(Deferrals::kFew);
  return {};
}

void Usm::freeQuietly(void* pointer) noexcept try {
  try {
    if (free(pointer, true).ok()) return;
  } catch (...) {
    // There was no memory for the fences.
  }
  // No one can try again later, so this waits for what could not be fenced. A callback must not.
  if (insideDriverCallback()) return;
  queues_.drain();
  auto block = takeBack(pointer);
  if (!block.ok()) return warnOfKept(block.takeStatus());
  const Access access(*this, DriverFrees::Now);
  recycle(**block);
} catch (...) {
  // There is no memory to note the free.
}

void Usm::recycle(Block& block) {
  Slab& slab = *block.slab;
  Pool* pool = slab.pool;
  if (block.earlierUse) [[unlikely]]
    block.earlierUse = nullptr;
  if (slab.bin && (Context::kPoolsWhenExposed || !pool->isOrdinary() || !context_.isExposed()))
      [[likely]] {
    pool->putIdle(block);
    while (pool->hasTooMuchIdle()) retire(*pool->idleSlabs_.oldest());
  } else if (slab.isSplit && pool) {
    makeGap(block);
  } else {
    blocksOf(slab).erase(uintptr_t{block.start});
    if (--slab.busyBlocks == 0) retire(slab);
  }
}

void Usm::dropBlocksOf(Slab& slab, bool busyToo) {
  Blocks& blocks = blocksOf(slab);
  for (auto entry = blocks.lower_bound(slab.start);
       entry != blocks.end() && entry->first - slab.start < slab.size;) {
    Block& block = entry->second;
    if (block.slab != &slab || (block.state == Block::State::Busy && !busyToo)) {
      ++entry;
      continue;
    }
    if (block.state == Block::State::Idle) slab.bin->idle.remove(block);
    if (block.state == Block::State::Gap)
      slab.pool->gaps_.erase({slab.kind, block.size, block.start});
    markUnused(block);
    entry = blocks.erase(entry);
  }
  if (slab.bin && slab.bin->open == &slab) slab.bin->open = nullptr;
  slab.bin = nullptr;
}

void Usm::retire(Slab& slab) {
  dropBlocksOf(slab, true);
  if (Pool* pool = std::exchange(slab.pool, nullptr)) {
    if (slab.state == Slab::State::Idle) pool->unlistIdle(slab);
    if (!slab.source) pool->reserved_ -= slab.size;
  }
  ++nativeVersion_;
  ++nativeFrees_;
  if (!slab.native) {
    extract(slab);
    return;
  }
  slab.state = Slab::State::Retired;
  retired_.add(slab);
  retiredBytes_ += slab.nativeSize;
}

void Usm::retireUnused(Booking booking, void* native) noexcept {
  Slab& slab = booking.slab.mapped();
  slab.native = native;
  slab.nativeSize = slab.size;
  slab.start = reinterpret_cast<uintptr_t>(native);
  const std::lock_guard lock(mutex_);
  retire(*enter(std::move(booking), slab.size).slab);
}

void Usm::unlockAndFreeRetired(DriverFrees frees) noexcept {
  if (Context::kFreeWaits) {
    mutex_.unlock();
    if (frees == DriverFrees::IfQuick || insideDriverCallback()) return;
    if (frees == DriverFrees::IfIdle && !context_.areDevicesIdle()) return;
    mutex_.lock();
  }
  Slabs taken;
  while (Slab* slab = retired_.oldest()) {
    retired_.remove(*slab);
    taken.insert(extract(*slab));
  }
  retiredBytes_ = 0;
  mutex_.unlock();
  for (const auto& [key, slab] : taken) {
    try {
      if (const Status status = context_.freeNative(slab.native, slab.kind); !status.ok())
        warnOfKept(status);
    } catch (...) {
      // There is no memory to say that it failed.
    }
  }
}

void Usm::trim(Pool& pool, size_t reservedToKeep) {
  resumePostponedFrees();
  const Access access(*this);
  recycleFinished(Deferrals::kAll);
  shrink(pool, reservedToKeep);
}

void Usm::emptyOrdinaryPools() {
  const Access access(*this);
  for (auto& [device, pools] : pools_) {
    if (pools.ordinary) shrink(*pools.ordinary, 0);
  }
}

void Usm::shrink(Pool& pool, size_t reservedToKeep) {
  while (pool.reserved_ > reservedToKeep && !pool.idleSlabs_.empty())
    retire(*pool.idleSlabs_.oldest());
}

void Usm::detach(Pool& pool) noexcept {
  const Access access(*this);
  recycleFinished(pool.deferredBlocks_ != 0 ? Deferrals::kAll : Deferrals::kFew);
  shrink(pool, 0);
  for (auto& [device, pools] : pools_) {
    if (pools.chosen == &pool) pools.chosen = nullptr;
  }
  if (pool.reserved_ == 0 && !pool.driver_) return;
  for (auto entry = slabs_.begin(); entry != slabs_.end();) {
    Slab& slab = (entry++)->second;
    if (slab.pool != &pool) continue;
    dropBlocksOf(slab, false);
    slab.pool = nullptr;
    if (slab.busyBlocks == 0) retire(slab);
  }
}

void Usm::releaseIdleEverywhere() {
  for (const Ref<Context>& context : Context::usable()) {
    context->queues().dropFinished();
    context->usm().releaseIdle(DriverFrees::Now);
  }
  Context::destroyPostponed([](Context& context) { context.usm().releaseIdle(DriverFrees::Now); });
}

void Usm::releaseIdle(DriverFrees frees) {
  const Access access(*this, frees);
  recycleFinished(Deferrals::kAll);
  for (auto entry = slabs_.begin(); entry != slabs_.end();) {
    Slab& slab = (entry++)->second;
    if (slab.state == Slab::State::Idle) retire(slab);
  }
}

bool Usm::close() noexcept {
  awaitDeferred();
  releaseIdle(DriverFrees::IfIdle);
  return retiredBytes_ == 0;
}

}  // namespace urchin
