#include <unistd.h>
#include <ur_print.h>

#include <nlohmann/json.hpp>

#include "support/sandbox.hpp"

namespace {

class Tracing : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    addFake("cuda");
  }

  /// One call that succeeds and one that fails.
  static Printed run(ur_loader_config_handle_t config = nullptr) {
    return capture([&] {
      require(urLoaderInit(0, config));
      uint32_t count = 0;
      urAdapterGet(0, nullptr, &count);
      urQueueFinish(nullptr);
      urLoaderTearDown();
    });
  }

  const std::vector<testing::Matcher<const std::string&>> calls{
      "   ---> urAdapterGet",
      testing::MatchesRegex("   <--- urAdapterGet\\(\\.NumEntries = 0, \\.phAdapters = nullptr, "
                            "\\.pNumAdapters = 0x[0-9a-f]+ \\(1\\)\\) -> UR_RESULT_SUCCESS;"),
      "   ---> urQueueFinish",
      "   <--- urQueueFinish(.hQueue = nullptr) -> UR_RESULT_ERROR_INVALID_NULL_HANDLE;"};
  const testing::Matcher<const std::string&> search = Says("<LOADER>[INFO]: loaded adapter");
};

TEST_F(Tracing, LevelOneShowsTheSearchTwoTheCallsAndMinusOneBoth) {
  set("SYCL_UR_TRACE", "1");
  EXPECT_THAT(run().out, testing::AllOf(Contains(search), Not(Contains(calls[0]))));
  set("SYCL_UR_TRACE", "2");
  EXPECT_THAT(run().out, ElementsAreArray(calls));
  set("SYCL_UR_TRACE", "-1");
  EXPECT_THAT(run().out, testing::AllOf(Contains(search), Contains(calls[0])));
}

TEST_F(Tracing, AChainThatLoopsIsShownOnce) {
  set("SYCL_UR_TRACE", "2");
  ur_usm_host_desc_t host{UR_STRUCTURE_TYPE_USM_HOST_DESC};
  ur_usm_desc_t desc{UR_STRUCTURE_TYPE_USM_DESC, &host};
  host.pNext = &desc;
  const Printed printed = capture([&] {
    init();
    void* memory = nullptr;
    urUSMHostAlloc(nullptr, &desc, nullptr, 1, &memory);
  });
  EXPECT_THAT(printed.out, Contains(Says("ur_usm_host_desc_t", "(the chain loops)")));
}

TEST_F(Tracing, ThePrintersEndALoopThatBranches) {
  ur_exp_command_buffer_update_kernel_launch_desc_t update{
      UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_UPDATE_KERNEL_LAUNCH_DESC};
  const std::vector<ur_exp_command_buffer_update_value_arg_desc_t> values(
      4, {UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_UPDATE_VALUE_ARG_DESC, &update});
  update.numNewValueArgs = values.size();
  update.pNewValueArgList = values.data();
  char text[16384];
  ASSERT_OK(urPrintExpCommandBufferUpdateKernelLaunchDesc(update, text, sizeof text, nullptr));
  EXPECT_THAT(std::string(text), Says("(the chain loops)"));
}

TEST_F(Tracing, TheOldVariableWorksWithANote) {
  set("SYCL_PI_TRACE", "2");
  const Printed printed = run();
  EXPECT_THAT(printed.out, ElementsAreArray(calls));
  EXPECT_THAT(printed.err, ElementsAre(Says("SYCL_PI_TRACE", "SYCL_UR_TRACE")));
}

TEST_F(Tracing, TheLayerPrintsWhereItsLogSaysAndShowsRefusedCalls) {
  set("UR_ENABLE_LAYERS", "UR_LAYER_TRACING,UR_LAYER_FULL_VALIDATION");
  EXPECT_THAT(run().out, IsEmpty());
  set("UR_LOG_TRACING", "level:info;output:stderr;flush:info");
  set("UR_LOG_VALIDATION", "quiet");
  EXPECT_THAT(run().err, ElementsAreArray(calls));
}

