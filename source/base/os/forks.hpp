#pragma once

#include <pthread.h>

#include <memory>

#include "base/os/forever.hpp"

namespace urchin {

/// As `forever`, for a `T` whose `mutex` a forked child may need. A fork waits for it, so no thread
/// that the child lacks can have it. The child then calls `forgetOtherThreads()`, if `T` has that.
template <class T>
T& foreverAcrossForks() {
  static T& instance = []() -> T& {
    T& made = forever<T>();
    pthread_atfork([] { forever<T>().mutex.lock(); }, [] { forever<T>().mutex.unlock(); },
                   [] {
                     if constexpr (requires(T each) { each.forgetOtherThreads(); })
                       forever<T>().forgetOtherThreads();
                     forever<T>().mutex.unlock();
                   });
    return made;
  }();
  return instance;
}

}  // namespace urchin
