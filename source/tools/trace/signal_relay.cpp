#include "tools/trace/signal_relay.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <optional>

namespace urchin::tools {
namespace {

sigset_t allSignals() {
  sigset_t all;
  sigfillset(&all);
  return all;
}

std::optional<siginfo_t> takePending(const sigset_t& wanted) {
  siginfo_t info{};
  const timespec noWait{};
  return sigtimedwait(&wanted, &info, &noWait) > 0 ? std::optional(info) : std::nullopt;
}

constexpr int kJobControlStops[] = {SIGTSTP, SIGTTIN, SIGTTOU};

bool isJobControlStop(int number) { return std::ranges::count(kJobControlStops, number) != 0; }

bool asksToEnd(int number) {
  return number == SIGINT || number == SIGTERM || number == SIGHUP || number == SIGQUIT;
}

bool endsByDefault(int number) {
  return !isJobControlStop(number) && number != SIGCONT && number != SIGCHLD && number != SIGURG &&
         number != SIGWINCH;
}

/// As SIGHUP is under nohup.
bool isIgnored(int number) {
  struct sigaction action{};
  sigaction(number, nullptr, &action);
  return action.sa_handler == SIG_IGN;
}

/// A stop discards a pending SIGCONT and the reverse, so the witness may have lost such a signal.
bool isOvertaken(int number) {
  sigset_t pending;
  sigpending(&pending);
  if (isJobControlStop(number)) return sigismember(&pending, SIGCONT) == 1;
  return number == SIGCONT && std::ranges::any_of(kJobControlStops, [&](int stop) {
           return sigismember(&pending, stop) == 1;
         });
}

/// News of a child, or of this process's own CPU time.
bool concernsOnlyUs(const siginfo_t& signal) {
  return signal.si_code > 0 && (signal.si_signo == SIGCHLD || signal.si_signo == SIGXCPU);
}

}  // namespace

SignalRelay::AllBlocked::AllBlocked() {
  const sigset_t all = allSignals();
  pthread_sigmask(SIG_BLOCK, &all, &earlier);
}

SignalRelay::AllBlocked::~AllBlocked() { pthread_sigmask(SIG_SETMASK, &earlier, nullptr); }

void SignalRelay::relay(const siginfo_t& signal) {
  if (concernsOnlyUs(signal)) return;
  const int number = latest_ = signal.si_signo;
  if (asksToEnd(number) && !isIgnored(number)) endRequest_ = number;
  if (witness_.alsoGot(signal) && getpgid(program_.id()) == getpgrp()) {
    // Repeats that came meanwhile merged with the witness's one, and would seem to be ours alone.
    sigset_t same;
    sigemptyset(&same);
    if (number < SIGRTMIN) sigaddset(&same, number);
    while (const auto repeat = takePending(same)) witness_.alsoGot(*repeat);
  } else if (isOvertaken(number)) {
    return;
  } else if (signal.si_code == SI_QUEUE) {
    sigqueue(program_.id(), number, signal.si_value);
  } else {
    kill(program_.id(), number);
  }
}

int SignalRelay::relayUntilEnd() {
  const sigset_t all = allSignals();
  for (;;) {
    while (const auto signal = takePending(all)) relay(*signal);
    if (const auto status = program_.ending()) {
      if (WIFSIGNALED(*status) && WTERMSIG(*status) == latest_) endRequest_ = latest_;
      return *status;
    }
    // A shell sees only this process stop. Whoever sends SIGSTOP to the program alone will continue
    // it alone, so that counts only as a program's answer to Ctrl-Z.
    const int stop = program_.takeStopSignal();
    if (isJobControlStop(stop) || (stop != 0 && isJobControlStop(latest_))) raiseUnblocked(stop);
    if (siginfo_t signal{}; sigwaitinfo(&all, &signal) > 0) relay(signal);
  }
}

void SignalRelay::takeOwnSignals() {
  while (const auto signal = takePending(allSignals())) {
    const int number = signal->si_signo;
    if (isIgnored(number)) continue;
    if (isJobControlStop(number)) raiseUnblocked(number);
    if (endsByDefault(number)) endRequest_ = number;
  }
}

}  // namespace urchin::tools
