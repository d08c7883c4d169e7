#pragma once

#include "opencl/driver.hpp"

namespace urchin::cl {

inline Result<cl_int> executionStatus(cl_event event) {
  return CL_INFO(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS).as<cl_int>();
}

/// A thread that blocks on an out-of-order queue of Intel's CPU driver runs the driver's tasks, and
/// can end up waiting for one further up its own stack. With `polls`, it never blocks there.
Status waitFor(cl_event event, bool polls);

}  // namespace urchin::cl
