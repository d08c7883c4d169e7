#include "core/usm/state.hpp"

#include "core/backend.hpp"
#include "core/threading/event_callbacks.hpp"

namespace urchin::usm {
namespace {

/// The caller does not hold the lock, since the driver's free can block.
void freeSlabsInDriver(Context& context, const AddressBook::Slabs& slabs) noexcept {
  for (const auto& [key, slab] : slabs) {
    try {
      if (const Status status = context.freeNative(slab.native, slab.kind); !status.ok())
        warnOfLeak(status);
    } catch (...) {
      // There is no host memory with which to report the failure.
    }
  }
}

}  // namespace

DeviceHold holdDevice(Device* device) { return DeviceHold(Ref(device).leak()); }

void DropDevice::operator()(Device* device) const noexcept { device->drop(); }

void warnOfLeak(const Status& failure) {
  // A device that is lost or shut down has no memory to give back.
  if (failure.code() == UR_RESULT_ERROR_DEVICE_LOST ||
      failure.code() == UR_RESULT_ERROR_UNINITIALIZED)
    return;
  UR_LOG(adapterLog, Warning, "memory was not given back: {}", failure.failure().message);
}

void State::unlockAndFreeRetiredSlowly(When when) noexcept {
  if (Context::kFreeWaitsForDevice) {
    unlock();
    if (when == When::IfNonBlocking || insideDriverCallback()) return;
    if (when == When::IfDevicesIdle && !context.pollDevicesIdle()) return;
    lock();
  } else if (when == When::IfNonBlocking && insideDriverCallback()) {
    return unlock();
  }
  const AddressBook::Slabs retired = heap.takeRetired();
  unlock();
  freeSlabsInDriver(context, retired);
}

Block& State::record(AddressBook::Draft draft, size_t blockSize) noexcept {
  if (const Slab& slab = draft.slab(); slab.native) {
    const auto start = reinterpret_cast<uintptr_t>(slab.native);
    while (Slab* stale = heap.book().slabOverlapping(start, slab.nativeSize)) forget(*stale);
  }
  return heap.book().insert(std::move(draft), blockSize);
}

[[gnu::noinline]] void State::recordRecentAllocations() noexcept {
  for (AddressBook::Draft& draft : recent.takeAll()) {
    const size_t size = draft.slab().size;
    heap.markLive(record(std::move(draft), size), size);
  }
}

void State::forget(Slab& slab) {
  // The slab has deferred frees only if the application freed it both here and through the driver.
  if (!slab.isOneBlock() || !heap.book().outerBlockAt(slab.start)->isLive())
    deferred.dropAllOf(slab);
  queues.work().advance();
  slab.native = nullptr;
  heap.retire(slab);
}

void State::recycle(Block& block) {
  const Slab& slab = *block.slab;
  if (block.earlierFree) [[unlikely]]
    block.earlierFree = nullptr;
  if (slab.bin && (Context::kPoolsWhenExposed || !slab.pool->isSyncPool() || !context.isExposed()))
      [[likely]] {
    heap.keepForReuse(block);
  } else {
    heap.discard(block);
  }
}

DeferredFrees::Iterator State::defer(DeferredFrees::Items& one) {
  const Epoch now = queues.work().now();
  // Commands of later epochs cannot have been given the block.
  queues.work().advance();
  return deferred.add(one, now);
}

bool State::pollFinished(DeferredFree& entry) {
  for (; !entry.fences.empty(); entry.fences.pop_back()) {
    if (!entry.fences.back()->done()) return false;
  }
  if (!entry.awaitsIndirectCommands || queues.work().empty()) return true;
  if (entry.indirectCommand && !entry.indirectCommand->done()) return false;
  entry.indirectCommand = queues.work().latestReachingAnyMemory(
      entry.block->allocatedAt, entry.freedAt, entry.awaitsBufferKernels);
  return !entry.indirectCommand;
}

void State::recycleFinishedFrees(size_t maxPendingToSkip) {
  // Recycling can lead to the driver's free, which may block. A driver's callback must not block.
  if (insideDriverCallback()) return;
  deferred.sweep(
      maxPendingToSkip, [this](DeferredFree& entry) { return pollFinished(entry); },
      [this](Block& block) { recycle(block); });
}

void State::recycleNewestFinishedFrees(size_t maxPendingToSkip) {
  if (insideDriverCallback()) return;
  deferred.sweepNewest(
      maxPendingToSkip, [this](DeferredFree& entry) { return pollFinished(entry); },
      [this](Block& block) { recycle(block); });
}

}  // namespace urchin::usm
