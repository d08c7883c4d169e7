/* An OpenCL driver that is the double in the file DOUBLE, except that SLOT first does FAULT. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <signal.h>
#include <unistd.h>

/* Tests define all three. */
#ifndef SLOT
#define DOUBLE "libfake_opencl.so"
#define SLOT clFinish
#define FAULT raise(SIGSEGV)
#endif

static cl_int (*original)(void*, void*, void*, void*, void*, void*);

/* Only a function of at most six arguments may get past its fault. */
static cl_int spoilt(void* a, void* b, void* c, void* d, void* e, void* f) {
  FAULT;
  return original(a, b, c, d, e, f);
}

void* clGetExtensionFunctionAddress(const char* name) {
  void* (*lookUp)(const char*) = dlsym(dlopen(DOUBLE, RTLD_NOW), "clGetExtensionFunctionAddress");
  cl_platform_id platform = NULL;
  ((clIcdGetPlatformIDsKHR_fn)lookUp("clIcdGetPlatformIDsKHR"))(1, &platform, NULL);
  cl_icd_dispatch* table = *(cl_icd_dispatch**)platform;
  if (!original) original = (void*)table->SLOT;
  table->SLOT = (void*)spoilt;
  return lookUp(name);
}
