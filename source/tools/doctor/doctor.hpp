#pragma once

#include "tools/common/child.hpp"
#include "tools/doctor/report.hpp"

namespace urchin::tools::doctor {

/// Walks every backend's chain, as `program` would meet it if one is named.
Report examine(const std::optional<std::string>& program, Seconds timeout);

}  // namespace urchin::tools::doctor
