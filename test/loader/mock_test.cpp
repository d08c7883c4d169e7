#include <cstring>

#include "support/sandbox.hpp"

namespace {

class MockAdapter : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    real = &addFake("cuda");
    // The mock's answers must be good enough for the layers.
    set("UR_ENABLE_LAYERS", "UR_LAYER_FULL_VALIDATION");
    ASSERT_OK(initMocking());
    const auto all = adapters();
    ASSERT_THAT(all, SizeIs(1));
    adapter = all[0];
    ASSERT_OK(urPlatformGet(adapter, 1, &platform, nullptr));
    ASSERT_OK(urDeviceGet(platform, UR_DEVICE_TYPE_ALL, 1, &device, nullptr));
    ASSERT_OK(urContextCreate(1, &device, nullptr, &context));
    ASSERT_OK(urQueueCreate(context, device, nullptr, &queue));
  }

  void TearDown() override {
    stop();
    Sandbox::TearDown();
  }

  static ur_result_t initMocking() {
    ur_loader_config_handle_t config = nullptr;
    require(urLoaderConfigCreate(&config));
    require(urLoaderConfigSetMockingEnabled(config, true));
    const ur_result_t result = urLoaderInit(0, config);
    require(urLoaderConfigRelease(config));
    return result;
  }

  void stop() {
    if (!queue) return;
    EXPECT_OK(urQueueRelease(std::exchange(queue, nullptr)));
    EXPECT_OK(urContextRelease(context));
    EXPECT_OK(urAdapterRelease(adapter));
    EXPECT_THAT(capture(urLoaderTearDown).err, IsEmpty());
  }

  fake::Adapter* real = nullptr;
  ur_adapter_handle_t adapter = nullptr;
  ur_platform_handle_t platform = nullptr;
  ur_device_handle_t device = nullptr;
  ur_context_handle_t context = nullptr;
  ur_queue_handle_t queue = nullptr;
};

TEST_F(MockAdapter, StandsInForTheRealAdaptersUntilTeardown) {
  EXPECT_EQ(nameOf(platform), "Mock");
  EXPECT_EQ(real->references, 0);
  stop();
  unsetenv("UR_ENABLE_LAYERS");
  init();
  EXPECT_THAT(adapters(), ElementsAre(real->handle()));
  EXPECT_EQ(initMocking(), UR_RESULT_ERROR_INVALID_OPERATION);
}

TEST_F(MockAdapter, KnowsTheSizesOfPartsAndImages) {
  char host[64] = {};
  ur_mem_handle_t whole = nullptr, part = nullptr, image = nullptr;
  ASSERT_OK(urMemBufferCreate(context, UR_MEM_FLAG_READ_WRITE, 64, nullptr, &whole));
  const ur_buffer_region_t region{UR_STRUCTURE_TYPE_BUFFER_REGION, nullptr, 0, 32};
  ASSERT_OK(urMemBufferPartition(whole, 0, UR_BUFFER_CREATE_TYPE_REGION, &region, &part));
  EXPECT_OK(urEnqueueMemBufferRead(queue, part, true, 0, 32, host, 0, nullptr, nullptr));
  const ur_image_format_t format{UR_IMAGE_CHANNEL_ORDER_R, UR_IMAGE_CHANNEL_TYPE_FLOAT};
  const ur_image_desc_t desc{UR_STRUCTURE_TYPE_IMAGE_DESC, nullptr, UR_MEM_TYPE_IMAGE2D, 4, 4};
  ASSERT_OK(urMemImageCreate(context, UR_MEM_FLAG_READ_WRITE, &format, &desc, nullptr, &image));
  EXPECT_OK(
      urEnqueueMemImageRead(queue, image, true, {}, {4, 4, 1}, 0, 0, host, 0, nullptr, nullptr));
  for (ur_mem_handle_t mem : {part, whole, image}) EXPECT_OK(urMemRelease(mem));
}

