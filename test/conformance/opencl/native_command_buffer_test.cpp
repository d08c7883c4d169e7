#include "opencl/native.h"
#include "support/command_buffer.h"

namespace conformance {
namespace {

// cl_khr_command_buffer is provisional: 0.9.5 gave each command a list of properties.
using OldFill = cl_int (*)(void*, cl_command_queue, cl_mem, const void*, size_t, size_t, size_t,
                           cl_uint, const cl_uint*, cl_uint*, void*);
using NewFill = cl_int (*)(void*, cl_command_queue, const void*, cl_mem, const void*, size_t,
                           size_t, size_t, cl_uint, const cl_uint*, cl_uint*, void*);

class NativeCommandTest : public CommandBufferTest {
 protected:
  void SetUp() override {
    CommandBufferTest::SetUp();
    if (GetParam()->backend != UR_BACKEND_OPENCL) skip("the device is not an OpenCL device");
    size_t size = 0;
    clGetDeviceInfo(nativeOf(device), CL_DEVICE_EXTENSIONS_WITH_VERSION, 0, nullptr, &size);
    std::vector<cl_name_version> extensions(size / sizeof(cl_name_version));
    clGetDeviceInfo(nativeOf(device), CL_DEVICE_EXTENSIONS_WITH_VERSION, size, extensions.data(),
                    nullptr);
    for (const cl_name_version& each : extensions) {
      if (std::string_view(each.name) == "cl_khr_command_buffer") version_ = each.version;
    }
    if (version_ == 0) skip("the device lacks cl_khr_command_buffer");
    commands = begin({.inOrder = true});
    data = zeroBuffer();
  }

  // Sets the first half of `data` to 7.
  void fillNatively() {
    void* native = exported<void*>(urCommandBufferGetNativeHandleExp, commands.get());
    void* fill = clGetExtensionFunctionAddressForPlatform(
        nativeInfo<cl_platform_id>(clGetDeviceInfo, nativeOf(device), CL_DEVICE_PLATFORM),
        "clCommandFillBufferKHR");
    ASSERT_NE(fill, nullptr);
    static constexpr uint32_t kSeven = 7;
    if (version_ >= CL_MAKE_VERSION(0, 9, 5)) {
      MUST_CL(reinterpret_cast<NewFill>(fill)(native, nullptr, nullptr, nativeOf(data), &kSeven, 4,
                                              0, kBytes / 2, 0, nullptr, nullptr, nullptr));
    } else {
      MUST_CL(reinterpret_cast<OldFill>(fill)(native, nullptr, nativeOf(data), &kSeven, 4, 0,
                                              kBytes / 2, 0, nullptr, nullptr, nullptr));
    }
  }

  void recordBetweenKernels() {
    recordSlowFill(data, 4);
    MUST(urCommandBufferAppendNativeCommandExp(
        commands,
        [](void* test) { EXPECT_NO_THROW(static_cast<NativeCommandTest*>(test)->fillNatively()); },
        this, nullptr, 0, nullptr, nullptr));
    recordAdd(data, 1);
    finalize();
  }

  static Words halves(uint32_t first, uint32_t second) {
    Words words(kCount / 2, first);
    words.resize(kCount, second);
    return words;
  }

  Mem data;

 private:
  cl_version version_ = 0;
};
DEVICE_SUITE(OpenCLCommandBuffers, NativeCommandTest);

TEST_P(OpenCLCommandBuffers, NativeCommandRunsInItsPlaceOnAnyQueue) {
  const Queue unordered = outOfOrder();
  recordBetweenKernels();
  for (const ur_queue_handle_t on : {queue.get(), unordered.get()}) {
    submit(on, commands);
    wait(submit(on, commands));
    EXPECT_DATA(readBuffer(queue, data), halves(8, 5));
  }
}

TEST_P(OpenCLCommandBuffers, ReleasedWhileANativeCommandIsPending) {
  recordBetweenKernels();
  submit(queue, commands);
  commands.reset();
  EXPECT_DATA(readBuffer(queue, data), halves(8, 5));
}

TEST_P(OpenCLCommandBuffers, WhatIsRecordedOutsideANativeCommandRunsLast) {
  recordSlowFill(data, 4);
  fillNatively();
  finalize();
  run();
  EXPECT_DATA(readBuffer(queue, data), halves(7, 4));
}

}  // namespace
}  // namespace conformance
