// Counts the application's open user events, so that the wait at exit can tell when work is blocked
// by one. The application may complete such an event as late as in a static destructor.
#pragma once

#include "opencl/driver.hpp"

namespace urchin::cl {

/// If `event` is a user event, counts it until it completes. This keeps no reference.
void watchIfUserEvent(cl_event event) noexcept;
/// Whether any counted user event has not been completed.
bool hasOpenUserEvents();

}  // namespace urchin::cl
