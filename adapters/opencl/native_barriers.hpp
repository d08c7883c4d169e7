// A barrier that the application puts in an exported queue must hold back our later commands. No
// query shows one while commands are pending, so we see it on its way to the driver.
#pragma once

#include "opencl/driver.hpp"

namespace urchin::cl {

/// Has the barriers of a queue counted from now on. False if that cannot be done.
Result<bool> watchBarriers(cl_command_queue queue);

/// How many barriers all watched queues have been given.
uint64_t watchedBarriers();

}  // namespace urchin::cl
