// What the tests of source/core/usm/records share. The records never touch the memory that they
// describe, so the addresses here are made up.
#pragma once

#include <gtest/gtest.h>

#include <new>

#include "core/usm/records/heap.hpp"

namespace urchin {

/// An adapter defines these two. The records only point to them.
class Fence {};
class Device {
 public:
  int holds = 0;
};

}  // namespace urchin

namespace urchin::usm {

inline constexpr UsmKind kHost{UR_USM_TYPE_HOST, nullptr};
inline constexpr UsmKind kShared{UR_USM_TYPE_SHARED, nullptr};
inline constexpr uintptr_t kBase = 0x1000'0000;
inline constexpr size_t kMiB = size_t{1} << 20;

inline void* pointerTo(uintptr_t address) { return reinterpret_cast<void*>(address); }

/// A slab that the driver allocated at `start`.
AddressBook::Draft draftAt(uintptr_t start, size_t size, BlockPool* pool = nullptr);
/// A slab in the application's memory.
AddressBook::Draft draftInside(uintptr_t start, size_t size, BlockPool* pool);

/// Lets this many calls of `operator new` succeed, and makes the next one throw. -1 turns it off.
extern thread_local int allocationsUntilFailure;

/// Makes each of `work`'s allocations fail in turn and calls `check` after each failure, until
/// `work` succeeds. Returns the number of failures.
template <class Work, class Check>
int failEachAllocation(Work work, Check check) {
  for (int failures = 0;; ++failures) {
    allocationsUntilFailure = failures;
    try {
      work();
      allocationsUntilFailure = -1;
      return failures;
    } catch (const std::bad_alloc&) {
      check();
    }
  }
}

}  // namespace urchin::usm
