// Allocating and freeing in a queue's order: in the driver's pools if it has them, or else in ours.
#include "base/extent.hpp"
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
  Status status;
  if (pool.zeroes()) {
    status = enqueue(queue, Fill::zeros(memory, size), submission);
  } else if (submission.wantsEvent || !submission.waits.empty()) {
    status = queue.marker(submission);
  }
  if (status.ok()) return memory;
  (void)free(memory);
  return status;
}

Status Usm::freeOn(Queue& queue, void* pointer, Submission& submission) {
  UR_TRY_ASSIGN(const bool freed, freeInDriver(queue, pointer, submission));
  if (freed) return {};
  // First, so that a bad wait list leaves the memory as it was.
  if (!pointer || submission.wantsEvent || !submission.waits.empty())
    UR_TRY(queue.marker(submission));
  if (!pointer) return {};
  UR_TRY_ASSIGN(auto fence, queue.sharedFence());
  auto block = takeBack(pointer);
  if (!block.ok()) {
    submission.event = {};
    return block.status();
  }
  const std::lock_guard lock(mutex_);
  deferred_.push_back({*block, {std::move(fence)}, queue.inOrder() ? queue.id() : 0});
  deferredBytes_ += (*block)->size;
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
  if (Status room = claim(); !room.ok()) return explain(std::move(room), request, device);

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
  {
    Access access(*this, Frees::IfQuick);
    pool.used_ -= size;
    if (memory.ok()) {
      enterOrdered(access,
                   {request.kind, Ref(device), *memory, reinterpret_cast<uintptr_t>(*memory), size,
                    0, 0, &pool, false, source});
    }
  }
  if (!memory.ok()) return explain(memory.status(), request, device);
  if (!pool.zeroes()) {
    submission.event = std::move(step.event);
    return memory;
  }
  submission.waits = {&step.event, 1};
  // Later commands of an out-of-order queue would have no event to wait for.
  submission.blocking = !submission.wantsEvent && !queue.inOrder();
  Status status = enqueue(queue, Fill::zeros(*memory, size), submission);
  if (status.ok()) return memory;
  (void)free(*memory);
  return status;
}

void Usm::enterOrdered(Access& access, Slab given) {
  auto owner = std::make_unique<Slab>(std::move(given));
  Slab& slab = *owner;
  forgetStale(access, slab.start, slab.size);
  slabs_.emplace(&slab, std::move(owner));
  ++nativeVersion_;
  handOut(*carve(slab, {slab.pool, slab.size, 1, nullptr}), slab.size);
}

Result<bool> Usm::freeInDriver(Queue& queue, void* pointer, Submission& submission) {
  Slab slab{};
  {
    // Off the books first, since the driver may give the address to another thread at once.
    Access access(*this, Frees::IfQuick);
    Block* block = blockAt(reinterpret_cast<uintptr_t>(pointer));
    if (!block || block->used == 0 || !block->slab->source || block->slab->native != pointer ||
        block->slab->kind.device != &queue.device())
      return false;
    slab = *block->slab;
    if (slab.pool) slab.pool->used_ -= block->used;
    block->slab->native = nullptr;
    discard(access, *block);
  }
  bool taken = false;
  Status status = slab.source->freeOn(queue, pointer, taken, submission);
  if (status.ok()) return true;
  if (taken) return status;
  // Its pool may have gone meanwhile.
  slab.pool = nullptr;
  slab.carved = slab.users = 0;
  Access access(*this, Frees::IfQuick);
  enterOrdered(access, std::move(slab));
  return status;
}

}  // namespace urchin
