// How a call enters the driver, and how it is refused.
#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "../common/call_ledger.hpp"
#include "api.hpp"

namespace stand_in {

/// The one instance of T. It is never destroyed, as calls still arrive after static destructors.
template <class T>
T& the() {
  static T* instance = new T;
  return *instance;
}

struct Settings {
  Settings();

  int version;
  CUresult initResult;
  int capability;
  int processors;
  bool concurrentManaged;
  unsigned seed;
  bool strict;
  bool verbose;
  /// The position in the machine of each visible device.
  std::vector<int> devices;
};

struct Driver {
  /// Guards all state. Entry points hold it, except while they wait or compile.
  std::mutex mutex;
  bool initialised = false;
  bool isShutDown = false;
  test_driver::CallLedger ledger;
  uint64_t misuses = 0;
  std::string lastMisuse;
  std::string lastFault;
};

struct Locked {
  Locked() { the<Driver>().mutex.lock(); }
  Locked(const Locked&) = delete;
  ~Locked() { the<Driver>().mutex.unlock(); }
};

struct Unlocked {
  Unlocked() { the<Driver>().mutex.unlock(); }
  Unlocked(const Unlocked&) = delete;
  ~Unlocked() { the<Driver>().mutex.lock(); }
};

enum class Blame {
  /// A correct program can meet this.
  Nobody,
  Caller,
  /// A wrong context or a stale handle, which hardware often lets pass.
  CallerLoudly
};

struct Refusal {
  CUresult result;
  Blame blame;
  std::string reason;
};

[[gnu::format(printf, 1, 2)]] std::string text(const char* format, ...);

/// Refuses the call unless the condition holds. The reason is given as to printf.
#define REFUSE_UNLESS(condition, result, blame, ...) \
  ((condition) ? void() : throw Refusal{CUDA_ERROR_##result, Blame::blame, text(__VA_ARGS__)})
#define REQUIRE(condition, ...) REFUSE_UNLESS(condition, INVALID_VALUE, Caller, __VA_ARGS__)

/// What a pointer argument points to.
template <class T>
T& at(T* pointer) {
  REQUIRE(pointer, "a pointer argument is null");
  return *pointer;
}

enum class Entry {
  Ordinary,
  /// Does its work even when it reports a failure, so that counts of live objects show leaks.
  Destroying,
  BeforeInit,
  /// Works before cuInit, and is never made to fail.
  Lookup
};

CUresult run(const char* symbol, Entry entry, const std::function<void()>& body);

/// Runs the body of an entry point, with the lock held.
template <Entry entry = Entry::Ordinary, class Body>
CUresult enter(const char* symbol, const Body& body) {
  return run(symbol, entry, std::cref(body));
}

/// Makes the running call answer NOT_READY.
void answerNotReady();
/// Makes the running call fail with a context's sticky fault.
void answerFault(CUresult fault);
/// Bars this thread from the API for good.
void becomeHostFunctionThread();

constexpr size_t KiB = 1024, MiB = 1024 * KiB, GiB = 1024 * MiB;

constexpr uint64_t roundUp(uint64_t value, uint64_t step) {
  return (value + step - 1) / step * step;
}

}  // namespace stand_in
