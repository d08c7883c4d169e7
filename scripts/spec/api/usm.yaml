title: Unified shared memory

handles:
  ur_usm_pool_handle_t:
    object: Pool

enums:
  ur_usm_type_t:
    values:
      UNKNOWN: 0
      HOST: 1
      DEVICE: 2
      SHARED: 3
  ur_usm_alloc_info_t:
    values:
      TYPE: {value: 0, type: ur_usm_type_t}
      BASE_PTR: {value: 1, type: void *}
      SIZE: {value: 2, type: size_t}
      DEVICE: {value: 3, type: ur_device_handle_t}
      POOL: {value: 4, type: ur_usm_pool_handle_t, optional: true}
  ur_usm_pool_info_t:
    values:
      REFERENCE_COUNT: {value: 0, type: uint32_t}
      CONTEXT: {value: 1, type: ur_context_handle_t}
      RELEASE_THRESHOLD_EXP: {value: 0x2050, type: size_t}
      MAXIMUM_SIZE_EXP: {value: 0x2051, type: size_t}
      RESERVED_CURRENT_EXP: {value: 0x2052, type: size_t}
      RESERVED_HIGH_EXP: {value: 0x2053, type: size_t}
      USED_CURRENT_EXP: {value: 0x2054, type: size_t}
      USED_HIGH_EXP: {value: 0x2055, type: size_t}

flags:
  ur_usm_host_mem_flags_t:
    bits:
      INITIAL_PLACEMENT: 0
  ur_usm_device_mem_flags_t:
    bits:
      WRITE_COMBINED: 0
      INITIAL_PLACEMENT: 1
      DEVICE_READ_ONLY: 2
  ur_usm_pool_flags_t:
    bits:
      ZERO_INITIALIZE_BLOCK: 0
      USE_NATIVE_MEMORY_POOL_EXP: 1
      READ_ONLY_EXP: 2
  ur_usm_advice_flags_t:
    bits:
      DEFAULT: 0
      SET_READ_MOSTLY: 1
      CLEAR_READ_MOSTLY: 2
      SET_PREFERRED_LOCATION: 3
      CLEAR_PREFERRED_LOCATION: 4
      SET_NON_ATOMIC_MOSTLY: 5
      CLEAR_NON_ATOMIC_MOSTLY: 6
      BIAS_CACHED: 7
      BIAS_UNCACHED: 8
      SET_ACCESSED_BY_DEVICE: 9
      CLEAR_ACCESSED_BY_DEVICE: 10
      SET_ACCESSED_BY_HOST: 11
      CLEAR_ACCESSED_BY_HOST: 12
      SET_PREFERRED_LOCATION_HOST: 13
      CLEAR_PREFERRED_LOCATION_HOST: 14
      SET_NON_COHERENT_MEMORY: 15
      CLEAR_NON_COHERENT_MEMORY: 16
  ur_usm_migration_flags_t:
    bits:
      DEFAULT: 0

structs:
  ur_usm_desc_t:
    extends: ur_base_desc_t
    stype: 7
    fields:
      - ur_usm_advice_flags_t hints
      - uint32_t align:
        doc: A power of two, or 0 for the driver's default.
  ur_usm_host_desc_t:
    doc: Chained to ur_usm_desc_t.
    extends: ur_base_desc_t
    stype: 8
    fields:
      - ur_usm_host_mem_flags_t flags
  ur_usm_device_desc_t:
    doc: Chained to ur_usm_desc_t.
    extends: ur_base_desc_t
    stype: 9
    fields:
      - ur_usm_device_mem_flags_t flags
  ur_usm_alloc_location_desc_t:
    doc: Chained to ur_usm_desc_t to choose an FPGA memory.
    extends: ur_base_desc_t
    stype: 35
    fields:
      - uint32_t location
  ur_usm_pool_desc_t:
    extends: ur_base_desc_t
    stype: 10
    fields:
      - ur_usm_pool_flags_t flags
  ur_usm_pool_limits_desc_t:
    doc: Chained to ur_usm_pool_desc_t.
    extends: ur_base_desc_t
    stype: 11
    fields:
      - size_t maxPoolableSize:
        doc: Larger requests go straight to the driver.
      - size_t minDriverAllocSize

