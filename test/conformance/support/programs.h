#pragma once

#include <string>
#include <string_view>

#include "support/owned.h"

// The one place that knows which form of a kernel a backend takes. A module is a file in kernels/,
// named without its extension.
namespace conformance {

// Empty if the build made no such file.
std::string_view embeddedFile(std::string_view name);

// Skips the test unless the device and this build of the suite both have SPIR-V.
std::string_view spirvFor(ur_device_handle_t device, const std::string& module);

// Not yet built or compiled.
Program loadProgram(ur_context_handle_t context, ur_device_handle_t device,
                    const std::string& module);

Program buildProgram(ur_context_handle_t context, ur_device_handle_t device,
                     const std::string& module);

}  // namespace conformance
