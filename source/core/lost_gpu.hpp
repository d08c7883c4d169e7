// Whether the reason for a missing device is a warning. It is if the machine has a GPU that the
// program could have had; a machine with no GPU is not at fault for having no working driver.
#pragma once

#include <span>

#include "base/installation/diagnosis.hpp"
#include "core/platform.hpp"

namespace urchin {

/// Warning, unless ONEAPI_DEVICE_SELECTOR excludes the backend's GPUs.
log::Level levelOfLostGpu(ur_backend_t backend = adapterIdentity.backend);

/// Whether Urchin's OpenCL adapter warns of render nodes without access, so that no other should.
bool openClWarnsOfRenderNodes();

/// Says which files are those of an adapter's GPUs.
using GpuFileTest = bool (*)(const DeviceFile&);

/// Whether this process may open a file of such a GPU.
bool hasAccessibleGpu(std::span<const DeviceFile> files, GpuFileTest isGpus);

/// Adds a reason for each file that this process may not open. The first GPU that is lost to a
/// file's permissions is a warning, and then this returns true.
bool explainDeniedFiles(std::span<const DeviceFile> files, GpuFileTest isGpus,
                        std::vector<Reason>& reasons);

}  // namespace urchin
