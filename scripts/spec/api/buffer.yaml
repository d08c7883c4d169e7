title: Buffers

handles:
  ur_mem_handle_t:
    object: Mem
    doc: A buffer or an image.

enums:
  ur_mem_info_t:
    values:
      SIZE: {value: 0, type: size_t}
      CONTEXT: {value: 1, type: ur_context_handle_t}
      REFERENCE_COUNT: {value: 2, type: uint32_t}
  ur_buffer_create_type_t:
    values:
      REGION: 0

flags:
  ur_mem_flags_t:
    bits:
      READ_WRITE: 0
      WRITE_ONLY: 1
      READ_ONLY: 2
      USE_HOST_POINTER:
        value: 3
        doc: The caller's memory is the object's storage, and must outlive it.
      ALLOC_HOST_POINTER:
        value: 4
        doc: Allocate where the host can reach.
      ALLOC_COPY_HOST_POINTER:
        value: 5
        doc: Start with a copy of the caller's memory.
  ur_map_flags_t:
    bits:
      READ: 0
      WRITE: 1
      WRITE_INVALIDATE_REGION:
        value: 2
        doc: The host will overwrite the whole range, so its old contents need not arrive.

structs:
  ur_buffer_properties_t:
    extends: ur_base_properties_t
    stype: 2
    fields:
      - void *pHost: optional
        doc: The memory to use or to copy, as the flags say.
  ur_buffer_channel_properties_t:
    doc: Chained to ur_buffer_properties_t to choose an FPGA memory channel.
    extends: ur_base_properties_t
    stype: 4
    fields:
      - uint32_t channel
  ur_buffer_alloc_location_properties_t:
    doc: Chained to ur_buffer_properties_t to choose an FPGA memory.
    extends: ur_base_properties_t
    stype: 5
    fields:
      - uint32_t location
  ur_buffer_region_t:
    doc: A byte range within a buffer.
    extends: ur_base_desc_t
    stype: 3
    fields:
      - size_t origin
      - size_t size
  ur_mem_native_properties_t:
    extends: ur_base_properties_t
    stype: 19
    fields:
      - bool isNativeHandleOwned:
        doc: Whether the new object takes over the caller's reference to the native handle.

