#include "base/log/record.hpp"

#include <unistd.h>

#include <ctime>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace urchin::log {
namespace {

std::string_view nameOfLevel(Level level) { return kLevelNames[static_cast<size_t>(level)]; }

std::string utcNow() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  tm parts{};
  char seconds[32];
  strftime(seconds, sizeof seconds, "%FT%T", gmtime_r(&now.tv_sec, &parts));
  return urchin::format("{}.{:06}Z", seconds, now.tv_nsec / 1000);
}

}  // namespace

Result<Level> checkedThreshold(ur_logger_level_t level) {
  if (isEnumerator(level)) return thresholdOf(level);
  return fail(UR_RESULT_ERROR_INVALID_ENUMERATION, "level is {}, and the highest is {}",
              numberIn(level), numberIn(UR_LOGGER_LEVEL_QUIET));
}

std::string asText(const Record& record, bool withLocation) {
  const std::string header =
      urchin::format("<{}>[{}]: ", record.component, upperCase(nameOfLevel(record.level)));
  std::string text;
  std::string_view rest = trim(record.message, "\r\n");
  for (bool first = true; first || !rest.empty(); first = false) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    text.append(first ? "" : "\n").append(header).append(trim(line, "\r"));
    if (first && withLocation && record.where.file)
      text += urchin::format(" <{}:{}>", record.where.file, record.where.line);
  }
  return text;
}

std::string jsonString(std::string_view text) {
  return nlohmann::ordered_json(text).dump(-1, ' ', false,
                                           nlohmann::json::error_handler_t::replace);
}

std::string asJson(const Record& record) {
  nlohmann::ordered_json json{{"time", utcNow()},
                              {"process", getpid()},
                              {"thread", gettid()},
                              {"component", record.component},
                              {"level", nameOfLevel(record.level)},
                              {"source", nullptr},
                              {"message", record.message}};
  if (record.where.file)
    json["source"] = urchin::format("{}:{}", record.where.file, record.where.line);
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace urchin::log
