// The levels of log records. Both the settings and the log itself need them.
#pragma once

#include <cstdint>
#include <string_view>

namespace urchin::log {

enum class Level : uint8_t { Trace, Debug, Info, Perf, Suggestion, Warning, Error, Quiet };

/// The levels' names as settings spell them, in the order of `Level`.
inline constexpr std::string_view kLevelNames[] = {"trace",      "debug",   "info",  "perf",
                                                   "suggestion", "warning", "error", "quiet"};

}  // namespace urchin::log
