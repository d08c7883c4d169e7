#include "tools/trace_child.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <iostream>

#include "base/message.hpp"
#include "tools/error.hpp"

namespace urchin::tools {
namespace {

/// With SIGPIPE, `urchin trace | head` ends the program as `program | head` would.
constexpr int kForwarded[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGPIPE};

std::atomic<pid_t> recipient;

void forwardSignal(int number, siginfo_t* info, void*) {
  // The terminal's keys reach the whole process group already.
  if (info->si_code == SI_KERNEL && (number == SIGINT || number == SIGQUIT)) return;
  const int saved = errno;
  if (const pid_t id = recipient) kill(id, number);
  errno = saved;
}

[[noreturn]] void becomeProgram(std::vector<std::string> words, const LaunchOptions& options,
                                bool stdoutToStderr) {
  // SIGKILL cannot be caught, so the kernel passes it on.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (stdoutToStderr) dup2(STDERR_FILENO, STDOUT_FILENO);
  // Unwinding would clean up what the parent still uses.
  try {
    launch(std::move(words), options);
  } catch (const std::exception& error) {
    std::cerr << "urchin: " << error.what() << '\n';
    const auto* ours = dynamic_cast<const Error*>(&error);
    _exit(static_cast<int>(ours ? ours->status : ExitStatus::OwnFailure));
  }
}

}  // namespace

TracedProgram::TracedProgram(std::vector<std::string> words, const LaunchOptions& options,
                             bool stdoutToStderr) {
  // Signals wait until there is a child to pass them to.
  sigset_t all, earlierMask;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &earlierMask);
  // While SIGCHLD is ignored, exit statuses are thrown away.
  const auto earlierAction = std::signal(SIGCHLD, SIG_DFL);

  id_ = fork();
  if (id_ < 0) throw Error(format("cannot start a process: {}", std::strerror(errno)));
  if (id_ == 0) {
    std::signal(SIGCHLD, earlierAction);
    sigprocmask(SIG_SETMASK, &earlierMask, nullptr);
    becomeProgram(std::move(words), options, stdoutToStderr);
  }

  recipient = id_;
  struct sigaction action{};
  action.sa_sigaction = forwardSignal;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  for (const int number : kForwarded) sigaction(number, &action, nullptr);
  sigprocmask(SIG_SETMASK, &earlierMask, nullptr);
}

std::optional<int> TracedProgram::ending() const {
  siginfo_t info{};
  waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT);
  if (info.si_pid == 0) return std::nullopt;
  // Once it is reaped, the id may be another process's.
  recipient = 0;
  int status = 0;
  waitpid(id_, &status, 0);
  return status;
}

void endLike(int status) {
  if (!WIFSIGNALED(status)) std::exit(WEXITSTATUS(status));
  // A core file of ours would replace the program's.
  prctl(PR_SET_DUMPABLE, 0);
  std::signal(WTERMSIG(status), SIG_DFL);
  std::raise(WTERMSIG(status));
  std::exit(128 + WTERMSIG(status));
}

}  // namespace urchin::tools
