#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/log_setting.hpp"

namespace urchin {

struct SettingDeclaration {
  /// For a family, what comes before the choice.
  std::string_view name;
  std::string_view fallback;
  std::string_view formerly;
  std::span<const std::string_view> choices;
  bool environmentOnly;
};

/// Finds and parses the values of settings, and gathers what is wrong with them.
class SettingsReader {
 public:
  LogSetting readLog(const SettingDeclaration& setting);
  std::map<std::string, LogSetting> readLogFamily(const SettingDeclaration& family);
  bool readSwitch(const SettingDeclaration& setting);
  std::string readText(const SettingDeclaration& setting);
  std::vector<std::string> readPaths(const SettingDeclaration& setting);
  /// Those of the setting's choices that a list names.
  std::vector<std::string> readNames(const SettingDeclaration& setting);

  /// Notes a problem with the value that was read for `name`.
  void complain(std::string_view name, std::string_view problem);

  /// The complaints made since the last call, one line each.
  std::vector<std::string> takeComplaints();

 private:
  std::map<std::string, std::string, std::less<>> values_;
  std::vector<std::string> complaints_;
  size_t taken_ = 0;
};

}  // namespace urchin
