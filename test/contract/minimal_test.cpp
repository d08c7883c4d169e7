// An adapter that has only the contract's members works through the loader.
#include <gtest/gtest.h>
#include <ur_api.h>

#include <array>
#include <numeric>
#include <string>

#define ASSERT_OK(call) ASSERT_EQ(call, UR_RESULT_SUCCESS)

namespace {

using Values = std::array<uint32_t, 8>;

class Minimal : public testing::Test {
 protected:
  void SetUp() override {
    ur_platform_handle_t platform = nullptr;
    ASSERT_OK(urLoaderInit(0, nullptr));
    ASSERT_OK(urAdapterGet(1, &adapter, nullptr));
    ASSERT_OK(urPlatformGet(adapter, 1, &platform, nullptr));
    ASSERT_OK(urDeviceGet(platform, UR_DEVICE_TYPE_ALL, 1, &device, nullptr));
    ASSERT_OK(urContextCreate(1, &device, nullptr, &context));
    const ur_queue_properties_t properties{UR_STRUCTURE_TYPE_QUEUE_PROPERTIES, nullptr,
                                           UR_QUEUE_FLAG_PROFILING_ENABLE};
    ASSERT_OK(urQueueCreate(context, device, &properties, &queue));
  }

  void TearDown() override {
    ASSERT_OK(urQueueRelease(queue));
    ASSERT_OK(urContextRelease(context));
    ASSERT_OK(urAdapterRelease(adapter));
    ASSERT_OK(urLoaderTearDown());
  }

  ur_adapter_handle_t adapter = nullptr;
  ur_device_handle_t device = nullptr;
  ur_context_handle_t context = nullptr;
  ur_queue_handle_t queue = nullptr;
};

TEST_F(Minimal, RunsItsKernelOnPooledMemory) {
  const std::string binary = "iota";
  size_t size = binary.size();
  const auto* bytes = reinterpret_cast<const uint8_t*>(binary.data());
  ur_program_handle_t program = nullptr;
  ur_kernel_handle_t kernel = nullptr;
  void* memory = nullptr;
  ASSERT_OK(urProgramCreateWithBinary(context, 1, &device, &size, &bytes, nullptr, &program));
  ASSERT_OK(urProgramBuild(context, program, ""));
  ASSERT_OK(urKernelCreate(program, "iota", &kernel));
  ASSERT_OK(urUSMDeviceAlloc(context, device, nullptr, nullptr, sizeof(Values), &memory));
  ASSERT_OK(urKernelSetArgPointer(kernel, 0, nullptr, memory));

  Values values{};
  const size_t count = values.size();
  ur_event_handle_t event = nullptr;
  ASSERT_OK(urEnqueueKernelLaunch(queue, kernel, 1, nullptr, &count, nullptr, 0, nullptr, 0,
                                  nullptr, &event));
  ASSERT_OK(urEnqueueUSMMemcpy(queue, true, &values, memory, sizeof values, 1, &event, nullptr));
  EXPECT_EQ(values, (Values{0, 1, 2, 3, 4, 5, 6, 7}));
  uint64_t end = 0;
  ASSERT_OK(
      urEventGetProfilingInfo(event, UR_PROFILING_INFO_COMMAND_END, sizeof end, &end, nullptr));
  EXPECT_NE(end, 0U);

  void* again = nullptr;
  ASSERT_OK(urUSMFree(context, memory));
  ASSERT_OK(urUSMDeviceAlloc(context, device, nullptr, nullptr, sizeof(Values), &again));
  EXPECT_EQ(again, memory);
  ASSERT_OK(urUSMFree(context, again));
  ASSERT_OK(urEventRelease(event));
  ASSERT_OK(urKernelRelease(kernel));
  ASSERT_OK(urProgramRelease(program));
}

TEST_F(Minimal, GetsSubBuffersChecksAndCommandBuffersFromTheSharedCode) {
  Values values;
  std::iota(values.begin(), values.end(), 10);
  const ur_buffer_properties_t properties{UR_STRUCTURE_TYPE_BUFFER_PROPERTIES, nullptr, &values};
  const ur_buffer_region_t region{UR_STRUCTURE_TYPE_BUFFER_REGION, nullptr, 8, 8};
  ur_mem_handle_t whole = nullptr;
  ur_mem_handle_t part = nullptr;
  ASSERT_OK(urMemBufferCreate(context, UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER, sizeof values,
                              &properties, &whole));
  ASSERT_OK(urMemBufferPartition(whole, UR_MEM_FLAG_READ_WRITE, UR_BUFFER_CREATE_TYPE_REGION,
                                 &region, &part));

  const ur_exp_command_buffer_desc_t desc{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC};
  const uint32_t pattern = 7;
  ur_exp_command_buffer_handle_t commands = nullptr;
  ASSERT_OK(urCommandBufferCreateExp(context, device, &desc, &commands));
  ASSERT_OK(urCommandBufferAppendMemBufferFillExp(commands, part, &pattern, sizeof pattern, 0, 8, 0,
                                                  nullptr, 0, nullptr, nullptr, nullptr, nullptr));
  ASSERT_OK(urCommandBufferFinalizeExp(commands));
  ASSERT_OK(urEnqueueCommandBufferExp(queue, commands, 0, nullptr, nullptr));
  ASSERT_OK(
      urEnqueueMemBufferRead(queue, whole, true, 0, sizeof values, &values, 0, nullptr, nullptr));
  EXPECT_EQ(values, (Values{10, 11, 7, 7, 14, 15, 16, 17}));
  EXPECT_EQ(urEnqueueMemBufferRead(queue, part, true, 4, 8, &values, 0, nullptr, nullptr),
            UR_RESULT_ERROR_INVALID_SIZE);
  ASSERT_OK(urCommandBufferReleaseExp(commands));
  ASSERT_OK(urMemRelease(part));
  ASSERT_OK(urMemRelease(whole));
}

TEST_F(Minimal, SaysWhatItLacks) {
  ur_native_handle_t handle = 0;
  ASSERT_EQ(urContextGetNativeHandle(context, &handle), UR_RESULT_ERROR_UNSUPPORTED_FEATURE);
  const char* message = nullptr;
  int32_t code = 0;
  ASSERT_OK(urAdapterGetLastError(adapter, &message, &code));
  EXPECT_NE(std::string(message).find("has no native handles"), std::string::npos) << message;
}

}  // namespace
