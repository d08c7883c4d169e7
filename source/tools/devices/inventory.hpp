// Lists the adapters, platforms and devices that the loader offers in this process.
#pragma once

#include <ur_api.h>

#include <string>
#include <vector>

#include "base/settings/device_selector.hpp"

namespace urchin::tools {

struct FoundAdapter {
  ur_adapter_handle_t handle;
  ur_backend_t backend;
  std::string path;
};

struct FoundPlatform {
  ur_platform_handle_t handle = nullptr;
  std::string name;
  std::string version;
};

struct FoundDevice {
  /// The device's id in a selector, such as `opencl:1`.
  std::string id() const;
  bool isSelectedBy(const DeviceSelector& selector) const;

  ur_device_handle_t handle = nullptr;
  FoundPlatform platform;
  ur_backend_t backend = UR_BACKEND_UNKNOWN;
  ur_device_type_t type = UR_DEVICE_TYPE_ALL;
  std::string name;
  std::string driverVersion;
  uint32_t vendorId = 0;
  /// How many sub-devices a selector can name.
  uint32_t subDeviceCount = 0;
  /// Whether the adapter hides the device from SYCL programs.
  bool isWithheld = false;
  /// False for a withheld device, and for one that libsycl drops before it numbers the rest.
  bool isNumberedBySycl = true;
  uint32_t index = 0;
};

/// Initialises the loader, and lists its adapters.
std::vector<FoundAdapter> findAdapters();
std::vector<FoundPlatform> findPlatforms(const FoundAdapter& adapter);
std::vector<FoundDevice> findDevices(const FoundAdapter& adapter, const FoundPlatform& platform);

/// Gives each device the index that libsycl would. Devices that libsycl does not number come last
/// in their backend.
void numberDevices(std::vector<FoundDevice>& devices);

}  // namespace urchin::tools
