#pragma once

#include "cuda/driver.hpp"

namespace urchin::cu {

/// Makes a device's primary context the thread's current one. If the application had chosen
/// another, that comes back at the end. Otherwise ours stays, which saves the next call the change
/// and lets the application's own CUDA calls follow.
class ContextScope {
 public:
  ContextScope() = default;
  ContextScope(const ContextScope&) = delete;
  ~ContextScope();

  Status enter(Device& device);
  /// Leaves the context current, unless the thread's own is no primary context.
  void keepCurrent(Device& device);
  /// For a call that is worth making even if this fails, since it gives something back.
  void enterWithRetry(Device& device) {
    if (!enter(device).ok()) (void)enter(device);
  }

 private:
  CUcontext toRestore_ = nullptr;
  bool entered_ = false;
};

/// Without this, a question about a stream or an event would break any stream capture that the
/// application has open.
class RelaxedCaptureMode {
 public:
  RelaxedCaptureMode()
      : isRelaxed_(CU_RESULT(cuThreadExchangeStreamCaptureMode, &mode_) == CUDA_SUCCESS) {}
  RelaxedCaptureMode(const RelaxedCaptureMode&) = delete;
  ~RelaxedCaptureMode() {
    if (isRelaxed_) CU_RESULT(cuThreadExchangeStreamCaptureMode, &mode_);
  }

 private:
  CUstreamCaptureMode mode_ = CU_STREAM_CAPTURE_MODE_RELAXED;
  bool isRelaxed_;
};

#define CU_ENTER(device)                   \
  ::urchin::cu::ContextScope contextScope; \
  UR_TRY(contextScope.enter(device))

/// Runs a driver's destroying call for a destructor.
template <class Destroy>
void runCleanup(Device& device, Destroy destroy) noexcept try {
  ContextScope contextScope;
  contextScope.enterWithRetry(device);
  warnUnless(destroy());
} catch (...) {
  // There is no memory to say that it failed.
}

}  // namespace urchin::cu
