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
constinit std::atomic<bool> suitsLatestCaller = true;

}  // namespace

ur_result_t report(const char* function, const Failure& failure) noexcept try {
  const LastError error{describeFailure(function, failure), failure.nativeCode};
  // Before, for a callback that asks, and after, in case that callback made a failing call.
  lastErrorOfThread() = error;
  adapterLog.write({adapterLog.component(), failure.isProbe ? log::Level::Debug : log::Level::Error,
                    error.message, failure.where});
  // The SYCL runtime shows warnings and drops errors, and its exception will give only the code.
  static constinit std::atomic<bool> toldOfLoss = false;
  if ((failure.code == UR_RESULT_ERROR_DEVICE_LOST ||
       (failure.code == kForked && forkDepth() != 0)) &&
      !toldOfLoss.exchange(true))
    adapterLog.write(
        {adapterLog.component(), log::Level::Warning, error.message, failure.where, true});
  adapterLog.deliver();
  lastErrorOfThread() = error;
  return failure.code;
} catch (...) {
  return failure.code;
}

ur_result_t concludeException(const char* function) noexcept try {
  return conclude(function, currentException());
} catch (...) {
  return UR_RESULT_ERROR_OUT_OF_HOST_MEMORY;
}

ur_result_t refuse(const char* function, ur_result_t code, const char* rule,
                   std::initializer_list<Shown> values, Location where) noexcept try {
  return conclude(function, brokenRule(code, rule, values, where));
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
  return conclude(function, refusalInChild(loss, where));
} catch (...) {
  return kForked;
}

bool suitsCaller(const void* address) noexcept try {
  // A loader asks for each table in turn, from one place or a few.
  static constinit std::atomic<const void*> judged = nullptr;
  Dl_info caller{};
  if (!dladdr(address, &caller) || judged.exchange(caller.dli_fbase) == caller.dli_fbase)
    return suitsLatestCaller;
  suitsLatestCaller = true;
  const std::string release = releaseOfFile(caller.dli_fname);
  const std::string_view file = fileNameOf(caller.dli_fname);
  // A program's own compiler says nothing of the headers that it was built with.
  if (release.empty() || release == ownRelease() ||
      !(file.starts_with("libur_loader") || file.starts_with("libsycl")))
    return true;
  suitsLatestCaller = false;
  adapterLog.insist(
      log::Level::Warning,
      format("{}, so the adapter is left out. Remedy: start the program with `urchin run`",
             explainMismatch(caller.dli_fname, release, Library::fileHolding(&dispatchTable))));
  return false;
} catch (...) {
  // There is no memory to find out, or to say it.
  return suitsLatestCaller;
}

ur_result_t linkToLoader(AdapterLink& link) noexcept try {
  if (link.onNoDevice) Adapter::instance().joinSink(link.onNoDevice);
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
