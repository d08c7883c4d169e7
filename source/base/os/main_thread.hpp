// Runs a function when the main thread ends, before any exit handler.
#pragma once

#include <unistd.h>

#include <cstdlib>

namespace urchin {

/// Whether a small allocation that comes next would succeed.
[[gnu::cold]] inline bool hasSpareMemory() noexcept {
  // The size is too large for malloc's per-thread cache. A block from that cache would prove
  // nothing, since the next allocation may be a calloc, which can bypass the cache.
  void* volatile block = std::malloc(4096);
  const bool exists = block != nullptr;
  std::free(block);
  return exists;
}

/// On the main thread, arranges for `function` to be called once when that thread ends, which is
/// before all exit handlers, however late they are registered. On other threads it does nothing.
/// If there is no memory for the registration, the next call tries again.
template <void (&function)() noexcept>
void callAsMainThreadEnds() noexcept {
  struct Call {
    ~Call() { function(); }
  };
  static constinit thread_local bool isDone = false;
  if (isDone) return;
  if (gettid() == getpid()) {
    // glibc ends the process if it has no memory to register a thread_local's destructor.
    if (!hasSpareMemory()) return;
    [[maybe_unused]] static thread_local const Call call;
  }
  isDone = true;
}

}  // namespace urchin
