// The validation layers over each adapter that can make a queue and a buffer.
#include "support/opencl.hpp"

namespace {

class Validation : public OpenCl, public testing::WithParamInterface<std::string> {
 protected:
  static ur_code_location_t here(void*) { return {"solve", "app.cpp", 42, 7}; }

  void startWith(const char* layer, ur_code_location_callback_t locate = here) {
    ur_loader_config_handle_t config = nullptr;
    require(urLoaderConfigCreate(&config));
    require(urLoaderConfigEnableLayer(config, layer));
    require(urLoaderConfigSetMockingEnabled(config, GetParam() == "mock"));
    require(urLoaderConfigSetCodeLocationCallback(config, locate, nullptr));
#ifdef DPCPP_LIBRARIES
    if (GetParam() == "intel")
      set("UR_ADAPTERS_FORCE_LOAD", DPCPP_LIBRARIES "/libur_adapter_opencl.so.0");
#endif
    set("UR_LOG_VALIDATION", "debug;output:file," + path("log"));
    require(urLoaderInit(0, config));
    require(urLoaderConfigRelease(config));
    start();
    require(urLoaderTearDown());
  }

  /// What the layers have said since the last call.
  Lines said() {
    Lines lines = linesOfFile(path("log"));
    lines.erase(lines.begin(), lines.begin() + std::exchange(seen_, std::ssize(lines)));
    return lines;
  }

  /// Releases all that `start` made.
  Lines saidAtTeardown() {
    EXPECT_OK(urMemRelease(std::exchange(buffer, nullptr)));
    EXPECT_OK(urQueueRelease(std::exchange(queue, nullptr)));
    EXPECT_OK(urContextRelease(std::exchange(context, nullptr)));
    EXPECT_OK(urAdapterRelease(std::exchange(adapter, nullptr)));
    EXPECT_OK(urLoaderTearDown());
    return said();
  }

  void expectRefusal(ur_result_t result, ur_result_t code, Lines parts) {
    parts.emplace_back("<VALIDATION>[ERROR]: ");
    EXPECT_EQ(result, code) << parts[0];
    Lines lines = said();
    std::erase_if(lines, [](auto& line) { return line.find("  from ") != line.npos; });
    EXPECT_THAT(lines, ElementsAre(Says(parts)));
  }

  ur_result_t read(size_t offset, size_t size, uint32_t count = 0,
                   const ur_event_handle_t* waits = nullptr, ur_event_handle_t* event = nullptr) {
    return urEnqueueMemBufferRead(queue, buffer, true, offset, size, host, count, waits, event);
  }

  ur_mem_handle_t makeBuffer() const {
    ur_mem_handle_t made = nullptr;
    require(urMemBufferCreate(context, UR_MEM_FLAG_READ_WRITE, 8, nullptr, &made));
    return made;
  }

  char host[kBufferSize + 1] = {};

