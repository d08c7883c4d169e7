#include <dlfcn.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <ur_ddi.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <thread>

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

TEST_F(Output, AThreadThatIsCancelledFinishesItsRecordFirst) {
  set("UR_LOG_OPENCL", "error;output:file," + path("log"));
  start();
  std::thread([&] {
    pthread_cancel(pthread_self());
    failOnce();
    pthread_testcancel();
    ADD_FAILURE() << "the cancellation was lost";
  }).join();
  EXPECT_THAT(linesOfFile(path("log")), ElementsAre(error));
}

/// Our adapter, driven through its tables as another loader would.
struct AdapterAlone {
  AdapterAlone() {
    void* library = dlopen(OPENCL_ADAPTER, RTLD_NOW);
    const auto fetch = [&]<class Table>(const char* getter, Table* table) {
      using Getter = ur_result_t (*)(ur_api_version_t, Table*);
      EXPECT_OK(reinterpret_cast<Getter>(dlsym(library, getter))(UR_API_VERSION_CURRENT, table));
    };
    fetch("urGetAdapterProcAddrTable", &tables.Adapter);
    fetch("urGetPlatformProcAddrTable", &tables.Platform);
    EXPECT_OK(tables.Adapter.pfnGet(1, &handle, nullptr));
  }

  void failOnce() const {
    ur_native_handle_t native = 0;
    EXPECT_EQ(tables.Platform.pfnGetNativeHandle(nullptr, &native),
              UR_RESULT_ERROR_INVALID_NULL_HANDLE);
  }

  ur_dditable_t tables{};
  ur_adapter_handle_t handle = nullptr;
};

TEST_F(Output, WithoutOurLoaderWhatACallbackThrowsOrSetsDoesNotReachTheCaller) {
  const AdapterAlone alone;
  const auto thrower = [](ur_logger_level_t, const char*, void* data) {
    errno = ENOSPC;
    throw ++*static_cast<int*>(data);
  };
  int calls = 0;
  const auto install = alone.tables.Adapter.pfnSetLoggerCallback;
  ASSERT_OK(install(alone.handle, thrower, &calls, UR_LOGGER_LEVEL_ERROR));
  errno = EDOM;
  for (int i = 0; i < 2; ++i) alone.failOnce();
  EXPECT_EQ(errno, EDOM);
  EXPECT_EQ(calls, 2);
  EXPECT_OK(install(alone.handle, nullptr, nullptr, UR_LOGGER_LEVEL_ERROR));
}

/// Who writes, and to what.
using Route = std::pair<std::string, std::string>;

/// The parameter's signal says how the output breaks: its reader leaves, or it reaches a limit.
class BrokenOutput : public OpenCl, public testing::WithParamInterface<std::tuple<Route, int>> {
 protected:
  /// Runs `check` in a process whose output has worked, and then broken.
  void afterBreaking(const std::function<void()>& check) {
    EXPECT_TRUE(inProcesses(1, [&](int) {
      const int out = dup(STDOUT_FILENO);
      const int reader = redirect();
      begin();
      logOnce();
      char first = 0;
      const bool worked = read(reader, &first, 1) == 1;
      close(reader);
      const rlimit tiny{1, RLIM_INFINITY};
      if (signal == SIGXFSZ) setrlimit(RLIMIT_FSIZE, &tiny);
      std::signal(signal, SIG_DFL);
      check();
      dup2(out, STDOUT_FILENO);
      _exit(worked && !HasFailure() ? 0 : 1);
    }));
  }

  void logOnce() const {
    if (alone_) return alone_->failOnce();
    if (writer_ == "adapter") return failOnce();
    urQueueFinish(nullptr);
  }

  void block(int how) const {
    sigset_t one;
    sigemptyset(&one);
    sigaddset(&one, signal);
    pthread_sigmask(how, &one, nullptr);
  }

  bool isBlocked() const {
    sigset_t mask;
    pthread_sigmask(SIG_BLOCK, nullptr, &mask);
    return sigismember(&mask, signal);
  }

  const int signal = std::get<1>(GetParam());

 private:
  /// Stderr breaks with any output, so the note of lost records fails too.
  int redirect() const {
    const std::string file = path("log");
    if (signal == SIGPIPE) mkfifo(file.c_str(), 0600);
    const int reader = open(file.c_str(), O_RDONLY | O_CREAT | O_NONBLOCK, 0600);
    const int writer = open(file.c_str(), O_WRONLY | O_APPEND);
    dup2(writer, STDERR_FILENO);
    if (output_ == "stdout") dup2(writer, STDOUT_FILENO);
    return reader;
  }

  void begin() {
    const std::string output = ";output:" + (output_ == "file" ? "file," + path("log") : output_);
    if (writer_ == "timeline") {
      set("URCHIN_TRACE", path("log"));
    } else if (writer_ == "tracing") {
      set("UR_ENABLE_LAYERS", "UR_LAYER_TRACING");
      set("UR_LOG_TRACING", "level:info" + output);
    } else {
      set("UR_LOG", "level:error" + output);
    }
    if (writer_ == "alone") {
      alone_.emplace();
    } else {
      start();
    }
  }

  const std::string writer_ = std::get<0>(GetParam()).first;
  const std::string output_ = std::get<0>(GetParam()).second;
  std::optional<AdapterAlone> alone_;
};

TEST_P(BrokenOutput, LeavesTheProgramRunningWithItsMaskAndErrno) {
  afterBreaking([&] {
    // The record flushes this first, which fails too.
    if (std::get<0>(GetParam()).second == "stdout") std::fputs("unflushed", stdout);
    errno = EDOM;
    logOnce();
    EXPECT_EQ(errno, EDOM);
    EXPECT_FALSE(isBlocked());
  });
}

TEST_P(BrokenOutput, NeitherAddsNorTakesAPendingSignal) {
  static volatile sig_atomic_t delivered = 0;
  afterBreaking([&] {
    std::signal(signal, [](int) { delivered = delivered + 1; });
    const auto deliveredAfter = [&](const std::function<void()>& send) {
      delivered = 0;
      block(SIG_BLOCK);
      send();
      logOnce();
      EXPECT_TRUE(isBlocked());
      block(SIG_UNBLOCK);
      return delivered;
    };
    EXPECT_EQ(deliveredAfter([] {}), 0);
    EXPECT_EQ(deliveredAfter([&] { raise(signal); }), 1);
    EXPECT_EQ(deliveredAfter([&] { kill(getpid(), signal); }), 1);
  });
}

std::vector<Route> routes() {
  std::vector<Route> all{{"timeline", "file"}};
  for (const char* writer : {"adapter", "loader", "alone", "tracing"}) {
    for (const char* output : {"stdout", "stderr", "file"}) all.emplace_back(writer, output);
  }
  return all;
}

INSTANTIATE_TEST_SUITE_P(, BrokenOutput,
                         testing::Combine(testing::ValuesIn(routes()),
                                          testing::Values(SIGPIPE, SIGXFSZ)),
                         [](const auto& instance) {
                           const Route& route = std::get<0>(instance.param);
                           return route.first + "_" + route.second + "_" +
                                  sigabbrev_np(std::get<1>(instance.param));
                         });

}  // namespace
