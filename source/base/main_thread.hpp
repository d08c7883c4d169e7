#pragma once

#include <unistd.h>

#include <utility>

namespace urchin {

/// If this is the main thread, has it call `function` once as it ends. That is before all exit
/// handlers, however late they are registered.
template <void (&function)() noexcept>
void callAsMainThreadEnds() noexcept {
  struct Call {
    ~Call() { function(); }
  };
  static constinit thread_local bool threadIsKnown = false;
  if (!std::exchange(threadIsKnown, true) && gettid() == getpid()) {
    [[maybe_unused]] static thread_local const Call call;
  }
}

}  // namespace urchin
