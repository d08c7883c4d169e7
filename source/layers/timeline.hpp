// Formats calls and log records as JSON lines, for the file that URCHIN_TRACE names and for `urchin
// trace`.
#pragma once

#include <string>

#include "base/log/record.hpp"

namespace urchin::layers {

/// The time in nanoseconds, on a clock that all processes share.
uint64_t timelineNow();

std::string timelineCall(const char* function, uint64_t start, uint64_t end,
                         std::string_view arguments, ur_result_t result);
std::string timelineRecord(const log::Record& record);

}  // namespace urchin::layers
