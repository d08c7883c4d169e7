// What the stand-in counts. The card's lock guards the counts.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace fake_xe {

enum class Counter {
  kEnd,
  kJump,
  kStore,
  kStoreRegister,
  kSemaphore,
  kAtomic,
  kCopyFlush,
  kCopyCommand,
  kPipeControl,
  kL3Flush,
  kKernel,
  kCreateObject,
  kCreateQueue,
  kBind,
  kBindHostPointer,
  kUnbind,
  kSubmit,
  kReadClock,
};

/// In the order of Counter.
inline constexpr std::array kCounterNames = {
    "end",
    "jump",
    "store",
    "store register",
    "semaphore",
    "atomic",
    "copy-engine flush",
    "copy-engine command",
    "pipe control",
    "pipe control with L3 flush",
    "kernel",
    "ioctl: create",
    "ioctl: create queue",
    "ioctl: bind",
    "ioctl: bind host pointer",
    "ioctl: unbind",
    "ioctl: submit",
    "ioctl: clock",
};
static_assert(kCounterNames.size() == static_cast<size_t>(Counter::kReadClock) + 1);

inline const char* nameOf(Counter counter) { return kCounterNames[static_cast<size_t>(counter)]; }

void count(Counter counter);
uint64_t countNamed(std::string_view name);
uint64_t kernelsSinceL3Flush();
void printCounts();

}  // namespace fake_xe
