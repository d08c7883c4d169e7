#include "base/log/foreign.hpp"

#include <algorithm>

#include "base/settings/log_setting.hpp"
#include "base/text.hpp"

namespace urchin::log {

Level foreignThreshold(std::string_view setting) {
  Level theirs = Level::Quiet;
  for (const std::string_view part : split(setting, ";")) {
    const std::string_view key = part.substr(0, part.find(':'));
    const std::string_view value = part.substr(std::min(key.size() + 1, part.size()));
    const bool isLevel =
        value == "debug" || value == "info" || value == "warning" || value == "error";
    if (key == "level" && isLevel) {
      theirs = parseLevel(value).value_or(theirs);
    } else if (key != "output" && key != "fileline" && !(key == "flush" && isLevel)) {
      return Level::Quiet;
    }
  }
  return theirs;
}

std::optional<std::string_view> afterForeignHeader(std::string_view message) {
  const size_t end = message.find("]: ");
  if (!message.starts_with('<') || end == message.npos || message.find(">[") >= end ||
      end + 2 != message.find(' '))
    return std::nullopt;
  return message.substr(end + 3);
}

}  // namespace urchin::log
