#include "base/os/undisturbed.hpp"

#include <ctime>
#include <initializer_list>

namespace urchin {
namespace {

sigset_t signalSet(std::initializer_list<int> numbers) {
  sigset_t set;
  sigemptyset(&set);
  for (const int number : numbers) sigaddset(&set, number);
  return set;
}

}  // namespace

WriteSignalGuard::WriteSignalGuard() : earlierPending_(signalSet({})) {
  const sigset_t both = signalSet({SIGPIPE, SIGXFSZ});
  pthread_sigmask(SIG_BLOCK, &both, &earlierMask_);
  // A signal can already be pending only if the application had blocked it.
  if (sigismember(&earlierMask_, SIGPIPE) || sigismember(&earlierMask_, SIGXFSZ))
    sigpending(&earlierPending_);
}

WriteSignalGuard::~WriteSignalGuard() { pthread_sigmask(SIG_SETMASK, &earlierMask_, nullptr); }

void WriteSignalGuard::noteFailure(int error) {
  if (error != EPIPE && error != EFBIG) return;
  const int number = error == EPIPE ? SIGPIPE : SIGXFSZ;
  const sigset_t one = signalSet({number});
  const timespec noWait{};
  while (sigtimedwait(&one, nullptr, &noWait) < 0 && errno == EINTR) {
  }
  if (!sigismember(&earlierPending_, number)) return;
  // The application had the same signal pending. One pending for the process is still there. One
  // pending for this thread merged with ours and was discarded too, so it must be raised again.
  sigset_t pending;
  sigpending(&pending);
  if (!sigismember(&pending, number)) raise(number);
}

}  // namespace urchin
