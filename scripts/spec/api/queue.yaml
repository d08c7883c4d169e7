title: Queues

handles:
  ur_queue_handle_t:
    object: Queue

enums:
  ur_queue_info_t:
    values:
      CONTEXT: {value: 0, type: ur_context_handle_t}
      DEVICE: {value: 1, type: ur_device_handle_t}
      DEVICE_DEFAULT: {value: 2, type: ur_queue_handle_t}
      FLAGS: {value: 3, type: ur_queue_flags_t}
      REFERENCE_COUNT: {value: 4, type: uint32_t}
      SIZE:
        value: 5
        type: uint32_t
        doc: The bytes of an on-device queue.
      EMPTY:
        value: 6
        type: ur_bool_t
        optional: true
        doc: Whether every command enqueued so far has completed.

flags:
  ur_queue_flags_t:
    bits:
      OUT_OF_ORDER_EXEC_MODE_ENABLE: 0
      PROFILING_ENABLE: 1
      ON_DEVICE: 2
      ON_DEVICE_DEFAULT: 3
      DISCARD_EVENTS:
        value: 4
        doc: The caller will not use this queue's events.
      PRIORITY_LOW: 5
      PRIORITY_HIGH: 6
      SUBMISSION_BATCHED: 7
      SUBMISSION_IMMEDIATE: 8
      USE_DEFAULT_STREAM:
        value: 9
        doc: "For CUDA: run on the default stream."
      SYNC_WITH_DEFAULT_STREAM:
        value: 10
        doc: "For CUDA: keep order with the default stream."
      LOW_POWER_EVENTS_SUPPORT_EXP: 11
  ur_exp_enqueue_ext_flags_t:
    bits:
      LOW_POWER_EVENTS_SUPPORT: 11
  ur_exp_enqueue_native_command_flags_t:
    bits:
      TBD: 0

structs:
  ur_queue_properties_t:
    extends: ur_base_properties_t
    stype: 14
    fields:
      - ur_queue_flags_t flags
  ur_queue_index_properties_t:
    doc: Chained to ur_queue_properties_t to choose a compute engine.
    extends: ur_base_properties_t
    stype: 15
    fields:
      - uint32_t computeIndex
  ur_queue_native_desc_t:
    extends: ur_base_desc_t
    stype: 25
    fields:
      - void *pNativeData: optional
        doc: "For Level Zero, an int32_t: 1 for an immediate command list, 0 for a command queue."
  ur_queue_native_properties_t:
    extends: ur_base_properties_t
    stype: 18
    fields:
      - bool isNativeHandleOwned:
        doc: Whether the new object takes over the caller's reference to the native handle.
  ur_exp_enqueue_ext_properties_t:
    extends: ur_base_properties_t
    stype: 0x4000
    fields:
      - ur_exp_enqueue_ext_flags_t flags
  ur_exp_enqueue_native_command_properties_t:
    extends: ur_base_properties_t
    stype: 0x3000
    fields:
      - ur_exp_enqueue_native_command_flags_t flags

callbacks:
  ur_exp_enqueue_native_command_function_t:
    params:
      - ur_queue_handle_t hQueue
      - void *pUserData