TEST_F(MockAdapter, AllocatesInQueueOrderAndHasNoCpu) {
  void* memory = nullptr;
  ASSERT_OK(urEnqueueUSMDeviceAllocExp(queue, nullptr, 8, nullptr, 0, nullptr, &memory, nullptr));
  EXPECT_NE(memory, nullptr);
  EXPECT_OK(urEnqueueUSMFreeExp(queue, nullptr, memory, 0, nullptr, nullptr));
  uint32_t count = 1;
  EXPECT_OK(urDeviceGet(platform, UR_DEVICE_TYPE_CPU, 0, nullptr, &count));
  EXPECT_EQ(count, 0u);
}

TEST_F(MockAdapter, CountsReferencesAndKnowsParents) {
  uint32_t count = 0;
  EXPECT_OK(urQueueRetain(queue));
  EXPECT_OK(urQueueGetInfo(queue, UR_QUEUE_INFO_REFERENCE_COUNT, sizeof count, &count, nullptr));
  EXPECT_EQ(count, 2u);
  EXPECT_EQ(urQueueGetInfo(queue, UR_QUEUE_INFO_REFERENCE_COUNT, 1, &count, nullptr),
            UR_RESULT_ERROR_INVALID_SIZE);
  EXPECT_OK(urQueueRelease(queue));
  ur_context_handle_t parent = nullptr;
  EXPECT_OK(urQueueGetInfo(queue, UR_QUEUE_INFO_CONTEXT, sizeof parent, &parent, nullptr));
  EXPECT_EQ(parent, context);
}

TEST_F(MockAdapter, GivesMemoryThatCanBeWritten) {
  // libsycl leaves `stype` zero.
  const ur_usm_desc_t desc{.align = 256};
  void* memory = nullptr;
  ASSERT_OK(urUSMSharedAlloc(context, device, &desc, nullptr, 512, &memory));
  EXPECT_EQ(reinterpret_cast<uintptr_t>(memory) % 256, 0u);
  std::memset(memory, 1, 512);
  EXPECT_OK(urUSMFree(context, memory));

  ur_mem_handle_t buffer = nullptr;
  ASSERT_OK(urMemBufferCreate(context, UR_MEM_FLAG_READ_WRITE, 64, nullptr, &buffer));
  const auto map = [&](size_t offset) {
    require(urEnqueueMemBufferMap(queue, buffer, true, UR_MAP_FLAG_WRITE, offset, 8, 0, nullptr,
                                  nullptr, &memory));
    return static_cast<char*>(memory);
  };
  map(0)[4] = 'x';
  EXPECT_EQ(*map(4), 'x');
  EXPECT_OK(urMemRelease(buffer));
}

TEST_F(MockAdapter, TakesALaunchAsLibsyclMakesItAndCallsBack) {
  ur_program_handle_t program = nullptr;
  ur_kernel_handle_t kernel = nullptr;
  ur_event_handle_t event = nullptr;
  ASSERT_OK(urProgramCreateWithIL(context, "il", 2, nullptr, &program));
  EXPECT_OK(urProgramBuild(context, program, nullptr));
  ASSERT_OK(urKernelCreate(program, "k", &kernel));
  EXPECT_OK(urKernelSetArgPointer(kernel, 0, nullptr, nullptr));
  const size_t none = 0;
  ASSERT_OK(urEnqueueKernelLaunch(queue, kernel, 1, nullptr, &none, nullptr, 0, nullptr, 0, nullptr,
                                  &event));
  ur_event_handle_t heard = nullptr;
  const auto hear = [](ur_event_handle_t done, ur_execution_info_t, void* data) {
    *static_cast<ur_event_handle_t*>(data) = done;
  };
  EXPECT_OK(urEventSetCallback(event, UR_EXECUTION_INFO_COMPLETE, hear, &heard));
  EXPECT_EQ(heard, event);
  EXPECT_OK(urEventRelease(event));
  EXPECT_OK(urKernelRelease(kernel));
  EXPECT_OK(urProgramRelease(program));
}

}  // namespace
