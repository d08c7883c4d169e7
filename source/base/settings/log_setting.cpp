#include "base/settings/log_setting.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "base/settings/values.hpp"
#include "base/text.hpp"

namespace urchin {
namespace {

constexpr std::string_view kKeys[] = {"level", "flush", "output", "fileline", "format"};
constexpr std::string_view kOutputs[] = {"stderr", "stdout", "file,PATH"};
constexpr std::string_view kFormats[] = {"text", "json"};
constexpr std::string_view kPadding = " \t\r\n,";

bool startsWithKey(std::string_view text) {
  return std::any_of(std::begin(kKeys), std::end(kKeys), [&](std::string_view key) {
    if (lowerCase(text.substr(0, key.size())) != key) return false;
    return text.substr(std::min(text.find_first_not_of(' ', key.size()), text.size()), 1)
               .find_first_of(":=") == 0;
  });
}

/// Finds the end of the first `key:value` part: a semicolon, a comma, or a space before another
/// key. An `output` part ends at a comma only if a key follows, so that a path can hold commas.
/// Nothing inside quotes ends a part.
size_t endOfPart(std::string_view text) {
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == ';' || c == '\n') return i;
    if ((c == ',' || c == ' ') && startsWithKey(text.substr(i + 1))) return i;
    if (c == ',' && lowerCase(text.substr(0, i)).find("output") == text.npos) return i;
    const bool startsValue = i > 0 && std::string_view(",:= ").find(text[i - 1]) != text.npos;
    if (startsValue && (c == '"' || c == '\'')) {
      const size_t close = text.find(c, i + 1);
      if (close != text.npos) i = close;
    }
  }
  return text.size();
}

std::string describeBadValue(std::string_view what, std::string_view value,
                             std::span<const std::string_view> allowed) {
  return format("{} is not {}; {}", quote(value), what, suggest(value, allowed));
}

/// applyOutput and applyPart return a description of the problem, or "" on success.
std::string applyOutput(LogSetting& setting, std::string_view value) {
  const size_t end = value.find_first_of(",:=");
  const std::string kind = lowerCase(trim(value.substr(0, end)));
  const std::string_view path = end == value.npos ? "" : unquote(trim(value.substr(end + 1)));
  if (kind == "file" && !path.empty()) {
    setting.output = LogSetting::Output::File;
    setting.path = path;
  } else if ((kind == "stderr" || kind == "stdout") && path.empty()) {
    setting.output = kind == "stdout" ? LogSetting::Output::Stdout : LogSetting::Output::Stderr;
    setting.path.clear();
  } else {
    return describeBadValue("an output", value, kOutputs);
  }
  return {};
}

std::string applyPart(LogSetting& setting, std::string_view part) {
  const size_t end = part.find_first_of(":=");
  const std::string key = end == part.npos ? "level" : lowerCase(trim(part.substr(0, end)));
  const std::string_view value = unquote(trim(end == part.npos ? part : part.substr(end + 1)));
  if (key == "level" || key == "flush") {
    const auto level = parseLevel(value);
    if (!level) return describeBadValue("a level", value, log::kLevelNames);
    // Records are never buffered, so `flush` is checked but needs no action.
    if (key == "level") setting.level = level;
  } else if (key == "output") {
    return applyOutput(setting, value);
  } else if (key == "fileline") {
    const auto on = parseSwitch(value);
    if (!on) return describeBadValue("a switch", value, kSwitchWords);
    setting.fileLine = on;
  } else if (key == "format") {
    const std::string name = lowerCase(value);
    if (name != "text" && name != "json") return describeBadValue("a format", value, kFormats);
    setting.json = name == "json";
  } else {
    return describeBadValue("an option", key, kKeys);
  }
  return {};
}

}  // namespace

LogSetting LogSetting::over(const LogSetting& defaults) const {
  return {level ? level : defaults.level, output ? output : defaults.output,
          output ? path : defaults.path, fileLine ? fileLine : defaults.fileLine,
          json ? json : defaults.json};
}

std::optional<log::Level> parseLevel(std::string_view word) {
  const std::string name = lowerCase(trim(word));
  if (name == "warn") return log::Level::Warning;
  if (name == "off" || name == "none") return log::Level::Quiet;
  const auto* found = std::find(std::begin(log::kLevelNames), std::end(log::kLevelNames), name);
  if (found == std::end(log::kLevelNames)) return std::nullopt;
  return static_cast<log::Level>(found - std::begin(log::kLevelNames));
}

LogSetting parseLogSetting(std::string_view text, std::vector<std::string>& problems) {
  LogSetting setting;
  for (text = unquote(trim(text)); !text.empty();) {
    const size_t end = endOfPart(text);
    const std::string_view part = trim(text.substr(0, end), kPadding);
    text.remove_prefix(std::min(text.size(), end + 1));
    if (part.empty()) continue;
    if (std::string problem = applyPart(setting, part); !problem.empty())
      problems.push_back(std::move(problem));
  }
  return setting;
}

}  // namespace urchin
