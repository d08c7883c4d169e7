title: Command buffers
feature: command_buffers

aliases:
  ur_exp_command_buffer_sync_point_t:
    type: uint32_t
    doc: Names a recorded command, so that later ones can depend on it.

handles:
  ur_exp_command_buffer_handle_t:
    object: CommandBuffer
  ur_exp_command_buffer_command_handle_t:
    object: RecordedCommand
    doc: A recorded command that can be updated. Its command buffer owns it.

enums:
  ur_exp_command_buffer_info_t:
    values:
      REFERENCE_COUNT: {value: 0, type: uint32_t}
      DESCRIPTOR: {value: 1, type: ur_exp_command_buffer_desc_t}
  ur_exp_command_buffer_command_info_t:
    values:
      REFERENCE_COUNT: {value: 0, type: uint32_t}

flags:
  ur_device_command_buffer_update_capability_flags_t:
    bits:
      KERNEL_ARGUMENTS: 0
      LOCAL_WORK_SIZE: 1
      GLOBAL_WORK_SIZE: 2
      GLOBAL_WORK_OFFSET: 3
      KERNEL_HANDLE: 4
      EVENTS: 5

structs:
  ur_exp_command_buffer_desc_t:
    extends: ur_base_desc_t
    stype: 0x1000
    fields:
      - ur_bool_t isUpdatable
      - ur_bool_t isInOrder
      - ur_bool_t enableProfiling
  ur_exp_command_buffer_update_memobj_arg_desc_t:
    extends: ur_base_desc_t
    stype: 0x1002
    fields:
      - uint32_t argIndex
      - const ur_kernel_arg_mem_obj_properties_t *pProperties: optional
      - ur_mem_handle_t hNewMemObjArg: optional
  ur_exp_command_buffer_update_pointer_arg_desc_t:
    extends: ur_base_desc_t
    stype: 0x1003
    fields:
      - uint32_t argIndex
      - const ur_kernel_arg_pointer_properties_t *pProperties: optional
      - const void *pNewPointerArg: optional
  ur_exp_command_buffer_update_value_arg_desc_t:
    extends: ur_base_desc_t
    stype: 0x1004
    fields:
      - uint32_t argIndex
      - size_t argSize
      - const ur_kernel_arg_value_properties_t *pProperties: optional
      - const void *pNewValueArg: optional
  ur_exp_command_buffer_update_kernel_launch_desc_t:
    doc: The changes to one recorded launch. What is null stays as it was.
    extends: ur_base_desc_t
    stype: 0x1001
    fields:
      - ur_exp_command_buffer_command_handle_t hCommand
      - ur_kernel_handle_t hNewKernel: optional
      - uint32_t numNewMemObjArgs
      - uint32_t numNewPointerArgs
      - uint32_t numNewValueArgs
      - uint32_t newWorkDim
      - const ur_exp_command_buffer_update_memobj_arg_desc_t *pNewMemObjArgList: optional count(numNewMemObjArgs)
      - const ur_exp_command_buffer_update_pointer_arg_desc_t *pNewPointerArgList: optional count(numNewPointerArgs)
      - const ur_exp_command_buffer_update_value_arg_desc_t *pNewValueArgList: optional count(numNewValueArgs)
      - size_t *pNewGlobalWorkOffset: optional count(newWorkDim)
      - size_t *pNewGlobalWorkSize: optional count(newWorkDim)
      - size_t *pNewLocalWorkSize: optional count(newWorkDim)

callbacks:
  ur_exp_command_buffer_native_command_function_t:
    params:
      - void *pUserData

