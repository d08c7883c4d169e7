// A fresh context on the stand-in for each test.
#pragma once

#include <gtest/gtest.h>

#include <atomic>
#include <string>
#include <thread>

#include "../api.hpp"
#include "../stand_in.h"

#define OK(call) EXPECT_EQ(call, CUDA_SUCCESS) << cudaStandInLastMisuse() << cudaStandInLastFault()
#define FAILS(call, result) EXPECT_EQ(call, CUDA_ERROR_##result)

constexpr size_t MiB = 1 << 20;

inline std::string ptxModule(const std::string& body, const char* version = "8.0",
                             int target = 70) {
  return std::string("\n.version ") + version + "\n.target sm_" + std::to_string(target) +
         "\n.address_size 64\n" + body;
}

inline const std::string kernels = ptxModule(R"(
.visible .global .u32 answer = 42;
.visible .entry store(.param .u64 p, .param .u32 v) {
  .reg .b64 %p; .reg .b32 %v;
  ld.param.u64 %p, [p]; ld.param.u32 %v, [v]; st.global.u32 [%p], %v; ret;
}
.visible .entry spin(.param .u64 p, .param .u32 v) {
  .reg .b64 %p; .reg .b32 %v, %w; .reg .pred %differs;
  ld.param.u64 %p, [p]; ld.param.u32 %v, [v];
again:
  ld.volatile.global.u32 %w, [%p]; setp.ne.u32 %differs, %v, %w; @%differs bra again; ret;
}
.visible .entry paint(.param .u64 s, .param .u32 v) {
  .reg .b64 %s; .reg .b32 %v, %x;
  ld.param.u64 %s, [s]; ld.param.u32 %v, [v]; mov.u32 %x, 4;
  sust.b.1d.b32.trap [%s, {%x}], {%v}; ret;
}
.visible .entry exact() .reqntid 8, 2 { ret; }
.visible .entry small() .maxntid 64 { ret; }
.visible .entry idle() { ret; }
)");

/// Holds a stream's later work back.
class Gate {
 public:
  explicit Gate(CUstream stream) : stream_(stream) {
    auto wait = [](void* open) {
      while (!*static_cast<std::atomic<bool>*>(open)) std::this_thread::yield();
    };
    OK(cuLaunchHostFunc(stream, wait, &open_));
  }

  CUresult openAndWait() {
    open_ = true;
    return cuStreamSynchronize(stream_);
  }

 private:
  CUstream stream_;
  std::atomic<bool> open_ = false;
};

struct StandIn : testing::Test {
  void SetUp() override {
    OK(cuInit(0));
    OK(cuCtxCreate_v2(&peer, 0, 1));
    OK(cuCtxCreate_v2(&context, 0, 0));
    OK(cuModuleLoadData(&module, kernels.c_str()));
    stream = newStream();
    memory = allocate();
  }

  void TearDown() override {
    OK(cuCtxDestroy(context));
    OK(cuCtxDestroy(peer));
    for (int kind = 0; kind < CUDA_STAND_IN_KIND_COUNT; ++kind)
      EXPECT_EQ(cudaStandInLive(static_cast<CudaStandInKind>(kind)), 0u) << "kind " << kind;
  }

  static CUstream newStream(unsigned flags = CU_STREAM_NON_BLOCKING) {
    CUstream made = nullptr;
    OK(cuStreamCreate(&made, flags));
    return made;
  }

  static CUevent newEvent(unsigned flags = 0) {
    CUevent made = nullptr;
    OK(cuEventCreate(&made, flags));
    return made;
  }

  static CUdeviceptr allocate(size_t size = 64) {
    CUdeviceptr made = 0;
    OK(cuMemAlloc(&made, size));
    return made;
  }

  static CUdeviceptr addressOf(const void* pointer) {
    return reinterpret_cast<CUdeviceptr>(pointer);
  }

  CUfunction function(const char* name) const {
    CUfunction found = nullptr;
    OK(cuModuleGetFunction(&found, module, name));
    return found;
  }

  CUresult launch(const char* name, CUstream where, CUdeviceptr target, unsigned value) const {
    void* arguments[] = {&target, &value};
    return cuLaunchKernel(function(name), 1, 1, 1, 1, 1, 1, 0, where, arguments, nullptr);
  }

  /// Whether a kernel may write there.
  bool reaches(CUdeviceptr target, const char* kernel = "store") const {
    OK(launch(kernel, stream, target, 7));
    CUresult result = cuStreamSynchronize(stream);
    cudaStandInClearFault();
    return result == CUDA_SUCCESS;
  }

  unsigned read(CUdeviceptr from) const {
    unsigned value = 0;
    OK(cuMemcpyAsync(addressOf(&value), from, sizeof value, stream));
    return value;
  }

  CUcontext context = nullptr;
  CUcontext peer = nullptr;
  CUmodule module = nullptr;
  CUstream stream = nullptr;
  CUdeviceptr memory = 0;
};
