// The same commands through the UR API and through CUDA's driver, on the first GPU.
#pragma once

#include <ur_api.h>

#include <array>
#include <cstdlib>
#include <iostream>
#include <source_location>
#include <string>

#include "../drivers/cuda/by_name.hpp"
#include "first_device.hpp"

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

enum class Place { Device, Pinned };

[[noreturn]] inline void quit(const std::string& reason) {
  std::cerr << reason << "\n";
  std::exit(1);
}

inline void must(int code, std::source_location where = std::source_location::current()) {
  if (code != 0)
    quit("line " + std::to_string(where.line()) + " failed with " + std::to_string(code));
}

#define CALL_DRIVER(name, ...) must(DRIVER(name)(__VA_ARGS__))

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
    graph_ = recordGraph();
    CUmemPoolProps properties{CU_MEM_ALLOCATION_TYPE_PINNED};
    properties.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
    CALL_DRIVER(cuMemPoolCreate, &pool_, &properties);
  }

  static void* allocate(Place place, size_t size) {
    void* memory = nullptr;
    if (place == Place::Pinned)
      CALL_DRIVER(cuMemHostAlloc, &memory, size, 0);
    else
      CALL_DRIVER(cuMemAlloc, reinterpret_cast<CUdeviceptr*>(&memory), size);
    return memory;
  }

  static void free(Place place, void* memory) {
    if (place == Place::Pinned)
      CALL_DRIVER(cuMemFreeHost, memory);
    else
      CALL_DRIVER(cuMemFree, reinterpret_cast<CUdeviceptr>(memory));
  }

  void allocateAndFreeInOrder(size_t size) {
    CUdeviceptr memory = 0;
    CALL_DRIVER(cuMemAllocFromPoolAsync, &memory, size, pool_, stream_);
    CALL_DRIVER(cuMemFreeAsync, memory, stream_);
  }

  void copy(void* to, const void* from, size_t size) {
    CALL_DRIVER(cuMemcpyAsync, reinterpret_cast<CUdeviceptr>(to),
                reinterpret_cast<CUdeviceptr>(from), size, stream_);
  }

  void fill(void* to, uint32_t word, size_t size) {
    CALL_DRIVER(cuMemsetD32Async, reinterpret_cast<CUdeviceptr>(to), word, size / sizeof word,
                stream_);
  }

  void buildAndRunGraph() {
    CUgraphExec graph = recordGraph();
    CALL_DRIVER(cuGraphLaunch, graph, stream_);
    wait();
    CALL_DRIVER(cuGraphExecDestroy, graph);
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
  CUgraphExec recordGraph() {
    CUgraph graph = nullptr;
    CALL_DRIVER(cuGraphCreate, &graph, 0);
    const CUDA_KERNEL_NODE_PARAMS launch{kernel_, 1, 1, 1, 1, 1, 1, 0, arguments_};
    CUgraphNode last = nullptr;
    for (int i = 0; i < kGraphKernels; ++i) {
      CUgraphNode previous = last;
      CALL_DRIVER(cuGraphAddKernelNode, &last, graph, previous ? &previous : nullptr,
                  previous ? 1 : 0, &launch);
    }
    CUgraphExec executable = nullptr;
    CALL_DRIVER(cuGraphInstantiateWithFlags, &executable, graph, 0);
    CALL_DRIVER(cuGraphDestroy, graph);
    return executable;
  }

  CUstream stream_ = nullptr;
  CUevent event_ = nullptr;
  CUdeviceptr memory_ = 0;
  void* arguments_[1] = {&memory_};
  CUfunction kernel_ = nullptr;
  CUgraphExec graph_ = nullptr;
  CUmemoryPool pool_ = nullptr;
};

inline ur_device_handle_t firstCudaDevice() {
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
    graph_ = recordGraph();
  }

  void* allocate(Place place, size_t size) {
    void* memory = nullptr;
    must(place == Place::Pinned
             ? urUSMHostAlloc(context_, nullptr, nullptr, size, &memory)
             : urUSMDeviceAlloc(context_, device_, nullptr, nullptr, size, &memory));
    return memory;
  }

  void free(Place, void* memory) { must(urUSMFree(context_, memory)); }

  void allocateAndFreeInOrder(size_t size) {
    void* memory = nullptr;
    must(urEnqueueUSMDeviceAllocExp(queue_, nullptr, size, nullptr, 0, nullptr, &memory, nullptr));
    must(urEnqueueUSMFreeExp(queue_, nullptr, memory, 0, nullptr, nullptr));
  }

  void copy(void* to, const void* from, size_t size) {
    must(urEnqueueUSMMemcpy(queue_, false, to, from, size, 0, nullptr, nullptr));
  }

  void fill(void* to, uint32_t word, size_t size) {
    must(urEnqueueUSMFill(queue_, to, sizeof word, &word, size, 0, nullptr, nullptr));
  }

  void buildAndRunGraph() {
    ur_exp_command_buffer_handle_t graph = recordGraph();
    must(urEnqueueCommandBufferExp(queue_, graph, 0, nullptr, nullptr));
    wait();
    must(urCommandBufferReleaseExp(graph));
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

  ur_exp_command_buffer_handle_t recordGraph() {
    ur_exp_command_buffer_handle_t graph = nullptr;
    const ur_exp_command_buffer_desc_t inOrder{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC, nullptr,
                                               false, true, false};
    must(urCommandBufferCreateExp(context_, device_, &inOrder, &graph));
    for (int i = 0; i < kGraphKernels; ++i) {
      must(urCommandBufferAppendKernelLaunchExp(graph, kernel_, 1, &kZero, &kOne, &kOne, 0, nullptr,
                                                0, nullptr, 0, nullptr, nullptr, nullptr, nullptr));
    }
    must(urCommandBufferFinalizeExp(graph));
    return graph;
  }

  ur_device_handle_t device_ = firstCudaDevice();
  ur_context_handle_t context_ = nullptr;
  ur_queue_handle_t queue_ = nullptr;
  void* memory_ = nullptr;
  ur_kernel_handle_t kernel_ = nullptr;
  ur_exp_command_buffer_handle_t graph_ = nullptr;
};
