#pragma once

#include "core/platform.hpp"

namespace urchin::cl {

/// Adds a reason for each registered driver that the ICD loader dropped. It loads those drivers
/// again, so it does nothing unless someone wants the records.
void explainMissingDrivers(bool hasPlatform, std::vector<Reason>& reasons);

/// Adds a reason for each device file that this process may not open.
void explainMissingDevices(std::vector<Reason>& reasons);

}  // namespace urchin::cl
