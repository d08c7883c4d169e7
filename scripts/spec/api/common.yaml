title: Common types

aliases:
  ur_bool_t:
    type: uint8_t
    doc: One byte, 0 or 1.
  ur_native_handle_t:
    type: uintptr_t
    doc: A driver's own handle. Its type depends on the backend.

enums:
  ur_result_t:
    values:
      SUCCESS: 0
      ERROR_INVALID_OPERATION: 1
      ERROR_INVALID_QUEUE_PROPERTIES: 2
      ERROR_INVALID_QUEUE: 3
      ERROR_INVALID_VALUE: 4
      ERROR_INVALID_CONTEXT: 5
      ERROR_INVALID_PLATFORM: 6
      ERROR_INVALID_BINARY: 7
      ERROR_INVALID_PROGRAM: 8
      ERROR_INVALID_SAMPLER: 9
      ERROR_INVALID_BUFFER_SIZE: 10
      ERROR_INVALID_MEM_OBJECT: 11
      ERROR_INVALID_EVENT: 12
      ERROR_INVALID_EVENT_WAIT_LIST: 13
      ERROR_MISALIGNED_SUB_BUFFER_OFFSET: 14
      ERROR_INVALID_WORK_GROUP_SIZE: 15
      ERROR_COMPILER_NOT_AVAILABLE: 16
      ERROR_PROFILING_INFO_NOT_AVAILABLE: 17
      ERROR_DEVICE_NOT_FOUND: 18
      ERROR_INVALID_DEVICE: 19
      ERROR_DEVICE_LOST: 20
      ERROR_DEVICE_REQUIRES_RESET: 21
      ERROR_DEVICE_IN_LOW_POWER_STATE: 22
      ERROR_DEVICE_PARTITION_FAILED: 23
      ERROR_INVALID_DEVICE_PARTITION_COUNT: 24
      ERROR_INVALID_WORK_ITEM_SIZE: 25
      ERROR_INVALID_WORK_DIMENSION: 26
      ERROR_INVALID_KERNEL_ARGS: {value: 27, deprecated: true}
      ERROR_INVALID_KERNEL: 28
      ERROR_INVALID_KERNEL_NAME: 29
      ERROR_INVALID_KERNEL_ARGUMENT_INDEX: 30
      ERROR_INVALID_KERNEL_ARGUMENT_SIZE: 31
      ERROR_INVALID_KERNEL_ATTRIBUTE_VALUE: 32
      ERROR_INVALID_IMAGE_SIZE: 33
      ERROR_INVALID_IMAGE_FORMAT_DESCRIPTOR: 34
      ERROR_MEM_OBJECT_ALLOCATION_FAILURE: 35
      ERROR_INVALID_PROGRAM_EXECUTABLE: 36
      ERROR_UNINITIALIZED:
        value: 37
        doc: The call came before urLoaderInit or after the last urLoaderTearDown.
      ERROR_OUT_OF_HOST_MEMORY: 38
      ERROR_OUT_OF_DEVICE_MEMORY: 39
      ERROR_OUT_OF_RESOURCES: 40
      ERROR_PROGRAM_BUILD_FAILURE: 41
      ERROR_PROGRAM_LINK_FAILURE: 42
      ERROR_UNSUPPORTED_VERSION: 43
      ERROR_UNSUPPORTED_FEATURE: 44
      ERROR_INVALID_ARGUMENT: 45
      ERROR_INVALID_NULL_HANDLE: 46
      ERROR_HANDLE_OBJECT_IN_USE: 47
      ERROR_INVALID_NULL_POINTER: 48
      ERROR_INVALID_SIZE: 49
      ERROR_UNSUPPORTED_SIZE: 50
      ERROR_UNSUPPORTED_ALIGNMENT: 51
      ERROR_INVALID_SYNCHRONIZATION_OBJECT: 52
      ERROR_INVALID_ENUMERATION: 53
      ERROR_UNSUPPORTED_ENUMERATION:
        value: 54
        doc: The value is valid, but this adapter or device has no answer for it.
      ERROR_UNSUPPORTED_IMAGE_FORMAT: 55
      ERROR_INVALID_NATIVE_BINARY: 56
      ERROR_INVALID_GLOBAL_NAME: 57
      ERROR_FUNCTION_ADDRESS_NOT_AVAILABLE: 58
      ERROR_INVALID_GROUP_SIZE_DIMENSION: 59
      ERROR_INVALID_GLOBAL_WIDTH_DIMENSION: 60
      ERROR_PROGRAM_UNLINKED: 61
      ERROR_OVERLAPPING_REGIONS: 62
      ERROR_INVALID_HOST_PTR: 63
      ERROR_INVALID_USM_SIZE: 64
      ERROR_OBJECT_ALLOCATION_FAILURE: 65
      ERROR_ADAPTER_SPECIFIC:
        value: 66
        doc: No other code fits. urAdapterGetLastError has the reason.
      ERROR_LAYER_NOT_PRESENT: 67
      ERROR_IN_EVENT_LIST_EXEC_STATUS:
        value: 68
        doc: A command that was waited for failed.
      ERROR_DEVICE_NOT_AVAILABLE: 69
      ERROR_INVALID_SPEC_ID: 70
      ERROR_INVALID_COMMAND_BUFFER_EXP: 0x1000
      ERROR_INVALID_COMMAND_BUFFER_SYNC_POINT_EXP: 0x1001
      ERROR_INVALID_COMMAND_BUFFER_SYNC_POINT_WAIT_LIST_EXP: 0x1002
      ERROR_INVALID_COMMAND_BUFFER_COMMAND_HANDLE_EXP: 0x1003
      ERROR_UNKNOWN: 0x7ffffffe

structs:
  ur_base_properties_t:
    doc: How every extensible properties structure starts. `pNext` chains further ones.
    fields:
      - ur_structure_type_t stype
      - void *pNext: optional
  ur_base_desc_t:
    doc: How every extensible descriptor starts. `pNext` chains further ones.
    fields:
      - ur_structure_type_t stype
      - const void *pNext: optional
  ur_rect_offset_t:
    fields:
      - uint64_t x
      - uint64_t y
      - uint64_t z
  ur_rect_region_t:
    fields:
      - uint64_t width
      - uint64_t height
      - uint64_t depth
