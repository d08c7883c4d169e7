// What the generated exports are made of.
#pragma once

#include <ur_ddi.h>

#include <atomic>

#include "base/os/library.hpp"
#include "base/reflection.hpp"
#include "base/status.hpp"
#include "layers/call.hpp"

namespace urchin::loader {

enum class Route : uint8_t { Uninitialized, Direct, Layered };

[[gnu::visibility("hidden")]] extern std::atomic<Route> route;
/// All ones if that is Direct, and otherwise zero.
[[gnu::visibility("hidden")]] extern std::atomic<uintptr_t> directMask;
void setRoute(Route next);

inline bool isDirect() { return route.load(std::memory_order_acquire) == Route::Direct; }

/// The handle if calls go straight to adapters, and otherwise null. So one test covers both.
inline const void* ifDirect(const void* handle) {
  return reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(handle) &
                                       directMask.load(std::memory_order_relaxed));
}

/// Keeps the compiler from making a second call site for a known function.
template <class Function>
Function* opaque(Function* function) {
  asm("" : "+r"(function));
  return function;
}

using layers::tableOf;

/// Takes a call through the layers to `direct`, or refuses it if the loader is not initialised.
ur_result_t intercept(const reflected::Function& function, void* pack,
                      ur_result_t (*direct)(void* pack)) noexcept;

/// These log a failure and return its code. `owner` is a handle of the adapter concerned, or null.
ur_result_t conclude(const char* function, const void* owner, Status status) noexcept;
[[gnu::cold]] ur_result_t concludeException(const char* function, const void* owner) noexcept;
[[gnu::cold]] ur_result_t refuse(const char* function, const void* owner, ur_result_t code,
                                 const char* rule, std::initializer_list<Shown> values = {},
                                 Location where = {}) noexcept;
[[gnu::cold]] ur_result_t refuseNullHandle(const char* function, const char* parameter) noexcept;
[[gnu::cold]] ur_result_t refuseEmptySlot(const char* function, const void* owner) noexcept;

/// An adapter's own result, which it has already logged.
Status passOn(ur_result_t result);

/// Calls a slot of an adapter's table, which may be empty.
template <class Slot, class... Arguments>
Status callSlot(Slot slot, Arguments... arguments) {
  if (!slot) return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE, "the adapter lacks this function");
  return passOn(slot(arguments...));
}

/// Calls each table getter that the library has. Returns the name of one that fails, or null.
const char* fetchTables(const Library& library, ur_dditable_t& tables, ur_result_t& result);

}  // namespace urchin::loader
