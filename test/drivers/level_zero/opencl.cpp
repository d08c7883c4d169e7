#include "opencl.hpp"

#include "call.hpp"

namespace ze_driver {
namespace {

OpenCl openCpuDriver() {
  cl_platform_id platforms[32];
  cl_uint count = 0;
  if (clGetPlatformIDs(std::size(platforms), platforms, &count) != CL_SUCCESS) count = 0;
  for (cl_uint i = 0; i < count && i < std::size(platforms); ++i) {
    OpenCl cl{};
    if (clText(clGetPlatformInfo, platforms[i], CL_PLATFORM_NAME) != "Intel(R) OpenCL" ||
        clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_CPU, 1, &cl.device, nullptr) != CL_SUCCESS)
      continue;
    cl_int code = CL_SUCCESS;
    cl.context = clCreateContext(nullptr, 1, &cl.device, nullptr, nullptr, &code);
    checkCl(code, "clCreateContext");
    const auto resolve = [&]<class Function>(Function& function, const char* name) {
      function =
          reinterpret_cast<Function>(clGetExtensionFunctionAddressForPlatform(platforms[i], name));
      if (!function) refuse(ZE_RESULT_ERROR_UNINITIALIZED, "the OpenCL driver lacks %s", name);
    };
    resolve(cl.globalPointer, "clGetDeviceGlobalVariablePointerINTEL");
    resolve(cl.functionPointer, "clGetDeviceFunctionPointerINTEL");
    return cl;
  }
  misuse(ZE_RESULT_ERROR_UNINITIALIZED,
         "Intel's OpenCL CPU driver was not found; OCL_ICD_VENDORS must list it");
}

}  // namespace

const OpenCl& openCl() {
  static const OpenCl opened = openCpuDriver();
  return opened;
}

cl_command_queue threadQueue() {
  thread_local cl_command_queue queue = nullptr;
  cl_int code = CL_SUCCESS;
  if (!queue)
    queue = clCreateCommandQueueWithProperties(openCl().context, openCl().device, nullptr, &code);
  checkCl(code, "clCreateCommandQueueWithProperties");
  return queue;
}

void checkCl(cl_int code, const char* function) {
  if (code != CL_SUCCESS) refuse(ZE_RESULT_ERROR_UNKNOWN, "OpenCL's %s gave %d", function, code);
}

}  // namespace ze_driver
