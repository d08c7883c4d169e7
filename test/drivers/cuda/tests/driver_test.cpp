// Settings, symbols, contexts and the control functions.
#include <cstdlib>
#include <thread>

#include "fixture.hpp"

namespace {

using Driver = StandIn;

/// Settings are read once, so each check runs in a process of its own.
#define EXPECT_WITH(name, value, condition)       \
  GTEST_FLAG_SET(death_test_style, "threadsafe"); \
  EXPECT_EXIT((setenv(name, value, 1), std::_Exit(condition)), testing::ExitedWithCode(1), "")

void* lookUp(const char* name, int version) {
  void* found = nullptr;
  cuGetProcAddress(name, &found, version, 0, nullptr);
  return found;
}

int deviceAttribute(CUdevice_attribute which) {
  int value = -1;
  cuInit(0);
  cuDeviceGetAttribute(&value, which, 0);
  return value;
}

TEST(Settings, ChangeTheMachine) {
  int number = 0;
  EXPECT_WITH("CUDA_STAND_IN_SEED", "2", cuDeviceGetCount(&number) == CUDA_ERROR_NOT_INITIALIZED);
  EXPECT_WITH("CUDA_STAND_IN_DEVICES", "0", cuInit(0) == CUDA_ERROR_NO_DEVICE);
  EXPECT_WITH("CUDA_STAND_IN_INIT_RESULT", "803", cuInit(0) == 803);
  EXPECT_WITH("CUDA_STAND_IN_INIT_RESULT", "34", cuDriverGetVersion(&number) == 34);
  EXPECT_WITH("CUDA_STAND_IN_VERSION", "11080", !lookUp("cuInit", 11000));
  EXPECT_WITH("CUDA_STAND_IN_VERSION", "12000",
              lookUp("cuInit", 12000) && !lookUp("cuFuncGetParamInfo", 12040));
  EXPECT_WITH("CUDA_STAND_IN_CAPABILITY", "75",
              deviceAttribute(CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH) == 0);
  EXPECT_WITH("CUDA_STAND_IN_CONCURRENT_MANAGED", "0",
              deviceAttribute(CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS) == 0);
  EXPECT_WITH("CUDA_VISIBLE_DEVICES", "1", deviceAttribute(CU_DEVICE_ATTRIBUTE_PCI_BUS_ID) == 0x1c);
}

TEST(Symbols, NeverHaveAnotherSignature) {
  EXPECT_EQ(lookUp("cuMemAdvise", 12000), reinterpret_cast<void*>(cuMemAdvise));
  EXPECT_FALSE(lookUp("cuMemAdvise", 12020));
  EXPECT_FALSE(lookUp("cuGraphAddKernelNode", 11080));
  EXPECT_FALSE(lookUp("cuFuncGetParamInfo", 12000));
  EXPECT_FALSE(lookUp("cuInit", 99000));
}

TEST_F(Driver, ChecksTheCurrentContext) {
  CUfunction idle = function("idle");
  CUevent event = newEvent();
  uint64_t misuses = cudaStandInMisuses();
  OK(cuCtxPushCurrent(peer));
  FAILS(cuLaunchKernel(idle, 1, 1, 1, 1, 1, 1, 0, stream, nullptr, nullptr), INVALID_HANDLE);
  FAILS(cuLaunchKernel(idle, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr), INVALID_HANDLE);
  FAILS(cuEventRecord(event, nullptr), INVALID_HANDLE);
  FAILS(cuModuleUnload(module), INVALID_HANDLE);
  OK(cuCtxPopCurrent(nullptr));
  std::thread([&] { FAILS(cuMemAlloc(&memory, 4), INVALID_CONTEXT); }).join();
  EXPECT_EQ(cudaStandInMisuses(), misuses + 5);
  EXPECT_STREQ(cudaStandInLastMisuse(), "cuMemAlloc: no context is current");
}

TEST_F(Driver, RefusesStaleHandles) {
  OK(cuStreamDestroy(stream));
  EXPECT_NE(newStream(), stream);
  FAILS(cuStreamQuery(stream), INVALID_HANDLE);
  CUcontext primary = nullptr;
  OK(cuDevicePrimaryCtxRetain(&primary, 0));
  OK(cuCtxPushCurrent(primary));
  OK(cuDevicePrimaryCtxRelease(0));
  FAILS(cuCtxSynchronize(), CONTEXT_IS_DESTROYED);
  OK(cuCtxPopCurrent(nullptr));
}

TEST_F(Driver, CountsAndFailsCalls) {
  cudaStandInResetCalls();
  cudaStandInFailNth(2, CUDA_ERROR_UNKNOWN);
  OK(cuStreamQuery(stream));
  FAILS(cuStreamDestroy(stream), UNKNOWN);
  EXPECT_STREQ(cudaStandInFailedFunction(), "cuStreamDestroy");
  EXPECT_EQ(cudaStandInLive(CUDA_STAND_IN_STREAMS), 0u);
  cudaStandInFailNext("cuMemAlloc", CUDA_ERROR_OUT_OF_MEMORY);
  OK(cuCtxSynchronize());
  FAILS(cuMemAlloc(&memory, 4), OUT_OF_MEMORY);
  EXPECT_EQ(cudaStandInLive(CUDA_STAND_IN_ALLOCATIONS), 1u);
  EXPECT_EQ(cudaStandInCalls("cuMemAlloc"), 1u);
  EXPECT_EQ(cudaStandInCalls(nullptr), 4u);
}

TEST_F(Driver, KeepsAFault) {
  OK(launch("store", stream, memory + 1, 1));
  FAILS(cuStreamSynchronize(stream), MISALIGNED_ADDRESS);
  FAILS(cuMemAlloc(&memory, 4), MISALIGNED_ADDRESS);
  EXPECT_STRNE(cudaStandInLastFault(), "");
  OK(cuCtxPushCurrent(peer));
  OK(cuCtxSynchronize());
  OK(cuCtxPopCurrent(nullptr));
  cudaStandInClearFault();
  EXPECT_TRUE(reaches(memory));
}

}  // namespace
