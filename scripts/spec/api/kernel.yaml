title: Kernels

handles:
  ur_kernel_handle_t:
    object: Kernel

enums:
  ur_kernel_info_t:
    values:
      FUNCTION_NAME: {value: 0, type: "char[]"}
      NUM_ARGS: {value: 1, type: uint32_t}
      REFERENCE_COUNT: {value: 2, type: uint32_t}
      CONTEXT: {value: 3, type: ur_context_handle_t}
      PROGRAM: {value: 4, type: ur_program_handle_t}
      ATTRIBUTES: {value: 5, type: "char[]"}
      NUM_REGS: {value: 6, type: uint32_t, optional: true}
      SPILL_MEM_SIZE: {value: 7, type: "uint32_t[]", optional: true}
  ur_kernel_group_info_t:
    values:
      GLOBAL_WORK_SIZE: {value: 0, type: "size_t[3]", optional: true}
      WORK_GROUP_SIZE:
        value: 1
        type: size_t
        doc: The most work-items in a group of this kernel.
      COMPILE_WORK_GROUP_SIZE:
        value: 2
        type: "size_t[3]"
        doc: The size that the source requires, or zeros.
      LOCAL_MEM_SIZE: {value: 3, type: size_t}
      PREFERRED_WORK_GROUP_SIZE_MULTIPLE: {value: 4, type: size_t}
      PRIVATE_MEM_SIZE: {value: 5, type: size_t}
      COMPILE_MAX_WORK_GROUP_SIZE: {value: 6, type: "size_t[3]", optional: true}
      COMPILE_MAX_LINEAR_WORK_GROUP_SIZE: {value: 7, type: size_t, optional: true}
  ur_kernel_sub_group_info_t:
    values:
      MAX_SUB_GROUP_SIZE: {value: 0, type: uint32_t}
      MAX_NUM_SUB_GROUPS: {value: 1, type: uint32_t}
      COMPILE_NUM_SUB_GROUPS: {value: 2, type: uint32_t}
      SUB_GROUP_SIZE_INTEL:
        value: 3
        type: uint32_t
        doc: The size that the source requires, or 0.
  ur_kernel_cache_config_t:
    values:
      DEFAULT: 0
      LARGE_SLM: 1
      LARGE_DATA: 2
  ur_kernel_exec_info_t:
    values:
      USM_INDIRECT_ACCESS:
        value: 0
        type: ur_bool_t
        doc: The kernel may follow pointers that are not its arguments.
      USM_PTRS: {value: 1, type: "void *[]"}
      CACHE_CONFIG: {value: 2, type: ur_kernel_cache_config_t}
  ur_kernel_launch_property_id_t:
    values:
      IGNORE: 0
      COOPERATIVE:
        value: 1
        doc: All work-groups run at once and may wait for each other.
      CLUSTER_DIMENSION: 2
      WORK_GROUP_MEMORY:
        value: 3
        doc: Extra local memory that belongs to no argument.
      OPPORTUNISTIC_QUEUE_SERIALIZE: 4

unions:
  ur_kernel_launch_property_value_t:
    fields:
      - uint32_t clusterDim[3]: when(UR_KERNEL_LAUNCH_PROPERTY_ID_CLUSTER_DIMENSION)
      - int cooperative: when(UR_KERNEL_LAUNCH_PROPERTY_ID_COOPERATIVE)
      - size_t workgroup_mem_size: when(UR_KERNEL_LAUNCH_PROPERTY_ID_WORK_GROUP_MEMORY)
      - int opportunistic_queue_serialize: when(UR_KERNEL_LAUNCH_PROPERTY_ID_OPPORTUNISTIC_QUEUE_SERIALIZE)

