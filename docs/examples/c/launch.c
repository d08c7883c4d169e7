// Launches a kernel through the C API, checks its result, then makes a mistake to show the
// explanation arriving in a logger callback. With Urchin installed in P:
//
//   cc -std=c99 launch.c -IP/include -LP/lib -lur_loader -lOpenCL -o launch
//   P/bin/urchin run --log quiet -- ./launch
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <ur_api.h>

enum { kCount = 1024, kMostHandles = 16 };

static void require(bool condition, const char* what) {
  if (condition) return;
  fprintf(stderr, "launch: failed: %s\n", what);
  exit(EXIT_FAILURE);
}

// The callback has already said why a call failed.
#define CHECK(call) require((call) == UR_RESULT_SUCCESS, #call)

static void onRecord(ur_logger_level_t level, const char* message, void* errorCount) {
  printf("The callback got: %s\n", message);
  if (level == UR_LOGGER_LEVEL_ERROR) ++*(int*)errorCount;
}

static ur_adapter_handle_t openclAdapter(void) {
  ur_adapter_handle_t adapters[kMostHandles];
  ur_adapter_handle_t found = NULL;
  uint32_t count = 0;
  CHECK(urAdapterGet(kMostHandles, adapters, &count));
  for (uint32_t i = 0; i < count && i < kMostHandles; ++i) {
    ur_backend_t backend;
    CHECK(urAdapterGetInfo(adapters[i], UR_ADAPTER_INFO_BACKEND, sizeof backend, &backend, NULL));
    if (backend == UR_BACKEND_OPENCL && !found) {
      found = adapters[i];
    } else {
      CHECK(urAdapterRelease(adapters[i]));
    }
  }
  require(found != NULL, "finding the OpenCL adapter; UR_LOG=debug shows the search");
  return found;
}

static ur_device_handle_t firstDevice(ur_adapter_handle_t adapter) {
  ur_platform_handle_t platforms[kMostHandles];
  ur_device_handle_t device = NULL;
  uint32_t count = 0;
  CHECK(urPlatformGet(adapter, kMostHandles, platforms, &count));
  for (uint32_t i = 0; i < count && i < kMostHandles && !device; ++i) {
    uint32_t devices = 0;
    CHECK(urDeviceGet(platforms[i], UR_DEVICE_TYPE_ALL, 1, &device, &devices));
  }
  require(device != NULL, "finding a device; install an OpenCL driver such as pocl-opencl-icd");
  return device;
}

// The API takes SPIR-V, which some drivers don't. Every driver builds OpenCL C, and the API can
// adopt the result.
static ur_program_handle_t buildProgram(ur_context_handle_t context, const char* source) {
  ur_native_handle_t nativeContext;
  CHECK(urContextGetNativeHandle(context, &nativeContext));
  cl_program native = clCreateProgramWithSource((cl_context)nativeContext, 1, &source, NULL, NULL);
  require(native && clBuildProgram(native, 0, NULL, "", NULL, NULL) == CL_SUCCESS, "the build");

  const ur_program_native_properties_t properties = {
      .stype = UR_STRUCTURE_TYPE_PROGRAM_NATIVE_PROPERTIES, .isNativeHandleOwned = true};
  ur_program_handle_t program;
  CHECK(
      urProgramCreateWithNativeHandle((ur_native_handle_t)native, context, &properties, &program));
  return program;
}

static void squareOnDevice(ur_context_handle_t context, ur_queue_handle_t queue,
                           ur_mem_handle_t buffer) {
  ur_program_handle_t program = buildProgram(
      context, "kernel void square(global int* out) { int i = get_global_id(0); out[i] = i * i; }");
  ur_kernel_handle_t kernel;
  const size_t size = kCount;
  CHECK(urKernelCreate(program, "square", &kernel));
  CHECK(urKernelSetArgMemObj(kernel, 0, NULL, buffer));
  CHECK(urEnqueueKernelLaunch(queue, kernel, 1, NULL, &size, NULL, 0, NULL, 0, NULL, NULL));
  CHECK(urKernelRelease(kernel));
  CHECK(urProgramRelease(program));
}

int main(void) {
  int errorCount = 0;
  CHECK(urLoaderInit(0, NULL));
  ur_adapter_handle_t adapter = openclAdapter();
  CHECK(urAdapterSetLoggerCallback(adapter, onRecord, &errorCount, UR_LOGGER_LEVEL_WARN));

  char name[1024];
  ur_device_handle_t device = firstDevice(adapter);
  CHECK(urDeviceGetInfo(device, UR_DEVICE_INFO_NAME, sizeof name, name, NULL));
  printf("Device: %s\n", name);

  int squares[kCount];
  ur_context_handle_t context;
  ur_queue_handle_t queue;
  ur_mem_handle_t buffer;
  CHECK(urContextCreate(1, &device, NULL, &context));
  CHECK(urQueueCreate(context, device, NULL, &queue));
  CHECK(urMemBufferCreate(context, UR_MEM_FLAG_READ_WRITE, sizeof squares, NULL, &buffer));
  squareOnDevice(context, queue, buffer);
  CHECK(urEnqueueMemBufferRead(queue, buffer, true, 0, sizeof squares, squares, 0, NULL, NULL));
  for (int i = 0; i < kCount; ++i) require(squares[i] == i * i, "the check of the result");
  printf("All %d squares are right.\n", kCount);

  printf("Now reading past the end of the buffer, on purpose.\n");
  const ur_result_t result =
      urEnqueueMemBufferRead(queue, buffer, true, 16, sizeof squares, squares, 0, NULL, NULL);
  require(result == UR_RESULT_ERROR_INVALID_SIZE && errorCount == 1, "getting one error record");

  CHECK(urMemRelease(buffer));
  CHECK(urQueueRelease(queue));
  CHECK(urContextRelease(context));
  CHECK(urAdapterRelease(adapter));
  CHECK(urLoaderTearDown());
  return EXIT_SUCCESS;
}
