#pragma once

#include "opencl/driver.hpp"

namespace urchin::cl {

inline Result<cl_int> executionStatus(cl_event event) {
  return CL_INFO(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS).as<cl_int>();
}

/// Intel's CPU driver deadlocks when two threads block on out-of-order queues. With `oneAtATime`,
/// a thread polls while another such wait is in the driver.
Status waitFor(cl_event event, bool oneAtATime);

}  // namespace urchin::cl
