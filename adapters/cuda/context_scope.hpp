// Scopes that set the calling thread's CUDA context and stream capture mode.
#pragma once

#include "cuda/driver.hpp"

namespace urchin::cu {

/// Makes a device's primary context current on this thread. If the application had made another
/// context current, the destructor restores that context. Otherwise ours stays current, which saves
/// the next call a switch and lets the application's own CUDA calls use it.
class ContextScope {
 public:
  ContextScope() = default;
  ContextScope(const ContextScope&) = delete;
  ~ContextScope();

  Status enter(Device& device);
  /// Keeps the device's context current after the scope, if the context that it replaced is another
  /// device's primary context. Does nothing in a nested scope.
  void keepCurrent(Device& device);
  /// Tries `enter` twice and ignores failure. It is for a call that releases a resource, which is
  /// worth making even in the wrong context.
  void enterWithRetry(Device& device) {
    if (!enter(device).ok()) (void)enter(device);
  }

 private:
  CUcontext toRestore_ = nullptr;
  bool entered_ = false;
};

/// Puts the thread in relaxed capture mode for a scope. In the default mode, a query of a stream or
/// an event would invalidate any stream capture that the application has open.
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

/// Makes the device's context current for the rest of the block, or returns the failure.
#define CU_ENTER(device)                   \
  ::urchin::cu::ContextScope contextScope; \
  UR_TRY(contextScope.enter(device))

/// Runs `destroy` with the device's context current, where no caller can be told of a failure, as
/// in a destructor. A failure becomes a warning.
template <class Destroy>
void runCleanup(Device& device, Destroy destroy) noexcept try {
  ContextScope contextScope;
  contextScope.enterWithRetry(device);
  warnIfReleaseFailed(destroy());
} catch (...) {
  // There is no memory to report the failure.
}

}  // namespace urchin::cu
