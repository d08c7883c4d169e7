// What an adapter's generated entry points are made of.
#pragma once

#include <algorithm>

#include "abi/calls.hpp"
#include "base/installation/adapter_link.hpp"
#include "core/threading/fork.hpp"

namespace urchin::abi {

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

/// These log a failure, keep it for urAdapterGetLastError, and return its code.
[[gnu::cold]] ur_result_t report(const char* function, const Failure& failure) noexcept;
[[gnu::cold]] ur_result_t concludeException(const char* function) noexcept;
[[gnu::cold]] ur_result_t refuse(const char* function, ur_result_t code, const char* rule,
                                 std::initializer_list<Shown> values = {},
                                 Location where = {}) noexcept;
[[gnu::cold]] ur_result_t refuseFeature(const char* function, const char* feature, bool isProbe,
                                        Location where = {}) noexcept;
[[gnu::cold]] ur_result_t refuseInChild(const char* function, ForkLoss loss,
                                        Location where = {}) noexcept;

inline ur_result_t conclude(const char* function, const Status& status) {
  return status.ok() ? UR_RESULT_SUCCESS : report(function, status.failure());
}

/// False, and says why, if the code at an address is a loader for another release. Its tables
/// would have other sizes than ours.
bool suitsCaller(const void* address) noexcept;
ur_result_t linkToLoader(AdapterLink& link) noexcept;

}  // namespace urchin::abi
