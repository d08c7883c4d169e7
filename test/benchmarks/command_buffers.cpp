// A chain of small kernels, submitted and waited for: as our replayed command buffer, and as the
// OpenCL driver's own. Both use the first OpenCL device and the same native queue.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <benchmark/benchmark.h>

#include "first_device.hpp"
#include "must.hpp"

namespace {

constexpr size_t kItems = 64;

struct Bench {
  Bench() {
    must(urLoaderInit(0, nullptr));
    device = firstDeviceOf(UR_BACKEND_OPENCL);
    must(urDeviceGetInfo(device, UR_DEVICE_INFO_PLATFORM, sizeof(void*),
                         static_cast<void*>(&platform), nullptr));
    must(urContextCreate(1, &device, nullptr, &context));
    must(urQueueCreate(context, device, nullptr, &queue));

    const char* source = "kernel void count(global uint* data) { ++data[get_global_id(0)]; }";
    cl_program native = clCreateProgramWithSource(
        nativeOf<cl_context>(urContextGetNativeHandle, context), 1, &source, nullptr, nullptr);
    ur_program_handle_t program = nullptr;
    must(urProgramCreateWithNativeHandle(reinterpret_cast<ur_native_handle_t>(native), context,
                                         nullptr, &program));
    must(urProgramBuild(context, program, nullptr));
    must(urKernelCreate(program, "count", &kernel));
    ur_mem_handle_t data = nullptr;
    must(urMemBufferCreate(context, UR_MEM_FLAG_READ_WRITE, kItems * 4, nullptr, &data));
    must(urKernelSetArgMemObj(kernel, 0, nullptr, data));
  }

  // The extension is provisional, and headers disagree on its types but not on these arguments.
  template <class Result, class... Arguments>
  auto extension(const char* name) const {
    return reinterpret_cast<Result (*)(Arguments...)>(clGetExtensionFunctionAddressForPlatform(
        nativeOf<cl_platform_id>(urPlatformGetNativeHandle, platform), name));
  }

  ur_platform_handle_t platform = nullptr;
  ur_device_handle_t device = nullptr;
  ur_context_handle_t context = nullptr;
  ur_queue_handle_t queue = nullptr;
  ur_kernel_handle_t kernel = nullptr;
};

const Bench& bench() {
  static const Bench kBench;
  return kBench;
}

void replayed(benchmark::State& state) {
  const Bench& on = bench();
  const ur_exp_command_buffer_desc_t desc{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC, nullptr, false,
                                          true, false};
  ur_exp_command_buffer_handle_t buffer = nullptr;
  must(urCommandBufferCreateExp(on.context, on.device, &desc, &buffer));
  const size_t offset = 0;
  for (int i = 0; i < state.range(0); ++i) {
    must(urCommandBufferAppendKernelLaunchExp(buffer, on.kernel, 1, &offset, &kItems, &kItems, 0,
                                              nullptr, 0, nullptr, 0, nullptr, nullptr, nullptr,
                                              nullptr));
  }
  must(urCommandBufferFinalizeExp(buffer));
  for ([[maybe_unused]] auto round : state) {
    must(urEnqueueCommandBufferExp(on.queue, buffer, 0, nullptr, nullptr));
    must(urQueueFinish(on.queue));
  }
  must(urCommandBufferReleaseExp(buffer));
}

void drivers(benchmark::State& state) {
  using Pointer = const void*;
  const Bench& on = bench();
  const auto create =
      on.extension<void*, cl_uint, Pointer, Pointer, cl_int*>("clCreateCommandBufferKHR");
  if (!create) return state.SkipWithError("the driver has no cl_khr_command_buffer");
  const auto append =
      on.extension<cl_int, void*, Pointer, Pointer, cl_kernel, cl_uint, Pointer, Pointer, Pointer,
                   cl_uint, Pointer, Pointer, Pointer>("clCommandNDRangeKernelKHR");
  const auto enqueue = on.extension<cl_int, cl_uint, Pointer, void*, cl_uint, Pointer, Pointer>(
      "clEnqueueCommandBufferKHR");
  auto* queue = nativeOf<cl_command_queue>(urQueueGetNativeHandle, on.queue, nullptr);
  cl_int code = CL_SUCCESS;
  void* buffer = create(1, static_cast<Pointer>(&queue), nullptr, &code);
  must(code);
  for (int i = 0; i < state.range(0); ++i) {
    must(append(buffer, nullptr, nullptr, nativeOf<cl_kernel>(urKernelGetNativeHandle, on.kernel),
                1, nullptr, &kItems, &kItems, 0, nullptr, nullptr, nullptr));
  }
  must(on.extension<cl_int, void*>("clFinalizeCommandBufferKHR")(buffer));
  for ([[maybe_unused]] auto round : state) {
    must(enqueue(0, nullptr, buffer, 0, nullptr, nullptr));
    must(clFinish(queue));
  }
  must(on.extension<cl_int, void*>("clReleaseCommandBufferKHR")(buffer));
}

BENCHMARK(replayed)->Arg(10)->Arg(100)->UseRealTime()->Unit(benchmark::kMicrosecond);
BENCHMARK(drivers)->Arg(10)->Arg(100)->UseRealTime()->Unit(benchmark::kMicrosecond);

}  // namespace

BENCHMARK_MAIN();
