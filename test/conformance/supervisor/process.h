#pragma once

#include <sys/types.h>

#include <csignal>
#include <functional>
#include <string>

namespace conformance {

// How a watched process ended.
struct Ending {
  enum Kind { kExited, kCrashed, kHung, kInterrupted } kind;
  // The exit status, the process's signal, the limit in seconds, or the watcher's signal.
  int number;

  std::string describe() const;
};

// Runs child processes, one at a time. From its making on, this process no longer ends on SIGINT,
// SIGTERM or SIGHUP: the next or the current child does.
class Watcher {
 public:
  // A limit of 0 is none.
  explicit Watcher(int limitSeconds);

  // Runs `body`, which must not return, in a child. The child is ended once `takeProgress` has
  // returned false for as long as the limit. That is called once more after the end.
  Ending run(const std::function<void()>& body, const std::function<bool()>& takeProgress) const;

  // Ends this process by the signal, so that its own parent sees an interruption.
  [[noreturn]] void passOn(int signal) const;

 private:
  Ending watch(pid_t child, const std::function<bool()>& takeProgress) const;

  int limitSeconds_;
  sigset_t awaited_;
  sigset_t original_;
};

}  // namespace conformance
