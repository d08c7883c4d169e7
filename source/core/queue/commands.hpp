// What can be enqueued, in its most general form. `enqueue` checks a command, and hands it to the
// adapter's queue or to a shared fallback.
#pragma once

#include <cstring>
#include <vector>

#include "core/program/kernel.hpp"
#include "core/queue/pending_work.hpp"

namespace urchin {

/// What a command can do to unified memory, which decides what a free waits for.
struct Reach {
  /// Calls `note` with each address that the command was given. A kernel's lock is held.
  template <class Note>
  [[gnu::always_inline]] void forEachAddress(Note note) const {
    if (kernel) {
      for (const KeptArgument& kept : kernel->lockedArguments()) {
        if (kept.argument.kind == Argument::Kind::Pointer)
          note(reinterpret_cast<uintptr_t>(kept.argument.data));
      }
    } else {
      if (to != 0) note(to);
      if (from != 0) note(from);
    }
  }

  bool hasPossibleAddresses() const { return kernel && kernel->hasPossibleAddresses(); }
  /// Calls `note` with where a kernel's buffers lie, and with each word of its values that could be
  /// an address. That may as well be a number or padding, so no free waits on account of these.
  /// The kernel's lock is held.
  template <class Note>
  void forEachPossibleAddress(Note note) const {
    constexpr uintptr_t kLowestAddress = 4096;
    bool hasBuffer = false;
    for (const KeptArgument& kept : kernel->lockedArguments()) {
      if (kept.host && !std::exchange(hasBuffer, true)) note(kAnyBuffer);
      if (kept.host && *kept.host != 0) note(*kept.host);
      if (kept.argument.kind != Argument::Kind::Value || !kernel->takesPointersFromValues())
        continue;
      uintptr_t word = 0;
      for (size_t at = 0; at + sizeof word <= kept.bytes.size(); at += sizeof word) {
        std::memcpy(&word, &kept.bytes[at], sizeof word);
        if (word >= kLowestAddress) note(word);
      }
    }
  }

  /// Whether those addresses are all that it can use. A kernel's lock is held.
  bool isDirect() const { return kernel ? !kernel->isIndirect() : isTransfer; }

  /// Of both kinds.
  size_t mostAddresses() const {
    size_t most = kernel ? kernel->lockedArguments().size() : 2;
    if (hasPossibleAddresses()) [[unlikely]]
      forEachPossibleAddress([&](uintptr_t) { ++most; });
    return most;
  }

  const KernelBase* kernel = nullptr;
  /// The ends of a copy or fill. Zero for one that is in a buffer.
  uintptr_t to = 0;
  uintptr_t from = 0;
  bool isTransfer = false;
  /// Set for a transfer or a marker that may touch any memory, as every other command may.
  bool isUnknown = false;
};

/// What every command has besides its work.
struct Submission {
  ur_command_t command;
  Handles<Event> waits;
  bool wantsEvent;
  bool blocking;
  /// Set by the queue, if it is wanted.
  Ref<Event> event;
  std::unique_ptr<std::vector<Ref<Event>>> resolved;
  Reach reach;

  /// Whether the command may touch memory that it was not given, or follows work that may and
  /// that we have not seen.
  bool reachesAnything(bool isMarker) const {
    return reach.isUnknown || !(isMarker || reach.isDirect()) ||
           (!waits.empty() && waitsForNativeWork());
  }
  bool waitsForNativeWork() const;
  /// Whether a later queue-ordered free must follow it. A marker's wait list can stand for another
  /// queue's use of the block.
  bool countsAsUse(bool isMarker) const { return !isMarker || reach.isUnknown || !waits.empty(); }
  /// For a driver whose commands wait only for events of their own context. Replaces each other
  /// event by one of this context that follows it.
  Status bridgeOtherContexts(Context& context);

  /// Replaces each stand-in and token among the waits, so that adapters see only real events.
  void resolveStandIns();
};

/// A place in a buffer, or in the host's or unified memory.
struct Address {
  Address() = default;
  Address(Mem& buffer, size_t offset) : buffer(&buffer), offset(offset) {}
  Address(const void* pointer) : offset(reinterpret_cast<uintptr_t>(pointer)) {}

  void* pointer() const { return reinterpret_cast<void*>(offset); }
  Address operator+(size_t bytes) const {
    Address moved = *this;
    moved.offset += bytes;
    return moved;
  }

  Mem* buffer = nullptr;
  uintptr_t offset = 0;
};

struct Copy {
  Address to;
  Address from;
  size_t bytes;
};

struct Fill {
  static Fill zeros(Address to, size_t bytes) { return {to, {"\0", 1}, bytes}; }

