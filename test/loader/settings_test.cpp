// Settings as a program meets them. The spellings are in test/unit.
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "support/sandbox.hpp"

namespace {

class Settings : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    platform = &addFake("opencl").platforms.front();
    for (int i = 0; i < 8; ++i) platform->addDevice(std::to_string(i), UR_DEVICE_TYPE_CPU);
  }

  void write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
    std::ofstream(path(name)) << text;
  }

  void configure(const std::string& text) const {
    write("conf", text);
    set("URCHIN_CONFIG", path("conf"));
  }

  /// A whole run, in which the loader logs one error.
  static Printed run() {
    return capture([] {
      init();
      EXPECT_THAT(adapters(), SizeIs(1));
      urQueueFinish(nullptr);
      urLoaderTearDown();
    });
  }

  uint32_t selected() const {
    uint32_t count = 0;
    urDeviceGetSelected(platform->handle(), UR_DEVICE_TYPE_ALL, 0, nullptr, &count);
    return count;
  }

  const testing::Matcher<const std::string&> error = Says("<LOADER>[ERROR]: urQueueFinish");
  fake::Platform* platform = nullptr;
};

TEST_F(Settings, TheFileIsTheNamedOneElseTheUsersElseTheInstallations) {
  const auto fileLogging = [&](const std::string& name, const std::string& log) {
    write(name, "UR_LOG=error;output:file," + path(log));
  };
  const auto logsTo = [&](const std::string& log) {
    const Printed client = runProgram({CLIENT, "late"}, {"LD_LIBRARY_PATH=" + path("prefix/lib")});
    EXPECT_EQ(client.status, 0);
    for (const char* each : {"etc.log", "home.log", "xdg.log", "named.log"})
      EXPECT_EQ(std::filesystem::remove(path(each)), each == log) << each << " for " << log;
  };
  std::filesystem::create_directories(path("prefix/lib"));
  std::filesystem::copy_file(LOADER, path("prefix/lib/libur_loader.so.0"));
  unsetenv("UR_ADAPTERS_FORCE_LOAD");
  addLibrary(OPENCL_ADAPTER);
  set("OCL_ICD_VENDORS", FAKE_OPENCL_VENDORS);
  unsetenv("URCHIN_CONFIG");
  unsetenv("XDG_CONFIG_HOME");
  set("HOME", path("home"));
  logsTo("");
  fileLogging("prefix/etc/urchin.conf", "etc.log");
  logsTo("etc.log");
  fileLogging("home/.config/urchin/urchin.conf", "home.log");
  logsTo("home.log");
  set("XDG_CONFIG_HOME", path("xdg"));
  logsTo("etc.log");
  fileLogging("xdg/urchin/urchin.conf", "xdg.log");
  logsTo("xdg.log");
  fileLogging("named", "named.log");
  set("URCHIN_CONFIG", path("named"));
  logsTo("named.log");
}

TEST_F(Settings, TheFileIsReadAtInitialisationAndAgainAfterTeardown) {
  configure("UR_LOG=quiet");
  init();
  configure("UR_LOG=error");
  EXPECT_THAT(run().err, IsEmpty());
  ASSERT_OK(urLoaderTearDown());
  EXPECT_THAT(run().err, ElementsAre(error));
  set("UR_LOG", "quiet");
  EXPECT_THAT(run().err, IsEmpty());
}

TEST_F(Settings, TheSelectorFollowsTheEnvironmentButNotLaterChangesToTheFile) {
  configure("ONEAPI_DEVICE_SELECTOR=opencl:0,1");
  set("ONEAPI_DEVICE_SELECTOR", "opencl:0");
  init();
  configure("ONEAPI_DEVICE_SELECTOR=opencl:*");
  EXPECT_EQ(selected(), 1u);
  set("ONEAPI_DEVICE_SELECTOR", "opencl:0,1,2");
  EXPECT_EQ(selected(), 3u);
  unsetenv("ONEAPI_DEVICE_SELECTOR");
  EXPECT_EQ(selected(), 2u);
}