functions:
  urUSMHostAlloc:
    doc: Allocates host memory that the context's devices can reach.
    calls: abi::usmHostAlloc
    params:
      - ur_context_handle_t hContext
      - const ur_usm_desc_t *pUSMDesc: optional
      - ur_usm_pool_handle_t pool: optional
      - size_t size
      - void **ppMem: out
    checks:
      INVALID_VALUE:
        the alignment is not a power of two:
          pUSMDesc && pUSMDesc->align != 0 && ((pUSMDesc->align & (pUSMDesc->align-1)) != 0)
      INVALID_USM_SIZE:
        size is 0: size == 0
    errors: [INVALID_CONTEXT, INVALID_OPERATION, OUT_OF_RESOURCES, UNSUPPORTED_FEATURE]

  urUSMDeviceAlloc:
    doc: Allocates memory on one device. The host reaches it only through copies.
    calls: abi::usmDeviceAlloc
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - const ur_usm_desc_t *pUSMDesc: optional
      - ur_usm_pool_handle_t pool: optional
      - size_t size
      - void **ppMem: out
    checks:
      INVALID_VALUE:
        the alignment is not a power of two:
          pUSMDesc && pUSMDesc->align != 0 && ((pUSMDesc->align & (pUSMDesc->align-1)) != 0)
      INVALID_USM_SIZE:
        size is 0: size == 0
    errors: [INVALID_CONTEXT, INVALID_OPERATION, OUT_OF_RESOURCES, UNSUPPORTED_FEATURE]

  urUSMSharedAlloc:
    doc: Allocates memory that moves between the host and a device as they use it.
    calls: abi::usmSharedAlloc
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - const ur_usm_desc_t *pUSMDesc: optional
      - ur_usm_pool_handle_t pool: optional
      - size_t size
      - void **ppMem: out
    checks:
      INVALID_VALUE:
        the alignment is not a power of two:
          pUSMDesc && pUSMDesc->align != 0 && ((pUSMDesc->align & (pUSMDesc->align-1)) != 0)
      INVALID_USM_SIZE:
        size is 0: size == 0
    errors: [INVALID_CONTEXT, INVALID_OPERATION, OUT_OF_RESOURCES, UNSUPPORTED_FEATURE]

  urUSMFree:
    doc: Waits for enqueued commands that may use the memory, then frees it.
    calls: Context::free
    params:
      - ur_context_handle_t hContext
      - void *pMem: lenient
    errors: [INVALID_MEM_OBJECT]

  urUSMGetMemAllocInfo:
    doc: Describes the allocation that holds an address. Other addresses have type UNKNOWN.
    calls: Context::queryPointer
    params:
      - ur_context_handle_t hContext
      - const void *pMem: lenient
      - unchecked_query: ur_usm_alloc_info_t
    errors: [INVALID_CONTEXT, INVALID_VALUE, INVALID_MEM_OBJECT]

  urUSMPoolCreate:
    doc: Makes a pool that the allocation functions can draw from.
    feature: usm_pools
    calls: Pool::create
    params:
      - ur_context_handle_t hContext
      - ur_usm_pool_desc_t *pPoolDesc
      - ur_usm_pool_handle_t *ppPool: out
    errors: [INVALID_VALUE, UNSUPPORTED_FEATURE]

  urUSMPoolRetain:
    feature: usm_pools
    params:
      - ur_usm_pool_handle_t pPool: retain
    errors: [UNSUPPORTED_FEATURE]

  urUSMPoolRelease:
    feature: usm_pools
    params:
      - ur_usm_pool_handle_t pPool: release
    errors: [UNSUPPORTED_FEATURE]

  urUSMPoolGetInfo:
    feature: usm_pools
    calls: Pool::query
    params:
      - ur_usm_pool_handle_t hPool
      - query: ur_usm_pool_info_t
    errors: [UNSUPPORTED_ENUMERATION, OUT_OF_RESOURCES, UNSUPPORTED_FEATURE]

  urEnqueueUSMFill:
    doc: Repeats a pattern of any size, which is copied before the call returns.
    calls: abi::enqueueUSMFill
    command: UR_COMMAND_USM_FILL
    params:
      - ur_queue_handle_t hQueue
      - void *pMem: bounds(0, size) lenient
      - size_t patternSize
      - const void *pPattern
      - size_t size
      - events
    checks:
      INVALID_NULL_POINTER:
        pMem is null, and size is not 0: size != 0 && pMem == NULL
      INVALID_SIZE:
        patternSize is 0: patternSize == 0
        size is not a multiple of patternSize: size % patternSize != 0
    validation:
      INVALID_SIZE:
        size is 0: size == 0
        the pattern is larger than the range to fill: patternSize > size
    errors: [INVALID_QUEUE, INVALID_EVENT, IN_EVENT_LIST_EXEC_STATUS, INVALID_MEM_OBJECT,
      OUT_OF_RESOURCES]

  urEnqueueUSMMemcpy:
    doc: Copies between any kinds of USM and ordinary host memory.
    calls: abi::enqueueUSMMemcpy
    command: UR_COMMAND_USM_MEMCPY
    params:
      - ur_queue_handle_t hQueue
      - bool blocking: blocking
      - void *pDst: bounds(0, size) lenient
      - const void *pSrc: bounds(0, size) lenient
      - size_t size
      - events
    checks:
      INVALID_NULL_POINTER:
        pDst is null, and size is not 0: size != 0 && pDst == NULL
        pSrc is null, and size is not 0: size != 0 && pSrc == NULL
    validation:
      INVALID_SIZE:
        size is 0: size == 0
    errors: [INVALID_QUEUE, INVALID_EVENT, IN_EVENT_LIST_EXEC_STATUS, INVALID_MEM_OBJECT,
      OUT_OF_RESOURCES]

  urEnqueueUSMPrefetch:
    doc: A hint to move shared memory to the queue's device. It yields an event even if ignored.
    command: UR_COMMAND_USM_PREFETCH
    calls: abi::enqueueUSMPrefetch
    params:
      - ur_queue_handle_t hQueue
      - const void *pMem: bounds(0, size) lenient
      - size_t size
      - ur_usm_migration_flags_t flags
      - events
    validation:
      INVALID_SIZE:
        size is 0: size == 0
    errors: [INVALID_QUEUE, INVALID_EVENT, IN_EVENT_LIST_EXEC_STATUS, INVALID_MEM_OBJECT,
      OUT_OF_RESOURCES]

  urEnqueueUSMAdvise:
    doc: A hint on how shared memory will be used. It yields an event even if ignored.
    command: UR_COMMAND_USM_ADVISE
    calls: abi::enqueueUSMAdvise
    params:
      - ur_queue_handle_t hQueue
      - const void *pMem: bounds(0, size) lenient
      - size_t size
      - ur_usm_advice_flags_t advice
      - ur_event_handle_t *phEvent: out optional
    validation:
      INVALID_SIZE:
        size is 0: size == 0
    errors: [INVALID_QUEUE, INVALID_EVENT, INVALID_MEM_OBJECT, OUT_OF_RESOURCES]

  urEnqueueUSMFill2D:
    doc: Fills `height` rows of `width` bytes that start `pitch` bytes apart.
    feature: usm_2d
    command: UR_COMMAND_USM_FILL_2D
    calls: abi::enqueueUSMFill2D
    params:
      - ur_queue_handle_t hQueue
      - void *pMem: rows(pitch, width, height)
      - size_t pitch
      - size_t patternSize
      - const void *pPattern
      - size_t width
      - size_t height
      - events
    checks:
      INVALID_SIZE:
        pitch is 0: pitch == 0
        pitch is less than width: pitch < width
        patternSize is 0: patternSize == 0
        the pattern is larger than the area to fill: patternSize > width * height
        width is 0: width == 0
        height is 0: height == 0
        the area to fill is not a multiple of patternSize: width * height % patternSize != 0
    validation:
      INVALID_SIZE:
        patternSize is not a power of two:
          patternSize != 0 && ((patternSize & (patternSize - 1)) != 0)
    errors: [IN_EVENT_LIST_EXEC_STATUS, INVALID_MEM_OBJECT, OUT_OF_RESOURCES, UNSUPPORTED_FEATURE]

  urEnqueueUSMMemcpy2D:
    doc: Copies `height` rows of `width` bytes.
    feature: usm_2d
    command: UR_COMMAND_USM_MEMCPY_2D
    calls: abi::enqueueUSMMemcpy2D
    params:
      - ur_queue_handle_t hQueue
      - bool blocking: blocking
      - void *pDst: rows(dstPitch, width, height)
      - size_t dstPitch
      - const void *pSrc: rows(srcPitch, width, height)
      - size_t srcPitch
      - size_t width
      - size_t height
      - events
    checks:
      INVALID_SIZE:
        srcPitch is 0: srcPitch == 0
        dstPitch is 0: dstPitch == 0
        srcPitch is less than width: srcPitch < width
        dstPitch is less than width: dstPitch < width
        height is 0: height == 0
    errors: [IN_EVENT_LIST_EXEC_STATUS, INVALID_MEM_OBJECT, OUT_OF_RESOURCES, UNSUPPORTED_FEATURE]

  urUSMContextMemcpyExp:
    doc: Copies USM at once, with no queue.
    feature: context_memcpy
    calls: Context::copy
    params:
      - ur_context_handle_t hContext
      - void *pDst
      - const void *pSrc
      - size_t size
    validation:
      INVALID_SIZE:
        size is 0: size == 0

  urUSMImportExp:
    calls: Context::pin
    doc: Pins ordinary host memory so that copies from it are faster.
    feature: usm_import
    params:
      - ur_context_handle_t hContext
      - void *pMem
      - size_t size
    errors: [INVALID_CONTEXT, INVALID_SIZE]

  urUSMReleaseExp:
    calls: Context::unpin
    doc: Undoes urUSMImportExp.
    feature: usm_import
    params:
      - ur_context_handle_t hContext
      - void *pMem
    errors: [INVALID_CONTEXT]
