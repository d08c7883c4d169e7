// Finds, reads and parses urchin.conf.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/status.hpp"

namespace urchin {

struct ConfigEntry {
  /// The setting's name, in upper case.
  std::string name;
  std::string value;
  size_t line;

  bool operator==(const ConfigEntry&) const = default;
};

/// Returns the valid NAME=VALUE lines, and adds a message to `problems` for each invalid line.
std::vector<ConfigEntry> parseConfig(std::string_view text, std::vector<std::string>& problems);

/// Where the file is looked for when URCHIN_CONFIG names none, in order.
std::vector<std::string> usualConfigPaths();

/// A failure's message says why the file cannot be read.
Result<std::string> readConfigFile(const std::string& path);

}  // namespace urchin
