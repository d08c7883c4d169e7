// What we use of the API after 1.4, so that a build with old headers lacks nothing.
#pragma once

#include <level_zero/zes_api.h>

namespace urchin::ze::newer {

/// Each of these structures is one number.
template <uint32_t Type>
struct Extension {
  static constexpr uint32_t kType = Type;

  uint32_t stype = Type;
  const void* pNext = nullptr;
  uint32_t value = 0;
};
using EuCount = Extension<0x10005>;
using IpVersion = Extension<0x1000f>;
using KernelGroupLimit = Extension<0x10013>;
using CounterBasedPool = Extension<0x20014>;
using DriverTypes = Extension<0x20021>;

inline constexpr char kCounterBasedPools[] = "ZE_experimental_event_pool_counter_based";
inline constexpr char kAppendingLists[] = "ZE_experimental_immediate_command_list_append";
inline constexpr char kBfloat16[] = "ZE_extension_bfloat16_conversions";

inline constexpr uint32_t kInOrderQueue = 1 << 1;
inline constexpr uint32_t kInOrderList = 1 << 3;
inline constexpr uint32_t kCountersForImmediateLists = 1 << 0;
inline constexpr uint32_t kGpuDrivers = 1 << 0;

using zeInitDrivers = ze_result_t (*)(uint32_t*, ze_driver_handle_t*, DriverTypes*);
using zeDriverGetLastErrorDescription = ze_result_t (*)(ze_driver_handle_t, const char**);
using zeDeviceGetRootDevice = ze_result_t (*)(ze_device_handle_t, ze_device_handle_t*);
using zeCommandListHostSynchronize = ze_result_t (*)(ze_command_list_handle_t, uint64_t);
using zeCommandListImmediateAppendCommandListsExp = ze_result_t (*)(ze_command_list_handle_t,
                                                                    uint32_t,
                                                                    ze_command_list_handle_t*,
                                                                    ze_event_handle_t, uint32_t,
                                                                    ze_event_handle_t*);
using zesInit = ze_result_t (*)(uint32_t);
using zesDriverGet = ze_result_t (*)(uint32_t*, zes_driver_handle_t*);
/// Its own type for a UUID has the same layout.
using zesDriverGetDeviceByUuidExp = ze_result_t (*)(zes_driver_handle_t, ze_device_uuid_t,
                                                    zes_device_handle_t*, ze_bool_t*, uint32_t*);
using zelCheckIsLoaderInTearDown = bool (*)();

}  // namespace urchin::ze::newer