 private:
  ptrdiff_t seen_ = 0;
};

TEST_P(Validation, ALocationCallbackThatThrowsFailsNoCall) {
  startWith("UR_LAYER_LEAK_CHECKING", [](void*) -> ur_code_location_t { throw 1; });
  EXPECT_THAT(saidAtTeardown(), IsEmpty());
}

TEST_P(Validation, AChainThatLoopsIsRefusedEvenWhereNoAdapterReadsIt) {
  startWith("UR_LAYER_PARAMETER_VALIDATION");
  ur_context_properties_t properties{UR_STRUCTURE_TYPE_CONTEXT_PROPERTIES, &properties};
  ur_context_handle_t made = nullptr;
  EXPECT_EQ(urContextCreate(1, &device, &properties, &made), UR_RESULT_ERROR_INVALID_VALUE);
  EXPECT_THAT(said(), ElementsAre(Says("urContextCreate", "chain of pProperties loops")));
}

TEST_P(Validation, ACorrectProgramDrawsNoMessage) {
  startWith("UR_LAYER_FULL_VALIDATION");
  ur_event_handle_t event = nullptr;
  ASSERT_OK(read(0, kBufferSize, 0, nullptr, &event));
  EXPECT_OK(read(kBufferSize - 1, 1, 1, &event));
  EXPECT_OK(urEventRetain(event));
  EXPECT_OK(urEventRelease(event));
  EXPECT_OK(urEventWait(1, &event));
  EXPECT_OK(urEventRelease(event));
  // As libsycl does.
  for (int i = 0; i < 3; ++i) EXPECT_OK(urDeviceRelease(device));
  EXPECT_OK(urDeviceRetain(device));
  EXPECT_THAT(saidAtTeardown(), IsEmpty());
}

TEST_P(Validation, ABadParameterIsNamedWithItsFunctionAndRule) {
  startWith("UR_LAYER_PARAMETER_VALIDATION");
  ur_mem_handle_t mem = nullptr;
  ur_queue_handle_t made = nullptr;
  size_t size = 0;
  expectRefusal(urQueueCreate(context, nullptr, nullptr, &made),
                UR_RESULT_ERROR_INVALID_NULL_HANDLE, {"urQueueCreate", "hDevice is null"});
  expectRefusal(urQueueCreate(context, device, nullptr, nullptr),
                UR_RESULT_ERROR_INVALID_NULL_POINTER, {"urQueueCreate", "phQueue is null"});
  expectRefusal(urQueueGetInfo(queue, static_cast<ur_queue_info_t>(999), 0, nullptr, &size),
                UR_RESULT_ERROR_INVALID_ENUMERATION, {"urQueueGetInfo", "propName", "999"});
  expectRefusal(urMemBufferCreate(context, 1U << 20, 8, nullptr, &mem),
                UR_RESULT_ERROR_INVALID_ENUMERATION, {"urMemBufferCreate", "flags", "bits"});
  expectRefusal(urMemBufferCreate(context, 0, 0, nullptr, &mem),
                UR_RESULT_ERROR_INVALID_BUFFER_SIZE, {"urMemBufferCreate", "size is 0"});
  const ur_queue_properties_t both{UR_STRUCTURE_TYPE_QUEUE_PROPERTIES, nullptr,
                                   UR_QUEUE_FLAG_PRIORITY_HIGH | UR_QUEUE_FLAG_PRIORITY_LOW};
  expectRefusal(urQueueCreate(context, device, &both, &made),
                UR_RESULT_ERROR_INVALID_QUEUE_PROPERTIES, {"urQueueCreate", "PRIORITY_LOW"});
}

TEST_P(Validation, ABadHostPointerIsRefusedBeforeTheChainIsRead) {
  startWith("UR_LAYER_PARAMETER_VALIDATION");
  // As in a structure that the caller did not clear.
  ur_buffer_properties_t properties{UR_STRUCTURE_TYPE_BUFFER_PROPERTIES,
                                    reinterpret_cast<void*>(8)};
  ur_mem_handle_t mem = nullptr;
  expectRefusal(urMemBufferCreate(context, UR_MEM_FLAG_USE_HOST_POINTER, 8, &properties, &mem),
                UR_RESULT_ERROR_INVALID_HOST_PTR, {"pHost is null"});
  properties.pHost = &mem;
  expectRefusal(urMemBufferCreate(context, 0, 8, &properties, &mem),
                UR_RESULT_ERROR_INVALID_HOST_PTR, {"pHost is given"});
}

TEST_P(Validation, AWaitListMustMatchItsCountAndHoldEvents) {
  startWith("UR_LAYER_PARAMETER_VALIDATION");
  constexpr auto kCode = UR_RESULT_ERROR_INVALID_EVENT_WAIT_LIST;
  ur_event_handle_t events[2] = {};
  ASSERT_OK(read(0, 1, 0, nullptr, events));
  expectRefusal(read(0, 1, 1, nullptr), kCode, {"urEnqueueMemBufferRead", "phEventWaitList"});
  expectRefusal(read(0, 1, 0, events), kCode, {"numEventsInWaitList is 0"});
  expectRefusal(read(0, 1, 2, events), kCode, {"phEventWaitList[1] is null"});
  EXPECT_OK(urEventRelease(events[0]));
}

TEST_P(Validation, BoundsCheckingRefusesARangeOutsideABufferAndChecksParametersToo) {
  startWith("UR_LAYER_BOUNDS_CHECKING");
  constexpr auto kCode = UR_RESULT_ERROR_INVALID_SIZE;
  expectRefusal(read(1, kBufferSize), kCode,
                {"urEnqueueMemBufferRead", "hBuffer", "offset 1", "4000 bytes"});
  expectRefusal(read(SIZE_MAX, 2), kCode, {"hBuffer"});
  expectRefusal(urEnqueueMemBufferReadRect(queue, buffer, true, {0, 1, 0}, {}, {100, 40, 1}, 100, 0,
                                           100, 0, host, 0, nullptr, nullptr),
                kCode, {"urEnqueueMemBufferReadRect", "hBuffer", "region"});
  expectRefusal(read(0, 1, 1, nullptr), UR_RESULT_ERROR_INVALID_EVENT_WAIT_LIST, {"Read"});
}

TEST_P(Validation, ALeakIsReportedWithWhereItWasMade) {
  startWith("UR_LAYER_LEAK_CHECKING");
  // Static, so that a leak checker of the process still finds it.
  static ur_mem_handle_t leaked = makeBuffer();
  EXPECT_OK(urMemRetain(leaked));
  const Lines lines = saidAtTeardown();
  EXPECT_THAT(linesWith(lines, "leaked"),
              ElementsAre(Says("ur_mem_handle_t", testing::PrintToString(leaked), "2 references",
                               "urMemBufferCreate at app.cpp:42 in solve")));
  EXPECT_THAT(lines, Contains(testing::ContainsRegex("  from .*\\+0x")));
}

TEST_P(Validation, LeakCheckingRefusesASecondRelease) {
  startWith("UR_LAYER_LEAK_CHECKING");
  ur_mem_handle_t mem = makeBuffer();
  EXPECT_OK(urMemRelease(mem));
  expectRefusal(urMemRelease(mem), UR_RESULT_ERROR_INVALID_MEM_OBJECT,
                {"urMemRelease", "hMem", "already released"});
}

TEST_P(Validation, AReleasedHandleStaysRefusedAfterOthersAreMade) {
  if (GetParam() == "intel") GTEST_SKIP() << "Intel's adapter reuses the address at once";
  startWith("UR_LAYER_LIFETIME_VALIDATION");
  ur_mem_handle_t stale = makeBuffer();
  EXPECT_OK(urMemRelease(stale));
  for (int i = 0; i < 100; ++i) {
    ur_mem_handle_t later = makeBuffer();
    expectRefusal(urMemRetain(stale), UR_RESULT_ERROR_INVALID_MEM_OBJECT, {"already released"});
    EXPECT_OK(urMemRelease(later));
  }
}

TEST_P(Validation, AReleasedOrMistakenHandleIsRefused) {
  startWith("UR_LAYER_LIFETIME_VALIDATION");
  ur_event_handle_t event = nullptr;
  ASSERT_OK(read(0, 1, 0, nullptr, &event));
  EXPECT_OK(urEventRelease(event));
  expectRefusal(read(0, 1, 1, &event), UR_RESULT_ERROR_INVALID_EVENT,
                {"phEventWaitList[0]", "released by urEventRelease", "app.cpp:42"});
  expectRefusal(urQueueFinish(reinterpret_cast<ur_queue_handle_t>(buffer)),
                UR_RESULT_ERROR_INVALID_QUEUE, {"urQueueFinish", "hQueue", "ur_mem_handle_t"});
  // Reading through this one would crash.
  expectRefusal(urQueueFinish(reinterpret_cast<ur_queue_handle_t>(8)),
                UR_RESULT_ERROR_INVALID_QUEUE, {"urQueueFinish", "hQueue", "not a handle"});
}

TEST_P(Validation, AHandleFromAQueryLivesAsLongAsTheObjectThatGaveIt) {
  startWith("UR_LAYER_FULL_VALIDATION");
  ur_context_handle_t own = nullptr;
  ur_queue_handle_t child = nullptr;
  ASSERT_OK(urContextCreate(1, &device, nullptr, &own));
  ASSERT_OK(urQueueCreate(own, device, nullptr, &child));
  EXPECT_OK(urContextRelease(own));
  ASSERT_OK(urQueueGetInfo(child, UR_QUEUE_INFO_CONTEXT, sizeof own, &own, nullptr));
  size_t size = 0;
  EXPECT_OK(urContextGetInfo(own, UR_CONTEXT_INFO_NUM_DEVICES, 0, nullptr, &size));
  expectRefusal(urContextRelease(own), UR_RESULT_ERROR_INVALID_CONTEXT, {"no reference left"});
  EXPECT_OK(urQueueRelease(child));
  expectRefusal(urContextRetain(own), UR_RESULT_ERROR_INVALID_CONTEXT, {"hContext", "released"});
}

TEST_P(Validation, ThreadsThatMakeAndReleaseObjectsDrawNoMessage) {
  startWith("UR_LAYER_FULL_VALIDATION");
  onThreads(4, [&](int) {
    for (int i = 0; i < 200; ++i) {
      EXPECT_OK(urQueueRetain(queue));
      EXPECT_OK(urMemRelease(makeBuffer()));
      EXPECT_OK(urQueueRelease(queue));
    }
  });
  EXPECT_THAT(saidAtTeardown(), IsEmpty());
}

const std::string kAdapters[] = {"ours", "mock",
#ifdef DPCPP_LIBRARIES
                                 "intel"
#endif
};

INSTANTIATE_TEST_SUITE_P(Over, Validation, testing::ValuesIn(kAdapters),
                         [](const auto& adapter) { return adapter.param; });

}  // namespace
