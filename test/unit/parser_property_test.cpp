#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cctype>

#include "base/settings/config_file.hpp"
#include "base/settings/device_selector.hpp"
#include "base/settings/log_setting.hpp"
#include "base/settings/values.hpp"
#include "fuzz/invariants.hpp"

namespace urchin {
namespace {

using Texts = std::vector<std::string>;

std::string oneOf(const Texts& choices) { return *rc::gen::elementOf(choices); }
std::string padded(const std::string& text) { return oneOf({"", " "}) + text + oneOf({"", " "}); }
bool byChance() { return *rc::gen::arbitrary<bool>(); }

uint32_t below(uint32_t limit) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<uint32_t>(0, limit));
}

std::string inAnyCase(std::string text) {
  for (char& c : text) {
    if (byChance()) c = static_cast<char>(std::toupper(c));
  }
  return text;
}

std::string madeOf(const Texts& pieces, uint32_t most) {
  std::string text;
  for (uint32_t count = below(most + 1); count > 0; --count) text += oneOf(pieces);
  return text;
}

/// Random bytes alone would seldom get past a parser's first word.
std::string noise(Texts words) {
  words.insert(words.end(),
               {",", ";", ":", "=", " ", "'", "\"", "\n", "\r", *rc::gen::string<std::string>()});
  return madeOf(words, 12);
}

/// With the punctuation that separates other things. No such file exists.
std::string awkwardPath() {
  return "/absent" + madeOf({"A", "b", "/", ",", ":", " ", "=", "#"}, 8) + ".x";
}

std::string inQuotes(const std::string& text) {
  const std::string mark = oneOf({"'", "\""});
  return mark + text + mark;
}

RC_GTEST_PROP(LogSettingProperty, HoldsForAnyText, ()) {
  invariants::logSetting(noise({"level:", "output:file,", "output", "stdout", "warn", "x"}));
}

RC_GTEST_PROP(LogSettingProperty, AnySpellingAndOrderMeansTheSame, ()) {
  LogSetting meant;
  Texts parts;
  const auto add = [&](const std::string& key, const std::string& value) {
    const std::string part = inAnyCase(key) + padded(oneOf({":", "="})) + value;
    parts.insert(parts.begin() + below(parts.size() + 1), part);
  };
  if (byChance()) {
    const uint32_t level = below(std::size(log::kLevelNames));
    meant.level = static_cast<log::Level>(level);
    add("level", inAnyCase(std::string(log::kLevelNames[level])));
  }
  if (byChance()) {
    meant.output = LogSetting::Output::File;
    meant.path = awkwardPath();
    add("output", inAnyCase("file,") + (byChance() ? inQuotes(meant.path) : meant.path));
  }
  if (byChance()) {
    const bool on = meant.fileLine.emplace(byChance());
    add("fileline", inAnyCase(on ? oneOf({"on", "1", "true"}) : oneOf({"off", "0", "false"})));
  }
  if (byChance()) add("format", inAnyCase(meant.json.emplace(byChance()) ? "json" : "text"));

  std::string text;
  for (const std::string& part : parts) text += part + padded(oneOf({";", ",", " "}));
  RC_LOG() << text;
  Texts problems;
  RC_ASSERT(parseLogSetting(text, problems) == meant);
  RC_ASSERT(problems == Texts{});
}

RC_GTEST_PROP(SelectorProperty, HoldsForAnyText, ()) {
  invariants::selector(noise({"opencl:", "*:", "!cuda:", "*", "cpu", "7", "0", ".", "x"}));
}

/// Adds what the term means to `meant`.
std::string anyTerm(std::vector<DeviceSelector::Filter>& meant, bool discards) {
  const auto backend = *rc::gen::element(UR_BACKEND_OPENCL, UR_BACKEND_LEVEL_ZERO, UR_BACKEND_CUDA);
  std::string term = (discards ? "!" : "") + inAnyCase(std::string(backendName(backend))) +
                     padded(oneOf({":", "="}));
  for (uint32_t devices = below(3) + 1; devices > 0; --devices) {
    DeviceSelector::Filter filter{discards, backend};
    if (byChance()) {
      filter.type = UR_DEVICE_TYPE_GPU;
      filter.levels.emplace_back();
      term += inAnyCase("gpu");
    } else {
      term += std::to_string(filter.levels.emplace_back().emplace(below(UINT32_MAX)));
    }
    for (uint32_t depth = below(3); depth > 0; --depth)
      term += "." + std::to_string(filter.levels.emplace_back().emplace(below(20)));
    if (devices > 1) term += padded(",");
    meant.push_back(filter);
  }
  return term;
}

