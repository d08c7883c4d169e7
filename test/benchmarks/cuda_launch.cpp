// What the CUDA adapter adds to a command: the same work through the UR API and through the
// driver's own, on the first GPU. Every case checks that all of its work was done.
#include <benchmark/benchmark.h>
#include <cuda.h>
#include <dlfcn.h>
#include <ur_api.h>

#include <array>
#include <cstdlib>
#include <iostream>
#include <source_location>
#include <string>

#include "first_device.hpp"

namespace {

constexpr char kPtx[] = R"(
.version 7.0
.target sm_50
.address_size 64
.visible .entry count(.param .u64 counter) {
  .reg .b32 %r<2>;
  .reg .b64 %rd<2>;
  ld.param.u64 %rd0, [counter];
  cvta.to.global.u64 %rd1, %rd0;
  ld.global.u32 %r0, [%rd1];
  add.s32 %r1, %r0, 1;
  st.global.u32 [%rd1], %r1;
  ret;
}
)";

// The device's memory is two blocks. The kernel counts in the first, and a copy goes to the second.
constexpr size_t kBlockBytes = 64;
using Memory = std::array<std::array<uint32_t, kBlockBytes / sizeof(uint32_t)>, 2>;

constexpr int kGraphKernels = 10;
// Few enough that the driver does not make the host wait for room in a stream.
constexpr int kBatch = 200;

[[noreturn]] void quit(const std::string& reason) {
  std::cerr << reason << "\n";
  std::exit(1);
}

void must(int code, std::source_location where = std::source_location::current()) {
  if (code != 0)
    quit("line " + std::to_string(where.line()) + " failed with " + std::to_string(code));
}

template <class Function>
Function* driverFunction(const char* name) {
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  void* function = driver ? dlsym(driver, name) : nullptr;
  if (!function) quit(dlerror());
  return reinterpret_cast<Function*>(function);
}

// cuda.h gives some names a version suffix, which must reach the string too.
#define QUOTED(name) #name
#define CALL_DRIVER(name, ...)                                                   \
  do {                                                                           \
    static auto* const kFunction = driverFunction<decltype(name)>(QUOTED(name)); \
    must(kFunction(__VA_ARGS__));                                                \
  } while (false)

class Driver {
 public:
  Driver() {
    CALL_DRIVER(cuInit, 0);
    CUdevice device = 0;
    CALL_DRIVER(cuDeviceGet, &device, 0);
    CUcontext context = nullptr;
    CALL_DRIVER(cuDevicePrimaryCtxRetain, &context, device);
    CALL_DRIVER(cuCtxSetCurrent, context);
    CALL_DRIVER(cuStreamCreateWithPriority, &stream_, CU_STREAM_NON_BLOCKING, 0);
    CALL_DRIVER(cuEventCreate, &event_, CU_EVENT_DISABLE_TIMING);
    CALL_DRIVER(cuMemAlloc, &memory_, sizeof(Memory));
    CUmodule module = nullptr;
    CALL_DRIVER(cuModuleLoadDataEx, &module, kPtx, 0, nullptr, nullptr);
    CALL_DRIVER(cuModuleGetFunction, &kernel_, module, "count");
    recordGraph();
  }

  void launch() {
    CALL_DRIVER(cuLaunchKernel, kernel_, 1, 1, 1, 1, 1, 1, 0, stream_, arguments_, nullptr);
  }

  void launchWithEvent() {
    launch();
    CALL_DRIVER(cuEventRecord, event_, stream_);
  }

  void copy() { CALL_DRIVER(cuMemcpyAsync, memory_ + kBlockBytes, memory_, kBlockBytes, stream_); }
  void replay() { CALL_DRIVER(cuGraphLaunch, graph_, stream_); }
  void wait() { CALL_DRIVER(cuStreamSynchronize, stream_); }
  void clear() { CALL_DRIVER(cuMemsetD8Async, memory_, 0, sizeof(Memory), stream_); }

  Memory read() {
    Memory memory{};
    CALL_DRIVER(cuMemcpyAsync, reinterpret_cast<CUdeviceptr>(&memory), memory_, sizeof memory,
                stream_);
    wait();
    return memory;
  }

 private:
  void recordGraph() {
    CUgraph graph = nullptr;
    CALL_DRIVER(cuGraphCreate, &graph, 0);
    const CUDA_KERNEL_NODE_PARAMS launch{kernel_, 1, 1, 1, 1, 1, 1, 0, arguments_};
    CUgraphNode last = nullptr;
    for (int i = 0; i < kGraphKernels; ++i) {
      CUgraphNode previous = last;
      CALL_DRIVER(cuGraphAddKernelNode, &last, graph, previous ? &previous : nullptr,
                  previous ? 1 : 0, &launch);
    }
    CALL_DRIVER(cuGraphInstantiateWithFlags, &graph_, graph, 0);
  }

  CUstream stream_ = nullptr;
  CUevent event_ = nullptr;
  CUdeviceptr memory_ = 0;
  void* arguments_[1] = {&memory_};
  CUfunction kernel_ = nullptr;
  CUgraphExec graph_ = nullptr;
};

ur_device_handle_t firstCudaDevice() {
  must(urLoaderInit(0, nullptr));
  if (ur_device_handle_t device = firstDeviceOf(UR_BACKEND_CUDA)) return device;
  quit("there is no CUDA device; `urchin doctor` says why");
}

