#pragma once

#include <time.h>

#include <atomic>

namespace urchin {

/// For what is rarely contended and lies on a hot path: it costs a tenth of a mutex.
class SpinLock {
 public:
  void lock() {
    if (taken_.exchange(true, std::memory_order_acquire)) [[unlikely]]
      lockSlowly();
  }
  void unlock() { taken_.store(false, std::memory_order_release); }

 private:
  [[gnu::noinline]] void lockSlowly() {
    constexpr int kTriesBeforeSleeping = 200;
    constexpr timespec kNap{0, 20'000};
    for (int tries = 0; taken_.load(std::memory_order_relaxed) ||
                        taken_.exchange(true, std::memory_order_acquire);) {
      if (tries == kTriesBeforeSleeping) {
        nanosleep(&kNap, nullptr);
      } else {
        ++tries;
      }
    }
  }

  std::atomic<bool> taken_ = false;
};

}  // namespace urchin
