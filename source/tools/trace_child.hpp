#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "tools/launch.hpp"

namespace urchin::tools {

/// A program that runs on Urchin as a child, and gets the signals that are sent to this process.
/// There can be only one.
class TracedProgram {
 public:
  TracedProgram(std::vector<std::string> words, const LaunchOptions& options, bool stdoutToStderr);

  /// The wait status, if the program has ended.
  std::optional<int> ending() const;

 private:
  pid_t id_;
};

/// Ends this process in the way that a wait status describes.
[[noreturn]] void endLike(int status);

}  // namespace urchin::tools
