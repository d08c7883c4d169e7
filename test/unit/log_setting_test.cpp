#include "base/settings/log_setting.hpp"

#include <gtest/gtest.h>

namespace urchin {
namespace {

using log::Level;
using Output = LogSetting::Output;
using Texts = std::vector<std::string>;

LogSetting parse(std::string_view text) {
  Texts problems;
  LogSetting setting = parseLogSetting(text, problems);
  EXPECT_EQ(problems, Texts{}) << text;
  return setting;
}

TEST(LogSetting, ReadsUpstreamsSpelling) {
  EXPECT_EQ(parse("level:info;output:stdout;flush:info"),
            (LogSetting{Level::Info, Output::Stdout}));
  EXPECT_EQ(parse("flush:debug;output:file,/a/b.log;level:warning;fileline:1"),
            (LogSetting{Level::Warning, Output::File, "/a/b.log", true}));
}

TEST(LogSetting, EachPartIsOptional) {
  EXPECT_EQ(parse(""), LogSetting{});
  EXPECT_EQ(parse("flush:error"), LogSetting{});
  EXPECT_EQ(parse("output:stderr"), LogSetting{.output = Output::Stderr});
  EXPECT_EQ(parse("fileline:0"), LogSetting{.fileLine = false});
}

TEST(LogSetting, ForgivesOtherSpellings) {
  for (const char* text :
       {"warn;output:stdout", "LEVEL:Warning;OUTPUT:STDOUT", "level=warning,output=stdout",
        "flush:error,warning,output:stdout", " level : warning ; output : stdout ;",
        "level:warning output:stdout", "\"level:warning;output:stdout\"",
        "level:debug;output:file,x;warning;output:stdout"})
    EXPECT_EQ(parse(text), (LogSetting{Level::Warning, Output::Stdout})) << text;
}

TEST(LogSetting, APathKeepsItsCaseAndPunctuation) {
  EXPECT_EQ(parse("output:file,/My Logs/a,b:c=d.log;level:info").path, "/My Logs/a,b:c=d.log");
  EXPECT_EQ(parse("output:file,'/a;level:b';level:info").path, "/a;level:b");
}

TEST(LogSetting, NamesEachMistakeAndKeepsTheRest) {
  for (const auto& [mistake, hint] : {std::pair{"level:wraning", "did you mean 'warning'"},
                                      {"levl:info", "did you mean 'level'"},
                                      {"flush:often", "'often' is not a level"},
                                      {"output:file", "file,PATH"},
                                      {"output:stdout,x", "not an output"},
                                      {"fileline:2", "'2' is not a switch"},
                                      {"format:xml", "text or json"}}) {
    SCOPED_TRACE(mistake);
    Texts problems;
    EXPECT_EQ(parseLogSetting(std::string(mistake) + ";level:error", problems),
              LogSetting{Level::Error});
    ASSERT_EQ(problems.size(), 1u);
    EXPECT_NE(problems[0].find(hint), std::string::npos) << problems[0];
  }
}

TEST(LogSetting, TakesOnlyItsMissingPartsFromTheDefault) {
  const LogSetting defaults = parse("level:error;output:file,a;fileline:1;format:json");
  EXPECT_EQ(parse("").over(defaults), defaults);
  EXPECT_EQ(parse("off;output:stdout;fileline:0").over(defaults),
            (LogSetting{Level::Quiet, Output::Stdout, "", false, true}));
}

}  // namespace
}  // namespace urchin
