#include "call.hpp"

#include <cstdarg>
#include <cstdio>
#include <utility>
#include <vector>

namespace ze_driver {
namespace {

// An array, because a thread's strings are destroyed before exit handlers run.
thread_local char lastRefusal[512];
thread_local ze_result_t currentResult;

std::string formatted(const char* format, va_list arguments) {
  char text[400];
  std::vsnprintf(text, sizeof text, format, arguments);
  return text;
}

/// Notes a call's claims before it takes the driver's lock, which would hide any overlap.
class Presence {
 public:
  explicit Presence(Claims claims) : claims_(claims) {
    if (!claims.changed) return;
    const std::lock_guard lock(all().mutex);
    for (const Claims* other : all().claims) {
      collides_ |= other->changed == claims.changed || other->read == claims.changed ||
                   other->changed == claims.read;
    }
    all().claims.push_back(&claims_);
  }
  Presence(const Presence&) = delete;
  ~Presence() {
    if (!claims_.changed) return;
    const std::lock_guard lock(all().mutex);
    std::erase(all().claims, &claims_);
  }

  bool collides() const { return collides_; }

 private:
  struct All {
    std::mutex mutex;
    std::vector<const Claims*> claims;
  };
  static All& all() { return forever<All>(); }

  Claims claims_;
  bool collides_ = false;
};

bool destroys(std::string_view function) {
  return function.ends_with("Destroy") || function.ends_with("Free") ||
         function.ends_with("FreeExt") || function.ends_with("Unmap") ||
         function.ends_with("ReleaseImportedPointer");
}

bool appendsCopy(std::string_view function) {
  return function.starts_with("zeCommandListAppendMemoryCopy") ||
         function.starts_with("zeCommandListAppendImageCopy");
}

/// Intel's driver gives a thread's last error new text only in these.
bool setsErrorText(std::string_view function) {
  return function == "zeModuleCreate" || function == "zeKernelCreate" ||
         (function.starts_with("zeModuleGet") && function.ends_with("Pointer"));
}

void runChecked(std::string_view function, const std::function<void()>& body) {
  if (function == "zeDriverGetLastErrorDescription") return body();
  const auto injected = driver().ledger.failure(function);
  if (!injected && !driver().lost) return body();
  if (destroys(function)) body();
  if (injected) refuse(static_cast<ze_result_t>(*injected), "a test asked for this failure");
  refuse(ZE_RESULT_ERROR_DEVICE_LOST, "the device is lost");
}

}  // namespace

void refuse(ze_result_t result, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  std::string reason = formatted(format, arguments);
  va_end(arguments);
  throw Refusal{result, false, std::move(reason)};
}

void misuse(ze_result_t result, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  std::string reason = formatted(format, arguments);
  va_end(arguments);
  throw Refusal{result, true, std::move(reason)};
}

void report(const char* function, const Refusal& refusal) {
  if (setsErrorText(function))
    std::snprintf(lastRefusal, sizeof lastRefusal, "%s", refusal.reason.c_str());
  if (refusal.isMisuse) {
    ++driver().misuses;
    driver().lastMisuse = function + (": " + refusal.reason);
  }
  if (settings().verbose || (refusal.isMisuse && settings().strict)) {
    std::fprintf(stderr, "ze test driver%s: %s: %s\n", refusal.isMisuse ? "" : " refused", function,
                 refusal.reason.c_str());
  }
}

void answerNotReady() { currentResult = ZE_RESULT_NOT_READY; }

ze_result_t call(const char* function, Claims claims, const std::function<void()>& body) {
  const Presence presence(claims);
  const std::lock_guard lock(driver().mutex);
  try {
    driver().ledger.count(function);
    if (presence.collides())
      misuse(ZE_RESULT_ERROR_HANDLE_OBJECT_IN_USE, "another thread is inside the list or kernel");
    currentResult = ZE_RESULT_SUCCESS;
    if (setsErrorText(function)) lastRefusal[0] = '\0';
    runChecked(function, body);
    if (driver().copyInterruption && appendsCopy(function)) {
      const auto interruption = std::exchange(driver().copyInterruption, nullptr);
      const Unlocked unlocked;
      interruption();
    }
    return currentResult;
  } catch (const Refusal& refusal) {
    report(function, refusal);
    return refusal.result;
  } catch (const std::exception& error) {
    report(function, {ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY, false, error.what()});
    return ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY;
  }
}

void zeDriverGetLastErrorDescription(ze_driver_handle_t, const char** text) {
  required(text) = lastRefusal;
}

}  // namespace ze_driver
