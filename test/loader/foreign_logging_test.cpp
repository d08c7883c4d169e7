// The shared sink, fed by adapters that log as Intel's do.
#include "support/sandbox.hpp"

namespace {

const Lines kEachLevel{"<CUDA>[DEBUG]: d", "<CUDA>[INFO]: i", "<CUDA>[WARNING]: w",
                       "<CUDA>[ERROR]: e"};

class ForeignLogging : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    cuda = &addFake("cuda");
    hip = &addFake("hip");
  }

  static void start() {
    init();
    adapters();
  }

  Printed logEachLevel() const {
    return capture([&] {
      cuda->log(UR_LOGGER_LEVEL_DEBUG, "d");
      cuda->log(UR_LOGGER_LEVEL_INFO, "i");
      cuda->log(UR_LOGGER_LEVEL_WARN, "w");
      cuda->log(UR_LOGGER_LEVEL_ERROR, "e");
    });
  }

  static Lines fromLevel(int level) { return {kEachLevel.begin() + level, kEachLevel.end()}; }

  fake::Adapter* cuda = nullptr;
  fake::Adapter* hip = nullptr;
};

TEST_F(ForeignLogging, TheLoaderStandsBetweenTheAdapterAndTheApplication) {
  start();
  listen(cuda->handle());
  EXPECT_NE(cuda->logger, nullptr);
  EXPECT_NE(cuda->logger, Recorder::callback);
}

TEST_F(ForeignLogging, AnAdapterIsAskedOnlyForRecordsThatSomebodyWants) {
  start();
  EXPECT_EQ(cuda->loggerLevel, UR_LOGGER_LEVEL_QUIET);
  listen(cuda->handle(), UR_LOGGER_LEVEL_INFO);
  EXPECT_EQ(cuda->loggerLevel, UR_LOGGER_LEVEL_INFO);
  EXPECT_EQ(hip->loggerLevel, UR_LOGGER_LEVEL_QUIET);
  EXPECT_OK(urAdapterSetLoggerCallback(cuda->handle(), nullptr, nullptr, UR_LOGGER_LEVEL_INFO));
  EXPECT_EQ(cuda->loggerLevel, UR_LOGGER_LEVEL_QUIET);
}

TEST_F(ForeignLogging, EachPrintedLevelLetsThroughItselfAndWhatIsWorse) {
  int level = 0;
  for (const std::string name : {"debug", "info", "warning", "error", "quiet"}) {
    set("UR_LOG", "level:" + name);
    capture(start);
    EXPECT_EQ(logEachLevel().err, fromLevel(level++)) << name;
    ASSERT_OK(urLoaderTearDown());
  }
}

TEST_F(ForeignLogging, EachCallbackLevelLetsThroughItselfAndWhatIsWorse) {
  start();
  for (int level = UR_LOGGER_LEVEL_DEBUG; level <= UR_LOGGER_LEVEL_QUIET; ++level) {
    const Recorder& recorder = listen(cuda->handle(), static_cast<ur_logger_level_t>(level));
    EXPECT_THAT(logEachLevel().err, IsEmpty());
    EXPECT_EQ(recorder.texts(), fromLevel(level));
  }
}

TEST_F(ForeignLogging, TheCallbackGetsEachRecordsLevel) {
  start();
  const Recorder& recorder = listen(cuda->handle(), UR_LOGGER_LEVEL_DEBUG);
  logEachLevel();
  EXPECT_THAT(recorder.levels(), ElementsAre(UR_LOGGER_LEVEL_DEBUG, UR_LOGGER_LEVEL_INFO,
                                             UR_LOGGER_LEVEL_WARN, UR_LOGGER_LEVEL_ERROR));
}

TEST_F(ForeignLogging, TheOutputAndTheCallbackHaveSeparateLevels) {
  set("UR_LOG", "level:warning");
  start();
  for (const ur_logger_level_t level : {UR_LOGGER_LEVEL_ERROR, UR_LOGGER_LEVEL_INFO}) {
    const Recorder& recorder = listen(cuda->handle(), level);
    const Lines printed = logEachLevel().err;
    EXPECT_EQ(recorder.texts(), fromLevel(level));
    // The second time, the warning is a repeat.
    EXPECT_EQ(printed, fromLevel(level == UR_LOGGER_LEVEL_ERROR ? 2 : 3));
  }
}

TEST_F(ForeignLogging, EachAdapterHasItsOwnCallbackDataAndLevel) {
  start();
  const Recorder& first = listen(cuda->handle(), UR_LOGGER_LEVEL_ERROR);
  const Recorder& second = listen(hip->handle(), UR_LOGGER_LEVEL_INFO);
  for (fake::Adapter* adapter : {cuda, hip}) {
    adapter->log(UR_LOGGER_LEVEL_INFO, "i");
    adapter->log(UR_LOGGER_LEVEL_ERROR, "e");
  }
  EXPECT_THAT(first.texts(), ElementsAre("<CUDA>[ERROR]: e"));
  EXPECT_THAT(second.texts(), ElementsAre("<HIP>[INFO]: i", "<HIP>[ERROR]: e"));
}

