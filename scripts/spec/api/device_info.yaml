title: Device queries

enums:
  ur_device_info_t:
    values:
      TYPE: {value: 0, type: ur_device_type_t}
      VENDOR_ID: {value: 1, type: uint32_t}
      DEVICE_ID: {value: 2, type: uint32_t, optional: true}
      MAX_COMPUTE_UNITS: {value: 3, type: uint32_t}
      MAX_WORK_ITEM_DIMENSIONS: {value: 4, type: uint32_t}
      MAX_WORK_ITEM_SIZES: {value: 5, type: "size_t[]"}
      MAX_WORK_GROUP_SIZE: {value: 6, type: size_t}
      SINGLE_FP_CONFIG: {value: 7, type: ur_device_fp_capability_flags_t}
      HALF_FP_CONFIG: {value: 8, type: ur_device_fp_capability_flags_t}
      DOUBLE_FP_CONFIG: {value: 9, type: ur_device_fp_capability_flags_t}
      QUEUE_PROPERTIES: {value: 10, type: ur_queue_flags_t}
      PREFERRED_VECTOR_WIDTH_CHAR: {value: 11, type: uint32_t}
      PREFERRED_VECTOR_WIDTH_SHORT: {value: 12, type: uint32_t}
      PREFERRED_VECTOR_WIDTH_INT: {value: 13, type: uint32_t}
      PREFERRED_VECTOR_WIDTH_LONG: {value: 14, type: uint32_t}
      PREFERRED_VECTOR_WIDTH_FLOAT: {value: 15, type: uint32_t}
      PREFERRED_VECTOR_WIDTH_DOUBLE: {value: 16, type: uint32_t}
      PREFERRED_VECTOR_WIDTH_HALF: {value: 17, type: uint32_t}
      NATIVE_VECTOR_WIDTH_CHAR: {value: 18, type: uint32_t}
      NATIVE_VECTOR_WIDTH_SHORT: {value: 19, type: uint32_t}
      NATIVE_VECTOR_WIDTH_INT: {value: 20, type: uint32_t}
      NATIVE_VECTOR_WIDTH_LONG: {value: 21, type: uint32_t}
      NATIVE_VECTOR_WIDTH_FLOAT: {value: 22, type: uint32_t}
      NATIVE_VECTOR_WIDTH_DOUBLE: {value: 23, type: uint32_t}
      NATIVE_VECTOR_WIDTH_HALF: {value: 24, type: uint32_t}
      MAX_CLOCK_FREQUENCY:
        value: 25
        type: uint32_t
        doc: In MHz.
      MEMORY_CLOCK_RATE:
        value: 26
        type: uint32_t
        optional: true
        doc: In MHz.
      ADDRESS_BITS: {value: 27, type: uint32_t}
      MAX_MEM_ALLOC_SIZE: {value: 28, type: uint64_t}
      IMAGE_SUPPORT: {value: 29, type: ur_bool_t}
      MAX_READ_IMAGE_ARGS: {value: 30, type: uint32_t}
      MAX_WRITE_IMAGE_ARGS: {value: 31, type: uint32_t}
      MAX_READ_WRITE_IMAGE_ARGS: {value: 32, type: uint32_t}
      IMAGE2D_MAX_WIDTH: {value: 33, type: size_t}
      IMAGE2D_MAX_HEIGHT: {value: 34, type: size_t}
      IMAGE3D_MAX_WIDTH: {value: 35, type: size_t}
      IMAGE3D_MAX_HEIGHT: {value: 36, type: size_t}
      IMAGE3D_MAX_DEPTH: {value: 37, type: size_t}
      IMAGE_MAX_BUFFER_SIZE: {value: 38, type: size_t}
      IMAGE_MAX_ARRAY_SIZE: {value: 39, type: size_t}
      MAX_SAMPLERS: {value: 40, type: uint32_t}
      MAX_PARAMETER_SIZE: {value: 41, type: size_t}
      MEM_BASE_ADDR_ALIGN:
        value: 42
        type: uint32_t
        doc: In bits. Sub-buffers start at multiples of it.
      GLOBAL_MEM_CACHE_TYPE: {value: 43, type: ur_device_mem_cache_type_t}
      GLOBAL_MEM_CACHELINE_SIZE: {value: 44, type: uint32_t}
      GLOBAL_MEM_CACHE_SIZE: {value: 45, type: uint64_t}
      GLOBAL_MEM_SIZE: {value: 46, type: uint64_t}
      GLOBAL_MEM_FREE: {value: 47, type: uint64_t, optional: true, changes: true}
      MAX_CONSTANT_BUFFER_SIZE: {value: 48, type: uint64_t}
      MAX_CONSTANT_ARGS: {value: 49, type: uint32_t}
      LOCAL_MEM_TYPE: {value: 50, type: ur_device_local_mem_type_t}
      LOCAL_MEM_SIZE: {value: 51, type: uint64_t}
      ERROR_CORRECTION_SUPPORT: {value: 52, type: ur_bool_t}
      HOST_UNIFIED_MEMORY: {value: 53, type: ur_bool_t}
      PROFILING_TIMER_RESOLUTION:
        value: 54
        type: size_t
        doc: In nanoseconds.
      ENDIAN_LITTLE: {value: 55, type: ur_bool_t}
      AVAILABLE: {value: 56, type: ur_bool_t, changes: true}
      COMPILER_AVAILABLE: {value: 57, type: ur_bool_t}
      LINKER_AVAILABLE: {value: 58, type: ur_bool_t}
      EXECUTION_CAPABILITIES: {value: 59, type: ur_device_exec_capability_flags_t}
      QUEUE_ON_DEVICE_PROPERTIES: {value: 60, type: ur_queue_flags_t}
      QUEUE_ON_HOST_PROPERTIES: {value: 61, type: ur_queue_flags_t}
      BUILT_IN_KERNELS:
        value: 62
        type: "char[]"
        doc: Names joined by semicolons.
      PLATFORM: {value: 63, type: ur_platform_handle_t}
      REFERENCE_COUNT: {value: 64, type: uint32_t, changes: true}
      IL_VERSION: {value: 65, type: "char[]"}
      NAME: {value: 66, type: "char[]"}
      VENDOR: {value: 67, type: "char[]"}
      DRIVER_VERSION: {value: 68, type: "char[]"}
      PROFILE: {value: 69, type: "char[]"}
      VERSION: {value: 70, type: "char[]"}
      BACKEND_RUNTIME_VERSION: {value: 71, type: "char[]"}
      EXTENSIONS:
        value: 72
        type: "char[]"
        doc: >-
          OpenCL-style names joined by spaces. SYCL derives aspects from them on every backend.
      PRINTF_BUFFER_SIZE: {value: 73, type: size_t}
      PREFERRED_INTEROP_USER_SYNC: {value: 74, type: ur_bool_t}
      PARENT_DEVICE:
        value: 75
        type: ur_device_handle_t
        doc: Null for a root device.
      SUPPORTED_PARTITIONS: {value: 76, type: "ur_device_partition_t[]"}
      PARTITION_MAX_SUB_DEVICES: {value: 77, type: uint32_t}
      PARTITION_AFFINITY_DOMAIN: {value: 78, type: ur_device_affinity_domain_flags_t}
      PARTITION_TYPE:
        value: 79
        type: "ur_device_partition_property_t[]"
        doc: How this sub-device was made; empty for a root device.
      MAX_NUM_SUB_GROUPS: {value: 80, type: uint32_t}
      SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS: {value: 81, type: ur_bool_t}
      SUB_GROUP_SIZES_INTEL: {value: 82, type: "uint32_t[]"}
      USM_HOST_SUPPORT: {value: 83, type: ur_device_usm_access_capability_flags_t}
      USM_DEVICE_SUPPORT: {value: 84, type: ur_device_usm_access_capability_flags_t}
      USM_SINGLE_SHARED_SUPPORT:
        value: 85
        type: ur_device_usm_access_capability_flags_t
        doc: Access to shared memory allocated for this device.
      USM_CROSS_SHARED_SUPPORT:
        value: 86
        type: ur_device_usm_access_capability_flags_t
        doc: Access to shared memory allocated for other devices.
      USM_SYSTEM_SHARED_SUPPORT:
        value: 87
        type: ur_device_usm_access_capability_flags_t
        doc: Access to memory from malloc.
      UUID: {value: 88, type: "uint8_t[]", optional: true}
      PCI_ADDRESS: {value: 89, type: "char[]", optional: true}
      GPU_EU_COUNT: {value: 90, type: uint32_t, optional: true}
      GPU_EU_SIMD_WIDTH: {value: 91, type: uint32_t, optional: true}
      GPU_EU_SLICES: {value: 92, type: uint32_t, optional: true}
      GPU_EU_COUNT_PER_SUBSLICE: {value: 93, type: uint32_t, optional: true}
      GPU_SUBSLICES_PER_SLICE: {value: 94, type: uint32_t, optional: true}
      GPU_HW_THREADS_PER_EU: {value: 95, type: uint32_t, optional: true}
      MAX_MEMORY_BANDWIDTH: {value: 96, type: uint64_t, optional: true}
      IMAGE_SRGB: {value: 97, type: ur_bool_t}
      BUILD_ON_SUBDEVICE:
        value: 98
        type: ur_bool_t
        doc: Whether a program built for a root device must be built again for its sub-devices.
      ATOMIC_64: {value: 99, type: ur_bool_t}
      ATOMIC_MEMORY_ORDER_CAPABILITIES: {value: 100, type: ur_memory_order_capability_flags_t}
      ATOMIC_MEMORY_SCOPE_CAPABILITIES: {value: 101, type: ur_memory_scope_capability_flags_t}
      ATOMIC_FENCE_ORDER_CAPABILITIES: {value: 102, type: ur_memory_order_capability_flags_t}
      ATOMIC_FENCE_SCOPE_CAPABILITIES: {value: 103, type: ur_memory_scope_capability_flags_t}
      BFLOAT16: {value: 104, type: ur_bool_t, deprecated: true}
      MAX_COMPUTE_QUEUE_INDICES: {value: 105, type: uint32_t}
      KERNEL_SET_SPECIALIZATION_CONSTANTS:
        value: 106
        type: ur_bool_t
        feature: kernel_specialization
      MEMORY_BUS_WIDTH: {value: 107, type: uint32_t, optional: true}
      MAX_WORK_GROUPS_3D: {value: 108, type: "size_t[3]"}
      ASYNC_BARRIER: {value: 109, type: ur_bool_t}
      MEM_CHANNEL_SUPPORT: {value: 110, type: ur_bool_t}
      HOST_PIPE_READ_WRITE_SUPPORT: {value: 111, type: ur_bool_t, feature: host_pipes}
      MAX_REGISTERS_PER_WORK_GROUP: {value: 112, type: uint32_t, optional: true}
      IP_VERSION: {value: 113, type: uint32_t, optional: true}
      VIRTUAL_MEMORY_SUPPORT: {value: 114, type: ur_bool_t, feature: virtual_memory}
      ESIMD_SUPPORT: {value: 115, type: ur_bool_t}
      COMPONENT_DEVICES:
        value: 116
        type: "ur_device_handle_t[]"
        optional: true
        doc: The root devices that are this card's tiles.
      COMPOSITE_DEVICE:
        value: 117
        type: ur_device_handle_t
        optional: true
        doc: The card of which this root device is a tile.
      GLOBAL_VARIABLE_SUPPORT: {value: 118, type: ur_bool_t}
      USM_POOL_SUPPORT: {value: 119, type: ur_bool_t, feature: usm_pools}
      NUM_COMPUTE_UNITS: {value: 120, type: uint32_t}
      PROGRAM_SET_SPECIALIZATION_CONSTANTS: {value: 121, type: ur_bool_t}
      USE_NATIVE_ASSERT:
        value: 122
        type: ur_bool_t
        doc: Whether the driver reports a failed device `assert` by itself.
      CURRENT_CLOCK_THROTTLE_REASONS:
        value: 123
        type: ur_device_throttle_reasons_flags_t
        optional: true
        changes: true
      FAN_SPEED: {value: 124, type: int32_t, optional: true, changes: true}
      MIN_POWER_LIMIT: {value: 125, type: int32_t, optional: true, changes: true}
      MAX_POWER_LIMIT: {value: 126, type: int32_t, optional: true, changes: true}
      BFLOAT16_CONVERSIONS_NATIVE: {value: 127, type: ur_bool_t}
      KERNEL_LAUNCH_CAPABILITIES: {value: 128, type: ur_kernel_launch_properties_flags_t}
      LUID: {value: 129, type: "uint8_t[]", optional: true}
      NODE_MASK: {value: 130, type: uint32_t, optional: true}
      COMMAND_BUFFER_SUPPORT_EXP: {value: 0x1000, type: ur_bool_t, feature: command_buffers}
      COMMAND_BUFFER_UPDATE_CAPABILITIES_EXP:
        value: 0x1001
        type: ur_device_command_buffer_update_capability_flags_t
        feature: command_buffers
      COMMAND_BUFFER_EVENT_SUPPORT_EXP: {value: 0x1002, type: ur_bool_t, feature: command_buffers}
      COMMAND_BUFFER_SUBGRAPH_SUPPORT_EXP:
        value: 0x1003
        type: ur_bool_t
        feature: command_buffers
      BINDLESS_IMAGES_SUPPORT_EXP: {value: 0x2000, type: ur_bool_t, feature: bindless_images}
      BINDLESS_IMAGES_SHARED_USM_SUPPORT_EXP:
        value: 0x2001
        type: ur_bool_t
        feature: bindless_images
      BINDLESS_IMAGES_1D_USM_SUPPORT_EXP: {value: 0x2002, type: ur_bool_t, feature: bindless_images}
      BINDLESS_IMAGES_2D_USM_SUPPORT_EXP: {value: 0x2003, type: ur_bool_t, feature: bindless_images}
      IMAGE_PITCH_ALIGN_EXP: {value: 0x2004, type: uint32_t, feature: bindless_images}
      MAX_IMAGE_LINEAR_WIDTH_EXP: {value: 0x2005, type: size_t, feature: bindless_images}
      MAX_IMAGE_LINEAR_HEIGHT_EXP: {value: 0x2006, type: size_t, feature: bindless_images}
      MAX_IMAGE_LINEAR_PITCH_EXP: {value: 0x2007, type: size_t, feature: bindless_images}
      MIPMAP_SUPPORT_EXP: {value: 0x2008, type: ur_bool_t, feature: bindless_images}
      MIPMAP_ANISOTROPY_SUPPORT_EXP: {value: 0x2009, type: ur_bool_t, feature: bindless_images}
      MIPMAP_MAX_ANISOTROPY_EXP: {value: 0x200a, type: uint32_t, feature: bindless_images}
      MIPMAP_LEVEL_REFERENCE_SUPPORT_EXP: {value: 0x200b, type: ur_bool_t, feature: bindless_images}
      EXTERNAL_MEMORY_IMPORT_SUPPORT_EXP: {value: 0x200c, type: ur_bool_t, feature: bindless_images}
      EXTERNAL_SEMAPHORE_IMPORT_SUPPORT_EXP:
        value: 0x200e
        type: ur_bool_t
        feature: bindless_images
      CUBEMAP_SUPPORT_EXP: {value: 0x2010, type: ur_bool_t, feature: bindless_images}
      CUBEMAP_SEAMLESS_FILTERING_SUPPORT_EXP:
        value: 0x2011
        type: ur_bool_t
        feature: bindless_images
      BINDLESS_SAMPLED_IMAGE_FETCH_1D_USM_SUPPORT_EXP:
        value: 0x2012
        type: ur_bool_t
        feature: bindless_images
      BINDLESS_SAMPLED_IMAGE_FETCH_1D_SUPPORT_EXP:
        value: 0x2013
        type: ur_bool_t
        feature: bindless_images
      BINDLESS_SAMPLED_IMAGE_FETCH_2D_USM_SUPPORT_EXP:
        value: 0x2014
        type: ur_bool_t
        feature: bindless_images
      BINDLESS_SAMPLED_IMAGE_FETCH_2D_SUPPORT_EXP:
        value: 0x2015
        type: ur_bool_t
        feature: bindless_images
      BINDLESS_SAMPLED_IMAGE_FETCH_3D_SUPPORT_EXP:
        value: 0x2017
        type: ur_bool_t
        feature: bindless_images
      TIMESTAMP_RECORDING_SUPPORT_EXP: {value: 0x2018, type: ur_bool_t, feature: timestamps}
      IMAGE_ARRAY_SUPPORT_EXP: {value: 0x2019, type: ur_bool_t, feature: bindless_images}
      BINDLESS_UNIQUE_ADDRESSING_PER_DIM_SUPPORT_EXP:
        value: 0x201a
        type: ur_bool_t
        feature: bindless_images
      BINDLESS_SAMPLE_1D_USM_SUPPORT_EXP: {value: 0x201b, type: ur_bool_t, feature: bindless_images}
      BINDLESS_SAMPLE_2D_USM_SUPPORT_EXP: {value: 0x201c, type: ur_bool_t, feature: bindless_images}
      BINDLESS_IMAGES_GATHER_SUPPORT_EXP: {value: 0x201d, type: ur_bool_t, feature: bindless_images}
      ENQUEUE_NATIVE_COMMAND_SUPPORT_EXP: {value: 0x2020, type: ur_bool_t, feature: native_commands}
      LOW_POWER_EVENTS_SUPPORT_EXP: {value: 0x2021, type: ur_bool_t}
      2D_BLOCK_ARRAY_CAPABILITIES_EXP:
        value: 0x2022
        type: ur_exp_device_2d_block_array_capability_flags_t
      ASYNC_USM_ALLOCATIONS_SUPPORT_EXP: {value: 0x2050, type: ur_bool_t, feature: async_alloc}
      USM_P2P_SUPPORT_EXP: {value: 0x4000, type: ur_bool_t, feature: peer_access}
      MULTI_DEVICE_COMPILE_SUPPORT_EXP: {value: 0x6000, type: ur_bool_t}
      USM_CONTEXT_MEMCPY_SUPPORT_EXP: {value: 0x7000, type: ur_bool_t, feature: context_memcpy}
      MEMORY_EXPORT_EXPORTABLE_DEVICE_MEM_EXP:
        value: 0x8000
        type: ur_bool_t
        feature: memory_export
  ur_device_mem_cache_type_t:
    values:
      NONE: 0
      READ_ONLY_CACHE: 1
      READ_WRITE_CACHE: 2
  ur_device_local_mem_type_t:
    values:
      NONE: 0
      LOCAL: 1
      GLOBAL: 2

