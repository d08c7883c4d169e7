// The two variables that hide devices which work.
#pragma once

#include "tools/doctor/allowlist.hpp"
#include "tools/doctor/report.hpp"

namespace urchin::tools::doctor {

/// Each adds its findings, and takes the devices that it hides out of `devices`.
void applySelector(std::vector<FoundDevice>& devices, const std::string& libsycl, bool forSycl,
                   Section& section);

/// Warns of a name that we accept and libsycl does not.
void checkTraceVariable(Section& section);
void applyAllowlist(const Allowlist& allowlist, std::vector<FoundDevice>& devices,
                    Section& section);

}  // namespace urchin::tools::doctor
