// An OpenCL layer that makes a real driver deny features that it has. Its kernels still build and
// run, as some do on Mesa's rusticl. OPENCL_LAYERS names the layer, and these variables steer it:
//
//   DENY_QUERY     the number of a device query, whose answer loses the bits of DENY_BITS, or all
//   DENY_DEVICE    the index of the one device that denies it, if not every device does
//   DENY_VERSION   what devices give as their version
//   DENY_PLATFORM  the name that any platform but Intel's gives
//   DENY_LISTING   if set, platforms list no device
//   DENY_BUILDS    builds fail if their SPIR-V holds this text
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <string>

#include "../drivers/opencl/layer_entry.hpp"

namespace {

const cl_icd_dispatch* below = nullptr;

cl_ulong numberIn(const char* variable, cl_ulong otherwise) {
  const char* text = std::getenv(variable);
  return text ? std::strtoull(text, nullptr, 0) : otherwise;
}

cl_int answer(const char* text, size_t capacity, void* value, size_t* size) {
  const size_t bytes = std::strlen(text) + 1;
  if (value && capacity < bytes) return CL_INVALID_VALUE;
  if (value) std::memcpy(value, text, bytes);
  if (size) *size = bytes;
  return CL_SUCCESS;
}

bool denies(cl_device_id device) {
  if (!std::getenv("DENY_DEVICE")) return true;
  cl_platform_id platform = nullptr;
  below->clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(void*), &platform, nullptr);
  std::array<cl_device_id, 8> all{};
  below->clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, all.size(), all.data(), nullptr);
  return all.at(numberIn("DENY_DEVICE", 0)) == device;
}

cl_int getDeviceInfo(cl_device_id device, cl_device_info query, size_t capacity, void* value,
                     size_t* size) {
  if (const char* version = std::getenv("DENY_VERSION"); version && query == CL_DEVICE_VERSION)
    return answer(version, capacity, value, size);
  const cl_int code = below->clGetDeviceInfo(device, query, capacity, value, size);
  if (code != CL_SUCCESS || !value || query != numberIn("DENY_QUERY", 0) || !denies(device))
    return code;
  cl_ulong bits = 0;
  const size_t bytes = std::min(capacity, sizeof bits);
  std::memcpy(&bits, value, bytes);
  bits &= ~numberIn("DENY_BITS", CL_ULONG_MAX);
  std::memcpy(value, &bits, bytes);
  return code;
}

cl_int getPlatformInfo(cl_platform_id platform, cl_platform_info query, size_t capacity,
                       void* value, size_t* size) {
  std::array<char, 256> vendor{};
  below->clGetPlatformInfo(platform, CL_PLATFORM_VENDOR, vendor.size(), vendor.data(), nullptr);
  const char* name = std::getenv("DENY_PLATFORM");
  if (name && query == CL_PLATFORM_NAME && !std::string_view(vendor.data()).starts_with("Intel"))
    return answer(name, capacity, value, size);
  return below->clGetPlatformInfo(platform, query, capacity, value, size);
}

cl_int getDeviceIds(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                    cl_device_id* devices, cl_uint* count) {
  if (std::getenv("DENY_LISTING")) return CL_DEVICE_NOT_FOUND;
  return below->clGetDeviceIDs(platform, type, capacity, devices, count);
}

bool isDenied(cl_program program) {
  const char* text = std::getenv("DENY_BUILDS");
  size_t size = 0;
  if (!text || below->clGetProgramInfo(program, CL_PROGRAM_IL, 0, nullptr, &size) != CL_SUCCESS)
    return false;
  std::string il(size, '\0');
  below->clGetProgramInfo(program, CL_PROGRAM_IL, size, il.data(), nullptr);
  return il.find(text) != il.npos;
}

cl_int buildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                    const char* options, void (*notify)(cl_program, void*), void* data) {
  const cl_int code = below->clBuildProgram(program, count, devices, options, notify, data);
  return isDenied(program) ? CL_BUILD_PROGRAM_FAILURE : code;
}

cl_int getBuildInfo(cl_program program, cl_device_id device, cl_program_build_info query,
                    size_t capacity, void* value, size_t* size) {
  const cl_int code = below->clGetProgramBuildInfo(program, device, query, capacity, value, size);
  if (code == CL_SUCCESS && value && query == CL_PROGRAM_BUILD_STATUS && isDenied(program))
    *static_cast<cl_build_status*>(value) = CL_BUILD_ERROR;
  return code;
}

}  // namespace

void intercept(const cl_icd_dispatch* target, cl_icd_dispatch& table) {
  below = target;
  table.clGetDeviceIDs = getDeviceIds;
  table.clGetDeviceInfo = getDeviceInfo;
  table.clGetPlatformInfo = getPlatformInfo;
  table.clBuildProgram = buildProgram;
  table.clGetProgramBuildInfo = getBuildInfo;
}
