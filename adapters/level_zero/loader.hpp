// Opening the Level Zero loader and calling it.
#pragma once

#include <string>
#include <vector>

#include "core/platform.hpp"
#include "core/streams/parts.hpp"
#include "level_zero/newer_api.hpp"
#include "level_zero/symbols.hpp"

namespace urchin::ze {

/// The Level Zero loader's functions. Those that the installed loader lacks are null.
struct Loader {
#define X(name) decltype(&::name) name = nullptr;
  URCHIN_ZE_FUNCTIONS(X)
#undef X
#define X(name) newer::name name = nullptr;
  URCHIN_ZE_NEWER_FUNCTIONS(X)
#undef X

  /// Loads and initializes the loader, and returns its GPU drivers. If there are none, `reasons`
  /// says why.
  std::vector<ze_driver_handle_t> open(std::vector<DiscoveryReason>& reasons);

  /// The drivers that can describe a thread's last error.
  std::array<ze_driver_handle_t, 8> driversWithErrorText{};
};

[[gnu::visibility("hidden")]] extern Loader loader;

/// The timeout of an unlimited wait.
inline constexpr uint64_t kForever = UINT64_MAX;

/// Converts a driver's error to a `Status` whose message names the call.
[[gnu::cold]] Status failure(ze_result_t result, const char* call, Location where = {});

inline Status check(ze_result_t result, const char* call, Location where = {}) {
  if (result == ZE_RESULT_SUCCESS) [[likely]]
    return {};
  return failure(result, call, where);
}

/// For the result of a query or a wait: true for SUCCESS, false for NOT_READY, and otherwise a
/// failure.
inline Result<bool> isReady(ze_result_t result, const char* call, Location where = {}) {
  if (result == ZE_RESULT_NOT_READY) return false;
  UR_TRY(check(result, call, where));
  return true;
}

/// Calls a Level Zero function. `ZE_RESULT` gives the raw result, and `ZE_CALL` a `Status`. A
/// function that the loader lacks gives UNSUPPORTED_FEATURE, as does one that the driver lacks.
#define ZE_RESULT(function, ...)                                              \
  (::urchin::ze::loader.function ? ::urchin::ze::loader.function(__VA_ARGS__) \
                                 : ZE_RESULT_ERROR_UNSUPPORTED_FEATURE)
#define ZE_CALL(function, ...) ::urchin::ze::check(ZE_RESULT(function, __VA_ARGS__), #function)

/// At exit the Level Zero loader may shut down before our last calls. Its drivers' objects are then
/// gone too.
inline bool isLoaderTornDown() {
  return loader.zelCheckIsLoaderInTearDown && loader.zelCheckIsLoaderInTearDown();
}

inline Status checkLoaderAlive() {
  return isLoaderTornDown() ? failure(ZE_RESULT_ERROR_UNINITIALIZED, "the Level Zero loader")
                            : Status();
}

/// Calls a function and ignores its result, for destructors. It does nothing once the loader has
/// shut down.
#define ZE_DISPOSE(function, ...) \
  static_cast<void>(::urchin::ze::isLoaderTornDown() || ZE_RESULT(function, __VA_ARGS__))

/// Collects the items of a Level Zero function whose last parameters are a count and an array.
/// `ask` is usually a `ZE_ENUMERATOR`. Each item is initialized to `blank` before the call.
template <class Item, class Ask>
Result<std::vector<Item>> enumerate(Ask ask, Item blank = {}) {
  uint32_t count = 0;
  UR_TRY(ask(&count, nullptr));
  std::vector<Item> items(count, blank);
  if (count != 0) UR_TRY(ask(&count, items.data()));
  items.resize(count);
  return items;
}
#define ZE_ENUMERATOR(function, ...) \
  [&](uint32_t* count, auto items) { return ZE_CALL(function, __VA_ARGS__, count, items); }

template <class Native>
Result<Native> nativeFrom(ur_native_handle_t handle) {
  if (handle == 0) return fail(UR_RESULT_ERROR_INVALID_NULL_HANDLE, "the native handle is null");
  return reinterpret_cast<Native>(handle);
}

inline ze_result_t resultOf(const Status& status) {
  return status.ok() ? ZE_RESULT_SUCCESS : static_cast<ze_result_t>(status.failure().nativeCode);
}

}  // namespace urchin::ze
