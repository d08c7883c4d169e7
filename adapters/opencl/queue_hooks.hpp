// The native handle of a queue that is spread over lanes is one more lane, for the application's
// own commands. Its clFinish, markers and barriers must also cover the other lanes, so we see those
// calls on their way to the driver.
#pragma once

#include "opencl/driver.hpp"

namespace urchin::cl {

/// Has those calls on a new queue reach its `Lanes` from now on. False if that cannot be done.
Result<bool> hookQueue(cl_command_queue queue);

/// While one lives, this thread's next call on a hooked queue goes straight to the driver. Later
/// ones come from callbacks that the driver runs meanwhile, and are the application's.
class OwnCall {
 public:
  OwnCall();
  OwnCall(const OwnCall&) = delete;
  ~OwnCall();
};

}  // namespace urchin::cl
