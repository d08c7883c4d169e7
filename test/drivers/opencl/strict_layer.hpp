// An OpenCL layer that makes a CPU driver's devices differ as GPUs do, and holds its callers to the
// rules that a CPU driver lets pass. OPENCL_LAYERS names it.
#pragma once

#include <cstddef>
#include <cstdint>

namespace strict_layer {

/// What each device of the platform appears to be, by its index. The real ones have everything.
enum Persona {
  kNoUnifiedMemory,
  kCoarseSvm,
  kFineSvm,
  kIntelUsm,
  /// It has Intel's extension, but neither host nor shared memory.
  kDeviceUsmOnly,
  /// It has Intel's vendor id, and one sub-group size though it does not list that extension.
  kIntelGpuOfAnotherDriver,
  kPersonas
};
inline constexpr size_t kSubGroupSize = 8;

/// What a test can ask of the layer. `strictLayerControls` gives it.
struct Controls {
  /// The rules that were broken since the last call, one a line.
  const char* (*takeViolations)();
  bool (*isLiveSvm)(const void* pointer);
  /// How many allocations the list of the latest launch had.
  size_t (*listedAtLatestLaunch)();
  /// Whether a flag such as CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL is on in that kernel.
  bool (*hadFlagAtLatestLaunch)(uint32_t flag);
  /// Whether CL_KERNEL_EXEC_INFO_SVM_PTRS needs at least one pointer, as on Intel's CPU driver.
  void (*refuseEmptyLists)(bool refuse);
  /// From now on clSVMAlloc fails beyond this total, and then calls `onRefusal` if it is not null.
  void (*limitSvm)(size_t bytes, void (*onRefusal)());
  /// Calls the latest context's `pfn_notify` on this thread, even if that context has gone.
  void (*say)(const char* text);
  /// Does so inside the next clSetKernelArg, which then returns `code` unless that is zero.
  void (*sayInNextSetArg)(const char* text, int32_t code);
};

}  // namespace strict_layer
