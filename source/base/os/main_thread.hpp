#pragma once

#include <unistd.h>

#include <cstdlib>

namespace urchin {

/// Whether a small allocation that comes next would succeed.
[[gnu::cold]] inline bool hasSpareMemory() noexcept {
  // This is too large for the thread's cache of blocks, which calloc may not use.
  void* volatile block = std::malloc(4096);
  const bool exists = block != nullptr;
  std::free(block);
  return exists;
}

/// If this is the main thread, has it call `function` once as it ends. That is before all exit
/// handlers, however late they are registered. With no memory it leaves that to the next call.
template <void (&function)() noexcept>
void callAsMainThreadEnds() noexcept {
  struct Call {
    ~Call() { function(); }
  };
  static constinit thread_local bool isSettled = false;
  if (isSettled) return;
  if (gettid() == getpid()) {
    // glibc ends the process if it has no memory to list the destructor.
    if (!hasSpareMemory()) return;
    [[maybe_unused]] static thread_local const Call call;
  }
  isSettled = true;
}

}  // namespace urchin
