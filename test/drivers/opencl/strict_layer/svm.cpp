// The rules of shared virtual memory, and of a kernel's indirect access.
#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "layer.hpp"

namespace strict_layer {
namespace {

struct Allocation {
  size_t size;
  bool isCoarse;
};

struct ExecInfo {
  std::vector<void*> listed;
  std::set<cl_kernel_exec_info> flags;
};

struct State {
  std::map<const void*, Allocation> allocations;
  std::map<cl_kernel, ExecInfo> kernels;
  /// Those that had a list, and may be pending.
  std::map<cl_event, std::vector<void*>> launches;
  ExecInfo latest;
  bool refusesEmptyLists = false;
  size_t limit = SIZE_MAX;
  void (*onRefusal)() = nullptr;
};
State& state = *new State;

void* allocate(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  const bool isCoarse = !(flags & CL_MEM_SVM_FINE_GRAIN_BUFFER);
  const cl_device_svm_capabilities needed =
      (isCoarse ? CL_DEVICE_SVM_COARSE_GRAIN_BUFFER : CL_DEVICE_SVM_FINE_GRAIN_BUFFER) |
      (flags & CL_MEM_SVM_ATOMICS ? CL_DEVICE_SVM_ATOMICS : 0);
  if (!anyDeviceOf(context, [&](Persona each) { return (needed & ~svmOf(each)) == 0; }))
    return nullptr;
  const std::lock_guard lock(mutex);
  size_t total = size;
  for (const auto& [pointer, each] : state.allocations) total += each.size;
  if (total > state.limit) {
    if (state.onRefusal) state.onRefusal();
    return nullptr;
  }
  void* memory = below->clSVMAlloc(context, flags, size, alignment);
  if (memory) state.allocations[memory] = {size, isCoarse};
  return memory;
}

void dropEndedLaunches() {
  std::erase_if(state.launches, [](const auto& launch) {
    cl_int status = CL_QUEUED;
    below->clGetEventInfo(launch.first, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
                          nullptr);
    if (status <= CL_COMPLETE) below->clReleaseEvent(launch.first);
    return status <= CL_COMPLETE;
  });
}

void release(cl_context context, void* memory) {
  const std::lock_guard lock(mutex);
  dropEndedLaunches();
  for (const auto& [event, listed] : state.launches) {
    if (std::ranges::count(listed, memory) != 0)
      noteViolation("SVM was freed while a pending launch listed it");
  }
  if (state.allocations.erase(memory) == 0) return noteViolation("SVM was freed twice");
  below->clSVMFree(context, memory);
}

cl_int setExecInfo(cl_kernel kernel, cl_kernel_exec_info name, size_t size, const void* value) {
  const std::lock_guard lock(mutex);
  ExecInfo& info = state.kernels[kernel];
  if (name == CL_KERNEL_EXEC_INFO_SVM_PTRS) {
    if (size == 0 && state.refusesEmptyLists) return CL_INVALID_VALUE;
    const auto* first = static_cast<void* const*>(value);
    info.listed.assign(first, first + size / sizeof(void*));
    return below->clSetKernelExecInfo(kernel, name, size, value);
  }
  static const auto& kinds = *new std::map<cl_kernel_exec_info, cl_device_info>{
      {CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL, CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL},
      {CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL, CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL},
      {CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL,
       CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL}};
  if (const auto kind = kinds.find(name); kind != kinds.end()) {
    cl_context context = nullptr;
    below->clGetKernelInfo(kernel, CL_KERNEL_CONTEXT, sizeof(void*), static_cast<void*>(&context),
                           nullptr);
    if (!anyDeviceOf(context, [&](Persona each) { return hasUsm(each, kind->second); }))
      return CL_INVALID_OPERATION;
    info.flags.erase(name);
    if (*static_cast<const cl_bool*>(value)) info.flags.insert(name);
  }
  return below->clSetKernelExecInfo(kernel, name, size, value);
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
              const size_t* global, const size_t* local, cl_uint count, const cl_event* waits,
              cl_event* event) {
  const std::lock_guard lock(mutex);
  dropEndedLaunches();
  state.latest = state.kernels[kernel];
  for (const void* pointer : state.latest.listed) {
    if (state.allocations.contains(pointer)) continue;
    noteViolation("a kernel was launched with freed SVM in its list");
    return CL_INVALID_OPERATION;
  }
  cl_event own = nullptr;
  const cl_int code = below->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global,
                                                    local, count, waits, &own);
  if (code != CL_SUCCESS) return code;
  state.launches[own] = state.latest.listed;
  if (event) below->clRetainEvent(*event = own);
  return CL_SUCCESS;
}

/// Stands in for a transfer between a buffer or an image and host memory. No test maps SVM.
template <auto kEntry, class... Arguments>
cl_int transfer(Arguments... arguments) {
  // Only the wait list and the event come after it.
  const void* host = std::get<sizeof...(Arguments) - 4>(std::tie(arguments...));
  std::unique_lock lock(mutex);
  if (const auto after = state.allocations.upper_bound(host); after != state.allocations.begin()) {
    const auto& [start, allocation] = *std::prev(after);
    if (allocation.isCoarse && host < static_cast<const char*>(start) + allocation.size)
      noteViolation("unmapped coarse-grained SVM was the host side of a transfer");
  }
  lock.unlock();
  return (below->*kEntry)(arguments...);
}

cl_kernel noteKernel(cl_kernel kernel, cl_kernel original) {
  const std::lock_guard lock(mutex);
  state.kernels[kernel] = original ? state.kernels[original] : ExecInfo();
  return kernel;
}

void addControls(Controls& controls) {
  controls.isLiveSvm = [](const void* pointer) {
    const std::lock_guard lock(mutex);
    return state.allocations.contains(pointer);
  };
  controls.listedAtLatestLaunch = [] {
    const std::lock_guard lock(mutex);
    return state.latest.listed.size();
  };
  controls.hadFlagAtLatestLaunch = [](uint32_t flag) {
    const std::lock_guard lock(mutex);
    return state.latest.flags.contains(flag);
  };
  controls.refuseEmptyLists = [](bool refuse) {
    const std::lock_guard lock(mutex);
    state.refusesEmptyLists = refuse;
  };
  controls.limitSvm = [](size_t bytes, void (*onRefusal)()) {
    const std::lock_guard lock(mutex);
    state.limit = bytes;
    state.onRefusal = onRefusal;
  };
}

}  // namespace

