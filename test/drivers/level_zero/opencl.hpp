// Intel's OpenCL CPU driver, which compiles and runs the kernels and stores the images.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include <memory>
#include <string>
#include <vector>

namespace ze_driver {

struct OpenCl {
  cl_device_id device;
  cl_context context;
  cl_int (*globalPointer)(cl_device_id, cl_program, const char*, size_t*, void**);
  cl_int (*functionPointer)(cl_device_id, cl_program, const char*, cl_ulong*);
};

/// Refuses the call if that driver is not installed.
const OpenCl& openCl();
/// An in-order queue for this thread alone. Releasing one can deadlock, so none ever is.
cl_command_queue threadQueue();
void checkCl(cl_int code, const char* function);

template <class T>
T clDeviceInfo(cl_device_info name) {
  T value{};
  clGetDeviceInfo(openCl().device, name, sizeof value, &value, nullptr);
  return value;
}

/// The text that a clGet...Info function gives for the leading arguments.
std::string clText(auto query, auto... arguments) {
  size_t size = 0;
  if (query(arguments..., 0, nullptr, &size) != CL_SUCCESS) return "";
  std::vector<char> text(size + 1);
  query(arguments..., size, text.data(), nullptr);
  return text.data();
}

struct ClRelease {
  void operator()(cl_program program) const { clReleaseProgram(program); }
  void operator()(cl_kernel kernel) const { clReleaseKernel(kernel); }
  void operator()(cl_mem image) const { clReleaseMemObject(image); }
  void operator()(cl_sampler sampler) const { clReleaseSampler(sampler); }
};

template <class Handle>
using ClOwned = std::unique_ptr<std::remove_pointer_t<Handle>, ClRelease>;

}  // namespace ze_driver