class Urchin {
 public:
  Urchin() {
    must(urContextCreate(1, &device_, nullptr, &context_));
    must(urQueueCreate(context_, device_, nullptr, &queue_));
    must(urUSMDeviceAlloc(context_, device_, nullptr, nullptr, sizeof(Memory), &memory_));
    const auto* binary = reinterpret_cast<const uint8_t*>(kPtx);
    size_t length = sizeof kPtx;
    ur_program_handle_t program = nullptr;
    must(urProgramCreateWithBinary(context_, 1, &device_, &length, &binary, nullptr, &program));
    must(urProgramBuild(context_, program, nullptr));
    must(urKernelCreate(program, "count", &kernel_));
    must(urKernelSetArgPointer(kernel_, 0, nullptr, memory_));
    recordGraph();
  }

  // libsycl sets the arguments for every launch.
  void launch(ur_event_handle_t* event = nullptr) {
    must(urKernelSetArgPointer(kernel_, 0, nullptr, memory_));
    must(urEnqueueKernelLaunch(queue_, kernel_, 1, &kZero, &kOne, &kOne, 0, nullptr, 0, nullptr,
                               event));
  }

  void launchWithEvent() {
    ur_event_handle_t event = nullptr;
    launch(&event);
    must(urEventRelease(event));
  }

  void copy() {
    must(urEnqueueUSMMemcpy(queue_, false, static_cast<char*>(memory_) + kBlockBytes, memory_,
                            kBlockBytes, 0, nullptr, nullptr));
  }

  void replay() { must(urEnqueueCommandBufferExp(queue_, graph_, 0, nullptr, nullptr)); }
  void wait() { must(urQueueFinish(queue_)); }

  void clear() {
    must(urEnqueueUSMFill(queue_, memory_, 1, &kZero, sizeof(Memory), 0, nullptr, nullptr));
  }

  Memory read() {
    Memory memory{};
    must(urEnqueueUSMMemcpy(queue_, true, &memory, memory_, sizeof memory, 0, nullptr, nullptr));
    return memory;
  }

 private:
  static constexpr size_t kZero = 0;
  static constexpr size_t kOne = 1;

  void recordGraph() {
    const ur_exp_command_buffer_desc_t inOrder{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC, nullptr,
                                               false, true, false};
    must(urCommandBufferCreateExp(context_, device_, &inOrder, &graph_));
    for (int i = 0; i < kGraphKernels; ++i) {
      must(urCommandBufferAppendKernelLaunchExp(graph_, kernel_, 1, &kZero, &kOne, &kOne, 0,
                                                nullptr, 0, nullptr, 0, nullptr, nullptr, nullptr,
                                                nullptr));
    }
    must(urCommandBufferFinalizeExp(graph_));
  }

  ur_device_handle_t device_ = firstCudaDevice();
  ur_context_handle_t context_ = nullptr;
  ur_queue_handle_t queue_ = nullptr;
  void* memory_ = nullptr;
  ur_kernel_handle_t kernel_ = nullptr;
  ur_exp_command_buffer_handle_t graph_ = nullptr;
};

template <class Api>
Api& cleared() {
  static Api api;
  api.clear();
  api.wait();
  return api;
}

// Times what the host spends in step(). The device catches up between batches, off the clock.
template <class Api, class Step>
void measure(benchmark::State& state, Api& api, Step step) {
  while (state.KeepRunningBatch(kBatch)) {
    for (int i = 0; i < kBatch; ++i) step();
    state.PauseTiming();
    api.wait();
    state.ResumeTiming();
  }
}

void checkCount(uint32_t count, int64_t expected) {
  if (count != expected)
    quit("the device counted " + std::to_string(count) + ", not " + std::to_string(expected));
}

template <class Api>
void launch(benchmark::State& state) {
  Api& api = cleared<Api>();
  measure(state, api, [&] { api.launch(); });
  checkCount(api.read()[0][0], state.iterations());
}

template <class Api>
void launchWithEvent(benchmark::State& state) {
  Api& api = cleared<Api>();
  measure(state, api, [&] { api.launchWithEvent(); });
  checkCount(api.read()[0][0], state.iterations());
}

template <class Api>
void launchAndWait(benchmark::State& state) {
  Api& api = cleared<Api>();
  measure(state, api, [&] {
    api.launch();
    api.wait();
  });
  checkCount(api.read()[0][0], state.iterations());
}

template <class Api>
void copy64Bytes(benchmark::State& state) {
  Api& api = cleared<Api>();
  api.launch();
  measure(state, api, [&] { api.copy(); });
  checkCount(api.read()[1][0], 1);
}

template <class Api>
void replayGraphAndWait(benchmark::State& state) {
  Api& api = cleared<Api>();
  measure(state, api, [&] {
    api.replay();
    api.wait();
  });
  checkCount(api.read()[0][0], state.iterations() * kGraphKernels);
}

#define ON_BOTH(name)                                                    \
  BENCHMARK(name<Urchin>)->UseRealTime()->Unit(benchmark::kMicrosecond); \
  BENCHMARK(name<Driver>)->UseRealTime()->Unit(benchmark::kMicrosecond)

ON_BOTH(launch);
ON_BOTH(launchWithEvent);
ON_BOTH(launchAndWait);
ON_BOTH(copy64Bytes);
ON_BOTH(replayGraphAndWait);

}  // namespace

BENCHMARK_MAIN();
