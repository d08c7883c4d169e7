#include <gtest/gtest.h>

#include "base/log/channel.hpp"
#include "base/settings/settings.hpp"

namespace urchin::log {
namespace {

using Texts = std::vector<std::string>;

// A channel is never destroyed, so its state must stay reachable.
constinit Channel channel{"CUDA"};

class LogChannel : public testing::Test {
 protected:
  void SetUp() override { configure(""); }
  void TearDown() override { channel.setCallback(nullptr, nullptr, Level::Quiet); }

  static void configure(std::string_view text, bool disabled = false, int warningLevel = 0) {
    SettingsReader reader;
    Settings settings(reader);
    Texts problems;
    settings.log = parseLogSetting(text, problems);
    settings.componentLogs.clear();
    settings.disableLogs = disabled;
    settings.warningLevel = warningLevel;
    channel.configure(settings, reader);
  }

  void listen(ur_logger_level_t least) {
    const auto keep = [](ur_logger_level_t level, const char* text, void* data) {
      static_cast<LogChannel*>(data)->levels.push_back(level);
      static_cast<LogChannel*>(data)->texts.emplace_back(text);
    };
    levels.clear();
    texts.clear();
    channel.setCallback(keep, this, thresholdOf(least));
  }

  static void logEachLevel() {
    UR_LOG(channel, Trace, "t");
    UR_LOG(channel, Debug, "d");
    UR_LOG(channel, Info, "i");
    UR_LOG(channel, Perf, "p");
    UR_LOG(channel, Suggestion, "s");
    UR_LOG(channel, Warning, "w");
    UR_LOG(channel, Error, "e");
  }

  std::vector<ur_logger_level_t> levels;
  Texts texts;
};

TEST_F(LogChannel, AnErrorThatIsRepeatedForLibsyclReachesNoOtherDestination) {
  configure("warning");
  listen(UR_LOGGER_LEVEL_WARN);
  const Record repeat{"CUDA", Level::Warning, "lost", {}, true};
  testing::internal::CaptureStderr();
  channel.write({"CUDA", Level::Error, "lost", {}});
  channel.write(repeat);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "<CUDA>[ERROR]: lost\n");
  EXPECT_EQ(texts, Texts{"<CUDA>[ERROR]: lost"});
}

TEST_F(LogChannel, EvaluatesArgumentsOnlyForARecordThatSomebodyWants) {
  int evaluations = 0;
  UR_LOG(channel, Error, "{}", ++evaluations);
  listen(UR_LOGGER_LEVEL_WARN);
  UR_LOG(channel, Info, "{}", ++evaluations);
  EXPECT_EQ(evaluations, 0);

  UR_LOG(channel, Warning, "{}", ++evaluations);
  EXPECT_EQ(texts, Texts{"<CUDA>[WARNING]: 1"});

  channel.setCallback(nullptr, nullptr, Level::Trace);
  UR_LOG(channel, Error, "{}", ++evaluations);
  EXPECT_EQ(evaluations, 1);
}

TEST_F(LogChannel, EvaluatesNothingWhenLogsAreDisabled) {
  configure("level:trace", true);
  listen(UR_LOGGER_LEVEL_DEBUG);
  int evaluations = 0;
  UR_LOG(channel, Error, "{}", ++evaluations);
  EXPECT_EQ(evaluations, 0);
}

TEST_F(LogChannel, SyclsWarningLevelAddsAdviceUnlessTheLogIsSetToQuiet) {
  for (const auto& [text, least] : {std::pair{"", Level::Perf},
                                    {"error", Level::Perf},
                                    {"debug", Level::Debug},
                                    {"quiet", Level::Quiet}}) {
    configure(text, false, 1);
    EXPECT_EQ(channel.threshold(), least) << text;
  }
}

TEST_F(LogChannel, OneThresholdStandsForTheOutputAndTheCallback) {
  EXPECT_EQ(channel.threshold(), Level::Quiet);
  configure("level:warning");
  EXPECT_EQ(channel.threshold(), Level::Warning);
  listen(UR_LOGGER_LEVEL_INFO);
  EXPECT_EQ(channel.threshold(), Level::Info);
  channel.setCallbackLevel(Level::Error);
  EXPECT_EQ(channel.threshold(), Level::Warning);
}

TEST_F(LogChannel, ACallbackSeesTraceAsDebugAndAdviceAsInfo) {
  const std::vector all{UR_LOGGER_LEVEL_DEBUG, UR_LOGGER_LEVEL_DEBUG, UR_LOGGER_LEVEL_INFO,
                        UR_LOGGER_LEVEL_INFO,  UR_LOGGER_LEVEL_INFO,  UR_LOGGER_LEVEL_WARN,
                        UR_LOGGER_LEVEL_ERROR};
  for (const ur_logger_level_t least :
       {UR_LOGGER_LEVEL_DEBUG, UR_LOGGER_LEVEL_INFO, UR_LOGGER_LEVEL_WARN, UR_LOGGER_LEVEL_ERROR,
        UR_LOGGER_LEVEL_QUIET}) {
    listen(least);
    logEachLevel();
    EXPECT_EQ(levels, std::vector(std::find(all.begin(), all.end(), least), all.end())) << least;
  }
}

TEST_F(LogChannel, PrintsTheInternalLevelsByTheirOwnNames) {
  std::string expected =
      "<CUDA>[TRACE]: t\n<CUDA>[DEBUG]: d\n<CUDA>[INFO]: i\n<CUDA>[PERF]: p\n"
      "<CUDA>[SUGGESTION]: s\n<CUDA>[WARNING]: w\n<CUDA>[ERROR]: e\n";
  for (const char* level : {"trace", "debug", "info", "perf", "suggestion", "warning", "error"}) {
    configure(level);
    testing::internal::CaptureStderr();
    logEachLevel();
    EXPECT_EQ(testing::internal::GetCapturedStderr(), expected) << level;
    expected.erase(0, expected.find('\n') + 1);
  }
}

TEST_F(LogChannel, RepeatsEverythingButWarningsAndAdvice) {
  listen(UR_LOGGER_LEVEL_DEBUG);
  logEachLevel();
  texts.clear();
  logEachLevel();
  UR_LOG(channel, Warning, "another");
  EXPECT_EQ(texts, (Texts{"<CUDA>[TRACE]: t", "<CUDA>[DEBUG]: d", "<CUDA>[INFO]: i",
                          "<CUDA>[ERROR]: e", "<CUDA>[WARNING]: another"}));
}

TEST_F(LogChannel, ARecordCarriesTheFileAndLineOfItsStatement) {
  configure("fileline:1");
  listen(UR_LOGGER_LEVEL_ERROR);
  UR_LOG(channel, Error, "here");
  const std::string line = std::to_string(__LINE__ - 1);
  EXPECT_EQ(texts, Texts{"<CUDA>[ERROR]: here <test/unit/channel_test.cpp:" + line + ">"});
}

}  // namespace
}  // namespace urchin::log
