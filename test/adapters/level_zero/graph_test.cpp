// Command buffers as the driver's lists.
#include <thread>

#include "level_zero/driver.hpp"
#include "support/command_buffer.h"

namespace conformance {
namespace {

uint64_t launches() { return theDouble().calls("zeCommandListAppendLaunchKernel"); }
uint64_t runs() { return theDouble().calls("zeCommandListImmediateAppendCommandListsExp"); }

class ListTest : public WatchedTest<CommandBufferTest> {
 protected:
  void recordUpdatableAdd(void* data) {
    commands = begin({.updatable = true, .inOrder = true});
    recordAdd(data, 1, {.command = &command_});
    finalize();
  }

  void update(void* data, size_t items = kCount) {
    const ur_exp_command_buffer_update_pointer_arg_desc_t pointer{
        UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_UPDATE_POINTER_ARG_DESC, nullptr, 0, nullptr, &data};
    size_t group = 1;
    const ur_exp_command_buffer_update_kernel_launch_desc_t change{
        .stype = UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_UPDATE_KERNEL_LAUNCH_DESC,
        .hCommand = command_,
        .numNewPointerArgs = 1,
        .newWorkDim = 1,
        .pNewPointerArgList = &pointer,
        .pNewGlobalWorkSize = &items,
        .pNewLocalWorkSize = &group};
    MUST(urCommandBufferUpdateKernelLaunchExp(commands, 1, &change));
  }

  struct Zeros : Allocation {
    Zeros(ur_context_handle_t context, ur_device_handle_t device, size_t bytes)
        : Allocation(context, device, UR_USM_TYPE_SHARED, bytes) {
      std::fill_n(get(), kBytes, 0);
    }
  };
  Zeros zeros(size_t bytes = kBytes) { return {context, device, bytes}; }
  static Words wordsOf(const Allocation& memory) {
    const auto* words = reinterpret_cast<const uint32_t*>(memory.get());
    return {words, words + kCount};
  }

 private:
  Command command_ = nullptr;
};

DEVICE_SUITE(Lists, ListTest);

TEST_P(Lists, ASubmissionIsOneCall) {
  const Mem buffer = zeroBuffer();
  commands = begin({.inOrder = true});
  for (int i = 0; i < 20; ++i) recordAdd(buffer, 1);
  finalize();
  for (int i = 0; i < 2; ++i) run();
  theDouble().resetCalls();
  run();
  EXPECT_EQ(runs(), 1u);
  EXPECT_EQ(launches(), 0u);
  EXPECT_EQ(readBuffer(queue, buffer), Words(kCount, 60));
}

TEST_P(Lists, BranchesJoinBeforeWhatFollowsThem) {
  const Mem slow = zeroBuffer(), quick = zeroBuffer(), result = zeroBuffer();
  commands = begin();
  const SyncPoint first = recordAdd(quick, 1);
  const SyncPoint second = recordAdd(quick, 2, {{first}});
  const SyncPoint filled = recordSlowFill(slow, 5);
  const SyncPoint copied = recordCopy(slow, result, {{filled}});
  recordAdd(result, 1, {{copied, second}});
  finalize();
  theDouble().resetCalls();
  run();
  EXPECT_EQ(runs(), 1u);
  EXPECT_EQ(readBuffer(queue, result), Words(kCount, 6));
  EXPECT_EQ(readBuffer(queue, quick), Words(kCount, 3));
}

TEST_P(Lists, ASubmissionDoesNotWaitForEarlierOnes) {
  const Zeros first = zeros(), second = zeros();
  recordUpdatableAdd(first.get());
  const Gate gate(context);
  theDouble().resetCalls();
  submit(queue, commands, {gate.give()});
  for (int i = 0; i < 4; ++i) submit(queue, commands);
  update(second.get());
  submit(queue, commands);
  EXPECT_EQ(runs(), 2u);
  gate.open();
  MUST(urQueueFinish(queue));
  for (int i = 0; i < 3; ++i) submit(queue, commands);
  MUST(urQueueFinish(queue));
  EXPECT_EQ(wordsOf(first), Words(kCount, 5));
  EXPECT_EQ(wordsOf(second), Words(kCount, 4));
}

TEST_P(Lists, AnUpdateChangesTheListInPlaceIfTheDriverCan) {
  const Zeros first = zeros(), second = zeros();
  recordUpdatableAdd(first.get());
  run();
  theDouble().resetCalls();
  update(first.get(), 1);
  run();
  EXPECT_EQ(launches(), 0u);
  update(second.get());
  run();
  // Arc A-series cannot change arguments.
  EXPECT_EQ(launches(), isProduct(12, 55) ? 1u : 0u);
  Words expected(kCount, 1);
  expected[0] = 2;
  EXPECT_EQ(wordsOf(first), expected);
  EXPECT_EQ(wordsOf(second), Words(kCount, 1));
}

TEST_P(Lists, AListIsRecordedAgainOnlyIfItsOwnMemoryHasGone) {
  constexpr size_t kUnpooled = 200 << 20;
  {
    const Zeros first = zeros(kUnpooled);
    recordUpdatableAdd(first.get());
    zeros(kUnpooled);
    theDouble().resetCalls();
    run();
    EXPECT_EQ(launches(), 0u);
    MUST(urQueueFinish(queue));
  }
  const Zeros second = zeros(kUnpooled);
  update(second.get());
  run();
  EXPECT_EQ(launches(), 1u);
  EXPECT_EQ(wordsOf(second), Words(kCount, 1));
}

TEST_P(Lists, ReleasingARunningOneWithANativeCommandLeavesNoContext) {
  const auto contexts = [] { return TEST_DRIVER(Live)(ZE_TEST_DRIVER_CONTEXTS); };
  const uint64_t before = contexts();
  {
    const Context own = makeContext({device});
    const Queue on = makeQueue(own, device);
    const Kernel slow = makeKernel(buildProgram(own, device, "basic"), "fill_slowly");
    const Mem buffer = makeBuffer(own, Words(kCount));
    setArgs(slow, buffer, kCount, 1u, 20 * delayRounds);
    const ur_exp_command_buffer_desc_t desc{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC};
    MUST(urCommandBufferCreateExp(own, device, &desc, commands.out()));
    recordLaunch(slow, 1);
    ur_native_handle_t list = 0;
    MUST(urCommandBufferGetNativeHandleExp(commands, &list));
    finalize();
    submit(on, commands);
    commands = CommandBuffer();
  }
  // A context that was released with work running goes at a later call.
  for (int tries = 0; tries < 3000 && contexts() > before; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    makeContext({device});
  }
  EXPECT_LE(contexts(), before);
}

}  // namespace
}  // namespace conformance
