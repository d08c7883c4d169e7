// Built with the packager's defaults that CMakeLists.txt gives to the generator.
#include "base/settings/settings.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace urchin {
namespace {

namespace fs = std::filesystem;
using log::Level;
using Output = LogSetting::Output;
using Texts = std::vector<std::string>;

class Setting : public testing::Test {
 protected:
  void SetUp() override {
    folder = fs::temp_directory_path() / "urchin-test-XXXXXX";
    ASSERT_NE(mkdtemp(folder.data()), nullptr);
    file = folder + "/urchin.conf";
    clearenv();
    write("");
    set("URCHIN_CONFIG", file);
  }
  void TearDown() override { fs::remove_all(folder); }

  static void set(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }
  void write(const std::string& text) const { std::ofstream(file, std::ios::binary) << text; }

  /// Expects one complaint for each list of parts.
  static Settings read(const std::vector<Texts>& expected = {}) {
    SettingsReader reader;
    Settings settings(reader);
    const Texts complaints = reader.takeComplaints();
    EXPECT_THAT(complaints, testing::SizeIs(expected.size()));
    for (size_t i = 0; i < std::min(complaints.size(), expected.size()); ++i) {
      EXPECT_EQ(complaints[i].find('\n'), std::string::npos);
      for (const std::string& part : expected[i])
        EXPECT_THAT(complaints[i], testing::HasSubstr(part));
    }
    return settings;
  }
  static Settings readComplaining(const Texts& parts) { return read(std::vector<Texts>(1, parts)); }

