// The functions that the driver has. Each is defined under its own name in namespace ze_driver,
// returns nothing, and throws a Refusal to fail.
#pragma once

#include <level_zero/ze_ddi.h>
#include <level_zero/zes_ddi.h>

// clang-format off
/// The table, the two halves of the name, and the minor version of the API that added the slot.
#define ZE_DRIVER_FUNCTIONS(X) \
  X(global, , Init, 0) \
  X(global, , InitDrivers, 10) \
  X(driver, Driver, Get, 0) \
  X(driver, Driver, GetApiVersion, 0) \
  X(driver, Driver, GetProperties, 0) \
  X(driver, Driver, GetExtensionProperties, 0) \
  X(driver, Driver, GetExtensionFunctionAddress, 1) \
  X(driver, Driver, GetLastErrorDescription, 6) \
  X(device, Device, Get, 0) \
  X(device, Device, GetSubDevices, 0) \
  X(device, Device, GetProperties, 0) \
  X(device, Device, GetComputeProperties, 0) \
  X(device, Device, GetModuleProperties, 0) \
  X(device, Device, GetCommandQueueGroupProperties, 0) \
  X(device, Device, GetMemoryProperties, 0) \
  X(device, Device, GetMemoryAccessProperties, 0) \
  X(device, Device, GetCacheProperties, 0) \
  X(device, Device, GetImageProperties, 0) \
  X(device, Device, GetP2PProperties, 0) \
  X(device, Device, CanAccessPeer, 0) \
  X(device, Device, GetStatus, 0) \
  X(device, Device, GetGlobalTimestamps, 1) \
  X(device, Device, PciGetPropertiesExt, 3) \
  X(device, Device, GetRootDevice, 7) \
  X(context, Context, Create, 0) \
  X(context, Context, Destroy, 0) \
  X(context, Context, GetStatus, 0) \
  X(context, Context, MakeMemoryResident, 0) \
  X(context, Context, EvictMemory, 0) \
  X(context, Context, CreateEx, 1) \
  X(command_queue, CommandQueue, Create, 0) \
  X(command_queue, CommandQueue, Destroy, 0) \
  X(command_queue, CommandQueue, ExecuteCommandLists, 0) \
  X(command_queue, CommandQueue, Synchronize, 0) \
  X(command_list, CommandList, Create, 0) \
  X(command_list, CommandList, CreateImmediate, 0) \
  X(command_list, CommandList, Destroy, 0) \
  X(command_list, CommandList, Close, 0) \
  X(command_list, CommandList, Reset, 0) \
  X(command_list, CommandList, AppendWriteGlobalTimestamp, 0) \
  X(command_list, CommandList, AppendBarrier, 0) \
  X(command_list, CommandList, AppendMemoryCopy, 0) \
  X(command_list, CommandList, AppendMemoryFill, 0) \
  X(command_list, CommandList, AppendMemoryCopyRegion, 0) \
  X(command_list, CommandList, AppendImageCopy, 0) \
  X(command_list, CommandList, AppendImageCopyRegion, 0) \
  X(command_list, CommandList, AppendImageCopyToMemory, 0) \
  X(command_list, CommandList, AppendImageCopyFromMemory, 0) \
  X(command_list, CommandList, AppendMemoryPrefetch, 0) \
  X(command_list, CommandList, AppendMemAdvise, 0) \
  X(command_list, CommandList, AppendSignalEvent, 0) \
  X(command_list, CommandList, AppendWaitOnEvents, 0) \
  X(command_list, CommandList, AppendEventReset, 0) \
  X(command_list, CommandList, AppendLaunchKernel, 0) \
  X(command_list, CommandList, AppendLaunchCooperativeKernel, 0) \
  X(command_list, CommandList, HostSynchronize, 6) \
  X(command_list, CommandList, GetDeviceHandle, 9) \
  X(command_list, CommandList, GetContextHandle, 9) \
  X(command_list, CommandList, GetOrdinal, 9) \
  X(command_list, CommandList, IsImmediate, 9) \
  X(command_list_exp, CommandList, ImmediateAppendCommandListsExp, 9) \
  X(command_list_exp, CommandList, GetNextCommandIdExp, 9) \
  X(command_list_exp, CommandList, UpdateMutableCommandsExp, 9) \
  X(fence, Fence, Create, 0) \
  X(fence, Fence, Destroy, 0) \
  X(fence, Fence, HostSynchronize, 0) \
  X(fence, Fence, QueryStatus, 0) \
  X(fence, Fence, Reset, 0) \
  X(event_pool, EventPool, Create, 0) \
  X(event_pool, EventPool, Destroy, 0) \
  X(event, Event, Create, 0) \
  X(event, Event, Destroy, 0) \
  X(event, Event, HostSignal, 0) \
  X(event, Event, HostSynchronize, 0) \
  X(event, Event, QueryStatus, 0) \
  X(event, Event, HostReset, 0) \
  X(event, Event, QueryKernelTimestamp, 0) \
  X(image, Image, Create, 0) \
  X(image, Image, Destroy, 0) \
  X(sampler, Sampler, Create, 0) \
  X(sampler, Sampler, Destroy, 0) \
  X(mem, Mem, AllocShared, 0) \
  X(mem, Mem, AllocDevice, 0) \
  X(mem, Mem, AllocHost, 0) \
  X(mem, Mem, Free, 0) \
  X(mem, Mem, FreeExt, 3) \
  X(mem, Mem, GetAllocProperties, 0) \
  X(mem, Mem, GetAddressRange, 0) \
  X(physical_mem, PhysicalMem, Create, 0) \
  X(physical_mem, PhysicalMem, Destroy, 0) \
  X(virtual_mem, VirtualMem, Reserve, 0) \
  X(virtual_mem, VirtualMem, Free, 0) \
  X(virtual_mem, VirtualMem, QueryPageSize, 0) \
  X(virtual_mem, VirtualMem, Map, 0) \
  X(virtual_mem, VirtualMem, Unmap, 0) \
  X(virtual_mem, VirtualMem, SetAccessAttribute, 0) \
  X(virtual_mem, VirtualMem, GetAccessAttribute, 0) \
  X(module, Module, Create, 0) \
  X(module, Module, Destroy, 0) \
  X(module, Module, DynamicLink, 0) \
  X(module, Module, GetNativeBinary, 0) \
  X(module, Module, GetGlobalPointer, 0) \
  X(module, Module, GetKernelNames, 0) \
  X(module, Module, GetProperties, 0) \
  X(module, Module, GetFunctionPointer, 0) \
  X(module_build_log, ModuleBuildLog, Destroy, 0) \
  X(module_build_log, ModuleBuildLog, GetString, 0) \
  X(kernel, Kernel, Create, 0) \
  X(kernel, Kernel, Destroy, 0) \
  X(kernel, Kernel, SetCacheConfig, 0) \
  X(kernel, Kernel, SetGroupSize, 0) \
  X(kernel, Kernel, SuggestGroupSize, 0) \
  X(kernel, Kernel, SuggestMaxCooperativeGroupCount, 0) \
  X(kernel, Kernel, SetArgumentValue, 0) \
  X(kernel, Kernel, SetIndirectAccess, 0) \
  X(kernel, Kernel, GetIndirectAccess, 0) \
  X(kernel, Kernel, GetSourceAttributes, 0) \
  X(kernel, Kernel, GetProperties, 0) \
  X(kernel, Kernel, GetName, 0) \
  X(kernel_exp, Kernel, SetGlobalOffsetExp, 1)
