#include <dlfcn.h>

#include "support/sandbox.hpp"

namespace {

constexpr ur_result_t kUninitialized = UR_RESULT_ERROR_UNINITIALIZED;

class Lifetime : public Sandbox {
 protected:
  static void expectUninitialized(fake::Adapter& cuda) {
    uint32_t count = 0;
    ur_platform_handle_t platform = cuda.platforms.front().handle();
    fake::Event event = cuda.event();
    ur_event_handle_t events[] = {event.handle()};
    EXPECT_EQ(urAdapterGet(0, nullptr, &count), kUninitialized);
    EXPECT_EQ(urAdapterRetain(cuda.handle()), kUninitialized);
    EXPECT_EQ(urAdapterSetLoggerCallbackLevel(cuda.handle(), UR_LOGGER_LEVEL_WARN), kUninitialized);
    EXPECT_EQ(urPlatformGet(cuda.handle(), 0, nullptr, &count), kUninitialized);
    EXPECT_EQ(urDeviceGetSelected(platform, UR_DEVICE_TYPE_ALL, 0, nullptr, &count),
              kUninitialized);
    EXPECT_EQ(urEventWait(1, events), kUninitialized);
    EXPECT_EQ(urQueueFinish(nullptr), kUninitialized);
    EXPECT_EQ(urLoaderTearDown(), kUninitialized);
    EXPECT_EQ(event.waits, 0);
  }
};

TEST_F(Lifetime, CallsBeforeInitialisationReturnUninitialized) {
  expectUninitialized(addFake("cuda"));
}

TEST_F(Lifetime, CallsAfterTeardownReturnUninitialized) {
  fake::Adapter& cuda = addFake("cuda");
  init();
  ASSERT_THAT(adapters(), SizeIs(1));
  ASSERT_OK(urLoaderTearDown());
  expectUninitialized(cuda);
}

TEST_F(Lifetime, TeardownWithoutInitialisationIsNotLoggedAsAnError) {
  addFake("cuda");
  set("UR_LOG", "level:info");
  const auto surplus = [] { EXPECT_EQ(urLoaderTearDown(), kUninitialized); };
  EXPECT_THAT(capture(surplus).err, IsEmpty());
  init();
  ASSERT_OK(urLoaderTearDown());
  EXPECT_THAT(capture(surplus).err, IsEmpty());
}

TEST_F(Lifetime, ACallBeforeInitialisationLogsOneError) {
  set("UR_LOG", "level:error");
  EXPECT_THAT(capture([] { urQueueFinish(nullptr); }).err,
              ElementsAre(Says("<LOADER>[ERROR]: urQueueFinish failed with "
                               "UR_RESULT_ERROR_UNINITIALIZED: ")));
}

TEST_F(Lifetime, InitialisationNests) {
  addFake("cuda");
  for (int i = 0; i < 3; ++i) init();
  for (int i = 0; i < 3; ++i) {
    EXPECT_THAT(adapters(), SizeIs(1));
    EXPECT_OK(urLoaderTearDown());
  }
  uint32_t count = 0;
  EXPECT_EQ(urAdapterGet(0, nullptr, &count), kUninitialized);
}

TEST_F(Lifetime, ANestedInitialisationKeepsTheAdaptersAndTheCallback) {
  fake::Adapter& cuda = addFake("cuda");
  init();
  const Recorder& recorder = listen(adapters().at(0));
  addFake("hip");
  init();
  EXPECT_THAT(adapters(), ElementsAre(cuda.handle()));
  ASSERT_OK(urLoaderTearDown());
  cuda.log(UR_LOGGER_LEVEL_ERROR, "still heard");
  EXPECT_THAT(recorder.texts(), ElementsAre(Says("still heard")));
}

TEST_F(Lifetime, ASurplusTeardownDoesNotCancelTheNextInitialisation) {
  addFake("cuda");
  EXPECT_EQ(urLoaderTearDown(), kUninitialized);
  init();
  EXPECT_THAT(adapters(), SizeIs(1));
}

TEST_F(Lifetime, InitialisingAgainReadsTheSettingsAgain) {
  fake::Adapter& cuda = addFake("cuda");
  init();
  ASSERT_THAT(adapters(), ElementsAre(cuda.handle()));
  ASSERT_OK(urLoaderTearDown());

  fake::Adapter& hip = addFake("hip");
  set("UR_LOG", "level:error");
  init();
  EXPECT_THAT(adapters(), ElementsAre(cuda.handle(), hip.handle()));
  EXPECT_THAT(capture([&] { cuda.log(UR_LOGGER_LEVEL_ERROR, "again"); }).err,
              ElementsAre("<CUDA>[ERROR]: again"));
}

TEST_F(Lifetime, ACallbackDoesNotSurviveTeardown) {
  fake::Adapter& cuda = addFake("cuda");
  init();
  const Recorder& recorder = listen(adapters().at(0));
  cuda.log(UR_LOGGER_LEVEL_ERROR, "before");
  ASSERT_OK(urLoaderTearDown());
  cuda.log(UR_LOGGER_LEVEL_ERROR, "between");
  init();
  adapters();
  cuda.log(UR_LOGGER_LEVEL_ERROR, "after");
  EXPECT_THAT(recorder.texts(), ElementsAre(Says("before")));
}

TEST_F(Lifetime, ACallbackEndsWithTheLastReferenceToItsAdapter) {
  fake::Adapter& cuda = addFake("cuda");
  init();
  adapters();
  const Recorder& recorder = listen(adapters().at(0));
  for (const char* text : {"one left", "none left"}) {
    ASSERT_OK(urAdapterRelease(cuda.handle()));
    cuda.log(UR_LOGGER_LEVEL_ERROR, text);
  }
  EXPECT_THAT(recorder.texts(), ElementsAre(Says("one left")));
}

TEST_F(Lifetime, TeardownGivesBackTheLoadersReferences) {
  fake::Adapter& cuda = addFake("cuda");
  init();
  EXPECT_OK(urAdapterRelease(adapters().at(0)));
  ASSERT_OK(urLoaderTearDown());
  EXPECT_EQ(cuda.references, 0);
}

TEST_F(Lifetime, AnAdapterStaysInMemoryAfterTeardown) {
  const std::string file = place("forced", "cuda");
  addLibrary(file);
  init();
  EXPECT_OK(urAdapterRelease(adapters().at(0)));
  ASSERT_OK(urLoaderTearDown());
  EXPECT_NE(dlopen(file.c_str(), RTLD_NOW | RTLD_NOLOAD), nullptr);
}

TEST_F(Lifetime, InitialisationSucceedsWithNoAdapter) {
  addLibrary(path("missing.so"));
  EXPECT_OK(urLoaderInit(0, nullptr));
  EXPECT_THAT(adapters(), IsEmpty());
}

TEST_F(Lifetime, UnknownDeviceFlagsFailAndLeaveTheLoaderUninitialised) {
  addFake("cuda");
  EXPECT_EQ(urLoaderInit(1u << 20, nullptr), UR_RESULT_ERROR_INVALID_ENUMERATION);
  EXPECT_EQ(urLoaderTearDown(), kUninitialized);
}

TEST_F(Lifetime, EveryThreadThatInitialisesAtOnceSeesAllAdapters) {
  const std::vector expected{addFake("cuda").handle(), addFake("hip").handle()};
  onThreads(8, [&](int) {
    ASSERT_OK(urLoaderInit(0, nullptr));
    EXPECT_EQ(adapters(), expected);
  });
  for (int i = 0; i < 8; ++i) EXPECT_OK(urLoaderTearDown());
  EXPECT_EQ(urLoaderTearDown(), kUninitialized);
}

TEST_F(Lifetime, ThreadsInitialiseAndTearDownIndependently) {
  fake::Adapter& cuda = addFake("cuda");
  set("UR_LOG", "level:error;output:file," + path("log"));
  onThreads(4, [&](int) {
    for (int round = 0; round < 100; ++round) {
      ASSERT_OK(urLoaderInit(0, nullptr));
      ur_adapter_handle_t adapter = nullptr;
      ASSERT_OK(urAdapterGet(1, &adapter, nullptr));
      uint32_t platforms = 0;
      EXPECT_OK(urPlatformGet(adapter, 0, nullptr, &platforms));
      cuda.log(UR_LOGGER_LEVEL_ERROR, "in use");
      EXPECT_OK(urAdapterRelease(adapter));
      ASSERT_OK(urLoaderTearDown());
    }
  });
  EXPECT_EQ(urLoaderTearDown(), kUninitialized);
  EXPECT_EQ(cuda.references, 0);
  EXPECT_EQ(linesOfFile(path("log")), Lines(400, "<CUDA>[ERROR]: in use"));
}

}  // namespace
