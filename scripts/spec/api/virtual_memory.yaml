title: Virtual and physical memory
feature: virtual_memory

handles:
  ur_physical_mem_handle_t:
    object: PhysicalMem

enums:
  ur_virtual_mem_granularity_info_t:
    values:
      MINIMUM: {value: 0x30100, type: size_t}
      RECOMMENDED: {value: 0x30101, type: size_t}
  ur_virtual_mem_info_t:
    values:
      ACCESS_MODE: {value: 0, type: ur_virtual_mem_access_flags_t}
  ur_physical_mem_info_t:
    values:
      CONTEXT: {value: 0, type: ur_context_handle_t}
      DEVICE: {value: 1, type: ur_device_handle_t}
      SIZE: {value: 2, type: size_t}
      PROPERTIES: {value: 3, type: ur_physical_mem_properties_t}
      REFERENCE_COUNT: {value: 4, type: uint32_t}

flags:
  ur_virtual_mem_access_flags_t:
    bits:
      NONE: 0
      READ_WRITE: 1
      READ_ONLY: 2
  ur_physical_mem_flags_t:
    bits:
      TBD: 0

structs:
  ur_physical_mem_properties_t:
    extends: ur_base_properties_t
    stype: 37
    fields:
      - ur_physical_mem_flags_t flags

functions:
  urVirtualMemGranularityGetInfo:
    calls: VirtualMem::queryGranularity
    doc: Gives the unit in which addresses are reserved and mapped.
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice: optional
      - size_t allocationSize
      - query: ur_virtual_mem_granularity_info_t
    errors: [UNSUPPORTED_ENUMERATION, INVALID_DEVICE, INVALID_CONTEXT, OUT_OF_RESOURCES]

  urVirtualMemReserve:
    calls: VirtualMem::reserve
    doc: Reserves an address range with no memory behind it. `pStart` is a wish.
    params:
      - ur_context_handle_t hContext
      - const void *pStart: optional
      - size_t size
      - void **ppStart: out

  urVirtualMemFree:
    calls: VirtualMem::free
    doc: Gives back a reserved range.
    params:
      - ur_context_handle_t hContext
      - const void *pStart
      - size_t size

  urVirtualMemMap:
    calls: VirtualMem::map
    doc: Puts physical memory behind a reserved range.
    params:
      - ur_context_handle_t hContext
      - const void *pStart
      - size_t size
      - ur_physical_mem_handle_t hPhysicalMem
      - size_t offset
      - ur_virtual_mem_access_flags_t flags

  urVirtualMemUnmap:
    calls: VirtualMem::unmap
    params:
      - ur_context_handle_t hContext
      - const void *pStart
      - size_t size

  urVirtualMemSetAccess:
    calls: VirtualMem::setAccess
    params:
      - ur_context_handle_t hContext
      - const void *pStart
      - size_t size
      - ur_virtual_mem_access_flags_t flags

  urVirtualMemGetInfo:
    calls: VirtualMem::query
    params:
      - ur_context_handle_t hContext
      - const void *pStart
      - size_t size
      - unchecked_query: ur_virtual_mem_info_t

  urPhysicalMemCreate:
    calls: PhysicalMem::create
    doc: Allocates device memory that has no address until it is mapped.
    params:
      - ur_context_handle_t hContext
      - ur_device_handle_t hDevice
      - size_t size
      - const ur_physical_mem_properties_t *pProperties: optional
      - ur_physical_mem_handle_t *phPhysicalMem: out
    errors: [INVALID_SIZE]

  urPhysicalMemRetain:
    params:
      - ur_physical_mem_handle_t hPhysicalMem: retain

  urPhysicalMemRelease:
    params:
      - ur_physical_mem_handle_t hPhysicalMem: release

  urPhysicalMemGetInfo:
    calls: PhysicalMem::query
    params:
      - ur_physical_mem_handle_t hPhysicalMem
      - unchecked_query: ur_physical_mem_info_t