functions:
  urMemBufferCreate:
    calls: Mem::createBuffer
    params:
      - ur_context_handle_t hContext
      - ur_mem_flags_t flags
      - size_t size
      - const ur_buffer_properties_t *pProperties: optional
      - ur_mem_handle_t *phBuffer: out
    checks:
      INVALID_BUFFER_SIZE:
        size is 0: size == 0
      INVALID_HOST_PTR:
        the flags need a host pointer, and pProperties is null: >-
          pProperties == NULL && (flags & (UR_MEM_FLAG_USE_HOST_POINTER |
          UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER)) != 0
        the flags need a host pointer, and pHost is null: >-
          pProperties != NULL && pProperties->pHost == NULL && (flags &
          (UR_MEM_FLAG_USE_HOST_POINTER | UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER)) != 0
    validation:
      INVALID_HOST_PTR:
        pHost is given, and no flag says to use or copy it: >-
          pProperties != NULL && pProperties->pHost != NULL && (flags &
          (UR_MEM_FLAG_USE_HOST_POINTER | UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER)) == 0
    errors: [INVALID_CONTEXT, INVALID_VALUE, OUT_OF_RESOURCES]

  urMemRetain:
    params:
      - ur_mem_handle_t hMem: retain
    errors: [INVALID_MEM_OBJECT, OUT_OF_RESOURCES]

  urMemRelease:
    params:
      - ur_mem_handle_t hMem: release
    errors: [INVALID_MEM_OBJECT]

  urMemBufferPartition:
    doc: >-
      Makes a sub-buffer that shares part of a buffer's storage. It may narrow the buffer's
      access, never widen it.
    calls: Mem::partition
    params:
      - ur_mem_handle_t hBuffer
      - ur_mem_flags_t flags
      - ur_buffer_create_type_t bufferCreateType
      - const ur_buffer_region_t *pRegion
      - ur_mem_handle_t *phMem: out
    checks:
      INVALID_BUFFER_SIZE:
        the region is empty: pRegion && pRegion->size == 0
    errors: [INVALID_MEM_OBJECT, OBJECT_ALLOCATION_FAILURE, INVALID_VALUE, INVALID_HOST_PTR,
      OUT_OF_RESOURCES]

  urMemGetNativeHandle:
    doc: Gives the driver's object, for one device where the driver keeps a copy for each.
    calls: Mem::exportNative
    params:
      - ur_mem_handle_t hMem
      - ur_device_handle_t hDevice: optional
      - ur_native_handle_t *phNativeMem: out
    errors: [UNSUPPORTED_FEATURE]

  urMemBufferCreateWithNativeHandle:
    calls: Mem::adoptBuffer
    params:
      - ur_native_handle_t hNativeMem
      - ur_context_handle_t hContext
      - const ur_mem_native_properties_t *pProperties: optional
      - ur_mem_handle_t *phMem: out
    errors: [UNSUPPORTED_FEATURE]

  urMemGetInfo:
    calls: Mem::query
    params:
      - ur_mem_handle_t hMemory
      - query: ur_mem_info_t
    errors: [UNSUPPORTED_ENUMERATION, INVALID_MEM_OBJECT, OUT_OF_RESOURCES]

  urEnqueueMemBufferRead:
    calls: abi::enqueueMemBufferRead
    command: UR_COMMAND_MEM_BUFFER_READ
    params:
      - ur_queue_handle_t hQueue
      - ur_mem_handle_t hBuffer: bounds(offset, size)
      - bool blockingRead: blocking
      - size_t offset
      - size_t size
      - void *pDst
      - events
    errors: [INVALID_QUEUE, INVALID_EVENT, IN_EVENT_LIST_EXEC_STATUS, INVALID_MEM_OBJECT,
      INVALID_SIZE, OUT_OF_RESOURCES]

  urEnqueueMemBufferWrite:
    calls: abi::enqueueMemBufferWrite
    command: UR_COMMAND_MEM_BUFFER_WRITE
    params:
      - ur_queue_handle_t hQueue
      - ur_mem_handle_t hBuffer: bounds(offset, size)
      - bool blockingWrite: blocking
      - size_t offset
      - size_t size
      - const void *pSrc
      - events
    errors: [INVALID_QUEUE, INVALID_EVENT, IN_EVENT_LIST_EXEC_STATUS, INVALID_MEM_OBJECT,
      INVALID_SIZE, OUT_OF_RESOURCES]

  urEnqueueMemBufferReadRect:
    doc: Reads a box. Widths and x are in bytes; a zero pitch means tightly packed.
    calls: abi::enqueueMemBufferReadRect
    command: UR_COMMAND_MEM_BUFFER_READ_RECT
    params:
      - ur_queue_handle_t hQueue
      - ur_mem_handle_t hBuffer:
          bounds(bufferOrigin, region) pitches(bufferRowPitch, bufferSlicePitch)
      - bool blockingRead: blocking
      - ur_rect_offset_t bufferOrigin
      - ur_rect_offset_t hostOrigin
      - ur_rect_region_t region
      - size_t bufferRowPitch
      - size_t bufferSlicePitch
      - size_t hostRowPitch
      - size_t hostSlicePitch
      - void *pDst
      - events
    checks:
      INVALID_SIZE:
        the region is empty: region.width == 0 || region.height == 0 || region.depth == 0
        bufferRowPitch is less than the region's width:
          bufferRowPitch != 0 && bufferRowPitch < region.width
        hostRowPitch is less than the region's width:
          hostRowPitch != 0 && hostRowPitch < region.width
        bufferSlicePitch is less than the rows of one slice: >-
          bufferSlicePitch != 0 && bufferSlicePitch < region.height * (bufferRowPitch != 0 ?
          bufferRowPitch : region.width)
        bufferSlicePitch is not a whole number of rows: >-
          bufferSlicePitch != 0 && bufferSlicePitch % (bufferRowPitch != 0 ? bufferRowPitch :
          region.width) != 0
        hostSlicePitch is less than the rows of one slice: >-
          hostSlicePitch != 0 && hostSlicePitch < region.height * (hostRowPitch != 0 ? hostRowPitch
          : region.width)
        hostSlicePitch is not a whole number of rows: >-
          hostSlicePitch != 0 && hostSlicePitch % (hostRowPitch != 0 ? hostRowPitch : region.width)
          != 0
    errors: [INVALID_QUEUE, INVALID_EVENT, IN_EVENT_LIST_EXEC_STATUS, INVALID_MEM_OBJECT,
      OUT_OF_RESOURCES]

  urEnqueueMemBufferWriteRect:
    doc: Writes a box, laid out as for urEnqueueMemBufferReadRect.
    calls: abi::enqueueMemBufferWriteRect
    command: UR_COMMAND_MEM_BUFFER_WRITE_RECT
    params:
      - ur_queue_handle_t hQueue
      - ur_mem_handle_t hBuffer:
          bounds(bufferOrigin, region) pitches(bufferRowPitch, bufferSlicePitch)
      - bool blockingWrite: blocking
      - ur_rect_offset_t bufferOrigin
      - ur_rect_offset_t hostOrigin
      - ur_rect_region_t region
      - size_t bufferRowPitch
      - size_t bufferSlicePitch
      - size_t hostRowPitch
      - size_t hostSlicePitch
      - void *pSrc
      - events
    checks:
      INVALID_SIZE:
        the region is empty: region.width == 0 || region.height == 0 || region.depth == 0
        bufferRowPitch is less than the region's width:
          bufferRowPitch != 0 && bufferRowPitch < region.width
        hostRowPitch is less than the region's width:
          hostRowPitch != 0 && hostRowPitch < region.width
        bufferSlicePitch is less than the rows of one slice: >-
          bufferSlicePitch != 0 && bufferSlicePitch < region.height * (bufferRowPitch != 0 ?
          bufferRowPitch : region.width)
        bufferSlicePitch is not a whole number of rows: >-
          bufferSlicePitch != 0 && bufferSlicePitch % (bufferRowPitch != 0 ? bufferRowPitch :
          region.width) != 0
        hostSlicePitch is less than the rows of one slice: >-
          hostSlicePitch != 0 && hostSlicePitch < region.height * (hostRowPitch != 0 ? hostRowPitch
          : region.width)
        hostSlicePitch is not a whole number of rows: >-
          hostSlicePitch != 0 && hostSlicePitch % (hostRowPitch != 0 ? hostRowPitch : region.width)
          != 0
    errors: [INVALID_QUEUE, INVALID_EVENT, IN_EVENT_LIST_EXEC_STATUS, INVALID_MEM_OBJECT,
      OUT_OF_RESOURCES]

  urEnqueueMemBufferCopy:
    calls: abi::enqueueMemBufferCopy
    command: UR_COMMAND_MEM_BUFFER_COPY
    params:
      - ur_queue_handle_t hQueue
      - ur_mem_handle_t hBufferSrc: bounds(srcOffset, size)
      - ur_mem_handle_t hBufferDst: bounds(dstOffset, size)
      - size_t srcOffset
      - size_t dstOffset
      - size_t size
      - events
    errors: [INVALID_QUEUE, INVALID_EVENT, IN_EVENT_LIST_EXEC_STATUS, INVALID_MEM_OBJECT,
      INVALID_SIZE, OUT_OF_RESOURCES]

  urEnqueueMemBufferCopyRect:
    doc: Copies a box, laid out as for urEnqueueMemBufferReadRect.
    calls: abi::enqueueMemBufferCopyRect
    command: UR_COMMAND_MEM_BUFFER_COPY_RECT
    params:
      - ur_queue_handle_t hQueue
      - ur_mem_handle_t hBufferSrc:
          bounds(srcOrigin, region) pitches(srcRowPitch, srcSlicePitch)
      - ur_mem_handle_t hBufferDst:
          bounds(dstOrigin, region) pitches(dstRowPitch, dstSlicePitch)
      - ur_rect_offset_t srcOrigin
      - ur_rect_offset_t dstOrigin
      - ur_rect_region_t region
      - size_t srcRowPitch
      - size_t srcSlicePitch
      - size_t dstRowPitch
      - size_t dstSlicePitch
      - events
    checks:
      INVALID_SIZE:
        the region is empty: region.width == 0 || region.height == 0 || region.depth == 0
        srcRowPitch is less than the region's width: srcRowPitch != 0 && srcRowPitch < region.width
        dstRowPitch is less than the region's width: dstRowPitch != 0 && dstRowPitch < region.width
        srcSlicePitch is less than the rows of one slice: >-
          srcSlicePitch != 0 && srcSlicePitch < region.height * (srcRowPitch != 0 ? srcRowPitch :
          region.width)
        srcSlicePitch is not a whole number of rows: >-
          srcSlicePitch != 0 && srcSlicePitch % (srcRowPitch != 0 ? srcRowPitch : region.width) != 0
        dstSlicePitch is less than the rows of one slice: >-
          dstSlicePitch != 0 && dstSlicePitch < region.height * (dstRowPitch != 0 ? dstRowPitch :
          region.width)
        dstSlicePitch is not a whole number of rows: >-
          dstSlicePitch != 0 && dstSlicePitch % (dstRowPitch != 0 ? dstRowPitch : region.width) != 0
    errors: [INVALID_QUEUE, INVALID_EVENT, IN_EVENT_LIST_EXEC_STATUS, INVALID_MEM_OBJECT,
      OUT_OF_RESOURCES]

  urEnqueueMemBufferFill:
    doc: Repeats a pattern, which is copied before the call returns.
    calls: abi::enqueueMemBufferFill
    command: UR_COMMAND_MEM_BUFFER_FILL
    params:
      - ur_queue_handle_t hQueue
      - ur_mem_handle_t hBuffer: bounds(offset, size)
      - const void *pPattern
      - size_t patternSize
      - size_t offset
      - size_t size
      - events
    checks:
      INVALID_SIZE:
        patternSize is 0: patternSize == 0
        size is not a multiple of patternSize: size % patternSize != 0
    validation:
      INVALID_SIZE:
        size is 0: size == 0
        the pattern is larger than the range to fill: patternSize > size
        patternSize is not a power of two: (patternSize & (patternSize - 1)) != 0
        offset is not a multiple of patternSize: offset % patternSize != 0
    errors: [INVALID_QUEUE, INVALID_EVENT, IN_EVENT_LIST_EXEC_STATUS, INVALID_MEM_OBJECT,
      OUT_OF_RESOURCES]

  urEnqueueMemBufferMap:
    doc: Gives the host a view of a range, usable once the command completes.
    calls: abi::enqueueMemBufferMap
    command: UR_COMMAND_MEM_BUFFER_MAP
    params:
      - ur_queue_handle_t hQueue
      - ur_mem_handle_t hBuffer: bounds(offset, size)
      - bool blockingMap: blocking
      - ur_map_flags_t mapFlags
      - size_t offset
      - size_t size
      - events
      - void **ppRetMap: out
    errors: [INVALID_QUEUE, INVALID_EVENT, IN_EVENT_LIST_EXEC_STATUS, INVALID_MEM_OBJECT,
      INVALID_SIZE, OUT_OF_RESOURCES]

  urEnqueueMemUnmap:
    doc: Ends a mapping and publishes what the host wrote.
    calls: Queue::unmap
    command: UR_COMMAND_MEM_UNMAP
    params:
      - ur_queue_handle_t hQueue
      - ur_mem_handle_t hMem
      - void *pMappedPtr
      - events
    errors: [INVALID_QUEUE, INVALID_EVENT, IN_EVENT_LIST_EXEC_STATUS, INVALID_MEM_OBJECT,
      OUT_OF_RESOURCES]