functions:
  urQueueGetInfo:
    calls: Queue::query
    params:
      - ur_queue_handle_t hQueue
      - query: ur_queue_info_t
    errors: [UNSUPPORTED_ENUMERATION, INVALID_QUEUE, OUT_OF_RESOURCES]

  urQueueCreate:
    doc: Makes a queue, in order unless a flag says otherwise.
    calls: Queue::create
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - const ur_queue_properties_t *pProperties: optional
      - ur_queue_handle_t *phQueue: out
    checks:
      INVALID_QUEUE_PROPERTIES:
        the flags have both PRIORITY_HIGH and PRIORITY_LOW: >-
          pProperties != NULL && pProperties->flags & UR_QUEUE_FLAG_PRIORITY_HIGH &&
          pProperties->flags & UR_QUEUE_FLAG_PRIORITY_LOW
        the flags have both SUBMISSION_BATCHED and SUBMISSION_IMMEDIATE: >-
          pProperties != NULL && pProperties->flags & UR_QUEUE_FLAG_SUBMISSION_BATCHED &&
          pProperties->flags & UR_QUEUE_FLAG_SUBMISSION_IMMEDIATE
    errors: [INVALID_CONTEXT, INVALID_DEVICE, OUT_OF_RESOURCES]

  urQueueRetain:
    params:
      - ur_queue_handle_t hQueue: retain
    errors: [INVALID_QUEUE, OUT_OF_RESOURCES]

  urQueueRelease:
    doc: Commands that are still pending run to their end.
    params:
      - ur_queue_handle_t hQueue: release
    errors: [INVALID_QUEUE, OUT_OF_RESOURCES]

  urQueueGetNativeHandle:
    calls: Queue::exportNative
    params:
      - ur_queue_handle_t hQueue
      - ur_queue_native_desc_t *pDesc: optional
      - ur_native_handle_t *phNativeQueue: out
    errors: [UNSUPPORTED_FEATURE]

  urQueueCreateWithNativeHandle:
    calls: Queue::adopt
    params:
      - ur_native_handle_t hNativeQueue
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice: optional
      - const ur_queue_native_properties_t *pProperties: optional
      - ur_queue_handle_t *phQueue: out
    errors: [UNSUPPORTED_FEATURE]

  urQueueFinish:
    doc: Waits for every command enqueued so far.
    calls: Queue::finish
    params:
      - ur_queue_handle_t hQueue
    errors: [INVALID_QUEUE]

  urQueueFlush:
    doc: Hands the enqueued commands to the device without waiting for them.
    calls: Queue::flush
    params:
      - ur_queue_handle_t hQueue
    errors: [INVALID_QUEUE]

  urEnqueueEventsWait:
    doc: Completes after the listed events, or after all earlier commands if there are none.
    calls: Queue::marker
    command: UR_COMMAND_EVENTS_WAIT
    params:
      - ur_queue_handle_t hQueue
      - events
    errors: [INVALID_QUEUE, INVALID_EVENT, IN_EVENT_LIST_EXEC_STATUS, INVALID_VALUE,
      OUT_OF_RESOURCES]

  urEnqueueEventsWaitWithBarrier:
    doc: Like urEnqueueEventsWait, and holds back all later commands too.
    calls: Queue::barrier
    command: UR_COMMAND_EVENTS_WAIT_WITH_BARRIER
    params:
      - ur_queue_handle_t hQueue
      - events
    errors: [INVALID_QUEUE, INVALID_EVENT, IN_EVENT_LIST_EXEC_STATUS, INVALID_VALUE,
      OUT_OF_RESOURCES]

  urEnqueueTimestampRecordingExp:
    doc: Yields an event with profiling times, on any queue.
    feature: timestamps
    command: UR_COMMAND_TIMESTAMP_RECORDING_EXP
    calls: Queue::timestamp
    params:
      - ur_queue_handle_t hQueue
      - bool blocking: blocking
      - wait_list
      - ur_event_handle_t *phEvent: out

  urEnqueueEventsWaitWithBarrierExt:
    doc: urEnqueueEventsWaitWithBarrier with hints.
    calls: abi::enqueueEventsWaitWithBarrierExt
    command: UR_COMMAND_EVENTS_WAIT_WITH_BARRIER
    params:
      - ur_queue_handle_t hQueue
      - const ur_exp_enqueue_ext_properties_t *pProperties: optional
      - events
    errors: [INVALID_QUEUE, INVALID_EVENT, IN_EVENT_LIST_EXEC_STATUS, INVALID_VALUE,
      OUT_OF_RESOURCES]

  urEnqueueNativeCommandExp:
    doc: >-
      Calls a function that enqueues through the driver's own API, and orders that work like any
      command.
    feature: native_commands
    command: UR_COMMAND_ENQUEUE_NATIVE_EXP
    calls: abi::enqueueNativeCommand
    params:
      - ur_queue_handle_t hQueue
      - ur_exp_enqueue_native_command_function_t pfnNativeEnqueue: throws
      - void *data: optional
      - uint32_t numMemsInMemList
      - const ur_mem_handle_t *phMemList: optional count(numMemsInMemList)
      - const ur_exp_enqueue_native_command_properties_t *pProperties: optional
      - events
    errors: [INVALID_EVENT_WAIT_LIST]
