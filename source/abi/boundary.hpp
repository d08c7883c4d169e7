// Helpers for an adapter's generated entry points: handle checks and error reporting.
#pragma once

#include <algorithm>

#include "abi/calls.hpp"
#include "base/installation/adapter_link.hpp"
#include "core/threading/fork.hpp"

namespace urchin::abi {

/// Whether a non-null handle belongs to this adapter.
inline bool isOurs(const void* handle) {
  return *static_cast<const ur_dditable_t* const*>(handle) == &dispatchTable;
}

template <class Handle>
bool allOurs(const Handle* handles, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    if (!handles[i] || !isOurs(handles[i])) return false;
  }
  return true;
}

/// Each of the next five functions logs a failure, keeps it for urAdapterGetLastError, and returns
/// its code. `function` is the name of the API function that failed.
[[gnu::cold]] ur_result_t report(const char* function, const Failure& failure) noexcept;
[[gnu::cold]] ur_result_t exceptionToResult(const char* function) noexcept;
[[gnu::cold]] ur_result_t refuse(const char* function, ur_result_t code, const char* rule,
                                 std::initializer_list<NamedValue> values = {},
                                 Location where = {}) noexcept;
[[gnu::cold]] ur_result_t refuseFeature(const char* function, const char* feature, bool isProbe,
                                        Location where = {}) noexcept;
[[gnu::cold]] ur_result_t refuseInChild(const char* function, ForkLoss loss,
                                        Location where = {}) noexcept;

/// Turns a `Status` into the entry point's result, and reports it if it is a failure.
inline ur_result_t toResult(const char* function, const Status& status) {
  return status.ok() ? UR_RESULT_SUCCESS : report(function, status.failure());
}

/// Returns false, and logs a warning, if the code at `address` is a loader for another release.
/// Such a loader's dispatch tables have other sizes than ours.
bool callerMatchesRelease(const void* address) noexcept;
/// Exchanges callbacks with Urchin's loader.
ur_result_t linkToLoader(AdapterLink& link) noexcept;

}  // namespace urchin::abi
