#include "abi/boundary.hpp"

#include "core/last_error.hpp"

namespace urchin::abi {
namespace {

constexpr ur_result_t kForked = UR_RESULT_ERROR_DEVICE_NOT_AVAILABLE;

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
       (failure.code == kForked && isForkedChild())) &&
      !toldOfLoss.exchange(true))
    UR_LOG(adapterLog, Warning, "{}", error.message);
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

ur_result_t refuseInChild(const char* function, Location where) noexcept try {
  return conclude(function, refusalInChild(where));
} catch (...) {
  return kForked;
}

ur_result_t linkToLoader(AdapterLink& link) noexcept try {
  Adapter::instance().joinSink();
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
