// What the probe's experiments share.
#pragma once

#include <atomic>
#include <functional>
#include <source_location>
#include <string>

#include "cuda/by_name.hpp"

namespace probe {

constexpr size_t KiB = 1024, MiB = 1024 * KiB;

/// Prints one fact.
void record(const std::string& name, const std::string& value);
void record(const std::string& name, CUresult result);
void record(const std::string& name, long long number);
void recordWhether(const std::string& name, bool holds);

/// Ends the experiment if a call that only prepares it fails.
void must(CUresult result, std::source_location where = std::source_location::current());

inline CUdeviceptr addressOf(const void* pointer) { return reinterpret_cast<CUdeviceptr>(pointer); }

/// The first GPU, with its primary context current.
struct Gpu {
  Gpu();

  static int attribute(int which);
  static CUstream newStream();
  static CUdeviceptr allocate(size_t size);
  static CUmodule loadKernels();
  static CUmemoryPool newPool();
  static CUmemAllocationProp physicalMemory();
  /// Launches one thread of a kernel of `loadKernels`, which all take an address.
  static CUresult launch(CUmodule module, const char* kernel, CUstream stream, CUdeviceptr address);

  /// Whether `call` returns only once a kernel that is running in `stream` has ended.
  bool waitsForKernel(const std::function<void()>& call);

  CUcontext context = nullptr;
  CUmodule module = nullptr;
  CUstream stream = nullptr;
  /// In pinned memory. The kernel `spin` runs until it is set.
  unsigned* flag = nullptr;
};

// The experiments. Each gets a process of its own.
void describeDevice();
void mapPartOfAHandle();
void growAndTrimAPool();
void callBesideAKernel();
void copyPageableMemory();
void copyPartlyPinnedMemory();
void alignAllocations();
void useSystemMemory();
void nestGraphs();
void runHostFunctions();
void launchOtherShapes();
void readBeyondASurface();
void callDuringExit();

}  // namespace probe
