/* An OpenCL driver that is the double in the file DOUBLE, except that SLOT does FAULT and succeeds.
 */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <signal.h>
#include <unistd.h>

static cl_int spoilt(void) {
  FAULT;
  return CL_SUCCESS;
}

void* clGetExtensionFunctionAddress(const char* name) {
  void* (*lookUp)(const char*) = dlsym(dlopen(DOUBLE, RTLD_NOW), "clGetExtensionFunctionAddress");
  cl_platform_id platform = NULL;
  ((clIcdGetPlatformIDsKHR_fn)lookUp("clIcdGetPlatformIDsKHR"))(1, &platform, NULL);
  (*(cl_icd_dispatch**)platform)->SLOT = (void*)spoilt;
  return lookUp(name);
}