TEST_F(ForeignLogging, TwoAdaptersOfOneBackendHaveSeparateCallbacks) {
  fake::Adapter& older = addFake("level_zero");
  fake::Adapter& newer = addFake("level_zero_v2");
  start();
  const Recorder& first = listen(older.handle());
  const Recorder& second = listen(newer.handle());
  older.log(UR_LOGGER_LEVEL_ERROR, "older");
  newer.log(UR_LOGGER_LEVEL_ERROR, "newer");
  EXPECT_THAT(first.texts(), ElementsAre("<LEVEL_ZERO>[ERROR]: older"));
  EXPECT_THAT(second.texts(), ElementsAre("<LEVEL_ZERO>[ERROR]: newer"));
}

TEST_F(ForeignLogging, ARecordThatTheAdapterPrintsItselfIsNotPrintedAgain) {
  set("UR_LOG", "level:debug");
  set("UR_LOG_CUDA", "level:debug");
  capture(start);
  const Recorder& recorder = listen(cuda->handle(), UR_LOGGER_LEVEL_DEBUG);
  EXPECT_EQ(logEachLevel().err, kEachLevel);
  EXPECT_EQ(recorder.texts(), kEachLevel);
}

TEST_F(ForeignLogging, EachLineOfARecordGetsTheHeaderAndTheCallbackGetsThemInOneCall) {
  set("UR_LOG", "level:error");
  start();
  const Recorder& recorder = listen(cuda->handle());
  EXPECT_THAT(capture([&] { cuda->log(UR_LOGGER_LEVEL_ERROR, "one\ntwo"); }).err,
              ElementsAre("<CUDA>[ERROR]: one", "<CUDA>[ERROR]: two"));
  EXPECT_THAT(recorder.texts(), ElementsAre("<CUDA>[ERROR]: one\n<CUDA>[ERROR]: two"));
}

TEST_F(ForeignLogging, TextIsNeitherCutNorTakenForAFormat) {
  const std::string text = "{} {0 %s %n <b>[c]: " + std::string(100000, 'x');
  set("UR_LOG", "level:error");
  start();
  const Recorder& recorder = listen(cuda->handle());
  const Lines expected{"<CUDA>[ERROR]: " + text};
  EXPECT_TRUE(capture([&] { cuda->log(UR_LOGGER_LEVEL_ERROR, text); }).err == expected);
  EXPECT_TRUE(recorder.texts() == expected);
}

TEST_F(ForeignLogging, ARepeatedWarningIsGivenOnceAndARepeatedErrorEveryTime) {
  set("UR_LOG", "level:warning");
  start();
  const Recorder& recorder = listen(cuda->handle());
  logEachLevel();
  EXPECT_THAT(logEachLevel().err, ElementsAre("<CUDA>[ERROR]: e"));
  EXPECT_THAT(recorder.texts(), ElementsAre(kEachLevel[2], kEachLevel[3], kEachLevel[3]));
}

/// Long records of two lines, which show any loss, tearing or mixing.
class SharedOutput : public ForeignLogging {
 protected:
  static constexpr int kWriters = 4;
  static constexpr int kRecords = 200;

  void write(int writer) const {
    for (int i = 0; i < kRecords; ++i)
      (i % 2 ? hip : cuda)->log(UR_LOGGER_LEVEL_ERROR, body(writer, i) + "\nend");
  }

  static void expectAllWhole(const Lines& lines) {
    std::set<std::string> missing;
    for (int writer = 0; writer < kWriters; ++writer) {
      for (int i = 0; i < kRecords; ++i) {
        const std::string header = i % 2 ? "<HIP>[ERROR]: " : "<CUDA>[ERROR]: ";
        missing.insert(std::string(header).append(body(writer, i)).append(header).append("end"));
      }
    }
    ASSERT_EQ(lines.size(), 2 * missing.size());
    for (size_t i = 0; i < lines.size(); i += 2)
      ASSERT_EQ(missing.erase(lines[i] + lines[i + 1]), 1u) << "at line " << i + 1;
  }

 private:
  static std::string body(int writer, int index) {
    return std::to_string(index) + std::string(5000, static_cast<char>('a' + writer));
  }
};

TEST_F(SharedOutput, ThreadsAndComponentsShareAFile) {
  set("UR_LOG", "level:error;output:file," + path("log"));
  start();
  onThreads(kWriters, [&](int writer) { write(writer); });
  expectAllWhole(linesOfFile(path("log")));
}

TEST_F(SharedOutput, ThreadsAndComponentsShareStdout) {
  set("UR_LOG", "level:error;output:stdout");
  start();
  expectAllWhole(capture([&] { onThreads(kWriters, [&](int writer) { write(writer); }); }).out);
}

TEST_F(SharedOutput, ProcessesThatEachOpenAFileShareIt) {
  set("UR_LOG", "level:error;output:file," + path("log"));
  // The writers leave with _exit, so this also shows that no record waits in a buffer.
  EXPECT_TRUE(inProcesses(kWriters, [&](int writer) {
    start();
    write(writer);
  }));
  expectAllWhole(linesOfFile(path("log")));
}

}  // namespace
