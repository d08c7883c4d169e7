// A log record, its text and JSON forms, and the mapping between our levels and the API's.
#pragma once

#include <ur_api.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "base/log_level.hpp"
#include "base/status.hpp"

namespace urchin::log {

/// The level at which a callback sees a record.
constexpr ur_logger_level_t publicLevel(Level level) {
  if (level <= Level::Debug) return UR_LOGGER_LEVEL_DEBUG;
  if (level <= Level::Suggestion) return UR_LOGGER_LEVEL_INFO;
  if (level == Level::Warning) return UR_LOGGER_LEVEL_WARN;
  return level == Level::Error ? UR_LOGGER_LEVEL_ERROR : UR_LOGGER_LEVEL_QUIET;
}

/// The lowest of our levels that reaches a callback registered with the API's `level`.
constexpr Level thresholdOf(ur_logger_level_t level) {
  switch (level) {
    case UR_LOGGER_LEVEL_DEBUG: return Level::Trace;
    case UR_LOGGER_LEVEL_INFO: return Level::Info;
    case UR_LOGGER_LEVEL_WARN: return Level::Warning;
    case UR_LOGGER_LEVEL_ERROR: return Level::Error;
    default: return Level::Quiet;
  }
}

/// Like `thresholdOf`, but fails if the application's value is not a level.
Result<Level> checkedThreshold(ur_logger_level_t level);

struct Record {
  const char* component;
  Level level;
  std::string_view message;
  /// The file is null for a record from an adapter that is not ours.
  Location where;
  /// True for a warning that is a copy of the preceding error. libsycl's callback ignores errors,
  /// so it is given this copy. No other destination gets the copy.
  bool repeatsError = false;
};

/// The message with `<COMPONENT>[LEVEL]: ` before each line, and no line break at the end.
std::string asText(const Record& record, bool withLocation);

/// The text as a quoted JSON string. Bytes that are not valid UTF-8 are replaced.
std::string jsonString(std::string_view text);

/// One line of JSON, with no line break at the end.
std::string asJson(const Record& record);

}  // namespace urchin::log
