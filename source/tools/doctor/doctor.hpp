// `urchin doctor`, which finds out why a device is missing.
#pragma once

#include "tools/common/child.hpp"
#include "tools/doctor/report.hpp"

namespace urchin::tools::doctor {

/// Checks every backend. If a program is named, the drivers are loaded as that program would load
/// them.
Report examine(const std::optional<std::string>& program, Seconds timeout);

}  // namespace urchin::tools::doctor
