// Logging runs on the application's threads, and must leave them as it found them.
#pragma once

#include <pthread.h>

#include <cerrno>
#include <csignal>

namespace urchin {

/// Restores errno when its scope ends, and disables thread cancellation until then, because a
/// cancellation cannot unwind through our `noexcept` frames.
class ThreadStateKeeper {
 public:
  ThreadStateKeeper() { pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation_); }
  ThreadStateKeeper(const ThreadStateKeeper&) = delete;
  ~ThreadStateKeeper() {
    pthread_setcancelstate(cancellation_, nullptr);
    errno = error_;
  }

 private:
  int error_ = errno;
  int cancellation_ = PTHREAD_CANCEL_ENABLE;
};

/// Keeps this thread's failed writes from delivering SIGPIPE or SIGXFSZ. The handlers belong to the
/// application and must not be changed, so the guard blocks both signals for its scope, and
/// discards any that the writes raised.
class WriteSignalGuard {
 public:
  WriteSignalGuard();
  WriteSignalGuard(const WriteSignalGuard&) = delete;
  ~WriteSignalGuard();

  /// Discards the signal that a failed write raised. Call it with the errno of each such write.
  void noteFailure(int error);

 private:
  ThreadStateKeeper keeper_;
  sigset_t earlierMask_;
  sigset_t earlierPending_;
};

}  // namespace urchin
