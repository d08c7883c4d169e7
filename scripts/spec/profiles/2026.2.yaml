# The ABI of DPC++ 2026.2, as it differs from that of 2026.1. Its libsycl has a loader linked in.
release: "2026.2"
extends: "2026.1"
subjects: [host_registration, reusable_events]
removes: [urEnqueueKernelLaunch, urKernelSetArgValue, urKernelSetArgLocal, urKernelSetArgPointer,
  urKernelSetArgSampler, urKernelSetArgMemObj]

enumerators:
  ur_result_t:
    ERROR_GRAPH_CAPTURE_UNSUPPORTED: 72
    ERROR_GRAPH_CAPTURE_INVALIDATED: 73
    ERROR_GRAPH_CAPTURE_MERGE_ATTEMPT: 74
    ERROR_COMMAND_LIST_NOT_CAPTURING: 75
    ERROR_GRAPH_UNJOINED_FORKS: 76
    ERROR_GRAPH_INTERNAL_EVENT: 77
  ur_physical_mem_flags_t:
    TBD: null
    ENABLE_IPC: 1
  ur_exp_external_semaphore_type_t:
    WIN32_NT_DX11_FENCE: 5
  ur_device_info_t:
    PREFERRED_VECTOR_WIDTH_LONG_LONG:
      value: 131
      type: uint32_t
      derived: device.get<UR_DEVICE_INFO_PREFERRED_VECTOR_WIDTH_LONG>()
    NATIVE_VECTOR_WIDTH_LONG_LONG:
      value: 132
      type: uint32_t
      derived: device.get<UR_DEVICE_INFO_NATIVE_VECTOR_WIDTH_LONG>()
    MAX_WORK_GROUPS: {value: 133, type: size_t, derived: mostGroups(device)}
    XE_STACK_COUNT: {value: 134, type: uint32_t, optional: true}
    XE_REGIONS_PER_STACK: {value: 135, type: uint32_t, optional: true}
    XE_CLUSTERS_PER_REGION: {value: 136, type: uint32_t, optional: true}
    XE_CORES_PER_CLUSTER: {value: 137, type: uint32_t, optional: true}
    EUS_PER_XE_CORE: {value: 138, type: uint32_t, optional: true}
    MAX_LANES_PER_HW_THREAD: {value: 139, type: uint32_t, optional: true}
    IPC_PHYSICAL_MEMORY_SUPPORT_EXP: {value: 0x2024, type: ur_bool_t, feature: ipc}
    REUSABLE_EVENTS_SUPPORT_EXP: {value: 0x2025, type: ur_bool_t, feature: reusable_events}
    IPC_EVENT_SUPPORT_EXP: {value: 0x2026, type: ur_bool_t, feature: ipc}
    USM_HOST_ALLOC_REGISTER_SUPPORT_EXP:
      {value: 0x2090, type: ur_bool_t, feature: host_registration}
    PER_EVENT_PROFILING_SUPPORT_EXP: {value: 0x20A0, type: ur_bool_t, feature: reusable_events}

additions:
  title: Types that are new in 2026.2
  structs:
    ur_exp_win32_name_t:
      extends: ur_base_desc_t
      stype: 0x2008
      fields:
        - const void *name

