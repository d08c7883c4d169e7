// Singletons whose lock stays usable in a forked child.
#pragma once

#include <pthread.h>

#include <memory>

#include "base/os/forever.hpp"

namespace urchin {

/// Like `forever`, for a `T` with a member `mutex` that a forked child may need. The forking thread
/// holds the mutex across the fork, so the child never finds it locked by a thread that no longer
/// exists. If `T` has `forgetOtherThreads()`, the child calls it before unlocking.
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
