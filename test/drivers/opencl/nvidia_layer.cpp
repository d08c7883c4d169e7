// An OpenCL layer that gives another driver NVIDIA's name, and the faults that were seen in
// NVIDIA's driver 580.
#define CL_TARGET_OPENCL_VERSION 300
#include <cstring>

#include "layer_entry.hpp"

namespace {

const cl_icd_dispatch* below = nullptr;

cl_int getPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t capacity, void* value,
                       size_t* size) {
  constexpr char kVendor[] = "NVIDIA Corporation";
  if (name != CL_PLATFORM_VENDOR)
    return below->clGetPlatformInfo(platform, name, capacity, value, size);
  if (value && capacity < sizeof kVendor) return CL_INVALID_VALUE;
  if (value) std::memcpy(value, kVendor, sizeof kVendor);
  if (size) *size = sizeof kVendor;
  return CL_SUCCESS;
}

/// A marker has no start or end.
cl_int getProfilingInfo(cl_event event, cl_profiling_info name, size_t capacity, void* value,
                        size_t* size) {
  const cl_int code = below->clGetEventProfilingInfo(event, name, capacity, value, size);
  cl_command_type type = 0;
  below->clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, nullptr);
  if (code == CL_SUCCESS && value && name >= CL_PROFILING_COMMAND_START &&
      (type == CL_COMMAND_MARKER || type == CL_COMMAND_BARRIER))
    *static_cast<cl_ulong*>(value) = 0;
  return code;
}

/// No size is too large.
cl_mem createBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* code) {
  return below->clCreateBuffer(context, flags, size >> 40 ? 1 : size, host, code);
}

}  // namespace

void intercept(const cl_icd_dispatch* target, cl_icd_dispatch& table) {
  below = target;
  table.clGetPlatformInfo = getPlatformInfo;
  table.clGetEventProfilingInfo = getProfilingInfo;
  table.clCreateBuffer = createBuffer;
}
