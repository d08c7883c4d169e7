// Turns the outcome of a call into the result that an exported function returns.
#pragma once

#include <initializer_list>

#include "base/status.hpp"

namespace urchin::loader {

/// Each of these logs a failure and returns its code. `owner` is any handle of the adapter that the
/// call was meant for, or null.
ur_result_t toResult(const char* function, const void* owner, Status status) noexcept;
[[gnu::cold]] ur_result_t exceptionToResult(const char* function, const void* owner) noexcept;
[[gnu::cold]] ur_result_t refuse(const char* function, const void* owner, ur_result_t code,
                                 const char* rule, std::initializer_list<NamedValue> values = {},
                                 Location where = {}) noexcept;
[[gnu::cold]] ur_result_t refuseNullHandle(const char* function, const char* parameter) noexcept;
[[gnu::cold]] ur_result_t refuseEmptySlot(const char* function, const void* owner) noexcept;

/// Wraps a result that has been logged already, such as an adapter's. The status has no message, so
/// `toResult` does not log it again.
inline Status alreadyLogged(ur_result_t result) {
  return result == UR_RESULT_SUCCESS ? Status() : Status({result, "", {}});
}

/// Calls a slot of an adapter's table, which may be empty.
template <class Slot, class... Arguments>
Status callSlot(Slot slot, Arguments... arguments) {
  if (!slot) return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE, "the adapter lacks this function");
  return alreadyLogged(slot(arguments...));
}

}  // namespace urchin::loader
