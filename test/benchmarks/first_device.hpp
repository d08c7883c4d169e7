#pragma once

#include <ur_api.h>

#include <vector>

/// Null if the backend has no device. The loader must be initialised.
inline ur_device_handle_t firstDeviceOf(ur_backend_t wanted) {
  uint32_t count = 0;
  urAdapterGet(0, nullptr, &count);
  std::vector<ur_adapter_handle_t> adapters(count);
  if (count == 0 || urAdapterGet(count, adapters.data(), nullptr) != UR_RESULT_SUCCESS)
    return nullptr;
  ur_device_handle_t device = nullptr;
  for (ur_adapter_handle_t adapter : adapters) {
    ur_backend_t backend = UR_BACKEND_UNKNOWN;
    urAdapterGetInfo(adapter, UR_ADAPTER_INFO_BACKEND, sizeof backend, &backend, nullptr);
    ur_platform_handle_t platform = nullptr;
    if (backend == wanted) urPlatformGet(adapter, 1, &platform, nullptr);
    if (platform) urDeviceGet(platform, UR_DEVICE_TYPE_ALL, 1, &device, nullptr);
    if (device) break;
  }
  return device;
}
