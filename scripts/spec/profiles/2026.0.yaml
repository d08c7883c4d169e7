# The ABI of DPC++ 2026.0, as it differs from that of 2025.3.
release: "2026.0"
extends: "2025.3"
subjects: [launch_arguments, host_side, dynamic_link, graph_capture, ipc]
translations: [launch_chains, host_side, build_flags, later_hints, later_queries]
removes: [ur_kernel_launch_property_id_t, ur_kernel_launch_property_value_t,
  ur_kernel_launch_property_t]

enumerators:
  ur_result_t:
    ERROR_INVALID_GRAPH: 71
  ur_device_type_t:
    CUSTOM: 8
  ur_command_t:
    ENQUEUE_GRAPH_EXP: 0x2100
    HOST_TASK_EXP: 0x2200
  ur_usm_migration_flags_t:
    DEFAULT: null
    HOST_TO_DEVICE: 0
    DEVICE_TO_HOST: 1
  ur_device_info_t:
    IPC_MEMORY_SUPPORT_EXP: {value: 0x2023, type: ur_bool_t, feature: ipc}
    CLOCK_SUB_GROUP_SUPPORT_EXP: {value: 0x2060, type: ur_bool_t, feature: kernel_clocks}
    CLOCK_WORK_GROUP_SUPPORT_EXP: {value: 0x2061, type: ur_bool_t, feature: kernel_clocks}
    CLOCK_DEVICE_SUPPORT_EXP: {value: 0x2062, type: ur_bool_t, feature: kernel_clocks}
    IS_INTEGRATED_GPU: {value: 0x2070, type: ur_bool_t, derived: isIntegratedGpu(device)}
    GRAPH_RECORD_AND_REPLAY_SUPPORT_EXP: {value: 0x2080, type: ur_bool_t, feature: graph_capture}
    DEVICE_WAIT_SUPPORT_EXP: {value: 0x6002, type: ur_bool_t, derived: "true"}
    DYNAMIC_LINK_SUPPORT_EXP: {value: 0x6003, type: ur_bool_t, feature: dynamic_link}
    ENQUEUE_HOST_TASK_SUPPORT_EXP: {value: 0x9000, type: ur_bool_t,
      derived: device.advertisesHostTasks()}

additions:
  title: Types that are new in 2026.0
  enums:
    ur_exp_image_copy_input_types_t:
      values:
        MEM_TO_IMAGE: 0
        IMAGE_TO_MEM: 1
        MEM_TO_MEM: 2
        IMAGE_TO_IMAGE: 3

overrides:
  title: Changes since 2025.3
  flags:
    ur_kernel_launch_properties_flags_t:
      bits:
        COOPERATIVE: 0
        CLUSTER_DIMENSION: 1
        WORK_GROUP_MEMORY: 2
        OPPORTUNISTIC_QUEUE_SERIALIZE: 3
      unnamed_bits: [4, 5, 6]
  functions:
    urDeviceGetInfo:
      calls: abi::deviceGetInfo
    urEnqueueUSMPrefetch:
      calls: abi::prefetchEitherWay
    urCommandBufferAppendUSMPrefetchExp:
      calls: abi::prefetchEitherWay
    urEnqueueKernelLaunch:
      params:
        - ur_queue_handle_t hQueue
        - ur_kernel_handle_t hKernel
        - uint32_t workDim
        - const size_t *pGlobalWorkOffset: optional
        - const size_t *pGlobalWorkSize
        - const size_t *pLocalWorkSize: optional
        - const ur_kernel_launch_ext_properties_t *launchPropList: optional
        - events
      checks: {}
    urProgramBuildExp:
      calls: abi::buildWithFlags
      params:
        - ur_program_handle_t hProgram
        - uint32_t numDevices
        - ur_device_handle_t *phDevices: count(numDevices)
        - ur_exp_program_flags_t flags
        - const char *pOptions: optional
    urProgramCompileExp:
      calls: abi::compileWithFlags
      params:
        - ur_program_handle_t hProgram
        - uint32_t numDevices
        - ur_device_handle_t *phDevices: count(numDevices)
        - ur_exp_program_flags_t flags
        - const char *pOptions: optional
    urProgramLinkExp:
      calls: abi::linkWithFlags
      params:
        - ur_context_handle_t hContext
        - uint32_t numDevices
        - ur_device_handle_t *phDevices: count(numDevices)
        - ur_exp_program_flags_t flags
        - uint32_t count
        - const ur_program_handle_t *phPrograms: count(count)
        - const char *pOptions: optional
        - ur_program_handle_t *phProgram: out always_set
    urBindlessImagesImageCopyExp:
      params:
        - ur_queue_handle_t hQueue
        - const void *pSrc
        - void *pDst
        - const ur_image_desc_t *pSrcImageDesc
        - const ur_image_desc_t *pDstImageDesc
        - const ur_image_format_t *pSrcImageFormat
        - const ur_image_format_t *pDstImageFormat
        - ur_exp_image_copy_region_t *pCopyRegion
        - ur_exp_image_copy_flags_t imageCopyFlags
        - ur_exp_image_copy_input_types_t imageCopyInputTypes
        - events

