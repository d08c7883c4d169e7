// What the loader offers in this process.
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
  /// As in a selector, such as `opencl:1`.
  std::string id() const;
  bool isSelectedBy(const DeviceSelector& selector) const;

  ur_device_handle_t handle = nullptr;
  FoundPlatform platform;
  ur_backend_t backend = UR_BACKEND_UNKNOWN;
  ur_device_type_t type = UR_DEVICE_TYPE_ALL;
  std::string name;
  std::string driverVersion;
  uint32_t vendorId = 0;
  /// Whether a selector can name its sub-devices.
  uint32_t parts = 0;
  /// Whether its adapter keeps it from SYCL programs.
  bool isWithheld = false;
  /// False for such a one, and for one that libsycl drops before it numbers the rest.
  bool counted = true;
  uint32_t index = 0;
};

/// Initialises the loader.
std::vector<FoundAdapter> findAdapters();
std::vector<FoundPlatform> findPlatforms(const FoundAdapter& adapter);
std::vector<FoundDevice> findDevices(const FoundAdapter& adapter, const FoundPlatform& platform);

/// Gives each device libsycl's index. Those that it does not count come last in their backend.
void numberDevices(std::vector<FoundDevice>& devices);

}  // namespace urchin::tools
