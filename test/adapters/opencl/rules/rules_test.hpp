// The fixture of the tests that run on the strict layer.
#pragma once

#include <dlfcn.h>

#include "opencl/native.h"
#include "opencl/strict_layer.hpp"
#include "support/pool.h"

namespace conformance {

using enum strict_layer::Persona;

inline const strict_layer::Controls& layer() {
  const char* path = getenv("OPENCL_LAYERS");
  void* function = dlsym(dlopen(path, RTLD_NOW | RTLD_NOLOAD), "strictLayerControls");
  if (!function) fail("OPENCL_LAYERS does not name the strict layer");
  return *reinterpret_cast<const strict_layer::Controls* (*)()>(function)();
}

inline ur_device_handle_t deviceLike(strict_layer::Persona persona) {
  return targets().at(persona)->device;
}

/// Fails the test if the strict layer saw the adapter break a rule of OpenCL.
class RulesTest : public testing::Test {
 protected:
  static constexpr size_t kCount = 64, kBytes = kCount * sizeof(uint32_t);

  void TearDown() override {
    dropContext();
    layer().refuseEmptyLists(false);
    layer().limitSvm(SIZE_MAX, nullptr);
    EXPECT_STREQ(layer().takeViolations(), "");
  }

  /// Makes a context of these devices, and a queue on the last.
  void use(std::initializer_list<strict_layer::Persona> personas) {
    dropContext();
    std::vector<ur_device_handle_t> devices;
    for (const auto persona : personas) devices.push_back(device = deviceLike(persona));
    context = makeContext(devices);
    queue = makeQueue(context, device);
  }

  void dropContext() {
    if (queue) EXPECT_SUCCESS(urQueueFinish(queue));
    queue.reset();
    program_.reset();
    context.reset();
  }

  Kernel kernel(const char* name) {
    if (!program_) program_ = buildProgram(context, device, "basic");
    return makeKernel(program_, name);
  }

  static void allowIndirectAccess(ur_kernel_handle_t kernel, ur_bool_t allow = true) {
    MUST(urKernelSetExecInfo(kernel, UR_KERNEL_EXEC_INFO_USM_INDIRECT_ACCESS, sizeof allow, nullptr,
                             &allow));
  }

  ur_adapter_handle_t adapter = targets().at(0)->adapter;
  ur_device_handle_t device = nullptr;
  Context context;
  Queue queue;

 private:
  Program program_;
};

/// An event that the test completes.
class Gate {
 public:
  explicit Gate(ur_context_handle_t context)
      : native_(create(clCreateUserEvent, nativeOf(context))) {
    MUST(urEventCreateWithNativeHandle(toHandle(native_), context, nullptr, event_.out()));
  }
  Gate(const Gate&) = delete;
  ~Gate() { open(); }

  operator ur_event_handle_t() const { return event_; }
  void open() {
    if (!native_) return;
    EXPECT_EQ(clSetUserEventStatus(native_, CL_COMPLETE), CL_SUCCESS);
    clReleaseEvent(std::exchange(native_, nullptr));
  }

 private:
  cl_event native_;
  Event event_;
};

}  // namespace conformance
