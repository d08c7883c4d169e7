// The application's own user events, which it may complete as late as in a static destructor.
#pragma once

#include "opencl/driver.hpp"

namespace urchin::cl {

/// For an event that a command may wait for. It keeps no reference.
void watchIfUserEvent(cl_event event) noexcept;
/// Whether one of those has not been completed.
bool hasOpenUserEvents();

}  // namespace urchin::cl
