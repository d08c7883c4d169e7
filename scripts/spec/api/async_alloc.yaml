title: Queue-ordered allocation
feature: async_alloc

flags:
  ur_exp_async_usm_alloc_flags_t:
    bits:
      TBD: 0

structs:
  ur_exp_async_usm_alloc_properties_t:
    extends: ur_base_properties_t
    stype: 0x2050
    fields:
      - ur_exp_async_usm_alloc_flags_t flags
  ur_usm_pool_buffer_desc_t:
    doc: Chained to ur_usm_pool_desc_t to build a pool in memory that the caller has.
    extends: ur_base_desc_t
    stype: 36
    fields:
      - void *pMem
      - size_t size
      - ur_usm_type_t memType
      - ur_device_handle_t device: optional

functions:
  urEnqueueUSMDeviceAllocExp:
    doc: Gives an address at once; the memory is usable when the command completes.
    command: UR_COMMAND_ENQUEUE_USM_DEVICE_ALLOC_EXP
    calls: abi::enqueueUSMDeviceAlloc
    params:
      - ur_queue_handle_t hQueue
      - ur_usm_pool_handle_t pPool: optional
      - const size_t size
      - const ur_exp_async_usm_alloc_properties_t *pProperties: optional
      - wait_list
      - void **ppMem: out
      - ur_event_handle_t *phEvent: out optional
    errors: [OUT_OF_RESOURCES]

  urEnqueueUSMSharedAllocExp:
    doc: As urEnqueueUSMDeviceAllocExp, for shared memory.
    command: UR_COMMAND_ENQUEUE_USM_SHARED_ALLOC_EXP
    calls: abi::enqueueUSMSharedAlloc
    params:
      - ur_queue_handle_t hQueue
      - ur_usm_pool_handle_t pPool: optional
      - const size_t size
      - const ur_exp_async_usm_alloc_properties_t *pProperties: optional
      - wait_list
      - void **ppMem: out
      - ur_event_handle_t *phEvent: out optional
    errors: [OUT_OF_RESOURCES]

  urEnqueueUSMHostAllocExp:
    doc: As urEnqueueUSMDeviceAllocExp, for host memory.
    command: UR_COMMAND_ENQUEUE_USM_HOST_ALLOC_EXP
    calls: abi::enqueueUSMHostAlloc
    params:
      - ur_queue_handle_t hQueue
      - ur_usm_pool_handle_t pPool: optional
      - const size_t size
      - const ur_exp_async_usm_alloc_properties_t *pProperties: optional
      - wait_list
      - void **ppMem: out
      - ur_event_handle_t *phEvent: out optional
    errors: [OUT_OF_RESOURCES]

  urEnqueueUSMFreeExp:
    doc: Returns memory to its pool in queue order.
    command: UR_COMMAND_ENQUEUE_USM_FREE_EXP
    calls: abi::enqueueUSMFree
    params:
      - ur_queue_handle_t hQueue
      - ur_usm_pool_handle_t pPool: optional
      - void *pMem
      - events
    errors: [OUT_OF_RESOURCES]

  urUSMPoolCreateExp:
    doc: Makes a pool for one device's queue-ordered allocations.
    calls: Pool::createFor
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - ur_usm_pool_desc_t *pPoolDesc
      - ur_usm_pool_handle_t *pPool: out
    errors: [INVALID_VALUE, UNSUPPORTED_FEATURE]

  urUSMPoolDestroyExp:
    calls: abi::usmPoolDestroy
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - ur_usm_pool_handle_t hPool: release
    errors: [INVALID_VALUE, UNSUPPORTED_FEATURE]

  urUSMPoolGetDefaultDevicePoolExp:
    calls: abi::usmPoolGetDefault
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - ur_usm_pool_handle_t *pPool: out borrowed
    errors: [INVALID_VALUE, UNSUPPORTED_FEATURE]

  urUSMPoolGetInfoExp:
    calls: abi::usmPoolGetInfo
    params:
      - ur_usm_pool_handle_t hPool
      - ur_usm_pool_info_t propName
      - void *pPropValue: out optional
      - size_t *pPropSizeRet: out optional
    validation:
      INVALID_NULL_POINTER:
        pPropValue and pPropSizeRet are both null: pPropValue == NULL && pPropSizeRet == NULL
    errors: [UNSUPPORTED_ENUMERATION, OUT_OF_RESOURCES]

  urUSMPoolSetInfoExp:
    calls: Pool::set
    params:
      - ur_usm_pool_handle_t hPool
      - ur_usm_pool_info_t propName
      - void *pPropValue
      - size_t propSize
    errors: [UNSUPPORTED_ENUMERATION, UNSUPPORTED_FEATURE, INVALID_DEVICE, OUT_OF_RESOURCES]

  urUSMPoolSetDevicePoolExp:
    doc: Chooses the pool that serves a device when a call names none.
    calls: abi::usmPoolSetCurrent
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - ur_usm_pool_handle_t hPool
    errors: [INVALID_VALUE, UNSUPPORTED_FEATURE]

  urUSMPoolGetDevicePoolExp:
    calls: abi::usmPoolGetCurrent
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - ur_usm_pool_handle_t *pPool: out borrowed
    errors: [INVALID_VALUE, UNSUPPORTED_FEATURE]

  urUSMPoolTrimToExp:
    doc: Gives idle memory back to the driver, down to a size.
    calls: abi::usmPoolTrim
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - ur_usm_pool_handle_t hPool
      - size_t minBytesToKeep
    errors: [INVALID_VALUE, UNSUPPORTED_FEATURE]
