// How foreign adapters, which are Intel's, format their records and read their log settings.
#pragma once

#include <optional>
#include <string_view>

#include "base/log/record.hpp"

namespace urchin::log {

/// The lowest level that one of Intel's adapters prints by itself, given the value of its
/// UR_LOG_NAME variable. Those adapters accept only their own strict syntax, and are otherwise
/// quiet.
Level foreignThreshold(std::string_view setting);

/// The message without its `<NAME>[LEVEL]: ` header, or nothing if it has no such header. In a
/// message for a callback, NAME is not the component's name.
std::optional<std::string_view> afterForeignHeader(std::string_view message);

}  // namespace urchin::log
