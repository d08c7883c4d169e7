#pragma once

#include "tools/devices/inventory.hpp"

namespace urchin::tools::doctor {

/// Sends numbers to a device, squares them there if it can compile, and checks what comes back. It
/// tells its steps and throws on failure. It releases nothing, since the probe ends right after.
void runJob(const FoundDevice& device);

}  // namespace urchin::tools::doctor
