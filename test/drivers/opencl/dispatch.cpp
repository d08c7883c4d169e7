#include <cstdio>
#include <cstdlib>
#include <tuple>

#include "driver.hpp"

// Every function of the double. A row is all that a function needs to be callable and to fail.
#define FAKE_FUNCTIONS(ROW)                              \
  ROW(clGetPlatformInfo, getPlatformInfo)                \
  ROW(clGetDeviceIDs, getDeviceIds)                      \
  ROW(clGetDeviceInfo, getDeviceInfo)                    \
  ROW(clRetainDevice, check<_cl_device_id>)              \
  ROW(clReleaseDevice, check<_cl_device_id>)             \
  ROW(clCreateContext, createContext)                    \
  ROW(clGetContextInfo, getContextInfo)                  \
  ROW(clRetainContext, retain<_cl_context>)              \
  ROW(clReleaseContext, release<_cl_context>)            \
  ROW(clCreateCommandQueueWithProperties, createQueue)   \
  ROW(clGetCommandQueueInfo, getQueueInfo)               \
  ROW(clRetainCommandQueue, retain<_cl_command_queue>)   \
  ROW(clReleaseCommandQueue, release<_cl_command_queue>) \
  ROW(clFlush, check<_cl_command_queue>)                 \
  ROW(clFinish, check<_cl_command_queue>)                \
  ROW(clCreateBuffer, createBuffer)                      \
  ROW(clGetMemObjectInfo, getMemInfo)                    \
  ROW(clRetainMemObject, retain<_cl_mem>)                \
  ROW(clReleaseMemObject, release<_cl_mem>)              \
  ROW(clEnqueueReadBuffer, readBuffer)                   \
  ROW(clEnqueueWriteBuffer, writeBuffer)                 \
  ROW(clEnqueueMarkerWithWaitList, enqueueMarker)        \
  ROW(clEnqueueBarrierWithWaitList, enqueueBarrier)      \
  ROW(clWaitForEvents, waitForEvents)                    \
  ROW(clGetEventInfo, getEventInfo)                      \
  ROW(clRetainEvent, retain<_cl_event>)                  \
  ROW(clReleaseEvent, release<_cl_event>)

namespace fake {
namespace {

namespace faults {
#define ROW(name, function) constinit std::atomic<cl_int> name = CL_SUCCESS;
FAKE_FUNCTIONS(ROW)
#undef ROW
}  // namespace faults

template <std::atomic<cl_int>& kFault, auto kFunction, class Result, class... Args>
Result callOrFail(Args... args) {
  const cl_int code = kFault.load(std::memory_order_relaxed);
  if (code == CL_SUCCESS) return kFunction(args...);
  if constexpr (std::is_pointer_v<Result>) {
    if (cl_int* error = std::get<sizeof...(Args) - 1>(std::tie(args...))) *error = code;
    return nullptr;
  } else {
    return code;
  }
}

void missingFunction() {
  std::fputs("The fake OpenCL driver lacks a function that was called.\n", stderr);
  std::abort();
}

const cl_icd_dispatch* makeTable() {
  auto* table = new cl_icd_dispatch;
  std::vector slots(sizeof *table / sizeof &missingFunction, &missingFunction);
  std::memcpy(table, slots.data(), sizeof *table);
  table->clGetExtensionFunctionAddressForPlatform = [](cl_platform_id, const char*) -> void* {
    return nullptr;
  };
  table->clSVMAlloc = allocateSvm;
  table->clSVMFree = freeSvm;
#define ROW(name, function) table->name = callOrFail<faults::name, function>;
  FAKE_FUNCTIONS(ROW)
#undef ROW
  return table;
}

}  // namespace

const cl_icd_dispatch* dispatchTable() {
  static const cl_icd_dispatch* const table = makeTable();
  return table;
}

}  // namespace fake

bool fakeOpenClFail(const char* function, int32_t code) {
#define ROW(name, unused) {#name, &fake::faults::name},
  constexpr std::pair<std::string_view, std::atomic<cl_int>*> kFaults[] = {FAKE_FUNCTIONS(ROW)};
#undef ROW
  for (const auto& [name, fault] : kFaults) {
    if (name != function) continue;
    *fault = code;
    return true;
  }
  return false;
}

// The one symbol through which an ICD loader finds the rest.
extern "C" [[gnu::visibility("default")]] void* clGetExtensionFunctionAddress(const char* name) {
  const std::string_view wanted = name;
  if (wanted == "clIcdGetPlatformIDsKHR") return reinterpret_cast<void*>(fake::getPlatformIds);
  if (wanted == "clGetPlatformInfo") return reinterpret_cast<void*>(fake::getPlatformInfo);
  return nullptr;
}