functions:
  urCommandBufferCreateExp:
    doc: Starts a recording that can be enqueued many times.
    calls: CommandBuffer::create
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - const ur_exp_command_buffer_desc_t *pCommandBufferDesc
      - ur_exp_command_buffer_handle_t *phCommandBuffer: out
    errors: [INVALID_CONTEXT, INVALID_DEVICE, UNSUPPORTED_FEATURE, OUT_OF_RESOURCES]

  urCommandBufferRetainExp:
    params:
      - ur_exp_command_buffer_handle_t hCommandBuffer: retain
    errors: [INVALID_COMMAND_BUFFER_EXP, OUT_OF_RESOURCES]

  urCommandBufferReleaseExp:
    params:
      - ur_exp_command_buffer_handle_t hCommandBuffer: release
    errors: [INVALID_COMMAND_BUFFER_EXP, OUT_OF_RESOURCES]

  urCommandBufferFinalizeExp:
    doc: Ends the recording, so that it can be enqueued.
    calls: CommandBuffer::finalize
    params:
      - ur_exp_command_buffer_handle_t hCommandBuffer
    errors: [INVALID_COMMAND_BUFFER_EXP, INVALID_OPERATION, OUT_OF_RESOURCES]

  urCommandBufferAppendKernelLaunchExp:
    doc: >-
      Records a launch with the kernel's present arguments. An update may switch to one of the
      alternatives.
    calls: abi::commandBufferAppendKernelLaunch
    command: UR_COMMAND_KERNEL_LAUNCH
    params:
      - ur_exp_command_buffer_handle_t hCommandBuffer
      - ur_kernel_handle_t hKernel
      - uint32_t workDim
      - const size_t *pGlobalWorkOffset: lenient
      - const size_t *pGlobalWorkSize
      - const size_t *pLocalWorkSize: optional
      - uint32_t numKernelAlternatives
      - ur_kernel_handle_t *phKernelAlternatives: optional count(numKernelAlternatives)
      - recorded_command
    checks:
      INVALID_VALUE:
        phKernelAlternatives is null, and numKernelAlternatives is not 0:
          phKernelAlternatives == NULL && numKernelAlternatives > 0
    validation:
      INVALID_VALUE:
        phKernelAlternatives is given, and numKernelAlternatives is 0:
          phKernelAlternatives != NULL && numKernelAlternatives == 0
    errors: [INVALID_COMMAND_BUFFER_EXP, INVALID_KERNEL, INVALID_WORK_DIMENSION,
      INVALID_WORK_GROUP_SIZE, INVALID_COMMAND_BUFFER_SYNC_POINT_EXP, INVALID_EVENT,
      UNSUPPORTED_FEATURE, OUT_OF_RESOURCES, INVALID_OPERATION]

  urCommandBufferAppendUSMMemcpyExp:
    calls: abi::enqueueUSMMemcpy
    command: UR_COMMAND_USM_MEMCPY
    params:
      - ur_exp_command_buffer_handle_t hCommandBuffer
      - void *pDst
      - const void *pSrc
      - size_t size
      - recorded_command
    validation:
      INVALID_SIZE:
        size is 0: size == 0
    errors: [INVALID_COMMAND_BUFFER_EXP, INVALID_MEM_OBJECT, INVALID_COMMAND_BUFFER_SYNC_POINT_EXP,
      INVALID_EVENT, UNSUPPORTED_FEATURE, OUT_OF_RESOURCES]

  urCommandBufferAppendUSMFillExp:
    calls: abi::commandBufferAppendUSMFill
    command: UR_COMMAND_USM_FILL
    params:
      - ur_exp_command_buffer_handle_t hCommandBuffer
      - void *pMemory
      - const void *pPattern
      - size_t patternSize
      - size_t size
      - recorded_command
    checks:
      INVALID_SIZE:
        patternSize is 0: patternSize == 0
        size is not a multiple of patternSize: size % patternSize != 0
    validation:
      INVALID_SIZE:
        size is 0: size == 0
        the pattern is larger than the range to fill: patternSize > size
    errors: [INVALID_COMMAND_BUFFER_EXP, INVALID_MEM_OBJECT, INVALID_COMMAND_BUFFER_SYNC_POINT_EXP,
      INVALID_EVENT, UNSUPPORTED_FEATURE, OUT_OF_RESOURCES]

  urCommandBufferAppendMemBufferCopyExp:
    calls: abi::enqueueMemBufferCopy
    command: UR_COMMAND_MEM_BUFFER_COPY
    params:
      - ur_exp_command_buffer_handle_t hCommandBuffer
      - ur_mem_handle_t hSrcMem: bounds(srcOffset, size)
      - ur_mem_handle_t hDstMem: bounds(dstOffset, size)
      - size_t srcOffset
      - size_t dstOffset
      - size_t size
      - recorded_command
    errors: [INVALID_COMMAND_BUFFER_EXP, INVALID_COMMAND_BUFFER_SYNC_POINT_EXP, INVALID_MEM_OBJECT,
      INVALID_EVENT, UNSUPPORTED_FEATURE, OUT_OF_RESOURCES]

  urCommandBufferAppendMemBufferWriteExp:
    calls: abi::enqueueMemBufferWrite
    command: UR_COMMAND_MEM_BUFFER_WRITE
    params:
      - ur_exp_command_buffer_handle_t hCommandBuffer
      - ur_mem_handle_t hBuffer: bounds(offset, size)
      - size_t offset
      - size_t size
      - const void *pSrc
      - recorded_command
    errors: [INVALID_COMMAND_BUFFER_EXP, INVALID_COMMAND_BUFFER_SYNC_POINT_EXP, INVALID_MEM_OBJECT,
      INVALID_EVENT, UNSUPPORTED_FEATURE, OUT_OF_RESOURCES]

  urCommandBufferAppendMemBufferReadExp:
    calls: abi::enqueueMemBufferRead
    command: UR_COMMAND_MEM_BUFFER_READ
    params:
      - ur_exp_command_buffer_handle_t hCommandBuffer
      - ur_mem_handle_t hBuffer: bounds(offset, size)
      - size_t offset
      - size_t size
      - void *pDst
      - recorded_command
    errors: [INVALID_COMMAND_BUFFER_EXP, INVALID_COMMAND_BUFFER_SYNC_POINT_EXP, INVALID_MEM_OBJECT,
      INVALID_EVENT, UNSUPPORTED_FEATURE, OUT_OF_RESOURCES]

  urCommandBufferAppendMemBufferCopyRectExp:
    calls: abi::enqueueMemBufferCopyRect
    command: UR_COMMAND_MEM_BUFFER_COPY_RECT
    params:
      - ur_exp_command_buffer_handle_t hCommandBuffer
      - ur_mem_handle_t hSrcMem: bounds(srcOrigin, region) pitches(srcRowPitch, srcSlicePitch)
      - ur_mem_handle_t hDstMem: bounds(dstOrigin, region) pitches(dstRowPitch, dstSlicePitch)
      - ur_rect_offset_t srcOrigin
      - ur_rect_offset_t dstOrigin
      - ur_rect_region_t region
      - size_t srcRowPitch
      - size_t srcSlicePitch
      - size_t dstRowPitch
      - size_t dstSlicePitch
      - recorded_command
    errors: [INVALID_COMMAND_BUFFER_EXP, INVALID_COMMAND_BUFFER_SYNC_POINT_EXP, INVALID_MEM_OBJECT,
      INVALID_EVENT, UNSUPPORTED_FEATURE, OUT_OF_RESOURCES]

  urCommandBufferAppendMemBufferWriteRectExp:
    calls: abi::enqueueMemBufferWriteRect
    command: UR_COMMAND_MEM_BUFFER_WRITE_RECT
    params:
      - ur_exp_command_buffer_handle_t hCommandBuffer
      - ur_mem_handle_t hBuffer:
          bounds(bufferOffset, region) pitches(bufferRowPitch, bufferSlicePitch)
      - ur_rect_offset_t bufferOffset
      - ur_rect_offset_t hostOffset
      - ur_rect_region_t region
      - size_t bufferRowPitch
      - size_t bufferSlicePitch
      - size_t hostRowPitch
      - size_t hostSlicePitch
      - void *pSrc
      - recorded_command
    errors: [INVALID_COMMAND_BUFFER_EXP, INVALID_COMMAND_BUFFER_SYNC_POINT_EXP, INVALID_MEM_OBJECT,
      INVALID_EVENT, UNSUPPORTED_FEATURE, OUT_OF_RESOURCES]

  urCommandBufferAppendMemBufferReadRectExp:
    calls: abi::enqueueMemBufferReadRect
    command: UR_COMMAND_MEM_BUFFER_READ_RECT
    params:
      - ur_exp_command_buffer_handle_t hCommandBuffer
      - ur_mem_handle_t hBuffer:
          bounds(bufferOffset, region) pitches(bufferRowPitch, bufferSlicePitch)
      - ur_rect_offset_t bufferOffset
      - ur_rect_offset_t hostOffset
      - ur_rect_region_t region
      - size_t bufferRowPitch
      - size_t bufferSlicePitch
      - size_t hostRowPitch
      - size_t hostSlicePitch
      - void *pDst
      - recorded_command
    errors: [INVALID_COMMAND_BUFFER_EXP, INVALID_COMMAND_BUFFER_SYNC_POINT_EXP, INVALID_MEM_OBJECT,
      INVALID_EVENT, UNSUPPORTED_FEATURE, OUT_OF_RESOURCES]

  urCommandBufferAppendMemBufferFillExp:
    calls: abi::enqueueMemBufferFill
    command: UR_COMMAND_MEM_BUFFER_FILL
    params:
      - ur_exp_command_buffer_handle_t hCommandBuffer
      - ur_mem_handle_t hBuffer: bounds(offset, size)
      - const void *pPattern
      - size_t patternSize
      - size_t offset
      - size_t size
      - recorded_command
    errors: [INVALID_COMMAND_BUFFER_EXP, INVALID_COMMAND_BUFFER_SYNC_POINT_EXP, INVALID_MEM_OBJECT,
      INVALID_SIZE, INVALID_EVENT, UNSUPPORTED_FEATURE, OUT_OF_RESOURCES]

  urCommandBufferAppendUSMPrefetchExp:
    calls: abi::enqueueUSMPrefetch
    command: UR_COMMAND_USM_PREFETCH
    params:
      - ur_exp_command_buffer_handle_t hCommandBuffer
      - const void *pMemory
      - size_t size
      - ur_usm_migration_flags_t flags
      - recorded_command
    validation:
      INVALID_SIZE:
        size is 0: size == 0
    errors: [INVALID_COMMAND_BUFFER_EXP, INVALID_COMMAND_BUFFER_SYNC_POINT_EXP, INVALID_MEM_OBJECT,
      INVALID_EVENT, UNSUPPORTED_FEATURE, OUT_OF_RESOURCES]

  urCommandBufferAppendUSMAdviseExp:
    calls: abi::enqueueUSMAdvise
    command: UR_COMMAND_USM_ADVISE
    params:
      - ur_exp_command_buffer_handle_t hCommandBuffer
      - const void *pMemory
      - size_t size
      - ur_usm_advice_flags_t advice
      - recorded_command
    validation:
      INVALID_SIZE:
        size is 0: size == 0
    errors: [INVALID_COMMAND_BUFFER_EXP, INVALID_COMMAND_BUFFER_SYNC_POINT_EXP, INVALID_MEM_OBJECT,
      INVALID_EVENT, UNSUPPORTED_FEATURE, OUT_OF_RESOURCES]

  urCommandBufferAppendNativeCommandExp:
    doc: Records whatever the function adds through the driver's own API.
    calls: abi::recordNativeCommand
    command: UR_COMMAND_ENQUEUE_NATIVE_EXP
    params:
      - ur_exp_command_buffer_handle_t hCommandBuffer
      - ur_exp_command_buffer_native_command_function_t pfnNativeCommand: throws
      - void *pData: optional
      - ur_exp_command_buffer_handle_t hChildCommandBuffer: optional
      - sync_point_list
      - ur_exp_command_buffer_sync_point_t *pSyncPoint: out optional
    errors: [INVALID_COMMAND_BUFFER_EXP, INVALID_COMMAND_BUFFER_SYNC_POINT_EXP, INVALID_MEM_OBJECT,
      OUT_OF_RESOURCES]

  urEnqueueCommandBufferExp:
    doc: Runs a finalized command buffer. Its submissions never overlap, even across queues.
    command: UR_COMMAND_ENQUEUE_COMMAND_BUFFER_EXP
    calls: abi::enqueueCommandBuffer
    params:
      - ur_queue_handle_t hQueue
      - ur_exp_command_buffer_handle_t hCommandBuffer
      - events
    errors: [INVALID_COMMAND_BUFFER_EXP, INVALID_QUEUE, INVALID_EVENT, OUT_OF_RESOURCES]

  urCommandBufferUpdateKernelLaunchExp:
    doc: Changes recorded launches for later submissions.
    calls: CommandBuffer::update
    params:
      - ur_exp_command_buffer_handle_t hCommandBuffer
      - uint32_t numKernelUpdates
      - const ur_exp_command_buffer_update_kernel_launch_desc_t *pUpdateKernelLaunch: count(numKernelUpdates)
    checks:
      INVALID_SIZE:
        numKernelUpdates is 0: numKernelUpdates == 0
    validation:
      INVALID_NULL_HANDLE:
        hCommand of the first update is null: NULL == pUpdateKernelLaunch->hCommand
    errors: [INVALID_COMMAND_BUFFER_EXP, UNSUPPORTED_FEATURE, INVALID_OPERATION,
      INVALID_COMMAND_BUFFER_COMMAND_HANDLE_EXP, INVALID_MEM_OBJECT, INVALID_KERNEL_ARGUMENT_INDEX,
      INVALID_KERNEL_ARGUMENT_SIZE, INVALID_ENUMERATION, INVALID_WORK_DIMENSION,
      INVALID_WORK_GROUP_SIZE, INVALID_VALUE, OUT_OF_RESOURCES]

  urCommandBufferUpdateSignalEventExp:
    doc: Gives a recorded command a new event to signal.
    calls: RecordedCommand::replaceSignal
    params:
      - ur_exp_command_buffer_command_handle_t hCommand
      - ur_event_handle_t *phSignalEvent: out
    errors: [UNSUPPORTED_FEATURE, INVALID_OPERATION, INVALID_COMMAND_BUFFER_COMMAND_HANDLE_EXP,
      INVALID_VALUE, OUT_OF_RESOURCES]

  urCommandBufferUpdateWaitEventsExp:
    doc: Replaces the events that a recorded command waits for.
    calls: RecordedCommand::replaceWaits
    params:
      - ur_exp_command_buffer_command_handle_t hCommand
      - wait_list
    errors: [UNSUPPORTED_FEATURE, INVALID_OPERATION, INVALID_COMMAND_BUFFER_COMMAND_HANDLE_EXP,
      OUT_OF_RESOURCES]

  urCommandBufferGetInfoExp:
    calls: CommandBuffer::query
    params:
      - ur_exp_command_buffer_handle_t hCommandBuffer
      - query: ur_exp_command_buffer_info_t
    errors: [UNSUPPORTED_ENUMERATION, INVALID_COMMAND_BUFFER_EXP, OUT_OF_RESOURCES]

  urCommandBufferGetNativeHandleExp:
    calls: CommandBuffer::exportNative
    params:
      - ur_exp_command_buffer_handle_t hCommandBuffer
      - ur_native_handle_t *phNativeCommandBuffer: out
    errors: [UNSUPPORTED_FEATURE]
