#pragma once

#include <csignal>

namespace urchin::tools {

/// A signal does not say whether it was sent to one process or to its whole group. The witness is
/// an idle process of this group, which gets only the second kind.
class SignalWitness {
 public:
  /// As this executable's name, it makes the process a witness. It is not "urchin", so that a
  /// signal to every process of that name does not pass for one to the group.
  static constexpr char kName[] = "signal-witness";
  [[noreturn]] static void serve();

  /// All signals must be blocked, which the witness inherits.
  SignalWitness();
  SignalWitness(const SignalWitness&) = delete;
  ~SignalWitness();

  /// Whether the witness got this signal too. Each one that it got answers one such question.
  bool alsoGot(const siginfo_t& signal) const;

 private:
  pid_t id_ = 0;
  int socket_;
};

}  // namespace urchin::tools
