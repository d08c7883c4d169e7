#include "tools/trace/signal_witness.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "base/message.hpp"
#include "tools/common/error.hpp"

namespace urchin::tools {

void SignalWitness::serve() {
  // The parent sends a signal's number. The answer is the process that sent the pending signal of
  // that number, or -1.
  for (int number = 0; read(STDIN_FILENO, &number, sizeof number) == sizeof number;) {
    sigset_t one;
    sigemptyset(&one);
    sigaddset(&one, number);
    siginfo_t info{};
    const timespec noWait{};
    const pid_t sender = sigtimedwait(&one, &info, &noWait) == number ? info.si_pid : -1;
    send(STDIN_FILENO, &sender, sizeof sender, MSG_NOSIGNAL);
  }
  _exit(0);
}

SignalWitness::SignalWitness() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw Error(format("cannot make a socket: {}", std::strerror(errno)));
  socket_ = ends[0];
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  std::string name = kName;
  const std::array<char*, 2> words{name.data(), nullptr};
  const int code = posix_spawn(&id_, "/proc/self/exe", &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (code != 0) throw Error(format("cannot start a process: {}", std::strerror(code)));
}

SignalWitness::~SignalWitness() {
  close(socket_);
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

bool SignalWitness::takeIfReceived(const siginfo_t& signal) const {
  // The group may have been stopped, and only this process continued.
  if (signal.si_signo == SIGCONT) kill(id_, SIGCONT);
  // Linux signals a group's newest member first, so the witness has had its signal by now.
  pid_t sender = -1;
  return send(socket_, &signal.si_signo, sizeof signal.si_signo, MSG_NOSIGNAL) > 0 &&
         read(socket_, &sender, sizeof sender) == sizeof sender && sender == signal.si_pid;
}

}  // namespace urchin::tools
