// Opening NVIDIA's driver and calling it.
#pragma once

#include <cudaTypedefs.h>

#include <optional>
#include <string>

#include "core/platform.hpp"
#include "core/streams/parts.hpp"
#include "cuda/symbols.hpp"

namespace urchin::cu {

struct Driver {
#define X(name, release) PFN_##name##_v##release name = nullptr;
  URCHIN_CUDA_12_0_FUNCTIONS(X)
#undef X
#define X(name) decltype(&::name) name = nullptr;
  URCHIN_CUDA_12_4_FUNCTIONS(X)
#undef X

  /// Has the signature of CUDA 12.2, and is null on older drivers.
  CUresult (*cuGraphAddNode)(CUgraphNode*, CUgraph, const CUgraphNode*, size_t,
                             CUgraphNodeParams*) = nullptr;

  /// 12040 for CUDA 12.4.
  int version = 0;

  /// Loads and starts the driver, or gives the reason why not.
  std::optional<Reason> open();
  std::string versionText() const;
};

[[gnu::visibility("hidden")]] extern Driver driver;

[[gnu::cold]] Status failure(CUresult result, const char* call, Location where = {});

inline Status check(CUresult result, const char* call, Location where = {}) {
  if (result == CUDA_SUCCESS) [[likely]]
    return {};
  return failure(result, call, where);
}

inline CUresult resultOf(const Status& status) {
  return status.ok() ? CUDA_SUCCESS : static_cast<CUresult>(status.failure().nativeCode);
}

#define CU_RESULT(function, ...)                                              \
  (::urchin::cu::driver.function ? ::urchin::cu::driver.function(__VA_ARGS__) \
                                 : CUDA_ERROR_NOT_SUPPORTED)
#define CU_CALL(function, ...) ::urchin::cu::check(CU_RESULT(function, __VA_ARGS__), #function)

/// The driver shuts down in an exit handler of its own, before older handlers and globals run. All
/// work has ended by then and all memory is gone, so a wait or a release has nothing left to do.
#define CU_CALL_UNLESS_SHUT_DOWN(function, ...) \
  ::urchin::cu::check(::urchin::cu::ignoreShutdown(CU_RESULT(function, __VA_ARGS__)), #function)

inline CUresult ignoreShutdown(CUresult result) {
  return result == CUDA_ERROR_DEINITIALIZED ? CUDA_SUCCESS : result;
}

/// For a native handle that CUDA has no use for, or that says too little to be adopted.
Status unsupported(std::string_view what, Location where = {});

}  // namespace urchin::cu
