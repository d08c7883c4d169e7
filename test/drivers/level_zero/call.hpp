// What every call goes through: the driver's one lock, counting, injected failures and refusals.
#pragma once

#include <algorithm>
#include <cstring>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

#include "api.hpp"
#include "common/call_ledger.hpp"
#include "settings.hpp"

namespace ze_driver {

/// Calls arrive from exit handlers, so no state is ever destroyed.
template <class State>
State& forever() {
  static auto* state = new State();
  return *state;
}

struct Driver {
  std::mutex mutex;  ///< Guards all of the driver's state.
  test_driver::CallLedger ledger;
  uint64_t copyEngineAppends = 0;
  uint64_t offloadingAppends = 0;
  uint64_t stalls = 0;
  std::function<void()> copyInterruption;
  uint64_t misuses = 0;
  std::string lastMisuse;
  bool lost = false;
};

inline Driver& driver() { return forever<Driver>(); }

/// Lets other calls in during slow work.
struct Unlocked {
  Unlocked() { driver().mutex.unlock(); }
  Unlocked(const Unlocked&) = delete;
  ~Unlocked() { driver().mutex.lock(); }
};

struct Refusal {
  ze_result_t result;
  bool isMisuse;
  std::string reason;
};

/// For what a correct caller may meet.
[[noreturn, gnu::format(printf, 2, 3)]] void refuse(ze_result_t result, const char* format, ...);
/// For a caller that broke a rule.
[[noreturn, gnu::format(printf, 2, 3)]] void misuse(ze_result_t result, const char* format, ...);
/// Counts and prints a refusal, and may keep it as the thread's last error.
void report(const char* function, const Refusal& refusal);
/// Makes the current call return NOT_READY.
void answerNotReady();

/// The handles that no other thread may be changing during a call.
struct Claims {
  const void* changed = nullptr;
  const void* read = nullptr;
};

ze_result_t call(const char* function, Claims claims, const std::function<void()>& body);

template <class T>
T& required(T* pointer) {
  if (!pointer) misuse(ZE_RESULT_ERROR_INVALID_NULL_POINTER, "a required pointer is null");
  return *pointer;
}

/// A structure of one number, of a type that the headers lack.
template <class Number>
struct Addition {
  ze_base_desc_t base;
  Number value;
};
constexpr uint32_t kCacheLine = 0x20028, kCopyOffload = 0x3001b;

/// The structure of that type among those chained at `next`, or null.
template <class T>
T* chained(const void* next, uint32_t type) {
  auto* link = static_cast<const ze_base_desc_t*>(next);
  while (link && link->stype != type) link = static_cast<const ze_base_desc_t*>(link->pNext);
  return reinterpret_cast<T*>(const_cast<ze_base_desc_t*>(link));
}

/// Overwrites a structure of properties, apart from its type and chain.
template <class T>
void answer(T* properties, T value) {
  value.stype = required(properties).stype;
  value.pNext = properties->pNext;
  *properties = value;
}

/// The count-then-items protocol. Returns how many items the caller has to write.
template <class Count>
Count answerCount(Count* count, const void* items, size_t available) {
  const bool asksForCount = required(count) == 0;
  if (asksForCount || !items || *count > available) *count = available;
  return asksForCount || !items ? 0 : *count;
}

template <class Count>
void answerText(Count* size, char* buffer, const std::string& text) {
  if (const size_t bytes = answerCount(size, buffer, text.size() + 1)) {
    std::memcpy(buffer, text.c_str(), bytes - 1);
    buffer[bytes - 1] = '\0';
  }
}

}  // namespace ze_driver