structs:
  ur_kernel_arg_value_properties_t:
    extends: ur_base_properties_t
    stype: 32
  ur_kernel_arg_local_properties_t:
    extends: ur_base_properties_t
    stype: 33
  ur_kernel_arg_pointer_properties_t:
    extends: ur_base_properties_t
    stype: 29
  ur_kernel_exec_info_properties_t:
    extends: ur_base_properties_t
    stype: 31
  ur_kernel_arg_sampler_properties_t:
    extends: ur_base_properties_t
    stype: 30
  ur_kernel_arg_mem_obj_properties_t:
    extends: ur_base_properties_t
    stype: 27
    fields:
      - ur_mem_flags_t memoryAccess
  ur_kernel_native_properties_t:
    extends: ur_base_properties_t
    stype: 17
    fields:
      - bool isNativeHandleOwned:
        doc: Whether the new object takes over the caller's reference to the native handle.
  ur_kernel_launch_property_t:
    fields:
      - ur_kernel_launch_property_id_t id
      - ur_kernel_launch_property_value_t value: tag(id)

functions:
  urKernelCreate:
    doc: Looks a kernel up in a built program, which it keeps alive.
    calls: Kernel::create
    params:
      - ur_program_handle_t hProgram
      - const char *pKernelName
      - ur_kernel_handle_t *phKernel: out
    errors: [INVALID_KERNEL_NAME]

  urKernelSetArgValue:
    doc: >-
      Copies an argument's bytes. A launch uses the arguments as they stand when it is enqueued.
    calls: abi::kernelSetArgValue
    params:
      - ur_kernel_handle_t hKernel
      - uint32_t argIndex
      - size_t argSize
      - const ur_kernel_arg_value_properties_t *pProperties: optional
      - const void *pArgValue
    errors: [INVALID_KERNEL_ARGUMENT_INDEX, INVALID_KERNEL_ARGUMENT_SIZE]

  urKernelSetArgLocal:
    doc: Makes an argument a block of work-group local memory.
    calls: abi::kernelSetArgLocal
    params:
      - ur_kernel_handle_t hKernel
      - uint32_t argIndex
      - size_t argSize
      - const ur_kernel_arg_local_properties_t *pProperties: optional
    errors: [INVALID_KERNEL_ARGUMENT_INDEX, INVALID_KERNEL_ARGUMENT_SIZE]

  urKernelGetInfo:
    calls: Kernel::query
    params:
      - ur_kernel_handle_t hKernel
      - query: ur_kernel_info_t
    errors: [UNSUPPORTED_ENUMERATION, INVALID_KERNEL, OUT_OF_RESOURCES]

  urKernelGetGroupInfo:
    calls: Kernel::queryGroup
    params:
      - ur_kernel_handle_t hKernel
      - ur_device_handle_t hDevice
      - unchecked_query: ur_kernel_group_info_t

  urKernelGetSubGroupInfo:
    calls: Kernel::querySubGroup
    params:
      - ur_kernel_handle_t hKernel
      - ur_device_handle_t hDevice
      - unchecked_query: ur_kernel_sub_group_info_t

  urKernelRetain:
    params:
      - ur_kernel_handle_t hKernel: retain

  urKernelRelease:
    params:
      - ur_kernel_handle_t hKernel: release

  urKernelSetArgPointer:
    doc: "Passes a USM address: the pointer itself, which may be null."
    calls: abi::kernelSetArgPointer
    params:
      - ur_kernel_handle_t hKernel
      - uint32_t argIndex
      - const ur_kernel_arg_pointer_properties_t *pProperties: optional
      - const void *pArgValue: optional
    errors: [INVALID_KERNEL_ARGUMENT_INDEX]

  urKernelSetExecInfo:
    doc: Tells the driver about memory reached through other pointers, or about cache use.
    calls: Kernel::setExecInfo
    params:
      - ur_kernel_handle_t hKernel
      - ur_kernel_exec_info_t propName
      - size_t propSize
      - const ur_kernel_exec_info_properties_t *pProperties: optional
      - const void *pPropValue: value(propName, propSize)

  urKernelSetArgSampler:
    calls: abi::kernelSetArgSampler
    params:
      - ur_kernel_handle_t hKernel
      - uint32_t argIndex
      - const ur_kernel_arg_sampler_properties_t *pProperties: optional
      - ur_sampler_handle_t hArgValue
    errors: [INVALID_KERNEL_ARGUMENT_INDEX]

  urKernelSetArgMemObj:
    doc: Passes a buffer or an image, or null.
    calls: abi::kernelSetArgMemObj
    params:
      - ur_kernel_handle_t hKernel
      - uint32_t argIndex
      - const ur_kernel_arg_mem_obj_properties_t *pProperties: optional
      - ur_mem_handle_t hArgValue: optional
    errors: [INVALID_KERNEL_ARGUMENT_INDEX]

  urKernelSetSpecializationConstants:
    doc: For drivers that specialize a kernel after its program is built.
    feature: kernel_specialization
    params:
      - ur_kernel_handle_t hKernel
      - uint32_t count
      - const ur_specialization_constant_info_t *pSpecConstants: count(count)
    checks:
      INVALID_SIZE:
        count is 0: count == 0
    errors: [UNSUPPORTED_FEATURE, INVALID_VALUE, INVALID_SPEC_ID]

  urKernelGetNativeHandle:
    calls: Kernel::exportNative
    params:
      - ur_kernel_handle_t hKernel
      - ur_native_handle_t *phNativeKernel: out
    errors: [UNSUPPORTED_FEATURE]

  urKernelCreateWithNativeHandle:
    calls: Kernel::adopt
    params:
      - ur_native_handle_t hNativeKernel
      - ur_context_handle_t hContext
      - ur_program_handle_t hProgram: optional
      - const ur_kernel_native_properties_t *pProperties: optional
      - ur_kernel_handle_t *phKernel: out
    errors: [UNSUPPORTED_FEATURE]

  urKernelGetSuggestedLocalWorkSize:
    doc: Gives a good work-group size for a global size.
    calls: abi::kernelGetSuggestedLocalWorkSize
    params:
      - ur_kernel_handle_t hKernel
      - ur_queue_handle_t hQueue
      - uint32_t numWorkDim
      - const size_t *pGlobalWorkOffset: lenient
      - const size_t *pGlobalWorkSize
      - size_t *pSuggestedLocalWorkSize: out
    errors: [UNSUPPORTED_FEATURE]

  urKernelSuggestMaxCooperativeGroupCount:
    calls: Kernel::countCooperativeGroups
    doc: Gives the most work-groups that can all run at once.
    feature: cooperative_launch
    probe: true
    params:
      - ur_kernel_handle_t hKernel
      - ur_device_handle_t hDevice
      - uint32_t workDim
      - const size_t *pLocalWorkSize
      - size_t dynamicSharedMemorySize
      - uint32_t *pGroupCountRet: out
    checks:
      INVALID_WORK_DIMENSION:
        workDim is not 1, 2 or 3: workDim < 1 || workDim > 3
    errors: [INVALID_KERNEL, UNSUPPORTED_FEATURE]

  urEnqueueKernelLaunch:
    doc: >-
      Runs a kernel. A null local size takes the kernel's required size, else the driver's choice.
      An empty range only orders events.
    calls: abi::enqueueKernelLaunch
    command: UR_COMMAND_KERNEL_LAUNCH
    params:
      - ur_queue_handle_t hQueue
      - ur_kernel_handle_t hKernel
      - uint32_t workDim
      - const size_t *pGlobalWorkOffset: optional
      - const size_t *pGlobalWorkSize
      - const size_t *pLocalWorkSize: optional
      - uint32_t numPropsInLaunchPropList
      - const ur_kernel_launch_property_t *launchPropList: optional count(numPropsInLaunchPropList)
      - events
    checks:
      INVALID_NULL_POINTER:
        launchPropList is null, and numPropsInLaunchPropList is not 0:
          launchPropList == NULL && numPropsInLaunchPropList > 0
    errors: [INVALID_QUEUE, INVALID_KERNEL, INVALID_EVENT, IN_EVENT_LIST_EXEC_STATUS,
      INVALID_WORK_DIMENSION, INVALID_WORK_GROUP_SIZE, ADAPTER_SPECIFIC, OUT_OF_RESOURCES,
      UNSUPPORTED_FEATURE]
