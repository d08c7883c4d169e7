// What the adapter says when something goes wrong, or cannot be done.
#include <unistd.h>

#include "cuda/stand_in_test.hpp"
#include "support/command_buffer.h"

namespace conformance {
namespace {

DEVICE_SUITE(Failures, StandInTest);

TEST_P(Failures, AnErrorCarriesTheDriversNameTextAndCode) {
  const char* text = nullptr;
  MUST_CU(cuGetErrorString, CUDA_ERROR_OPERATING_SYSTEM, &text);
  STAND_IN(FailNext)("cuMemAllocManaged", CUDA_ERROR_OPERATING_SYSTEM);
  void* memory = nullptr;
  EXPECT_ERROR(ADAPTER_SPECIFIC,
               urUSMSharedAlloc(context, device, nullptr, nullptr, 1 << 20, &memory));
  const char* message = nullptr;
  int32_t code = 0;
  MUST(urAdapterGetLastError(adapter, &message, &code));
  EXPECT_SAYS(message,
              std::string("cuMemAllocManaged returned CUDA_ERROR_OPERATING_SYSTEM (") + text);
  EXPECT_EQ(code, CUDA_ERROR_OPERATING_SYSTEM);
}

TEST_P(Failures, AKernelFaultLosesTheContextForGood) {
  const Mem buffer = zeroBuffer();
  const Queue idle = makeQueue(context, device);
  wait(add(idle, buffer, 1));
  void* unwound = take(nullptr, UR_USM_TYPE_DEVICE, kBytes);
  const Kernel wild = sharedKernel("store_at");
  setArgs(wild, uint64_t{64}, 1u);
  const Event event = launch(queue, wild, 1);
  std::atomic<bool> called = false;
  const auto note = [](ur_event_handle_t, ur_execution_info_t, void* data) {
    auto& flag = *static_cast<std::atomic<bool>*>(data);
    flag = true;
    flag.notify_all();
  };
  MUST(urEventSetCallback(event, UR_EXECUTION_INFO_COMPLETE, note, &called));

  const auto expectLost = [&](ur_result_t result) {
    EXPECT_EQ(result, UR_RESULT_ERROR_DEVICE_LOST);
    EXPECT_SAYS(lastError(adapter), "CUDA_ERROR_ILLEGAL_ADDRESS");
    EXPECT_SAYS(lastError(adapter), "context is lost");
  };
  expectLost(urEventWait(1, event.list()));
  EXPECT_EQ(statusOf(event), UR_EVENT_STATUS_ERROR);
  expectLost(urQueueFinish(queue));
  expectLost(urQueueFinish(idle));
  expectLost(tryLaunch(wild, {1}));
  void* memory = nullptr;
  expectLost(urUSMDeviceAlloc(context, device, nullptr, nullptr, 100 << 20, &memory));
  EXPECT_SUCCESS(urUSMFree(context, unwound));
  EXPECT_SAYS(takeWarnings(), "context is lost");
  called.wait(false);
  STAND_IN(ClearFault)();
}

TEST_P(Failures, AKernelFaultNamesTheLaunchesThatWereNotSeenToEnd) {
  const Mem buffer = zeroBuffer();
  const Queue other = makeQueue(context, device);
  wait(fillSlowly(queue, buffer, 1));
  fillSlowly(other, buffer, 1);
  MUST(urQueueFinish(other));
  add(queue, buffer, 1);
  {
    const Kernel wild = makeKernel(buildProgram(context, device, "basic"), "store_at");
    setArgs(wild, uint64_t{64}, 1u);
    enqueueQuietly(queue, wild);
  }
  EXPECT_ERROR(DEVICE_LOST, urQueueFinish(queue));
  EXPECT_SAYS(lastError(adapter), "before it: kernel 'add', kernel 'store_at';");
  STAND_IN(ClearFault)();
}

TEST_P(Failures, MoreManagedMemoryThanCouldEverBeHeldIsRefusedWithNoDriverCall) {
  const size_t all = static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE) +
                     info<uint64_t>(device, UR_DEVICE_INFO_GLOBAL_MEM_SIZE);
  STAND_IN(ResetCalls)();
  void* memory = nullptr;
  EXPECT_ERROR(INVALID_USM_SIZE,
               urUSMSharedAlloc(context, device, nullptr, nullptr, all + 1, &memory));
  EXPECT_SAYS(lastError(adapter), std::to_string(all));
  EXPECT_EQ(STAND_IN(Calls)("cuMemAllocManaged"), 0u);
}

TEST_P(Failures, AGraphThatWasMovedIsNotUsedAgainAfterAFailedFinalize) {
  const ur_exp_command_buffer_desc_t desc{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC};
  CommandBuffer commands;
  MUST(urCommandBufferCreateExp(context, device, &desc, commands.out()));
  ur_native_handle_t graph = 0;
  MUST(urCommandBufferGetNativeHandleExp(commands, &graph));
  CUDA_MEM_ALLOC_NODE_PARAMS block{.bytesize = kBytes};
  block.poolProps.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  CUgraphNode node = nullptr;
  MUST_CU(cuGraphAddMemAllocNode, &node, reinterpret_cast<CUgraph>(graph), nullptr, 0, &block);
  STAND_IN(FailNext)("cuGraphInstantiateWithFlags", CUDA_ERROR_NOT_SUPPORTED);
  EXPECT_ERROR(ADAPTER_SPECIFIC, urCommandBufferFinalizeExp(commands));
  EXPECT_ERROR(INVALID_OPERATION, urCommandBufferFinalizeExp(commands));
  EXPECT_SAYS(lastError(adapter), "record it again");
}

TEST_P(Failures, MemoryCanBeFreedAfterTheDriverHasShutDown) {
  void* memory = take(nullptr, UR_USM_TYPE_DEVICE, kBytes);
  const Mem buffer = zeroBuffer();
  add(queue, buffer, 1);
  STAND_IN(FailNext)("cuCtxGetCurrent", CUDA_ERROR_DEINITIALIZED);
  EXPECT_SUCCESS(urUSMFree(context, memory));
  EXPECT_STREQ(STAND_IN(FailedFunction)(), "cuCtxGetCurrent");
}

TEST_P(Failures, AnImageForALaterGpuNamesTheFlags) {
  Program program;
  MUST(tryLoad(".version 8.7\n.target sm_120\n.address_size 64\n", program));
  EXPECT_ERROR(PROGRAM_BUILD_FAILURE, urProgramBuild(context, program, nullptr));
  for (const std::string& text :
       {lastError(adapter), infoString(program.get(), device, UR_PROGRAM_BUILD_INFO_LOG)}) {
    EXPECT_SAYS(text, "-fsycl-targets=nvptx64-nvidia-cuda");
    EXPECT_SAYS(text, "--cuda-gpu-arch=sm_90");
  }
}

TEST_P(Failures, AHintThatCannotBeTakenIsAWarningBesideSuccess) {
  const Allocation onDevice(context, device, UR_USM_TYPE_DEVICE, kBytes);
  const Allocation shared(context, device, UR_USM_TYPE_SHARED, kBytes);
  Event event;
  MUST(urEnqueueUSMPrefetch(queue, shared.get(), kBytes, 0, 0, nullptr, event.out()));
  EXPECT_EQ(takeWarnings(), "");
  MUST(urEnqueueUSMPrefetch(queue, onDevice.get(), kBytes, 0, 0, nullptr, event.out()));
  wait(event);
  EXPECT_SAYS(takeWarnings(), "urEnqueueUSMPrefetch was ignored");
  MUST(
      urEnqueueUSMAdvise(queue, shared.get(), kBytes, UR_USM_ADVICE_FLAG_BIAS_CACHED, event.out()));
  wait(event);
  EXPECT_SAYS(takeWarnings(), "UR_USM_ADVICE_FLAG_BIAS_CACHED");
  EXPECT_ERROR(INVALID_SIZE,
               urEnqueueUSMPrefetch(queue, shared.get(), kBytes + 1, 0, 0, nullptr, nullptr));
}

}  // namespace
}  // namespace conformance
