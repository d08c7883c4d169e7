#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace urchin {

inline constexpr std::string_view kSwitchWords[] = {"on", "off", "1", "0", "true", "false"};

/// Without spaces, quotes and a separator at the end.
std::string_view singleValue(std::string_view text);

std::optional<bool> parseSwitch(std::string_view text);

/// Bytes, from "4096", "64M", "64 MB" or "64MiB". A unit is a power of 1024, and "off" is 0.
std::optional<uint64_t> parseSize(std::string_view text);

/// Splits at commas, semicolons and colons, except inside quotes or within a path that exists.
std::vector<std::string> parsePaths(std::string_view text);

}  // namespace urchin
