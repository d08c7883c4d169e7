// The driver ties a pointer argument to its allocation when it is set, and checks no size.
#include <utility>

#include "fixture.hpp"

namespace {

class Arguments : public OnEachQueue {
 protected:
  template <class SetArgument>
  void expectEachAllocationBound(SetArgument set) {
    // No runtime keeps a block of this size for later, so each goes back to the driver.
    constexpr size_t kSize = 66 * kMebibyte;
    ur_kernel_handle_t kernel = gpu.makeKernel("increment");
    void* last = nullptr;
    int reused = 0;
    for (int round = 0; round < 4; ++round) {
      void* memory = nullptr;
      check(urUSMSharedAlloc(gpu.context, gpu.device, nullptr, nullptr, kSize, &memory));
      reused += std::exchange(last, memory) == memory;
      check(set(kernel, memory));
      launch(queue, kernel);
      check(urQueueFinish(queue));
      ASSERT_TRUE(fake_xe_is_bound(memory)) << "in round " << round;
      check(urUSMFree(gpu.context, memory));
      occupyFreedHeap();
    }
    if (reused == 0) GTEST_SKIP() << "the driver gave no address twice";
  }

  /// Keeps the driver's record of the next allocation from landing where the freed one's was.
  void occupyFreedHeap() {
    for (size_t size = 32; size <= 2 * kKibibyte; size += 16) filler.emplace_back(size, '\xdb');
  }

  std::vector<std::string> filler;
};

TEST_P(Arguments, APointerFollowsANewAllocationAtItsAddress) {
  expectEachAllocationBound([](ur_kernel_handle_t kernel, void* memory) {
    return urKernelSetArgPointer(kernel, 0, nullptr, memory);
  });
}

TEST_P(Arguments, APointerPassedByValueFollowsANewAllocationAtItsAddress) {
  if (Gpu::isOpenCl()) GTEST_SKIP() << "OpenCL takes such a value for a buffer's handle";
  expectEachAllocationBound([](ur_kernel_handle_t kernel, void* memory) {
    return urKernelSetArgValue(kernel, 0, sizeof memory, nullptr, &memory);
  });
}

TEST_P(Arguments, AValueAboveTheDevicesLimitIsRefused) {
  ur_kernel_handle_t kernel = gpu.makeKernel("set");
  check(urKernelSetArgPointer(kernel, 0, nullptr, gpu.deviceMemory(4 * kKibibyte)));
  const std::vector<char> value(
      ask<size_t>(urDeviceGetInfo, gpu.device, UR_DEVICE_INFO_MAX_PARAMETER_SIZE) + 1);
  // A runtime may keep arguments until the launch.
  ur_result_t result = urKernelSetArgValue(kernel, 1, value.size(), nullptr, value.data());
  if (result == UR_RESULT_SUCCESS)
    result = urEnqueueKernelLaunch(queue, kernel, 1, &kNoOffset, &kWorkItems, nullptr, 0, nullptr,
                                   0, nullptr, nullptr);
  EXPECT_EQ(result, UR_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE);

  check(urKernelSetArgValue(kernel, 1, sizeof(uint32_t), nullptr, value.data()));
  launch(queue, kernel);
}

RUN_ON_EACH_QUEUE(Arguments);

}  // namespace
