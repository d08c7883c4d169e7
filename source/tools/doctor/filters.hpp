// Checks ONEAPI_DEVICE_SELECTOR and SYCL_DEVICE_ALLOWLIST, which can hide devices that work.
#pragma once

#include "tools/doctor/allowlist.hpp"
#include "tools/doctor/report.hpp"

namespace urchin::tools::doctor {

/// Adds the findings on the selector, and takes the devices that it hides out of `devices`.
void applySelector(std::vector<FoundDevice>& devices, const std::string& libsycl, bool forSycl,
                   Section& section);

/// Warns if SYCL_PI_TRACE is set, which Urchin accepts and libsycl does not.
void checkTraceVariable(Section& section);

/// As `applySelector`, for the allowlist.
void applyAllowlist(const Allowlist& allowlist, std::vector<FoundDevice>& devices,
                    Section& section);

}  // namespace urchin::tools::doctor
