// Allocating and freeing in a queue's order: in the driver's pools if it has them, or else in ours.
#include "base/extent.hpp"
#include "base/on_exit.hpp"
#include "core/backend.hpp"

namespace urchin {

Result<void*> Usm::allocateOn(Queue& queue, ur_usm_type_t type, size_t size, Pool* given,
                              Submission& submission) {
  Pool& pool = given ? *given : currentPool(queue.device());
  UR_TRY(pool.require(context_, &queue.device()));
  if (type == UR_USM_TYPE_DEVICE && size != 0) {
    UR_TRY_ASSIGN(const auto source, driverPoolOf(pool));
    if (source) return allocateInDriver(queue, size, pool, source, submission);
  }
  void* memory = nullptr;
  if (size != 0) {
    const UsmKind kind{type, type == UR_USM_TYPE_HOST ? nullptr : &queue.device()};
    UR_TRY_ASSIGN(memory, obtain({kind, size}, &pool, queue.inOrder() ? queue.id() : 0));
  }
  OnExit giveBack([&] { freeQuietly(memory); });
  if (pool.zeroes()) {
    UR_TRY(enqueue(queue, Fill::zeros(memory, size), submission));
  } else if (submission.wantsEvent || !submission.waits.empty()) {
    UR_TRY(queue.marker(submission));
  }
  giveBack.cancel();
  return memory;
}

Status Usm::freeOn(Queue& queue, void* pointer, Submission& submission) {
  UR_TRY_ASSIGN(const bool freed, freeInDriver(queue, pointer, submission));
  if (freed) return {};
  // First, so that a bad wait list leaves the memory as it was.
  if (!pointer || submission.wantsEvent || !submission.waits.empty())
    UR_TRY(queue.marker(submission));
  if (!pointer) return {};
  UR_TRY_ASSIGN(auto fence, queue.sharedFence());
  Deferrals one{{nullptr, {std::move(fence)}, queue.inOrder() ? queue.id() : 0}};
  auto block = takeBack(pointer);
  if (!block.ok()) {
    submission.event = {};
    return block.status();
  }
  one.front().block = *block;
  const std::lock_guard lock(mutex_);
  defer(one);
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
  Booking booking = book({request.kind, Ref(device), nullptr, 0, size, 0, 0, &pool, false, source});
  if (Status room = claim(); !room.ok()) return explain(std::move(room), request, device);
  OnExit unclaim([&] {
    const std::lock_guard lock(mutex_);
    pool.used_ -= size;
  });

  Submission step{submission.command, submission.waits, submission.wantsEvent || pool.zeroes()};
  auto memory = source->allocateOn(queue, size, step);
  if (!memory.ok() && size <= device.get<UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE>()) {
    Status failure = memory.status();
    if (failure.code() == UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY) {
      releaseIdleEverywhere();
      memory = source->allocateOn(queue, size, step);
    } else {
      memory = std::move(failure);
    }
  }
  if (!memory.ok()) return explain(memory.status(), request, device);
  unclaim.cancel();
  {
    const Access access(*this, Frees::IfQuick);
    pool.used_ -= size;
    enterOrdered(std::move(booking), *memory);
  }
  if (!pool.zeroes()) {
    submission.event = std::move(step.event);
    return memory;
  }
  submission.waits = {&step.event, 1};
  // Later commands of an out-of-order queue would have no event to wait for.
  submission.blocking = !submission.wantsEvent && !queue.inOrder();
  OnExit giveBack([&] { freeQuietly(*memory); });
  UR_TRY(enqueue(queue, Fill::zeros(*memory, size), submission));
  giveBack.cancel();
  return memory;
}

Usm::Booking Usm::book(Slab slab) {
  Blocks one{{0, {}}};
  return {draft(std::move(slab)), one.extract(one.begin())};
}

void Usm::enterOrdered(Booking booking, void* memory) noexcept {
  Slab& slab = booking.slab.mapped();
  slab.native = memory;
  slab.start = booking.block.key() = reinterpret_cast<uintptr_t>(memory);
  slab.carved = slab.size;
  slab.users = 1;
  booking.block.mapped() = {&slab, slab.start, slab.size};
  forgetStale(slab.start, slab.size);
  enter(std::move(booking.slab));
  handOut(blocks_.insert(std::move(booking.block)).position->second, slab.size);
}

Result<bool> Usm::freeInDriver(Queue& queue, void* pointer, Submission& submission) {
  Booking booking;
  std::shared_ptr<DriverPool> source;
  {
    // Off the books first, since the driver may give the address to another thread at once.
    const Access access(*this, Frees::IfQuick);
    Block* block = blockAt(reinterpret_cast<uintptr_t>(pointer));
    if (!block || block->used == 0 || !block->slab->source || block->slab->native != pointer ||
        block->slab->kind.device != &queue.device())
      return false;
    booking = book(*block->slab);
    source = block->slab->source;
    if (Pool* pool = block->slab->pool) pool->used_ -= block->used;
    block->slab->native = nullptr;
    discard(*block);
  }
  bool taken = false;
  const OnExit restore([&] {
    if (taken) return;
    // Its pool may have gone meanwhile.
    booking.slab.mapped().pool = nullptr;
    const Access access(*this, Frees::IfQuick);
    enterOrdered(std::move(booking), pointer);
  });
  UR_TRY(source->freeOn(queue, pointer, taken, submission));
  taken = true;
  return true;
}

}  // namespace urchin
