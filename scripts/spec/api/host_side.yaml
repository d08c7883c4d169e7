title: Host tasks and device waits

flags:
  ur_exp_host_task_flags_t:
    bits:
      TBD: 0

structs:
  ur_exp_host_task_properties_t:
    extends: ur_base_properties_t
    stype: 0x6000
    fields:
      - ur_exp_host_task_flags_t flags

callbacks:
  ur_exp_host_task_function_t:
    doc: It must call neither this API nor the driver.
    params:
      - void *pfnHostTask

functions:
  urEnqueueHostTaskExp:
    doc: Runs a function on the host, as a command of the queue.
    calls: abi::enqueueHostTask
    command: UR_COMMAND_HOST_TASK_EXP
    params:
      - ur_queue_handle_t hQueue
      - ur_exp_host_task_function_t pfnHostTask
      - void *data: optional
      - const ur_exp_host_task_properties_t *pProperties: optional
      - events

  urDeviceWaitExp:
    doc: Waits for all queues on the device or a part of it, in every context.
    calls: abi::deviceWait
    params:
      - ur_device_handle_t hDevice
