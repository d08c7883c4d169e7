// The native handle of a queue that is spread over lanes is one more lane, for the application's
// own commands. Its clFinish, markers and barriers must also cover the other lanes, and a thread
// that waits there must work on them. So we see those calls on their way to the driver.
#pragma once

#include "opencl/driver.hpp"

namespace urchin::cl {

/// Has the calls on a new queue reach its `Lanes` from now on. False if that cannot be done.
Result<bool> hookQueue(cl_command_queue queue);
/// The same for the waits on an event of any lane.
void hookEvent(cl_event event);
bool isHooked(cl_event event);
/// The same for the functions that enqueue USM commands, if they are looked up from now on.
void hookExtensionsOf(cl_platform_id platform);

/// While one lives, this thread's next call on a hooked queue goes straight to the driver. Later
/// ones come from callbacks that the driver runs meanwhile, and are the application's.
class HookBypass {
 public:
  HookBypass();
  HookBypass(const HookBypass&) = delete;
  ~HookBypass();
};

}  // namespace urchin::cl
