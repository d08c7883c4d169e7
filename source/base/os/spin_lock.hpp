// A spin lock for hot paths.
#pragma once

#include <time.h>

#include <atomic>

namespace urchin {

/// A lock for data that is rarely contended. Uncontended, it costs a tenth of a mutex. A waiter
/// spins briefly, and then polls with short sleeps.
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
    constexpr timespec kSleep{0, 20'000};
    for (int tries = 0; taken_.load(std::memory_order_relaxed) ||
                        taken_.exchange(true, std::memory_order_acquire);) {
      if (tries == kTriesBeforeSleeping) {
        nanosleep(&kSleep, nullptr);
      } else {
        ++tries;
      }
    }
  }

  std::atomic<bool> taken_ = false;
};

}  // namespace urchin
