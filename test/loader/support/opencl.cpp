#include "support/opencl.hpp"

#include <dlfcn.h>

void OpenCl::SetUp() {
  Sandbox::SetUp();
  addLibrary(OPENCL_ADAPTER);
  set("OCL_ICD_VENDORS", FAKE_OPENCL_VENDORS);
}

void OpenCl::TearDown() {
  if (buffer) urMemRelease(buffer);
  if (queue) urQueueRelease(queue);
  if (context) urContextRelease(context);
  if (adapter) urAdapterRelease(adapter);
  Sandbox::TearDown();
}

void OpenCl::start() {
  init();
  adapter = adapters().at(0);
  require(urPlatformGet(adapter, 1, &platform, nullptr));
  require(urDeviceGet(platform, UR_DEVICE_TYPE_ALL, 1, &device, nullptr));
  require(urContextCreate(1, &device, nullptr, &context));
  require(urQueueCreate(context, device, nullptr, &queue));
  require(urMemBufferCreate(context, UR_MEM_FLAG_READ_WRITE, kBufferSize, nullptr, &buffer));
}

void OpenCl::breakDriver(const char* function, cl_int code) {
  static void* const driver = dlopen(FAKE_OPENCL, RTLD_NOW);
  ASSERT_NE(driver, nullptr) << dlerror();
  const auto fail = reinterpret_cast<decltype(&fakeOpenClFail)>(dlsym(driver, "fakeOpenClFail"));
  ASSERT_TRUE(fail(function, code)) << "The fake driver has no " << function;
}

void OpenCl::failOnce() const {
  char tooShort = 0;
  EXPECT_EQ(urPlatformGetInfo(platform, UR_PLATFORM_INFO_NAME, 1, &tooShort, nullptr),
            UR_RESULT_ERROR_INVALID_SIZE);
}

void OpenCl::warnOnce() const {
  const ur_queue_properties_t urgent{UR_STRUCTURE_TYPE_QUEUE_PROPERTIES, nullptr,
                                     UR_QUEUE_FLAG_PRIORITY_HIGH};
  ur_queue_handle_t made = nullptr;
  ASSERT_OK(urQueueCreate(context, device, &urgent, &made));
  EXPECT_OK(urQueueRelease(made));
}