RC_GTEST_PROP(SelectorProperty, AnySpellingMeansTheSame, ()) {
  std::vector<DeviceSelector::Filter> meant;
  std::string text = anyTerm(meant, false);
  for (uint32_t more = below(4); more > 0; --more)
    text += padded(oneOf({";", ","})) + anyTerm(meant, byChance());
  text += oneOf({"", ";", ","});
  RC_LOG() << text;
  const DeviceSelector selector = DeviceSelector::parse(text);
  RC_ASSERT(selector.filters == meant);
  RC_ASSERT(selector.problems == Texts{});
}

RC_GTEST_PROP(SelectorProperty, AMalformedIndexIsNamedAndSelectsNothing, ()) {
  std::vector<DeviceSelector::Filter> meant;
  const std::string bad = "opencl:" + std::to_string(below(100) + 1) +
                          oneOf({"x", "-", " 1", "e1", "*", ".", "0000000000"});
  const DeviceSelector selector = DeviceSelector::parse(bad + ";" + anyTerm(meant, false));
  RC_ASSERT(selector.filters == meant);
  RC_ASSERT(selector.problems.size() == 1u);
  RC_ASSERT(selector.problems[0].find(bad) != std::string::npos);
}

RC_GTEST_PROP(PathsProperty, HoldsForAnyText, ()) { invariants::paths(noise({"/", "a", "."})); }

RC_GTEST_PROP(PathsProperty, AnySeparatorKeepsEachPathWhole, ()) {
  Texts meant;
  std::string text;
  for (uint32_t count = below(5); count > 0; --count) {
    const std::string& path = meant.emplace_back(awkwardPath());
    const bool needsQuotes = path.find_first_of(",:") != path.npos;
    text +=
        (needsQuotes || byChance() ? inQuotes(path) : path) + padded(oneOf({",", ";", ":", ";;"}));
  }
  RC_LOG() << text;
  RC_ASSERT(parsePaths(text) == meant);
}

RC_GTEST_PROP(ConfigFileProperty, HoldsForAnyText, ()) {
  invariants::configFile(noise({"UR_LOG=", "a", "#", "export ", "\r\n", "\xef\xbb\xbf"}));
}

RC_GTEST_PROP(ConfigFileProperty, EachLineIsReadOrReportedWhateverSurroundsIt, ()) {
  std::vector<ConfigEntry> meant;
  std::vector<size_t> bad;
  std::string text = oneOf({"", "\xef\xbb\xbf"});
  for (size_t line = 1, last = below(10); line <= last; ++line) {
    if (byChance()) {
      const std::string value = awkwardPath();
      const bool needsQuotes = value.find(" #") != value.npos;
      meant.push_back({"UR_LOG", value, line});
      text += padded(inAnyCase("ur_log")) + padded("=") +
              (needsQuotes || byChance() ? inQuotes(value) : value) + oneOf({"", " ", " # why"});
    } else if (byChance()) {
      text += padded(oneOf({"", "# UR_LOG=debug"}));
    } else {
      bad.push_back(line);
      text += oneOf({"UR_LOG", "=debug", "UR LOG=debug", "UR_LOG='debug"});
    }
    text += oneOf({"\n", "\r\n"});
  }
  RC_LOG() << text;
  Texts problems;
  RC_ASSERT(parseConfig(text, problems) == meant);
  RC_ASSERT(problems.size() == bad.size());
  for (size_t i = 0; i < bad.size(); ++i)
    RC_ASSERT(problems[i].starts_with("line " + std::to_string(bad[i]) + ":"));
}

}  // namespace
}  // namespace urchin
