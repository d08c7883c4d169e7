#pragma once

#include <atomic>

namespace urchin {

/// As std::recursive_mutex, at a fifth of its cost when no one else wants it.
class RecursiveLock {
 public:
  bool try_lock() {  // NOLINT(readability-identifier-naming): std::unique_lock's name.
    if (int free = kFree; state_.compare_exchange_strong(free, kTaken, std::memory_order_acquire))
        [[likely]] {
      owner_.store(__builtin_thread_pointer(), std::memory_order_relaxed);
      return true;
    }
    if (owner_.load(std::memory_order_relaxed) != __builtin_thread_pointer()) return false;
    ++nested_;
    return true;
  }

  void lock() {
    if (!try_lock()) [[unlikely]]
      await();
  }

  void unlock() {
    if (nested_ != 0) [[unlikely]] {
      --nested_;
      return;
    }
    owner_.store(nullptr, std::memory_order_relaxed);
    if (state_.exchange(kFree, std::memory_order_release) == kWanted) [[unlikely]]
      wake();
  }

 private:
  static constexpr int kFree = 0, kTaken = 1, kWanted = 2;

  void await();
  void wake();

  std::atomic<int> state_ = kFree;
  int nested_ = 0;
  std::atomic<const void*> owner_ = nullptr;
};

}  // namespace urchin
