// Tells signals that were sent to the process group from those sent to this process alone.
#pragma once

#include <csignal>

namespace urchin::tools {

/// A signal does not say whether it was sent to one process or to its whole group. The witness is
/// an idle process of this group, which gets only the second kind.
class SignalWitness {
 public:
  /// Started under this name, the executable acts as the witness. The name is not "urchin", so that
  /// a signal to every process of that name is not mistaken for one to the group.
  static constexpr char kName[] = "signal-witness";
  [[noreturn]] static void serve();

  /// Starts the witness. The caller must have blocked all signals, so that the witness inherits
  /// that.
  SignalWitness();
  SignalWitness(const SignalWitness&) = delete;
  ~SignalWitness();

  /// Whether the witness received this signal too, from the same sender. Asking uses up the
  /// witness's copy.
  bool takeIfReceived(const siginfo_t& signal) const;

 private:
  pid_t id_ = 0;
  int socket_;
};

}  // namespace urchin::tools
