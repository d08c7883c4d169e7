// The layers over an adapter that checks nothing, so that a test sees what gets through.
#include <cstring>

#include "support/sandbox.hpp"

namespace {

int reached = 0;
char allocation[100];

template <class... Arguments>
ur_result_t count(Arguments...) {
  ++reached;
  return UR_RESULT_SUCCESS;
}

template <class T>
ur_result_t give(void* place, T value) {
  std::memcpy(place, &value, sizeof value);
  return UR_RESULT_SUCCESS;
}

class ForeignValidation : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    adapter = &addFake("cuda");
    object.table = adapter->table;
    root = &adapter->platforms.front().addDevice("gpu", UR_DEVICE_TYPE_GPU).split(1);
  }

  void start(const char* layers) {
    set("UR_ENABLE_LAYERS", layers);
    init();
    ur_platform_handle_t platform = nullptr;
    require(urPlatformGet(adapters().at(0), 1, &platform, nullptr));
    require(urDeviceGet(platform, UR_DEVICE_TYPE_ALL, 1, &device, nullptr));
  }

  ur_device_handle_t partition() const {
    const ur_device_partition_property_t how{UR_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, {}};
    const ur_device_partition_properties_t list{UR_STRUCTURE_TYPE_DEVICE_PARTITION_PROPERTIES,
                                                nullptr, &how, 1};
    ur_device_handle_t part = nullptr;
    require(urDevicePartition(device, &list, 1, &part, nullptr));
    return part;
  }

  Lines leaks() const {
    require(urAdapterRelease(adapter->handle()));
    return linesWith(capture(urLoaderTearDown).err, "leaked");
  }

  template <class Handle>
  static Handle as() {
    return reinterpret_cast<Handle>(&object);
  }

  static inline fake::Event object;
  fake::Adapter* adapter = nullptr;
  fake::Device* root = nullptr;
  ur_device_handle_t device = nullptr;
};

TEST_F(ForeignValidation, AReleasedHandleNeverReachesTheAdapter) {
  start("UR_LAYER_LIFETIME_VALIDATION");
  ur_device_handle_t part = partition();
  EXPECT_OK(urDeviceRelease(part));
  root->parts.front().table = nullptr;
  EXPECT_EQ(urDeviceRetain(part), UR_RESULT_ERROR_INVALID_DEVICE);
  EXPECT_EQ(root->parts.front().references, 0);
}

TEST_F(ForeignValidation, ARefusalReachesTheCallback) {
  start("UR_LAYER_PARAMETER_VALIDATION");
  const Recorder& recorder = listen(adapter->handle());
  EXPECT_EQ(urDeviceGetInfo(device, UR_DEVICE_INFO_NAME, 0, nullptr, nullptr),
            UR_RESULT_ERROR_INVALID_NULL_POINTER);
  EXPECT_THAT(recorder.texts(), ElementsAre(Says("<VALIDATION>", "urDeviceGetInfo", "pPropValue")));
}

TEST_F(ForeignValidation, ALeakIsShownWithoutAskingForLogsAndOnlyOnce) {
  start("UR_LAYER_LIFETIME_VALIDATION");
  partition();
  EXPECT_THAT(leaks(), ElementsAre(Says("ur_device_handle_t", "urDevicePartition")));
  start("UR_LAYER_LIFETIME_VALIDATION");
  EXPECT_THAT(leaks(), IsEmpty());
}

TEST_F(ForeignValidation, ASubDeviceMayKeepOneReferenceForEachTimeItWasGivenAndRetained) {
  start("UR_LAYER_LEAK_CHECKING");
  for (int i = 0; i < 2; ++i) {
    ur_device_handle_t part = partition();
    EXPECT_OK(urDeviceRetain(part));
    EXPECT_OK(urDeviceRelease(part));
  }
  EXPECT_THAT(leaks(), IsEmpty());

  start("UR_LAYER_LEAK_CHECKING");
  EXPECT_OK(urDeviceRetain(partition()));
  EXPECT_THAT(leaks(), ElementsAre(Says("2 references")));
}

TEST_F(ForeignValidation, AnImportedContextMayKeepOneRetain) {
  adapter->slots.Context.pfnCreateWithNativeHandle = [](auto, auto, auto, auto, auto, auto* made) {
    return give(made, &object);
  };
  adapter->slots.Context.pfnRetain = adapter->slots.Context.pfnRelease = count;
  for (const bool retains : {true, false}) {
    start("UR_LAYER_FULL_VALIDATION");
    ur_context_handle_t context = nullptr;
    ASSERT_OK(urContextCreateWithNativeHandle(1, adapter->handle(), 0, nullptr, nullptr, &context));
    if (retains) {
      EXPECT_OK(urContextRetain(context));
      EXPECT_OK(urContextRelease(context));
    }
    EXPECT_THAT(leaks(), SizeIs(retains ? 0 : 1));
  }
}

TEST_F(ForeignValidation, AReleaseThatFailsLeavesTheReference) {
  adapter->slots.Device.pfnRelease = [](auto) { return UR_RESULT_ERROR_DEVICE_LOST; };
  start("UR_LAYER_LEAK_CHECKING");
  EXPECT_EQ(urDeviceRelease(partition()), UR_RESULT_ERROR_DEVICE_LOST);
  EXPECT_THAT(leaks(), SizeIs(1));
}

