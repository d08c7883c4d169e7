title: Launches that carry their arguments

enums:
  ur_exp_kernel_arg_type_t:
    values:
      VALUE: 0
      POINTER: 1
      MEM_OBJ: 2
      LOCAL: 3
      SAMPLER: 4

flags:
  ur_kernel_launch_flags_t:
    bits:
      COOPERATIVE:
        value: 0
        doc: All work-groups run at once and may wait for each other.
      OPPORTUNISTIC_QUEUE_SERIALIZE: 1

structs:
  ur_kernel_launch_ext_properties_t:
    extends: ur_base_properties_t
    stype: 38
    fields:
      - ur_kernel_launch_flags_t flags
  ur_kernel_launch_cluster_property_t:
    extends: ur_base_properties_t
    stype: 40
    fields:
      - uint32_t clusterDim[3]
  ur_kernel_launch_workgroup_property_t:
    doc: Extra local memory that belongs to no argument.
    extends: ur_base_properties_t
    stype: 41
    fields:
      - size_t workgroup_mem_size
  ur_exp_kernel_arg_mem_obj_tuple_t:
    fields:
      - ur_mem_handle_t hMem
      - ur_mem_flags_t flags
  ur_exp_kernel_arg_properties_t:
    extends: ur_base_properties_t
    stype: 0x5000
    fields:
      - ur_exp_kernel_arg_type_t type
      - uint32_t index
      - size_t size
      - ur_exp_kernel_arg_value_t value: tag(type)

unions:
  ur_exp_kernel_arg_value_t:
    fields:
      - const void *value: when(UR_EXP_KERNEL_ARG_TYPE_VALUE)
      - const void *pointer: when(UR_EXP_KERNEL_ARG_TYPE_POINTER)
      - ur_exp_kernel_arg_mem_obj_tuple_t memObjTuple: when(UR_EXP_KERNEL_ARG_TYPE_MEM_OBJ)
      - ur_sampler_handle_t sampler: when(UR_EXP_KERNEL_ARG_TYPE_SAMPLER)

functions:
  urEnqueueKernelLaunchWithArgsExp:
    doc: Sets arguments and runs the kernel, with no other thread's arguments in between.
    calls: abi::launchWithArguments
    command: UR_COMMAND_KERNEL_LAUNCH
    params:
      - ur_queue_handle_t hQueue
      - ur_kernel_handle_t hKernel
      - uint32_t workDim
      - const size_t *pGlobalWorkOffset: optional
      - const size_t *pGlobalWorkSize
      - const size_t *pLocalWorkSize: optional
      - kernel_arguments
      - const ur_kernel_launch_ext_properties_t *launchPropList: optional
      - events
    errors: [INVALID_WORK_DIMENSION, INVALID_WORK_GROUP_SIZE, INVALID_KERNEL_ARGUMENT_INDEX,
      INVALID_KERNEL_ARGUMENT_SIZE, OUT_OF_RESOURCES, UNSUPPORTED_FEATURE]

  urKernelGetSuggestedLocalWorkSizeWithArgs:
    doc: Sets arguments, and gives a good work-group size for a global size.
    calls: abi::suggestGroupWithArguments
    params:
      - ur_kernel_handle_t hKernel
      - ur_queue_handle_t hQueue
      - uint32_t numWorkDim
      - const size_t *pGlobalWorkOffset: lenient
      - const size_t *pGlobalWorkSize
      - kernel_arguments
      - size_t *pSuggestedLocalWorkSize: out

  urCommandBufferAppendKernelLaunchWithArgsExp:
    doc: Sets arguments and records a launch.
    feature: command_buffers
    calls: abi::recordWithArguments
    command: UR_COMMAND_KERNEL_LAUNCH
    params:
      - ur_exp_command_buffer_handle_t hCommandBuffer
      - ur_kernel_handle_t hKernel
      - uint32_t workDim
      - const size_t *pGlobalWorkOffset: optional
      - const size_t *pGlobalWorkSize
      - const size_t *pLocalWorkSize: optional
      - kernel_arguments
      - uint32_t numKernelAlternatives
      - ur_kernel_handle_t *phKernelAlternatives: optional count(numKernelAlternatives)
      - recorded_command
    checks:
      INVALID_VALUE:
        phKernelAlternatives is null, and numKernelAlternatives is not 0:
          phKernelAlternatives == NULL && numKernelAlternatives > 0
