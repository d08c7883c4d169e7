// The stream or file to which log lines are written.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/status.hpp"

namespace urchin::log {

/// Replaces `%p` with `process`, `%r` with this process's MPI rank and `%%` with a percent sign.
std::string expandPath(std::string_view pattern, int process);

/// A standard stream, or a file that other components and processes may be appending to.
class Output {
 public:
  explicit Output(int descriptor) : descriptor_(descriptor) {}
  Output(const Output&) = delete;
  ~Output();

  /// Opens a file for appending, and creates it if necessary. `expandPath` is applied to the path.
  static Result<std::shared_ptr<Output>> open(std::string_view path);

  /// Fails as `open` would, as far as that can be told without making the file.
  static Status check(std::string_view path);

  bool isStderr() const;

  /// Adds a line break and writes all in one call, so that no other writer's text lands inside.
  /// A line that cannot be written is lost, and raises no signal.
  void writeLine(std::string text);

 private:
  /// In a forked child, switches to the child's own file if the path contains `%p`.
  void followFork();

  int descriptor_;
  bool owned_ = false;
  bool failed_ = false;
  std::string pattern_;
  int process_ = 0;
};

}  // namespace urchin::log
