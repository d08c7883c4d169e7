title: Bindless images and external memory
feature: bindless_images

aliases:
  ur_exp_image_native_handle_t:
    type: uintptr_t
    doc: What a kernel receives for a bindless image.
  ur_exp_image_mem_native_handle_t:
    type: uintptr_t
    doc: The storage behind a bindless image.

handles:
  ur_exp_external_mem_handle_t:
    object: ExternalMem
  ur_exp_external_semaphore_handle_t:
    object: ExternalSemaphore

enums:
  ur_exp_sampler_cubemap_filter_mode_t:
    values:
      DISJOINTED: 0
      SEAMLESS: 1
  ur_exp_external_mem_type_t:
    values:
      OPAQUE_FD: 0
      WIN32_NT: 1
      WIN32_NT_DX12_RESOURCE: 2
      DMA_BUF: 3
      WIN32_NT_DX11_RESOURCE: 4
  ur_exp_external_semaphore_type_t:
    values:
      OPAQUE_FD: 0
      WIN32_NT: 1
      WIN32_NT_DX12_FENCE: 2
      TIMELINE_FD: 3
      TIMELINE_WIN32_NT: 4
  ur_exp_image_mem_type_t:
    values:
      USM_POINTER: 0
      OPAQUE_HANDLE: 1

flags:
  ur_exp_image_copy_flags_t:
    bits:
      HOST_TO_DEVICE: 0
      DEVICE_TO_HOST: 1
      DEVICE_TO_DEVICE: 2
      HOST_TO_HOST: 3

structs:
  ur_exp_file_descriptor_t:
    extends: ur_base_desc_t
    stype: 0x2003
    fields:
      - int fd
  ur_exp_win32_handle_t:
    extends: ur_base_desc_t
    stype: 0x2004
    fields:
      - void *handle
  ur_exp_sampler_mip_properties_t:
    extends: ur_base_properties_t
    stype: 0x2000
    fields:
      - float minMipmapLevelClamp
      - float maxMipmapLevelClamp
      - float maxAnisotropy
      - ur_sampler_filter_mode_t mipFilterMode
  ur_exp_sampler_addr_modes_t:
    extends: ur_base_properties_t
    stype: 0x2005
    fields:
      - ur_sampler_addressing_mode_t addrModes[3]
  ur_exp_sampler_cubemap_properties_t:
    extends: ur_base_properties_t
    stype: 0x2006
    fields:
      - ur_exp_sampler_cubemap_filter_mode_t cubemapFilterMode
  ur_exp_external_mem_desc_t:
    extends: ur_base_desc_t
    stype: 0x2001
  ur_exp_external_semaphore_desc_t:
    extends: ur_base_desc_t
    stype: 0x2002
  ur_exp_image_copy_region_t:
    extends: ur_base_desc_t
    stype: 0x2007
    fields:
      - ur_rect_offset_t srcOffset
      - ur_rect_offset_t dstOffset
      - ur_rect_region_t copyExtent

