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

/// Whether this process ignores a signal, as it ignores SIGHUP under nohup.
bool isIgnored(int number) {
  struct sigaction action{};
  sigaction(number, nullptr, &action);
  return action.sa_handler == SIG_IGN;
}

/// Whether a later signal cancels this one. A stop signal discards a pending SIGCONT and the
/// reverse, so the witness may have lost its copy of this signal.
bool isSuperseded(int number) {
  sigset_t pending;
  sigpending(&pending);
  if (isJobControlStop(number)) return sigismember(&pending, SIGCONT) == 1;
  return number == SIGCONT && std::ranges::any_of(kJobControlStops, [&](int stop) {
           return sigismember(&pending, stop) == 1;
         });
}

/// Whether the kernel sent the signal about a child, or about this process's own CPU time.
bool concernsOnlyThisProcess(const siginfo_t& signal) {
  return signal.si_code > 0 && (signal.si_signo == SIGCHLD || signal.si_signo == SIGXCPU);
}

}  // namespace

SignalRelay::AllBlocked::AllBlocked() {
  const sigset_t all = allSignals();
  pthread_sigmask(SIG_BLOCK, &all, &earlier);
}

SignalRelay::AllBlocked::~AllBlocked() { pthread_sigmask(SIG_SETMASK, &earlier, nullptr); }

void SignalRelay::relay(const siginfo_t& signal) {
  if (concernsOnlyThisProcess(signal)) return;
  const int number = latestSignal_ = signal.si_signo;
  if (asksToEnd(number) && !isIgnored(number)) endRequest_ = number;
  if (witness_.takeIfReceived(signal) && getpgid(program_.id()) == getpgrp()) {
    // The signal went to the whole group, so the program has it already. Repeats that came
    // meanwhile were merged with the witness's copy, and would seem to be sent to this process
    // alone, so drop them.
    sigset_t same;
    sigemptyset(&same);
    if (number < SIGRTMIN) sigaddset(&same, number);
    while (const auto repeat = takePending(same)) witness_.takeIfReceived(*repeat);
  } else if (isSuperseded(number)) {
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
    if (const auto status = program_.waitStatus()) {
      if (WIFSIGNALED(*status) && WTERMSIG(*status) == latestSignal_) endRequest_ = latestSignal_;
      return *status;
    }
    // A shell watches only this process, which must therefore stop when the program does. A SIGSTOP
    // counts only as the program's answer to Ctrl-Z: whoever sends it to the program alone will
    // continue the program alone.
    const int stop = program_.takeStopSignal();
    if (isJobControlStop(stop) || (stop != 0 && isJobControlStop(latestSignal_)))
      raiseUnblocked(stop);
    if (siginfo_t signal{}; sigwaitinfo(&all, &signal) > 0) relay(signal);
  }
}

void SignalRelay::handleOwnSignals() {
  while (const auto signal = takePending(allSignals())) {
    const int number = signal->si_signo;
    if (isIgnored(number)) continue;
    if (isJobControlStop(number)) raiseUnblocked(number);
    if (endsByDefault(number)) endRequest_ = number;
  }
}

}  // namespace urchin::tools