  Address to;
  std::string_view pattern;
  size_t bytes;
};

/// One end of a copy of rows and slices. A pitch of zero means tightly packed.
struct Pitched {
  /// In an image, only the object counts.
  Address base;
  ur_rect_offset_t origin{};
  size_t rowPitch = 0;
  size_t slicePitch = 0;
};

/// Its width is in bytes.
struct RectCopy {
  Pitched to;
  Pitched from;
  ur_rect_region_t region;
};

/// Its width is in pixels.
struct ImageCopy {
  Pitched to;
  Pitched from;
  ur_rect_region_t region;
};

/// Rows of the host's or unified memory.
struct RowCopy {
  void* to;
  size_t toPitch;
  const void* from;
  size_t fromPitch;
  size_t width;
  size_t height;
  /// The rows' offsets in the source wrap around at this.
  size_t period = SIZE_MAX;

  void* target(size_t row) const { return static_cast<char*>(to) + row * toPitch; }
  const void* source(size_t row) const {
    return static_cast<const char*>(from) + row * fromPitch % period;
  }
};

struct RowFill {
  void* to;
  size_t pitch;
  std::string_view pattern;
  size_t width;
  size_t height;
};

struct Prefetch {
  const void* memory;
  size_t bytes;
};

struct Advice {
  const void* memory;
  size_t bytes;
  ur_usm_advice_flags_t advice;
};

struct NdRange {
  static Result<NdRange> of(uint32_t dimensions, const size_t* offset, const size_t* global,
                            const size_t* local);
  /// The same for a new range, in place. If it is false, `of` says why.
  [[gnu::always_inline]] bool read(uint32_t count, const size_t* offsets, const size_t* sizes,
                                   const size_t* local) {
    if (count - 1 > 2) [[unlikely]]
      return false;
    dimensions = count;
    if (local) group = {1, 1, 1};
    bool isSound = true;
    size_t items = 1;
#pragma GCC unroll 3
    for (uint32_t i = 0; i < 3; ++i) {
      if (i == count) break;
      global[i] = sizes[i];
      if (offsets) {
        offset[i] = offsets[i];
        if (offset[i] + sizes[i] < sizes[i]) [[unlikely]]
          return false;
      }
      if (__builtin_mul_overflow(items, sizes[i], &items)) [[unlikely]]
        isSound = false;
      if (local) {
        group[i] = local[i];
        if (group[i] == 0) [[unlikely]]
          isSound = false;
      }
    }
    return isSound || empty();
  }

  bool empty() const { return global[0] == 0 || global[1] == 0 || global[2] == 0; }
  bool hasGroup() const { return group[0] != 0; }

  uint32_t dimensions = 1;
  Size3 offset{0, 0, 0};
  Size3 global{1, 1, 1};
  /// All zero leaves the choice to the adapter.
  Size3 group{0, 0, 0};
};

struct LaunchOptions {
  bool hasClusters() const { return cluster[0] != 1 || cluster[1] != 1 || cluster[2] != 1; }

  bool cooperative = false;
  std::array<uint32_t, 3> cluster{1, 1, 1};
  size_t scratchBytes = 0;
};

struct Launch {
  Kernel* kernel;
  NdRange range;
  LaunchOptions options;
};

Status enqueue(Queue& queue, const Copy& copy, Submission& submission);
Status enqueue(Queue& queue, const Fill& fill, Submission& submission);
Status enqueue(Queue& queue, RectCopy copy, Submission& submission);
Status enqueue(Queue& queue, ImageCopy copy, Submission& submission);
Status enqueue(Queue& queue, const RowCopy& rows, Submission& submission);
Status enqueue(Queue& queue, const RowFill& rows, Submission& submission);
Status enqueue(Queue& queue, const Prefetch& prefetch, Submission& submission);
Status enqueue(Queue& queue, const Advice& advice, Submission& submission);

/// The checks of `enqueue`, for a command that is only being recorded.
Status check(Context& context, const Copy& copy);
Status check(Context& context, const Fill& fill);
/// Also fills in the pitches.
Status complete(Context& context, RectCopy& copy);
/// Also what the driver would refuse later.
Status checkAhead(Launch launch, Device& device);

/// A group size that divides the range and fits the kernel.
Size3 chooseGroup(const Kernel& kernel, Device& device, const NdRange& range);

struct GroupLimits {
  size_t items;
  Size3 sides;
  /// The most groups along each dimension.
  Size3 counts{SIZE_MAX, SIZE_MAX, SIZE_MAX};
};
Size3 chooseGroup(const Size3& global, const GroupLimits& limits);

/// "4 x 2", for a message.
std::string shown(const Size3& size, uint32_t dimensions = 3);

}  // namespace urchin
