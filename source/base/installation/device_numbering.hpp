// How the SYCL runtime sees devices, which differs from urDeviceGetSelected.
#pragma once

#include "base/settings/device_selector.hpp"

namespace urchin {

/// As selectors spell it.
std::string_view deviceTypeName(ur_device_type_t type);

/// libsycl drops these platforms before it counts devices.
bool syclIgnores(ur_backend_t backend, std::string_view platformName);

/// Whether a root device or any of its parts is selected. `index` counts across the backend's
/// platforms.
bool selects(const DeviceSelector& selector, ur_backend_t backend, ur_device_type_t type,
             uint32_t index, uint32_t parts);

/// How many sub-devices a selector can name under a device. The functions are the loader's or the
/// adapter's, and may be null.
uint32_t countParts(ur_device_handle_t device, decltype(&urDeviceGetInfo) getInfo,
                    decltype(&urDevicePartition) partition);

}  // namespace urchin
