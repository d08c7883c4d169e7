// What can be enqueued, in its most general form. `enqueue` checks a command, and hands it to the
// adapter's queue or to a shared fallback.
#pragma once

#include <cstring>
#include <vector>

#include "core/program/kernel.hpp"
#include "core/queue/pending_work.hpp"

namespace urchin {

/// The unified memory that a command may touch, which decides what a free must wait for.
struct MemoryReach {
  /// Calls `note` with each address that the command was given. For a launch, the caller holds the
  /// kernel's lock.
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
  /// Calls `note` with the addresses of a kernel's buffers, and with each word of its by-value
  /// arguments that could be an address. Such a word may also be a number or padding, so these
  /// addresses delay the reuse of a block but never make a free wait. The caller holds the kernel's
  /// lock.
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

  /// Whether `forEachAddress` and `forEachPossibleAddress` list all that the command can touch. For
  /// a launch, the caller holds the kernel's lock.
  bool isDirect() const { return kernel ? !kernel->isIndirect() : isTransfer; }

  /// An upper limit on how many addresses those two functions give together.
  size_t mostAddresses() const {
    size_t most = kernel ? kernel->lockedArguments().size() : 2;
    if (hasPossibleAddresses()) [[unlikely]]
      forEachPossibleAddress([&](uintptr_t) { ++most; });
    return most;
  }

  const KernelBase* kernel = nullptr;
  /// The destination and source of a copy or fill. Zero for one that is in a buffer.
  uintptr_t to = 0;
  uintptr_t from = 0;
  bool isTransfer = false;
  /// Set if a transfer or a marker may touch any memory. Other commands, except direct launches,
  /// are always assumed to.
  bool isUnknown = false;
};

/// What every enqueue call has besides its work: the wait list, the blocking flag, and the event
/// that it returns. The entry point makes one, and it lasts for that call.
struct Submission {
  ur_command_t command;
  Handles<Event> waits;
  bool wantsEvent;
  bool blocking;
  /// The command's event. The queue sets it if `wantsEvent`.
  Ref<Event> event;
  /// Owns the events of `waits` once that no longer points to the application's list.
  std::unique_ptr<std::vector<Ref<Event>>> resolved;
  MemoryReach reach;

  /// Whether the command may touch memory that it was not given, or waits for an imported event,
  /// whose work may touch anything.
  bool reachesAnything(bool isMarker) const {
    return reach.isUnknown || !(isMarker || reach.isDirect()) ||
           (!waits.empty() && waitsForNativeWork());
  }
  bool waitsForNativeWork() const;
  /// Whether a later queue-ordered free must follow this command. A marker with a wait list counts,
  /// because that list can stand for another queue's use of the block.
  bool countsAsUse(bool isMarker) const { return !isMarker || reach.isUnknown || !waits.empty(); }
  /// Replaces each event of another context by an event of `context` that completes after it. This
  /// is for a driver whose commands can wait only for events of their own context.
  Status bridgeOtherContexts(Context& context);

  /// Replaces each stand-in (see `EventBase::standIn`) and token (see `EventToken`) in the wait
  /// list by its real event, so that adapters see only real events.
  void resolveStandIns();
};

/// An offset in a buffer or, if `buffer` is null, a pointer to host or unified memory.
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

/// The source or destination of a 2D or 3D copy. A pitch of zero means tightly packed.
struct Pitched {
  /// For an image, only `base.buffer` is used.
  Address base;
  ur_rect_offset_t origin{};
  size_t rowPitch = 0;
  size_t slicePitch = 0;
};

/// A 3D copy whose region has its width in bytes.
struct RectCopy {
  Pitched to;
  Pitched from;
  ur_rect_region_t region;
};

/// A 3D copy to or from an image, whose region has its width in pixels.
struct ImageCopy {
  Pitched to;
  Pitched from;
  ur_rect_region_t region;
};

/// A 2D copy in host or unified memory.
struct RowCopy {
  void* to;
  size_t toPitch;
  const void* from;
  size_t fromPitch;
  size_t width;
  size_t height;
  /// Offsets of rows in the source wrap around at this many bytes, which lets a copy do a 2D fill.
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
  /// The fast path of `of`, which fills a default-constructed range in place. If it returns false,
  /// call `of` for the reason.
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
  /// The work-group size. All zero leaves the choice to the adapter.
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
/// Checks a copy that is being recorded or enqueued, and replaces its zero pitches by packed ones.
Status checkAndFillPitches(Context& context, RectCopy& copy);
/// Checks the work-group of a launch that is being recorded, including the size limit that the
/// driver would enforce only when the launch runs.
Status checkRecordedLaunch(Launch launch, Device& device);

/// A group size that divides the range and fits the kernel.
Size3 chooseGroup(const Kernel& kernel, Device& device, const NdRange& range);

struct GroupLimits {
  size_t items;
  Size3 sides;
  /// The most groups along each dimension.
  Size3 counts{SIZE_MAX, SIZE_MAX, SIZE_MAX};
};
Size3 chooseGroup(const Size3& global, const GroupLimits& limits);

/// Formats a size for a message, as in "4 x 2".
std::string formatSize(const Size3& size, uint32_t dimensions = 3);

}  // namespace urchin
