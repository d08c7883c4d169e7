// Records what NVIDIA's driver does where its manual is silent, as lines of "NAME = VALUE".
// Usage: urchin-cuda-probe [EXPERIMENT...]
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <span>

#include "probe.hpp"

namespace probe {
namespace {

constexpr char kKernels[] = R"(.version 7.0
.target sm_50
.address_size 64
.visible .entry spin(.param .u64 flag) {
  .reg .pred %closed; .reg .u32 %r; .reg .u64 %p;
  ld.param.u64 %p, [flag];
again:
  ld.volatile.u32 %r, [%p]; setp.eq.u32 %closed, %r, 0; @%closed bra again; ret;
}
.visible .entry store(.param .u64 to) {
  .reg .u32 %r; .reg .u64 %p;
  ld.param.u64 %p, [to]; mov.u32 %r, 7; st.u32 [%p], %r; ret;
}
.visible .entry clamp(.param .u64 io) {
  .reg .b32 %x, %y, %a, %b, %c, %d; .reg .u64 %p, %s;
  ld.param.u64 %p, [io]; ld.u64 %s, [%p]; ld.u32 %x, [%p+8]; ld.u32 %y, [%p+12];
  suld.b.2d.v4.b32.clamp {%a, %b, %c, %d}, [%s, {%x, %y}];
  st.u32 [%p+16], %a; st.u32 [%p+20], %b; st.u32 [%p+24], %c; st.u32 [%p+28], %d; ret;
}
.visible .entry idle(.param .u64 unused) { ret; }
.visible .entry exact(.param .u64 unused) .reqntid 8, 2 { ret; }
)";

struct Experiment {
  const char* name;
  void (*run)();
};

void recordFreeMemory() {
  const Gpu gpu;
  size_t free = 0, total = 0;
  must(DRIVER(cuMemGetInfo)(&free, &total));
  record("device.free_mib", static_cast<long long>(free / MiB));
}

constexpr Experiment kExperiments[] = {
    {"device", describeDevice},         {"free", recordFreeMemory},
    {"map", mapPartOfAHandle},          {"pool", growAndTrimAPool},
    {"waits", callBesideAKernel},       {"pageable", copyPageableMemory},
    {"pinned", copyPartlyPinnedMemory}, {"alignment", alignAllocations},
    {"system", useSystemMemory},        {"graph", nestGraphs},
    {"host", runHostFunctions},         {"launch", launchOtherShapes},
    {"surface", readBeyondASurface},    {"exit", callDuringExit}};

bool runAlone(const Experiment& experiment) {
  constexpr unsigned kSeconds = 30;
  const pid_t child = fork();
  if (child == 0) {
    alarm(kSeconds);
    experiment.run();
    std::exit(0);
  }
  int status = -1;
  waitpid(child, &status, 0);
  if (status != 0) std::printf("%s: FAILED\n", experiment.name);
  std::fflush(stdout);
  return status == 0;
}

}  // namespace

void record(const std::string& name, const std::string& value) {
  std::printf("%s = %s\n", name.c_str(), value.c_str());
  std::fflush(stdout);
}

void record(const std::string& name, CUresult result) {
  const char* text = nullptr;
  DRIVER(cuGetErrorName)(result, &text);
  record(name, text ? text : std::to_string(result));
}

void record(const std::string& name, long long number) { record(name, std::to_string(number)); }

void recordWhether(const std::string& name, bool holds) { record(name, holds ? "yes" : "no"); }

void must(CUresult result, std::source_location where) {
  if (result == CUDA_SUCCESS) return;
  std::fprintf(stderr, "%s:%u: the driver gave %d\n", where.file_name(), where.line(), result);
  std::_Exit(1);
}

Gpu::Gpu() {
  must(DRIVER(cuInit)(0));
  must(DRIVER(cuDevicePrimaryCtxRetain)(&context, 0));
  must(DRIVER(cuCtxSetCurrent)(context));
  module = loadKernels();
  stream = newStream();
  must(DRIVER(cuMemHostAlloc)(reinterpret_cast<void**>(&flag), sizeof *flag,
                              CU_MEMHOSTALLOC_DEVICEMAP));
}

int Gpu::attribute(int which) {
  int value = 0;
  must(DRIVER(cuDeviceGetAttribute)(&value, static_cast<CUdevice_attribute>(which), 0));
  return value;
}

CUstream Gpu::newStream() {
  CUstream stream = nullptr;
  must(DRIVER(cuStreamCreate)(&stream, CU_STREAM_NON_BLOCKING));
  return stream;
}

CUdeviceptr Gpu::allocate(size_t size) {
  CUdeviceptr address = 0;
  must(DRIVER(cuMemAlloc)(&address, size));
  return address;
}

CUmodule Gpu::loadKernels() {
  CUmodule module = nullptr;
  must(DRIVER(cuModuleLoadData)(&module, kKernels));
  return module;
}

CUmemoryPool Gpu::newPool() {
  CUmemPoolProps properties{};
  properties.allocType = CU_MEM_ALLOCATION_TYPE_PINNED;
  properties.location = physicalMemory().location;
  CUmemoryPool pool = nullptr;
  must(DRIVER(cuMemPoolCreate)(&pool, &properties));
  return pool;
}

CUmemAllocationProp Gpu::physicalMemory() {
  CUmemAllocationProp properties{};
  properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  properties.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  return properties;
}

CUresult Gpu::launch(CUmodule module, const char* kernel, CUstream stream, CUdeviceptr address) {
  CUfunction function = nullptr;
  must(DRIVER(cuModuleGetFunction)(&function, module, kernel));
  void* arguments[] = {&address};
  return DRIVER(cuLaunchKernel)(function, 1, 1, 1, 1, 1, 1, 0, stream, arguments, nullptr);
}

bool Gpu::waitsForKernel(const std::function<void()>& call) {
  constexpr std::chrono::milliseconds kPatience{400};
  std::atomic_ref<unsigned>(*flag).store(0);
  must(launch(module, "spin", stream, addressOf(flag)));
  std::promise<void> returned;
  auto waited = std::async(std::launch::async, [&, done = returned.get_future()] {
    const bool isLate = done.wait_for(kPatience) == std::future_status::timeout;
    std::atomic_ref<unsigned>(*flag).store(1);
    return isLate;
  });
  call();
  returned.set_value();
  const bool answer = waited.get();
  must(DRIVER(cuCtxSynchronize)());
  return answer;
}

}  // namespace probe

int main(int count, char** words) {
  const std::span names(words + 1, count - 1);
  size_t ran = 0, failed = 0;
  for (const probe::Experiment& experiment : probe::kExperiments) {
    if (!names.empty() && std::ranges::count(names, std::string_view(experiment.name)) == 0)
      continue;
    ++ran;
    failed += !probe::runAlone(experiment);
  }
  if (ran < names.size()) std::fputs("an experiment's name is unknown\n", stderr);
  return failed != 0 || ran < names.size();
}
