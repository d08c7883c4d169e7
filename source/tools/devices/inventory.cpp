#include "tools/devices/inventory.hpp"

#include <map>

#include "base/installation/device_numbering.hpp"
#include "base/installation/release.hpp"
#include "base/installation/rusticl.hpp"
#include "tools/devices/runtime.hpp"

namespace urchin::tools {

std::string FoundDevice::id() const { return format("{}:{}", backendName(backend), index); }

bool FoundDevice::isSelectedBy(const DeviceSelector& selector) const {
  return syclSelects(selector, backend, type, index, subDeviceCount);
}

std::vector<FoundAdapter> findAdapters() {
  UR_REQUIRE(urLoaderInit, 0, nullptr);
  std::vector<FoundAdapter> adapters;
  for (auto* handle : listOf<ur_adapter_handle_t>(UR_FUNCTION(urAdapterGet))) {
    const QueryAnswer backend(UR_FUNCTION(urAdapterGetInfo), handle, UR_ADAPTER_INFO_BACKEND);
    // No query gives an adapter's file. But a handle's first word points to the adapter's dispatch
    // tables, and the first function there lies in that file.
    const void* function = **reinterpret_cast<const void* const* const*>(handle);
    adapters.push_back({handle, backend.as<ur_backend_t>(), Library::fileHolding(function)});
  }
  return adapters;
}

std::vector<FoundPlatform> findPlatforms(const FoundAdapter& adapter) {
  std::vector<FoundPlatform> platforms;
  for (auto* handle : listOf<ur_platform_handle_t>(UR_FUNCTION(urPlatformGet), adapter.handle)) {
    const auto text = [&](ur_platform_info_t query) {
      return QueryAnswer(UR_FUNCTION(urPlatformGetInfo), handle, query).text();
    };
    platforms.push_back({handle, text(UR_PLATFORM_INFO_NAME), text(UR_PLATFORM_INFO_VERSION)});
  }
  return platforms;
}

std::vector<FoundDevice> findDevices(const FoundAdapter& adapter, const FoundPlatform& platform) {
  const bool isWithheld = isWithheldFromSycl(platform.name) && isBuiltByUrchin(adapter.path);
  std::vector<FoundDevice> devices;
  for (auto* handle :
       listOf<ur_device_handle_t>(UR_FUNCTION(urDeviceGet), platform.handle, UR_DEVICE_TYPE_ALL)) {
    const auto ask = [&](ur_device_info_t query) {
      return QueryAnswer(UR_FUNCTION(urDeviceGetInfo), handle, query);
    };
    devices.push_back({
        .handle = handle,
        .platform = platform,
        .backend = adapter.backend,
        .type = ask(UR_DEVICE_INFO_TYPE).as<ur_device_type_t>(),
        .name = ask(UR_DEVICE_INFO_NAME).text(),
        .driverVersion = ask(UR_DEVICE_INFO_DRIVER_VERSION).text(),
        .vendorId = ask(UR_DEVICE_INFO_VENDOR_ID).as<uint32_t>(),
        .subDeviceCount =
            countSubDevices(handle, UR_FUNCTION(urDeviceGetInfo), UR_FUNCTION(urDevicePartition)),
        .isWithheld = isWithheld,
        .isNumberedBySycl = !isWithheld && !syclIgnores(adapter.backend, platform.name),
    });
  }
  return devices;
}

void numberDevices(std::vector<FoundDevice>& devices) {
  std::map<ur_backend_t, uint32_t> next;
  for (const bool counted : {true, false}) {
    for (FoundDevice& device : devices) {
      if (device.isNumberedBySycl == counted) device.index = next[device.backend]++;
    }
  }
}

}  // namespace urchin::tools