// clang-format on

namespace ze_driver {

template <class... Parameters>
auto withoutResult(ze_result_t (*)(Parameters...)) -> void (*)(Parameters...);

#define X(table, prefix, slot, minor) \
  std::remove_pointer_t<decltype(withoutResult(&::ze##prefix##slot))> ze##prefix##slot;
ZE_DRIVER_FUNCTIONS(X)
#undef X

void zesInit(zes_init_flags_t flags);
void zesDriverGet(uint32_t* count, zes_driver_handle_t* drivers);
void zesDriverGetDeviceByUuidExp(zes_driver_handle_t driver, zes_uuid_t uuid,
                                 zes_device_handle_t* card, ze_bool_t* isTile, uint32_t* tile);
void zesDeviceEnumMemoryModules(zes_device_handle_t handle, uint32_t* count,
                                zes_mem_handle_t* modules);
void zesMemoryGetProperties(zes_mem_handle_t module, zes_mem_properties_t* properties);
void zesMemoryGetState(zes_mem_handle_t module, zes_mem_state_t* state);

void zeIntelGetDriverVersionString(ze_driver_handle_t driver, char* text, size_t* length);
void zexDriverImportExternalPointer(ze_driver_handle_t driver, void* address, size_t size);
void zexDriverReleaseImportedPointer(ze_driver_handle_t driver, void* address);
void zexDriverGetHostPointerBaseAddress(ze_driver_handle_t driver, void* address, void** base);

}  // namespace ze_driver
