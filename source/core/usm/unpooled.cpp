#include "core/usm/unpooled.hpp"

#include <algorithm>
#include <optional>

#include "base/on_exit.hpp"
#include "core/backend.hpp"
#include "core/threading/event_callbacks.hpp"

namespace urchin::usm {
namespace {

/// This path keeps no hold on the device, so it cannot serve a sub-device, which can be destroyed.
bool isOfSubDevice(const UsmKind& kind) { return kind.device && kind.device->parent(); }

/// Takes an unpooled allocation out of the address book, and returns its kind. The caller holds
/// `state.mutex`.
[[gnu::noinline]] std::optional<UsmKind> takeRecorded(State& state, void* pointer) {
  state.recordRecentAllocations();
  AddressBook& book = state.heap.book();
  auto draft = book.extractIf(reinterpret_cast<uintptr_t>(pointer), [&](const Block& block) {
    const Slab& slab = *block.slab;
    return block.isLive() && !block.earlierFree && !slab.pool && !slab.bin && !slab.driverPool &&
           slab.native == pointer && slab.isOneBlock() && !isOfSubDevice(slab.kind);
  });
  if (!draft) return std::nullopt;
  state.heap.markFreed(draft.block());
  book.countNativeFree();
  const UsmKind kind = draft.slab().kind;
  state.recent.keepSpare(std::move(draft));
  return kind;
}

}  // namespace

void* tryAllocateUnpooled(State& state, const UsmRequest& request) {
  if (request.alignment > Pool::kAlignment || state.deferred.bytes() != 0 ||
      isOfSubDevice(request.kind))
    return nullptr;
  // Asking the driver for a larger alignment than the application did would make a small
  // allocation a third slower.
  constexpr size_t kSmall = size_t{64} << 10;
  size_t alignment = request.size < kSmall ? request.alignment : Pool::kAlignment;
  if (alignment != 0) alignment = std::max(alignment, alignof(std::max_align_t));
  void* memory =
      state.context.allocateNative({request.kind, request.size, alignment}).valueOr(nullptr);
  if (!memory) return nullptr;
  // Declared before the lock, so that it runs after the lock is released.
  OnExit freeOnFailure([&] { (void)state.context.freeNative(memory, request.kind); });
  if (alignment != 0 && (reinterpret_cast<uintptr_t>(memory) & (alignment - 1)) != 0)
    return nullptr;

  const std::lock_guard lock(state.mutex);
  if (state.recent.isFull()) state.recordRecentAllocations();
  Block& block = state.recent.add(memory, request);
  freeOnFailure.cancel();
  block.allocatedAt = state.queues.work().advance();
  return memory;
}

bool tryFreeUnpooled(State& state, void* pointer) {
  if (!state.queues.isKnownIdle() || state.deferred.bytes() != 0 || insideDriverCallback())
    return false;
  std::unique_lock lock(state.mutex);
  std::optional<UsmKind> kind = state.recent.take(pointer);
  if (!kind) kind = takeRecorded(state, pointer);
  if (!kind) return false;
  state.queues.work().advance();
  lock.unlock();
  if (const Status status = state.context.freeNative(pointer, *kind); !status.ok())
    warnOfLeak(status);
  return true;
}

}  // namespace urchin::usm
