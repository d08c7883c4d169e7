#include "core/usm/growth.hpp"

#include <algorithm>

#include "base/on_exit.hpp"
#include "core/backend.hpp"
#include "core/usm/reclaim.hpp"

namespace urchin::usm {
namespace {

/// Counts the slab against the pool's maximum before the driver is asked, so that two threads
/// cannot both take the last room.
Status reserveRoom(State& state, const Slab& slab) {
  if (!slab.pool) return {};
  BlockPool& pool = *slab.pool;
  State::Lock lock(state);
  const bool hasRoom = state.heap.reserveRoom(pool, slab.size);
  const size_t capacity = pool.capacity(), used = pool.used.now;
  state.unlockAndFreeRetired(lock, When::IfNonBlocking);
  if (hasRoom) return {};
  return fail(
      slab.kind.device ? UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY : UR_RESULT_ERROR_OUT_OF_HOST_MEMORY,
      "the pool may hold {} bytes, and {} are in use", capacity, used);
}

/// Frees the retired slabs if the devices are idle, or if the slabs take over an eighth of the
/// memory of the device that `kind` is for.
void freeRetiredIfDue(State& state, const UsmKind& kind) {
  const Device& device = kind.device ? *kind.device : state.context.devices()[0];
  const bool areTooMany =
      state.heap.retiredBytes() > device.get<UR_DEVICE_INFO_GLOBAL_MEM_SIZE>() / 8;
  State::Lock lock(state);
  state.unlockAndFreeRetired(lock, areTooMany ? When::Now : When::IfDevicesIdle);
}

/// Records an allocation that the driver has misaligned, only to retire it.
void retireMisaligned(State& state, AddressBook::Draft draft, void* native) noexcept {
  Slab& slab = draft.slab();
  slab.native = native;
  slab.nativeSize = slab.size;
  slab.start = reinterpret_cast<uintptr_t>(native);
  const std::lock_guard lock(state);
  state.heap.retire(*state.record(std::move(draft), slab.size).slab);
}

/// Sets the slab's `native`, `nativeSize` and `start`.
Status acquireMemory(State& state, Slab& slab, size_t alignment) {
  Context& context = state.context;
  if (Context::kFreeWaitsForDevice && state.heap.retiredBytes() != 0) {
    // These slabs are still ours, because the driver's free would have waited for other work.
    if (const std::lock_guard lock(state); state.heap.reuseRetired(slab, alignment)) return {};
    freeRetiredIfDue(state, slab.kind);
  }
  // Such a driver's free could wait for a running kernel, so a misaligned result is only retired.
  AddressBook::Draft forMisaligned;
  if (Context::kFreeWaitsForDevice && alignment != Pool::kAlignment) {
    forMisaligned = AddressBook::draft(
        {.kind = slab.kind, .device = holdDevice(slab.kind.device), .size = slab.size});
  }
  slab.nativeSize = slab.size;
  auto direct = context.allocateNative({slab.kind, slab.size, alignment});
  slab.native = *direct;
  const bool isAligned = direct.ok() && reinterpret_cast<uintptr_t>(slab.native) % alignment == 0;
  if (!direct.ok() && alignment == Pool::kAlignment) return direct.takeStatus();
  if (!isAligned) {
    // Drivers refuse large alignments, or ignore them, so this pads the size instead.
    void* misaligned = std::exchange(slab.native, nullptr);
    if (direct.ok() && forMisaligned) {
      retireMisaligned(state, std::move(forMisaligned), misaligned);
      freeRetiredIfDue(state, slab.kind);
    } else if (direct.ok()) {
      UR_TRY(context.freeNative(misaligned, slab.kind));
    }
    slab.nativeSize = std::max(slab.size, slab.size + alignment);
    auto padded = context.allocateNative({slab.kind, slab.nativeSize});
    if (!padded.ok() && direct.ok() && state.heap.retiredBytes() != 0) {
      freeIdleSlabs(state, When::Now);
      padded = context.allocateNative({slab.kind, slab.nativeSize});
    }
    UR_TRY_ASSIGN(slab.native, std::move(padded));
  }
  slab.start = roundUp(reinterpret_cast<uintptr_t>(slab.native), alignment);
  return {};
}

}  // namespace

Result<Block*> allocateInNewSlab(State& state, const UsmRequest& request, const Plan& plan,
                                 bool& poolIsFull) {
  AddressBook::Draft draft =
      AddressBook::draft(planSlab(request.kind, plan, state.context.costOf(request.kind)));
  Slab& slab = draft.slab();
  slab.device = holdDevice(request.kind.device);
  Status room = reserveRoom(state, slab);
  poolIsFull = !room.ok();
  UR_TRY(std::move(room));
  OnExit unreserve([&] {
    const std::lock_guard lock(state);
    if (plan.pool) plan.pool->reserved.now -= slab.size;
  });
  UR_TRY(acquireMemory(state, slab, plan.alignment));
  if (!slab.isShared) slab.nativeId = state.context.nativeId(slab.native);
  unreserve.cancel();

  State::Lock lock(state);
  if (plan.pool) plan.pool->reserved.updatePeak();
  if (slab.isShared) plan.bin->openSlab = &slab;
  Block* block = state.handOut(state.record(std::move(draft), plan.size), request.size);
  state.unlockAndFreeRetired(lock, When::IfNonBlocking);
  return block;
}

}  // namespace urchin::usm
