#include "support/sandbox.hpp"

namespace {

class Dispatch : public Sandbox {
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

  static uint32_t references(fake::Adapter& adapter) {
    uint32_t count = 0;
    EXPECT_OK(urAdapterGetInfo(adapter.handle(), UR_ADAPTER_INFO_REFERENCE_COUNT, sizeof count,
                               &count, nullptr));
    return count;
  }

  fake::Adapter* cuda = nullptr;
  fake::Adapter* hip = nullptr;
};

TEST_F(Dispatch, EachHandleGoesToItsOwnAdapter) {
  init();
  std::vector<ur_backend_t> backends;
  Lines platforms;
  for (ur_adapter_handle_t adapter : adapters()) {
    EXPECT_OK(urAdapterGetInfo(adapter, UR_ADAPTER_INFO_BACKEND, sizeof(ur_backend_t),
                               &backends.emplace_back(), nullptr));
    ur_platform_handle_t platform = nullptr;
    ASSERT_OK(urPlatformGet(adapter, 1, &platform, nullptr));
    platforms.push_back(nameOf(platform));
  }
  EXPECT_THAT(backends, ElementsAre(UR_BACKEND_CUDA, UR_BACKEND_HIP));
  EXPECT_THAT(platforms, ElementsAre(Says("adapter_cuda"), Says("adapter_hip")));
}

TEST_F(Dispatch, AdapterGetWritesAndRetainsNoMoreThanItIsAskedFor) {
  start();
  ur_adapter_handle_t handles[2] = {};
  ASSERT_OK(urAdapterGet(1, handles, nullptr));
  EXPECT_THAT(handles, ElementsAre(cuda->handle(), nullptr));
  EXPECT_EQ(references(*cuda), 2u);
  EXPECT_EQ(references(*hip), 1u);
}

TEST_F(Dispatch, AdapterGetLeavesSpareEntriesAlone) {
  init();
  ur_adapter_handle_t handles[3] = {};
  uint32_t count = 0;
  ASSERT_OK(urAdapterGet(3, handles, &count));
  EXPECT_EQ(count, 2u);
  EXPECT_THAT(handles, ElementsAre(cuda->handle(), hip->handle(), nullptr));
}

TEST_F(Dispatch, AdaptersCountReferences) {
  start();
  EXPECT_EQ(references(*cuda), 1u);
  EXPECT_OK(urAdapterRetain(cuda->handle()));
  EXPECT_EQ(references(*cuda), 2u);
  EXPECT_OK(urAdapterRelease(cuda->handle()));
  EXPECT_EQ(references(*cuda), 1u);
}

TEST_F(Dispatch, AnAdapterThatOffersNoHandleIsLeftOut) {
  cuda->slots.Adapter.pfnGet = [](uint32_t, ur_adapter_handle_t*, uint32_t* count) {
    if (count) *count = 0;
    return UR_RESULT_SUCCESS;
  };
  init();
  EXPECT_THAT(adapters(), ElementsAre(hip->handle()));
}

TEST_F(Dispatch, AnAdapterThatFailsToStartIsSkippedWithItsResult) {
  cuda->slots.Adapter.pfnGet = [](uint32_t, ur_adapter_handle_t*, uint32_t*) {
    return UR_RESULT_ERROR_OUT_OF_RESOURCES;
  };
  set("UR_LOG_LOADER", "level:warning");
  EXPECT_THAT(capture(start).err, ElementsAre(Says("<LOADER>[WARNING]: ", "libur_adapter_cuda",
                                                   "UR_RESULT_ERROR_OUT_OF_RESOURCES")));
  EXPECT_THAT(adapters(), ElementsAre(hip->handle()));
}

TEST_F(Dispatch, AnAdapterWithOnlyNullSlotsIsLeftOut) {
  cuda->slots = {};
  init();
  EXPECT_THAT(adapters(), ElementsAre(hip->handle()));
}

TEST_F(Dispatch, AnAdapterWithNoLoggerSlotsStillWorks) {
  cuda->slots.Adapter.pfnSetLoggerCallback = nullptr;
  cuda->slots.Adapter.pfnSetLoggerCallbackLevel = nullptr;
  set("UR_LOG", "level:debug;output:file," + path("log"));
  start();
  const Recorder& recorder = listen(cuda->handle());
  EXPECT_OK(urAdapterSetLoggerCallbackLevel(cuda->handle(), UR_LOGGER_LEVEL_ERROR));
  EXPECT_THAT(nameOf(cuda->platforms.front().handle()), Says("adapter_cuda"));
  urQueueFinish(nullptr);
  EXPECT_THAT(recorder.texts(), ElementsAre(Says("urQueueFinish")));
}

TEST_F(Dispatch, ANullHandleIsRefused) {
  constexpr auto kNullHandle = UR_RESULT_ERROR_INVALID_NULL_HANDLE;
  start();
  uint32_t count = 0;
  ur_device_handle_t device = nullptr;
  ur_context_handle_t context = nullptr;
  EXPECT_EQ(urAdapterRetain(nullptr), kNullHandle);
  EXPECT_EQ(urAdapterRelease(nullptr), kNullHandle);
  EXPECT_EQ(urAdapterSetLoggerCallback(nullptr, Recorder::callback, nullptr, UR_LOGGER_LEVEL_WARN),
            kNullHandle);
  EXPECT_EQ(urAdapterSetLoggerCallbackLevel(nullptr, UR_LOGGER_LEVEL_WARN), kNullHandle);
  EXPECT_EQ(urPlatformGet(nullptr, 0, nullptr, &count), kNullHandle);
  EXPECT_EQ(urDeviceGetSelected(nullptr, UR_DEVICE_TYPE_ALL, 0, nullptr, &count), kNullHandle);
  EXPECT_EQ(urContextCreate(1, &device, nullptr, &context), kNullHandle);
  EXPECT_EQ(urContextCreate(1, nullptr, nullptr, &context), UR_RESULT_ERROR_INVALID_NULL_POINTER);
}

TEST_F(Dispatch, ANullHandleIsReportedOnceToEveryCallbackAndOnceOnStderr) {
  set("UR_LOG", "level:error");
  start();
  const Recorder& first = listen(cuda->handle());
  const Recorder& second = listen(hip->handle());
  const Lines printed = capture([] { urQueueFinish(nullptr); }).err;
  EXPECT_THAT(printed, ElementsAre(Says("<LOADER>[ERROR]: urQueueFinish failed with "
                                        "UR_RESULT_ERROR_INVALID_NULL_HANDLE: ",
                                        "hQueue")));
  EXPECT_EQ(first.texts(), printed);
  EXPECT_EQ(second.texts(), printed);
}

TEST_F(Dispatch, ACallbackThatAdaptersShareHearsOfANullHandleOnce) {
  start();
  Recorder& shared = listen(cuda->handle());
  ASSERT_OK(
      urAdapterSetLoggerCallback(hip->handle(), Recorder::callback, &shared, UR_LOGGER_LEVEL_WARN));
  urQueueFinish(nullptr);
  EXPECT_THAT(shared.texts(), SizeIs(1));
}

TEST_F(Dispatch, ANullSlotIsUnsupportedAndReportedToItsOwnAdaptersCallback) {
  start();
  const Recorder& owner = listen(hip->handle());
  const Recorder& other = listen(cuda->handle());
  ur_native_handle_t native = 0;
  EXPECT_EQ(urPlatformGetNativeHandle(hip->platforms.front().handle(), &native),
            UR_RESULT_ERROR_UNSUPPORTED_FEATURE);
  EXPECT_THAT(owner.texts(), ElementsAre(Says("<LOADER>[ERROR]: urPlatformGetNativeHandle failed "
                                              "with UR_RESULT_ERROR_UNSUPPORTED_FEATURE: ")));
  EXPECT_THAT(other.texts(), IsEmpty());
}

TEST_F(Dispatch, ATableWithNoGetterIsUnsupported) {
  fake::Device& device = cuda->platforms.front().addDevice("gpu", UR_DEVICE_TYPE_GPU);
  start();
  auto* handle = reinterpret_cast<ur_device_handle_t>(&device);
  ur_context_handle_t context = nullptr;
  EXPECT_EQ(urContextCreate(1, &handle, nullptr, &context), UR_RESULT_ERROR_UNSUPPORTED_FEATURE);
}

TEST_F(Dispatch, OneWaitSpansAdapters) {
  start();
  fake::Event events[] = {cuda->event(), hip->event(), hip->event(), cuda->event()};
  std::vector<ur_event_handle_t> handles;
  for (fake::Event& event : events) handles.push_back(event.handle());
  EXPECT_OK(urEventWait(handles.size(), handles.data()));
  for (const fake::Event& event : events) EXPECT_EQ(event.waits, 1);
}

TEST_F(Dispatch, AWaitReturnsAnyAdaptersFailure) {
  start();
  fake::Event good = cuda->event();
  fake::Event bad = hip->event(UR_RESULT_ERROR_DEVICE_LOST);
  const ur_event_handle_t handles[] = {good.handle(), bad.handle(), good.handle()};
  EXPECT_EQ(urEventWait(2, handles), UR_RESULT_ERROR_DEVICE_LOST);
  EXPECT_EQ(urEventWait(2, handles + 1), UR_RESULT_ERROR_DEVICE_LOST);
}

TEST_F(Dispatch, AWaitRefusesABadList) {
  start();
  fake::Event event = cuda->event();
  const ur_event_handle_t handles[] = {event.handle(), nullptr};
  EXPECT_EQ(urEventWait(1, nullptr), UR_RESULT_ERROR_INVALID_NULL_POINTER);
  EXPECT_EQ(urEventWait(0, handles), UR_RESULT_ERROR_INVALID_VALUE);
  EXPECT_EQ(urEventWait(2, handles), UR_RESULT_ERROR_INVALID_NULL_HANDLE);
}

TEST_F(Dispatch, AWaitOnAnAdapterWithNoSlotForItIsUnsupported) {
  hip->slots.Event.pfnWait = nullptr;
  start();
  fake::Event events[] = {cuda->event(), hip->event()};
  const ur_event_handle_t handles[] = {events[0].handle(), events[1].handle()};
  EXPECT_EQ(urEventWait(2, handles), UR_RESULT_ERROR_UNSUPPORTED_FEATURE);
}

}  // namespace
