#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/settings/config_file.hpp"
#include "base/settings/log_setting.hpp"

namespace urchin {

using TextPair = std::pair<std::string_view, std::string_view>;

struct SettingDeclaration {
  /// For a family, what comes before the choice.
  std::string_view name;
  std::string_view fallback;
  std::string_view formerly;
  std::span<const std::string_view> choices;
  /// Choices that are known and cannot be had, each with the reason.
  std::span<const TextPair> refused;
  bool isFamily = false;
  bool environmentOnly = false;
  std::string_view doc;
};

/// Finds and parses the values of settings, and gathers what is wrong with them.
class SettingsReader {
 public:
  enum class Source { Environment, File, Build, Default };

  struct Reading {
    std::string name;
    std::string value;
    Source source = Source::Default;
    /// The name under which it was found, which may be the old one.
    std::string spelling;
    /// In the config file.
    size_t line = 0;
    std::string_view doc;
  };

  LogSetting readLog(const SettingDeclaration& setting);
  std::map<std::string, LogSetting> readLogFamily(const SettingDeclaration& family);
  bool readSwitch(const SettingDeclaration& setting);
  int64_t readInteger(const SettingDeclaration& setting);
  uint64_t readSize(const SettingDeclaration& setting);
  std::string readText(const SettingDeclaration& setting);
  std::vector<std::string> readPaths(const SettingDeclaration& setting);
  /// Those of the setting's choices that a list names.
  std::vector<std::string> readNames(const SettingDeclaration& setting);

  /// Looks at the environment as it is now, and at the config file as it was at first.
  Reading find(const SettingDeclaration& setting);

  /// What has been read, in order.
  const std::vector<Reading>& readings() const { return readings_; }
  /// Empty if no config file is in use.
  const std::string& configPath();

  /// Notes a problem with the value that was read for `name`.
  void complain(std::string_view name, std::string_view problem);

  /// The complaints made since the last call, one line each.
  std::vector<std::string> takeComplaints();

 private:
  void loadConfig();
  void checkConfigName(const ConfigEntry& entry);
  void addComplaint(std::string line);

  bool configLoaded_ = false;
  std::string configPath_;
  std::vector<ConfigEntry> config_;
  std::vector<Reading> readings_;
  std::vector<std::string> complaints_;
  size_t taken_ = 0;
};

}  // namespace urchin
