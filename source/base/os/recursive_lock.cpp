#include "base/os/recursive_lock.hpp"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace urchin {

// std::atomic's wait and notify_one would go through a table that all threads share.
void RecursiveLock::lockContended() {
  while (state_.exchange(kContended, std::memory_order_acquire) != kFree)
    syscall(SYS_futex, &state_, FUTEX_WAIT_PRIVATE, kContended, nullptr);
  owner_.store(__builtin_thread_pointer(), std::memory_order_relaxed);
}

void RecursiveLock::wakeOneWaiter() { syscall(SYS_futex, &state_, FUTEX_WAKE_PRIVATE, 1); }

}  // namespace urchin
