// Decides whether the reason for a missing device is a warning. It is one if the machine has a GPU
// that the program could have used. On a machine with no GPU, a missing driver is not a fault.
#pragma once

#include <span>

#include "base/installation/diagnosis.hpp"
#include "core/platform.hpp"

namespace urchin {

/// The level at which to report an unusable GPU: a warning, unless ONEAPI_DEVICE_SELECTOR excludes
/// the backend's GPUs.
log::Level levelOfLostGpu(ur_backend_t backend = adapterIdentity.backend);

/// Whether Urchin's OpenCL adapter warns of inaccessible render nodes. Others then need not.
bool openClWarnsOfRenderNodes();

/// Tells whether a device file belongs to one of the adapter's GPUs.
using GpuFileTest = bool (*)(const DeviceFile&);

/// Whether this process may open a file of such a GPU.
bool hasAccessibleGpu(std::span<const DeviceFile> files, GpuFileTest isGpus);

/// Adds a reason for each file that this process may not open. Only the first GPU that is denied by
/// a file's permissions gets `levelOfLostGpu`. Returns whether there was such a GPU.
bool explainDeniedFiles(std::span<const DeviceFile> files, GpuFileTest isGpus,
                        std::vector<DiscoveryReason>& reasons);

}  // namespace urchin
