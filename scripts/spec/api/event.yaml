title: Events

handles:
  ur_event_handle_t:
    object: Event
    doc: The progress of one command. It may outlive its queue.

enums:
  ur_command_t:
    doc: What an event stands for.
    values:
      KERNEL_LAUNCH: 0
      EVENTS_WAIT: 1
      EVENTS_WAIT_WITH_BARRIER: 2
      MEM_BUFFER_READ: 3
      MEM_BUFFER_WRITE: 4
      MEM_BUFFER_READ_RECT: 5
      MEM_BUFFER_WRITE_RECT: 6
      MEM_BUFFER_COPY: 7
      MEM_BUFFER_COPY_RECT: 8
      MEM_BUFFER_FILL: 9
      MEM_IMAGE_READ: 10
      MEM_IMAGE_WRITE: 11
      MEM_IMAGE_COPY: 12
      MEM_BUFFER_MAP: 14
      MEM_UNMAP: 16
      USM_FILL: 17
      USM_MEMCPY: 18
      USM_PREFETCH: 19
      USM_ADVISE: 20
      USM_FILL_2D: 21
      USM_MEMCPY_2D: 22
      DEVICE_GLOBAL_VARIABLE_WRITE: 23
      DEVICE_GLOBAL_VARIABLE_READ: 24
      READ_HOST_PIPE: 25
      WRITE_HOST_PIPE: 26
      ENQUEUE_COMMAND_BUFFER_EXP: 0x1000
      EXTERNAL_SEMAPHORE_WAIT_EXP: 0x2000
      EXTERNAL_SEMAPHORE_SIGNAL_EXP: 0x2001
      TIMESTAMP_RECORDING_EXP: 0x2002
      ENQUEUE_NATIVE_EXP: 0x2004
      ENQUEUE_USM_DEVICE_ALLOC_EXP: 0x2050
      ENQUEUE_USM_SHARED_ALLOC_EXP: 0x2051
      ENQUEUE_USM_HOST_ALLOC_EXP: 0x2052
      ENQUEUE_USM_FREE_EXP: 0x2053
  ur_event_status_t:
    values:
      COMPLETE: 0
      RUNNING: 1
      SUBMITTED: 2
      QUEUED: 3
      ERROR: 4
  ur_event_info_t:
    values:
      COMMAND_QUEUE: {value: 0, type: ur_queue_handle_t}
      CONTEXT: {value: 1, type: ur_context_handle_t}
      COMMAND_TYPE: {value: 2, type: ur_command_t}
      COMMAND_EXECUTION_STATUS: {value: 3, type: ur_event_status_t}
      REFERENCE_COUNT: {value: 4, type: uint32_t}
  ur_profiling_info_t:
    values:
      COMMAND_QUEUED: {value: 0, type: uint64_t, optional: true}
      COMMAND_SUBMIT: {value: 1, type: uint64_t, optional: true}
      COMMAND_START: {value: 2, type: uint64_t, optional: true}
      COMMAND_END: {value: 3, type: uint64_t, optional: true}
      COMMAND_COMPLETE: {value: 4, type: uint64_t, optional: true}
  ur_execution_info_t:
    doc: The state at which an event callback runs.
    values:
      COMPLETE: 0
      RUNNING: 1
      SUBMITTED: 2
      QUEUED: 3

structs:
  ur_event_native_properties_t:
    extends: ur_base_properties_t
    stype: 20
    fields:
      - bool isNativeHandleOwned:
        doc: Whether the new object takes over the caller's reference to the native handle.

callbacks:
  ur_event_callback_t:
    params:
      - ur_event_handle_t hEvent
      - ur_execution_info_t execStatus
      - void *pUserData

functions:
  urEventGetInfo:
    calls: Event::query
    params:
      - ur_event_handle_t hEvent
      - query: ur_event_info_t
    errors: [UNSUPPORTED_ENUMERATION, INVALID_EVENT, OUT_OF_RESOURCES]

  urEventGetProfilingInfo:
    doc: Gives a command's times in nanoseconds. Its queue must have profiling on.
    calls: Event::queryProfiling
    params:
      - ur_event_handle_t hEvent
      - unchecked_query: ur_profiling_info_t
    validation:
      INVALID_VALUE:
        pPropValue is given, and propSize is 0: pPropValue && propSize == 0
    errors: [PROFILING_INFO_NOT_AVAILABLE, INVALID_EVENT, OUT_OF_RESOURCES,
      UNSUPPORTED_ENUMERATION]

  urEventWait:
    doc: Waits for events, of any contexts, and for their completion callbacks.
    loader: implements
    calls: Event::wait
    params:
      - uint32_t numEvents
      - const ur_event_handle_t *phEventWaitList: count(numEvents)
    checks:
      INVALID_VALUE:
        numEvents is 0: numEvents == 0
    errors: [IN_EVENT_LIST_EXEC_STATUS, INVALID_EVENT, INVALID_CONTEXT, OUT_OF_RESOURCES]

  urEventRetain:
    params:
      - ur_event_handle_t hEvent: retain
    errors: [INVALID_EVENT, OUT_OF_RESOURCES]

  urEventRelease:
    params:
      - ur_event_handle_t hEvent: release
    errors: [INVALID_EVENT, OUT_OF_RESOURCES]

  urEventGetNativeHandle:
    calls: Event::exportNative
    params:
      - ur_event_handle_t hEvent
      - ur_native_handle_t *phNativeEvent: out
    errors: [UNSUPPORTED_FEATURE]

  urEventCreateWithNativeHandle:
    calls: Event::adopt
    params:
      - ur_native_handle_t hNativeEvent
      - ur_context_handle_t hContext
      - const ur_event_native_properties_t *pProperties: optional
      - ur_event_handle_t *phEvent: out
    errors: [UNSUPPORTED_FEATURE]

  urEventSetCallback:
    doc: Has a function called once, on any thread, when the command reaches or passes a state.
    calls: Event::addCallback
    params:
      - ur_event_handle_t hEvent
      - ur_execution_info_t execStatus
      - ur_event_callback_t pfnNotify
      - void *pUserData: optional
    checks:
      UNSUPPORTED_ENUMERATION:
        a callback cannot be set for the queued state: execStatus == UR_EXECUTION_INFO_QUEUED
