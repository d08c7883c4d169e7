#include "tools/trace/traced_program.hpp"

#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <iostream>

#include "base/message.hpp"
#include "tools/common/error.hpp"

namespace urchin::tools {
namespace {

[[noreturn]] void becomeProgram(std::vector<std::string> words, const LaunchOptions& options,
                                bool stdoutToStderr) {
  if (stdoutToStderr) dup2(STDERR_FILENO, STDOUT_FILENO);
  // No exception may leave this function: unwinding would clean up what the parent still uses.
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
  // While SIGCHLD is ignored, exit statuses are thrown away.
  const auto earlierAction = std::signal(SIGCHLD, SIG_DFL);
  std::array<int, 2> ends{};
  id_ = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? fork() : -1;
  if (id_ < 0) throw Error(format("cannot start a process: {}", std::strerror(errno)));
  if (id_ == 0) {
    std::signal(SIGCHLD, earlierAction);
    // The parent cannot catch SIGKILL to pass it on, so have the kernel kill this child with it.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(ends[0]);
    if (char byte = 0; read(ends[1], &byte, 1) != 1)
      _exit(static_cast<int>(ExitStatus::OwnFailure));
    becomeProgram(std::move(words), options, stdoutToStderr);
  }
  close(ends[1]);
  gate_ = ends[0];
}

TracedProgram::~TracedProgram() {
  close(gate_);
  // The program may still be running if this command has failed.
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

void TracedProgram::start() { send(gate_, "", 1, MSG_NOSIGNAL); }

std::optional<int> TracedProgram::waitStatus() const {
  siginfo_t info{};
  waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT);
  if (info.si_pid == 0) return std::nullopt;
  return info.si_code == CLD_EXITED ? W_EXITCODE(info.si_status, 0) : W_EXITCODE(0, info.si_status);
}

int TracedProgram::takeStopSignal() const {
  siginfo_t info{};
  waitid(P_PID, id_, &info, WSTOPPED | WNOHANG);
  return info.si_pid == 0 ? 0 : info.si_status;
}

void raiseUnblocked(int number) {
  sigset_t one, earlier;
  sigemptyset(&one);
  sigaddset(&one, number);
  const auto earlierAction = std::signal(number, SIG_DFL);
  std::raise(number);
  pthread_sigmask(SIG_UNBLOCK, &one, &earlier);
  pthread_sigmask(SIG_SETMASK, &earlier, nullptr);
  std::signal(number, earlierAction);
}

void endLike(int status) {
  if (!WIFSIGNALED(status)) std::exit(WEXITSTATUS(status));
  // A core file of ours would replace the program's.
  prctl(PR_SET_DUMPABLE, 0);
  raiseUnblocked(WTERMSIG(status));
  _exit(128 + WTERMSIG(status));
}

}  // namespace urchin::tools
