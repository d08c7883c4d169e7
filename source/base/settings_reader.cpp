#include "base/settings_reader.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/setting_values.hpp"
#include "base/text.hpp"

namespace urchin {

std::string SettingsReader::readText(const SettingDeclaration& setting) {
  const std::string name(setting.name);
  const char* value = secure_getenv(name.c_str());
  return values_[name] = value && !trim(value).empty() ? trim(value) : setting.fallback;
}

LogSetting SettingsReader::readLog(const SettingDeclaration& setting) {
  std::vector<std::string> problems;
  LogSetting parsed = parseLogSetting(readText(setting), problems);
  for (const std::string& problem : problems) complain(setting.name, problem);
  return parsed;
}

std::map<std::string, LogSetting> SettingsReader::readLogFamily(const SettingDeclaration& family) {
  std::map<std::string, LogSetting> members;
  for (const std::string_view choice : family.choices) {
    const std::string name = format("{}{}", family.name, choice);
    const LogSetting member = readLog({.name = name});
    if (member != LogSetting()) members.emplace(choice, member);
  }
  return members;
}

bool SettingsReader::readSwitch(const SettingDeclaration& setting) {
  const std::string text = readText(setting);
  if (const auto on = parseSwitch(text)) return *on;
  complain(setting.name, "that is not a switch; " + suggest(text, kSwitchWords));
  return parseSwitch(setting.fallback).value_or(false);
}

std::vector<std::string> SettingsReader::readPaths(const SettingDeclaration& setting) {
  return parsePaths(readText(setting));
}

std::vector<std::string> SettingsReader::readNames(const SettingDeclaration& setting) {
  std::vector<std::string> names;
  const std::string text = readText(setting);
  for (const std::string_view word : split(unquote(text), ",;: \t")) {
    std::string name = upperCase(unquote(word));
    if (std::find(setting.choices.begin(), setting.choices.end(), name) != setting.choices.end()) {
      names.push_back(std::move(name));
    } else if (!name.empty()) {
      complain(setting.name,
               format("{} is unknown; {}", quote(word), suggest(word, setting.choices)));
    }
  }
  return names;
}

void SettingsReader::complain(std::string_view name, std::string_view problem) {
  std::string line = format("{}={}: {}", name, quote(values_[std::string(name)]), problem);
  if (std::find(complaints_.begin(), complaints_.end(), line) == complaints_.end())
    complaints_.push_back(std::move(line));
}

std::vector<std::string> SettingsReader::takeComplaints() {
  const auto first = static_cast<ptrdiff_t>(std::exchange(taken_, complaints_.size()));
  return {complaints_.begin() + first, complaints_.end()};
}

}  // namespace urchin