TEST_F(Tracing, TheTimelineHasEachCallAndTheRecordsWithinIt) {
  set("URCHIN_TRACE", path("trace-%p"));
  const Printed printed = run();
  EXPECT_THAT(printed.out, IsEmpty());
  EXPECT_THAT(printed.err, IsEmpty());
  const Lines lines = linesOfFile(path("trace-" + std::to_string(getpid())));
  ASSERT_THAT(lines, ElementsAre(Says(R"("call":"urAdapterGet")", ".NumEntries = 0", "SUCCESS"),
                                 Says(R"("record":"urQueueFinish failed)", R"("level":"error")"),
                                 Says(R"("call":"urQueueFinish")", "INVALID_NULL_HANDLE")));
  const auto number = [&](int line, const char* key) {
    return nlohmann::json::parse(lines[line]).at(key).get<int64_t>();
  };
  EXPECT_EQ(number(0, "thread"), gettid());
  EXPECT_LE(number(0, "start") + number(0, "duration"), number(2, "start"));
  EXPECT_LE(number(2, "start"), number(1, "start"));
  EXPECT_LE(number(1, "start"), number(2, "start") + number(2, "duration"));
}

TEST_F(Tracing, AnUnusableXptiLibraryGetsOneLineAndTracingGoesOn) {
  set("SYCL_UR_TRACE", "2");
  for (const char* library : {"/no/libxptifw.so", FAKE_PLAIN_LIBRARY}) {
    set("XPTI_FRAMEWORK_DISPATCHER", library);
    const Printed printed = run();
    EXPECT_THAT(printed.out, ElementsAreArray(calls));
    EXPECT_THAT(printed.err, ElementsAre(Says("XPTI_FRAMEWORK_DISPATCHER")));
  }
}

#ifdef XPTI_SUBSCRIBER

class Xpti : public Tracing {
 protected:
  void SetUp() override {
    Tracing::SetUp();
    set("XPTI_TRACE_ENABLE", "1");
    set("XPTI_FRAMEWORK_DISPATCHER", DPCPP_LIBRARIES "/libxptifw.so");
    set("XPTI_SUBSCRIBERS", XPTI_SUBSCRIBER);
    set("UR_ENABLE_LAYERS", "UR_LAYER_TRACING");
  }

  static Lines heard(const std::string& place) {
    const std::string get = std::to_string(UR_FUNCTION_ADAPTER_GET) + " urAdapterGet";
    const std::string finish = std::to_string(UR_FUNCTION_QUEUE_FINISH) + " urQueueFinish";
    return {
        "start ur.call 0.12",
        "begin " + get + place,
        "end " + get + " count 1 result 0" + place,
        "begin " + finish + place,
        "end " + finish + " result " + std::to_string(UR_RESULT_ERROR_INVALID_NULL_HANDLE) + place,
        "finish ur.call"};
  }
};

TEST_F(Xpti, ASubscriberGetsEachCallWithItsArgumentsAndResult) { EXPECT_EQ(run().out, heard("")); }

TEST_F(Xpti, ASubscriberGetsTheCodeLocation) {
  ur_loader_config_handle_t config = nullptr;
  ASSERT_OK(urLoaderConfigCreate(&config));
  ur_code_location_t place{"solve", "app.cpp", 42, 7};
  const auto locate = [](void* data) { return *static_cast<ur_code_location_t*>(data); };
  ASSERT_OK(urLoaderConfigSetCodeLocationCallback(config, locate, &place));
  EXPECT_EQ(run(config).out, heard(" in solve at app.cpp:42:7"));
  EXPECT_OK(urLoaderConfigRelease(config));
}

TEST_F(Xpti, ItCanBeTurnedOff) {
  set("XPTI_TRACE_ENABLE", "0");
  EXPECT_THAT(run().out, IsEmpty());
}

#endif

}  // namespace