# Each table that is new or has changed.
tables:
  EventExp:
    - urEventCreateExp
  Kernel:
    - urKernelCreate
    - urKernelGetInfo
    - urKernelGetGroupInfo
    - urKernelGetSubGroupInfo
    - urKernelRetain
    - urKernelRelease
    - urKernelGetNativeHandle
    - urKernelCreateWithNativeHandle
    - urKernelGetSuggestedLocalWorkSize
    - urKernelGetSuggestedLocalWorkSizeWithArgs
    - urKernelSetExecInfo
    - urKernelSetSpecializationConstants
    - urKernelSuggestMaxCooperativeGroupCount
  Enqueue:
    - urEnqueueEventsWait
    - urEnqueueEventsWaitWithBarrier
    - urEnqueueMemBufferRead
    - urEnqueueMemBufferWrite
    - urEnqueueMemBufferReadRect
    - urEnqueueMemBufferWriteRect
    - urEnqueueMemBufferCopy
    - urEnqueueMemBufferCopyRect
    - urEnqueueMemBufferFill
    - urEnqueueMemImageRead
    - urEnqueueMemImageWrite
    - urEnqueueMemImageCopy
    - urEnqueueMemBufferMap
    - urEnqueueMemUnmap
    - urEnqueueUSMFill
    - urEnqueueUSMMemcpy
    - urEnqueueUSMPrefetch
    - urEnqueueUSMAdvise
    - urEnqueueUSMFill2D
    - urEnqueueUSMMemcpy2D
    - urEnqueueDeviceGlobalVariableWrite
    - urEnqueueDeviceGlobalVariableRead
    - urEnqueueReadHostPipe
    - urEnqueueWriteHostPipe
    - urEnqueueEventsWaitWithBarrierExt
  EnqueueExp:
    - urEnqueueKernelLaunchWithArgsExp
    - urEnqueueUSMDeviceAllocExp
    - urEnqueueUSMSharedAllocExp
    - urEnqueueUSMHostAllocExp
    - urEnqueueUSMFreeExp
    - urEnqueueTimestampRecordingExp
    - urEnqueueCommandBufferExp
    - urEnqueueHostTaskExp
    - urEnqueueNativeCommandExp
    - urEnqueueGraphExp
  USMExp:
    - urUSMPoolCreateExp
    - urUSMPoolDestroyExp
    - urUSMPoolGetDefaultDevicePoolExp
    - urUSMPoolGetInfoExp
    - urUSMPoolSetInfoExp
    - urUSMPoolSetDevicePoolExp
    - urUSMPoolGetDevicePoolExp
    - urUSMPoolTrimToExp
    - urUSMPitchedAllocExp
    - urUSMContextMemcpyExp
    - urUSMHostAllocUnregisterExp
    - urUSMHostAllocRegisterExp
    - urUSMImportExp
    - urUSMReleaseExp
  CommandBufferExp:
    - urCommandBufferCreateExp
    - urCommandBufferRetainExp
    - urCommandBufferReleaseExp
    - urCommandBufferFinalizeExp
    - urCommandBufferAppendKernelLaunchExp
    - urCommandBufferAppendKernelLaunchWithArgsExp
    - urCommandBufferAppendUSMMemcpyExp
    - urCommandBufferAppendUSMFillExp
    - urCommandBufferAppendMemBufferCopyExp
    - urCommandBufferAppendMemBufferWriteExp
    - urCommandBufferAppendMemBufferReadExp
    - urCommandBufferAppendMemBufferCopyRectExp
    - urCommandBufferAppendMemBufferWriteRectExp
    - urCommandBufferAppendMemBufferReadRectExp
    - urCommandBufferAppendMemBufferFillExp
    - urCommandBufferAppendUSMPrefetchExp
    - urCommandBufferAppendUSMAdviseExp
    - urCommandBufferAppendNativeCommandExp
    - urCommandBufferUpdateKernelLaunchExp
    - urCommandBufferUpdateSignalEventExp
    - urCommandBufferUpdateWaitEventsExp
    - urCommandBufferGetInfoExp
    - urCommandBufferGetNativeHandleExp
  IPCExp:
    - urIPCGetMemHandleExp
    - urIPCPutMemHandleExp
    - urIPCOpenMemHandleExp
    - urIPCCloseMemHandleExp
    - urIPCGetPhysMemHandleExp
    - urIPCPutPhysMemHandleExp
    - urIPCOpenPhysMemHandleExp
    - urIPCClosePhysMemHandleExp
    - urIPCGetEventHandleExp
    - urIPCPutEventHandleExp
    - urIPCOpenEventHandleExp

table_order: [Adapter, Platform, Context, Event, EventExp, Program, ProgramExp, Kernel, Queue,
  QueueExp, Sampler, Mem, PhysicalMem, Enqueue, EnqueueExp, USM, USMExp, BindlessImagesExp,
  CommandBufferExp, GraphExp, IPCExp, MemoryExportExp, UsmP2PExp, VirtualMem, Device, DeviceExp]

ids:
  urCommandBufferAppendKernelLaunchWithArgsExp: 310
  urKernelGetSuggestedLocalWorkSizeWithArgs: 311
  urUSMHostAllocRegisterExp: 312
  urUSMHostAllocUnregisterExp: 313
  urIPCGetPhysMemHandleExp: 316
  urIPCPutPhysMemHandleExp: 317
  urIPCOpenPhysMemHandleExp: 318
  urIPCClosePhysMemHandleExp: 319
  urEventCreateExp: 322
  urIPCGetEventHandleExp: 323
  urIPCPutEventHandleExp: 324
  urIPCOpenEventHandleExp: 325
