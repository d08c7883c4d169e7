#include "supervisor/process.h"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <system_error>

namespace conformance {
namespace {

// Time is counted in ticks and not read from a clock, so that a pause by Ctrl-Z is no hang.
constexpr long kTicksPerSecond = 10;
constexpr timespec kTick{0, 1'000'000'000 / kTicksPerSecond};

// A process that is stuck in a GPU's kernel driver may never end, so the wait has a limit too.
void killAndReap(pid_t child) {
  kill(child, SIGKILL);
  for (int waits = 0; waits < 1000 && waitpid(child, nullptr, WNOHANG) == 0; ++waits)
    usleep(10'000);
}

}  // namespace

std::string Ending::describe() const {
  const std::string value = std::to_string(number);
  if (kind == kExited) return "exited with status " + value;
  if (kind == kHung) return "passed the time limit of " + value + " s";
  return (kind == kCrashed ? "crashed with signal " : "interrupted by signal ") + value + ", " +
         strsignal(number);
}

Watcher::Watcher(int limitSeconds) : limitSeconds_(limitSeconds) {
  // If this signal is ignored, as a parent may have left it, waitpid gives no status.
  std::signal(SIGCHLD, SIG_DFL);
  sigemptyset(&awaited_);
  sigaddset(&awaited_, SIGCHLD);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&awaited_, signal);  // As under nohup.
  }
  sigprocmask(SIG_BLOCK, &awaited_, &original_);
}

Ending Watcher::run(const std::function<void()>& body,
                    const std::function<bool()>& takeProgress) const {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (child == 0) {
    sigprocmask(SIG_SETMASK, &original_, nullptr);
    // An exception must not carry the child into its parent's code.
    [&]() noexcept { body(); }();
  }
  const Ending ending = watch(child, takeProgress);
  if (ending.kind == Ending::kHung || ending.kind == Ending::kInterrupted) killAndReap(child);
  takeProgress();
  return ending;
}

Ending Watcher::watch(pid_t child, const std::function<bool()>& takeProgress) const {
  for (long idleTicks = 0;;) {
    const int signal = sigtimedwait(&awaited_, nullptr, &kTick);
    if (signal > 0 && signal != SIGCHLD) return {Ending::kInterrupted, signal};
    if (int status = 0; signal == SIGCHLD && waitpid(child, &status, WNOHANG) == child) {
      return WIFSIGNALED(status) ? Ending{Ending::kCrashed, WTERMSIG(status)}
                                 : Ending{Ending::kExited, WEXITSTATUS(status)};
    }
    idleTicks = takeProgress() ? 0 : idleTicks + 1;
    if (limitSeconds_ != 0 && idleTicks > limitSeconds_ * kTicksPerSecond)
      return {Ending::kHung, limitSeconds_};
  }
}

void Watcher::passOn(int signal) const {
  sigprocmask(SIG_SETMASK, &original_, nullptr);
  raise(signal);
  _exit(128 + signal);
}

}  // namespace conformance
