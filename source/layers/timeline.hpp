// The lines of the file that URCHIN_TRACE names, which `urchin trace` gets too.
#pragma once

#include <string>

#include "base/log/record.hpp"

namespace urchin::layers {

/// In nanoseconds, on a clock that all processes share.
uint64_t timelineNow();

std::string timelineCall(const char* function, uint64_t start, uint64_t end,
                         std::string_view arguments, ur_result_t result);
std::string timelineMark(const log::Record& record);

}  // namespace urchin::layers
