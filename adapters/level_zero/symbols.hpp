// Every function of the Level Zero loader that the adapter calls.
#pragma once

// clang-format off

/// The functions of API 1.4, which the oldest supported headers (Level Zero 1.8) declare.
#define URCHIN_ZE_FUNCTIONS(X) \
  X(zeInit) \
  X(zeDriverGet) \
  X(zeDriverGetApiVersion) \
  X(zeDriverGetProperties) \
  X(zeDriverGetExtensionProperties) \
  X(zeDriverGetExtensionFunctionAddress) \
  X(zeDeviceGet) \
  X(zeDeviceGetSubDevices) \
  X(zeDeviceGetProperties) \
  X(zeDeviceGetComputeProperties) \
  X(zeDeviceGetModuleProperties) \
  X(zeDeviceGetCommandQueueGroupProperties) \
  X(zeDeviceGetMemoryProperties) \
  X(zeDeviceGetMemoryAccessProperties) \
  X(zeDeviceGetCacheProperties) \
  X(zeDeviceGetImageProperties) \
  X(zeDeviceGetP2PProperties) \
  X(zeDeviceCanAccessPeer) \
  X(zeDeviceGetStatus) \
  X(zeDeviceGetGlobalTimestamps) \
  X(zeDevicePciGetPropertiesExt) \
  X(zeContextCreate) \
  X(zeContextDestroy) \
  X(zeContextMakeMemoryResident) \
  X(zeCommandQueueDestroy) \
  X(zeCommandQueueExecuteCommandLists) \
  X(zeCommandListCreate) \
  X(zeCommandListCreateImmediate) \
  X(zeCommandListDestroy) \
  X(zeCommandListClose) \
  X(zeCommandListReset) \
  X(zeCommandListAppendBarrier) \
  X(zeCommandListAppendMemoryCopy) \
  X(zeCommandListAppendMemoryCopyRegion) \
  X(zeCommandListAppendMemoryFill) \
  X(zeCommandListAppendMemoryPrefetch) \
  X(zeCommandListAppendMemAdvise) \
  X(zeCommandListAppendImageCopyRegion) \
  X(zeCommandListAppendImageCopyToMemory) \
  X(zeCommandListAppendImageCopyFromMemory) \
  X(zeCommandListAppendLaunchKernel) \
  X(zeCommandListAppendLaunchCooperativeKernel) \
  X(zeEventPoolCreate) \
  X(zeEventPoolDestroy) \
  X(zeEventCreate) \
  X(zeEventDestroy) \
  X(zeEventHostSignal) \
  X(zeEventHostSynchronize) \
  X(zeEventQueryStatus) \
  X(zeEventHostReset) \
  X(zeEventQueryKernelTimestamp) \
  X(zeMemAllocHost) \
  X(zeMemAllocDevice) \
  X(zeMemAllocShared) \
  X(zeMemFree) \
  X(zeMemGetAllocProperties) \
  X(zeMemGetAddressRange) \
  X(zeImageCreate) \
  X(zeImageDestroy) \
  X(zeSamplerCreate) \
  X(zeSamplerDestroy) \
  X(zeModuleCreate) \
  X(zeModuleDestroy) \
  X(zeModuleDynamicLink) \
  X(zeModuleBuildLogGetString) \
  X(zeModuleBuildLogDestroy) \
  X(zeModuleGetNativeBinary) \
  X(zeModuleGetGlobalPointer) \
  X(zeModuleGetFunctionPointer) \
  X(zeModuleGetKernelNames) \
  X(zeModuleGetProperties) \
  X(zeKernelCreate) \
  X(zeKernelDestroy) \
  X(zeKernelGetName) \
  X(zeKernelGetProperties) \
  X(zeKernelGetSourceAttributes) \
  X(zeKernelSetArgumentValue) \
  X(zeKernelSetGroupSize) \
  X(zeKernelSuggestGroupSize) \
  X(zeKernelSuggestMaxCooperativeGroupCount) \
  X(zeKernelSetIndirectAccess) \
  X(zeKernelSetCacheConfig) \
  X(zeKernelSetGlobalOffsetExp) \
  X(zeVirtualMemQueryPageSize) \
  X(zeVirtualMemReserve) \
  X(zeVirtualMemFree) \
  X(zeVirtualMemMap) \
  X(zeVirtualMemUnmap) \
  X(zeVirtualMemSetAccessAttribute) \
  X(zeVirtualMemGetAccessAttribute) \
  X(zePhysicalMemCreate) \
  X(zePhysicalMemDestroy) \
  X(zesDeviceEnumMemoryModules) \
  X(zesMemoryGetProperties) \
  X(zesMemoryGetState)

/// The functions of later versions, whose types are in newer_api.hpp.
#define URCHIN_ZE_NEWER_FUNCTIONS(X) \
  X(zeInitDrivers) \
  X(zeDriverGetLastErrorDescription) \
  X(zeDeviceGetRootDevice) \
  X(zeCommandListHostSynchronize) \
  X(zeCommandListImmediateAppendCommandListsExp) \
  X(zeCommandListGetNextCommandIdExp) \
  X(zeCommandListUpdateMutableCommandsExp) \
  X(zesInit) \
  X(zesDriverGet) \
  X(zesDriverGetDeviceByUuidExp) \
  X(zelLoaderTranslateHandle) \
  X(zelCheckIsLoaderInTearDown)

// clang-format on
