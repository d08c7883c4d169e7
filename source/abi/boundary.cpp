#include "abi/boundary.hpp"

#include <dlfcn.h>

#include "base/installation/release.hpp"
#include "base/os/files.hpp"
#include "base/os/library.hpp"
#include "core/object/last_error.hpp"
#include "core/queue/exit.hpp"

namespace urchin::abi {
namespace {

constexpr ur_result_t kForked = UR_RESULT_ERROR_DEVICE_NOT_AVAILABLE;
constinit std::atomic<bool> latestCallerMatches = true;

}  // namespace

ur_result_t report(const char* function, const Failure& failure) noexcept try {
  const LastError error{describeFailure(function, failure), failure.nativeCode};
  // The last error is stored twice: here, so that the logger callback can query it, and again
  // below, in case a failing call from that callback has overwritten it.
  lastErrorOfThread() = error;
  adapterLog.write({adapterLog.component(), failure.isProbe ? log::Level::Debug : log::Level::Error,
                    error.message, failure.where});
  // The SYCL runtime shows warnings but drops errors, and its exception gives only the code. So the
  // first lost device, or refusal after a fork, is also logged as a warning.
  static constinit std::atomic<bool> hasWarnedOfLoss = false;
  if ((failure.code == UR_RESULT_ERROR_DEVICE_LOST ||
       (failure.code == kForked && forkDepth() != 0)) &&
      !hasWarnedOfLoss.exchange(true))
    adapterLog.write(
        {adapterLog.component(), log::Level::Warning, error.message, failure.where, true});
  adapterLog.deliver();
  lastErrorOfThread() = error;
  return failure.code;
} catch (...) {
  return failure.code;
}

ur_result_t exceptionToResult(const char* function) noexcept try {
  return toResult(function, currentException());
} catch (...) {
  return UR_RESULT_ERROR_OUT_OF_HOST_MEMORY;
}

ur_result_t refuse(const char* function, ur_result_t code, const char* rule,
                   std::initializer_list<NamedValue> values, Location where) noexcept try {
  return toResult(function, brokenRule(code, rule, values, where));
} catch (...) {
  return code;
}

ur_result_t refuseFeature(const char* function, const char* feature, bool isProbe,
                          Location where) noexcept try {
  return report(function,
                {UR_RESULT_ERROR_UNSUPPORTED_FEATURE,
                 format("the {} adapter does not support {}", adapterIdentity.title, feature),
                 where, 0, isProbe});
} catch (...) {
  return UR_RESULT_ERROR_UNSUPPORTED_FEATURE;
}

ur_result_t refuseInChild(const char* function, ForkLoss loss, Location where) noexcept try {
  return toResult(function, refusalInChild(loss, where));
} catch (...) {
  return kForked;
}

bool callerMatchesRelease(const void* address) noexcept try {
  // A loader calls once for each table, so the verdict on the latest calling library is cached.
  static constinit std::atomic<const void*> lastCheckedLibrary = nullptr;
  Dl_info caller{};
  if (!dladdr(address, &caller) ||
      lastCheckedLibrary.exchange(caller.dli_fbase) == caller.dli_fbase)
    return latestCallerMatches;
  latestCallerMatches = true;
  const auto release = releaseOfFile(caller.dli_fname);
  const std::string_view file = fileNameOf(caller.dli_fname);
  // Only a loader or libsycl is checked: the compiler that built an application says nothing about
  // which UR headers the application used.
  if (!release || release == ownRelease() ||
      !(file.starts_with("libur_loader") || file.starts_with("libsycl")))
    return true;
  latestCallerMatches = false;
  adapterLog.writeAlsoToStderr(
      log::Level::Warning,
      format("{}, so the adapter is left out. Remedy: start the program with `urchin run`",
             explainMismatch(caller.dli_fname, release, Library::fileHolding(&dispatchTable))));
  return false;
} catch (...) {
  // Out of memory while checking the release or reporting the mismatch.
  return latestCallerMatches;
}

ur_result_t linkToLoader(AdapterLink& link) noexcept try {
  if (link.onNoDevice) Adapter::instance().attachToLoader(link.onNoDevice);
  link.foundNoDevice = [] { return Adapter::instance().foundNoDevice(); };
  link.warnOfMissingDevices = [] { Adapter::instance().warnOfMissingDevices(); };
  link.finishWork = finishNewWork;
  link.currentRecord = log::Channel::beingForwarded;
  link.quarantine = [](bool on) { quarantining = on; };
  link.noteFailure = [](const char* message) {
    try {
      lastErrorOfThread() = {message};
    } catch (...) {
      // There is no memory for the message, and an exception cannot cross into the loader.
    }
  };
  return UR_RESULT_SUCCESS;
} catch (...) {
  return UR_RESULT_ERROR_OUT_OF_HOST_MEMORY;
}

}  // namespace urchin::abi
