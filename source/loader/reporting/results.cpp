#include "loader/reporting/results.hpp"

#include "loader/reporting/sink.hpp"
#include "loader/state/loader_log.hpp"
#include "loader/state/session.hpp"

namespace urchin::loader {

ur_result_t toResult(const char* function, const void* owner, Status status) noexcept {
  if (!status.ok() && !status.failure().message.empty()) {
    configureLogsIfUninitialized();
    reportFailure(loaderLog, function, owner, status.failure());
  }
  return status.code();
}

ur_result_t exceptionToResult(const char* function, const void* owner) noexcept try {
  return toResult(function, owner, currentException());
} catch (...) {
  return UR_RESULT_ERROR_OUT_OF_HOST_MEMORY;
}

ur_result_t refuse(const char* function, const void* owner, ur_result_t code, const char* rule,
                   std::initializer_list<NamedValue> values, Location where) noexcept try {
  return toResult(function, owner, brokenRule(code, rule, values, where));
} catch (...) {
  return code;
}

ur_result_t refuseNullHandle(const char* function, const char* parameter) noexcept try {
  return toResult(function, nullptr,
                  fail(UR_RESULT_ERROR_INVALID_NULL_HANDLE, "{} is null", parameter));
} catch (...) {
  return UR_RESULT_ERROR_INVALID_NULL_HANDLE;
}

ur_result_t refuseEmptySlot(const char* function, const void* owner) noexcept {
  return refuse(function, owner, UR_RESULT_ERROR_UNSUPPORTED_FEATURE,
                "the adapter lacks this function");
}

}  // namespace urchin::loader
