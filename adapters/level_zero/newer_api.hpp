// Our own declarations of what we use from Level Zero API versions after 1.4, so that a build with
// old headers loses no feature. test/adapters/level_zero/newer compares them with current headers.
#pragma once

#include <level_zero/zes_api.h>

namespace urchin::ze::newer {

/// The layout of an extension structure that carries a single number. `Type` is its stype.
template <uint32_t Type, class Number = uint32_t>
struct Extension {
  static constexpr uint32_t kType = Type;

  uint32_t stype = Type;
  const void* pNext = nullptr;
  Number value = 0;
};
using EuCount = Extension<0x10005>;
using IpVersion = Extension<0x1000f>;
using KernelGroupLimit = Extension<0x10013>;
using CounterBasedPool = Extension<0x20014>;
using DriverTypes = Extension<0x20021>;
using CacheLine = Extension<0x20028, size_t>;
using CopyOffload = Extension<0x3001b, ze_bool_t>;
using MutableList = Extension<0x20016>;
using MutableCommand = Extension<0x20017>;
using Mutations = Extension<0x20018>;

struct MemoryDetails {
  uint32_t stype = 0x1000e;
  void* pNext = nullptr;
  uint32_t type = 0;
  uint64_t physicalSize = 0;
  uint32_t readBandwidth = 0, writeBandwidth = 0, bandwidthUnit = 0;
};

struct Mutability {
  uint32_t stype = 0x20015;
  void* pNext = nullptr;
  uint32_t mutableCommandListFlags = 0, mutableCommandFlags = 0;
};

/// The header of each structure that changes a command of a mutable list.
struct Mutation {
  uint32_t stype;
  const void* pNext = nullptr;
  uint64_t commandId = 0;
};
struct ArgumentMutation {
  Mutation head{0x20019};
  uint32_t argIndex = 0;
  size_t argSize = 0;
  const void* pArgValue = nullptr;
};
struct GroupCountMutation {
  Mutation head{0x2001a};
  const ze_group_count_t* pGroupCount = nullptr;
};
template <uint32_t Type>
struct TripleMutation {
  Mutation head{Type};
  uint32_t x = 0, y = 0, z = 0;
};
using GroupSizeMutation = TripleMutation<0x2001b>;
using OffsetMutation = TripleMutation<0x2001c>;

inline constexpr char kCounterBasedPools[] = "ZE_experimental_event_pool_counter_based";
inline constexpr char kAppendingLists[] = "ZE_experimental_immediate_command_list_append";
inline constexpr char kMutableLists[] = "ZE_experimental_mutable_command_list";
inline constexpr char kCopyOffload[] = "ZEX_intel_experimental_queue_copy_operations_offload_hint";
inline constexpr char kBfloat16[] = "ZE_extension_bfloat16_conversions";

inline constexpr uint32_t kInOrderQueue = 1 << 1;
inline constexpr uint32_t kInOrderList = 1 << 3;
inline constexpr uint32_t kCountersForImmediateLists = 1 << 0;
inline constexpr uint32_t kGpuDrivers = 1 << 0;
inline constexpr uint32_t kMutableArguments = 1 << 0;
/// A launch's count of groups, their size and its offset.
inline constexpr uint32_t kMutableRange = 1 << 1 | 1 << 2 | 1 << 3;
/// ZEL_HANDLE_DRIVER, for zelLoaderTranslateHandle.
inline constexpr uint32_t kDriverHandle = 0;

using zeInitDrivers = ze_result_t (*)(uint32_t*, ze_driver_handle_t*, DriverTypes*);
using zeDriverGetLastErrorDescription = ze_result_t (*)(ze_driver_handle_t, const char**);
using zeDeviceGetRootDevice = ze_result_t (*)(ze_device_handle_t, ze_device_handle_t*);
using zeCommandListHostSynchronize = ze_result_t (*)(ze_command_list_handle_t, uint64_t);
using zeCommandListImmediateAppendCommandListsExp = ze_result_t (*)(ze_command_list_handle_t,
                                                                    uint32_t,
                                                                    ze_command_list_handle_t*,
                                                                    ze_event_handle_t, uint32_t,
                                                                    ze_event_handle_t*);
using zeCommandListGetNextCommandIdExp = ze_result_t (*)(ze_command_list_handle_t,
                                                         const MutableCommand*, uint64_t*);
using zeCommandListUpdateMutableCommandsExp = ze_result_t (*)(ze_command_list_handle_t,
                                                              const Mutations*);
using zesInit = ze_result_t (*)(uint32_t);
using zesDriverGet = ze_result_t (*)(uint32_t*, zes_driver_handle_t*);
/// The real parameter is a zes_uuid_t, which has the layout of ze_device_uuid_t.
using zesDriverGetDeviceByUuidExp = ze_result_t (*)(zes_driver_handle_t, ze_device_uuid_t,
                                                    zes_device_handle_t*, ze_bool_t*, uint32_t*);
using zelLoaderTranslateHandle = ze_result_t (*)(uint32_t, void*, void**);
using zelCheckIsLoaderInTearDown = bool (*)();

}  // namespace urchin::ze::newer
