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

/// The least level that a callback's threshold lets through.
constexpr Level thresholdOf(ur_logger_level_t level) {
  switch (level) {
    case UR_LOGGER_LEVEL_DEBUG: return Level::Trace;
    case UR_LOGGER_LEVEL_INFO: return Level::Info;
    case UR_LOGGER_LEVEL_WARN: return Level::Warning;
    case UR_LOGGER_LEVEL_ERROR: return Level::Error;
    default: return Level::Quiet;
  }
}

/// Likewise, for a value that the application gave.
Result<Level> checkedThreshold(ur_logger_level_t level);

struct Record {
  const char* component;
  Level level;
  std::string_view message;
  /// The file is null for a record from an adapter that is not ours.
  Location where;
  /// A warning that repeats the error before it for libsycl's callback, which drops errors. No
  /// other destination gets it.
  bool repeatsError = false;
};

/// Each line after `<COMPONENT>[LEVEL]: `, with no line break at the end.
std::string asText(const Record& record, bool withLocation);

/// In quotes, with what is not UTF-8 replaced.
std::string jsonString(std::string_view text);

/// One line of JSON, with no line break at the end.
std::string asJson(const Record& record);

}  // namespace urchin::log
