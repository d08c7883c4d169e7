#include "double_test.hpp"
#include "host_memory.hpp"

namespace conformance {
namespace {

DEVICE_SUITE(HostAllocations, DoubleTest);

template <class Work>
size_t ourAllocationsIn(Work work) {
  findOurLibraries();
  hostMemory = {};
  work();
  return hostMemory.allocations;
}

TEST_P(HostAllocations, AWarmLaunchMakesNone) {
  const Mem buffer = zeroBuffer();
  Kernel kernel;
  const auto once = [&] {
    setArg(kernel, 0, buffer);
    for (const uint32_t index : {1, 2}) MUST(urKernelSetArgLocal(kernel, index, kBytes, nullptr));
    const size_t items = kCount;
    MUST(urEnqueueKernelLaunch(queue, kernel, 1, nullptr, &items, nullptr, 0, nullptr, 0, nullptr,
                               nullptr));
  };
  EXPECT_GT(ourAllocationsIn([&] {
              kernel = sharedKernel("reverse_groups");
              once();
            }),
            0u);
  EXPECT_EQ(ourAllocationsIn([&] {
              for (int round = 0; round < 10; ++round) once();
            }),
            0u);
}

TEST_P(HostAllocations, FreeingAndReusingMemoryMakesNone) {
  useFreshContext();
  std::vector<void*> blocks(100);
  for (void*& block : blocks) block = take(nullptr, UR_USM_TYPE_DEVICE, kBytes);
  EXPECT_EQ(ourAllocationsIn([&] {
              for (void* block : blocks) giveBack(block);
              giveBack(take(nullptr, UR_USM_TYPE_DEVICE, kBytes));
            }),
            0u);
}

}  // namespace
}  // namespace conformance
