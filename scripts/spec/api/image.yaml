title: Images

enums:
  ur_mem_type_t:
    values:
      IMAGE2D: 0
      IMAGE3D: 1
      IMAGE2D_ARRAY: 2
      IMAGE1D: 3
      IMAGE1D_ARRAY: 4
      IMAGE_CUBEMAP_EXP: 0x2000
      IMAGE_GATHER_EXP: 0x2001
  ur_image_channel_order_t:
    values:
      A: 0
      R: 1
      RG: 2
      RA: 3
      RGB: 4
      RGBA: 5
      BGRA: 6
      ARGB: 7
      ABGR: 8
      INTENSITY: 9
      LUMINANCE: 10
      RX: 11
      RGX: 12
      RGBX: 13
      SRGBA: 14
  ur_image_channel_type_t:
    values:
      SNORM_INT8: 0
      SNORM_INT16: 1
      UNORM_INT8: 2
      UNORM_INT16: 3
      UNORM_SHORT_565: 4
      UNORM_SHORT_555: 5
      INT_101010: 6
      SIGNED_INT8: 7
      SIGNED_INT16: 8
      SIGNED_INT32: 9
      UNSIGNED_INT8: 10
      UNSIGNED_INT16: 11
      UNSIGNED_INT32: 12
      HALF_FLOAT: 13
      FLOAT: 14
  ur_image_info_t:
    values:
      FORMAT: {value: 0, type: ur_image_format_t}
      ELEMENT_SIZE: {value: 1, type: size_t}
      ROW_PITCH: {value: 2, type: size_t}
      SLICE_PITCH: {value: 3, type: size_t}
      WIDTH: {value: 4, type: size_t}
      HEIGHT: {value: 5, type: size_t}
      DEPTH: {value: 6, type: size_t}
      ARRAY_SIZE: {value: 7, type: size_t}
      NUM_MIP_LEVELS: {value: 8, type: uint32_t}
      NUM_SAMPLES: {value: 9, type: uint32_t}

structs:
  ur_image_format_t:
    fields:
      - ur_image_channel_order_t channelOrder
      - ur_image_channel_type_t channelType
  ur_image_desc_t:
    extends: ur_base_desc_t
    stype: 1
    fields:
      - ur_mem_type_t type: unchecked
      - size_t width
      - size_t height
      - size_t depth
      - size_t arraySize
      - size_t rowPitch:
        doc: Bytes between rows of the host data; 0 means tightly packed.
      - size_t slicePitch
      - uint32_t numMipLevel
      - uint32_t numSamples

