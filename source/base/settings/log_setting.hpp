// Parses the values of UR_LOG and UR_LOG_NAME.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/log_level.hpp"

namespace urchin {

/// The value of a UR_LOG variable. Any part may be missing.
struct LogSetting {
  enum class Output { Stderr, Stdout, File };

  std::optional<log::Level> level;
  std::optional<Output> output;
  std::string path;
  std::optional<bool> fileLine;
  std::optional<bool> json;

  /// A copy of this setting whose missing parts are taken from `defaults`.
  LogSetting over(const LogSetting& defaults) const;

  bool operator==(const LogSetting&) const = default;
};

std::optional<log::Level> parseLevel(std::string_view word);

/// Returns the valid parts, and adds a message to `problems` for each invalid part.
LogSetting parseLogSetting(std::string_view text, std::vector<std::string>& problems);

}  // namespace urchin
