// Checks at compile time that the declarations of newer_api.hpp match the current Level Zero
// headers.
#include <level_zero/loader/ze_loader.h>

#include <cstddef>
#include <string_view>
#include <type_traits>

#include "level_zero/newer_api.hpp"
#include "level_zero/symbols.hpp"

namespace {

using namespace urchin::ze;

#define SAME_STRUCTURE(ours, theirs, type, field)                 \
  static_assert(newer::ours::kType == ZE_STRUCTURE_TYPE_##type && \
                sizeof(newer::ours) == sizeof(theirs) &&          \
                offsetof(newer::ours, value) == offsetof(theirs, field))
SAME_STRUCTURE(EuCount, ze_eu_count_ext_t, EU_COUNT_EXT, numTotalEUs);
SAME_STRUCTURE(IpVersion, ze_device_ip_version_ext_t, DEVICE_IP_VERSION_EXT, ipVersion);
SAME_STRUCTURE(KernelGroupLimit, ze_kernel_max_group_size_properties_ext_t,
               KERNEL_MAX_GROUP_SIZE_EXT_PROPERTIES, maxGroupSize);
SAME_STRUCTURE(CounterBasedPool, ze_event_pool_counter_based_exp_desc_t,
               COUNTER_BASED_EVENT_POOL_EXP_DESC, flags);
SAME_STRUCTURE(DriverTypes, ze_init_driver_type_desc_t, INIT_DRIVER_TYPE_DESC, flags);
SAME_STRUCTURE(MutableList, ze_mutable_command_list_exp_desc_t, MUTABLE_COMMAND_LIST_EXP_DESC,
               flags);
SAME_STRUCTURE(MutableCommand, ze_mutable_command_id_exp_desc_t, MUTABLE_COMMAND_ID_EXP_DESC,
               flags);
SAME_STRUCTURE(Mutations, ze_mutable_commands_exp_desc_t, MUTABLE_COMMANDS_EXP_DESC, flags);

#define SAME_LAYOUT(ours, stype, field, theirs, type, theirField)  \
  static_assert(newer::ours().stype == ZE_STRUCTURE_TYPE_##type && \
                sizeof(newer::ours) == sizeof(theirs) &&           \
                offsetof(newer::ours, field) == offsetof(theirs, theirField))
SAME_LAYOUT(MemoryDetails, stype, physicalSize, ze_device_memory_ext_properties_t,
            DEVICE_MEMORY_EXT_PROPERTIES, physicalSize);
SAME_LAYOUT(Mutability, stype, mutableCommandFlags, ze_mutable_command_list_exp_properties_t,
            MUTABLE_COMMAND_LIST_EXP_PROPERTIES, mutableCommandFlags);
SAME_LAYOUT(ArgumentMutation, head.stype, pArgValue, ze_mutable_kernel_argument_exp_desc_t,
            MUTABLE_KERNEL_ARGUMENT_EXP_DESC, pArgValue);
SAME_LAYOUT(GroupCountMutation, head.stype, pGroupCount, ze_mutable_group_count_exp_desc_t,
            MUTABLE_GROUP_COUNT_EXP_DESC, pGroupCount);
SAME_LAYOUT(GroupSizeMutation, head.stype, z, ze_mutable_group_size_exp_desc_t,
            MUTABLE_GROUP_SIZE_EXP_DESC, groupSizeZ);
SAME_LAYOUT(OffsetMutation, head.stype, z, ze_mutable_global_offset_exp_desc_t,
            MUTABLE_GLOBAL_OFFSET_EXP_DESC, offsetZ);

#define SAME_TEXT(ours, theirs) static_assert(std::string_view(newer::ours) == theirs)
SAME_TEXT(kCounterBasedPools, ZE_EVENT_POOL_COUNTER_BASED_EXP_NAME);
SAME_TEXT(kAppendingLists, ZE_IMMEDIATE_COMMAND_LIST_APPEND_EXP_NAME);
SAME_TEXT(kMutableLists, ZE_MUTABLE_COMMAND_LIST_EXP_NAME);
SAME_TEXT(kBfloat16, ZE_BFLOAT16_CONVERSIONS_EXT_NAME);

static_assert(newer::kInOrderQueue == ZE_COMMAND_QUEUE_FLAG_IN_ORDER);
static_assert(newer::kInOrderList == ZE_COMMAND_LIST_FLAG_IN_ORDER);
static_assert(newer::kCountersForImmediateLists == ZE_EVENT_POOL_COUNTER_BASED_EXP_FLAG_IMMEDIATE);
static_assert(newer::kGpuDrivers == ZE_INIT_DRIVER_TYPE_FLAG_GPU);
static_assert(newer::kMutableArguments == ZE_MUTABLE_COMMAND_EXP_FLAG_KERNEL_ARGUMENTS);
static_assert(newer::kMutableRange ==
              (ZE_MUTABLE_COMMAND_EXP_FLAG_GROUP_COUNT | ZE_MUTABLE_COMMAND_EXP_FLAG_GROUP_SIZE |
               ZE_MUTABLE_COMMAND_EXP_FLAG_GLOBAL_OFFSET));
static_assert(newer::kDriverHandle == ZEL_HANDLE_DRIVER);

#define SAME_TYPE(name) static_assert(std::is_same_v<newer::name, decltype(&::name)>)
SAME_TYPE(zeDriverGetLastErrorDescription);
SAME_TYPE(zeDeviceGetRootDevice);
SAME_TYPE(zesInit);
SAME_TYPE(zesDriverGet);
static_assert(sizeof(zes_uuid_t) == sizeof(ze_device_uuid_t));
SAME_TYPE(zeCommandListHostSynchronize);
SAME_TYPE(zeCommandListImmediateAppendCommandListsExp);

#define STILL_THERE(name) static_assert(std::is_function_v<decltype(::name)>);
URCHIN_ZE_FUNCTIONS(STILL_THERE)

}  // namespace
