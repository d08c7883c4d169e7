// Lets an exception from one of the application's own functions pass through the layers.
#pragma once

#include <exception>

#include "loader/dispatch.hpp"

namespace urchin::loader {

/// As `intercept`, for a call that may throw the application's own exception. The layers see a call
/// that failed, and the exception is thrown again once they are done.
template <class Pack, class Direct>
ur_result_t interceptAndRethrow(const reflected::Function& function, const Pack& pack, Direct) {
  struct PackAndException : Pack {
    std::exception_ptr thrown;
  } call{pack, nullptr};
  const ur_result_t result = intercept(function, static_cast<Pack*>(&call), [](void* erased) {
    try {
      return Direct()(erased);
    } catch (...) {
      static_cast<PackAndException*>(static_cast<Pack*>(erased))->thrown = std::current_exception();
      return UR_RESULT_ERROR_UNKNOWN;
    }
  });
  if (call.thrown) std::rethrow_exception(call.thrown);
  return result;
}

}  // namespace urchin::loader
