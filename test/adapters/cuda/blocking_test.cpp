// Calls that must return while a kernel is still running. If a call wrongly waits, its test hangs.
#include "cuda/stand_in_test.hpp"
#include "support/image.h"

namespace conformance {
namespace {

/// A kernel that spins until the host sets its flag.
constexpr std::string_view kGate = R"(.version 7.0
.target sm_50
.address_size 64
.visible .entry gate(.param .u64 flag) {
  .reg .pred %closed;
  .reg .u32 %r;
  .reg .u64 %p;
  ld.param.u64 %p, [flag];
again:
  ld.volatile.u32 %r, [%p];
  setp.eq.u32 %closed, %r, 0;
  @%closed bra again;
  ret;
})";

class BlockingTest : public StandInTest {
 protected:
  void SetUp() override {
    StandInTest::SetUp();
    useFreshContext();
    program = buildProgram(context, device, "basic");
    flag = static_cast<uint32_t*>(take(nullptr, UR_USM_TYPE_HOST, sizeof *flag));
    *flag = 0;
    Program gate;
    MUST(tryLoad(kGate, gate));
    MUST(urProgramBuild(context, gate, nullptr));
    waiter = makeKernel(gate, "gate");
    setArgs(waiter, flag);
    blocked = makeQueue(context, device);
  }

  void TearDown() override {
    std::atomic_ref<uint32_t>(*flag).store(1);
    EXPECT_SUCCESS(urQueueFinish(blocked));
    giveBack(flag);
    StandInTest::TearDown();
  }

  void block() { launch(blocked, waiter, 1); }

  Program program;
  Kernel waiter;
  Queue blocked;
  uint32_t* flag = nullptr;
};
DEVICE_SUITE(BehindAKernel, BlockingTest);

TEST_P(BehindAKernel, ReleasedProgramsAreCheapAndHoldUpNoFree) {
  std::vector<Program> programs(40);
  for (Program& each : programs) each = buildProgram(context, device, "callee");
  void* memory = take(nullptr, UR_USM_TYPE_DEVICE, kBytes);
  const uint64_t modules = STAND_IN(Live)(CUDA_STAND_IN_MODULES);
  block();
  STAND_IN(ResetCalls)();
  programs.clear();
  giveBack(memory);
  EXPECT_LT(STAND_IN(Calls)(nullptr), 200u);
  EXPECT_EQ(STAND_IN(Live)(CUDA_STAND_IN_MODULES), modules);
}

TEST_P(BehindAKernel, AWaitForAnotherQueueLeavesTheDriversFreeForLater) {
  // The allocation is too large for a pool to keep.
  void* large = take(nullptr, UR_USM_TYPE_DEVICE, 100 << 20);
  const Mem buffer = zeroBuffer();
  const Kernel kernel = makeKernel(program, "add");
  setArgs(kernel, buffer, 1u);
  MUST(urEnqueueUSMFreeExp(queue, nullptr, large, 0, nullptr, nullptr));
  block();
  STAND_IN(ResetCalls)();
  wait(launch(queue, kernel, kCount));
  EXPECT_EQ(typeOf(large), UR_USM_TYPE_UNKNOWN);
  EXPECT_EQ(STAND_IN(Calls)("cuMemFree"), 0u);
  std::atomic_ref<uint32_t>(*flag).store(1);
  MUST(urQueueFinish(blocked));
  EXPECT_EQ(STAND_IN(Calls)("cuMemFree"), 1u);
}

TEST_P(BehindAKernel, AnotherContextsProgramsAndImagesGoOnceItHasEnded) {
  const auto live = [] {
    return STAND_IN(Live)(CUDA_STAND_IN_MODULES) + STAND_IN(Live)(CUDA_STAND_IN_ARRAYS);
  };
  const Context other = makeContext({device});
  Program unused = buildProgram(other, device, "callee");
  Mem image =
      makeImage(other, kBytePixels, describeImage(UR_MEM_TYPE_IMAGE2D, {4, 4, 1}), Bytes(64));
  const uint64_t before = live();
  block();
  unused.reset();
  image.reset();
  EXPECT_EQ(live(), before);
  std::atomic_ref<uint32_t>(*flag).store(1);
  MUST(urQueueFinish(blocked));
  EXPECT_EQ(live(), before - 2);
}

TEST_P(BehindAKernel, AlignedMemoryCanBeAllocated) {
  const uint64_t before = STAND_IN(Live)(CUDA_STAND_IN_ALLOCATIONS);
  block();
  std::vector<void*> blocks;
  for (const ur_usm_type_t type : usmTypes(device)) {
    for (const uint32_t alignment : {4096, 1 << 16, 1 << 22}) {
      for (const size_t size : {1000, 3 << 20}) {
        blocks.push_back(take(nullptr, type, size, alignment));
        EXPECT_EQ(reinterpret_cast<uintptr_t>(blocks.back()) % alignment, 0u);
      }
    }
  }
  std::atomic_ref<uint32_t>(*flag).store(1);
  MUST(urQueueFinish(blocked));
  // The misaligned allocations that were tried first have gone back to the driver.
  EXPECT_LE(STAND_IN(Live)(CUDA_STAND_IN_ALLOCATIONS), before + blocks.size());
  for (void* each : blocks) giveBack(each);
}

TEST_P(BehindAKernel, ABuffersAddressCostsNoDriverCall) {
  const Mem buffer = zeroBuffer();
  block();
  STAND_IN(ResetCalls)();
  ur_native_handle_t address = 0;
  MUST(urMemGetNativeHandle(buffer, device, &address));
  EXPECT_EQ(STAND_IN(Calls)(nullptr), 0u);
}

}  // namespace
}  // namespace conformance