TEST_F(Settings, EachMalformedSelectorTermGetsALineAndSelectsNothing) {
  set("ONEAPI_DEVICE_SELECTOR", "opencl:7x;opnecl:cpu");
  EXPECT_THAT(capture(init).err,
              ElementsAre(Says("ONEAPI_DEVICE_SELECTOR", "'7x' is not a device", "cpu"),
                          Says("ONEAPI_DEVICE_SELECTOR", "did you mean 'opencl'")));
  EXPECT_EQ(selected(), 0u);
}

TEST_F(Settings, EachUnusableValueGetsOneLineThoughLoggingIsQuiet) {
  const std::string adapter = getenv("UR_ADAPTERS_FORCE_LOAD");
  const Lines cases[] = {{"UR_LOG_LOADER", "wraning", "did you mean 'warning'"},
                         {"UR_ADAPTERS_DEEP_BIND", "ture", "did you mean 'true'"},
                         {"SYCL_RT_WARNING_LEVEL", "high", "whole number"},
                         {"UR_ENABLE_LAYERS", "UR_LAYER_TRACE", "UR_LAYER_TRACING"},
                         {"UR_LOG_CUDA", "level:loud", "debug"},
                         {"UR_LOG_OPENCL", "error;output:file,no/log", "No such file"},
                         {"URCHIN_TRACE", "no/trace", "No such file"},
                         {"URCHIN_CONFIG", "no/conf", "No such file"}};
  set("UR_LOG", "quiet");
  for (const Lines& each : cases) {
    set(each[0].c_str(), each[1]);
    EXPECT_THAT(run().err, ElementsAre(Says(each)));
    set(each[0].c_str(), each[0] == "URCHIN_CONFIG" ? "/dev/null" : "");
  }
  set("UR_ADAPTERS_FORCE_LOAD", "/no/adapter.so," + adapter);
  EXPECT_THAT(run().err, ElementsAre(Says("UR_ADAPTERS_FORCE_LOAD", "skipped /no/adapter.so")));
}

TEST_F(Settings, AComplaintIsNotDoubledWhenLoggingIsOn) {
  configure("UR_LOG=warning\nUR_ADAPTERS_DEEP_BIND=ture");
  EXPECT_THAT(run().err, ElementsAre(Says(path("conf"), "line 2", "'ture'"), error));
}

TEST_F(Settings, TheWarningLevelTurnsOnTheLog) {
  set("SYCL_RT_WARNING_LEVEL", "1");
  EXPECT_THAT(run().err, ElementsAre(error));
}

TEST_F(Settings, ALogPathNamesTheProcessAndTheRank) {
  for (const char* variable : {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "SLURM_PROCID"})
    unsetenv(variable);
  set("UR_LOG", "error;output:file," + path("a b,c:%p-%r-%%p"));
  const auto logOf = [&](const std::string& rank) {
    run();
    return linesOfFile(path("a b,c:" + std::to_string(getpid()) + "-" + rank + "-%p"));
  };
  EXPECT_THAT(logOf("0"), ElementsAre(error));
  int rank = 10;
  // The launcher's own variable beats the scheduler's.
  for (const char* variable : {"SLURM_PROCID", "PMI_RANK", "PMIX_RANK", "OMPI_COMM_WORLD_RANK"}) {
    set(variable, std::to_string(++rank));
    EXPECT_THAT(logOf(std::to_string(rank)), ElementsAre(error)) << variable;
  }
}

TEST_F(Settings, JsonLinesHoldEveryField) {
  set("UR_LOG", "error;format:json");
  const Lines lines = run().err;
  ASSERT_THAT(lines, SizeIs(1));
  const auto record = nlohmann::json::parse(lines[0]);
  const auto text = [&](const char* key) { return record.at(key).get<std::string>(); };
  EXPECT_THAT(text("time"), testing::MatchesRegex("[0-9]{4}-[0-9-]{5}T[0-9:]{8}\\.[0-9]{6}Z"));
  EXPECT_EQ(record.at("thread").get<int>(), gettid());
  EXPECT_EQ(text("component"), "LOADER");
  EXPECT_EQ(text("level"), "error");
  EXPECT_THAT(text("source"), testing::MatchesRegex("[a-z_/]+\\.cpp:[0-9]+"));
  EXPECT_THAT(text("message"), testing::StartsWith("urQueueFinish failed"));
}

}  // namespace
