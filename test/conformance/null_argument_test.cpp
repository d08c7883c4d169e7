#include "support/image.h"
#include "support/usm.h"

namespace conformance {
namespace {

DEVICE_SUITE(NullArguments, DeviceTest);

#define EXPECT_NULL_HANDLE(call) EXPECT_ERROR(INVALID_NULL_HANDLE, call)
#define EXPECT_NULL_POINTER(call) EXPECT_ERROR(INVALID_NULL_POINTER, call)

TEST_P(NullArguments, FirstHandle) {
  size_t size = 0;
  EXPECT_NULL_HANDLE(urAdapterRetain(nullptr));
  EXPECT_NULL_HANDLE(urPlatformGetInfo(nullptr, UR_PLATFORM_INFO_NAME, 0, nullptr, &size));
  EXPECT_NULL_HANDLE(urDeviceGetInfo(nullptr, UR_DEVICE_INFO_NAME, 0, nullptr, &size));
  EXPECT_NULL_HANDLE(urContextRelease(nullptr));
  EXPECT_NULL_HANDLE(urQueueFinish(nullptr));
  EXPECT_NULL_HANDLE(urEventRelease(nullptr));
  EXPECT_NULL_HANDLE(urMemRelease(nullptr));
  EXPECT_NULL_HANDLE(urSamplerRelease(nullptr));
  EXPECT_NULL_HANDLE(urProgramRelease(nullptr));
  EXPECT_NULL_HANDLE(urKernelRelease(nullptr));
  EXPECT_NULL_HANDLE(urEnqueueEventsWait(nullptr, 0, nullptr, nullptr));
}

TEST_P(NullArguments, LaterHandle) {
  const Mem buffer = zeroBuffer();
  const Kernel kernel = sharedKernel("add");
  size_t size = 1;
  Queue refused;
  EXPECT_NULL_HANDLE(urQueueCreate(context, nullptr, nullptr, refused.out()));
  EXPECT_NULL_HANDLE(urProgramBuild(context, nullptr, nullptr));
  EXPECT_NULL_HANDLE(urKernelSetArgSampler(kernel, 0, nullptr, nullptr));
  EXPECT_NULL_HANDLE(urProgramGetBuildInfo(sharedProgram(), nullptr, UR_PROGRAM_BUILD_INFO_LOG, 0,
                                           nullptr, &size));
  EXPECT_NULL_HANDLE(
      urEnqueueMemBufferRead(queue, nullptr, true, 0, 1, &size, 0, nullptr, nullptr));
  EXPECT_NULL_HANDLE(urEnqueueMemBufferCopy(queue, buffer, nullptr, 0, 0, 1, 0, nullptr, nullptr));
  EXPECT_NULL_HANDLE(urEnqueueKernelLaunch(queue, nullptr, 1, &size, &size, &size, 0, nullptr, 0,
                                           nullptr, nullptr));
}

TEST_P(NullArguments, Output) {
  const Mem buffer = zeroBuffer();
  EXPECT_NULL_POINTER(urPlatformGetApiVersion(platform, nullptr));
  EXPECT_NULL_POINTER(urDeviceGetNativeHandle(device, nullptr));
  EXPECT_NULL_POINTER(urContextCreate(1, &device, nullptr, nullptr));
  EXPECT_NULL_POINTER(urQueueCreate(context, device, nullptr, nullptr));
  EXPECT_NULL_POINTER(urMemBufferCreate(context, 0, 16, nullptr, nullptr));
  EXPECT_NULL_POINTER(urKernelCreate(sharedProgram(), "add", nullptr));
  EXPECT_NULL_POINTER(
      urEnqueueMemBufferRead(queue, buffer, true, 0, 4, nullptr, 0, nullptr, nullptr));
  EXPECT_NULL_POINTER(urEnqueueMemBufferMap(queue, buffer, true, UR_MAP_FLAG_READ, 0, 4, 0, nullptr,
                                            nullptr, nullptr));
}

TEST_P(NullArguments, Input) {
  const Mem buffer = zeroBuffer();
  const Kernel kernel = sharedKernel("add");
  const Event event = add(queue, buffer, 1);
  Context noContext;
  Kernel noKernel;
  Mem noMemory;
  Program noProgram;
  Sampler noSampler;
  EXPECT_NULL_POINTER(urContextCreate(1, nullptr, nullptr, noContext.out()));
  EXPECT_NULL_POINTER(urContextSetExtendedDeleter(context, nullptr, nullptr));
  EXPECT_NULL_POINTER(urEventWait(1, nullptr));
  EXPECT_NULL_POINTER(urEventSetCallback(event, UR_EXECUTION_INFO_COMPLETE, nullptr, nullptr));
  EXPECT_NULL_POINTER(
      urMemBufferPartition(buffer, 0, UR_BUFFER_CREATE_TYPE_REGION, nullptr, noMemory.out()));
  EXPECT_NULL_POINTER(urMemImageCreate(context, 0, &kBytePixels, nullptr, nullptr, noMemory.out()));
  EXPECT_NULL_POINTER(urSamplerCreate(context, nullptr, noSampler.out()));
  EXPECT_NULL_POINTER(urProgramCreateWithIL(context, nullptr, 4, nullptr, noProgram.out()));
  EXPECT_NULL_POINTER(urKernelCreate(sharedProgram(), nullptr, noKernel.out()));
  EXPECT_NULL_POINTER(urKernelSetArgValue(kernel, 1, 4, nullptr, nullptr));
  EXPECT_NULL_POINTER(
      urEnqueueMemBufferWrite(queue, buffer, true, 0, 4, nullptr, 0, nullptr, nullptr));
  EXPECT_NULL_POINTER(urEnqueueMemBufferFill(queue, buffer, nullptr, 4, 0, 4, 0, nullptr, nullptr));
  EXPECT_NULL_POINTER(urEnqueueKernelLaunch(queue, kernel, 1, nullptr, nullptr, nullptr, 0, nullptr,
                                            0, nullptr, nullptr));
}

TEST_P(NullArguments, Usm) {
  const auto types = usmTypes(device);
  for (const ur_usm_type_t type : types)
    EXPECT_NULL_POINTER(allocate(context, device, type, nullptr, 16, nullptr));
  const Allocation memory(context, device, types[0], 16);
  EXPECT_NULL_POINTER(
      urEnqueueUSMMemcpy(queue, true, nullptr, memory.get(), 4, 0, nullptr, nullptr));
  EXPECT_NULL_POINTER(
      urEnqueueUSMMemcpy(queue, true, memory.get(), nullptr, 4, 0, nullptr, nullptr));
  EXPECT_NULL_POINTER(urEnqueueUSMFill(queue, memory.get(), 4, nullptr, 4, 0, nullptr, nullptr));
}

TEST_P(NullArguments, QueryWithNowhereToAnswer) {
  if (!validating()) skip("only the validation layer refuses it");
  EXPECT_NULL_POINTER(urDeviceGetInfo(device, UR_DEVICE_INFO_NAME, 0, nullptr, nullptr));
  size_t size = 0;
  EXPECT_NULL_POINTER(urDeviceGetInfo(device, UR_DEVICE_INFO_NAME, 256, nullptr, &size));
}

}  // namespace
}  // namespace conformance
