// The small job that the doctor runs on each device to see that it works.
#pragma once

#include "tools/devices/inventory.hpp"

namespace urchin::tools::doctor {

/// Sends numbers to a device, squares them there if the device can build a kernel, and checks what
/// comes back. It runs in a probe, reports each step to the parent and throws on failure. It
/// releases nothing, since the probe ends right after.
void runJob(const FoundDevice& device);

}  // namespace urchin::tools::doctor
