// The logging of Intel's adapters.
#pragma once

#include <optional>
#include <string_view>

#include "base/log/record.hpp"

namespace urchin::log {

/// The least level that they print by themselves, given the value of their own variable. They take
/// it only in their spelling.
Level foreignThreshold(std::string_view setting);

/// What follows the header, which for a callback names no component. Nothing if there is none.
std::optional<std::string_view> afterForeignHeader(std::string_view message);

}  // namespace urchin::log
