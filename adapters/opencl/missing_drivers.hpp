// Explains why OpenCL lists fewer devices than the machine has.
#pragma once

#include "core/platform.hpp"

namespace urchin::cl {

/// Adds a reason for each device file that this process may not open, and for each registered
/// driver that the ICD loader dropped. Finding the latter loads those drivers again, so it is done
/// only if the reasons may be logged.
void explainMissingDevices(std::span<const Ref<Platform>> platforms,
                           std::vector<DiscoveryReason>& reasons);

}  // namespace urchin::cl
