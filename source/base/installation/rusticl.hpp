// The messages about rusticl, Mesa's OpenCL driver, that the OpenCL adapter and `urchin doctor`
// share. See docs/rusticl.md.
#pragma once

#include <string_view>

#include "base/installation/diagnosis.hpp"

namespace urchin {

inline bool isRusticl(std::string_view platformName) { return platformName == "rusticl"; }

/// Whether our OpenCL adapter keeps a platform from SYCL programs, given the settings.
bool isWithheldFromSycl(std::string_view platformName);

/// Why rusticl is withheld, and what the user can do about it.
inline constexpr char kRusticlFaults[] =
    "Mesa's rusticl refuses many SYCL kernels, and gives wrong values for some others with no "
    "error";
inline constexpr char kRusticlRemedy[] =
    "use the vendor's driver or PoCL 7; to take that risk, set URCHIN_ALLOW_RUSTICL=on and check "
    "your results";

/// Explains why rusticl lists no device.
Diagnosis explainEmptyRusticl();

}  // namespace urchin
