#include <barrier>
#include <cstring>

#include "support/opencl.hpp"

namespace {

class Errors : public OpenCl {
 protected:
  void SetUp() override {
    OpenCl::SetUp();
    start();
    recorder = &listen(adapter);
  }

  ur_result_t read(size_t offset, size_t size) const {
    std::vector<char> bytes(size);
    return urEnqueueMemBufferRead(queue, buffer, true, offset, size, bytes.data(), 0, nullptr,
                                  nullptr);
  }

  std::pair<std::string, int32_t> lastError() const {
    const char* message = nullptr;
    int32_t code = 1;
    EXPECT_OK(urAdapterGetLastError(adapter, &message, &code));
    return {message ? message : "(null)", code};
  }

  const Recorder* recorder = nullptr;
};

TEST_F(Errors, ADriverFailureNamesBothFunctionsAndBothCodes) {
  breakDriver("clFinish", CL_OUT_OF_RESOURCES);
  EXPECT_EQ(urQueueFinish(queue), UR_RESULT_ERROR_OUT_OF_RESOURCES);
  EXPECT_THAT(recorder->texts(), ElementsAre(Says("<OPENCL>[ERROR]: urQueueFinish failed with "
                                                  "UR_RESULT_ERROR_OUT_OF_RESOURCES: ",
                                                  "clFinish", "CL_OUT_OF_RESOURCES")));
  EXPECT_THAT(recorder->levels(), ElementsAre(UR_LOGGER_LEVEL_ERROR));
}

TEST_F(Errors, EachFailedCallLogsExactlyOneErrorEveryTime) {
  ur_context_handle_t newContext = nullptr;
  ur_queue_handle_t newQueue = nullptr;
  ur_event_handle_t event = nullptr;
  const char byte = 0;
  ASSERT_OK(urEnqueueEventsWait(queue, 0, nullptr, &event));
  const struct {
    const char* function;
    const char* driverFunction;
    std::function<ur_result_t()> call;
  } calls[] = {
      {"urContextCreate", "clCreateContext",
       [&] { return urContextCreate(1, &device, nullptr, &newContext); }},
      {"urQueueCreate", "clCreateCommandQueueWithProperties",
       [&] { return urQueueCreate(context, device, nullptr, &newQueue); }},
      {"urEnqueueMemBufferRead", "clEnqueueReadBuffer", [&] { return read(0, 1); }},
      {"urEnqueueMemBufferWrite", "clEnqueueWriteBuffer",
       [&] {
         return urEnqueueMemBufferWrite(queue, buffer, true, 0, 1, &byte, 0, nullptr, nullptr);
       }},
      {"urQueueFlush", "clFlush", [&] { return urQueueFlush(queue); }},
      {"urEventWait", "clWaitForEvents", [&] { return urEventWait(1, &event); }},
  };
  for (const auto& each : calls) {
    SCOPED_TRACE(each.function);
    const Recorder& heard = listen(adapter);
    breakDriver(each.driverFunction, CL_OUT_OF_HOST_MEMORY);
    for (int i = 0; i < 3; ++i) EXPECT_EQ(each.call(), UR_RESULT_ERROR_OUT_OF_HOST_MEMORY);
    breakDriver(each.driverFunction, CL_SUCCESS);
    EXPECT_THAT(heard.texts(), SizeIs(3));
    EXPECT_THAT(heard.texts(),
                Each(Says(each.function, each.driverFunction, "CL_OUT_OF_HOST_MEMORY")));
  }
  EXPECT_OK(urEventRelease(event));
}

TEST_F(Errors, ARangeErrorGivesTheValuesAndTheLimit) {
  EXPECT_EQ(read(3990, 77), UR_RESULT_ERROR_INVALID_SIZE);
  EXPECT_THAT(recorder->texts(), ElementsAre(Says("urEnqueueMemBufferRead", "3990", "77", "4000")));
}

TEST_F(Errors, ATooLargeBufferGivesItsSizeAndTheLimit) {
  ur_mem_handle_t large = nullptr;
  EXPECT_EQ(urMemBufferCreate(context, UR_MEM_FLAG_READ_WRITE, 7654321, nullptr, &large),
            UR_RESULT_ERROR_INVALID_BUFFER_SIZE);
  EXPECT_THAT(recorder->texts(), ElementsAre(Says("urMemBufferCreate", "7654321",
                                                  std::to_string(fake::kLargestOpenClBuffer))));
}

TEST_F(Errors, AShortResultBufferGivesTheSizeThatIsNeeded) {
  failOnce();
  const size_t needed = std::strlen(fake::kOpenClPlatformName) + 1;
  EXPECT_THAT(recorder->texts(), ElementsAre(Says(kFailure, std::to_string(needed))));
}

TEST_F(Errors, AnUnsupportedAnswerToAProbeIsOnlyADebugRecord) {
  const Recorder& heard = listen(adapter, UR_LOGGER_LEVEL_DEBUG);
  size_t size = 0;
  EXPECT_EQ(urDeviceGetInfo(device, UR_DEVICE_INFO_FAN_SPEED, 0, nullptr, &size),
            UR_RESULT_ERROR_UNSUPPORTED_ENUMERATION);
  EXPECT_THAT(heard.texts(), Contains(Says("<OPENCL>[DEBUG]: urDeviceGetInfo", "FAN_SPEED")));
  EXPECT_THAT(heard.texts(UR_LOGGER_LEVEL_INFO), IsEmpty());
}

TEST_F(Errors, UsingAnUnsupportedFeatureIsAnError) {
  void* start = nullptr;
  EXPECT_EQ(urVirtualMemReserve(context, nullptr, 4096, &start),
            UR_RESULT_ERROR_UNSUPPORTED_FEATURE);
  EXPECT_THAT(recorder->texts(), ElementsAre(Says("<OPENCL>[ERROR]: urVirtualMemReserve failed")));
}

TEST_F(Errors, ARoutineProgramRaisesNoWarning) {
  const ur_queue_properties_t properties{
      UR_STRUCTURE_TYPE_QUEUE_PROPERTIES, nullptr,
      UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE | UR_QUEUE_FLAG_DISCARD_EVENTS};
  ur_queue_handle_t other = nullptr;
  ur_event_handle_t written = nullptr;
  const int sent = 42;
  int received = 0;
  ASSERT_OK(urQueueCreate(context, device, &properties, &other));
  ASSERT_OK(urEnqueueMemBufferWrite(other, buffer, false, 0, 4, &sent, 0, nullptr, &written));
  EXPECT_OK(urEnqueueMemBufferRead(queue, buffer, true, 0, 4, &received, 1, &written, nullptr));
  EXPECT_OK(urEventRelease(written));
  EXPECT_OK(urQueueRelease(other));
  EXPECT_EQ(received, sent);
  EXPECT_THAT(recorder->texts(), IsEmpty());
}

TEST_F(Errors, AnIgnoredPriorityWarnsOnceAndSucceeds) {
  for (int i = 0; i < 3; ++i) warnOnce();
  EXPECT_THAT(recorder->texts(), ElementsAre(Says("<OPENCL>[WARNING]: ", "priority")));
  EXPECT_THAT(recorder->levels(), ElementsAre(UR_LOGGER_LEVEL_WARN));
}

TEST_F(Errors, IgnoredAdviceWarnsOnceAndStillYieldsAnEvent) {
  // The fake driver has no USM, and the adapter never passes advice on.
  const char memory[64] = {};
  const auto advise = [&](ur_usm_advice_flags_t advice) {
    ur_event_handle_t event = nullptr;
    ASSERT_OK(urEnqueueUSMAdvise(queue, memory, sizeof memory, advice, &event));
    EXPECT_OK(urEventWait(1, &event));
    EXPECT_OK(urEventRelease(event));
  };
  advise(UR_USM_ADVICE_FLAG_DEFAULT);
  EXPECT_THAT(recorder->texts(), IsEmpty());
  for (int i = 0; i < 3; ++i) advise(UR_USM_ADVICE_FLAG_SET_READ_MOSTLY);
  EXPECT_THAT(recorder->texts(), ElementsAre(Says("<OPENCL>[WARNING]: ", "READ_MOSTLY")));
}

TEST_F(Errors, AWarningFromManyThreadsIsGivenOnce) {
  onThreads(4, [&](int) { warnOnce(); });
  EXPECT_THAT(recorder->texts(), SizeIs(1));
}

TEST_F(Errors, LastErrorIsEmptyBeforeAnyFailure) {
  warnOnce();
  EXPECT_THAT(lastError(), testing::Pair("", 0));
}

TEST_F(Errors, LastErrorRefusesOnlyItsOwnBadArguments) {
  const char* message = nullptr;
  int32_t code = 0;
  EXPECT_EQ(urAdapterGetLastError(nullptr, &message, &code), UR_RESULT_ERROR_INVALID_NULL_HANDLE);
  EXPECT_EQ(urAdapterGetLastError(adapter, nullptr, &code), UR_RESULT_ERROR_INVALID_NULL_POINTER);
  EXPECT_EQ(urAdapterGetLastError(adapter, &message, nullptr),
            UR_RESULT_ERROR_INVALID_NULL_POINTER);
  EXPECT_OK(urAdapterGetLastError(adapter, &message, &code));
}

TEST_F(Errors, LastErrorKeepsTheLatestFailureThroughLaterSuccesses) {
  failOnce();
  EXPECT_THAT(lastError(), testing::Pair(Says("urPlatformGetInfo"), 0));
  breakDriver("clFinish", CL_OUT_OF_RESOURCES);
  urQueueFinish(queue);
  EXPECT_OK(urQueueFlush(queue));
  for (int i = 0; i < 2; ++i)
    EXPECT_THAT(lastError(), testing::Pair(Says("clFinish"), CL_OUT_OF_RESOURCES));
}

TEST_F(Errors, LastErrorHoldsAFailureThatTheLoaderFound) {
  set("ONEAPI_DEVICE_SELECTOR", "vulkan:*");
  uint32_t count = 0;
  urDeviceGetSelected(platform, UR_DEVICE_TYPE_ALL, 0, nullptr, &count);
  EXPECT_THAT(lastError().first, Says("urDeviceGetSelected", "vulkan"));
}

TEST_F(Errors, AdapterSpecificLeavesAMessageEvenWhenNothingIsLogged) {
  ASSERT_OK(urAdapterSetLoggerCallback(adapter, nullptr, nullptr, UR_LOGGER_LEVEL_QUIET));
  breakDriver("clFinish", kUnknownCode);
  EXPECT_EQ(urQueueFinish(queue), UR_RESULT_ERROR_ADAPTER_SPECIFIC);
  EXPECT_THAT(lastError(),
              testing::Pair(Says("clFinish", std::to_string(kUnknownCode)), kUnknownCode));
}

TEST_F(Errors, EachThreadHasItsOwnLastError) {
  breakDriver("clFinish", kUnknownCode);
  breakDriver("clFlush", CL_OUT_OF_RESOURCES);
  std::barrier allFailed(3);
  std::pair<std::string, int32_t> seen[3];
  onThreads(3, [&](int thread) {
    if (thread == 0) urQueueFinish(queue);
    if (thread == 1) urQueueFlush(queue);
    allFailed.arrive_and_wait();
    seen[thread] = lastError();
  });
  EXPECT_THAT(
      seen, ElementsAre(testing::Pair(Says("clFinish"), kUnknownCode),
                        testing::Pair(Says("clFlush"), CL_OUT_OF_RESOURCES), testing::Pair("", 0)));
}

TEST_F(Errors, LastErrorSurvivesAFailingCallInTheCallback) {
  breakDriver("clFinish", kUnknownCode);
  const auto meddle = [](ur_logger_level_t, const char* text, void* data) {
    if (std::strstr(text, "clFinish")) static_cast<decltype(this)>(data)->failOnce();
  };
  ASSERT_OK(urAdapterSetLoggerCallback(adapter, meddle, this, UR_LOGGER_LEVEL_ERROR));
  EXPECT_EQ(urQueueFinish(queue), UR_RESULT_ERROR_ADAPTER_SPECIFIC);
  EXPECT_THAT(lastError(), testing::Pair(Says("clFinish"), kUnknownCode));
}

}  // namespace
