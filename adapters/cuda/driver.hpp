// Opening NVIDIA's driver and calling it.
#pragma once

#include <cudaTypedefs.h>

#include <optional>
#include <string>

#include "core/platform.hpp"
#include "core/streams/parts.hpp"
#include "cuda/symbols.hpp"

namespace urchin::cu {

/// The driver's functions. One that the driver lacks is null.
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

  /// Loads and initializes the driver. Returns the reason if that fails.
  std::optional<DiscoveryReason> open();
  std::string versionText() const;
};

[[gnu::visibility("hidden")]] extern Driver driver;

/// Turns a driver's error into a status, with a message that names the call.
[[gnu::cold]] Status failure(CUresult result, const char* call, Location where = {});

inline Status check(CUresult result, const char* call, Location where = {}) {
  if (result == CUDA_SUCCESS) [[likely]]
    return {};
  return failure(result, call, where);
}

/// Returns the driver's result behind a status. A failure that did not come from the driver gives
/// CUDA_SUCCESS.
inline CUresult resultOf(const Status& status) {
  return status.ok() ? CUDA_SUCCESS : static_cast<CUresult>(status.failure().nativeCode);
}

/// Calls a driver function. CU_RESULT gives its CUresult, and CU_CALL a Status. A function that the
/// driver lacks gives CUDA_ERROR_NOT_SUPPORTED.
#define CU_RESULT(function, ...)                                              \
  (::urchin::cu::driver.function ? ::urchin::cu::driver.function(__VA_ARGS__) \
                                 : CUDA_ERROR_NOT_SUPPORTED)
#define CU_CALL(function, ...) ::urchin::cu::check(CU_RESULT(function, __VA_ARGS__), #function)

/// CU_CALL for a wait or a release, which succeeds if the driver has shut down. The driver does
/// that in its own exit handler, before older handlers and destructors of globals run. All work has
/// ended by then and all memory is gone, so such a call has nothing left to do.
#define CU_CALL_UNLESS_SHUT_DOWN(function, ...) \
  ::urchin::cu::check(::urchin::cu::ignoreShutdown(CU_RESULT(function, __VA_ARGS__)), #function)

inline CUresult ignoreShutdown(CUresult result) {
  return result == CUDA_ERROR_DEINITIALIZED ? CUDA_SUCCESS : result;
}

/// Returns UNSUPPORTED_FEATURE with the message "the CUDA adapter has no `what`". It mostly serves
/// native handles that CUDA lacks, or that carry too little information to be imported.
Status unsupported(std::string_view what, Location where = {});

}  // namespace urchin::cu
