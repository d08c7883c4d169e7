#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/status.hpp"

namespace urchin {

struct ConfigEntry {
  /// In upper case.
  std::string name;
  std::string value;
  size_t line;

  bool operator==(const ConfigEntry&) const = default;
};

/// Keeps the lines that it can use, and adds one to `problems` for each of the others.
std::vector<ConfigEntry> parseConfig(std::string_view text, std::vector<std::string>& problems);

/// Where the file is looked for when URCHIN_CONFIG names none, in order.
std::vector<std::string> usualConfigPaths();

/// A failure's message says why the file cannot be read.
Result<std::string> readConfigFile(const std::string& path);

}  // namespace urchin
