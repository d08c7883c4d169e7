#pragma once

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl.h>

#include "support/fixture.h"

#define MUST_CL(call) ::conformance::mustCl((call), #call)

namespace conformance {

inline void mustCl(cl_int code, const std::string& call) {
  if (code != CL_SUCCESS) fail(call + " returned " + std::to_string(code));
}

// Calls a clCreate… function.
template <class Function, class... Arguments>
auto create(Function function, Arguments... arguments) {
  cl_int code = CL_SUCCESS;
  auto object = function(arguments..., &code);
  mustCl(code, "an OpenCL constructor");
  return object;
}

// Calls a clGet…Info function.
template <class T, class Function, class Object>
T nativeInfo(Function function, Object object, cl_uint name) {
  T value{};
  MUST_CL(function(object, name, sizeof value, &value, nullptr));
  return value;
}

inline ur_native_handle_t toHandle(void* native) {
  return reinterpret_cast<ur_native_handle_t>(native);
}

// Calls a ur…GetNativeHandle function.
template <class Native, class Function, class... Arguments>
Native exported(Function function, Arguments... arguments) {
  ur_native_handle_t handle = 0;
  MUST(function(arguments..., &handle));
  return reinterpret_cast<Native>(handle);
}

inline cl_context nativeOf(ur_context_handle_t context) {
  return exported<cl_context>(urContextGetNativeHandle, context);
}
inline cl_device_id nativeOf(ur_device_handle_t device) {
  return exported<cl_device_id>(urDeviceGetNativeHandle, device);
}
inline cl_event nativeOf(ur_event_handle_t event) {
  return exported<cl_event>(urEventGetNativeHandle, event);
}
inline cl_kernel nativeOf(ur_kernel_handle_t kernel) {
  return exported<cl_kernel>(urKernelGetNativeHandle, kernel);
}
inline cl_mem nativeOf(ur_mem_handle_t memory) {
  return exported<cl_mem>(urMemGetNativeHandle, memory, nullptr);
}
inline cl_program nativeOf(ur_program_handle_t program) {
  return exported<cl_program>(urProgramGetNativeHandle, program);
}
inline cl_command_queue nativeOf(ur_queue_handle_t queue) {
  return exported<cl_command_queue>(urQueueGetNativeHandle, queue, nullptr);
}

class OpenCLTest : public DeviceTest {
 protected:
  void SetUp() override {
    DeviceTest::SetUp();
    if (GetParam()->backend != UR_BACKEND_OPENCL) skip("the device is not an OpenCL device");
  }

  // Takes over the caller's reference.
  Event adopt(cl_event native) {
    const ur_event_native_properties_t owned{UR_STRUCTURE_TYPE_EVENT_NATIVE_PROPERTIES, nullptr,
                                             true};
    Event event;
    MUST(urEventCreateWithNativeHandle(toHandle(native), context, &owned, event.out()));
    return event;
  }
};

}  // namespace conformance
