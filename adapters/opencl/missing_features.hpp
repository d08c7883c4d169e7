// Mesa's rusticl builds kernels that need features which its devices report as missing, and those
// kernels then crash or compute wrongly. So on every driver we check each kernel against the
// features that its device reports.
#pragma once

#include "core/spirv/features.hpp"
#include "opencl/device.hpp"

namespace urchin::cl {

/// The optional features that a device reports as missing. A device older than OpenCL 3.0 has no
/// such queries, and counts as lacking none.
spirv::Features featuresLackedBy(const Device& device);
spirv::Features featuresLackedByAny(Handles<Device> devices);

/// Returns a message that names the features in `needs` which the device lacks, or an empty text.
std::string describeMissingFeatures(std::string_view kernel, spirv::Features needs,
                                    const Device& device);

}  // namespace urchin::cl
