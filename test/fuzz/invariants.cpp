#include "invariants.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/settings/config_file.hpp"
#include "base/settings/device_selector.hpp"
#include "base/settings/log_setting.hpp"
#include "base/settings/values.hpp"
#include "base/text.hpp"

namespace urchin::invariants {
namespace {

using Texts = std::vector<std::string>;
using Filter = DeviceSelector::Filter;

bool contains(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

void requireReadable(const Texts& problems) {
  for (const std::string& problem : problems) {
    require(!problem.empty() && problem.size() < 4096, "a problem is neither empty nor endless");
    require(std::none_of(problem.begin(), problem.end(), [](unsigned char c) { return c < ' '; }),
            "a problem is one line with no control characters");
  }
}

std::string spell(const LogSetting& setting) {
  std::string text;
  if (setting.level) text += format("level:{};", log::kLevelNames[size_t(*setting.level)]);
  if (setting.fileLine) text += format("fileline:{};", *setting.fileLine);
  if (setting.json) text += *setting.json ? "format:json;" : "format:text;";
  if (setting.output == LogSetting::Output::Stdout) text += "output:stdout";
  if (setting.output == LogSetting::Output::Stderr) text += "output:stderr";
  if (setting.output == LogSetting::Output::File) text += "output:file,'" + setting.path + "'";
  return text;
}

std::string spell(const Filter& filter) {
  std::string text = format("{}{}:", filter.discards ? "!" : "",
                            filter.backend ? backendName(*filter.backend) : "*");
  for (const auto& index : filter.levels) {
    const bool isRoot = &index == &filter.levels.front();
    if (!isRoot) text += '.';
    if (index)
      text += std::to_string(*index);
    else if (isRoot && filter.type == UR_DEVICE_TYPE_CPU)
      text += "cpu";
    else if (isRoot && filter.type == UR_DEVICE_TYPE_GPU)
      text += "gpu";
    else if (isRoot && filter.type == UR_DEVICE_TYPE_FPGA)
      text += "fpga";
    else
      text += '*';
  }
  return text;
}

void requireWholeIndices(const Filter& filter, std::string_view text) {
  const auto words = split(text, ":=;,. \t\r\n\"'");
  for (const auto& index : filter.levels) {
    require(
        !index || std::any_of(words.begin(), words.end(),
                              [&](std::string_view word) { return parseNumber(word) == index; }),
        "an index is a whole word of the text");
  }
}

/// Whether the filter's own example of a device is left selected.
bool selectsSomething(const DeviceSelector& selector, const Filter& filter, ur_backend_t backend) {
  std::vector<uint32_t> path;
  path.reserve(filter.levels.size());
  for (const auto& index : filter.levels) path.push_back(index.value_or(0));
  const auto type = filter.type == UR_DEVICE_TYPE_ALL ? UR_DEVICE_TYPE_GPU : filter.type;
  return filter.covers(backend, type, path) &&
         std::none_of(selector.filters.begin(), selector.filters.end(), [&](const Filter& other) {
           return other.discards && other.covers(backend, type, path);
         });
}

}  // namespace

void require(bool holds, const char* rule) {
  if (!holds) throw std::logic_error(rule);
}

void logSetting(std::string_view text) {
  Texts problems;
  const LogSetting setting = parseLogSetting(text, problems);
  requireReadable(problems);
  require(setting.path.empty() != (setting.output == LogSetting::Output::File),
          "a file, and nothing else, has a path");
  require(contains(text, setting.path), "a path is taken as typed");

  Texts again;
  require(parseLogSetting(" " + std::string(text) + " \r\n", again) == setting && again == problems,
          "spaces around a value change nothing");
  if (contains(setting.path, "'")) return;
  again.clear();
  require(parseLogSetting(spell(setting), again) == setting && again.empty(),
          "a setting reads back from its plain spelling");
}

void selector(std::string_view text) {
  const DeviceSelector parsed = DeviceSelector::parse(text);
  requireReadable(parsed.problems);
  require(DeviceSelector::parse(upperCase(text)).filters == parsed.filters,
          "letter case changes nothing");

  std::string plain;
  for (const Filter& filter : parsed.filters) {
    require(!filter.levels.empty() && filter.levels.size() <= 3,
            "a filter has one to three levels");
    requireWholeIndices(filter, text);
    for (const ur_backend_t backend : {UR_BACKEND_OPENCL, UR_BACKEND_LEVEL_ZERO, UR_BACKEND_CUDA}) {
      require(!(parsed.excludes(backend) && selectsSomething(parsed, filter, backend)),
              "no device of an excluded backend is selected");
    }
    plain += spell(filter) + ";";
  }
  const DeviceSelector strict = DeviceSelector::parse(DeviceSelector::forSycl(text));
  require(strict.problems.empty(), "what libsycl is given is well-formed");
  if (!parsed.problems.empty()) return;
  require(std::is_permutation(strict.filters.begin(), strict.filters.end(), parsed.filters.begin(),
                              parsed.filters.end()),
          "libsycl is given the same filters");
  const DeviceSelector again = DeviceSelector::parse(plain);
  require(again.filters == parsed.filters && again.problems.empty(),
          "a selector reads back from its plain spelling");
}

void paths(std::string_view text) {
  const auto requireNoPath = [](std::string_view between) {
    require(trim(between, ",;: \t\r\n\"'").empty(), "only separators and quotes are dropped");
  };
  const Texts parsed = parsePaths(text);
  std::string quoted;
  for (const std::string& path : parsed) {
    const size_t start = text.find(path);
    require(!path.empty() && start != text.npos, "paths are taken as typed, and in order");
    requireNoPath(text.substr(0, start));
    text.remove_prefix(start + path.size());
    if (contains(path, "'")) return;
    quoted += "'" + path + "',";
  }
  requireNoPath(text);
  require(parsePaths(quoted) == parsed, "quotes protect any path");
}

void configFile(std::string_view text) {
  Texts problems;
  const auto entries = parseConfig(text, problems);
  requireReadable(problems);
  std::string windows;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i, 2) == "\r\n") continue;
    windows += text[i] == '\n' || text[i] == '\r' ? "\r\n" : text.substr(i, 1);
  }
  const auto lines = split(windows, "\n");
  require(entries.size() + problems.size() <= lines.size(), "a line gives one result at most");

  size_t previous = 0;
  for (const ConfigEntry& entry : entries) {
    require(entry.line > previous && entry.line <= lines.size(),
            "entries come in the order of their lines");
    previous = entry.line;
    const std::string_view line = lines[entry.line - 1];
    require(!line.starts_with('#'), "a comment sets nothing");
    require(!entry.name.empty() && contains(upperCase(line), upperCase(entry.name)),
            "a name comes from its line");
    require(contains(line, entry.value), "a value is taken as typed");
  }

  require(parseConfig(windows, problems) == entries, "the kind of line break changes nothing");
}

}  // namespace urchin::invariants
