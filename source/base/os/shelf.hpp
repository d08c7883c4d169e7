#pragma once

#include <array>
#include <mutex>

#include "base/os/spin_lock.hpp"

namespace urchin {

/// Pointers to things that nothing uses now.
template <class Pointer, size_t Capacity>
class Shelf {
 public:
  /// Null if it is empty.
  Pointer take() {
    const std::lock_guard lock(lock_);
    return count_ == 0 ? nullptr : idle_[--count_];
  }
  /// False if it is full.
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
