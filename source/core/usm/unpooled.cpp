// The short way for a context that no longer pools, where each block comes from the driver and
// goes back to it. The latest allocations get on the books only when something else looks there.
#include <algorithm>

#include "base/on_exit.hpp"
#include "core/backend.hpp"
#include "core/threading/event_callbacks.hpp"

namespace urchin {
namespace {

/// A sub-device would need a reference, and could go with its block.
bool isOfSubDevice(const UsmKind& kind) { return kind.device && kind.device->parent(); }

}  // namespace

void* Usm::allocateUnpooled(const UsmRequest& request) {
  if (request.alignment > Pool::kAlignment || deferredBytes_ != 0 || isOfSubDevice(request.kind))
    return nullptr;
  // Naming more than was asked for would make a small allocation a third slower.
  constexpr size_t kSmall = size_t{64} << 10;
  size_t alignment = request.size < kSmall ? request.alignment : Pool::kAlignment;
  if (alignment != 0) alignment = std::max(alignment, alignof(std::max_align_t));
  void* memory = context_.allocateNative({request.kind, request.size, alignment}).valueOr(nullptr);
  if (!memory) return nullptr;
  OnExit giveBack([&] { (void)context_.freeNative(memory, request.kind); });
  if (alignment != 0 && (reinterpret_cast<uintptr_t>(memory) & (alignment - 1)) != 0)
    return nullptr;

  const std::lock_guard lock(mutex_.bare);
  if (unenteredCount_ == unentered_.size()) enterUnpooled();
  Booking& booking = unentered_[unenteredCount_];
  if (!booking.slab) booking = book({});
  giveBack.cancel();
  ++unenteredCount_;
  Slab& slab = booking.slab.mapped();
  slab.native = memory;
  slab.kind = request.kind;
  slab.size = request.size;
  booking.block.mapped().allocated = queues_.work().advance();
  return memory;
}

[[gnu::noinline]] void Usm::enterUnpooled() noexcept {
  for (Booking& booking : std::span(unentered_).first(std::exchange(unenteredCount_, 0))) {
    Slab& slab = booking.slab.mapped();
    slab.start = reinterpret_cast<uintptr_t>(slab.native);
    slab.nativeSize = slab.size;
    slab.carved = 0;
    markUsed(enter(std::move(booking), slab.size), slab.size);
  }
}

std::optional<UsmKind> Usm::takeUnentered(void* pointer) {
  const auto end = unentered_.begin() + unenteredCount_;
  // The application may have freed an older one at this address through the driver.
  for (auto each = end; each != unentered_.begin();) {
    const Slab& slab = (--each)->slab.mapped();
    if (slab.native != pointer) continue;
    if (each + 1 != end) std::rotate(each, each + 1, end);
    --unenteredCount_;
    return slab.kind;
  }
  return std::nullopt;
}

[[gnu::noinline]] std::optional<UsmKind> Usm::takeEntered(void* pointer) {
  enterUnpooled();
  const auto entry = blocks_.find(reinterpret_cast<uintptr_t>(pointer));
  if (entry == blocks_.end() || !innerBlocks_.empty()) return std::nullopt;
  Block& block = entry->second;
  Slab& slab = *block.slab;
  if (block.used == 0 || block.earlierUse || slab.pool || slab.bin || slab.source ||
      slab.native != pointer || !slab.isOneBlock() || isOfSubDevice(slab.kind))
    return std::nullopt;
  markUnused(block);
  ++nativeVersion_;
  ++nativeFrees_;
  const UsmKind kind = slab.kind;
  slab.device = {};
  unentered_[0] = {extract(slab), blocks_.extract(entry)};
  return kind;
}

bool Usm::freeUnpooled(void* pointer) {
  if (!queues_.isKnownIdle() || deferredBytes_ != 0 || insideDriverCallback()) return false;
  std::unique_lock lock(mutex_.bare);
  std::optional<UsmKind> kind = takeUnentered(pointer);
  if (!kind) kind = takeEntered(pointer);
  if (!kind) return false;
  queues_.work().advance();
  lock.unlock();
  if (const Status status = context_.freeNative(pointer, *kind); !status.ok()) warnOfKept(status);
  return true;
}

}  // namespace urchin