functions:
  urMemImageCreate:
    calls: Mem::createImage
    params:
      - ur_context_handle_t hContext
      - ur_mem_flags_t flags
      - const ur_image_format_t *pImageFormat
      - const ur_image_desc_t *pImageDesc
      - void *pHost: optional
      - ur_mem_handle_t *phMem: out
    checks:
      INVALID_IMAGE_FORMAT_DESCRIPTOR:
        this function makes no images with mipmap levels: pImageDesc && pImageDesc->numMipLevel != 0
        this function makes no multisampled images: pImageDesc && pImageDesc->numSamples != 0
        a row pitch is given, and pHost is null:
          pImageDesc && pImageDesc->rowPitch != 0 && pHost == NULL
        a slice pitch is given, and pHost is null:
          pImageDesc && pImageDesc->slicePitch != 0 && pHost == NULL
      INVALID_HOST_PTR:
        the flags need a host pointer, and pHost is null: >-
          pHost == NULL && (flags & (UR_MEM_FLAG_USE_HOST_POINTER |
          UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER)) != 0
    validation:
      INVALID_IMAGE_FORMAT_DESCRIPTOR:
        the stype of pImageDesc is not UR_STRUCTURE_TYPE_IMAGE_DESC:
          pImageDesc && UR_STRUCTURE_TYPE_IMAGE_DESC != pImageDesc->stype
        this function makes no images of the type in pImageDesc:
          pImageDesc && UR_MEM_TYPE_IMAGE1D_ARRAY < pImageDesc->type
      INVALID_HOST_PTR:
        pHost is given, and no flag says to use or copy it: >-
          pHost != NULL && (flags & (UR_MEM_FLAG_USE_HOST_POINTER |
          UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER)) == 0
    errors: [INVALID_CONTEXT, INVALID_VALUE, INVALID_IMAGE_SIZE, INVALID_OPERATION,
      UNSUPPORTED_IMAGE_FORMAT, OUT_OF_RESOURCES]

  urMemImageCreateWithNativeHandle:
    calls: Mem::adoptImage
    params:
      - ur_native_handle_t hNativeMem
      - ur_context_handle_t hContext
      - const ur_image_format_t *pImageFormat
      - const ur_image_desc_t *pImageDesc
      - const ur_mem_native_properties_t *pProperties: optional
      - ur_mem_handle_t *phMem: out
    errors: [UNSUPPORTED_FEATURE]

  urMemImageGetInfo:
    calls: Mem::queryImage
    params:
      - ur_mem_handle_t hMemory
      - query: ur_image_info_t
    errors: [UNSUPPORTED_ENUMERATION, INVALID_MEM_OBJECT, OUT_OF_RESOURCES]

  urEnqueueMemImageRead:
    doc: Origin and region are in pixels, pitches in bytes.
    calls: abi::enqueueMemImageRead
    command: UR_COMMAND_MEM_IMAGE_READ
    params:
      - ur_queue_handle_t hQueue
      - ur_mem_handle_t hImage: bounds(origin, region)
      - bool blockingRead: blocking
      - ur_rect_offset_t origin
      - ur_rect_region_t region
      - size_t rowPitch
      - size_t slicePitch
      - void *pDst
      - events
    validation:
      INVALID_SIZE:
        the region is empty: region.width == 0 || region.height == 0 || region.depth == 0
    errors: [INVALID_QUEUE, INVALID_EVENT, IN_EVENT_LIST_EXEC_STATUS, INVALID_MEM_OBJECT,
      OUT_OF_RESOURCES]

  urEnqueueMemImageWrite:
    doc: Origin and region are in pixels, pitches in bytes.
    calls: abi::enqueueMemImageWrite
    command: UR_COMMAND_MEM_IMAGE_WRITE
    params:
      - ur_queue_handle_t hQueue
      - ur_mem_handle_t hImage: bounds(origin, region)
      - bool blockingWrite: blocking
      - ur_rect_offset_t origin
      - ur_rect_region_t region
      - size_t rowPitch
      - size_t slicePitch
      - void *pSrc
      - events
    validation:
      INVALID_SIZE:
        the region is empty: region.width == 0 || region.height == 0 || region.depth == 0
    errors: [INVALID_QUEUE, INVALID_EVENT, IN_EVENT_LIST_EXEC_STATUS, INVALID_MEM_OBJECT,
      OUT_OF_RESOURCES]

  urEnqueueMemImageCopy:
    calls: abi::enqueueMemImageCopy
    command: UR_COMMAND_MEM_IMAGE_COPY
    params:
      - ur_queue_handle_t hQueue
      - ur_mem_handle_t hImageSrc: bounds(srcOrigin, region)
      - ur_mem_handle_t hImageDst: bounds(dstOrigin, region)
      - ur_rect_offset_t srcOrigin
      - ur_rect_offset_t dstOrigin
      - ur_rect_region_t region
      - events
    validation:
      INVALID_SIZE:
        the region is empty: region.width == 0 || region.height == 0 || region.depth == 0
    errors: [INVALID_QUEUE, INVALID_EVENT, IN_EVENT_LIST_EXEC_STATUS, INVALID_MEM_OBJECT,
      OUT_OF_RESOURCES]