flags:
  ur_device_fp_capability_flags_t:
    bits:
      CORRECTLY_ROUNDED_DIVIDE_SQRT: 0
      ROUND_TO_NEAREST: 1
      ROUND_TO_ZERO: 2
      ROUND_TO_INF: 3
      INF_NAN: 4
      DENORM: 5
      FMA: 6
      SOFT_FLOAT: 7
  ur_device_exec_capability_flags_t:
    bits:
      KERNEL: 0
      NATIVE_KERNEL: 1
  ur_memory_order_capability_flags_t:
    bits:
      RELAXED: 0
      ACQUIRE: 1
      RELEASE: 2
      ACQ_REL: 3
      SEQ_CST: 4
  ur_memory_scope_capability_flags_t:
    bits:
      WORK_ITEM: 0
      SUB_GROUP: 1
      WORK_GROUP: 2
      DEVICE: 3
      SYSTEM: 4
  ur_device_usm_access_capability_flags_t:
    bits:
      ACCESS: 0
      ATOMIC_ACCESS: 1
      CONCURRENT_ACCESS: 2
      ATOMIC_CONCURRENT_ACCESS: 3
  ur_device_throttle_reasons_flags_t:
    bits:
      POWER_CAP: 0
      CURRENT_LIMIT: 1
      THERMAL_LIMIT: 2
      PSU_ALERT: 3
      SW_RANGE: 4
      HW_RANGE: 5
      OTHER: 6
  ur_kernel_launch_properties_flags_t:
    bits:
      COOPERATIVE: 0
      CLUSTER_DIMENSION: 1
      WORK_GROUP_MEMORY: 2
      OPPORTUNISTIC_QUEUE_SERIALIZE: 3
  ur_exp_device_2d_block_array_capability_flags_t:
    bits:
      LOAD: 0
      STORE: 1
