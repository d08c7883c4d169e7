// The child process of `urchin trace`.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "tools/run/launch.hpp"

namespace urchin::tools {

/// A program that runs on Urchin as a child of this process.
class TracedProgram {
 public:
  /// Forks the process, which waits for `start` before it executes the program.
  TracedProgram(std::vector<std::string> words, const LaunchOptions& options, bool stdoutToStderr);
  TracedProgram(const TracedProgram&) = delete;
  /// Kills the process and reaps it. Until then, no other process can get its id.
  ~TracedProgram();

  pid_t id() const { return id_; }
  void start();

  /// The wait status, if the program has ended.
  std::optional<int> waitStatus() const;
  /// The signal that has stopped the program since the last call, or 0.
  int takeStopSignal() const;

 private:
  pid_t id_;
  /// The process waits for a byte from this socket.
  int gate_;
};

/// Has a signal take its default action on this process, even if it is blocked or ignored.
void raiseUnblocked(int number);

/// Ends this process in the way that a wait status describes.
[[noreturn]] void endLike(int status);

}  // namespace urchin::tools
