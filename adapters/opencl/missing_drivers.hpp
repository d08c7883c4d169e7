#pragma once

#include "core/platform.hpp"

namespace urchin::cl {

/// Adds a reason for each device file that this process may not open, and for each registered
/// driver that the ICD loader dropped. It loads those drivers again, so it does that only if
/// someone wants the records.
void explainMissingDevices(std::span<const Ref<Platform>> platforms, std::vector<Reason>& reasons);

}  // namespace urchin::cl
