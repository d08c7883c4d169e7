// How many driver calls the common operations make.
#include "cuda/stand_in_test.hpp"
#include "support/command_buffer.h"

namespace conformance {
namespace {

DEVICE_SUITE(CallCounts, StandInTest);

uint64_t calls(const char* name = nullptr) { return STAND_IN(Calls)(name); }

TEST_P(CallCounts, AWarmLaunchIsOneCallBesidesTheContextCheck) {
  const Allocation usm(context, device, UR_USM_TYPE_DEVICE, kBytes);
  const Mem buffer = zeroBuffer();
  const Kernel kernel = sharedKernel("add");
  setArgs(kernel, buffer, 1u);
  enqueueQuietly(queue, kernel);

  STAND_IN(ResetCalls)();
  for (uint32_t round = 0; round < 50; ++round) {
    setArgs(kernel, usm.get(), round);
    enqueueQuietly(queue, kernel);
    setArgs(kernel, buffer, 2u);
    enqueueQuietly(queue, kernel);
  }
  EXPECT_EQ(calls("cuLaunchKernel"), 100u);
  EXPECT_EQ(calls("cuCtxGetCurrent"), 100u);
  EXPECT_EQ(calls(), 200u);
  EXPECT_EQ(readBuffer(queue, buffer), Words(kCount, 101));
}

TEST_P(CallCounts, AnEventAddsOneCallAndIsReused) {
  const Mem buffer = zeroBuffer();
  const Kernel kernel = sharedKernel("add");
  setArgs(kernel, buffer, 1u);
  launch(queue, kernel, kCount);
  STAND_IN(ResetCalls)();
  for (int round = 0; round < 100; ++round) launch(queue, kernel, kCount);
  EXPECT_EQ(calls("cuEventRecord"), 100u);
  EXPECT_EQ(calls(), 300u);
}

TEST_P(CallCounts, StreamsAreMadeOnDemand) {
  const Mem buffers[] = {zeroBuffer(), zeroBuffer()};
  sharedProgram();
  // A queue with a priority takes none of the device's spare streams.
  constexpr auto kFlags = UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE | UR_QUEUE_FLAG_PRIORITY_LOW;
  STAND_IN(ResetCalls)();
  const Queue unordered = makeQueue(context, device, kFlags);
  EXPECT_EQ(calls("cuStreamCreateWithPriority"), 0u);

  Event last = add(unordered, buffers[0], 1);
  for (int round = 0; round < 40; ++round) last = add(unordered, buffers[0], 1, {last});
  wait(last);
  for (int round = 0; round < 40; ++round) wait(add(unordered, buffers[0], 1));
  EXPECT_EQ(calls("cuStreamCreateWithPriority"), 1u);
  EXPECT_EQ(calls("cuStreamWaitEvent"), 0u);

  for (const Mem& buffer : buffers) add(unordered, buffer, 1);
  EXPECT_EQ(calls("cuStreamCreateWithPriority"), 2u);
  MUST(urQueueFinish(unordered));
}

TEST_P(CallCounts, ACommandBufferIsOneGraphThatUpdatesInPlace) {
  const Mem buffer = zeroBuffer();
  const Kernel kernel = sharedKernel("add");
  setArgs(kernel, buffer, 1u);
  const ur_exp_command_buffer_desc_t desc{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC, nullptr, true,
                                          true};
  CommandBuffer commands;
  MUST(urCommandBufferCreateExp(context, device, &desc, commands.out()));
  const size_t items = kCount, offset = 0;
  Command last = nullptr;
  for (int i = 0; i < 10; ++i) {
    append({.command = &last}, urCommandBufferAppendKernelLaunchExp, commands.get(), kernel.get(),
           1, &offset, &items, nullptr, 0, nullptr);
  }
  MUST(urCommandBufferFinalizeExp(commands));

  STAND_IN(ResetCalls)();
  submit(queue, commands);
  const uint32_t amount = 100;
  const ur_exp_command_buffer_update_value_arg_desc_t value{
      UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_UPDATE_VALUE_ARG_DESC,
      nullptr,
      1,
      sizeof amount,
      nullptr,
      &amount};
  const ur_exp_command_buffer_update_kernel_launch_desc_t update{
      .stype = UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_UPDATE_KERNEL_LAUNCH_DESC,
      .hCommand = last,
      .numNewValueArgs = 1,
      .pNewValueArgList = &value};
  MUST(urCommandBufferUpdateKernelLaunchExp(commands, 1, &update));
  submit(queue, commands);
  EXPECT_EQ(calls("cuGraphLaunch"), 2u);
  EXPECT_EQ(calls("cuGraphExecKernelNodeSetParams"), 1u);
  EXPECT_EQ(calls("cuGraphInstantiateWithFlags") + calls("cuLaunchKernel"), 0u);
  EXPECT_EQ(readBuffer(queue, buffer), Words(kCount, 10 + 109));
}

TEST_P(CallCounts, BuffersFromHostDataAndShortLivedQueuesMakeNoStreams) {
  const auto use = [&] {
    const Mem buffer = makeBuffer(context, sequence(kCount));
    EXPECT_EQ(readBuffer(makeQueue(context, device), buffer), sequence(kCount));
  };
  use();
  STAND_IN(ResetCalls)();
  for (int i = 0; i < 20; ++i) use();
  EXPECT_EQ(calls("cuStreamCreateWithPriority"), 0u);
}

TEST_P(CallCounts, QueueOrderedMemoryComesFromTheDriversPool) {
  STAND_IN(ResetCalls)();
  void* memory = nullptr;
  MUST(urEnqueueUSMDeviceAllocExp(queue, nullptr, kBytes, nullptr, 0, nullptr, &memory, nullptr));
  MUST(urEnqueueUSMFreeExp(queue, nullptr, memory, 0, nullptr, nullptr));
  EXPECT_EQ(calls("cuMemAllocFromPoolAsync"), 1u);
  EXPECT_EQ(calls("cuMemFreeAsync"), 1u);
  EXPECT_EQ(calls("cuMemAlloc") + calls("cuStreamSynchronize"), 0u);
}

}  // namespace
}  // namespace conformance