# Each table that is new or has changed.
tables:
  ProgramExp:
    - urProgramDynamicLinkExp
    - urProgramBuildExp
    - urProgramCompileExp
    - urProgramLinkExp
  QueueExp:
    - urQueueBeginGraphCaptureExp
    - urQueueBeginCaptureIntoGraphExp
    - urQueueEndGraphCaptureExp
    - urQueueIsGraphCaptureEnabledExp
  EnqueueExp:
    - urEnqueueKernelLaunchWithArgsExp
    - urEnqueueUSMDeviceAllocExp
    - urEnqueueUSMSharedAllocExp
    - urEnqueueUSMHostAllocExp
    - urEnqueueUSMFreeExp
    - urEnqueueCommandBufferExp
    - urEnqueueTimestampRecordingExp
    - urEnqueueHostTaskExp
    - urEnqueueNativeCommandExp
    - urEnqueueGraphExp
  GraphExp:
    - urGraphCreateExp
    - urGraphInstantiateGraphExp
    - urGraphDestroyExp
    - urGraphExecutableGraphDestroyExp
    - urGraphIsEmptyExp
    - urGraphDumpContentsExp
  IPCExp:
    - urIPCGetMemHandleExp
    - urIPCPutMemHandleExp
    - urIPCOpenMemHandleExp
    - urIPCCloseMemHandleExp
  DeviceExp:
    - urDeviceWaitExp

table_order: [Adapter, Platform, Context, Event, Program, ProgramExp, Kernel, Queue, QueueExp,
  Sampler, Mem, PhysicalMem, Enqueue, EnqueueExp, USM, USMExp, BindlessImagesExp, CommandBufferExp,
  GraphExp, IPCExp, MemoryExportExp, UsmP2PExp, VirtualMem, Device, DeviceExp]

ids:
  urIPCGetMemHandleExp: 289
  urIPCPutMemHandleExp: 290
  urIPCOpenMemHandleExp: 291
  urIPCCloseMemHandleExp: 292
  urDeviceWaitExp: 293
  urProgramDynamicLinkExp: 294
  urEnqueueKernelLaunchWithArgsExp: 295
  urGraphCreateExp: 296
  urQueueBeginGraphCaptureExp: 297
  urQueueBeginCaptureIntoGraphExp: 298
  urQueueEndGraphCaptureExp: 299
  urGraphDestroyExp: 302
  urGraphExecutableGraphDestroyExp: 303
  urQueueIsGraphCaptureEnabledExp: 304
  urGraphIsEmptyExp: 305
  urGraphDumpContentsExp: 306
  urGraphInstantiateGraphExp: 307
  urEnqueueGraphExp: 308
  urEnqueueHostTaskExp: 309
