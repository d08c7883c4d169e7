#include "loader/dispatch.hpp"

#include <algorithm>

#include "loader/implemented.hpp"
#include "loader/lifecycle.hpp"
#include "loader/sink.hpp"

namespace urchin::loader {

constinit std::atomic<Route> route = Route::Uninitialized;
constinit std::atomic<uintptr_t> directMask = 0;

void setRoute(Route next) {
  directMask = 0;
  route = next;
  if (next == Route::Direct) directMask = ~uintptr_t{0};
}

ur_result_t intercept(const reflected::Function& function, void* pack,
                      ur_result_t (*direct)(void*)) noexcept try {
  const auto stack = route == Route::Uninitialized ? nullptr : currentLayers();
  if (!stack) {
    return refuse(function.name, nullptr, UR_RESULT_ERROR_UNINITIALIZED,
                  "urLoaderInit has not been called, or urLoaderTearDown has undone it");
  }
  return stack->run({function, pack}, direct,
                    [](const char* name, const void* owner, const Failure& failure) {
                      reportFailure(layers::validationLog, name, owner, failure);
                    });
} catch (...) {
  return concludeException(function.name, nullptr);
}

ur_result_t conclude(const char* function, const void* owner, Status status) noexcept {
  if (!status.ok() && !status.failure().message.empty()) {
    configureLogsIfUninitialized();
    reportFailure(loaderLog, function, owner, status.failure());
  }
  return status.code();
}

ur_result_t concludeException(const char* function, const void* owner) noexcept try {
  return conclude(function, owner, currentException());
} catch (...) {
  return UR_RESULT_ERROR_OUT_OF_HOST_MEMORY;
}

ur_result_t refuse(const char* function, const void* owner, ur_result_t code, const char* rule,
                   std::initializer_list<Shown> values, Location where) noexcept try {
  return conclude(function, owner, brokenRule(code, rule, values, where));
} catch (...) {
  return code;
}

ur_result_t refuseNullHandle(const char* function, const char* parameter) noexcept try {
  return conclude(function, nullptr,
                  fail(UR_RESULT_ERROR_INVALID_NULL_HANDLE, "{} is null", parameter));
} catch (...) {
  return UR_RESULT_ERROR_INVALID_NULL_HANDLE;
}

ur_result_t refuseEmptySlot(const char* function, const void* owner) noexcept {
  return refuse(function, owner, UR_RESULT_ERROR_UNSUPPORTED_FEATURE,
                "the adapter lacks this function");
}

Status passOn(ur_result_t result) {
  return result == UR_RESULT_SUCCESS ? Status() : Status({result, "", {}});
}

Status eventWait(uint32_t count, const ur_event_handle_t* events) {
  const ur_event_handle_t* end = events + count;
  if (const auto* null = std::find(events, end, nullptr); null != end)
    return fail(UR_RESULT_ERROR_INVALID_NULL_HANDLE, "phEventWaitList[{}] is null", null - events);
  // Each adapter gets only runs of its own events. A failure does not cut the wait short.
  Status first;
  while (events != end) {
    const ur_dditable_t& table = tableOf(*events);
    const auto* next = std::find_if(events, end, [&](auto* e) { return &tableOf(e) != &table; });
    Status status = callSlot(table.Event.pfnWait, static_cast<uint32_t>(next - events), events);
    if (first.ok()) first = std::move(status);
    events = next;
  }
  return first;
}

}  // namespace urchin::loader
