#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace urchin {

inline constexpr std::string_view kSwitchWords[] = {"on", "off", "1", "0", "true", "false"};

std::optional<bool> parseSwitch(std::string_view text);

/// Splits at commas, semicolons and colons, except inside quotes or within a path that exists.
std::vector<std::string> parsePaths(std::string_view text);

}  // namespace urchin
