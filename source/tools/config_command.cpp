// `urchin config`, which shows each setting and where its value came from.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/log/output.hpp"
#include "base/settings/device_selector.hpp"
#include "base/settings/settings.hpp"
#include "base/text.hpp"
#include "tools/commands.hpp"
#include "tools/common/terminal.hpp"

namespace urchin::tools {
namespace {

using Json = nlohmann::ordered_json;
using Reading = SettingsReader::Reading;
using Source = SettingsReader::Source;

constexpr char kConfigHelp[] = R"(Examples:
  urchin config                          Show each setting and where its value came from
  URCHIN_CONFIG=new.conf urchin config   Check a config file
  urchin config --json                   The same, with descriptions, for a script

The exit status is 1 if there is a complaint, and otherwise 0.)";

struct Survey {
  std::string file;
  std::vector<std::string> searched;
  std::vector<Reading> readings;
  std::vector<std::string> complaints;
};

/// Adds the complaints that the loader would make only when it came to use the values.
void checkValues(const Settings& settings, SettingsReader& reader) {
  for (const std::string& problem : DeviceSelector::parse(settings.deviceSelector).problems)
    reader.complain(declared::deviceSelector.name, problem);
  const auto checkPath = [&](std::string_view name, std::string_view path) {
    if (path.empty()) return;
    if (const Status status = log::Output::check(path); !status.ok())
      reader.complain(name, status.failure().message);
  };
  checkPath(declared::log.name, settings.log.path);
  for (const auto& [component, setting] : settings.componentLogs)
    checkPath(format("{}{}", declared::componentLogs.name, component), setting.path);
  checkPath(declared::timeline.name, unquote(settings.timeline));
}

Survey surveySettings() {
  SettingsReader reader;
  const Settings settings(reader);
  checkValues(settings, reader);
  const std::string named(unquote(settings.configFile));
  return {reader.configPath(), named.empty() ? usualConfigPaths() : std::vector{named},
          reader.readings(), reader.takeComplaints()};
}

const char* sourceName(Source source) {
  switch (source) {
    case Source::Environment: return "environment";
    case Source::File: return "file";
    case Source::Build: return "build";
    default: return "default";
  }
}

std::string originOf(const Reading& reading, const std::string& file) {
  std::string origin = sourceName(reading.source);
  if (reading.source == Source::File) origin = format("{}:{}", file, reading.line);
  if (reading.source == Source::Build) origin = "the build's default";
  return reading.spelling == reading.name ? origin : format("{}, as {}", origin, reading.spelling);
}

std::string describeFile(const Survey& survey) {
  if (!survey.file.empty()) return survey.file;
  std::string places;
  for (const std::string& path : survey.searched) places += (places.empty() ? "" : " and ") + path;
  return format("none; looked for {}", places);
}

std::string asText(const Survey& survey) {
  // One long path should not push every other line's origin off the screen.
  constexpr size_t kWidestColumn = 32;
  size_t nameWidth = 0;
  size_t valueWidth = 0;
  for (const Reading& reading : survey.readings) {
    nameWidth = std::max(nameWidth, reading.name.size());
    if (reading.value.size() <= kWidestColumn)
      valueWidth = std::max(valueWidth, reading.value.size());
  }
  std::string text = format("Config file: {}\n\n", printable(describeFile(survey)));
  for (const Reading& reading : survey.readings) {
    const std::string line = format("{:{}}  {:{}}  {}", reading.name, nameWidth,
                                    reading.value.empty() ? "-" : printable(reading.value),
                                    valueWidth, printable(originOf(reading, survey.file)));
    text += coloured(reading.source == Source::Default ? Colour::Faint : Colour::Bold, line) + '\n';
  }
  if (!survey.complaints.empty()) text += "\nComplaints:\n";
  for (const std::string& complaint : survey.complaints)
    text += format("  {}\n", coloured(Colour::Yellow, printable(complaint)));
  return text;
}

std::string asJson(const Survey& survey) {
  Json settings = Json::array();
  for (const Reading& reading : survey.readings) {
    settings.push_back({{"name", reading.name},
                        {"value", reading.value},
                        {"source", sourceName(reading.source)},
                        {"line", reading.source == Source::File ? Json(reading.line) : Json()},
                        {"set_as", reading.spelling},
                        {"description", reading.doc}});
  }
  const Json all{{"file", survey.file.empty() ? Json() : Json(survey.file)},
                 {"searched", survey.searched},
                 {"settings", settings},
                 {"complaints", survey.complaints}};
  return all.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

void addConfig(CLI::App& app) {
  CLI::App* command = app.add_subcommand("config", "Show each setting and where it came from");
  const CLI::Option* json = command->add_flag("--json")->description("Write JSON");
  command->footer(kConfigHelp);
  command->callback([=] {
    const Survey survey = surveySettings();
    show(*json ? asJson(survey) : asText(survey));
    if (!survey.complaints.empty()) std::exit(EXIT_FAILURE);
  });
}

}  // namespace urchin::tools
