// A kernel with indirect access gets a list of all SVM, which must be live until its launch ends.
#include <thread>

#include "rules_test.hpp"
#include "support/command_buffer.h"

namespace conformance {
namespace {

class SvmLists : public RulesTest {
 protected:
  void SetUp() override {
    use({kCoarseSvm});
    // This ends pooling, so that each block is one of the driver's allocations.
    nativeOf(context);
    buffer = makeBuffer(context, Words(kCount));
    indirect = kernel("add");
    setArgs(indirect, buffer, 1u);
    allowIndirectAccess(indirect);
  }

  void TearDown() override {
    indirect.reset();
    buffer.reset();
    RulesTest::TearDown();
  }

  void* take(ur_usm_pool_handle_t pool = nullptr, size_t size = kBytes) {
    void* memory = nullptr;
    MUST(urUSMDeviceAlloc(context, device, nullptr, pool, size, &memory));
    return memory;
  }

  size_t listedInALaunch() {
    wait(launch(queue, indirect, kCount));
    return layer().listedAtLatestLaunch();
  }

  /// Frees a block that a pool keeps, launches behind the gate, and then releases the pool.
  void* freeUnderALaunch(const Gate& gate, size_t size = kBytes) {
    const Pool pool = makePool(context);
    void* memory = take(pool, size);
    MUST(urUSMFree(context, memory));
    launch(queue, indirect, kCount, {gate});
    EXPECT_EQ(layer().listedAtLatestLaunch(), 1u);
    return memory;
  }

  Mem buffer;
  Kernel indirect;
};

TEST_F(SvmLists, TheLastAllocationLeavesTheList) {
  void* memory = take();
  EXPECT_EQ(listedInALaunch(), 1u);
  MUST(urUSMFree(context, memory));
  EXPECT_FALSE(layer().isLiveSvm(memory));
  EXPECT_EQ(listedInALaunch(), 0u);
}

TEST_F(SvmLists, ADriverThatTakesNoEmptyListGetsAPlaceholder) {
  layer().refuseEmptyLists(true);
  void* memory = take();
  EXPECT_EQ(listedInALaunch(), 1u);
  MUST(urUSMFree(context, memory));
  EXPECT_EQ(listedInALaunch(), 1u);
  EXPECT_EQ(readBuffer(queue, buffer), Words(kCount, 2));
}

TEST_F(SvmLists, TurningIndirectAccessOffEmptiesTheList) {
  const Allocation memory(context, device, UR_USM_TYPE_DEVICE, kBytes);
  EXPECT_EQ(listedInALaunch(), 1u);
  allowIndirectAccess(indirect, false);
  EXPECT_EQ(listedInALaunch(), 0u);
  allowIndirectAccess(indirect);
  EXPECT_EQ(listedInALaunch(), 1u);
}

TEST_F(SvmLists, TheRecordedCopyOfAnImportedKernelLosesItsOldListToo) {
  Kernel imported;
  MUST(urKernelCreateWithNativeHandle(toHandle(nativeOf(indirect)), context, nullptr, nullptr,
                                      imported.out()));
  allowIndirectAccess(imported);
  void* memory = take();
  wait(launch(queue, imported, kCount));
  MUST(urUSMFree(context, memory));
  const ur_exp_command_buffer_desc_t desc{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC};
  CommandBuffer commands;
  MUST(urCommandBufferCreateExp(context, device, &desc, commands.out()));
  const size_t zero = 0, one = 1;
  MUST(urCommandBufferAppendKernelLaunchExp(commands, imported, 1, &zero, &kCount, &one, 0, nullptr,
                                            0, nullptr, 0, nullptr, nullptr, nullptr, nullptr));
  MUST(urCommandBufferFinalizeExp(commands));
  MUST(urEnqueueCommandBufferExp(queue, commands, 0, nullptr, nullptr));
  EXPECT_EQ(readBuffer(queue, buffer), Words(kCount, 2));
  EXPECT_EQ(layer().listedAtLatestLaunch(), 0u);
}

TEST_F(SvmLists, IdleMemoryThatALaunchListsIsFreedAfterIt) {
  Gate gate(context);
  void* memory = freeUnderALaunch(gate);
  EXPECT_TRUE(layer().isLiveSvm(memory));
  gate.open();
  MUST(urQueueFinish(queue));
  EXPECT_FALSE(layer().isLiveSvm(memory));
}

TEST_F(SvmLists, ABlockWaitsForEveryLaunchThatListsIt) {
  const Queue other = makeQueue(context, device);
  Gate early(context), late(context);
  // With no buffer in common, the driver has no reason to order the two launches.
  const Mem own = makeBuffer(context, Words(kCount));
  Pool pool = makePool(context);
  void* memory = take(pool);
  MUST(urUSMFree(context, memory));
  launch(queue, indirect, kCount, {early});
  const Allocation changesTheList(context, device, UR_USM_TYPE_DEVICE, kBytes);
  setArgs(indirect, own);
  launch(other, indirect, kCount, {late});
  pool.reset();
  late.open();
  MUST(urQueueFinish(other));
  EXPECT_TRUE(layer().isLiveSvm(memory));
  early.open();
  MUST(urQueueFinish(queue));
  EXPECT_FALSE(layer().isLiveSvm(memory));
}

TEST_F(SvmLists, ALaunchHoldsNothingThatWasAllocatedAfterIt) {
  const Gate gate(context);
  launch(queue, indirect, kCount, {gate});
  void* memory = take();
  MUST(urUSMFree(context, memory));
  EXPECT_FALSE(layer().isLiveSvm(memory));
}

TEST_F(SvmLists, AnAllocationThatDoesNotFitWaitsForHeldMemory) {
  constexpr size_t kLarge = size_t{1} << 20;
  static Gate* opensOnRefusal = nullptr;
  Gate gate(context);
  opensOnRefusal = &gate;
  const Kernel slow = kernel("fill_slowly");
  setArgs(slow, buffer, 1u, 1u, delayRounds);
  launch(queue, slow, 1, {gate});
  freeUnderALaunch(gate, kLarge);
  layer().limitSvm(kLarge * 3 / 2, [] { opensOnRefusal->open(); });
  const Allocation second(context, device, UR_USM_TYPE_DEVICE, kLarge);
  EXPECT_TRUE(layer().isLiveSvm(second.get()));
}

TEST_F(SvmLists, HeldMemoryGoesWithTheContext) {
  void* memory = freeUnderALaunch(Gate(context));
  // The adapter does not see this wait.
  MUST_CL(clFinish(nativeOf(queue)));
  queue.reset();
  indirect.reset();
  buffer.reset();
  dropContext();
  EXPECT_FALSE(layer().isLiveSvm(memory));
}

TEST_F(SvmLists, OneThreadFreesWhileAnotherLaunches) {
  constexpr uint32_t kLaunches = 2000;
  const std::jthread freeing([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      void* memory = nullptr;
      EXPECT_SUCCESS(urUSMDeviceAlloc(context, device, nullptr, nullptr, kBytes, &memory));
      EXPECT_SUCCESS(urUSMFree(context, memory));
    }
  });
  for (uint32_t i = 0; i < kLaunches; ++i) launch(queue, indirect, kCount);
  EXPECT_EQ(readBuffer(queue, buffer), Words(kCount, kLaunches));
}

}  // namespace
}  // namespace conformance
