#include "base/settings_reader.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "base/log_output.hpp"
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

void SettingsReader::complain(std::string_view name, std::string_view problem) {
  std::string line = format("urchin: {}={}: {}", name, quote(values_[std::string(name)]), problem);
  if (std::find(complaints_.begin(), complaints_.end(), line) == complaints_.end())
    complaints_.push_back(std::move(line));
}

void SettingsReader::printComplaints() {
  for (; printed_ < complaints_.size(); ++printed_)
    log::Output(STDERR_FILENO).writeLine(complaints_[printed_]);
}

}  // namespace urchin
