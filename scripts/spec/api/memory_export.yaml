title: Memory export
feature: memory_export

functions:
  urMemoryExportAllocExportableMemoryExp:
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - size_t alignment
      - size_t size
      - ur_exp_external_mem_type_t handleTypeToExport
      - void **ppMem: out
    checks:
      UNSUPPORTED_ALIGNMENT:
        the alignment is not a power of two: alignment != 0 && ((alignment & (alignment-1)) != 0)
      INVALID_USM_SIZE:
        size is 0: size == 0
    errors: [INVALID_CONTEXT, INVALID_DEVICE, INVALID_NULL_POINTER, INVALID_VALUE,
      UNSUPPORTED_SIZE, OUT_OF_DEVICE_MEMORY]

  urMemoryExportFreeExportableMemoryExp:
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - void *pMem
    errors: [INVALID_CONTEXT, INVALID_DEVICE, INVALID_NULL_POINTER, INVALID_VALUE,
      OUT_OF_DEVICE_MEMORY]

  urMemoryExportExportMemoryHandleExp:
    doc: Gives an operating-system handle by which another API can import the memory.
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - ur_exp_external_mem_type_t handleTypeToExport
      - void *pMem
      - void *pMemHandleRet: out
    errors: [INVALID_CONTEXT, INVALID_DEVICE, INVALID_NULL_POINTER, OUT_OF_DEVICE_MEMORY]