functions:
  urUSMPitchedAllocExp:
    doc: Allocates rows padded as the device's images need.
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - const ur_usm_desc_t *pUSMDesc: optional
      - ur_usm_pool_handle_t pool: optional
      - size_t widthInBytes
      - size_t height
      - size_t elementSizeBytes
      - void **ppMem: out
      - size_t *pResultPitch: out
    checks:
      INVALID_VALUE:
        the alignment is not a power of two:
          pUSMDesc && pUSMDesc->align != 0 && ((pUSMDesc->align & (pUSMDesc->align-1)) != 0)
      INVALID_USM_SIZE:
        widthInBytes is 0: widthInBytes == 0
    errors: [INVALID_CONTEXT, INVALID_OPERATION, OUT_OF_RESOURCES]

  urBindlessImagesUnsampledImageHandleDestroyExp:
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - ur_exp_image_native_handle_t hImage
    errors: [INVALID_CONTEXT, INVALID_VALUE]

  urBindlessImagesSampledImageHandleDestroyExp:
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - ur_exp_image_native_handle_t hImage
    errors: [INVALID_CONTEXT, INVALID_VALUE]

  urBindlessImagesImageAllocateExp:
    doc: Allocates an image's storage. Handles for kernels are made from it separately.
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - const ur_image_format_t *pImageFormat
      - const ur_image_desc_t *pImageDesc
      - ur_exp_image_mem_native_handle_t *phImageMem: out
    validation:
      INVALID_IMAGE_FORMAT_DESCRIPTOR:
        the type in pImageDesc is not a type of image:
          pImageDesc && UR_MEM_TYPE_IMAGE_CUBEMAP_EXP < pImageDesc->type
    errors: [INVALID_CONTEXT, INVALID_VALUE, INVALID_IMAGE_SIZE, INVALID_OPERATION]

  urBindlessImagesImageFreeExp:
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - ur_exp_image_mem_native_handle_t hImageMem
    errors: [INVALID_CONTEXT, INVALID_VALUE]

  urBindlessImagesUnsampledImageCreateExp:
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - ur_exp_image_mem_native_handle_t hImageMem
      - const ur_image_format_t *pImageFormat
      - const ur_image_desc_t *pImageDesc
      - ur_exp_image_native_handle_t *phImage: out
    validation:
      INVALID_IMAGE_FORMAT_DESCRIPTOR:
        the type in pImageDesc is not a type of image:
          pImageDesc && UR_MEM_TYPE_IMAGE_CUBEMAP_EXP < pImageDesc->type
    errors: [INVALID_CONTEXT, INVALID_VALUE, INVALID_IMAGE_SIZE, INVALID_OPERATION]

  urBindlessImagesSampledImageCreateExp:
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - ur_exp_image_mem_native_handle_t hImageMem
      - const ur_image_format_t *pImageFormat
      - const ur_image_desc_t *pImageDesc
      - const ur_sampler_desc_t *pSamplerDesc
      - ur_exp_image_native_handle_t *phImage: out
    validation:
      INVALID_IMAGE_FORMAT_DESCRIPTOR:
        the type in pImageDesc is not a type of image:
          pImageDesc && UR_MEM_TYPE_IMAGE_CUBEMAP_EXP < pImageDesc->type
    errors: [INVALID_CONTEXT, INVALID_VALUE, INVALID_IMAGE_SIZE, INVALID_SAMPLER,
      INVALID_OPERATION]

  urBindlessImagesImageCopyExp:
    params:
      - ur_queue_handle_t hQueue
      - const void *pSrc
      - void *pDst
      - const ur_image_desc_t *pSrcImageDesc
      - const ur_image_desc_t *pDstImageDesc
      - const ur_image_format_t *pSrcImageFormat
      - const ur_image_format_t *pDstImageFormat
      - ur_exp_image_copy_region_t *pCopyRegion
      - ur_exp_image_copy_flags_t imageCopyFlags
      - events
    validation:
      INVALID_IMAGE_FORMAT_DESCRIPTOR:
        the type in pSrcImageDesc is not a type of image:
          pSrcImageDesc && UR_MEM_TYPE_IMAGE_CUBEMAP_EXP < pSrcImageDesc->type
        the type in pDstImageDesc is not a type of image:
          pDstImageDesc && UR_MEM_TYPE_IMAGE_CUBEMAP_EXP < pDstImageDesc->type
    errors: [INVALID_QUEUE, INVALID_VALUE, INVALID_IMAGE_SIZE, INVALID_OPERATION]

  urBindlessImagesImageGetInfoExp:
    params:
      - ur_context_handle_t hContext
      - ur_exp_image_mem_native_handle_t hImageMem
      - ur_image_info_t propName
      - void *pPropValue: out optional
      - size_t *pPropSizeRet: out optional
    validation:
      INVALID_NULL_POINTER:
        pPropValue and pPropSizeRet are both null: pPropValue == NULL && pPropSizeRet == NULL
    errors: [UNSUPPORTED_ENUMERATION, INVALID_SIZE, INVALID_DEVICE, OUT_OF_RESOURCES]

  urBindlessImagesGetImageMemoryHandleTypeSupportExp:
    probe: true
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - const ur_image_desc_t *pImageDesc
      - const ur_image_format_t *pImageFormat
      - ur_exp_image_mem_type_t imageMemHandleType
      - ur_bool_t *pSupportedRet: out
    errors: [INVALID_DEVICE, INVALID_CONTEXT]

  urBindlessImagesGetImageUnsampledHandleSupportExp:
    probe: true
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - const ur_image_desc_t *pImageDesc
      - const ur_image_format_t *pImageFormat
      - ur_exp_image_mem_type_t imageMemHandleType
      - ur_bool_t *pSupportedRet: out
    errors: [INVALID_DEVICE, INVALID_CONTEXT]

  urBindlessImagesGetImageSampledHandleSupportExp:
    probe: true
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - const ur_image_desc_t *pImageDesc
      - const ur_image_format_t *pImageFormat
      - ur_exp_image_mem_type_t imageMemHandleType
      - ur_bool_t *pSupportedRet: out
    errors: [INVALID_DEVICE, INVALID_CONTEXT]

  urBindlessImagesMipmapGetLevelExp:
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - ur_exp_image_mem_native_handle_t hImageMem
      - uint32_t mipmapLevel
      - ur_exp_image_mem_native_handle_t *phImageMem: out
    errors: [INVALID_CONTEXT, INVALID_VALUE]

  urBindlessImagesMipmapFreeExp:
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - ur_exp_image_mem_native_handle_t hMem
    errors: [INVALID_CONTEXT, INVALID_VALUE]

  urBindlessImagesImportExternalMemoryExp:
    doc: Takes in memory that another API, such as Vulkan, exported.
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - size_t size
      - ur_exp_external_mem_type_t memHandleType
      - ur_exp_external_mem_desc_t *pExternalMemDesc
      - ur_exp_external_mem_handle_t *phExternalMem: out
    errors: [INVALID_CONTEXT, INVALID_VALUE, INVALID_MEM_OBJECT]

  urBindlessImagesMapExternalArrayExp:
    doc: Views imported memory as image storage.
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - const ur_image_format_t *pImageFormat
      - const ur_image_desc_t *pImageDesc
      - ur_exp_external_mem_handle_t hExternalMem
      - ur_exp_image_mem_native_handle_t *phImageMem: out
    validation:
      INVALID_IMAGE_FORMAT_DESCRIPTOR:
        the type in pImageDesc is not a type of image:
          pImageDesc && UR_MEM_TYPE_IMAGE_CUBEMAP_EXP < pImageDesc->type
    errors: [INVALID_CONTEXT, INVALID_VALUE, INVALID_IMAGE_SIZE, INVALID_OPERATION,
      OUT_OF_RESOURCES]

  urBindlessImagesMapExternalLinearMemoryExp:
    doc: Views imported memory as a device pointer.
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - uint64_t offset
      - uint64_t size
      - ur_exp_external_mem_handle_t hExternalMem
      - void **ppRetMem: out
    errors: [INVALID_CONTEXT, INVALID_VALUE, INVALID_IMAGE_SIZE, INVALID_OPERATION,
      OUT_OF_RESOURCES]

  urBindlessImagesReleaseExternalMemoryExp:
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - ur_exp_external_mem_handle_t hExternalMem: release
    errors: [INVALID_CONTEXT, INVALID_VALUE]

  urBindlessImagesFreeMappedLinearMemoryExp:
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - void *pMem
    errors: [INVALID_CONTEXT, INVALID_NULL_POINTER]

  urBindlessImagesSupportsImportingHandleTypeExp:
    probe: true
    params:
      - ur_device_handle_t hDevice
      - ur_exp_external_mem_type_t memHandleType
      - ur_bool_t *pSupportedRet: out
    errors: [INVALID_DEVICE, INVALID_CONTEXT]

  urBindlessImagesImportExternalSemaphoreExp:
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - ur_exp_external_semaphore_type_t semHandleType
      - ur_exp_external_semaphore_desc_t *pExternalSemaphoreDesc
      - ur_exp_external_semaphore_handle_t *phExternalSemaphore: out
    errors: [INVALID_CONTEXT, INVALID_VALUE]

  urBindlessImagesReleaseExternalSemaphoreExp:
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - ur_exp_external_semaphore_handle_t hExternalSemaphore: release
    errors: [INVALID_CONTEXT, INVALID_VALUE]

  urBindlessImagesWaitExternalSemaphoreExp:
    params:
      - ur_queue_handle_t hQueue
      - ur_exp_external_semaphore_handle_t hSemaphore
      - bool hasWaitValue
      - uint64_t waitValue
      - events
    errors: [INVALID_QUEUE, INVALID_VALUE]

  urBindlessImagesSignalExternalSemaphoreExp:
    params:
      - ur_queue_handle_t hQueue
      - ur_exp_external_semaphore_handle_t hSemaphore
      - bool hasSignalValue
      - uint64_t signalValue
      - events
    errors: [INVALID_QUEUE, INVALID_VALUE]
