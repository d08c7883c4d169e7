// Starts a program on Urchin.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/log/record.hpp"

namespace urchin::tools {

struct LaunchOptions {
  /// Overrides the level in the user's UR_LOG.
  std::optional<log::Level> logLevel;
  /// Replaces the user's URCHIN_KEEP_INTEL.
  std::optional<std::string> keepIntel;
  /// The release to serve, in place of the one that the program is found to use.
  std::optional<std::string> abi;
  /// Narrows ONEAPI_DEVICE_SELECTOR to the device of this process's MPI rank.
  bool devicePerRank = false;
  /// Refuses a program whose calls would not pass through Urchin's loader.
  bool traced = false;
};

/// A program and its arguments, from the words that a subcommand left unparsed and those from the
/// first `--` on.
std::vector<std::string> programWords(std::vector<std::string> unparsed,
                                      std::span<char* const> tail);

/// Replaces this process with a program running on Urchin, so that signals and the exit status need
/// no forwarding.
[[noreturn]] void launch(std::vector<std::string> words, const LaunchOptions& options);

}  // namespace urchin::tools
