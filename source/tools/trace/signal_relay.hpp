// Passes the signals that `urchin trace` receives on to the traced program.
#pragma once

#include <csignal>

#include "tools/trace/signal_witness.hpp"
#include "tools/trace/traced_program.hpp"

namespace urchin::tools {

/// Gives a program each signal once, as if it had replaced this process. While the relay lives,
/// signals are blocked in this thread and in those that it starts.
class SignalRelay {
 public:
  explicit SignalRelay(const TracedProgram& program) : program_(program) {}

  /// Passes signals on until the program ends, and returns its wait status. When the program is
  /// suspended, this process suspends itself too.
  int relayUntilEnd();

  /// Acts on the pending signals after the program has ended, when they are meant for this process.
  void handleOwnSignals();

  /// The latest signal that has asked for the whole command to end, or 0.
  int endRequest() const { return endRequest_; }

 private:
  struct AllBlocked {
    AllBlocked();
    AllBlocked(const AllBlocked&) = delete;
    ~AllBlocked();

    sigset_t earlier;
  };

  void relay(const siginfo_t& signal);

  const TracedProgram& program_;
  AllBlocked blocked_;
  SignalWitness witness_;
  int latestSignal_ = 0;
  int endRequest_ = 0;
};

}  // namespace urchin::tools
