// A small cache of idle objects.
#pragma once

#include <array>
#include <mutex>

#include "base/os/spin_lock.hpp"

namespace urchin {

/// A thread-safe stack of at most `Capacity` idle objects, kept so that they can be reused.
template <class Pointer, size_t Capacity>
class FreeList {
 public:
  /// Removes and returns the most recently added object, or null if there is none.
  Pointer take() {
    const std::lock_guard lock(lock_);
    return count_ == 0 ? nullptr : idle_[--count_];
  }
  /// Adds an object. Returns false if there is no room, and the caller then still owns it.
  bool put(Pointer pointer) {
    const std::lock_guard lock(lock_);
    if (count_ == Capacity) return false;
    idle_[count_++] = pointer;
    return true;
  }

 private:
  SpinLock lock_;
  size_t count_ = 0;
  std::array<Pointer, Capacity> idle_{};
};

}  // namespace urchin
