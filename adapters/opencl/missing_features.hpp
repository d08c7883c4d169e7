// Mesa's rusticl builds kernels that need features which its devices say they lack, and those
// kernels then crash or compute wrongly. So we hold each kernel to what its device says.
#pragma once

#include "core/spirv/features.hpp"
#include "opencl/device.hpp"

namespace urchin::cl {

/// The optional features that a device of OpenCL 3.0 or later says it lacks. An older one cannot
/// say.
spirv::Features featuresLackedBy(const Device& device);
spirv::Features featuresLackedByAny(Handles<Device> devices);

/// Says that the kernel needs features which the device lacks. Empty if it lacks none of them.
std::string describeMissingFeatures(std::string_view kernel, spirv::Features needs,
                                    const Device& device);

}  // namespace urchin::cl
