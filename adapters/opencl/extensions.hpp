// The extension functions that the adapter uses, and the parsing of extension lists and versions.
#pragma once

#include "opencl/driver.hpp"

namespace urchin::cl {

// Intel's drivers have these two functions, which no OpenCL header declares.
using clGetDeviceFunctionPointerINTEL_fn = cl_int (*)(cl_device_id, cl_program, const char*,
                                                      cl_ulong*);
using clGetDeviceGlobalVariablePointerINTEL_fn = cl_int (*)(cl_device_id, cl_program, const char*,
                                                            size_t*, void**);

#define CL_EXTENSION_FUNCTIONS(X)          \
  X(clCreateBufferWithPropertiesINTEL)     \
  X(clCreateCommandBufferKHR)              \
  X(clEnqueueCommandBufferKHR)             \
  X(clFinalizeCommandBufferKHR)            \
  X(clReleaseCommandBufferKHR)             \
  X(clCreateProgramWithILKHR)              \
  X(clDeviceMemAllocINTEL)                 \
  X(clEnqueueMemFillINTEL)                 \
  X(clEnqueueMemcpyINTEL)                  \
  X(clGetDeviceFunctionPointerINTEL)       \
  X(clGetDeviceGlobalVariablePointerINTEL) \
  X(clGetKernelSuggestedLocalWorkSizeKHR)  \
  X(clGetMemAllocInfoINTEL)                \
  X(clHostMemAllocINTEL)                   \
  X(clMemBlockingFreeINTEL)                \
  X(clMemFreeINTEL)                        \
  X(clSetKernelArgMemPointerINTEL)         \
  X(clSharedMemAllocINTEL)

/// A platform's extension functions. Those that it lacks are null.
struct Extensions {
  explicit Extensions(cl_platform_id platform) {
#define CL_RESOLVE(name) \
  name =                 \
      reinterpret_cast<decltype(name)>(clGetExtensionFunctionAddressForPlatform(platform, #name));
    CL_EXTENSION_FUNCTIONS(CL_RESOLVE)
#undef CL_RESOLVE
  }

#define CL_DECLARE(name) name##_fn name;
  CL_EXTENSION_FUNCTIONS(CL_DECLARE)
#undef CL_DECLARE
};

inline Status lacks(const char* what) {
  return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE, "the OpenCL driver lacks {}", what);
}

#define CL_EXTENSION_CALL(extensions, function, ...)                               \
  ((extensions).function                                                           \
       ? ::urchin::cl::Call().check((extensions).function(__VA_ARGS__), #function) \
       : ::urchin::cl::lacks(#function))

/// Whether the space-separated list `names` contains `name`.
inline bool listContains(std::string_view names, std::string_view name) {
  return format(" {} ", names).find(format(" {} ", name)) != std::string::npos;
}

/// Returns 120 for "OpenCL 1.2 ...", and 0 for a text of any other form.
inline int versionIn(std::string_view text) {
  if (!text.starts_with("OpenCL ") || text.size() < 10 || text[8] != '.') return 0;
  if (text[7] < '0' || text[7] > '9' || text[9] < '0' || text[9] > '9') return 0;
  return (text[7] - '0') * 100 + (text[9] - '0') * 10;
}

inline constexpr char kUsmExtension[] = "cl_intel_unified_shared_memory";

}  // namespace urchin::cl