TEST_F(ForeignValidation, AReleasedEventMayBeUsedUntilItsCallbackHasRun) {
  static std::function<void()> complete;
  auto& slots = adapter->slots;
  slots.Context.pfnCreate = [](auto, auto, auto, auto* made) { return give(made, &object); };
  slots.Event.pfnCreateWithNativeHandle = [](auto, auto, auto, auto* made) {
    static fake::Event event{object.table};
    return give(made, &event);
  };
  slots.Event.pfnRelease = count;
  slots.Event.pfnSetCallback = [](auto event, auto status, auto function, void* data) {
    complete = [=] { function(event, status, data); };
    return UR_RESULT_SUCCESS;
  };
  start("UR_LAYER_FULL_VALIDATION");
  ur_context_handle_t context = nullptr;
  ur_event_handle_t event = nullptr;
  ASSERT_OK(urContextCreate(1, &device, nullptr, &context));
  ASSERT_OK(urEventCreateWithNativeHandle(1, context, nullptr, &event));
  ur_result_t inCallback = UR_RESULT_ERROR_UNKNOWN;
  const auto wait = [](ur_event_handle_t done, ur_execution_info_t, void* result) {
    *static_cast<ur_result_t*>(result) = urEventWait(1, &done);
  };
  ASSERT_OK(urEventSetCallback(event, UR_EXECUTION_INFO_COMPLETE, wait, &inCallback));
  EXPECT_OK(urEventRelease(event));
  complete();
  EXPECT_OK(inCallback);
  EXPECT_EQ(urEventWait(1, &event), UR_RESULT_ERROR_INVALID_EVENT);
}

TEST_F(ForeignValidation, UsmRangesAreCheckedFromThePointersPlaceInItsAllocation) {
  adapter->slots.Queue.pfnGetInfo = [](auto, auto, auto, void* to, auto) {
    return give(to, &object);
  };
  adapter->slots.USM.pfnGetMemAllocInfo = [](auto, auto* at, auto query, auto, void* to, auto) {
    if (query == UR_USM_ALLOC_INFO_BASE_PTR) return give(to, &allocation);
    if (query == UR_USM_ALLOC_INFO_SIZE) return give(to, sizeof allocation);
    return give(to, at == allocation + 60 ? UR_USM_TYPE_DEVICE : UR_USM_TYPE_UNKNOWN);
  };
  adapter->slots.Enqueue.pfnUSMMemcpy = count;
  adapter->slots.Enqueue.pfnUSMMemcpy2D = count;
  start("UR_LAYER_BOUNDS_CHECKING");
  const Recorder& recorder = listen(adapter->handle());
  auto* queue = as<ur_queue_handle_t>();
  char* usm = allocation + 60;
  char host[100] = {};
  constexpr auto kCode = UR_RESULT_ERROR_INVALID_SIZE;
  EXPECT_OK(urEnqueueUSMMemcpy(queue, true, usm, host, 40, 0, nullptr, nullptr));
  EXPECT_EQ(urEnqueueUSMMemcpy(queue, true, usm, host, 41, 0, nullptr, nullptr), kCode);
  EXPECT_EQ(urEnqueueUSMMemcpy(queue, true, host, usm, 41, 0, nullptr, nullptr), kCode);
  // The last row needs no padding.
  EXPECT_OK(urEnqueueUSMMemcpy2D(queue, true, usm, 30, host, 30, 10, 2, 0, nullptr, nullptr));
  EXPECT_EQ(urEnqueueUSMMemcpy2D(queue, true, usm, 30, host, 30, 11, 2, 0, nullptr, nullptr),
            kCode);
  EXPECT_EQ(reached, 2);
  EXPECT_THAT(recorder.texts(), ElementsAre(Says("pDst", "offset 60", "100-byte"), Says("pSrc"),
                                            Says("urEnqueueUSMMemcpy2D", "2 rows")));
}

TEST_F(ForeignValidation, AnImageRegionIsCheckedInEachDimension) {
  adapter->slots.Mem.pfnImageGetInfo = [](auto, auto query, auto, void* to, auto) {
    return give<size_t>(to, query == UR_IMAGE_INFO_WIDTH || query == UR_IMAGE_INFO_HEIGHT ? 4 : 0);
  };
  adapter->slots.Enqueue.pfnMemImageRead = count;
  start("UR_LAYER_BOUNDS_CHECKING");
  const auto read = [](ur_rect_offset_t origin) {
    return urEnqueueMemImageRead(as<ur_queue_handle_t>(), as<ur_mem_handle_t>(), true, origin,
                                 {4, 4, 1}, 0, 0, allocation, 0, nullptr, nullptr);
  };
  EXPECT_OK(read({}));
  for (const ur_rect_offset_t origin : {ur_rect_offset_t{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})
    EXPECT_EQ(read(origin), UR_RESULT_ERROR_INVALID_SIZE);
  EXPECT_EQ(reached, 1);
}

TEST_F(ForeignValidation, ASanitizerIsRefusedAloudByEitherRoute) {
  for (const char* name : {"UR_LAYER_ASAN", "UR_LAYER_MSAN", "UR_LAYER_TSAN"}) {
    const auto refusal = ElementsAre(Says(name, "has no device sanitizer"));
    ur_loader_config_handle_t config = nullptr;
    ASSERT_OK(urLoaderConfigCreate(&config));
    const Printed printed = capture([&] {
      EXPECT_EQ(urLoaderConfigEnableLayer(config, name), UR_RESULT_ERROR_LAYER_NOT_PRESENT);
    });
    EXPECT_THAT(printed.err, refusal);
    EXPECT_OK(urLoaderConfigRelease(config));
    EXPECT_THAT(capture([&] { start(name); }).err, refusal);
    EXPECT_OK(urLoaderTearDown());
  }
}

}  // namespace
