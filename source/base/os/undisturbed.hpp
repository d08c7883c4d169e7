// Logging runs on the application's threads, and must leave them as it found them.
#pragma once

#include <pthread.h>

#include <cerrno>
#include <csignal>

namespace urchin {

/// Restores errno, and defers a cancellation, which cannot unwind through our `noexcept` frames.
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

/// Keeps SIGPIPE and SIGXFSZ from being raised by this thread's writes. Their handlers are the
/// application's, so it blocks them and takes back those that the writes caused.
class WriteSignalGuard {
 public:
  WriteSignalGuard();
  WriteSignalGuard(const WriteSignalGuard&) = delete;
  ~WriteSignalGuard();

  /// To be called with the errno of each write that fails.
  void noteFailure(int error);

 private:
  ThreadStateKeeper keeper_;
  sigset_t earlierMask_;
  sigset_t earlierPending_;
};

}  // namespace urchin
