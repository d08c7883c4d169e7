// Counts of driver calls, error messages, large allocations and timestamps, on the test driver.
#include "level_zero/driver.hpp"

namespace conformance {
namespace {

uint64_t calls(const char* name = nullptr) { return theDouble().calls(name); }

DEVICE_SUITE(CallCounts, DoubleTest);

TEST_P(CallCounts, AWarmLaunchIsOneAppendAndTheArgumentsThatChanged) {
  useFreshContext();
  const Mem buffer = zeroBuffer();
  const Kernel kernel = makeKernel(buildProgram(context, device, "basic"), "add");
  setArgs(kernel, buffer, 1u);
  enqueueQuietly(queue, kernel);

  theDouble().resetCalls();
  for (uint32_t round = 0; round < 100; ++round) {
    setArgs(kernel, buffer, 1 + round / 50);
    enqueueQuietly(queue, kernel);
  }
  EXPECT_EQ(calls("zeCommandListAppendLaunchKernel"), 100u);
  EXPECT_EQ(calls("zeKernelSetArgumentValue"), 1u);
  EXPECT_EQ(calls(), 101u);
  EXPECT_EQ(readBuffer(queue, buffer), Words(kCount, 151));
}

TEST_P(CallCounts, AnEventCostsNoCall) {
  useFreshContext();
  const Mem buffer = zeroBuffer();
  const Kernel kernel = makeKernel(buildProgram(context, device, "basic"), "add");
  setArgs(kernel, buffer, 1u);
  for (int round = 0; round < 2; ++round) launch(queue, kernel, kCount);
  theDouble().resetCalls();
  for (int round = 0; round < 100; ++round) launch(queue, kernel, kCount);
  EXPECT_EQ(calls(), 100u);
}

TEST_P(CallCounts, APointerIsSetAgainOnceItsAddressMayMeanOtherMemory) {
  useFreshContext();
  const Allocation data(context, device, UR_USM_TYPE_DEVICE, kBytes);
  const Kernel kernel = makeKernel(buildProgram(context, device, "basic"), "add");
  setArgs(kernel, data.get(), 1u);
  enqueueQuietly(queue, kernel);
  MUST(urQueueFinish(queue));
  giveBack(take(nullptr, UR_USM_TYPE_DEVICE, 100 << 20));
  theDouble().resetCalls();
  enqueueQuietly(queue, kernel);
  EXPECT_EQ(calls("zeKernelSetArgumentValue"), 1u);
}

TEST_P(CallCounts, APointerThatCameAsAValueIsSetAgainToo) {
  useFreshContext();
  const Allocation data(context, device, UR_USM_TYPE_DEVICE, kBytes);
  const Kernel kernel = makeKernel(buildProgram(context, device, "basic"), "add");
  const auto launchByValue = [&] {
    setArgs(kernel, reinterpret_cast<uintptr_t>(data.get()), 1u);
    enqueueQuietly(queue, kernel);
    MUST(urQueueFinish(queue));
  };
  launchByValue();
  theDouble().resetCalls();
  launchByValue();
  EXPECT_EQ(calls("zeKernelSetArgumentValue"), 0u);
  giveBack(take(nullptr, UR_USM_TYPE_DEVICE, 100 << 20));
  launchByValue();
  EXPECT_EQ(calls("zeKernelSetArgumentValue"), 1u);
}

TEST_P(CallCounts, LargeHostTransfersTakeTheCopyEngineAndKeepTheOrder) {
  constexpr size_t kWords = 1 << 18;
  const uint64_t resident = TEST_DRIVER(ResidentAllocations)();
  const Allocation data(context, device, UR_USM_TYPE_DEVICE, kWords * 4),
      other(context, device, UR_USM_TYPE_DEVICE, kWords * 4);
  EXPECT_EQ(TEST_DRIVER(ResidentAllocations)(), resident + 2);
  Words expected = sequence(kWords);
  theDouble().resetCalls();
  MUST(urEnqueueUSMMemcpy(queue, false, data.get(), expected.data(), kWords * 4, 0, nullptr,
                          nullptr));
  const Kernel kernel = sharedKernel("fill_slowly");
  setArgs(kernel, data.get(), kCount, 7u, delayRounds);
  const size_t one = 1;
  MUST(urEnqueueKernelLaunch(queue, kernel, 1, nullptr, &one, &one, 0, nullptr, 0, nullptr,
                             nullptr));
  MUST(urEnqueueUSMMemcpy(queue, false, other.get(), data.get(), kWords * 4, 0, nullptr, nullptr));
  const Words result = other.read(queue);
  std::fill_n(expected.begin(), kCount, 7);
  EXPECT_TRUE(result == expected);
  // The two transfers, and the barrier that gives the first an event.
  EXPECT_GE(TEST_DRIVER(CopyEngineAppends)(), 2u);
  EXPECT_LE(TEST_DRIVER(CopyEngineAppends)(), 4u);
}

DEVICE_SUITE(Failures, DoubleTest);

TEST_P(Failures, AnErrorCarriesTheDriversWordsOnlyIfTheyAreAboutIt) {
  const Kernel kernel = sharedKernel("add");
  void* address = nullptr;
  EXPECT_ERROR(INVALID_VALUE, urProgramGetGlobalVariablePointer(device, sharedProgram(), "absent",
                                                                nullptr, &address));
  const bool isOld = infoString(platform, UR_PLATFORM_INFO_VERSION) == "1.3";
  EXPECT_EQ(lastError(adapter).find("the driver's last error: ") == std::string::npos, isOld)
      << lastError(adapter);
  const uint8_t narrow = 0;
  EXPECT_ERROR(INVALID_KERNEL_ARGUMENT_SIZE,
               urKernelSetArgValue(kernel, 1, sizeof narrow, nullptr, &narrow));
  EXPECT_SAYS(lastError(adapter),
              "zeKernelSetArgumentValue returned ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE");
  EXPECT_EQ(lastError(adapter).find("absent"), std::string::npos) << lastError(adapter);
}

TEST_P(Failures, AValueThatTheDriverWouldCutShortIsRefused) {
  const Kernel kernel = sharedKernel("values");
  const Bytes bytes(4096);
  // A pointer, a number and a structure.
  for (const auto& [index, size] : {std::pair(0u, 16), {2, 4}, {6, 4096}}) {
    EXPECT_ERROR(INVALID_KERNEL_ARGUMENT_SIZE,
                 urKernelSetArgValue(kernel, index, size, nullptr, bytes.data()));
    EXPECT_SAYS(lastError(adapter), "the parameter takes at most");
  }
}

TEST_P(Failures, ALostDeviceFailsItsWaitersAndSaysSo) {
  useFreshContext();
  const Gate gate(context);
  void* memory = take(nullptr, UR_USM_TYPE_DEVICE, kBytes);
  Event event;
  MUST(urEnqueueEventsWait(queue, 1, gate.give().list(), event.out()));
  TEST_DRIVER(LoseDevice)();
  EXPECT_ERROR(DEVICE_LOST, urEventWait(1, event.list()));
  EXPECT_SAYS(lastError(adapter), "hung or been reset");
  EXPECT_EQ(statusOf(event), UR_EVENT_STATUS_ERROR);
  EXPECT_ERROR(DEVICE_LOST, urQueueFinish(queue));
  EXPECT_FALSE(info<ur_bool_t>(device, UR_DEVICE_INFO_AVAILABLE));
  TEST_DRIVER(RecoverDevice)();
  MUST(urQueueFinish(queue));
  giveBack(memory);
}

TEST_P(Failures, TooLargeAnAllocationNamesTheSetting) {
  void* memory = nullptr;
  const size_t size = info<uint64_t>(device, UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE) + 1;
  EXPECT_ERROR(INVALID_USM_SIZE,
               urUSMDeviceAlloc(context, device, nullptr, nullptr, size, &memory));
  EXPECT_SAYS(lastError(adapter), "UR_L0_ENABLE_RELAXED_ALLOCATION_LIMITS");
}

TEST_P(Failures, AHintThatCannotBeTakenIsAWarningBesideSuccess) {
  const Allocation shared(context, device, UR_USM_TYPE_SHARED, kBytes);
  theDouble().resetCalls();
  MUST(urEnqueueUSMAdvise(
      queue, shared.get(), kBytes,
      UR_USM_ADVICE_FLAG_SET_READ_MOSTLY | UR_USM_ADVICE_FLAG_SET_ACCESSED_BY_HOST, nullptr));
  EXPECT_EQ(calls("zeCommandListAppendMemAdvise"), 1u);
  EXPECT_SAYS(takeWarnings(), "ignored UR_USM_ADVICE_FLAG_SET_ACCESSED_BY_HOST:");
  MUST(urQueueFinish(queue));
}

DEVICE_SUITE(LargeAllocations, DoubleTest);

TEST_P(LargeAllocations, GoPastTheDriversUsualLimit) {
  constexpr size_t kSize = size_t{3} << 29;
  ASSERT_GE(info<uint64_t>(device, UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE), kSize);
  const Allocation large(context, device, UR_USM_TYPE_DEVICE, kSize);
  uint8_t* end = large.get() + kSize - kBytes;
  write(end, sequence(kCount));
  add(queue, end, 1);
  EXPECT_EQ(read(end), sequence(kCount, 1));
}

DEVICE_SUITE(NarrowTimestamps, DoubleTest);

TEST_P(NarrowTimestamps, TimeRunsOnThroughManyWraps) {
  constexpr uint64_t kStep = 1'300'000'000;
  const Queue timed = makeQueue(context, device, UR_QUEUE_FLAG_PROFILING_ENABLE);
  const Mem buffer = zeroBuffer();
  const auto now = [&] {
    uint64_t time = 0;
    MUST(urDeviceGetGlobalTimestamps(device, &time, nullptr));
    return time;
  };
  const auto timeOf = [](ur_event_handle_t event, ur_profiling_info_t name) {
    uint64_t time = 0;
    MUST(urEventGetProfilingInfo(event, name, sizeof time, &time, nullptr));
    return time;
  };
  wait(add(timed, buffer, 1));
  uint64_t previous = now();
  for (int round = 0; round < 200; ++round) {
    const Event event = add(timed, buffer, 1);
    TEST_DRIVER(AdvanceClock)(kStep);
    wait(event);
    const uint64_t start = timeOf(event, UR_PROFILING_INFO_COMMAND_START),
                   end = timeOf(event, UR_PROFILING_INFO_COMMAND_END);
    ASSERT_LE(previous, start) << round;
    ASSERT_LE(start, end) << round;
    const uint64_t after = now();
    ASSERT_LE(end, after) << round;
    ASSERT_GE(after - previous, kStep - 1000) << round;
    previous = after;
  }
}

}  // namespace
}  // namespace conformance
