// A driver that runs the doctor's small job can still refuse what a SYCL compiler writes, so the
// doctor also builds kernels of the program that it was given. It runs none of them.
#pragma once

#include "tools/devices/inventory.hpp"
#include "tools/doctor/probe.hpp"
#include "tools/doctor/report.hpp"

namespace urchin::tools::doctor {

/// Builds the kernels of `prober.kernelFile` in a probe, for the device at a position in its
/// backend's list. A failure counts as broken if no kernel was built, or fewer were built than
/// refused.
Section checkOwnKernels(ur_backend_t backend, size_t position, Prober prober);

/// The part of `checkOwnKernels` that runs in the probe. It starts no further build once one has
/// succeeded and `patience` has passed.
void buildOwnKernels(const FoundDevice& device, const std::string& path, Seconds patience);

}  // namespace urchin::tools::doctor