  std::string folder;
  std::string file;
};

TEST_F(Setting, TheEnvironmentBeatsTheFileWhichBeatsThePackager) {
  EXPECT_EQ(read().cudaLocalMemory, 4096);
  write("UR_CUDA_MAX_LOCAL_MEM_SIZE=2");
  EXPECT_EQ(read().cudaLocalMemory, 2);
  set("UR_CUDA_MAX_LOCAL_MEM_SIZE", "3");
  EXPECT_EQ(read().cudaLocalMemory, 3);
  set("UR_CUDA_MAX_LOCAL_MEM_SIZE", "");
  EXPECT_EQ(read().cudaLocalMemory, 0);
}

TEST_F(Setting, ThePackagersDefaultMayHaveSeveralPartsAndIsKnownAsSuch) {
  EXPECT_EQ(read().componentLogs.at("HIP"), (LogSetting{.level = Level::Info, .json = true}));
  EXPECT_EQ(SettingsReader().find(declared::cudaLocalMemory).source, SettingsReader::Source::Build);
}

TEST_F(Setting, TheFirstReleasesFileStillMeansTheSame) {
  set("URCHIN_CONFIG", CONFIGS "/0.1.conf");
  const Settings settings = read();
  EXPECT_EQ(settings.log, (LogSetting{Level::Warning, Output::File, "/var/tmp/urchin-%p.log"}));
  EXPECT_EQ(settings.componentLogs.at("OPENCL"), (LogSetting{.level = Level::Debug, .json = true}));
  EXPECT_EQ(settings.searchPath, (Texts{"/opt/my adapters", "/usr/local/lib"}));
  EXPECT_TRUE(settings.deepBind);
  EXPECT_EQ(settings.layers, (Texts{"UR_LAYER_PARAMETER_VALIDATION", "UR_LAYER_LEAK_CHECKING"}));
  EXPECT_EQ(settings.deviceSelector, "opencl:cpu;!cuda:*");
  EXPECT_EQ(settings.warningLevel, 1);
}

TEST_F(Setting, SwitchesTakeAnyUsualWord) {
  for (const char* on : {"on", "1", "true", "yes", " TRUE ", "On", "'on'"}) {
    set("UR_ADAPTERS_DEEP_BIND", on);
    EXPECT_TRUE(read().deepBind) << on;
  }
  for (const char* off : {"off", "0", "false", "no", " False ", "OFF", "\"0\""}) {
    set("UR_LOADER_PRELOAD_FILTER", off);
    EXPECT_FALSE(read().preloadFilter) << off;
  }
}

TEST_F(Setting, ASeparatorAfterASingleValueIsForgiven) {
  write("UR_ADAPTERS_DEEP_BIND=on;\nSYCL_UR_TRACE=2,");
  EXPECT_TRUE(read().deepBind);
  EXPECT_EQ(read().syclTrace, 2);
}

TEST_F(Setting, NumbersTakeSignsSpacesAndSwitchWords) {
  for (const auto& [text, number] : {std::pair{"-1", -1}, {" +2 ", 2}, {"'2'", 2}, {"on", 1}}) {
    set("SYCL_UR_TRACE", text);
    EXPECT_EQ(read().syclTrace, number) << text;
  }
}

TEST_F(Setting, ALevelMayStandAlone) {
  for (const char* text : {"debug", "DEBUG", " Debug; ", "level=debug,"}) {
    set("UR_LOG_CUDA", text);
    EXPECT_EQ(read().componentLogs.at("CUDA"), LogSetting{Level::Debug}) << text;
  }
}

TEST_F(Setting, ListsTakeAnySeparatorAndCase) {
  for (const char* text :
       {"UR_LAYER_TRACING,UR_LAYER_LEAK_CHECKING", "UR_LAYER_TRACING;UR_LAYER_LEAK_CHECKING;",
        " ur_layer_tracing , Ur_Layer_Leak_Checking ,", "tracing leak_checking",
        "'tracing,leak_checking'", "\"tracing\", \"leak_checking\""}) {
    set("UR_ENABLE_LAYERS", text);
    EXPECT_EQ(read().layers, (Texts{"UR_LAYER_TRACING", "UR_LAYER_LEAK_CHECKING"})) << text;
  }
}

TEST_F(Setting, PathsMayHoldSeparatorsAndSpaces) {
  const std::string odd = folder + "/A b,c:d";
  fs::create_directory(odd);
  for (const std::string& text :
       {odd + ",/x", odd + " ; /x;", odd + ":/x", "\"" + odd + "\",\"/x\""}) {
    set("UR_ADAPTERS_SEARCH_PATH", text);
    EXPECT_EQ(read().searchPath, (Texts{odd, "/x"})) << text;
    unsetenv("UR_ADAPTERS_SEARCH_PATH");
    write("UR_ADAPTERS_SEARCH_PATH=" + text);
    EXPECT_EQ(read().searchPath, (Texts{odd, "/x"})) << text;
  }
}

TEST_F(Setting, QuotesInTheFileProtectAPathThatDoesNotExist) {
  write("UR_ADAPTERS_FORCE_LOAD='\"/no,such #file\"' # why");
  EXPECT_EQ(read().forceLoad, Texts{"/no,such #file"});
}

TEST_F(Setting, TheFileIsTakenAsPeopleSaveAndTypeIt) {
  for (const char* text :
       {"UR_LOG=warn\r\nSYCL_UR_TRACE=2\r\n", "UR_LOG=warn\rSYCL_UR_TRACE=2",
        "\xef\xbb\xbfUR_LOG=warn\n\n\nSYCL_UR_TRACE=2", "  ur_log = warn \n\tSycl_Ur_Trace\t:\t2",
        "# a\nUR_LOG=warn # b\n; c\nSYCL_UR_TRACE=2\n#UR_LOG=debug",
        "UR_LOG=\"warn\"\nSYCL_UR_TRACE='2'", "export UR_LOG=warn\nexport  SYCL_UR_TRACE=2",
        "UR_LOG=debug\nSYCL_UR_TRACE=2\nUR_LOG=warn"}) {
    SCOPED_TRACE(text);
    write(text);
    EXPECT_EQ(read().log, LogSetting{Level::Warning});
    EXPECT_EQ(read().syclTrace, 2);
  }
}

TEST_F(Setting, ABadValueIsNamedWithWhatIsAllowedAndTheNearestAndLeavesTheDefault) {
  set("UR_LOADER_PRELOAD_FILTER", "flase");
  EXPECT_TRUE(readComplaining({"UR_LOADER_PRELOAD_FILTER='flase'", "on", "did you mean 'false'"})
                  .preloadFilter);
}

TEST_F(Setting, ANumberWithMoreAfterItIsNotANumber) {
  for (const char* text : {"2x", "1.5", "1,5", "99999999999999999999", "+-1"}) {
    set("SYCL_UR_TRACE", text);
    EXPECT_EQ(readComplaining({"SYCL_UR_TRACE", text, "whole number"}).syclTrace, 0);
  }
}

TEST_F(Setting, AnUnknownLayerLeavesTheOthersOn) {
  set("UR_ENABLE_LAYERS", "UR_LAYER_TRACEING,UR_LAYER_LEAK_CHECKING");
  EXPECT_EQ(readComplaining({"UR_ENABLE_LAYERS", "'UR_LAYER_TRACEING'", "UR_LAYER_BOUNDS_CHECKING",
                             "did you mean 'UR_LAYER_TRACING'"})
                .layers,
            Texts{"UR_LAYER_LEAK_CHECKING"});
}

TEST_F(Setting, AMisspeltComponentIsNamedAndAForeignOneIsNot) {
  set("UR_LOG_CALLBACK", "disabled");
  set("UR_LOG_OPNECL", "debug");
  readComplaining({"UR_LOG_OPNECL", "did you mean 'UR_LOG_OPENCL'"});
}

TEST_F(Setting, EachBadLineIsNamedByItsNumberAndTheRestApplies) {
  write(
      "just words\r\nUR_LOG='info\r\nUR_ENABLE_LAYER=x\r\nURCHIN_CONFIG=/x\r\n"
      "UR_LOG=wraning\r\nSYCL_UR_TRACE=2\r\n");
  const Settings settings = read({{file, "line 1", "NAME=VALUE"},
                                  {file, "line 2", "closing quote"},
                                  {file, "line 3", "did you mean 'UR_ENABLE_LAYERS'"},
                                  {file, "line 4", "only in the environment"},
                                  {file, "line 5", "UR_LOG='wraning'", "did you mean 'warning'"}});
  EXPECT_EQ(settings.syclTrace, 2);
}

TEST_F(Setting, AFileThatCannotBeUsedGetsOneComplaint) {
  const std::string line = "SYCL_UR_TRACE=2\n";
  write(line + std::string(65536 - line.size(), '#'));
  EXPECT_EQ(read().syclTrace, 2);
  write(line + std::string(65537 - line.size(), '#'));
  EXPECT_EQ(readComplaining({file, "larger than 65536"}).syclTrace, 0);
  write(std::string("\xff\xfeU\0R\0", 6));
  readComplaining({file, "UTF-8"});
  fs::remove(file);
  readComplaining({file, "URCHIN_CONFIG", "No such file"});
  fs::create_directory(file);
  readComplaining({file, "Is a directory"});
}

TEST_F(Setting, APipeThatNobodyWritesDoesNotStopTheProgram) {
  fs::remove(file);
  ASSERT_EQ(mkfifo(file.c_str(), 0600), 0);
  read();
}

TEST_F(Setting, AFileOfSomethingElseDoesNotFloodTheTerminal) {
  std::string text;
  for (int i = 0; i < 1000; ++i) text += "some words\n";
  write(text);
  std::vector<Texts> expected(32, Texts{"NAME=VALUE"});
  expected.push_back({"more problems"});
  read(expected);
}

TEST_F(Setting, AnOldNameWorksWithANoteAndYieldsToItsSuccessor) {
  set("SYCL_PI_TRACE", "2");
  write("SYCL_PI_CUDA_MAX_LOCAL_MEM_SIZE=7");
  const Settings old = read({{"SYCL_PI_TRACE", "successor", "SYCL_UR_TRACE"},
                             {"line 1", "SYCL_PI_CUDA_MAX", "UR_CUDA_MAX_LOCAL_MEM_SIZE"}});
  EXPECT_EQ(old.syclTrace, 2);
  EXPECT_EQ(old.cudaLocalMemory, 7);
  write("");
  set("SYCL_UR_TRACE", "1");
  EXPECT_EQ(read().syclTrace, 1);
}

}  // namespace
}  // namespace urchin
