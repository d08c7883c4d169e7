// Allocating and freeing in a queue's order: in the driver's pools if it has them, or else in ours.
#include "base/extent.hpp"
#include "base/on_exit.hpp"
#include "core/backend.hpp"

namespace urchin {
namespace {

/// Programs use the memory without waiting for its allocation's event, so later commands follow.
Status zeroOn(Queue& queue, void* memory, size_t size, Submission& submission) {
  if (queue.inOrder()) return enqueue(queue, Fill::zeros(memory, size), submission);
  Submission fill{submission.command, submission.waits, true};
  UR_TRY(enqueue(queue, Fill::zeros(memory, size), fill));
  Submission barrier{submission.command, {&fill.event, 1}};
  UR_TRY(queue.barrier(barrier));
  if (submission.wantsEvent) submission.event = std::move(fill.event);
  return {};
}

}  // namespace

Result<void*> Usm::allocateOn(Queue& queue, ur_usm_type_t type, size_t size, Pool* given,
                              Submission& submission) {
  Pool& pool = given ? *given : currentPool(queue.device());
  UR_TRY(pool.require(context_, &queue.device()));
  std::shared_ptr<DriverPool> source;
  if (type == UR_USM_TYPE_DEVICE && size != 0) {
    UR_TRY_ASSIGN(source, driverPoolOf(pool));
  }
  const UsmKind kind{type, type == UR_USM_TYPE_HOST ? nullptr : &queue.device()};
  return source ? allocateInDriver(queue, size, pool, source, submission)
                : allocateInPool(queue, {kind, size}, pool, submission);
}

Result<void*> Usm::allocateInPool(Queue& queue, const UsmRequest& request, Pool& pool,
                                  Submission& submission) {
  Block* block = nullptr;
  if (request.size != 0) {
    UR_TRY_ASSIGN(block, obtain(request, &pool, &queue));
  }
  void* memory = block ? reinterpret_cast<void*>(block->start) : nullptr;
  OnExit giveBack([&] { freeQuietly(memory); });
  if (block && block->earlierUse && !queue.inOrder()) {
    // Programs use the memory without waiting for the allocation's event.
    Submission barrier{submission.command};
    barrier.reach.isUnknown = true;
    UR_TRY(queue.markerBehind(block->earlierUse.get(), barrier, true));
  }
  if (pool.zeroes()) {
    UR_TRY(zeroOn(queue, memory, request.size, submission));
  } else if (submission.wantsEvent || !submission.waits.empty()) {
    UR_TRY(queue.markerBehind(nullptr, submission, false));
  }
  giveBack.cancel();
  return memory;
}

Status Usm::freeOn(Queue& queue, void* pointer, Submission& submission) {
  if (!pointer) return queue.marker(submission);
  UR_TRY_ASSIGN(const bool freed, freeInDriver(queue, pointer, submission));
  if (freed) return {};
  size_t used = 0;
  UR_TRY_ASSIGN(Block * block, takeBack(pointer, &used));
  OnExit restore([&] {
    submission.event = {};
    undoTakeBack(*block, used);
  });
  dropAdvice(*block);

  // Out of order, the free follows the commands of the block's lifetime and no older ones.
  std::shared_ptr<Fence> users;
  if (!queue.inOrder()) {
    UR_TRY_ASSIGN(users, queue.fenceSince(block->allocated));
  }
  const bool hasWaits = !submission.waits.empty();
  submission.reach.isUnknown = hasWaits;
  if (submission.wantsEvent || hasWaits) UR_TRY(queue.markerBehind(users.get(), submission, false));
  if (queue.inOrder() || hasWaits) {
    UR_TRY_ASSIGN(users,
                  queue.inOrder() ? queue.sharedFence() : queue.fenceSince(block->allocated));
  }
  Deferrals::Items one{{block, {std::move(users)}}};
  FreedInOrder reusable;
  if (block->earlierUse && block->earlierQueue != queue.id() && !block->earlierUse->done()) {
    one.front().fences.push_back(block->earlierUse);
  } else {
    reusable.emplace();
  }
  restore.cancel();

  const Access access(*this, DriverFrees::IfQuick);
  const auto entry = defer(one);
  if (!reusable.empty()) {
    auto node = reusable.extract(reusable.begin());
    node.key() = {queue.id(), block->slab->pool, block->slab->kind, block->size};
    node.mapped() = entry;
    entry->reusable = freedInOrder_.insert(std::move(node));
  }
  return {};
}

Result<std::shared_ptr<DriverPool>> Usm::driverPoolOf(Pool& pool) {
  std::unique_lock lock(mutex_);
  if (pool.askedForDriver_ || !pool.device_ || pool.fixed_) return pool.driver_;
  const size_t threshold = pool.limits_.mostIdle;
  lock.unlock();
  UR_TRY_ASSIGN(const auto opened, context_.openDriverPool(*pool.device_));
  if (opened) UR_TRY(opened->setThreshold(threshold));
  const std::lock_guard again(mutex_);
  if (!std::exchange(pool.askedForDriver_, true)) pool.driver_ = opened;
  return pool.driver_;
}

Result<void*> Usm::allocateInDriver(Queue& queue, size_t size, Pool& pool,
                                    const std::shared_ptr<DriverPool>& source,
                                    Submission& submission) {
  Device& device = queue.device();
  const UsmRequest request{{UR_USM_TYPE_DEVICE, &device}, size};
  // Drivers round a maximum up by many megabytes, so it is kept here.
  const auto claim = [&] {
    const std::lock_guard lock(mutex_);
    if (!fitsIn(pool.limits_.mostReserved, pool.used_, size)) {
      return fail(UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY,
                  "the pool may hold {} bytes, and {} are in use", pool.limits_.mostReserved,
                  pool.used_);
    }
    pool.used_ += size;
    return Status();
  };
  Booking booking = book({request.kind, Ref(device), size, &pool, source});
  if (Status room = claim(); !room.ok()) return explain(std::move(room), request, device);
  OnExit unclaim([&] {
    const std::lock_guard lock(mutex_);
    pool.used_ -= size;
  });

  Submission step{submission.command, submission.waits, submission.wantsEvent || pool.zeroes()};
  auto memory = source->allocateOn(queue, size, step);
  if (!memory.ok() && size <= device.get<UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE>()) {
    Status failure = memory.takeStatus();
    if (failure.code() == UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY) {
      releaseIdleEverywhere();
      memory = source->allocateOn(queue, size, step);
    } else {
      memory = std::move(failure);
    }
  }
  if (!memory.ok()) return explain(memory.takeStatus(), request, device);
  unclaim.cancel();
  {
    const Access access(*this, DriverFrees::IfQuick);
    pool.used_ -= size;
    enterOrdered(std::move(booking), *memory);
  }
  if (!pool.zeroes()) {
    submission.event = std::move(step.event);
    return memory;
  }
  submission.waits = {&step.event, 1};
  OnExit giveBack([&] { freeQuietly(*memory); });
  UR_TRY(zeroOn(queue, *memory, size, submission));
  giveBack.cancel();
  return memory;
}

void Usm::enterOrdered(Booking booking, void* memory) noexcept {
  Slab& slab = booking.slab.mapped();
  slab.native = memory;
  slab.nativeSize = slab.size;
  slab.start = reinterpret_cast<uintptr_t>(memory);
  handOut(enter(std::move(booking), slab.size), slab.size);
}

Result<bool> Usm::freeInDriver(Queue& queue, void* pointer, Submission& submission) {
  Booking booking;
  std::shared_ptr<DriverPool> source;
  {
    // Off the books first, since the driver may give the address to another thread at once.
    const Access access(*this, DriverFrees::IfQuick);
    Block* block = blockAt(reinterpret_cast<uintptr_t>(pointer));
    if (!block || block->used == 0 || !block->slab->source || block->slab->native != pointer ||
        block->slab->kind.device != &queue.device())
      return false;
    Slab& slab = *block->slab;
    booking = book({slab.kind, slab.device, slab.size, nullptr, slab.source});
    source = slab.source;
    forget(slab);
  }
  bool taken = false;
  const OnExit restore([&] {
    if (taken) return;
    // It comes back without its pool, which may have gone meanwhile. Any command may have it.
    const Access access(*this, DriverFrees::IfQuick);
    enterOrdered(std::move(booking), pointer);
    blockAt(reinterpret_cast<uintptr_t>(pointer))->allocated = kNever;
  });
  UR_TRY(source->freeOn(queue, pointer, taken, submission));
  taken = true;
  return true;
}

}  // namespace urchin