void addSvm(cl_icd_dispatch& table, Controls& controls) {
  addControls(controls);
  table.clSVMAlloc = allocate;
  table.clSVMFree = release;
  table.clSetKernelExecInfo = setExecInfo;
  table.clEnqueueNDRangeKernel = launch;
  table.clCreateKernel = [](auto... arguments) {
    return noteKernel(below->clCreateKernel(arguments...), nullptr);
  };
  table.clCloneKernel = [](cl_kernel original, cl_int* error) {
    return noteKernel(below->clCloneKernel(original, error), original);
  };
  table.clEnqueueReadBuffer = transfer<&cl_icd_dispatch::clEnqueueReadBuffer>;
  table.clEnqueueWriteBuffer = transfer<&cl_icd_dispatch::clEnqueueWriteBuffer>;
  table.clEnqueueReadBufferRect = transfer<&cl_icd_dispatch::clEnqueueReadBufferRect>;
  table.clEnqueueWriteBufferRect = transfer<&cl_icd_dispatch::clEnqueueWriteBufferRect>;
  table.clEnqueueReadImage = transfer<&cl_icd_dispatch::clEnqueueReadImage>;
  table.clEnqueueWriteImage = transfer<&cl_icd_dispatch::clEnqueueWriteImage>;
}

}  // namespace strict_layer
