// Reads an adapter's dispatch tables from code that is compiled once for all releases. Each release
// lays the tables out in its own way, so slots.cpp is compiled for each.
#pragma once

#include <ur_api.h>

struct ur_dditable_t;

namespace urchin {

/// The dispatch tables of the adapter that made a handle, to which the handle's first word points.
inline const ur_dditable_t& tableOf(const void* handle) {
  return **static_cast<const ur_dditable_t* const*>(handle);
}

/// The functions that the loader and the layers call in adapters, each with its place in the
/// tables.
#define URCHIN_SLOTS(X)                                                 \
  X(urAdapterGet, Adapter.pfnGet)                                       \
  X(urAdapterGetInfo, Adapter.pfnGetInfo)                               \
  X(urAdapterRelease, Adapter.pfnRelease)                               \
  X(urAdapterSetLoggerCallback, Adapter.pfnSetLoggerCallback)           \
  X(urAdapterSetLoggerCallbackLevel, Adapter.pfnSetLoggerCallbackLevel) \
  X(urDeviceGet, Device.pfnGet)                                         \
  X(urDeviceGetInfo, Device.pfnGetInfo)                                 \
  X(urDevicePartition, Device.pfnPartition)                             \
  X(urDeviceRelease, Device.pfnRelease)                                 \
  X(urMemGetInfo, Mem.pfnGetInfo)                                       \
  X(urMemImageGetInfo, Mem.pfnImageGetInfo)                             \
  X(urPlatformGet, Platform.pfnGet)                                     \
  X(urPlatformGetInfo, Platform.pfnGetInfo)                             \
  X(urQueueGetInfo, Queue.pfnGetInfo)                                   \
  X(urUSMGetMemAllocInfo, USM.pfnGetMemAllocInfo)

/// `slots::urDeviceGet(table)` is the adapter's urDeviceGet, or null if the adapter lacks it.
namespace slots {
#define URCHIN_DECLARE_SLOT(name, member) decltype(&::name) name(const ur_dditable_t& table);
URCHIN_SLOTS(URCHIN_DECLARE_SLOT)
#undef URCHIN_DECLARE_SLOT
}  // namespace slots

}  // namespace urchin
