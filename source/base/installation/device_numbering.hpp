// How the SYCL runtime numbers and selects devices, which differs from urDeviceGetSelected.
#pragma once

#include "base/settings/device_selector.hpp"

namespace urchin {

/// A device type as selectors spell it.
std::string_view deviceTypeName(ur_device_type_t type);

/// Whether libsycl drops a platform before it numbers the devices.
bool syclIgnores(ur_backend_t backend, std::string_view platformName);

/// Whether libsycl would select a root device or any of its sub-devices. `index` counts across the
/// backend's platforms.
bool syclSelects(const DeviceSelector& selector, ur_backend_t backend, ur_device_type_t type,
                 uint32_t index, uint32_t subDeviceCount);

/// How many sub-devices a selector can name under a device. The functions are the loader's or the
/// adapter's, and may be null.
uint32_t countSubDevices(ur_device_handle_t device, decltype(&urDeviceGetInfo) getInfo,
                         decltype(&urDevicePartition) partition);

}  // namespace urchin
