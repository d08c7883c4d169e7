#include <filesystem>
#include <fstream>

#include "support/opencl.hpp"

namespace {

class Output : public OpenCl {
 protected:
  /// One warning and one error of the adapter's, then one error of the loader's.
  Printed run() {
    return capture([&] {
      start();
      recorder = &listen(adapter);
      warnOnce();
      failOnce();
      urQueueFinish(nullptr);
    });
  }

  const testing::Matcher<const std::string&> warning = Says("<OPENCL>[WARNING]: ");
  const testing::Matcher<const std::string&> error = testing::StartsWith(kFailure);
  const testing::Matcher<const std::string&> loaderError = Says("<LOADER>[ERROR]: urQueueFinish");
  const Recorder* recorder = nullptr;
};

TEST_F(Output, IsQuietByDefault) {
  const Printed printed = run();
  EXPECT_THAT(printed.out, IsEmpty());
  EXPECT_THAT(printed.err, IsEmpty());
  EXPECT_THAT(recorder->texts(), ElementsAre(warning, error, loaderError));
}

TEST_F(Output, EachRecordReachesStderrAndTheCallbackOnceWithTheSameText) {
  set("UR_LOG", "level:warning");
  const Printed printed = run();
  EXPECT_THAT(printed.err, ElementsAre(warning, error, loaderError));
  EXPECT_THAT(printed.out, IsEmpty());
  EXPECT_EQ(recorder->texts(), printed.err);
}

TEST_F(Output, AComponentsVariableAffectsOnlyThatComponent) {
  set("UR_LOG_OPENCL", "level:error;flush:error;output:stdout");
  const Printed printed = run();
  EXPECT_THAT(printed.out, ElementsAre(error));
  EXPECT_THAT(printed.err, IsEmpty());
}

TEST_F(Output, AComponentsVariableOverridesTheDefaultPartByPart) {
  set("UR_LOG", "level:error;output:stdout");
  set("UR_LOG_OPENCL", "level:warning");
  set("UR_LOG_LOADER", "output:stderr");
  const Printed printed = run();
  EXPECT_THAT(printed.out, ElementsAre(warning, error));
  EXPECT_THAT(printed.err, ElementsAre(loaderError));
}

TEST_F(Output, OneComponentCanBeSilenced) {
  set("UR_LOG", "level:warning");
  set("UR_LOG_OPENCL", "level:quiet");
  EXPECT_THAT(run().err, ElementsAre(loaderError));
}

TEST_F(Output, ComponentsAppendToOneFile) {
  std::ofstream(path("log")) << "earlier\n";
  set("UR_LOG_OPENCL", "level:warning;output:file," + path("log"));
  set("UR_LOG_LOADER", "level:error;output:file," + path("log"));
  EXPECT_THAT(run().err, IsEmpty());
  EXPECT_THAT(linesOfFile(path("log")), ElementsAre("earlier", warning, error, loaderError));
}

TEST_F(Output, ProcessesAppendToOneFile) {
  set("UR_LOG", "level:error;output:file," + path("log"));
  EXPECT_TRUE(inProcesses(4, [&](int) {
    start();
    for (int i = 0; i < 500; ++i) failOnce();
  }));
  const Lines lines = linesOfFile(path("log"));
  ASSERT_THAT(lines, SizeIs(2000));
  EXPECT_THAT(lines[0], error);
  EXPECT_THAT(lines, Each(lines[0]));
}

TEST_F(Output, AFileThatCannotBeOpenedIsReportedAndLosesNoRecord) {
  set("UR_LOG_OPENCL", "level:error;output:file," + path("missing/log"));
  EXPECT_THAT(run().err, ElementsAre(Says("UR_LOG_OPENCL", "No such file"), error));
}

TEST_F(Output, AFileThatCannotBeOpenedIsReportedEvenWithNoLevel) {
  set("UR_LOG", "output:file," + path("missing/log"));
  EXPECT_THAT(run().err, ElementsAre(Says("UR_LOG", "No such file")));
}

TEST_F(Output, AFullDiskIsReportedOnce) {
  set("UR_LOG_OPENCL", "warning;output:file,/dev/full");
  EXPECT_THAT(run().err, ElementsAre(Says("/dev/full", "No space left")));
}

TEST_F(Output, AForkedChildGetsItsOwnFileIfThePathNamesTheProcess) {
  set("UR_LOG_OPENCL", "error;output:file," + path("%p"));
  start();
  EXPECT_TRUE(inProcesses(1, [&](int) {
    failOnce();
    EXPECT_THAT(linesOfFile(path(std::to_string(getpid()))), ElementsAre(error));
  }));
  EXPECT_THAT(linesOfFile(path(std::to_string(getpid()))), IsEmpty());
}

TEST_F(Output, AMistakeInASettingIsReportedOnceAndTheRestApplies) {
  set("UR_LOG_OPENCL", "level:error;output:stdot");
  EXPECT_THAT(run().err, ElementsAre(Says("UR_LOG_OPENCL", "'stdot'"), error));
}

TEST_F(Output, DisablingLogsSilencesEverythingButTheLastError) {
  set("UR_LOG", "level:debug;outptu:stdout");
  set("UR_LOG_OPENCL", "level:debug;output:file," + path("log"));
  set("UR_DISABLE_LOGS", "1");
  const Printed printed = run();
  EXPECT_THAT(printed.out, IsEmpty());
  EXPECT_THAT(printed.err, IsEmpty());
  EXPECT_THAT(recorder->texts(), IsEmpty());
  EXPECT_FALSE(std::filesystem::exists(path("log")));

  failOnce();
  const char* message = nullptr;
  int32_t code = 0;
  ASSERT_OK(urAdapterGetLastError(adapter, &message, &code));
  EXPECT_THAT(std::string(message), Says("urPlatformGetInfo"));
}

TEST_F(Output, FileLineShowsWhereEachRecordWasWritten) {
  set("UR_LOG", "level:warning;fileline:1");
  const Lines printed = run().err;
  EXPECT_THAT(printed, ElementsAre(warning, error, loaderError));
  EXPECT_THAT(printed, Each(testing::ContainsRegex(" <[a-z_/]+\\.[ch]pp:[1-9][0-9]*>$")));
  EXPECT_THAT(printed.at(0), Not(Says("source/loader/")));
  EXPECT_EQ(recorder->texts(), printed);
}

TEST_F(Output, ShowsNoLocationUnlessAsked) {
  set("UR_LOG", "level:warning");
  const Lines printed = run().err;
  EXPECT_THAT(printed, SizeIs(3));
  EXPECT_THAT(printed, Each(Not(Says("pp:"))));
}

TEST_F(Output, CallsAtExitWorkAndAreLogged) {
  set("UR_LOG", "level:error;output:file," + path("log"));
  // The first failure makes whatever is built on first use, before the exit handlers run.
  const Printed client = runProgram({CLIENT, "listen", "fail", "late"});
  EXPECT_EQ(client.status, 0) << testing::PrintToString(client.err);

  const auto heardError = Says(std::string("callback ") + kFailure);
  std::vector heard{heardError};
  std::vector logged{error};
  for (const char* moment : {"exit handler", "static destructor", "finaliser"}) {
    heard.insert(heard.end(),
                 {Says(moment), heardError, Says("last urPlatformGetInfo"), loaderError});
    logged.insert(logged.end(), {error, loaderError});
  }
  EXPECT_THAT(client.out, ElementsAreArray(heard));
  EXPECT_THAT(linesOfFile(path("log")), ElementsAreArray(logged));
}

}  // namespace
