// The Unified Runtime API of DPC++ 2025.3. docs/api.md is its reference.
// Generated from scripts/spec by scripts/codegen. Edit the spec, not this file.
#ifndef UR_API_H_INCLUDED
#define UR_API_H_INCLUDED

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef UR_MAKE_VERSION
#define UR_MAKE_VERSION(major, minor) (((major) << 16) | ((minor) & 0xffff))
#endif
#ifndef UR_MAJOR_VERSION
#define UR_MAJOR_VERSION(version) ((version) >> 16)
#endif
#ifndef UR_MINOR_VERSION
#define UR_MINOR_VERSION(version) ((version) & 0xffff)
#endif
#ifndef UR_BIT
#define UR_BIT(index) (1 << (index))
#endif
#ifndef UR_APICALL
#define UR_APICALL
#endif
#ifndef UR_APIEXPORT
#define UR_APIEXPORT __attribute__((visibility("default")))
#endif
#ifndef UR_DLLEXPORT
#define UR_DLLEXPORT __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define UR_DEVICE_BINARY_TARGET_UNKNOWN "<unknown>"
#define UR_DEVICE_BINARY_TARGET_SPIRV32 "spir"
#define UR_DEVICE_BINARY_TARGET_SPIRV64 "spir64"
#define UR_DEVICE_BINARY_TARGET_SPIRV64_X86_64 "spir64_x86_64"
#define UR_DEVICE_BINARY_TARGET_SPIRV64_GEN "spir64_gen"
#define UR_DEVICE_BINARY_TARGET_SPIRV64_FPGA "spir64_fpga"
#define UR_DEVICE_BINARY_TARGET_NVPTX64 "nvptx64"
#define UR_DEVICE_BINARY_TARGET_AMDGCN "amdgcn"
#define UR_DEVICE_BINARY_TARGET_NATIVE_CPU "native_cpu"

/// One byte, 0 or 1.
typedef uint8_t ur_bool_t;

/// A driver's own handle. Its type depends on the backend.
typedef uintptr_t ur_native_handle_t;

/// Names a recorded command, so that later ones can depend on it.
typedef uint32_t ur_exp_command_buffer_sync_point_t;

/// What a kernel receives for a bindless image.
typedef uintptr_t ur_exp_image_native_handle_t;

/// The storage behind a bindless image.
typedef uintptr_t ur_exp_image_mem_native_handle_t;

/// Choices for urLoaderInit. It belongs to the loader, not to an adapter.
typedef struct ur_loader_config_handle_t_ *ur_loader_config_handle_t;

/// The code that serves one backend.
typedef struct ur_adapter_handle_t_ *ur_adapter_handle_t;

/// One driver and the devices that it runs.
typedef struct ur_platform_handle_t_ *ur_platform_handle_t;

typedef struct ur_device_handle_t_ *ur_device_handle_t;

/// Devices of one platform that share memory objects and programs.
typedef struct ur_context_handle_t_ *ur_context_handle_t;

/// A buffer or an image.
typedef struct ur_mem_handle_t_ *ur_mem_handle_t;

typedef struct ur_sampler_handle_t_ *ur_sampler_handle_t;

typedef struct ur_usm_pool_handle_t_ *ur_usm_pool_handle_t;

typedef struct ur_physical_mem_handle_t_ *ur_physical_mem_handle_t;

typedef struct ur_program_handle_t_ *ur_program_handle_t;

typedef struct ur_kernel_handle_t_ *ur_kernel_handle_t;

typedef struct ur_queue_handle_t_ *ur_queue_handle_t;

/// The progress of one command. It may outlive its queue.
typedef struct ur_event_handle_t_ *ur_event_handle_t;

typedef struct ur_exp_command_buffer_handle_t_ *ur_exp_command_buffer_handle_t;

/// A recorded command that can be updated. Its command buffer owns it.
typedef struct ur_exp_command_buffer_command_handle_t_ *ur_exp_command_buffer_command_handle_t;

typedef struct ur_exp_external_mem_handle_t_ *ur_exp_external_mem_handle_t;

typedef struct ur_exp_external_semaphore_handle_t_ *ur_exp_external_semaphore_handle_t;

typedef enum ur_result_t {
  UR_RESULT_SUCCESS = 0,
  UR_RESULT_ERROR_INVALID_OPERATION = 1,
  UR_RESULT_ERROR_INVALID_QUEUE_PROPERTIES = 2,
  UR_RESULT_ERROR_INVALID_QUEUE = 3,
  UR_RESULT_ERROR_INVALID_VALUE = 4,
  UR_RESULT_ERROR_INVALID_CONTEXT = 5,
  UR_RESULT_ERROR_INVALID_PLATFORM = 6,
  UR_RESULT_ERROR_INVALID_BINARY = 7,
  UR_RESULT_ERROR_INVALID_PROGRAM = 8,
  UR_RESULT_ERROR_INVALID_SAMPLER = 9,
  UR_RESULT_ERROR_INVALID_BUFFER_SIZE = 10,
  UR_RESULT_ERROR_INVALID_MEM_OBJECT = 11,
  UR_RESULT_ERROR_INVALID_EVENT = 12,
  UR_RESULT_ERROR_INVALID_EVENT_WAIT_LIST = 13,
  UR_RESULT_ERROR_MISALIGNED_SUB_BUFFER_OFFSET = 14,
  UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE = 15,
  UR_RESULT_ERROR_COMPILER_NOT_AVAILABLE = 16,
  UR_RESULT_ERROR_PROFILING_INFO_NOT_AVAILABLE = 17,
  UR_RESULT_ERROR_DEVICE_NOT_FOUND = 18,
  UR_RESULT_ERROR_INVALID_DEVICE = 19,
  UR_RESULT_ERROR_DEVICE_LOST = 20,
  UR_RESULT_ERROR_DEVICE_REQUIRES_RESET = 21,
  UR_RESULT_ERROR_DEVICE_IN_LOW_POWER_STATE = 22,
  UR_RESULT_ERROR_DEVICE_PARTITION_FAILED = 23,
  UR_RESULT_ERROR_INVALID_DEVICE_PARTITION_COUNT = 24,
  UR_RESULT_ERROR_INVALID_WORK_ITEM_SIZE = 25,
  UR_RESULT_ERROR_INVALID_WORK_DIMENSION = 26,
  /// Deprecated.
  UR_RESULT_ERROR_INVALID_KERNEL_ARGS = 27,
  UR_RESULT_ERROR_INVALID_KERNEL = 28,
  UR_RESULT_ERROR_INVALID_KERNEL_NAME = 29,
  UR_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX = 30,
  UR_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE = 31,
  UR_RESULT_ERROR_INVALID_KERNEL_ATTRIBUTE_VALUE = 32,
  UR_RESULT_ERROR_INVALID_IMAGE_SIZE = 33,
  UR_RESULT_ERROR_INVALID_IMAGE_FORMAT_DESCRIPTOR = 34,
  UR_RESULT_ERROR_MEM_OBJECT_ALLOCATION_FAILURE = 35,
  UR_RESULT_ERROR_INVALID_PROGRAM_EXECUTABLE = 36,
  /// The call came before urLoaderInit or after the last urLoaderTearDown.
  UR_RESULT_ERROR_UNINITIALIZED = 37,
  UR_RESULT_ERROR_OUT_OF_HOST_MEMORY = 38,
  UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY = 39,
  UR_RESULT_ERROR_OUT_OF_RESOURCES = 40,
  UR_RESULT_ERROR_PROGRAM_BUILD_FAILURE = 41,
  UR_RESULT_ERROR_PROGRAM_LINK_FAILURE = 42,
  UR_RESULT_ERROR_UNSUPPORTED_VERSION = 43,
  UR_RESULT_ERROR_UNSUPPORTED_FEATURE = 44,
  UR_RESULT_ERROR_INVALID_ARGUMENT = 45,
  UR_RESULT_ERROR_INVALID_NULL_HANDLE = 46,
  UR_RESULT_ERROR_HANDLE_OBJECT_IN_USE = 47,
  UR_RESULT_ERROR_INVALID_NULL_POINTER = 48,
  UR_RESULT_ERROR_INVALID_SIZE = 49,
  UR_RESULT_ERROR_UNSUPPORTED_SIZE = 50,
  UR_RESULT_ERROR_UNSUPPORTED_ALIGNMENT = 51,
  UR_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT = 52,
  UR_RESULT_ERROR_INVALID_ENUMERATION = 53,
  /// The value is valid, but this adapter or device has no answer for it.
  UR_RESULT_ERROR_UNSUPPORTED_ENUMERATION = 54,
  UR_RESULT_ERROR_UNSUPPORTED_IMAGE_FORMAT = 55,
  UR_RESULT_ERROR_INVALID_NATIVE_BINARY = 56,
  UR_RESULT_ERROR_INVALID_GLOBAL_NAME = 57,
  UR_RESULT_ERROR_FUNCTION_ADDRESS_NOT_AVAILABLE = 58,
  UR_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION = 59,
  UR_RESULT_ERROR_INVALID_GLOBAL_WIDTH_DIMENSION = 60,
  UR_RESULT_ERROR_PROGRAM_UNLINKED = 61,
  UR_RESULT_ERROR_OVERLAPPING_REGIONS = 62,
  UR_RESULT_ERROR_INVALID_HOST_PTR = 63,
  UR_RESULT_ERROR_INVALID_USM_SIZE = 64,
  UR_RESULT_ERROR_OBJECT_ALLOCATION_FAILURE = 65,
  /// No other code fits. urAdapterGetLastError has the reason.
  UR_RESULT_ERROR_ADAPTER_SPECIFIC = 66,
  UR_RESULT_ERROR_LAYER_NOT_PRESENT = 67,
  /// A command that was waited for failed.
  UR_RESULT_ERROR_IN_EVENT_LIST_EXEC_STATUS = 68,
  UR_RESULT_ERROR_DEVICE_NOT_AVAILABLE = 69,
  UR_RESULT_ERROR_INVALID_SPEC_ID = 70,
  UR_RESULT_ERROR_INVALID_COMMAND_BUFFER_EXP = 0x1000,
  UR_RESULT_ERROR_INVALID_COMMAND_BUFFER_SYNC_POINT_EXP = 0x1001,
  UR_RESULT_ERROR_INVALID_COMMAND_BUFFER_SYNC_POINT_WAIT_LIST_EXP = 0x1002,
  UR_RESULT_ERROR_INVALID_COMMAND_BUFFER_COMMAND_HANDLE_EXP = 0x1003,
  UR_RESULT_ERROR_UNKNOWN = 0x7ffffffe,
  UR_RESULT_FORCE_UINT32 = 0x7fffffff
} ur_result_t;

typedef enum ur_loader_config_info_t {
  /// char[]. Names joined by semicolons.
  UR_LOADER_CONFIG_INFO_AVAILABLE_LAYERS = 0,
  /// uint32_t.
  UR_LOADER_CONFIG_INFO_REFERENCE_COUNT = 1,
  UR_LOADER_CONFIG_INFO_FORCE_UINT32 = 0x7fffffff
} ur_loader_config_info_t;

typedef enum ur_backend_t {
  UR_BACKEND_UNKNOWN = 0,
  UR_BACKEND_LEVEL_ZERO = 1,
  UR_BACKEND_OPENCL = 2,
  UR_BACKEND_CUDA = 3,
  UR_BACKEND_HIP = 4,
  UR_BACKEND_NATIVE_CPU = 5,
  UR_BACKEND_OFFLOAD = 256,
  UR_BACKEND_FORCE_UINT32 = 0x7fffffff
} ur_backend_t;

typedef enum ur_adapter_info_t {
  /// ur_backend_t.
  UR_ADAPTER_INFO_BACKEND = 0,
  /// uint32_t.
  UR_ADAPTER_INFO_REFERENCE_COUNT = 1,
  /// uint32_t. Tells apart adapters for one backend, from 1.
  UR_ADAPTER_INFO_VERSION = 2,
  UR_ADAPTER_INFO_FORCE_UINT32 = 0x7fffffff
} ur_adapter_info_t;

typedef enum ur_logger_level_t {
  UR_LOGGER_LEVEL_DEBUG = 0,
  UR_LOGGER_LEVEL_INFO = 1,
  UR_LOGGER_LEVEL_WARN = 2,
  UR_LOGGER_LEVEL_ERROR = 3,
  /// As a threshold, lets nothing through.
  UR_LOGGER_LEVEL_QUIET = 4,
  UR_LOGGER_LEVEL_FORCE_UINT32 = 0x7fffffff
} ur_logger_level_t;

typedef enum ur_platform_info_t {
  /// char[].
  UR_PLATFORM_INFO_NAME = 1,
  /// char[].
  UR_PLATFORM_INFO_VENDOR_NAME = 2,
  /// char[].
  UR_PLATFORM_INFO_VERSION = 3,
  /// char[].
  UR_PLATFORM_INFO_EXTENSIONS = 4,
  /// char[].
  UR_PLATFORM_INFO_PROFILE = 5,
  /// ur_backend_t.
  UR_PLATFORM_INFO_BACKEND = 6,
  /// ur_adapter_handle_t.
  UR_PLATFORM_INFO_ADAPTER = 7,
  UR_PLATFORM_INFO_FORCE_UINT32 = 0x7fffffff
} ur_platform_info_t;

/// The major version is in the high 16 bits, the minor in the low.
typedef enum ur_api_version_t {
  UR_API_VERSION_0_6 = 6,
  UR_API_VERSION_0_7 = 7,
  UR_API_VERSION_0_8 = 8,
  UR_API_VERSION_0_9 = 9,
  UR_API_VERSION_0_10 = 10,
  UR_API_VERSION_0_11 = 11,
  UR_API_VERSION_0_12 = 12,
  UR_API_VERSION_CURRENT = 12,
  UR_API_VERSION_FORCE_UINT32 = 0x7fffffff
} ur_api_version_t;

typedef enum ur_device_type_t {
  /// The one device that the driver prefers.
  UR_DEVICE_TYPE_DEFAULT = 1,
  UR_DEVICE_TYPE_ALL = 2,
  UR_DEVICE_TYPE_GPU = 3,
  UR_DEVICE_TYPE_CPU = 4,
  UR_DEVICE_TYPE_FPGA = 5,
  /// A memory copy accelerator.
  UR_DEVICE_TYPE_MCA = 6,
  /// A vision processing unit.
  UR_DEVICE_TYPE_VPU = 7,
  UR_DEVICE_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_device_type_t;

typedef enum ur_device_partition_t {
  UR_DEVICE_PARTITION_EQUALLY = 0x1086,
  UR_DEVICE_PARTITION_BY_COUNTS = 0x1087,
  UR_DEVICE_PARTITION_BY_AFFINITY_DOMAIN = 0x1088,
  UR_DEVICE_PARTITION_BY_CSLICE = 0x1089,
  UR_DEVICE_PARTITION_FORCE_UINT32 = 0x7fffffff
} ur_device_partition_t;

typedef enum ur_device_info_t {
  /// ur_device_type_t.
  UR_DEVICE_INFO_TYPE = 0,
  /// uint32_t.
  UR_DEVICE_INFO_VENDOR_ID = 1,
  /// uint32_t, optional.
  UR_DEVICE_INFO_DEVICE_ID = 2,
  /// uint32_t.
  UR_DEVICE_INFO_MAX_COMPUTE_UNITS = 3,
  /// uint32_t.
  UR_DEVICE_INFO_MAX_WORK_ITEM_DIMENSIONS = 4,
  /// size_t[].
  UR_DEVICE_INFO_MAX_WORK_ITEM_SIZES = 5,
  /// size_t.
  UR_DEVICE_INFO_MAX_WORK_GROUP_SIZE = 6,
  /// ur_device_fp_capability_flags_t.
  UR_DEVICE_INFO_SINGLE_FP_CONFIG = 7,
  /// ur_device_fp_capability_flags_t.
  UR_DEVICE_INFO_HALF_FP_CONFIG = 8,
  /// ur_device_fp_capability_flags_t.
  UR_DEVICE_INFO_DOUBLE_FP_CONFIG = 9,
  /// ur_queue_flags_t.
  UR_DEVICE_INFO_QUEUE_PROPERTIES = 10,
  /// uint32_t.
  UR_DEVICE_INFO_PREFERRED_VECTOR_WIDTH_CHAR = 11,
  /// uint32_t.
  UR_DEVICE_INFO_PREFERRED_VECTOR_WIDTH_SHORT = 12,
  /// uint32_t.
  UR_DEVICE_INFO_PREFERRED_VECTOR_WIDTH_INT = 13,
  /// uint32_t.
  UR_DEVICE_INFO_PREFERRED_VECTOR_WIDTH_LONG = 14,
  /// uint32_t.
  UR_DEVICE_INFO_PREFERRED_VECTOR_WIDTH_FLOAT = 15,
  /// uint32_t.
  UR_DEVICE_INFO_PREFERRED_VECTOR_WIDTH_DOUBLE = 16,
  /// uint32_t.
  UR_DEVICE_INFO_PREFERRED_VECTOR_WIDTH_HALF = 17,
  /// uint32_t.
  UR_DEVICE_INFO_NATIVE_VECTOR_WIDTH_CHAR = 18,
  /// uint32_t.
  UR_DEVICE_INFO_NATIVE_VECTOR_WIDTH_SHORT = 19,
  /// uint32_t.
  UR_DEVICE_INFO_NATIVE_VECTOR_WIDTH_INT = 20,
  /// uint32_t.
  UR_DEVICE_INFO_NATIVE_VECTOR_WIDTH_LONG = 21,
  /// uint32_t.
  UR_DEVICE_INFO_NATIVE_VECTOR_WIDTH_FLOAT = 22,
  /// uint32_t.
  UR_DEVICE_INFO_NATIVE_VECTOR_WIDTH_DOUBLE = 23,
  /// uint32_t.
  UR_DEVICE_INFO_NATIVE_VECTOR_WIDTH_HALF = 24,
  /// uint32_t. In MHz.
  UR_DEVICE_INFO_MAX_CLOCK_FREQUENCY = 25,
  /// uint32_t, optional. In MHz.
  UR_DEVICE_INFO_MEMORY_CLOCK_RATE = 26,
  /// uint32_t.
  UR_DEVICE_INFO_ADDRESS_BITS = 27,
  /// uint64_t.
  UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE = 28,
  /// ur_bool_t.
  UR_DEVICE_INFO_IMAGE_SUPPORT = 29,
  /// uint32_t.
  UR_DEVICE_INFO_MAX_READ_IMAGE_ARGS = 30,
  /// uint32_t.
  UR_DEVICE_INFO_MAX_WRITE_IMAGE_ARGS = 31,
  /// uint32_t.
  UR_DEVICE_INFO_MAX_READ_WRITE_IMAGE_ARGS = 32,
  /// size_t.
  UR_DEVICE_INFO_IMAGE2D_MAX_WIDTH = 33,
  /// size_t.
  UR_DEVICE_INFO_IMAGE2D_MAX_HEIGHT = 34,
  /// size_t.
  UR_DEVICE_INFO_IMAGE3D_MAX_WIDTH = 35,
  /// size_t.
  UR_DEVICE_INFO_IMAGE3D_MAX_HEIGHT = 36,
  /// size_t.
  UR_DEVICE_INFO_IMAGE3D_MAX_DEPTH = 37,
  /// size_t.
  UR_DEVICE_INFO_IMAGE_MAX_BUFFER_SIZE = 38,
  /// size_t.
  UR_DEVICE_INFO_IMAGE_MAX_ARRAY_SIZE = 39,
  /// uint32_t.
  UR_DEVICE_INFO_MAX_SAMPLERS = 40,
  /// size_t.
  UR_DEVICE_INFO_MAX_PARAMETER_SIZE = 41,
  /// uint32_t. In bits. Sub-buffers start at multiples of it.
  UR_DEVICE_INFO_MEM_BASE_ADDR_ALIGN = 42,
  /// ur_device_mem_cache_type_t.
  UR_DEVICE_INFO_GLOBAL_MEM_CACHE_TYPE = 43,
  /// uint32_t.
  UR_DEVICE_INFO_GLOBAL_MEM_CACHELINE_SIZE = 44,
  /// uint64_t.
  UR_DEVICE_INFO_GLOBAL_MEM_CACHE_SIZE = 45,
  /// uint64_t.
  UR_DEVICE_INFO_GLOBAL_MEM_SIZE = 46,
  /// uint64_t, optional.
  UR_DEVICE_INFO_GLOBAL_MEM_FREE = 47,
  /// uint64_t.
  UR_DEVICE_INFO_MAX_CONSTANT_BUFFER_SIZE = 48,
  /// uint32_t.
  UR_DEVICE_INFO_MAX_CONSTANT_ARGS = 49,
  /// ur_device_local_mem_type_t.
  UR_DEVICE_INFO_LOCAL_MEM_TYPE = 50,
  /// uint64_t.
  UR_DEVICE_INFO_LOCAL_MEM_SIZE = 51,
  /// ur_bool_t.
  UR_DEVICE_INFO_ERROR_CORRECTION_SUPPORT = 52,
  /// ur_bool_t.
  UR_DEVICE_INFO_HOST_UNIFIED_MEMORY = 53,
  /// size_t. In nanoseconds.
  UR_DEVICE_INFO_PROFILING_TIMER_RESOLUTION = 54,
  /// ur_bool_t.
  UR_DEVICE_INFO_ENDIAN_LITTLE = 55,
  /// ur_bool_t.
  UR_DEVICE_INFO_AVAILABLE = 56,
  /// ur_bool_t.
  UR_DEVICE_INFO_COMPILER_AVAILABLE = 57,
  /// ur_bool_t.
  UR_DEVICE_INFO_LINKER_AVAILABLE = 58,
  /// ur_device_exec_capability_flags_t.
  UR_DEVICE_INFO_EXECUTION_CAPABILITIES = 59,
  /// ur_queue_flags_t.
  UR_DEVICE_INFO_QUEUE_ON_DEVICE_PROPERTIES = 60,
  /// ur_queue_flags_t.
  UR_DEVICE_INFO_QUEUE_ON_HOST_PROPERTIES = 61,
  /// char[]. Names joined by semicolons.
  UR_DEVICE_INFO_BUILT_IN_KERNELS = 62,
  /// ur_platform_handle_t.
  UR_DEVICE_INFO_PLATFORM = 63,
  /// uint32_t.
  UR_DEVICE_INFO_REFERENCE_COUNT = 64,
  /// char[].
  UR_DEVICE_INFO_IL_VERSION = 65,
  /// char[].
  UR_DEVICE_INFO_NAME = 66,
  /// char[].
  UR_DEVICE_INFO_VENDOR = 67,
  /// char[].
  UR_DEVICE_INFO_DRIVER_VERSION = 68,
  /// char[].
  UR_DEVICE_INFO_PROFILE = 69,
  /// char[].
  UR_DEVICE_INFO_VERSION = 70,
  /// char[].
  UR_DEVICE_INFO_BACKEND_RUNTIME_VERSION = 71,
  /// char[]. OpenCL-style names joined by spaces. SYCL derives aspects from them on every backend.
  UR_DEVICE_INFO_EXTENSIONS = 72,
  /// size_t.
  UR_DEVICE_INFO_PRINTF_BUFFER_SIZE = 73,
  /// ur_bool_t.
  UR_DEVICE_INFO_PREFERRED_INTEROP_USER_SYNC = 74,
  /// ur_device_handle_t. Null for a root device.
  UR_DEVICE_INFO_PARENT_DEVICE = 75,
  /// ur_device_partition_t[].
  UR_DEVICE_INFO_SUPPORTED_PARTITIONS = 76,
  /// uint32_t.
  UR_DEVICE_INFO_PARTITION_MAX_SUB_DEVICES = 77,
  /// ur_device_affinity_domain_flags_t.
  UR_DEVICE_INFO_PARTITION_AFFINITY_DOMAIN = 78,
  /// ur_device_partition_property_t[]. How this sub-device was made; empty for a root device.
  UR_DEVICE_INFO_PARTITION_TYPE = 79,
  /// uint32_t.
  UR_DEVICE_INFO_MAX_NUM_SUB_GROUPS = 80,
  /// ur_bool_t.
  UR_DEVICE_INFO_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS = 81,
  /// uint32_t[].
  UR_DEVICE_INFO_SUB_GROUP_SIZES_INTEL = 82,
  /// ur_device_usm_access_capability_flags_t.
  UR_DEVICE_INFO_USM_HOST_SUPPORT = 83,
  /// ur_device_usm_access_capability_flags_t.
  UR_DEVICE_INFO_USM_DEVICE_SUPPORT = 84,
  /// ur_device_usm_access_capability_flags_t. Access to shared memory allocated for this device.
  UR_DEVICE_INFO_USM_SINGLE_SHARED_SUPPORT = 85,
  /// ur_device_usm_access_capability_flags_t. Access to shared memory allocated for other devices.
  UR_DEVICE_INFO_USM_CROSS_SHARED_SUPPORT = 86,
  /// ur_device_usm_access_capability_flags_t. Access to memory from malloc.
  UR_DEVICE_INFO_USM_SYSTEM_SHARED_SUPPORT = 87,
  /// uint8_t[], optional.
  UR_DEVICE_INFO_UUID = 88,
  /// char[], optional.
  UR_DEVICE_INFO_PCI_ADDRESS = 89,
  /// uint32_t, optional.
  UR_DEVICE_INFO_GPU_EU_COUNT = 90,
  /// uint32_t, optional.
  UR_DEVICE_INFO_GPU_EU_SIMD_WIDTH = 91,
  /// uint32_t, optional.
  UR_DEVICE_INFO_GPU_EU_SLICES = 92,
  /// uint32_t, optional.
  UR_DEVICE_INFO_GPU_EU_COUNT_PER_SUBSLICE = 93,
  /// uint32_t, optional.
  UR_DEVICE_INFO_GPU_SUBSLICES_PER_SLICE = 94,
  /// uint32_t, optional.
  UR_DEVICE_INFO_GPU_HW_THREADS_PER_EU = 95,
  /// uint64_t, optional.
  UR_DEVICE_INFO_MAX_MEMORY_BANDWIDTH = 96,
  /// ur_bool_t.
  UR_DEVICE_INFO_IMAGE_SRGB = 97,
  /// ur_bool_t. Whether a program built for a root device must be built again for its sub-devices.
  UR_DEVICE_INFO_BUILD_ON_SUBDEVICE = 98,
  /// ur_bool_t.
  UR_DEVICE_INFO_ATOMIC_64 = 99,
  /// ur_memory_order_capability_flags_t.
  UR_DEVICE_INFO_ATOMIC_MEMORY_ORDER_CAPABILITIES = 100,
  /// ur_memory_scope_capability_flags_t.
  UR_DEVICE_INFO_ATOMIC_MEMORY_SCOPE_CAPABILITIES = 101,
  /// ur_memory_order_capability_flags_t.
  UR_DEVICE_INFO_ATOMIC_FENCE_ORDER_CAPABILITIES = 102,
  /// ur_memory_scope_capability_flags_t.
  UR_DEVICE_INFO_ATOMIC_FENCE_SCOPE_CAPABILITIES = 103,
  /// ur_bool_t. Deprecated.
  UR_DEVICE_INFO_BFLOAT16 = 104,
  /// uint32_t.
  UR_DEVICE_INFO_MAX_COMPUTE_QUEUE_INDICES = 105,
  /// ur_bool_t.
  UR_DEVICE_INFO_KERNEL_SET_SPECIALIZATION_CONSTANTS = 106,
  /// uint32_t, optional.
  UR_DEVICE_INFO_MEMORY_BUS_WIDTH = 107,
  /// size_t[3].
  UR_DEVICE_INFO_MAX_WORK_GROUPS_3D = 108,
  /// ur_bool_t.
  UR_DEVICE_INFO_ASYNC_BARRIER = 109,
  /// ur_bool_t.
  UR_DEVICE_INFO_MEM_CHANNEL_SUPPORT = 110,
  /// ur_bool_t.
  UR_DEVICE_INFO_HOST_PIPE_READ_WRITE_SUPPORT = 111,
  /// uint32_t, optional.
  UR_DEVICE_INFO_MAX_REGISTERS_PER_WORK_GROUP = 112,
  /// uint32_t, optional.
  UR_DEVICE_INFO_IP_VERSION = 113,
  /// ur_bool_t.
  UR_DEVICE_INFO_VIRTUAL_MEMORY_SUPPORT = 114,
  /// ur_bool_t.
  UR_DEVICE_INFO_ESIMD_SUPPORT = 115,
  /// ur_device_handle_t[], optional. The root devices that are this card's tiles.
  UR_DEVICE_INFO_COMPONENT_DEVICES = 116,
  /// ur_device_handle_t, optional. The card of which this root device is a tile.
  UR_DEVICE_INFO_COMPOSITE_DEVICE = 117,
  /// ur_bool_t.
  UR_DEVICE_INFO_GLOBAL_VARIABLE_SUPPORT = 118,
  /// ur_bool_t.
  UR_DEVICE_INFO_USM_POOL_SUPPORT = 119,
  /// uint32_t.
  UR_DEVICE_INFO_NUM_COMPUTE_UNITS = 120,
  /// ur_bool_t.
  UR_DEVICE_INFO_PROGRAM_SET_SPECIALIZATION_CONSTANTS = 121,
  /// ur_bool_t. Whether the driver reports a failed device `assert` by itself.
  UR_DEVICE_INFO_USE_NATIVE_ASSERT = 122,
  /// ur_device_throttle_reasons_flags_t, optional.
  UR_DEVICE_INFO_CURRENT_CLOCK_THROTTLE_REASONS = 123,
  /// int32_t, optional.
  UR_DEVICE_INFO_FAN_SPEED = 124,
  /// int32_t, optional.
  UR_DEVICE_INFO_MIN_POWER_LIMIT = 125,
  /// int32_t, optional.
  UR_DEVICE_INFO_MAX_POWER_LIMIT = 126,
  /// ur_bool_t.
  UR_DEVICE_INFO_BFLOAT16_CONVERSIONS_NATIVE = 127,
  /// ur_kernel_launch_properties_flags_t.
  UR_DEVICE_INFO_KERNEL_LAUNCH_CAPABILITIES = 128,
  /// uint8_t[], optional.
  UR_DEVICE_INFO_LUID = 129,
  /// uint32_t, optional.
  UR_DEVICE_INFO_NODE_MASK = 130,
  /// ur_bool_t.
  UR_DEVICE_INFO_COMMAND_BUFFER_SUPPORT_EXP = 0x1000,
  /// ur_device_command_buffer_update_capability_flags_t.
  UR_DEVICE_INFO_COMMAND_BUFFER_UPDATE_CAPABILITIES_EXP = 0x1001,
  /// ur_bool_t.
  UR_DEVICE_INFO_COMMAND_BUFFER_EVENT_SUPPORT_EXP = 0x1002,
  /// ur_bool_t.
  UR_DEVICE_INFO_COMMAND_BUFFER_SUBGRAPH_SUPPORT_EXP = 0x1003,
  /// ur_bool_t.
  UR_DEVICE_INFO_BINDLESS_IMAGES_SUPPORT_EXP = 0x2000,
  /// ur_bool_t.
  UR_DEVICE_INFO_BINDLESS_IMAGES_SHARED_USM_SUPPORT_EXP = 0x2001,
  /// ur_bool_t.
  UR_DEVICE_INFO_BINDLESS_IMAGES_1D_USM_SUPPORT_EXP = 0x2002,
  /// ur_bool_t.
  UR_DEVICE_INFO_BINDLESS_IMAGES_2D_USM_SUPPORT_EXP = 0x2003,
  /// uint32_t.
  UR_DEVICE_INFO_IMAGE_PITCH_ALIGN_EXP = 0x2004,
  /// size_t.
  UR_DEVICE_INFO_MAX_IMAGE_LINEAR_WIDTH_EXP = 0x2005,
  /// size_t.
  UR_DEVICE_INFO_MAX_IMAGE_LINEAR_HEIGHT_EXP = 0x2006,
  /// size_t.
  UR_DEVICE_INFO_MAX_IMAGE_LINEAR_PITCH_EXP = 0x2007,
  /// ur_bool_t.
  UR_DEVICE_INFO_MIPMAP_SUPPORT_EXP = 0x2008,
  /// ur_bool_t.
  UR_DEVICE_INFO_MIPMAP_ANISOTROPY_SUPPORT_EXP = 0x2009,
  /// uint32_t.
  UR_DEVICE_INFO_MIPMAP_MAX_ANISOTROPY_EXP = 0x200a,
  /// ur_bool_t.
  UR_DEVICE_INFO_MIPMAP_LEVEL_REFERENCE_SUPPORT_EXP = 0x200b,
  /// ur_bool_t.
  UR_DEVICE_INFO_EXTERNAL_MEMORY_IMPORT_SUPPORT_EXP = 0x200c,
  /// ur_bool_t.
  UR_DEVICE_INFO_EXTERNAL_SEMAPHORE_IMPORT_SUPPORT_EXP = 0x200e,
  /// ur_bool_t.
  UR_DEVICE_INFO_CUBEMAP_SUPPORT_EXP = 0x2010,
  /// ur_bool_t.
  UR_DEVICE_INFO_CUBEMAP_SEAMLESS_FILTERING_SUPPORT_EXP = 0x2011,
  /// ur_bool_t.
  UR_DEVICE_INFO_BINDLESS_SAMPLED_IMAGE_FETCH_1D_USM_SUPPORT_EXP = 0x2012,
  /// ur_bool_t.
  UR_DEVICE_INFO_BINDLESS_SAMPLED_IMAGE_FETCH_1D_SUPPORT_EXP = 0x2013,
  /// ur_bool_t.
  UR_DEVICE_INFO_BINDLESS_SAMPLED_IMAGE_FETCH_2D_USM_SUPPORT_EXP = 0x2014,
  /// ur_bool_t.
  UR_DEVICE_INFO_BINDLESS_SAMPLED_IMAGE_FETCH_2D_SUPPORT_EXP = 0x2015,
  /// ur_bool_t.
  UR_DEVICE_INFO_BINDLESS_SAMPLED_IMAGE_FETCH_3D_SUPPORT_EXP = 0x2017,
  /// ur_bool_t.
  UR_DEVICE_INFO_TIMESTAMP_RECORDING_SUPPORT_EXP = 0x2018,
  /// ur_bool_t.
  UR_DEVICE_INFO_IMAGE_ARRAY_SUPPORT_EXP = 0x2019,
  /// ur_bool_t.
  UR_DEVICE_INFO_BINDLESS_UNIQUE_ADDRESSING_PER_DIM_SUPPORT_EXP = 0x201a,
  /// ur_bool_t.
  UR_DEVICE_INFO_BINDLESS_SAMPLE_1D_USM_SUPPORT_EXP = 0x201b,
  /// ur_bool_t.
  UR_DEVICE_INFO_BINDLESS_SAMPLE_2D_USM_SUPPORT_EXP = 0x201c,
  /// ur_bool_t.
  UR_DEVICE_INFO_BINDLESS_IMAGES_GATHER_SUPPORT_EXP = 0x201d,
  /// ur_bool_t.
  UR_DEVICE_INFO_ENQUEUE_NATIVE_COMMAND_SUPPORT_EXP = 0x2020,
  /// ur_bool_t.
  UR_DEVICE_INFO_LOW_POWER_EVENTS_SUPPORT_EXP = 0x2021,
  /// ur_exp_device_2d_block_array_capability_flags_t.
  UR_DEVICE_INFO_2D_BLOCK_ARRAY_CAPABILITIES_EXP = 0x2022,
  /// ur_bool_t.
  UR_DEVICE_INFO_ASYNC_USM_ALLOCATIONS_SUPPORT_EXP = 0x2050,
  /// ur_bool_t.
  UR_DEVICE_INFO_USM_P2P_SUPPORT_EXP = 0x4000,
  /// ur_bool_t.
  UR_DEVICE_INFO_MULTI_DEVICE_COMPILE_SUPPORT_EXP = 0x6000,
  /// ur_bool_t.
  UR_DEVICE_INFO_USM_CONTEXT_MEMCPY_SUPPORT_EXP = 0x7000,
  /// ur_bool_t.
  UR_DEVICE_INFO_MEMORY_EXPORT_EXPORTABLE_DEVICE_MEM_EXP = 0x8000,
  UR_DEVICE_INFO_FORCE_UINT32 = 0x7fffffff
} ur_device_info_t;

typedef enum ur_device_mem_cache_type_t {
  UR_DEVICE_MEM_CACHE_TYPE_NONE = 0,
  UR_DEVICE_MEM_CACHE_TYPE_READ_ONLY_CACHE = 1,
  UR_DEVICE_MEM_CACHE_TYPE_READ_WRITE_CACHE = 2,
  UR_DEVICE_MEM_CACHE_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_device_mem_cache_type_t;

typedef enum ur_device_local_mem_type_t {
  UR_DEVICE_LOCAL_MEM_TYPE_NONE = 0,
  UR_DEVICE_LOCAL_MEM_TYPE_LOCAL = 1,
  UR_DEVICE_LOCAL_MEM_TYPE_GLOBAL = 2,
  UR_DEVICE_LOCAL_MEM_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_device_local_mem_type_t;

typedef enum ur_context_info_t {
  /// uint32_t.
  UR_CONTEXT_INFO_NUM_DEVICES = 0,
  /// ur_device_handle_t[].
  UR_CONTEXT_INFO_DEVICES = 1,
  /// uint32_t.
  UR_CONTEXT_INFO_REFERENCE_COUNT = 2,
  /// ur_bool_t.
  UR_CONTEXT_INFO_USM_MEMCPY2D_SUPPORT = 3,
  /// ur_bool_t.
  UR_CONTEXT_INFO_USM_FILL2D_SUPPORT = 4,
  UR_CONTEXT_INFO_FORCE_UINT32 = 0x7fffffff
} ur_context_info_t;

typedef enum ur_mem_info_t {
  /// size_t.
  UR_MEM_INFO_SIZE = 0,
  /// ur_context_handle_t.
  UR_MEM_INFO_CONTEXT = 1,
  /// uint32_t.
  UR_MEM_INFO_REFERENCE_COUNT = 2,
  UR_MEM_INFO_FORCE_UINT32 = 0x7fffffff
} ur_mem_info_t;

typedef enum ur_buffer_create_type_t {
  UR_BUFFER_CREATE_TYPE_REGION = 0,
  UR_BUFFER_CREATE_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_buffer_create_type_t;

typedef enum ur_mem_type_t {
  UR_MEM_TYPE_IMAGE2D = 0,
  UR_MEM_TYPE_IMAGE3D = 1,
  UR_MEM_TYPE_IMAGE2D_ARRAY = 2,
  UR_MEM_TYPE_IMAGE1D = 3,
  UR_MEM_TYPE_IMAGE1D_ARRAY = 4,
  UR_MEM_TYPE_IMAGE_CUBEMAP_EXP = 0x2000,
  UR_MEM_TYPE_IMAGE_GATHER_EXP = 0x2001,
  UR_MEM_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_mem_type_t;

typedef enum ur_image_channel_order_t {
  UR_IMAGE_CHANNEL_ORDER_A = 0,
  UR_IMAGE_CHANNEL_ORDER_R = 1,
  UR_IMAGE_CHANNEL_ORDER_RG = 2,
  UR_IMAGE_CHANNEL_ORDER_RA = 3,
  UR_IMAGE_CHANNEL_ORDER_RGB = 4,
  UR_IMAGE_CHANNEL_ORDER_RGBA = 5,
  UR_IMAGE_CHANNEL_ORDER_BGRA = 6,
  UR_IMAGE_CHANNEL_ORDER_ARGB = 7,
  UR_IMAGE_CHANNEL_ORDER_ABGR = 8,
  UR_IMAGE_CHANNEL_ORDER_INTENSITY = 9,
  UR_IMAGE_CHANNEL_ORDER_LUMINANCE = 10,
  UR_IMAGE_CHANNEL_ORDER_RX = 11,
  UR_IMAGE_CHANNEL_ORDER_RGX = 12,
  UR_IMAGE_CHANNEL_ORDER_RGBX = 13,
  UR_IMAGE_CHANNEL_ORDER_SRGBA = 14,
  UR_IMAGE_CHANNEL_ORDER_FORCE_UINT32 = 0x7fffffff
} ur_image_channel_order_t;

typedef enum ur_image_channel_type_t {
  UR_IMAGE_CHANNEL_TYPE_SNORM_INT8 = 0,
  UR_IMAGE_CHANNEL_TYPE_SNORM_INT16 = 1,
  UR_IMAGE_CHANNEL_TYPE_UNORM_INT8 = 2,
  UR_IMAGE_CHANNEL_TYPE_UNORM_INT16 = 3,
  UR_IMAGE_CHANNEL_TYPE_UNORM_SHORT_565 = 4,
  UR_IMAGE_CHANNEL_TYPE_UNORM_SHORT_555 = 5,
  UR_IMAGE_CHANNEL_TYPE_INT_101010 = 6,
  UR_IMAGE_CHANNEL_TYPE_SIGNED_INT8 = 7,
  UR_IMAGE_CHANNEL_TYPE_SIGNED_INT16 = 8,
  UR_IMAGE_CHANNEL_TYPE_SIGNED_INT32 = 9,
  UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT8 = 10,
  UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT16 = 11,
  UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT32 = 12,
  UR_IMAGE_CHANNEL_TYPE_HALF_FLOAT = 13,
  UR_IMAGE_CHANNEL_TYPE_FLOAT = 14,
  UR_IMAGE_CHANNEL_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_image_channel_type_t;

typedef enum ur_image_info_t {
  /// ur_image_format_t.
  UR_IMAGE_INFO_FORMAT = 0,
  /// size_t.
  UR_IMAGE_INFO_ELEMENT_SIZE = 1,
  /// size_t.
  UR_IMAGE_INFO_ROW_PITCH = 2,
  /// size_t.
  UR_IMAGE_INFO_SLICE_PITCH = 3,
  /// size_t.
  UR_IMAGE_INFO_WIDTH = 4,
  /// size_t.
  UR_IMAGE_INFO_HEIGHT = 5,
  /// size_t.
  UR_IMAGE_INFO_DEPTH = 6,
  /// size_t.
  UR_IMAGE_INFO_ARRAY_SIZE = 7,
  /// uint32_t.
  UR_IMAGE_INFO_NUM_MIP_LEVELS = 8,
  /// uint32_t.
  UR_IMAGE_INFO_NUM_SAMPLES = 9,
  UR_IMAGE_INFO_FORCE_UINT32 = 0x7fffffff
} ur_image_info_t;

typedef enum ur_sampler_filter_mode_t {
  UR_SAMPLER_FILTER_MODE_NEAREST = 0,
  UR_SAMPLER_FILTER_MODE_LINEAR = 1,
  UR_SAMPLER_FILTER_MODE_FORCE_UINT32 = 0x7fffffff
} ur_sampler_filter_mode_t;

typedef enum ur_sampler_addressing_mode_t {
  UR_SAMPLER_ADDRESSING_MODE_NONE = 0,
  UR_SAMPLER_ADDRESSING_MODE_CLAMP_TO_EDGE = 1,
  UR_SAMPLER_ADDRESSING_MODE_CLAMP = 2,
  UR_SAMPLER_ADDRESSING_MODE_REPEAT = 3,
  UR_SAMPLER_ADDRESSING_MODE_MIRRORED_REPEAT = 4,
  UR_SAMPLER_ADDRESSING_MODE_FORCE_UINT32 = 0x7fffffff
} ur_sampler_addressing_mode_t;

typedef enum ur_sampler_info_t {
  /// uint32_t.
  UR_SAMPLER_INFO_REFERENCE_COUNT = 0,
  /// ur_context_handle_t.
  UR_SAMPLER_INFO_CONTEXT = 1,
  /// ur_bool_t.
  UR_SAMPLER_INFO_NORMALIZED_COORDS = 2,
  /// ur_sampler_addressing_mode_t.
  UR_SAMPLER_INFO_ADDRESSING_MODE = 3,
  /// ur_sampler_filter_mode_t.
  UR_SAMPLER_INFO_FILTER_MODE = 4,
  UR_SAMPLER_INFO_FORCE_UINT32 = 0x7fffffff
} ur_sampler_info_t;

typedef enum ur_usm_type_t {
  UR_USM_TYPE_UNKNOWN = 0,
  UR_USM_TYPE_HOST = 1,
  UR_USM_TYPE_DEVICE = 2,
  UR_USM_TYPE_SHARED = 3,
  UR_USM_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_usm_type_t;

typedef enum ur_usm_alloc_info_t {
  /// ur_usm_type_t.
  UR_USM_ALLOC_INFO_TYPE = 0,
  /// void *.
  UR_USM_ALLOC_INFO_BASE_PTR = 1,
  /// size_t.
  UR_USM_ALLOC_INFO_SIZE = 2,
  /// ur_device_handle_t.
  UR_USM_ALLOC_INFO_DEVICE = 3,
  /// ur_usm_pool_handle_t, optional.
  UR_USM_ALLOC_INFO_POOL = 4,
  UR_USM_ALLOC_INFO_FORCE_UINT32 = 0x7fffffff
} ur_usm_alloc_info_t;

typedef enum ur_usm_pool_info_t {
  /// uint32_t.
  UR_USM_POOL_INFO_REFERENCE_COUNT = 0,
  /// ur_context_handle_t.
  UR_USM_POOL_INFO_CONTEXT = 1,
  /// size_t.
  UR_USM_POOL_INFO_RELEASE_THRESHOLD_EXP = 0x2050,
  /// size_t.
  UR_USM_POOL_INFO_MAXIMUM_SIZE_EXP = 0x2051,
  /// size_t.
  UR_USM_POOL_INFO_RESERVED_CURRENT_EXP = 0x2052,
  /// size_t.
  UR_USM_POOL_INFO_RESERVED_HIGH_EXP = 0x2053,
  /// size_t.
  UR_USM_POOL_INFO_USED_CURRENT_EXP = 0x2054,
  /// size_t.
  UR_USM_POOL_INFO_USED_HIGH_EXP = 0x2055,
  UR_USM_POOL_INFO_FORCE_UINT32 = 0x7fffffff
} ur_usm_pool_info_t;

typedef enum ur_virtual_mem_granularity_info_t {
  /// size_t.
  UR_VIRTUAL_MEM_GRANULARITY_INFO_MINIMUM = 0x30100,
  /// size_t.
  UR_VIRTUAL_MEM_GRANULARITY_INFO_RECOMMENDED = 0x30101,
  UR_VIRTUAL_MEM_GRANULARITY_INFO_FORCE_UINT32 = 0x7fffffff
} ur_virtual_mem_granularity_info_t;

typedef enum ur_virtual_mem_info_t {
  /// ur_virtual_mem_access_flags_t.
  UR_VIRTUAL_MEM_INFO_ACCESS_MODE = 0,
  UR_VIRTUAL_MEM_INFO_FORCE_UINT32 = 0x7fffffff
} ur_virtual_mem_info_t;

typedef enum ur_physical_mem_info_t {
  /// ur_context_handle_t.
  UR_PHYSICAL_MEM_INFO_CONTEXT = 0,
  /// ur_device_handle_t.
  UR_PHYSICAL_MEM_INFO_DEVICE = 1,
  /// size_t.
  UR_PHYSICAL_MEM_INFO_SIZE = 2,
  /// ur_physical_mem_properties_t.
  UR_PHYSICAL_MEM_INFO_PROPERTIES = 3,
  /// uint32_t.
  UR_PHYSICAL_MEM_INFO_REFERENCE_COUNT = 4,
  UR_PHYSICAL_MEM_INFO_FORCE_UINT32 = 0x7fffffff
} ur_physical_mem_info_t;

typedef enum ur_program_metadata_type_t {
  UR_PROGRAM_METADATA_TYPE_UINT32 = 0,
  UR_PROGRAM_METADATA_TYPE_UINT64 = 1,
  UR_PROGRAM_METADATA_TYPE_BYTE_ARRAY = 2,
  UR_PROGRAM_METADATA_TYPE_STRING = 3,
  UR_PROGRAM_METADATA_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_program_metadata_type_t;

typedef enum ur_program_info_t {
  /// uint32_t.
  UR_PROGRAM_INFO_REFERENCE_COUNT = 0,
  /// ur_context_handle_t.
  UR_PROGRAM_INFO_CONTEXT = 1,
  /// uint32_t.
  UR_PROGRAM_INFO_NUM_DEVICES = 2,
  /// ur_device_handle_t[].
  UR_PROGRAM_INFO_DEVICES = 3,
  /// char[].
  UR_PROGRAM_INFO_IL = 4,
  /// size_t[].
  UR_PROGRAM_INFO_BINARY_SIZES = 5,
  /// unsigned char *[]. The caller supplies one buffer for each device, sized by BINARY_SIZES.
  UR_PROGRAM_INFO_BINARIES = 6,
  /// size_t, optional.
  UR_PROGRAM_INFO_NUM_KERNELS = 7,
  /// char[], optional. Names joined by semicolons.
  UR_PROGRAM_INFO_KERNEL_NAMES = 8,
  UR_PROGRAM_INFO_FORCE_UINT32 = 0x7fffffff
} ur_program_info_t;

typedef enum ur_program_build_status_t {
  UR_PROGRAM_BUILD_STATUS_NONE = 0,
  UR_PROGRAM_BUILD_STATUS_ERROR = 1,
  UR_PROGRAM_BUILD_STATUS_SUCCESS = 2,
  UR_PROGRAM_BUILD_STATUS_IN_PROGRESS = 3,
  UR_PROGRAM_BUILD_STATUS_FORCE_UINT32 = 0x7fffffff
} ur_program_build_status_t;

typedef enum ur_program_binary_type_t {
  UR_PROGRAM_BINARY_TYPE_NONE = 0,
  UR_PROGRAM_BINARY_TYPE_COMPILED_OBJECT = 1,
  UR_PROGRAM_BINARY_TYPE_LIBRARY = 2,
  UR_PROGRAM_BINARY_TYPE_EXECUTABLE = 3,
  UR_PROGRAM_BINARY_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_program_binary_type_t;

typedef enum ur_program_build_info_t {
  /// ur_program_build_status_t.
  UR_PROGRAM_BUILD_INFO_STATUS = 0,
  /// char[].
  UR_PROGRAM_BUILD_INFO_OPTIONS = 1,
  /// char[].
  UR_PROGRAM_BUILD_INFO_LOG = 2,
  /// ur_program_binary_type_t.
  UR_PROGRAM_BUILD_INFO_BINARY_TYPE = 3,
  UR_PROGRAM_BUILD_INFO_FORCE_UINT32 = 0x7fffffff
} ur_program_build_info_t;

typedef enum ur_kernel_info_t {
  /// char[].
  UR_KERNEL_INFO_FUNCTION_NAME = 0,
  /// uint32_t.
  UR_KERNEL_INFO_NUM_ARGS = 1,
  /// uint32_t.
  UR_KERNEL_INFO_REFERENCE_COUNT = 2,
  /// ur_context_handle_t.
  UR_KERNEL_INFO_CONTEXT = 3,
  /// ur_program_handle_t.
  UR_KERNEL_INFO_PROGRAM = 4,
  /// char[].
  UR_KERNEL_INFO_ATTRIBUTES = 5,
  /// uint32_t, optional.
  UR_KERNEL_INFO_NUM_REGS = 6,
  /// uint32_t[], optional.
  UR_KERNEL_INFO_SPILL_MEM_SIZE = 7,
  UR_KERNEL_INFO_FORCE_UINT32 = 0x7fffffff
} ur_kernel_info_t;

typedef enum ur_kernel_group_info_t {
  /// size_t[3], optional.
  UR_KERNEL_GROUP_INFO_GLOBAL_WORK_SIZE = 0,
  /// size_t. The most work-items in a group of this kernel.
  UR_KERNEL_GROUP_INFO_WORK_GROUP_SIZE = 1,
  /// size_t[3]. The size that the source requires, or zeros.
  UR_KERNEL_GROUP_INFO_COMPILE_WORK_GROUP_SIZE = 2,
  /// size_t.
  UR_KERNEL_GROUP_INFO_LOCAL_MEM_SIZE = 3,
  /// size_t.
  UR_KERNEL_GROUP_INFO_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = 4,
  /// size_t.
  UR_KERNEL_GROUP_INFO_PRIVATE_MEM_SIZE = 5,
  /// size_t[3], optional.
  UR_KERNEL_GROUP_INFO_COMPILE_MAX_WORK_GROUP_SIZE = 6,
  /// size_t, optional.
  UR_KERNEL_GROUP_INFO_COMPILE_MAX_LINEAR_WORK_GROUP_SIZE = 7,
  UR_KERNEL_GROUP_INFO_FORCE_UINT32 = 0x7fffffff
} ur_kernel_group_info_t;

typedef enum ur_kernel_sub_group_info_t {
  /// uint32_t.
  UR_KERNEL_SUB_GROUP_INFO_MAX_SUB_GROUP_SIZE = 0,
  /// uint32_t.
  UR_KERNEL_SUB_GROUP_INFO_MAX_NUM_SUB_GROUPS = 1,
  /// uint32_t.
  UR_KERNEL_SUB_GROUP_INFO_COMPILE_NUM_SUB_GROUPS = 2,
  /// uint32_t. The size that the source requires, or 0.
  UR_KERNEL_SUB_GROUP_INFO_SUB_GROUP_SIZE_INTEL = 3,
  UR_KERNEL_SUB_GROUP_INFO_FORCE_UINT32 = 0x7fffffff
} ur_kernel_sub_group_info_t;

typedef enum ur_kernel_cache_config_t {
  UR_KERNEL_CACHE_CONFIG_DEFAULT = 0,
  UR_KERNEL_CACHE_CONFIG_LARGE_SLM = 1,
  UR_KERNEL_CACHE_CONFIG_LARGE_DATA = 2,
  UR_KERNEL_CACHE_CONFIG_FORCE_UINT32 = 0x7fffffff
} ur_kernel_cache_config_t;

typedef enum ur_kernel_exec_info_t {
  /// ur_bool_t. The kernel may follow pointers that are not its arguments.
  UR_KERNEL_EXEC_INFO_USM_INDIRECT_ACCESS = 0,
  /// void *[].
  UR_KERNEL_EXEC_INFO_USM_PTRS = 1,
  /// ur_kernel_cache_config_t.
  UR_KERNEL_EXEC_INFO_CACHE_CONFIG = 2,
  UR_KERNEL_EXEC_INFO_FORCE_UINT32 = 0x7fffffff
} ur_kernel_exec_info_t;

typedef enum ur_kernel_launch_property_id_t {
  UR_KERNEL_LAUNCH_PROPERTY_ID_IGNORE = 0,
  /// All work-groups run at once and may wait for each other.
  UR_KERNEL_LAUNCH_PROPERTY_ID_COOPERATIVE = 1,
  UR_KERNEL_LAUNCH_PROPERTY_ID_CLUSTER_DIMENSION = 2,
  /// Extra local memory that belongs to no argument.
  UR_KERNEL_LAUNCH_PROPERTY_ID_WORK_GROUP_MEMORY = 3,
  UR_KERNEL_LAUNCH_PROPERTY_ID_OPPORTUNISTIC_QUEUE_SERIALIZE = 4,
  UR_KERNEL_LAUNCH_PROPERTY_ID_FORCE_UINT32 = 0x7fffffff
} ur_kernel_launch_property_id_t;

typedef enum ur_queue_info_t {
  /// ur_context_handle_t.
  UR_QUEUE_INFO_CONTEXT = 0,
  /// ur_device_handle_t.
  UR_QUEUE_INFO_DEVICE = 1,
  /// ur_queue_handle_t.
  UR_QUEUE_INFO_DEVICE_DEFAULT = 2,
  /// ur_queue_flags_t.
  UR_QUEUE_INFO_FLAGS = 3,
  /// uint32_t.
  UR_QUEUE_INFO_REFERENCE_COUNT = 4,
  /// uint32_t. The bytes of an on-device queue.
  UR_QUEUE_INFO_SIZE = 5,
  /// ur_bool_t, optional. Whether every command enqueued so far has completed.
  UR_QUEUE_INFO_EMPTY = 6,
  UR_QUEUE_INFO_FORCE_UINT32 = 0x7fffffff
} ur_queue_info_t;

/// What an event stands for.
typedef enum ur_command_t {
  UR_COMMAND_KERNEL_LAUNCH = 0,
  UR_COMMAND_EVENTS_WAIT = 1,
  UR_COMMAND_EVENTS_WAIT_WITH_BARRIER = 2,
  UR_COMMAND_MEM_BUFFER_READ = 3,
  UR_COMMAND_MEM_BUFFER_WRITE = 4,
  UR_COMMAND_MEM_BUFFER_READ_RECT = 5,
  UR_COMMAND_MEM_BUFFER_WRITE_RECT = 6,
  UR_COMMAND_MEM_BUFFER_COPY = 7,
  UR_COMMAND_MEM_BUFFER_COPY_RECT = 8,
  UR_COMMAND_MEM_BUFFER_FILL = 9,
  UR_COMMAND_MEM_IMAGE_READ = 10,
  UR_COMMAND_MEM_IMAGE_WRITE = 11,
  UR_COMMAND_MEM_IMAGE_COPY = 12,
  UR_COMMAND_MEM_BUFFER_MAP = 14,
  UR_COMMAND_MEM_UNMAP = 16,
  UR_COMMAND_USM_FILL = 17,
  UR_COMMAND_USM_MEMCPY = 18,
  UR_COMMAND_USM_PREFETCH = 19,
  UR_COMMAND_USM_ADVISE = 20,
  UR_COMMAND_USM_FILL_2D = 21,
  UR_COMMAND_USM_MEMCPY_2D = 22,
  UR_COMMAND_DEVICE_GLOBAL_VARIABLE_WRITE = 23,
  UR_COMMAND_DEVICE_GLOBAL_VARIABLE_READ = 24,
  UR_COMMAND_READ_HOST_PIPE = 25,
  UR_COMMAND_WRITE_HOST_PIPE = 26,
  UR_COMMAND_ENQUEUE_COMMAND_BUFFER_EXP = 0x1000,
  UR_COMMAND_EXTERNAL_SEMAPHORE_WAIT_EXP = 0x2000,
  UR_COMMAND_EXTERNAL_SEMAPHORE_SIGNAL_EXP = 0x2001,
  UR_COMMAND_TIMESTAMP_RECORDING_EXP = 0x2002,
  UR_COMMAND_ENQUEUE_NATIVE_EXP = 0x2004,
  UR_COMMAND_ENQUEUE_USM_DEVICE_ALLOC_EXP = 0x2050,
  UR_COMMAND_ENQUEUE_USM_SHARED_ALLOC_EXP = 0x2051,
  UR_COMMAND_ENQUEUE_USM_HOST_ALLOC_EXP = 0x2052,
  UR_COMMAND_ENQUEUE_USM_FREE_EXP = 0x2053,
  UR_COMMAND_FORCE_UINT32 = 0x7fffffff
} ur_command_t;

typedef enum ur_event_status_t {
  UR_EVENT_STATUS_COMPLETE = 0,
  UR_EVENT_STATUS_RUNNING = 1,
  UR_EVENT_STATUS_SUBMITTED = 2,
  UR_EVENT_STATUS_QUEUED = 3,
  UR_EVENT_STATUS_ERROR = 4,
  UR_EVENT_STATUS_FORCE_UINT32 = 0x7fffffff
} ur_event_status_t;

typedef enum ur_event_info_t {
  /// ur_queue_handle_t.
  UR_EVENT_INFO_COMMAND_QUEUE = 0,
  /// ur_context_handle_t.
  UR_EVENT_INFO_CONTEXT = 1,
  /// ur_command_t.
  UR_EVENT_INFO_COMMAND_TYPE = 2,
  /// ur_event_status_t.
  UR_EVENT_INFO_COMMAND_EXECUTION_STATUS = 3,
  /// uint32_t.
  UR_EVENT_INFO_REFERENCE_COUNT = 4,
  UR_EVENT_INFO_FORCE_UINT32 = 0x7fffffff
} ur_event_info_t;

typedef enum ur_profiling_info_t {
  /// uint64_t, optional.
  UR_PROFILING_INFO_COMMAND_QUEUED = 0,
  /// uint64_t, optional.
  UR_PROFILING_INFO_COMMAND_SUBMIT = 1,
  /// uint64_t, optional.
  UR_PROFILING_INFO_COMMAND_START = 2,
  /// uint64_t, optional.
  UR_PROFILING_INFO_COMMAND_END = 3,
  /// uint64_t, optional.
  UR_PROFILING_INFO_COMMAND_COMPLETE = 4,
  UR_PROFILING_INFO_FORCE_UINT32 = 0x7fffffff
} ur_profiling_info_t;

/// The state at which an event callback runs.
typedef enum ur_execution_info_t {
  UR_EXECUTION_INFO_COMPLETE = 0,
  UR_EXECUTION_INFO_RUNNING = 1,
  UR_EXECUTION_INFO_SUBMITTED = 2,
  UR_EXECUTION_INFO_QUEUED = 3,
  UR_EXECUTION_INFO_FORCE_UINT32 = 0x7fffffff
} ur_execution_info_t;

typedef enum ur_exp_command_buffer_info_t {
  /// uint32_t.
  UR_EXP_COMMAND_BUFFER_INFO_REFERENCE_COUNT = 0,
  /// ur_exp_command_buffer_desc_t.
  UR_EXP_COMMAND_BUFFER_INFO_DESCRIPTOR = 1,
  UR_EXP_COMMAND_BUFFER_INFO_FORCE_UINT32 = 0x7fffffff
} ur_exp_command_buffer_info_t;

typedef enum ur_exp_command_buffer_command_info_t {
  /// uint32_t.
  UR_EXP_COMMAND_BUFFER_COMMAND_INFO_REFERENCE_COUNT = 0,
  UR_EXP_COMMAND_BUFFER_COMMAND_INFO_FORCE_UINT32 = 0x7fffffff
} ur_exp_command_buffer_command_info_t;

typedef enum ur_exp_peer_info_t {
  /// int.
  UR_EXP_PEER_INFO_UR_PEER_ACCESS_SUPPORT = 0,
  /// int.
  UR_EXP_PEER_INFO_UR_PEER_ATOMICS_SUPPORT = 1,
  UR_EXP_PEER_INFO_FORCE_UINT32 = 0x7fffffff
} ur_exp_peer_info_t;

typedef enum ur_exp_sampler_cubemap_filter_mode_t {
  UR_EXP_SAMPLER_CUBEMAP_FILTER_MODE_DISJOINTED = 0,
  UR_EXP_SAMPLER_CUBEMAP_FILTER_MODE_SEAMLESS = 1,
  UR_EXP_SAMPLER_CUBEMAP_FILTER_MODE_FORCE_UINT32 = 0x7fffffff
} ur_exp_sampler_cubemap_filter_mode_t;

typedef enum ur_exp_external_mem_type_t {
  UR_EXP_EXTERNAL_MEM_TYPE_OPAQUE_FD = 0,
  UR_EXP_EXTERNAL_MEM_TYPE_WIN32_NT = 1,
  UR_EXP_EXTERNAL_MEM_TYPE_WIN32_NT_DX12_RESOURCE = 2,
  UR_EXP_EXTERNAL_MEM_TYPE_DMA_BUF = 3,
  UR_EXP_EXTERNAL_MEM_TYPE_WIN32_NT_DX11_RESOURCE = 4,
  UR_EXP_EXTERNAL_MEM_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_exp_external_mem_type_t;

typedef enum ur_exp_external_semaphore_type_t {
  UR_EXP_EXTERNAL_SEMAPHORE_TYPE_OPAQUE_FD = 0,
  UR_EXP_EXTERNAL_SEMAPHORE_TYPE_WIN32_NT = 1,
  UR_EXP_EXTERNAL_SEMAPHORE_TYPE_WIN32_NT_DX12_FENCE = 2,
  UR_EXP_EXTERNAL_SEMAPHORE_TYPE_TIMELINE_FD = 3,
  UR_EXP_EXTERNAL_SEMAPHORE_TYPE_TIMELINE_WIN32_NT = 4,
  UR_EXP_EXTERNAL_SEMAPHORE_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_exp_external_semaphore_type_t;

typedef enum ur_exp_image_mem_type_t {
  UR_EXP_IMAGE_MEM_TYPE_USM_POINTER = 0,
  UR_EXP_IMAGE_MEM_TYPE_OPAQUE_HANDLE = 1,
  UR_EXP_IMAGE_MEM_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_exp_image_mem_type_t;

/// Names a function to tracing tools.
typedef enum ur_function_t {
  UR_FUNCTION_CONTEXT_CREATE = 1,
  UR_FUNCTION_CONTEXT_RETAIN = 2,
  UR_FUNCTION_CONTEXT_RELEASE = 3,
  UR_FUNCTION_CONTEXT_GET_INFO = 4,
  UR_FUNCTION_CONTEXT_GET_NATIVE_HANDLE = 5,
  UR_FUNCTION_CONTEXT_CREATE_WITH_NATIVE_HANDLE = 6,
  UR_FUNCTION_CONTEXT_SET_EXTENDED_DELETER = 7,
  UR_FUNCTION_DEVICE_GET = 8,
  UR_FUNCTION_DEVICE_GET_INFO = 9,
  UR_FUNCTION_DEVICE_RETAIN = 10,
  UR_FUNCTION_DEVICE_RELEASE = 11,
  UR_FUNCTION_DEVICE_PARTITION = 12,
  UR_FUNCTION_DEVICE_SELECT_BINARY = 13,
  UR_FUNCTION_DEVICE_GET_NATIVE_HANDLE = 14,
  UR_FUNCTION_DEVICE_CREATE_WITH_NATIVE_HANDLE = 15,
  UR_FUNCTION_DEVICE_GET_GLOBAL_TIMESTAMPS = 16,
  UR_FUNCTION_ENQUEUE_KERNEL_LAUNCH = 17,
  UR_FUNCTION_ENQUEUE_EVENTS_WAIT = 18,
  UR_FUNCTION_ENQUEUE_EVENTS_WAIT_WITH_BARRIER = 19,
  UR_FUNCTION_ENQUEUE_MEM_BUFFER_READ = 20,
  UR_FUNCTION_ENQUEUE_MEM_BUFFER_WRITE = 21,
  UR_FUNCTION_ENQUEUE_MEM_BUFFER_READ_RECT = 22,
  UR_FUNCTION_ENQUEUE_MEM_BUFFER_WRITE_RECT = 23,
  UR_FUNCTION_ENQUEUE_MEM_BUFFER_COPY = 24,
  UR_FUNCTION_ENQUEUE_MEM_BUFFER_COPY_RECT = 25,
  UR_FUNCTION_ENQUEUE_MEM_BUFFER_FILL = 26,
  UR_FUNCTION_ENQUEUE_MEM_IMAGE_READ = 27,
  UR_FUNCTION_ENQUEUE_MEM_IMAGE_WRITE = 28,
  UR_FUNCTION_ENQUEUE_MEM_IMAGE_COPY = 29,
  UR_FUNCTION_ENQUEUE_MEM_BUFFER_MAP = 30,
  UR_FUNCTION_ENQUEUE_MEM_UNMAP = 31,
  UR_FUNCTION_ENQUEUE_USM_FILL = 32,
  UR_FUNCTION_ENQUEUE_USM_MEMCPY = 33,
  UR_FUNCTION_ENQUEUE_USM_PREFETCH = 34,
  UR_FUNCTION_ENQUEUE_USM_ADVISE = 35,
  UR_FUNCTION_ENQUEUE_DEVICE_GLOBAL_VARIABLE_WRITE = 38,
  UR_FUNCTION_ENQUEUE_DEVICE_GLOBAL_VARIABLE_READ = 39,
  UR_FUNCTION_EVENT_GET_INFO = 40,
  UR_FUNCTION_EVENT_GET_PROFILING_INFO = 41,
  UR_FUNCTION_EVENT_WAIT = 42,
  UR_FUNCTION_EVENT_RETAIN = 43,
  UR_FUNCTION_EVENT_RELEASE = 44,
  UR_FUNCTION_EVENT_GET_NATIVE_HANDLE = 45,
  UR_FUNCTION_EVENT_CREATE_WITH_NATIVE_HANDLE = 46,
  UR_FUNCTION_EVENT_SET_CALLBACK = 47,
  UR_FUNCTION_KERNEL_CREATE = 48,
  UR_FUNCTION_KERNEL_SET_ARG_VALUE = 49,
  UR_FUNCTION_KERNEL_SET_ARG_LOCAL = 50,
  UR_FUNCTION_KERNEL_GET_INFO = 51,
  UR_FUNCTION_KERNEL_GET_GROUP_INFO = 52,
  UR_FUNCTION_KERNEL_GET_SUB_GROUP_INFO = 53,
  UR_FUNCTION_KERNEL_RETAIN = 54,
  UR_FUNCTION_KERNEL_RELEASE = 55,
  UR_FUNCTION_KERNEL_SET_ARG_POINTER = 56,
  UR_FUNCTION_KERNEL_SET_EXEC_INFO = 57,
  UR_FUNCTION_KERNEL_SET_ARG_SAMPLER = 58,
  UR_FUNCTION_KERNEL_SET_ARG_MEM_OBJ = 59,
  UR_FUNCTION_KERNEL_SET_SPECIALIZATION_CONSTANTS = 60,
  UR_FUNCTION_KERNEL_GET_NATIVE_HANDLE = 61,
  UR_FUNCTION_KERNEL_CREATE_WITH_NATIVE_HANDLE = 62,
  UR_FUNCTION_MEM_IMAGE_CREATE = 63,
  UR_FUNCTION_MEM_BUFFER_CREATE = 64,
  UR_FUNCTION_MEM_RETAIN = 65,
  UR_FUNCTION_MEM_RELEASE = 66,
  UR_FUNCTION_MEM_BUFFER_PARTITION = 67,
  UR_FUNCTION_MEM_GET_NATIVE_HANDLE = 68,
  UR_FUNCTION_ENQUEUE_READ_HOST_PIPE = 69,
  UR_FUNCTION_MEM_GET_INFO = 70,
  UR_FUNCTION_MEM_IMAGE_GET_INFO = 71,
  UR_FUNCTION_PLATFORM_GET = 72,
  UR_FUNCTION_PLATFORM_GET_INFO = 73,
  UR_FUNCTION_PLATFORM_GET_API_VERSION = 74,
  UR_FUNCTION_PLATFORM_GET_NATIVE_HANDLE = 75,
  UR_FUNCTION_PLATFORM_CREATE_WITH_NATIVE_HANDLE = 76,
  UR_FUNCTION_PROGRAM_CREATE_WITH_IL = 78,
  UR_FUNCTION_PROGRAM_CREATE_WITH_BINARY = 79,
  UR_FUNCTION_PROGRAM_BUILD = 80,
  UR_FUNCTION_PROGRAM_COMPILE = 81,
  UR_FUNCTION_PROGRAM_LINK = 82,
  UR_FUNCTION_PROGRAM_RETAIN = 83,
  UR_FUNCTION_PROGRAM_RELEASE = 84,
  UR_FUNCTION_PROGRAM_GET_FUNCTION_POINTER = 85,
  UR_FUNCTION_PROGRAM_GET_INFO = 86,
  UR_FUNCTION_PROGRAM_GET_BUILD_INFO = 87,
  UR_FUNCTION_PROGRAM_SET_SPECIALIZATION_CONSTANTS = 88,
  UR_FUNCTION_PROGRAM_GET_NATIVE_HANDLE = 89,
  UR_FUNCTION_PROGRAM_CREATE_WITH_NATIVE_HANDLE = 90,
  UR_FUNCTION_QUEUE_GET_INFO = 91,
  UR_FUNCTION_QUEUE_CREATE = 92,
  UR_FUNCTION_QUEUE_RETAIN = 93,
  UR_FUNCTION_QUEUE_RELEASE = 94,
  UR_FUNCTION_QUEUE_GET_NATIVE_HANDLE = 95,
  UR_FUNCTION_QUEUE_CREATE_WITH_NATIVE_HANDLE = 96,
  UR_FUNCTION_QUEUE_FINISH = 97,
  UR_FUNCTION_QUEUE_FLUSH = 98,
  UR_FUNCTION_SAMPLER_CREATE = 101,
  UR_FUNCTION_SAMPLER_RETAIN = 102,
  UR_FUNCTION_SAMPLER_RELEASE = 103,
  UR_FUNCTION_SAMPLER_GET_INFO = 104,
  UR_FUNCTION_SAMPLER_GET_NATIVE_HANDLE = 105,
  UR_FUNCTION_SAMPLER_CREATE_WITH_NATIVE_HANDLE = 106,
  UR_FUNCTION_USM_HOST_ALLOC = 107,
  UR_FUNCTION_USM_DEVICE_ALLOC = 108,
  UR_FUNCTION_USM_SHARED_ALLOC = 109,
  UR_FUNCTION_USM_FREE = 110,
  UR_FUNCTION_USM_GET_MEM_ALLOC_INFO = 111,
  UR_FUNCTION_USM_POOL_CREATE = 112,
  UR_FUNCTION_COMMAND_BUFFER_CREATE_EXP = 113,
  UR_FUNCTION_PLATFORM_GET_BACKEND_OPTION = 114,
  UR_FUNCTION_MEM_BUFFER_CREATE_WITH_NATIVE_HANDLE = 115,
  UR_FUNCTION_MEM_IMAGE_CREATE_WITH_NATIVE_HANDLE = 116,
  UR_FUNCTION_ENQUEUE_WRITE_HOST_PIPE = 117,
  UR_FUNCTION_USM_POOL_RETAIN = 118,
  UR_FUNCTION_USM_POOL_RELEASE = 119,
  UR_FUNCTION_USM_POOL_GET_INFO = 120,
  UR_FUNCTION_COMMAND_BUFFER_RETAIN_EXP = 121,
  UR_FUNCTION_COMMAND_BUFFER_RELEASE_EXP = 122,
  UR_FUNCTION_COMMAND_BUFFER_FINALIZE_EXP = 123,
  UR_FUNCTION_COMMAND_BUFFER_APPEND_KERNEL_LAUNCH_EXP = 125,
  UR_FUNCTION_USM_PITCHED_ALLOC_EXP = 132,
  UR_FUNCTION_BINDLESS_IMAGES_UNSAMPLED_IMAGE_HANDLE_DESTROY_EXP = 133,
  UR_FUNCTION_BINDLESS_IMAGES_SAMPLED_IMAGE_HANDLE_DESTROY_EXP = 134,
  UR_FUNCTION_BINDLESS_IMAGES_IMAGE_ALLOCATE_EXP = 135,
  UR_FUNCTION_BINDLESS_IMAGES_IMAGE_FREE_EXP = 136,
  UR_FUNCTION_BINDLESS_IMAGES_UNSAMPLED_IMAGE_CREATE_EXP = 137,
  UR_FUNCTION_BINDLESS_IMAGES_SAMPLED_IMAGE_CREATE_EXP = 138,
  UR_FUNCTION_BINDLESS_IMAGES_IMAGE_COPY_EXP = 139,
  UR_FUNCTION_BINDLESS_IMAGES_IMAGE_GET_INFO_EXP = 140,
  UR_FUNCTION_BINDLESS_IMAGES_MIPMAP_GET_LEVEL_EXP = 141,
  UR_FUNCTION_BINDLESS_IMAGES_MIPMAP_FREE_EXP = 142,
  UR_FUNCTION_BINDLESS_IMAGES_MAP_EXTERNAL_ARRAY_EXP = 144,
  UR_FUNCTION_BINDLESS_IMAGES_RELEASE_EXTERNAL_SEMAPHORE_EXP = 147,
  UR_FUNCTION_BINDLESS_IMAGES_WAIT_EXTERNAL_SEMAPHORE_EXP = 148,
  UR_FUNCTION_BINDLESS_IMAGES_SIGNAL_EXTERNAL_SEMAPHORE_EXP = 149,
  UR_FUNCTION_ENQUEUE_USM_FILL_2D = 151,
  UR_FUNCTION_ENQUEUE_USM_MEMCPY_2D = 152,
  UR_FUNCTION_VIRTUAL_MEM_GRANULARITY_GET_INFO = 153,
  UR_FUNCTION_VIRTUAL_MEM_RESERVE = 154,
  UR_FUNCTION_VIRTUAL_MEM_FREE = 155,
  UR_FUNCTION_VIRTUAL_MEM_MAP = 156,
  UR_FUNCTION_VIRTUAL_MEM_UNMAP = 157,
  UR_FUNCTION_VIRTUAL_MEM_SET_ACCESS = 158,
  UR_FUNCTION_VIRTUAL_MEM_GET_INFO = 159,
  UR_FUNCTION_PHYSICAL_MEM_CREATE = 160,
  UR_FUNCTION_PHYSICAL_MEM_RETAIN = 161,
  UR_FUNCTION_PHYSICAL_MEM_RELEASE = 162,
  UR_FUNCTION_USM_IMPORT_EXP = 163,
  UR_FUNCTION_USM_RELEASE_EXP = 164,
  UR_FUNCTION_USM_P2P_ENABLE_PEER_ACCESS_EXP = 165,
  UR_FUNCTION_USM_P2P_DISABLE_PEER_ACCESS_EXP = 166,
  UR_FUNCTION_USM_P2P_PEER_ACCESS_GET_INFO_EXP = 167,
  UR_FUNCTION_LOADER_CONFIG_CREATE = 172,
  UR_FUNCTION_LOADER_CONFIG_RELEASE = 173,
  UR_FUNCTION_LOADER_CONFIG_RETAIN = 174,
  UR_FUNCTION_LOADER_CONFIG_GET_INFO = 175,
  UR_FUNCTION_LOADER_CONFIG_ENABLE_LAYER = 176,
  UR_FUNCTION_ADAPTER_RELEASE = 177,
  UR_FUNCTION_ADAPTER_GET = 178,
  UR_FUNCTION_ADAPTER_RETAIN = 179,
  UR_FUNCTION_ADAPTER_GET_LAST_ERROR = 180,
  UR_FUNCTION_ADAPTER_GET_INFO = 181,
  UR_FUNCTION_PROGRAM_BUILD_EXP = 197,
  UR_FUNCTION_PROGRAM_COMPILE_EXP = 198,
  UR_FUNCTION_PROGRAM_LINK_EXP = 199,
  UR_FUNCTION_LOADER_CONFIG_SET_CODE_LOCATION_CALLBACK = 200,
  UR_FUNCTION_LOADER_INIT = 201,
  UR_FUNCTION_LOADER_TEAR_DOWN = 202,
  UR_FUNCTION_PROGRAM_GET_GLOBAL_VARIABLE_POINTER = 216,
  UR_FUNCTION_DEVICE_GET_SELECTED = 217,
  UR_FUNCTION_COMMAND_BUFFER_UPDATE_KERNEL_LAUNCH_EXP = 220,
  UR_FUNCTION_COMMAND_BUFFER_GET_INFO_EXP = 221,
  UR_FUNCTION_ENQUEUE_TIMESTAMP_RECORDING_EXP = 223,
  UR_FUNCTION_KERNEL_GET_SUGGESTED_LOCAL_WORK_SIZE = 225,
  UR_FUNCTION_BINDLESS_IMAGES_IMPORT_EXTERNAL_MEMORY_EXP = 226,
  UR_FUNCTION_BINDLESS_IMAGES_IMPORT_EXTERNAL_SEMAPHORE_EXP = 227,
  UR_FUNCTION_ENQUEUE_NATIVE_COMMAND_EXP = 228,
  UR_FUNCTION_LOADER_CONFIG_SET_MOCKING_ENABLED = 229,
  UR_FUNCTION_BINDLESS_IMAGES_RELEASE_EXTERNAL_MEMORY_EXP = 230,
  UR_FUNCTION_COMMAND_BUFFER_APPEND_USM_MEMCPY_EXP = 231,
  UR_FUNCTION_COMMAND_BUFFER_APPEND_USM_FILL_EXP = 232,
  UR_FUNCTION_COMMAND_BUFFER_APPEND_MEM_BUFFER_COPY_EXP = 233,
  UR_FUNCTION_COMMAND_BUFFER_APPEND_MEM_BUFFER_WRITE_EXP = 234,
  UR_FUNCTION_COMMAND_BUFFER_APPEND_MEM_BUFFER_READ_EXP = 235,
  UR_FUNCTION_COMMAND_BUFFER_APPEND_MEM_BUFFER_COPY_RECT_EXP = 236,
  UR_FUNCTION_COMMAND_BUFFER_APPEND_MEM_BUFFER_WRITE_RECT_EXP = 237,
  UR_FUNCTION_COMMAND_BUFFER_APPEND_MEM_BUFFER_READ_RECT_EXP = 238,
  UR_FUNCTION_COMMAND_BUFFER_APPEND_MEM_BUFFER_FILL_EXP = 239,
  UR_FUNCTION_COMMAND_BUFFER_APPEND_USM_PREFETCH_EXP = 240,
  UR_FUNCTION_COMMAND_BUFFER_APPEND_USM_ADVISE_EXP = 241,
  UR_FUNCTION_ENQUEUE_COMMAND_BUFFER_EXP = 242,
  UR_FUNCTION_COMMAND_BUFFER_UPDATE_SIGNAL_EVENT_EXP = 243,
  UR_FUNCTION_COMMAND_BUFFER_UPDATE_WAIT_EVENTS_EXP = 244,
  UR_FUNCTION_BINDLESS_IMAGES_MAP_EXTERNAL_LINEAR_MEMORY_EXP = 245,
  UR_FUNCTION_ENQUEUE_EVENTS_WAIT_WITH_BARRIER_EXT = 246,
  UR_FUNCTION_PHYSICAL_MEM_GET_INFO = 249,
  UR_FUNCTION_ENQUEUE_USM_DEVICE_ALLOC_EXP = 250,
  UR_FUNCTION_ENQUEUE_USM_SHARED_ALLOC_EXP = 251,
  UR_FUNCTION_ENQUEUE_USM_HOST_ALLOC_EXP = 252,
  UR_FUNCTION_ENQUEUE_USM_FREE_EXP = 253,
  UR_FUNCTION_USM_POOL_CREATE_EXP = 254,
  UR_FUNCTION_USM_POOL_DESTROY_EXP = 255,
  UR_FUNCTION_USM_POOL_GET_DEFAULT_DEVICE_POOL_EXP = 257,
  UR_FUNCTION_USM_POOL_SET_DEVICE_POOL_EXP = 259,
  UR_FUNCTION_USM_POOL_GET_DEVICE_POOL_EXP = 260,
  UR_FUNCTION_USM_POOL_TRIM_TO_EXP = 261,
  UR_FUNCTION_USM_POOL_GET_INFO_EXP = 262,
  UR_FUNCTION_COMMAND_BUFFER_APPEND_NATIVE_COMMAND_EXP = 263,
  UR_FUNCTION_COMMAND_BUFFER_GET_NATIVE_HANDLE_EXP = 264,
  UR_FUNCTION_USM_POOL_SET_INFO_EXP = 265,
  UR_FUNCTION_ADAPTER_SET_LOGGER_CALLBACK = 266,
  UR_FUNCTION_ADAPTER_SET_LOGGER_CALLBACK_LEVEL = 267,
  UR_FUNCTION_BINDLESS_IMAGES_GET_IMAGE_UNSAMPLED_HANDLE_SUPPORT_EXP = 268,
  UR_FUNCTION_BINDLESS_IMAGES_GET_IMAGE_SAMPLED_HANDLE_SUPPORT_EXP = 269,
  UR_FUNCTION_BINDLESS_IMAGES_GET_IMAGE_MEMORY_HANDLE_TYPE_SUPPORT_EXP = 270,
  UR_FUNCTION_BINDLESS_IMAGES_FREE_MAPPED_LINEAR_MEMORY_EXP = 271,
  UR_FUNCTION_KERNEL_SUGGEST_MAX_COOPERATIVE_GROUP_COUNT = 272,
  UR_FUNCTION_USM_CONTEXT_MEMCPY_EXP = 273,
  UR_FUNCTION_MEMORY_EXPORT_ALLOC_EXPORTABLE_MEMORY_EXP = 285,
  UR_FUNCTION_MEMORY_EXPORT_FREE_EXPORTABLE_MEMORY_EXP = 286,
  UR_FUNCTION_MEMORY_EXPORT_EXPORT_MEMORY_HANDLE_EXP = 287,
  UR_FUNCTION_BINDLESS_IMAGES_SUPPORTS_IMPORTING_HANDLE_TYPE_EXP = 288,
  UR_FUNCTION_FORCE_UINT32 = 0x7fffffff
} ur_function_t;

/// The first field of an extensible structure.
typedef enum ur_structure_type_t {
  UR_STRUCTURE_TYPE_CONTEXT_PROPERTIES = 0,
  UR_STRUCTURE_TYPE_IMAGE_DESC = 1,
  UR_STRUCTURE_TYPE_BUFFER_PROPERTIES = 2,
  UR_STRUCTURE_TYPE_BUFFER_REGION = 3,
  UR_STRUCTURE_TYPE_BUFFER_CHANNEL_PROPERTIES = 4,
  UR_STRUCTURE_TYPE_BUFFER_ALLOC_LOCATION_PROPERTIES = 5,
  UR_STRUCTURE_TYPE_PROGRAM_PROPERTIES = 6,
  UR_STRUCTURE_TYPE_USM_DESC = 7,
  UR_STRUCTURE_TYPE_USM_HOST_DESC = 8,
  UR_STRUCTURE_TYPE_USM_DEVICE_DESC = 9,
  UR_STRUCTURE_TYPE_USM_POOL_DESC = 10,
  UR_STRUCTURE_TYPE_USM_POOL_LIMITS_DESC = 11,
  UR_STRUCTURE_TYPE_DEVICE_BINARY = 12,
  UR_STRUCTURE_TYPE_SAMPLER_DESC = 13,
  UR_STRUCTURE_TYPE_QUEUE_PROPERTIES = 14,
  UR_STRUCTURE_TYPE_QUEUE_INDEX_PROPERTIES = 15,
  UR_STRUCTURE_TYPE_CONTEXT_NATIVE_PROPERTIES = 16,
  UR_STRUCTURE_TYPE_KERNEL_NATIVE_PROPERTIES = 17,
  UR_STRUCTURE_TYPE_QUEUE_NATIVE_PROPERTIES = 18,
  UR_STRUCTURE_TYPE_MEM_NATIVE_PROPERTIES = 19,
  UR_STRUCTURE_TYPE_EVENT_NATIVE_PROPERTIES = 20,
  UR_STRUCTURE_TYPE_PLATFORM_NATIVE_PROPERTIES = 21,
  UR_STRUCTURE_TYPE_DEVICE_NATIVE_PROPERTIES = 22,
  UR_STRUCTURE_TYPE_PROGRAM_NATIVE_PROPERTIES = 23,
  UR_STRUCTURE_TYPE_SAMPLER_NATIVE_PROPERTIES = 24,
  UR_STRUCTURE_TYPE_QUEUE_NATIVE_DESC = 25,
  UR_STRUCTURE_TYPE_DEVICE_PARTITION_PROPERTIES = 26,
  UR_STRUCTURE_TYPE_KERNEL_ARG_MEM_OBJ_PROPERTIES = 27,
  UR_STRUCTURE_TYPE_KERNEL_ARG_POINTER_PROPERTIES = 29,
  UR_STRUCTURE_TYPE_KERNEL_ARG_SAMPLER_PROPERTIES = 30,
  UR_STRUCTURE_TYPE_KERNEL_EXEC_INFO_PROPERTIES = 31,
  UR_STRUCTURE_TYPE_KERNEL_ARG_VALUE_PROPERTIES = 32,
  UR_STRUCTURE_TYPE_KERNEL_ARG_LOCAL_PROPERTIES = 33,
  UR_STRUCTURE_TYPE_USM_ALLOC_LOCATION_DESC = 35,
  UR_STRUCTURE_TYPE_USM_POOL_BUFFER_DESC = 36,
  UR_STRUCTURE_TYPE_PHYSICAL_MEM_PROPERTIES = 37,
  UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC = 0x1000,
  UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_UPDATE_KERNEL_LAUNCH_DESC = 0x1001,
  UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_UPDATE_MEMOBJ_ARG_DESC = 0x1002,
  UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_UPDATE_POINTER_ARG_DESC = 0x1003,
  UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_UPDATE_VALUE_ARG_DESC = 0x1004,
  UR_STRUCTURE_TYPE_EXP_SAMPLER_MIP_PROPERTIES = 0x2000,
  UR_STRUCTURE_TYPE_EXP_EXTERNAL_MEM_DESC = 0x2001,
  UR_STRUCTURE_TYPE_EXP_EXTERNAL_SEMAPHORE_DESC = 0x2002,
  UR_STRUCTURE_TYPE_EXP_FILE_DESCRIPTOR = 0x2003,
  UR_STRUCTURE_TYPE_EXP_WIN32_HANDLE = 0x2004,
  UR_STRUCTURE_TYPE_EXP_SAMPLER_ADDR_MODES = 0x2005,
  UR_STRUCTURE_TYPE_EXP_SAMPLER_CUBEMAP_PROPERTIES = 0x2006,
  UR_STRUCTURE_TYPE_EXP_IMAGE_COPY_REGION = 0x2007,
  UR_STRUCTURE_TYPE_EXP_ASYNC_USM_ALLOC_PROPERTIES = 0x2050,
  UR_STRUCTURE_TYPE_EXP_ENQUEUE_NATIVE_COMMAND_PROPERTIES = 0x3000,
  UR_STRUCTURE_TYPE_EXP_ENQUEUE_EXT_PROPERTIES = 0x4000,
  UR_STRUCTURE_TYPE_FORCE_UINT32 = 0x7fffffff
} ur_structure_type_t;

typedef uint32_t ur_device_init_flags_t;
typedef enum ur_device_init_flag_t {
  UR_DEVICE_INIT_FLAG_GPU = UR_BIT(0),
  UR_DEVICE_INIT_FLAG_CPU = UR_BIT(1),
  UR_DEVICE_INIT_FLAG_FPGA = UR_BIT(2),
  UR_DEVICE_INIT_FLAG_MCA = UR_BIT(3),
  UR_DEVICE_INIT_FLAG_VPU = UR_BIT(4),
  UR_DEVICE_INIT_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_device_init_flag_t;
#define UR_DEVICE_INIT_FLAGS_MASK 0xffffffe0

typedef uint32_t ur_device_affinity_domain_flags_t;
typedef enum ur_device_affinity_domain_flag_t {
  UR_DEVICE_AFFINITY_DOMAIN_FLAG_NUMA = UR_BIT(0),
  UR_DEVICE_AFFINITY_DOMAIN_FLAG_L4_CACHE = UR_BIT(1),
  UR_DEVICE_AFFINITY_DOMAIN_FLAG_L3_CACHE = UR_BIT(2),
  UR_DEVICE_AFFINITY_DOMAIN_FLAG_L2_CACHE = UR_BIT(3),
  UR_DEVICE_AFFINITY_DOMAIN_FLAG_L1_CACHE = UR_BIT(4),
  UR_DEVICE_AFFINITY_DOMAIN_FLAG_NEXT_PARTITIONABLE = UR_BIT(5),
  UR_DEVICE_AFFINITY_DOMAIN_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_device_affinity_domain_flag_t;
#define UR_DEVICE_AFFINITY_DOMAIN_FLAGS_MASK 0xffffffc0

typedef uint32_t ur_device_fp_capability_flags_t;
typedef enum ur_device_fp_capability_flag_t {
  UR_DEVICE_FP_CAPABILITY_FLAG_CORRECTLY_ROUNDED_DIVIDE_SQRT = UR_BIT(0),
  UR_DEVICE_FP_CAPABILITY_FLAG_ROUND_TO_NEAREST = UR_BIT(1),
  UR_DEVICE_FP_CAPABILITY_FLAG_ROUND_TO_ZERO = UR_BIT(2),
  UR_DEVICE_FP_CAPABILITY_FLAG_ROUND_TO_INF = UR_BIT(3),
  UR_DEVICE_FP_CAPABILITY_FLAG_INF_NAN = UR_BIT(4),
  UR_DEVICE_FP_CAPABILITY_FLAG_DENORM = UR_BIT(5),
  UR_DEVICE_FP_CAPABILITY_FLAG_FMA = UR_BIT(6),
  UR_DEVICE_FP_CAPABILITY_FLAG_SOFT_FLOAT = UR_BIT(7),
  UR_DEVICE_FP_CAPABILITY_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_device_fp_capability_flag_t;
#define UR_DEVICE_FP_CAPABILITY_FLAGS_MASK 0xffffff00

typedef uint32_t ur_device_exec_capability_flags_t;
typedef enum ur_device_exec_capability_flag_t {
  UR_DEVICE_EXEC_CAPABILITY_FLAG_KERNEL = UR_BIT(0),
  UR_DEVICE_EXEC_CAPABILITY_FLAG_NATIVE_KERNEL = UR_BIT(1),
  UR_DEVICE_EXEC_CAPABILITY_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_device_exec_capability_flag_t;
#define UR_DEVICE_EXEC_CAPABILITY_FLAGS_MASK 0xfffffffc

typedef uint32_t ur_memory_order_capability_flags_t;
typedef enum ur_memory_order_capability_flag_t {
  UR_MEMORY_ORDER_CAPABILITY_FLAG_RELAXED = UR_BIT(0),
  UR_MEMORY_ORDER_CAPABILITY_FLAG_ACQUIRE = UR_BIT(1),
  UR_MEMORY_ORDER_CAPABILITY_FLAG_RELEASE = UR_BIT(2),
  UR_MEMORY_ORDER_CAPABILITY_FLAG_ACQ_REL = UR_BIT(3),
  UR_MEMORY_ORDER_CAPABILITY_FLAG_SEQ_CST = UR_BIT(4),
  UR_MEMORY_ORDER_CAPABILITY_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_memory_order_capability_flag_t;
#define UR_MEMORY_ORDER_CAPABILITY_FLAGS_MASK 0xffffffe0

typedef uint32_t ur_memory_scope_capability_flags_t;
typedef enum ur_memory_scope_capability_flag_t {
  UR_MEMORY_SCOPE_CAPABILITY_FLAG_WORK_ITEM = UR_BIT(0),
  UR_MEMORY_SCOPE_CAPABILITY_FLAG_SUB_GROUP = UR_BIT(1),
  UR_MEMORY_SCOPE_CAPABILITY_FLAG_WORK_GROUP = UR_BIT(2),
  UR_MEMORY_SCOPE_CAPABILITY_FLAG_DEVICE = UR_BIT(3),
  UR_MEMORY_SCOPE_CAPABILITY_FLAG_SYSTEM = UR_BIT(4),
  UR_MEMORY_SCOPE_CAPABILITY_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_memory_scope_capability_flag_t;
#define UR_MEMORY_SCOPE_CAPABILITY_FLAGS_MASK 0xffffffe0

typedef uint32_t ur_device_usm_access_capability_flags_t;
typedef enum ur_device_usm_access_capability_flag_t {
  UR_DEVICE_USM_ACCESS_CAPABILITY_FLAG_ACCESS = UR_BIT(0),
  UR_DEVICE_USM_ACCESS_CAPABILITY_FLAG_ATOMIC_ACCESS = UR_BIT(1),
  UR_DEVICE_USM_ACCESS_CAPABILITY_FLAG_CONCURRENT_ACCESS = UR_BIT(2),
  UR_DEVICE_USM_ACCESS_CAPABILITY_FLAG_ATOMIC_CONCURRENT_ACCESS = UR_BIT(3),
  UR_DEVICE_USM_ACCESS_CAPABILITY_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_device_usm_access_capability_flag_t;
#define UR_DEVICE_USM_ACCESS_CAPABILITY_FLAGS_MASK 0xfffffff0

typedef uint32_t ur_device_throttle_reasons_flags_t;
typedef enum ur_device_throttle_reasons_flag_t {
  UR_DEVICE_THROTTLE_REASONS_FLAG_POWER_CAP = UR_BIT(0),
  UR_DEVICE_THROTTLE_REASONS_FLAG_CURRENT_LIMIT = UR_BIT(1),
  UR_DEVICE_THROTTLE_REASONS_FLAG_THERMAL_LIMIT = UR_BIT(2),
  UR_DEVICE_THROTTLE_REASONS_FLAG_PSU_ALERT = UR_BIT(3),
  UR_DEVICE_THROTTLE_REASONS_FLAG_SW_RANGE = UR_BIT(4),
  UR_DEVICE_THROTTLE_REASONS_FLAG_HW_RANGE = UR_BIT(5),
  UR_DEVICE_THROTTLE_REASONS_FLAG_OTHER = UR_BIT(6),
  UR_DEVICE_THROTTLE_REASONS_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_device_throttle_reasons_flag_t;
#define UR_DEVICE_THROTTLE_REASONS_FLAGS_MASK 0xffffff80

typedef uint32_t ur_kernel_launch_properties_flags_t;
typedef enum ur_kernel_launch_properties_flag_t {
  UR_KERNEL_LAUNCH_PROPERTIES_FLAG_COOPERATIVE = UR_BIT(0),
  UR_KERNEL_LAUNCH_PROPERTIES_FLAG_CLUSTER_DIMENSION = UR_BIT(1),
  UR_KERNEL_LAUNCH_PROPERTIES_FLAG_WORK_GROUP_MEMORY = UR_BIT(2),
  UR_KERNEL_LAUNCH_PROPERTIES_FLAG_OPPORTUNISTIC_QUEUE_SERIALIZE = UR_BIT(3),
  UR_KERNEL_LAUNCH_PROPERTIES_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_kernel_launch_properties_flag_t;
#define UR_KERNEL_LAUNCH_PROPERTIES_FLAGS_MASK 0xfffffff0

typedef uint32_t ur_exp_device_2d_block_array_capability_flags_t;
typedef enum ur_exp_device_2d_block_array_capability_flag_t {
  UR_EXP_DEVICE_2D_BLOCK_ARRAY_CAPABILITY_FLAG_LOAD = UR_BIT(0),
  UR_EXP_DEVICE_2D_BLOCK_ARRAY_CAPABILITY_FLAG_STORE = UR_BIT(1),
  UR_EXP_DEVICE_2D_BLOCK_ARRAY_CAPABILITY_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_exp_device_2d_block_array_capability_flag_t;
#define UR_EXP_DEVICE_2D_BLOCK_ARRAY_CAPABILITY_FLAGS_MASK 0xfffffffc

typedef uint32_t ur_context_flags_t;
typedef enum ur_context_flag_t {
  UR_CONTEXT_FLAG_TBD = UR_BIT(0),
  UR_CONTEXT_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_context_flag_t;
#define UR_CONTEXT_FLAGS_MASK 0xfffffffe

typedef uint32_t ur_mem_flags_t;
typedef enum ur_mem_flag_t {
  UR_MEM_FLAG_READ_WRITE = UR_BIT(0),
  UR_MEM_FLAG_WRITE_ONLY = UR_BIT(1),
  UR_MEM_FLAG_READ_ONLY = UR_BIT(2),
  /// The caller's memory is the object's storage, and must outlive it.
  UR_MEM_FLAG_USE_HOST_POINTER = UR_BIT(3),
  /// Allocate where the host can reach.
  UR_MEM_FLAG_ALLOC_HOST_POINTER = UR_BIT(4),
  /// Start with a copy of the caller's memory.
  UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER = UR_BIT(5),
  UR_MEM_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_mem_flag_t;
#define UR_MEM_FLAGS_MASK 0xffffffc0

typedef uint32_t ur_map_flags_t;
typedef enum ur_map_flag_t {
  UR_MAP_FLAG_READ = UR_BIT(0),
  UR_MAP_FLAG_WRITE = UR_BIT(1),
  /// The host will overwrite the whole range, so its old contents need not arrive.
  UR_MAP_FLAG_WRITE_INVALIDATE_REGION = UR_BIT(2),
  UR_MAP_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_map_flag_t;
#define UR_MAP_FLAGS_MASK 0xfffffff8

typedef uint32_t ur_usm_host_mem_flags_t;
typedef enum ur_usm_host_mem_flag_t {
  UR_USM_HOST_MEM_FLAG_INITIAL_PLACEMENT = UR_BIT(0),
  UR_USM_HOST_MEM_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_usm_host_mem_flag_t;
#define UR_USM_HOST_MEM_FLAGS_MASK 0xfffffffe

typedef uint32_t ur_usm_device_mem_flags_t;
typedef enum ur_usm_device_mem_flag_t {
  UR_USM_DEVICE_MEM_FLAG_WRITE_COMBINED = UR_BIT(0),
  UR_USM_DEVICE_MEM_FLAG_INITIAL_PLACEMENT = UR_BIT(1),
  UR_USM_DEVICE_MEM_FLAG_DEVICE_READ_ONLY = UR_BIT(2),
  UR_USM_DEVICE_MEM_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_usm_device_mem_flag_t;
#define UR_USM_DEVICE_MEM_FLAGS_MASK 0xfffffff8

typedef uint32_t ur_usm_pool_flags_t;
typedef enum ur_usm_pool_flag_t {
  UR_USM_POOL_FLAG_ZERO_INITIALIZE_BLOCK = UR_BIT(0),
  UR_USM_POOL_FLAG_USE_NATIVE_MEMORY_POOL_EXP = UR_BIT(1),
  UR_USM_POOL_FLAG_READ_ONLY_EXP = UR_BIT(2),
  UR_USM_POOL_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_usm_pool_flag_t;
#define UR_USM_POOL_FLAGS_MASK 0xfffffff8

typedef uint32_t ur_usm_advice_flags_t;
typedef enum ur_usm_advice_flag_t {
  UR_USM_ADVICE_FLAG_DEFAULT = UR_BIT(0),
  UR_USM_ADVICE_FLAG_SET_READ_MOSTLY = UR_BIT(1),
  UR_USM_ADVICE_FLAG_CLEAR_READ_MOSTLY = UR_BIT(2),
  UR_USM_ADVICE_FLAG_SET_PREFERRED_LOCATION = UR_BIT(3),
  UR_USM_ADVICE_FLAG_CLEAR_PREFERRED_LOCATION = UR_BIT(4),
  UR_USM_ADVICE_FLAG_SET_NON_ATOMIC_MOSTLY = UR_BIT(5),
  UR_USM_ADVICE_FLAG_CLEAR_NON_ATOMIC_MOSTLY = UR_BIT(6),
  UR_USM_ADVICE_FLAG_BIAS_CACHED = UR_BIT(7),
  UR_USM_ADVICE_FLAG_BIAS_UNCACHED = UR_BIT(8),
  UR_USM_ADVICE_FLAG_SET_ACCESSED_BY_DEVICE = UR_BIT(9),
  UR_USM_ADVICE_FLAG_CLEAR_ACCESSED_BY_DEVICE = UR_BIT(10),
  UR_USM_ADVICE_FLAG_SET_ACCESSED_BY_HOST = UR_BIT(11),
  UR_USM_ADVICE_FLAG_CLEAR_ACCESSED_BY_HOST = UR_BIT(12),
  UR_USM_ADVICE_FLAG_SET_PREFERRED_LOCATION_HOST = UR_BIT(13),
  UR_USM_ADVICE_FLAG_CLEAR_PREFERRED_LOCATION_HOST = UR_BIT(14),
  UR_USM_ADVICE_FLAG_SET_NON_COHERENT_MEMORY = UR_BIT(15),
  UR_USM_ADVICE_FLAG_CLEAR_NON_COHERENT_MEMORY = UR_BIT(16),
  UR_USM_ADVICE_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_usm_advice_flag_t;
#define UR_USM_ADVICE_FLAGS_MASK 0xfffe0000

typedef uint32_t ur_usm_migration_flags_t;
typedef enum ur_usm_migration_flag_t {
  UR_USM_MIGRATION_FLAG_DEFAULT = UR_BIT(0),
  UR_USM_MIGRATION_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_usm_migration_flag_t;
#define UR_USM_MIGRATION_FLAGS_MASK 0xfffffffe

typedef uint32_t ur_virtual_mem_access_flags_t;
typedef enum ur_virtual_mem_access_flag_t {
  UR_VIRTUAL_MEM_ACCESS_FLAG_NONE = UR_BIT(0),
  UR_VIRTUAL_MEM_ACCESS_FLAG_READ_WRITE = UR_BIT(1),
  UR_VIRTUAL_MEM_ACCESS_FLAG_READ_ONLY = UR_BIT(2),
  UR_VIRTUAL_MEM_ACCESS_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_virtual_mem_access_flag_t;
#define UR_VIRTUAL_MEM_ACCESS_FLAGS_MASK 0xfffffff8

typedef uint32_t ur_physical_mem_flags_t;
typedef enum ur_physical_mem_flag_t {
  UR_PHYSICAL_MEM_FLAG_TBD = UR_BIT(0),
  UR_PHYSICAL_MEM_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_physical_mem_flag_t;
#define UR_PHYSICAL_MEM_FLAGS_MASK 0xfffffffe

typedef uint32_t ur_queue_flags_t;
typedef enum ur_queue_flag_t {
  UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE = UR_BIT(0),
  UR_QUEUE_FLAG_PROFILING_ENABLE = UR_BIT(1),
  UR_QUEUE_FLAG_ON_DEVICE = UR_BIT(2),
  UR_QUEUE_FLAG_ON_DEVICE_DEFAULT = UR_BIT(3),
  /// The caller will not use this queue's events.
  UR_QUEUE_FLAG_DISCARD_EVENTS = UR_BIT(4),
  UR_QUEUE_FLAG_PRIORITY_LOW = UR_BIT(5),
  UR_QUEUE_FLAG_PRIORITY_HIGH = UR_BIT(6),
  UR_QUEUE_FLAG_SUBMISSION_BATCHED = UR_BIT(7),
  UR_QUEUE_FLAG_SUBMISSION_IMMEDIATE = UR_BIT(8),
  /// For CUDA: run on the default stream.
  UR_QUEUE_FLAG_USE_DEFAULT_STREAM = UR_BIT(9),
  /// For CUDA: keep order with the default stream.
  UR_QUEUE_FLAG_SYNC_WITH_DEFAULT_STREAM = UR_BIT(10),
  UR_QUEUE_FLAG_LOW_POWER_EVENTS_SUPPORT_EXP = UR_BIT(11),
  UR_QUEUE_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_queue_flag_t;
#define UR_QUEUE_FLAGS_MASK 0xfffff000

typedef uint32_t ur_exp_enqueue_ext_flags_t;
typedef enum ur_exp_enqueue_ext_flag_t {
  UR_EXP_ENQUEUE_EXT_FLAG_LOW_POWER_EVENTS_SUPPORT = UR_BIT(11),
  UR_EXP_ENQUEUE_EXT_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_exp_enqueue_ext_flag_t;
#define UR_EXP_ENQUEUE_EXT_FLAGS_MASK 0xfffff7ff

typedef uint32_t ur_exp_enqueue_native_command_flags_t;
typedef enum ur_exp_enqueue_native_command_flag_t {
  UR_EXP_ENQUEUE_NATIVE_COMMAND_FLAG_TBD = UR_BIT(0),
  UR_EXP_ENQUEUE_NATIVE_COMMAND_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_exp_enqueue_native_command_flag_t;
#define UR_EXP_ENQUEUE_NATIVE_COMMAND_FLAGS_MASK 0xfffffffe

typedef uint32_t ur_exp_async_usm_alloc_flags_t;
typedef enum ur_exp_async_usm_alloc_flag_t {
  UR_EXP_ASYNC_USM_ALLOC_FLAG_TBD = UR_BIT(0),
  UR_EXP_ASYNC_USM_ALLOC_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_exp_async_usm_alloc_flag_t;
#define UR_EXP_ASYNC_USM_ALLOC_FLAGS_MASK 0xfffffffe

typedef uint32_t ur_device_command_buffer_update_capability_flags_t;
typedef enum ur_device_command_buffer_update_capability_flag_t {
  UR_DEVICE_COMMAND_BUFFER_UPDATE_CAPABILITY_FLAG_KERNEL_ARGUMENTS = UR_BIT(0),
  UR_DEVICE_COMMAND_BUFFER_UPDATE_CAPABILITY_FLAG_LOCAL_WORK_SIZE = UR_BIT(1),
  UR_DEVICE_COMMAND_BUFFER_UPDATE_CAPABILITY_FLAG_GLOBAL_WORK_SIZE = UR_BIT(2),
  UR_DEVICE_COMMAND_BUFFER_UPDATE_CAPABILITY_FLAG_GLOBAL_WORK_OFFSET = UR_BIT(3),
  UR_DEVICE_COMMAND_BUFFER_UPDATE_CAPABILITY_FLAG_KERNEL_HANDLE = UR_BIT(4),
  UR_DEVICE_COMMAND_BUFFER_UPDATE_CAPABILITY_FLAG_EVENTS = UR_BIT(5),
  UR_DEVICE_COMMAND_BUFFER_UPDATE_CAPABILITY_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_device_command_buffer_update_capability_flag_t;
#define UR_DEVICE_COMMAND_BUFFER_UPDATE_CAPABILITY_FLAGS_MASK 0xffffffc0

typedef uint32_t ur_exp_image_copy_flags_t;
typedef enum ur_exp_image_copy_flag_t {
  UR_EXP_IMAGE_COPY_FLAG_HOST_TO_DEVICE = UR_BIT(0),
  UR_EXP_IMAGE_COPY_FLAG_DEVICE_TO_HOST = UR_BIT(1),
  UR_EXP_IMAGE_COPY_FLAG_DEVICE_TO_DEVICE = UR_BIT(2),
  UR_EXP_IMAGE_COPY_FLAG_HOST_TO_HOST = UR_BIT(3),
  UR_EXP_IMAGE_COPY_FLAG_FORCE_UINT32 = 0x7fffffff
} ur_exp_image_copy_flag_t;
#define UR_EXP_IMAGE_COPY_FLAGS_MASK 0xfffffff0

typedef union ur_device_partition_value_t {
  uint32_t equally;
  uint32_t count;
  ur_device_affinity_domain_flags_t affinity_domain;
} ur_device_partition_value_t;

typedef union ur_program_metadata_value_t {
  uint32_t data32;
  uint64_t data64;
  char *pString;
  void *pData;
} ur_program_metadata_value_t;

typedef union ur_kernel_launch_property_value_t {
  uint32_t clusterDim[3];
  int cooperative;
  size_t workgroup_mem_size;
  int opportunistic_queue_serialize;
} ur_kernel_launch_property_value_t;

/// How every extensible properties structure starts. `pNext` chains further ones.
typedef struct ur_base_properties_t {
  ur_structure_type_t stype;
  void *pNext;
} ur_base_properties_t;

/// How every extensible descriptor starts. `pNext` chains further ones.
typedef struct ur_base_desc_t {
  ur_structure_type_t stype;
  const void *pNext;
} ur_base_desc_t;

typedef struct ur_rect_offset_t {
  uint64_t x;
  uint64_t y;
  uint64_t z;
} ur_rect_offset_t;

typedef struct ur_rect_region_t {
  uint64_t width;
  uint64_t height;
  uint64_t depth;
} ur_rect_region_t;

typedef struct ur_code_location_t {
  const char *functionName;
  const char *sourceFile;
  uint32_t lineNumber;
  uint32_t columnNumber;
} ur_code_location_t;

/// `stype` is UR_STRUCTURE_TYPE_PLATFORM_NATIVE_PROPERTIES.
typedef struct ur_platform_native_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  /// Whether the new object takes over the caller's reference to the native handle.
  bool isNativeHandleOwned;
} ur_platform_native_properties_t;

/// One candidate image, named by a UR_DEVICE_BINARY_TARGET_ string.
/// `stype` is UR_STRUCTURE_TYPE_DEVICE_BINARY.
typedef struct ur_device_binary_t {
  ur_structure_type_t stype;
  const void *pNext;
  const char *pDeviceTargetSpec;
} ur_device_binary_t;

typedef struct ur_device_partition_property_t {
  ur_device_partition_t type;
  ur_device_partition_value_t value;
} ur_device_partition_property_t;

/// How to split a device. BY_COUNTS takes one entry for each sub-device.
/// `stype` is UR_STRUCTURE_TYPE_DEVICE_PARTITION_PROPERTIES.
typedef struct ur_device_partition_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  const ur_device_partition_property_t *pProperties;
  size_t PropCount;
} ur_device_partition_properties_t;

/// `stype` is UR_STRUCTURE_TYPE_DEVICE_NATIVE_PROPERTIES.
typedef struct ur_device_native_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  /// Whether the new object takes over the caller's reference to the native handle.
  bool isNativeHandleOwned;
} ur_device_native_properties_t;

/// `stype` is UR_STRUCTURE_TYPE_CONTEXT_PROPERTIES.
typedef struct ur_context_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  ur_context_flags_t flags;
} ur_context_properties_t;

/// `stype` is UR_STRUCTURE_TYPE_CONTEXT_NATIVE_PROPERTIES.
typedef struct ur_context_native_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  /// Whether the new object takes over the caller's reference to the native handle.
  bool isNativeHandleOwned;
} ur_context_native_properties_t;

/// `stype` is UR_STRUCTURE_TYPE_BUFFER_PROPERTIES.
typedef struct ur_buffer_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  /// The memory to use or to copy, as the flags say.
  void *pHost;
} ur_buffer_properties_t;

/// Chained to ur_buffer_properties_t to choose an FPGA memory channel.
/// `stype` is UR_STRUCTURE_TYPE_BUFFER_CHANNEL_PROPERTIES.
typedef struct ur_buffer_channel_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  uint32_t channel;
} ur_buffer_channel_properties_t;

/// Chained to ur_buffer_properties_t to choose an FPGA memory.
/// `stype` is UR_STRUCTURE_TYPE_BUFFER_ALLOC_LOCATION_PROPERTIES.
typedef struct ur_buffer_alloc_location_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  uint32_t location;
} ur_buffer_alloc_location_properties_t;

/// A byte range within a buffer.
/// `stype` is UR_STRUCTURE_TYPE_BUFFER_REGION.
typedef struct ur_buffer_region_t {
  ur_structure_type_t stype;
  const void *pNext;
  size_t origin;
  size_t size;
} ur_buffer_region_t;

/// `stype` is UR_STRUCTURE_TYPE_MEM_NATIVE_PROPERTIES.
typedef struct ur_mem_native_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  /// Whether the new object takes over the caller's reference to the native handle.
  bool isNativeHandleOwned;
} ur_mem_native_properties_t;

typedef struct ur_image_format_t {
  ur_image_channel_order_t channelOrder;
  ur_image_channel_type_t channelType;
} ur_image_format_t;

/// `stype` is UR_STRUCTURE_TYPE_IMAGE_DESC.
typedef struct ur_image_desc_t {
  ur_structure_type_t stype;
  const void *pNext;
  ur_mem_type_t type;
  size_t width;
  size_t height;
  size_t depth;
  size_t arraySize;
  /// Bytes between rows of the host data; 0 means tightly packed.
  size_t rowPitch;
  size_t slicePitch;
  uint32_t numMipLevel;
  uint32_t numSamples;
} ur_image_desc_t;

/// `stype` is UR_STRUCTURE_TYPE_SAMPLER_DESC.
typedef struct ur_sampler_desc_t {
  ur_structure_type_t stype;
  const void *pNext;
  bool normalizedCoords;
  ur_sampler_addressing_mode_t addressingMode;
  ur_sampler_filter_mode_t filterMode;
} ur_sampler_desc_t;

/// `stype` is UR_STRUCTURE_TYPE_SAMPLER_NATIVE_PROPERTIES.
typedef struct ur_sampler_native_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  /// Whether the new object takes over the caller's reference to the native handle.
  bool isNativeHandleOwned;
} ur_sampler_native_properties_t;

/// `stype` is UR_STRUCTURE_TYPE_USM_DESC.
typedef struct ur_usm_desc_t {
  ur_structure_type_t stype;
  const void *pNext;
  ur_usm_advice_flags_t hints;
  /// A power of two, or 0 for the driver's default.
  uint32_t align;
} ur_usm_desc_t;

/// Chained to ur_usm_desc_t.
/// `stype` is UR_STRUCTURE_TYPE_USM_HOST_DESC.
typedef struct ur_usm_host_desc_t {
  ur_structure_type_t stype;
  const void *pNext;
  ur_usm_host_mem_flags_t flags;
} ur_usm_host_desc_t;

/// Chained to ur_usm_desc_t.
/// `stype` is UR_STRUCTURE_TYPE_USM_DEVICE_DESC.
typedef struct ur_usm_device_desc_t {
  ur_structure_type_t stype;
  const void *pNext;
  ur_usm_device_mem_flags_t flags;
} ur_usm_device_desc_t;

/// Chained to ur_usm_desc_t to choose an FPGA memory.
/// `stype` is UR_STRUCTURE_TYPE_USM_ALLOC_LOCATION_DESC.
typedef struct ur_usm_alloc_location_desc_t {
  ur_structure_type_t stype;
  const void *pNext;
  uint32_t location;
} ur_usm_alloc_location_desc_t;

/// `stype` is UR_STRUCTURE_TYPE_USM_POOL_DESC.
typedef struct ur_usm_pool_desc_t {
  ur_structure_type_t stype;
  const void *pNext;
  ur_usm_pool_flags_t flags;
} ur_usm_pool_desc_t;

/// Chained to ur_usm_pool_desc_t.
/// `stype` is UR_STRUCTURE_TYPE_USM_POOL_LIMITS_DESC.
typedef struct ur_usm_pool_limits_desc_t {
  ur_structure_type_t stype;
  const void *pNext;
  /// Larger requests go straight to the driver.
  size_t maxPoolableSize;
  size_t minDriverAllocSize;
} ur_usm_pool_limits_desc_t;

/// `stype` is UR_STRUCTURE_TYPE_PHYSICAL_MEM_PROPERTIES.
typedef struct ur_physical_mem_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  ur_physical_mem_flags_t flags;
} ur_physical_mem_properties_t;

/// A fact that the compiler recorded, named `subject@tag`.
typedef struct ur_program_metadata_t {
  const char *pName;
  ur_program_metadata_type_t type;
  size_t size;
  ur_program_metadata_value_t value;
} ur_program_metadata_t;

/// `stype` is UR_STRUCTURE_TYPE_PROGRAM_PROPERTIES.
typedef struct ur_program_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  uint32_t count;
  const ur_program_metadata_t *pMetadatas;
} ur_program_properties_t;

typedef struct ur_specialization_constant_info_t {
  uint32_t id;
  size_t size;
  const void *pValue;
} ur_specialization_constant_info_t;

/// `stype` is UR_STRUCTURE_TYPE_PROGRAM_NATIVE_PROPERTIES.
typedef struct ur_program_native_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  /// Whether the new object takes over the caller's reference to the native handle.
  bool isNativeHandleOwned;
} ur_program_native_properties_t;

/// `stype` is UR_STRUCTURE_TYPE_KERNEL_ARG_VALUE_PROPERTIES.
typedef struct ur_kernel_arg_value_properties_t {
  ur_structure_type_t stype;
  void *pNext;
} ur_kernel_arg_value_properties_t;

/// `stype` is UR_STRUCTURE_TYPE_KERNEL_ARG_LOCAL_PROPERTIES.
typedef struct ur_kernel_arg_local_properties_t {
  ur_structure_type_t stype;
  void *pNext;
} ur_kernel_arg_local_properties_t;

/// `stype` is UR_STRUCTURE_TYPE_KERNEL_ARG_POINTER_PROPERTIES.
typedef struct ur_kernel_arg_pointer_properties_t {
  ur_structure_type_t stype;
  void *pNext;
} ur_kernel_arg_pointer_properties_t;

/// `stype` is UR_STRUCTURE_TYPE_KERNEL_EXEC_INFO_PROPERTIES.
typedef struct ur_kernel_exec_info_properties_t {
  ur_structure_type_t stype;
  void *pNext;
} ur_kernel_exec_info_properties_t;

/// `stype` is UR_STRUCTURE_TYPE_KERNEL_ARG_SAMPLER_PROPERTIES.
typedef struct ur_kernel_arg_sampler_properties_t {
  ur_structure_type_t stype;
  void *pNext;
} ur_kernel_arg_sampler_properties_t;

/// `stype` is UR_STRUCTURE_TYPE_KERNEL_ARG_MEM_OBJ_PROPERTIES.
typedef struct ur_kernel_arg_mem_obj_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  ur_mem_flags_t memoryAccess;
} ur_kernel_arg_mem_obj_properties_t;

/// `stype` is UR_STRUCTURE_TYPE_KERNEL_NATIVE_PROPERTIES.
typedef struct ur_kernel_native_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  /// Whether the new object takes over the caller's reference to the native handle.
  bool isNativeHandleOwned;
} ur_kernel_native_properties_t;

typedef struct ur_kernel_launch_property_t {
  ur_kernel_launch_property_id_t id;
  ur_kernel_launch_property_value_t value;
} ur_kernel_launch_property_t;

/// `stype` is UR_STRUCTURE_TYPE_QUEUE_PROPERTIES.
typedef struct ur_queue_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  ur_queue_flags_t flags;
} ur_queue_properties_t;

/// Chained to ur_queue_properties_t to choose a compute engine.
/// `stype` is UR_STRUCTURE_TYPE_QUEUE_INDEX_PROPERTIES.
typedef struct ur_queue_index_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  uint32_t computeIndex;
} ur_queue_index_properties_t;

/// `stype` is UR_STRUCTURE_TYPE_QUEUE_NATIVE_DESC.
typedef struct ur_queue_native_desc_t {
  ur_structure_type_t stype;
  const void *pNext;
  /// For Level Zero, an int32_t: 1 for an immediate command list, 0 for a command queue.
  void *pNativeData;
} ur_queue_native_desc_t;

/// `stype` is UR_STRUCTURE_TYPE_QUEUE_NATIVE_PROPERTIES.
typedef struct ur_queue_native_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  /// Whether the new object takes over the caller's reference to the native handle.
  bool isNativeHandleOwned;
} ur_queue_native_properties_t;

/// `stype` is UR_STRUCTURE_TYPE_EXP_ENQUEUE_EXT_PROPERTIES.
typedef struct ur_exp_enqueue_ext_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  ur_exp_enqueue_ext_flags_t flags;
} ur_exp_enqueue_ext_properties_t;

/// `stype` is UR_STRUCTURE_TYPE_EXP_ENQUEUE_NATIVE_COMMAND_PROPERTIES.
typedef struct ur_exp_enqueue_native_command_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  ur_exp_enqueue_native_command_flags_t flags;
} ur_exp_enqueue_native_command_properties_t;

/// `stype` is UR_STRUCTURE_TYPE_EVENT_NATIVE_PROPERTIES.
typedef struct ur_event_native_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  /// Whether the new object takes over the caller's reference to the native handle.
  bool isNativeHandleOwned;
} ur_event_native_properties_t;

/// `stype` is UR_STRUCTURE_TYPE_EXP_ASYNC_USM_ALLOC_PROPERTIES.
typedef struct ur_exp_async_usm_alloc_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  ur_exp_async_usm_alloc_flags_t flags;
} ur_exp_async_usm_alloc_properties_t;

/// Chained to ur_usm_pool_desc_t to build a pool in memory that the caller has.
/// `stype` is UR_STRUCTURE_TYPE_USM_POOL_BUFFER_DESC.
typedef struct ur_usm_pool_buffer_desc_t {
  ur_structure_type_t stype;
  const void *pNext;
  void *pMem;
  size_t size;
  ur_usm_type_t memType;
  ur_device_handle_t device;
} ur_usm_pool_buffer_desc_t;

/// `stype` is UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC.
typedef struct ur_exp_command_buffer_desc_t {
  ur_structure_type_t stype;
  const void *pNext;
  ur_bool_t isUpdatable;
  ur_bool_t isInOrder;
  ur_bool_t enableProfiling;
} ur_exp_command_buffer_desc_t;

/// `stype` is UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_UPDATE_MEMOBJ_ARG_DESC.
typedef struct ur_exp_command_buffer_update_memobj_arg_desc_t {
  ur_structure_type_t stype;
  const void *pNext;
  uint32_t argIndex;
  const ur_kernel_arg_mem_obj_properties_t *pProperties;
  ur_mem_handle_t hNewMemObjArg;
} ur_exp_command_buffer_update_memobj_arg_desc_t;

/// `stype` is UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_UPDATE_POINTER_ARG_DESC.
typedef struct ur_exp_command_buffer_update_pointer_arg_desc_t {
  ur_structure_type_t stype;
  const void *pNext;
  uint32_t argIndex;
  const ur_kernel_arg_pointer_properties_t *pProperties;
  const void *pNewPointerArg;
} ur_exp_command_buffer_update_pointer_arg_desc_t;

/// `stype` is UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_UPDATE_VALUE_ARG_DESC.
typedef struct ur_exp_command_buffer_update_value_arg_desc_t {
  ur_structure_type_t stype;
  const void *pNext;
  uint32_t argIndex;
  size_t argSize;
  const ur_kernel_arg_value_properties_t *pProperties;
  const void *pNewValueArg;
} ur_exp_command_buffer_update_value_arg_desc_t;

/// The changes to one recorded launch. What is null stays as it was.
/// `stype` is UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_UPDATE_KERNEL_LAUNCH_DESC.
typedef struct ur_exp_command_buffer_update_kernel_launch_desc_t {
  ur_structure_type_t stype;
  const void *pNext;
  ur_exp_command_buffer_command_handle_t hCommand;
  ur_kernel_handle_t hNewKernel;
  uint32_t numNewMemObjArgs;
  uint32_t numNewPointerArgs;
  uint32_t numNewValueArgs;
  uint32_t newWorkDim;
  const ur_exp_command_buffer_update_memobj_arg_desc_t *pNewMemObjArgList;
  const ur_exp_command_buffer_update_pointer_arg_desc_t *pNewPointerArgList;
  const ur_exp_command_buffer_update_value_arg_desc_t *pNewValueArgList;
  size_t *pNewGlobalWorkOffset;
  size_t *pNewGlobalWorkSize;
  size_t *pNewLocalWorkSize;
} ur_exp_command_buffer_update_kernel_launch_desc_t;

/// `stype` is UR_STRUCTURE_TYPE_EXP_FILE_DESCRIPTOR.
typedef struct ur_exp_file_descriptor_t {
  ur_structure_type_t stype;
  const void *pNext;
  int fd;
} ur_exp_file_descriptor_t;

/// `stype` is UR_STRUCTURE_TYPE_EXP_WIN32_HANDLE.
typedef struct ur_exp_win32_handle_t {
  ur_structure_type_t stype;
  const void *pNext;
  void *handle;
} ur_exp_win32_handle_t;

/// `stype` is UR_STRUCTURE_TYPE_EXP_SAMPLER_MIP_PROPERTIES.
typedef struct ur_exp_sampler_mip_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  float minMipmapLevelClamp;
  float maxMipmapLevelClamp;
  float maxAnisotropy;
  ur_sampler_filter_mode_t mipFilterMode;
} ur_exp_sampler_mip_properties_t;

/// `stype` is UR_STRUCTURE_TYPE_EXP_SAMPLER_ADDR_MODES.
typedef struct ur_exp_sampler_addr_modes_t {
  ur_structure_type_t stype;
  void *pNext;
  ur_sampler_addressing_mode_t addrModes[3];
} ur_exp_sampler_addr_modes_t;

/// `stype` is UR_STRUCTURE_TYPE_EXP_SAMPLER_CUBEMAP_PROPERTIES.
typedef struct ur_exp_sampler_cubemap_properties_t {
  ur_structure_type_t stype;
  void *pNext;
  ur_exp_sampler_cubemap_filter_mode_t cubemapFilterMode;
} ur_exp_sampler_cubemap_properties_t;

/// `stype` is UR_STRUCTURE_TYPE_EXP_EXTERNAL_MEM_DESC.
typedef struct ur_exp_external_mem_desc_t {
  ur_structure_type_t stype;
  const void *pNext;
} ur_exp_external_mem_desc_t;

/// `stype` is UR_STRUCTURE_TYPE_EXP_EXTERNAL_SEMAPHORE_DESC.
typedef struct ur_exp_external_semaphore_desc_t {
  ur_structure_type_t stype;
  const void *pNext;
} ur_exp_external_semaphore_desc_t;

/// `stype` is UR_STRUCTURE_TYPE_EXP_IMAGE_COPY_REGION.
typedef struct ur_exp_image_copy_region_t {
  ur_structure_type_t stype;
  const void *pNext;
  ur_rect_offset_t srcOffset;
  ur_rect_offset_t dstOffset;
  ur_rect_region_t copyExtent;
} ur_exp_image_copy_region_t;

/// Says where in the application the current call was made.
typedef ur_code_location_t (*ur_code_location_callback_t)(
    void *pUserData);

/// Receives one whole record, on the thread that logged it. The text lasts for the call.
typedef void (*ur_logger_callback_t)(
    ur_logger_level_t level,
    const char *pLoggerMsg,
    void *pUserData);

typedef void (*ur_context_extended_deleter_t)(
    void *pUserData);

typedef void (*ur_exp_enqueue_native_command_function_t)(
    ur_queue_handle_t hQueue,
    void *pUserData);

typedef void (*ur_event_callback_t)(
    ur_event_handle_t hEvent,
    ur_execution_info_t execStatus,
    void *pUserData);

typedef void (*ur_exp_command_buffer_native_command_function_t)(
    void *pUserData);

// ---- Loader

/// Makes an empty configuration for urLoaderInit.
UR_APIEXPORT ur_result_t UR_APICALL urLoaderConfigCreate(
    /* out */ ur_loader_config_handle_t *phLoaderConfig);

UR_APIEXPORT ur_result_t UR_APICALL urLoaderConfigRetain(
    ur_loader_config_handle_t hLoaderConfig);

UR_APIEXPORT ur_result_t UR_APICALL urLoaderConfigRelease(
    ur_loader_config_handle_t hLoaderConfig);

UR_APIEXPORT ur_result_t UR_APICALL urLoaderConfigGetInfo(
    ur_loader_config_handle_t hLoaderConfig,
    ur_loader_config_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

/// Asks for a layer by name. UR_LOADER_CONFIG_INFO_AVAILABLE_LAYERS lists the names.
UR_APIEXPORT ur_result_t UR_APICALL urLoaderConfigEnableLayer(
    ur_loader_config_handle_t hLoaderConfig,
    const char *pLayerName);

/// Gives tracing tools a way to ask where in the application a call was made.
UR_APIEXPORT ur_result_t UR_APICALL urLoaderConfigSetCodeLocationCallback(
    ur_loader_config_handle_t hLoaderConfig,
    ur_code_location_callback_t pfnCodeloc,
    /* may be null */ void *pUserData);

/// Replaces all adapters with one that does no work.
UR_APIEXPORT ur_result_t UR_APICALL urLoaderConfigSetMockingEnabled(
    ur_loader_config_handle_t hLoaderConfig,
    ur_bool_t enable);

/// Finds and opens the adapters. Calls nest, and only the outermost reads settings and the
/// configuration, which may be released afterwards.
UR_APIEXPORT ur_result_t UR_APICALL urLoaderInit(
    ur_device_init_flags_t device_flags,
    /* may be null */ ur_loader_config_handle_t hLoaderConfig);

/// Undoes one urLoaderInit. After the last, other calls return UNINITIALIZED.
UR_APIEXPORT ur_result_t UR_APICALL urLoaderTearDown(void);

// ---- Adapters

/// Lists the adapters, and retains each one that it writes out.
UR_APIEXPORT ur_result_t UR_APICALL urAdapterGet(
    uint32_t NumEntries,
    /* out, may be null */ ur_adapter_handle_t *phAdapters,
    /* out, may be null */ uint32_t *pNumAdapters);

UR_APIEXPORT ur_result_t UR_APICALL urAdapterRelease(
    ur_adapter_handle_t hAdapter);

UR_APIEXPORT ur_result_t UR_APICALL urAdapterRetain(
    ur_adapter_handle_t hAdapter);

/// Gives the message and driver code of the calling thread's latest failure. The text lasts until
/// that thread's next one.
UR_APIEXPORT ur_result_t UR_APICALL urAdapterGetLastError(
    ur_adapter_handle_t hAdapter,
    /* out */ const char **ppMessage,
    /* out */ int32_t *pError);

UR_APIEXPORT ur_result_t UR_APICALL urAdapterGetInfo(
    ur_adapter_handle_t hAdapter,
    ur_adapter_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

/// Sends the adapter's records of at least `level` to a function. It replaces the earlier one,
/// which is no longer running on other threads when this returns; null removes it.
UR_APIEXPORT ur_result_t UR_APICALL urAdapterSetLoggerCallback(
    ur_adapter_handle_t hAdapter,
    ur_logger_callback_t pfnLoggerCallback,
    /* may be null */ void *pUserData,
    ur_logger_level_t level);

/// Changes the least level that the callback receives.
UR_APIEXPORT ur_result_t UR_APICALL urAdapterSetLoggerCallbackLevel(
    ur_adapter_handle_t hAdapter,
    ur_logger_level_t level);

// ---- Platforms

/// Lists an adapter's platforms. With no driver or hardware the list is empty and the call
/// succeeds.
UR_APIEXPORT ur_result_t UR_APICALL urPlatformGet(
    ur_adapter_handle_t hAdapter,
    uint32_t NumEntries,
    /* out, may be null */ ur_platform_handle_t *phPlatforms,
    /* out, may be null */ uint32_t *pNumPlatforms);

UR_APIEXPORT ur_result_t UR_APICALL urPlatformGetInfo(
    ur_platform_handle_t hPlatform,
    ur_platform_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

/// Gives the version of this API that the adapter implements.
UR_APIEXPORT ur_result_t UR_APICALL urPlatformGetApiVersion(
    ur_platform_handle_t hPlatform,
    /* out */ ur_api_version_t *pVersion);

UR_APIEXPORT ur_result_t UR_APICALL urPlatformGetNativeHandle(
    ur_platform_handle_t hPlatform,
    /* out */ ur_native_handle_t *phNativePlatform);

/// Finds the platform that stands for a driver's handle.
UR_APIEXPORT ur_result_t UR_APICALL urPlatformCreateWithNativeHandle(
    ur_native_handle_t hNativePlatform,
    ur_adapter_handle_t hAdapter,
    /* may be null */ const ur_platform_native_properties_t *pProperties,
    /* out */ ur_platform_handle_t *phPlatform);

/// Translates one SYCL compiler flag into the driver's build option. The text is never freed.
UR_APIEXPORT ur_result_t UR_APICALL urPlatformGetBackendOption(
    ur_platform_handle_t hPlatform,
    const char *pFrontendOption,
    /* out */ const char **ppPlatformOption);

// ---- Devices

/// Lists a platform's root devices of one type. The handles are the same on every call.
UR_APIEXPORT ur_result_t UR_APICALL urDeviceGet(
    ur_platform_handle_t hPlatform,
    ur_device_type_t DeviceType,
    uint32_t NumEntries,
    /* out, may be null */ ur_device_handle_t *phDevices,
    /* out, may be null */ uint32_t *pNumDevices);

/// Like urDeviceGet, narrowed by ONEAPI_DEVICE_SELECTOR, which can also pick sub-devices.
UR_APIEXPORT ur_result_t UR_APICALL urDeviceGetSelected(
    ur_platform_handle_t hPlatform,
    ur_device_type_t DeviceType,
    uint32_t NumEntries,
    /* out, may be null */ ur_device_handle_t *phDevices,
    /* out, may be null */ uint32_t *pNumDevices);

UR_APIEXPORT ur_result_t UR_APICALL urDeviceGetInfo(
    ur_device_handle_t hDevice,
    ur_device_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

UR_APIEXPORT ur_result_t UR_APICALL urDeviceRetain(
    ur_device_handle_t hDevice);

/// Root devices live on whatever their count.
UR_APIEXPORT ur_result_t UR_APICALL urDeviceRelease(
    ur_device_handle_t hDevice);

/// Splits a device into sub-devices. The caller may fetch fewer than there are, and releases those
/// it fetched.
UR_APIEXPORT ur_result_t UR_APICALL urDevicePartition(
    ur_device_handle_t hDevice,
    const ur_device_partition_properties_t *pProperties,
    uint32_t NumDevices,
    /* out, may be null */ ur_device_handle_t *phSubDevices,
    /* out, may be null */ uint32_t *pNumDevicesRet);

/// Picks the index of the image that suits the device best, or gives INVALID_BINARY.
UR_APIEXPORT ur_result_t UR_APICALL urDeviceSelectBinary(
    ur_device_handle_t hDevice,
    const ur_device_binary_t *pBinaries,
    uint32_t NumBinaries,
    /* out */ uint32_t *pSelectedBinary);

UR_APIEXPORT ur_result_t UR_APICALL urDeviceGetNativeHandle(
    ur_device_handle_t hDevice,
    /* out */ ur_native_handle_t *phNativeDevice);

/// Finds or makes the device that stands for a driver's handle.
UR_APIEXPORT ur_result_t UR_APICALL urDeviceCreateWithNativeHandle(
    ur_native_handle_t hNativeDevice,
    ur_adapter_handle_t hAdapter,
    /* may be null */ const ur_device_native_properties_t *pProperties,
    /* out */ ur_device_handle_t *phDevice);

/// Reads the device's and the host's clock together, in nanoseconds. Event times are on the
/// device's.
UR_APIEXPORT ur_result_t UR_APICALL urDeviceGetGlobalTimestamps(
    ur_device_handle_t hDevice,
    /* out, may be null */ uint64_t *pDeviceTimestamp,
    /* out, may be null */ uint64_t *pHostTimestamp);

// ---- Contexts

UR_APIEXPORT ur_result_t UR_APICALL urContextCreate(
    uint32_t DeviceCount,
    const ur_device_handle_t *phDevices,
    /* may be null */ const ur_context_properties_t *pProperties,
    /* out */ ur_context_handle_t *phContext);

UR_APIEXPORT ur_result_t UR_APICALL urContextRetain(
    ur_context_handle_t hContext);

UR_APIEXPORT ur_result_t UR_APICALL urContextRelease(
    ur_context_handle_t hContext);

UR_APIEXPORT ur_result_t UR_APICALL urContextGetInfo(
    ur_context_handle_t hContext,
    ur_context_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

UR_APIEXPORT ur_result_t UR_APICALL urContextGetNativeHandle(
    ur_context_handle_t hContext,
    /* out */ ur_native_handle_t *phNativeContext);

/// Wraps a driver's context. Where the driver can list its devices, they may be left out.
UR_APIEXPORT ur_result_t UR_APICALL urContextCreateWithNativeHandle(
    ur_native_handle_t hNativeContext,
    ur_adapter_handle_t hAdapter,
    uint32_t numDevices,
    /* may be null */ const ur_device_handle_t *phDevices,
    /* may be null */ const ur_context_native_properties_t *pProperties,
    /* out */ ur_context_handle_t *phContext);

/// Adds a function to run just before the context is destroyed.
UR_APIEXPORT ur_result_t UR_APICALL urContextSetExtendedDeleter(
    ur_context_handle_t hContext,
    ur_context_extended_deleter_t pfnDeleter,
    /* may be null */ void *pUserData);

// ---- Buffers

UR_APIEXPORT ur_result_t UR_APICALL urMemBufferCreate(
    ur_context_handle_t hContext,
    ur_mem_flags_t flags,
    size_t size,
    /* may be null */ const ur_buffer_properties_t *pProperties,
    /* out */ ur_mem_handle_t *phBuffer);

UR_APIEXPORT ur_result_t UR_APICALL urMemRetain(
    ur_mem_handle_t hMem);

UR_APIEXPORT ur_result_t UR_APICALL urMemRelease(
    ur_mem_handle_t hMem);

/// Makes a sub-buffer that shares part of a buffer's storage. It may narrow the buffer's access,
/// never widen it.
UR_APIEXPORT ur_result_t UR_APICALL urMemBufferPartition(
    ur_mem_handle_t hBuffer,
    ur_mem_flags_t flags,
    ur_buffer_create_type_t bufferCreateType,
    const ur_buffer_region_t *pRegion,
    /* out */ ur_mem_handle_t *phMem);

/// Gives the driver's object, for one device where the driver keeps a copy for each.
UR_APIEXPORT ur_result_t UR_APICALL urMemGetNativeHandle(
    ur_mem_handle_t hMem,
    /* may be null */ ur_device_handle_t hDevice,
    /* out */ ur_native_handle_t *phNativeMem);

UR_APIEXPORT ur_result_t UR_APICALL urMemBufferCreateWithNativeHandle(
    ur_native_handle_t hNativeMem,
    ur_context_handle_t hContext,
    /* may be null */ const ur_mem_native_properties_t *pProperties,
    /* out */ ur_mem_handle_t *phMem);

UR_APIEXPORT ur_result_t UR_APICALL urMemGetInfo(
    ur_mem_handle_t hMemory,
    ur_mem_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

UR_APIEXPORT ur_result_t UR_APICALL urEnqueueMemBufferRead(
    ur_queue_handle_t hQueue,
    ur_mem_handle_t hBuffer,
    bool blockingRead,
    size_t offset,
    size_t size,
    void *pDst,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

UR_APIEXPORT ur_result_t UR_APICALL urEnqueueMemBufferWrite(
    ur_queue_handle_t hQueue,
    ur_mem_handle_t hBuffer,
    bool blockingWrite,
    size_t offset,
    size_t size,
    const void *pSrc,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// Reads a box. Widths and x are in bytes; a zero pitch means tightly packed.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueMemBufferReadRect(
    ur_queue_handle_t hQueue,
    ur_mem_handle_t hBuffer,
    bool blockingRead,
    ur_rect_offset_t bufferOrigin,
    ur_rect_offset_t hostOrigin,
    ur_rect_region_t region,
    size_t bufferRowPitch,
    size_t bufferSlicePitch,
    size_t hostRowPitch,
    size_t hostSlicePitch,
    void *pDst,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// Writes a box, laid out as for urEnqueueMemBufferReadRect.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueMemBufferWriteRect(
    ur_queue_handle_t hQueue,
    ur_mem_handle_t hBuffer,
    bool blockingWrite,
    ur_rect_offset_t bufferOrigin,
    ur_rect_offset_t hostOrigin,
    ur_rect_region_t region,
    size_t bufferRowPitch,
    size_t bufferSlicePitch,
    size_t hostRowPitch,
    size_t hostSlicePitch,
    void *pSrc,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

UR_APIEXPORT ur_result_t UR_APICALL urEnqueueMemBufferCopy(
    ur_queue_handle_t hQueue,
    ur_mem_handle_t hBufferSrc,
    ur_mem_handle_t hBufferDst,
    size_t srcOffset,
    size_t dstOffset,
    size_t size,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// Copies a box, laid out as for urEnqueueMemBufferReadRect.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueMemBufferCopyRect(
    ur_queue_handle_t hQueue,
    ur_mem_handle_t hBufferSrc,
    ur_mem_handle_t hBufferDst,
    ur_rect_offset_t srcOrigin,
    ur_rect_offset_t dstOrigin,
    ur_rect_region_t region,
    size_t srcRowPitch,
    size_t srcSlicePitch,
    size_t dstRowPitch,
    size_t dstSlicePitch,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// Repeats a pattern, which is copied before the call returns.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueMemBufferFill(
    ur_queue_handle_t hQueue,
    ur_mem_handle_t hBuffer,
    const void *pPattern,
    size_t patternSize,
    size_t offset,
    size_t size,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// Gives the host a view of a range, usable once the command completes.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueMemBufferMap(
    ur_queue_handle_t hQueue,
    ur_mem_handle_t hBuffer,
    bool blockingMap,
    ur_map_flags_t mapFlags,
    size_t offset,
    size_t size,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent,
    /* out */ void **ppRetMap);

/// Ends a mapping and publishes what the host wrote.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueMemUnmap(
    ur_queue_handle_t hQueue,
    ur_mem_handle_t hMem,
    void *pMappedPtr,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

// ---- Images

UR_APIEXPORT ur_result_t UR_APICALL urMemImageCreate(
    ur_context_handle_t hContext,
    ur_mem_flags_t flags,
    const ur_image_format_t *pImageFormat,
    const ur_image_desc_t *pImageDesc,
    /* may be null */ void *pHost,
    /* out */ ur_mem_handle_t *phMem);

UR_APIEXPORT ur_result_t UR_APICALL urMemImageCreateWithNativeHandle(
    ur_native_handle_t hNativeMem,
    ur_context_handle_t hContext,
    const ur_image_format_t *pImageFormat,
    const ur_image_desc_t *pImageDesc,
    /* may be null */ const ur_mem_native_properties_t *pProperties,
    /* out */ ur_mem_handle_t *phMem);

UR_APIEXPORT ur_result_t UR_APICALL urMemImageGetInfo(
    ur_mem_handle_t hMemory,
    ur_image_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

/// Origin and region are in pixels, pitches in bytes.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueMemImageRead(
    ur_queue_handle_t hQueue,
    ur_mem_handle_t hImage,
    bool blockingRead,
    ur_rect_offset_t origin,
    ur_rect_region_t region,
    size_t rowPitch,
    size_t slicePitch,
    void *pDst,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// Origin and region are in pixels, pitches in bytes.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueMemImageWrite(
    ur_queue_handle_t hQueue,
    ur_mem_handle_t hImage,
    bool blockingWrite,
    ur_rect_offset_t origin,
    ur_rect_region_t region,
    size_t rowPitch,
    size_t slicePitch,
    void *pSrc,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

UR_APIEXPORT ur_result_t UR_APICALL urEnqueueMemImageCopy(
    ur_queue_handle_t hQueue,
    ur_mem_handle_t hImageSrc,
    ur_mem_handle_t hImageDst,
    ur_rect_offset_t srcOrigin,
    ur_rect_offset_t dstOrigin,
    ur_rect_region_t region,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

// ---- Samplers

UR_APIEXPORT ur_result_t UR_APICALL urSamplerCreate(
    ur_context_handle_t hContext,
    const ur_sampler_desc_t *pDesc,
    /* out */ ur_sampler_handle_t *phSampler);

UR_APIEXPORT ur_result_t UR_APICALL urSamplerRetain(
    ur_sampler_handle_t hSampler);

UR_APIEXPORT ur_result_t UR_APICALL urSamplerRelease(
    ur_sampler_handle_t hSampler);

UR_APIEXPORT ur_result_t UR_APICALL urSamplerGetInfo(
    ur_sampler_handle_t hSampler,
    ur_sampler_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

UR_APIEXPORT ur_result_t UR_APICALL urSamplerGetNativeHandle(
    ur_sampler_handle_t hSampler,
    /* out */ ur_native_handle_t *phNativeSampler);

UR_APIEXPORT ur_result_t UR_APICALL urSamplerCreateWithNativeHandle(
    ur_native_handle_t hNativeSampler,
    ur_context_handle_t hContext,
    /* may be null */ const ur_sampler_native_properties_t *pProperties,
    /* out */ ur_sampler_handle_t *phSampler);

// ---- Unified shared memory

/// Allocates host memory that the context's devices can reach.
UR_APIEXPORT ur_result_t UR_APICALL urUSMHostAlloc(
    ur_context_handle_t hContext,
    /* may be null */ const ur_usm_desc_t *pUSMDesc,
    /* may be null */ ur_usm_pool_handle_t pool,
    size_t size,
    /* out */ void **ppMem);

/// Allocates memory on one device. The host reaches it only through copies.
UR_APIEXPORT ur_result_t UR_APICALL urUSMDeviceAlloc(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    /* may be null */ const ur_usm_desc_t *pUSMDesc,
    /* may be null */ ur_usm_pool_handle_t pool,
    size_t size,
    /* out */ void **ppMem);

/// Allocates memory that moves between the host and a device as they use it.
UR_APIEXPORT ur_result_t UR_APICALL urUSMSharedAlloc(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    /* may be null */ const ur_usm_desc_t *pUSMDesc,
    /* may be null */ ur_usm_pool_handle_t pool,
    size_t size,
    /* out */ void **ppMem);

/// Waits for enqueued commands that may use the memory, then frees it.
UR_APIEXPORT ur_result_t UR_APICALL urUSMFree(
    ur_context_handle_t hContext,
    void *pMem);

/// Describes the allocation that holds an address. Other addresses have type UNKNOWN.
UR_APIEXPORT ur_result_t UR_APICALL urUSMGetMemAllocInfo(
    ur_context_handle_t hContext,
    const void *pMem,
    ur_usm_alloc_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

/// Makes a pool that the allocation functions can draw from.
UR_APIEXPORT ur_result_t UR_APICALL urUSMPoolCreate(
    ur_context_handle_t hContext,
    ur_usm_pool_desc_t *pPoolDesc,
    /* out */ ur_usm_pool_handle_t *ppPool);

UR_APIEXPORT ur_result_t UR_APICALL urUSMPoolRetain(
    ur_usm_pool_handle_t pPool);

UR_APIEXPORT ur_result_t UR_APICALL urUSMPoolRelease(
    ur_usm_pool_handle_t pPool);

UR_APIEXPORT ur_result_t UR_APICALL urUSMPoolGetInfo(
    ur_usm_pool_handle_t hPool,
    ur_usm_pool_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

/// Repeats a pattern of any size, which is copied before the call returns.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueUSMFill(
    ur_queue_handle_t hQueue,
    void *pMem,
    size_t patternSize,
    const void *pPattern,
    size_t size,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// Copies between any kinds of USM and ordinary host memory.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueUSMMemcpy(
    ur_queue_handle_t hQueue,
    bool blocking,
    void *pDst,
    const void *pSrc,
    size_t size,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// A hint to move shared memory to the queue's device. It yields an event even if ignored.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueUSMPrefetch(
    ur_queue_handle_t hQueue,
    const void *pMem,
    size_t size,
    ur_usm_migration_flags_t flags,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// A hint on how shared memory will be used. It yields an event even if ignored.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueUSMAdvise(
    ur_queue_handle_t hQueue,
    const void *pMem,
    size_t size,
    ur_usm_advice_flags_t advice,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// Fills `height` rows of `width` bytes that start `pitch` bytes apart.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueUSMFill2D(
    ur_queue_handle_t hQueue,
    void *pMem,
    size_t pitch,
    size_t patternSize,
    const void *pPattern,
    size_t width,
    size_t height,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// Copies `height` rows of `width` bytes.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueUSMMemcpy2D(
    ur_queue_handle_t hQueue,
    bool blocking,
    void *pDst,
    size_t dstPitch,
    const void *pSrc,
    size_t srcPitch,
    size_t width,
    size_t height,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// Copies USM at once, with no queue.
UR_APIEXPORT ur_result_t UR_APICALL urUSMContextMemcpyExp(
    ur_context_handle_t hContext,
    void *pDst,
    const void *pSrc,
    size_t size);

/// Pins ordinary host memory so that copies from it are faster.
UR_APIEXPORT ur_result_t UR_APICALL urUSMImportExp(
    ur_context_handle_t hContext,
    void *pMem,
    size_t size);

/// Undoes urUSMImportExp.
UR_APIEXPORT ur_result_t UR_APICALL urUSMReleaseExp(
    ur_context_handle_t hContext,
    void *pMem);

// ---- Virtual and physical memory

/// Gives the unit in which addresses are reserved and mapped.
UR_APIEXPORT ur_result_t UR_APICALL urVirtualMemGranularityGetInfo(
    ur_context_handle_t hContext,
    /* may be null */ ur_device_handle_t hDevice,
    size_t allocationSize,
    ur_virtual_mem_granularity_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

/// Reserves an address range with no memory behind it. `pStart` is a wish.
UR_APIEXPORT ur_result_t UR_APICALL urVirtualMemReserve(
    ur_context_handle_t hContext,
    /* may be null */ const void *pStart,
    size_t size,
    /* out */ void **ppStart);

/// Gives back a reserved range.
UR_APIEXPORT ur_result_t UR_APICALL urVirtualMemFree(
    ur_context_handle_t hContext,
    const void *pStart,
    size_t size);

/// Puts physical memory behind a reserved range.
UR_APIEXPORT ur_result_t UR_APICALL urVirtualMemMap(
    ur_context_handle_t hContext,
    const void *pStart,
    size_t size,
    ur_physical_mem_handle_t hPhysicalMem,
    size_t offset,
    ur_virtual_mem_access_flags_t flags);

UR_APIEXPORT ur_result_t UR_APICALL urVirtualMemUnmap(
    ur_context_handle_t hContext,
    const void *pStart,
    size_t size);

UR_APIEXPORT ur_result_t UR_APICALL urVirtualMemSetAccess(
    ur_context_handle_t hContext,
    const void *pStart,
    size_t size,
    ur_virtual_mem_access_flags_t flags);

UR_APIEXPORT ur_result_t UR_APICALL urVirtualMemGetInfo(
    ur_context_handle_t hContext,
    const void *pStart,
    size_t size,
    ur_virtual_mem_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

/// Allocates device memory that has no address until it is mapped.
UR_APIEXPORT ur_result_t UR_APICALL urPhysicalMemCreate(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    size_t size,
    /* may be null */ const ur_physical_mem_properties_t *pProperties,
    /* out */ ur_physical_mem_handle_t *phPhysicalMem);

UR_APIEXPORT ur_result_t UR_APICALL urPhysicalMemRetain(
    ur_physical_mem_handle_t hPhysicalMem);

UR_APIEXPORT ur_result_t UR_APICALL urPhysicalMemRelease(
    ur_physical_mem_handle_t hPhysicalMem);

UR_APIEXPORT ur_result_t UR_APICALL urPhysicalMemGetInfo(
    ur_physical_mem_handle_t hPhysicalMem,
    ur_physical_mem_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

// ---- Programs

/// Makes a program from SPIR-V.
UR_APIEXPORT ur_result_t UR_APICALL urProgramCreateWithIL(
    ur_context_handle_t hContext,
    const void *pIL,
    size_t length,
    /* may be null */ const ur_program_properties_t *pProperties,
    /* out */ ur_program_handle_t *phProgram);

/// Makes a program from one native image for each device. It must still be built.
UR_APIEXPORT ur_result_t UR_APICALL urProgramCreateWithBinary(
    ur_context_handle_t hContext,
    uint32_t numDevices,
    ur_device_handle_t *phDevices,
    size_t *pLengths,
    const uint8_t **ppBinaries,
    /* may be null */ const ur_program_properties_t *pProperties,
    /* out */ ur_program_handle_t *phProgram);

/// Compiles and links for all the program's devices. After a failure the program still holds the
/// log.
UR_APIEXPORT ur_result_t UR_APICALL urProgramBuild(
    ur_context_handle_t hContext,
    ur_program_handle_t hProgram,
    /* may be null */ const char *pOptions);

/// Turns the program into an object for urProgramLink.
UR_APIEXPORT ur_result_t UR_APICALL urProgramCompile(
    ur_context_handle_t hContext,
    ur_program_handle_t hProgram,
    /* may be null */ const char *pOptions);

/// Links compiled programs into a new one. On failure the result is null or a program that holds
/// the log.
UR_APIEXPORT ur_result_t UR_APICALL urProgramLink(
    ur_context_handle_t hContext,
    uint32_t count,
    const ur_program_handle_t *phPrograms,
    /* may be null */ const char *pOptions,
    /* out */ ur_program_handle_t *phProgram);

UR_APIEXPORT ur_result_t UR_APICALL urProgramRetain(
    ur_program_handle_t hProgram);

UR_APIEXPORT ur_result_t UR_APICALL urProgramRelease(
    ur_program_handle_t hProgram);

/// Gives the device address of a function, for indirect calls.
UR_APIEXPORT ur_result_t UR_APICALL urProgramGetFunctionPointer(
    ur_device_handle_t hDevice,
    ur_program_handle_t hProgram,
    const char *pFunctionName,
    /* out */ void **ppFunctionPointer);

/// Gives the device address and size of a global variable.
UR_APIEXPORT ur_result_t UR_APICALL urProgramGetGlobalVariablePointer(
    ur_device_handle_t hDevice,
    ur_program_handle_t hProgram,
    const char *pGlobalVariableName,
    /* out, may be null */ size_t *pGlobalVariableSizeRet,
    /* out */ void **ppGlobalVariablePointerRet);

UR_APIEXPORT ur_result_t UR_APICALL urProgramGetInfo(
    ur_program_handle_t hProgram,
    ur_program_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

UR_APIEXPORT ur_result_t UR_APICALL urProgramGetBuildInfo(
    ur_program_handle_t hProgram,
    ur_device_handle_t hDevice,
    ur_program_build_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

/// Sets constants for the next build.
UR_APIEXPORT ur_result_t UR_APICALL urProgramSetSpecializationConstants(
    ur_program_handle_t hProgram,
    uint32_t count,
    const ur_specialization_constant_info_t *pSpecConstants);

UR_APIEXPORT ur_result_t UR_APICALL urProgramGetNativeHandle(
    ur_program_handle_t hProgram,
    /* out */ ur_native_handle_t *phNativeProgram);

UR_APIEXPORT ur_result_t UR_APICALL urProgramCreateWithNativeHandle(
    ur_native_handle_t hNativeProgram,
    ur_context_handle_t hContext,
    /* may be null */ const ur_program_native_properties_t *pProperties,
    /* out */ ur_program_handle_t *phProgram);

/// Writes `count` bytes into a program's global variable.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueDeviceGlobalVariableWrite(
    ur_queue_handle_t hQueue,
    ur_program_handle_t hProgram,
    const char *name,
    bool blockingWrite,
    size_t count,
    size_t offset,
    const void *pSrc,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// Reads `count` bytes from a program's global variable.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueDeviceGlobalVariableRead(
    ur_queue_handle_t hQueue,
    ur_program_handle_t hProgram,
    const char *name,
    bool blockingRead,
    size_t count,
    size_t offset,
    void *pDst,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// Reads from a pipe between an FPGA kernel and the host.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueReadHostPipe(
    ur_queue_handle_t hQueue,
    ur_program_handle_t hProgram,
    const char *pipe_symbol,
    bool blocking,
    void *pDst,
    size_t size,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// Writes to a pipe between the host and an FPGA kernel.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueWriteHostPipe(
    ur_queue_handle_t hQueue,
    ur_program_handle_t hProgram,
    const char *pipe_symbol,
    bool blocking,
    void *pSrc,
    size_t size,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// urProgramBuild for some of the program's devices.
UR_APIEXPORT ur_result_t UR_APICALL urProgramBuildExp(
    ur_program_handle_t hProgram,
    uint32_t numDevices,
    ur_device_handle_t *phDevices,
    /* may be null */ const char *pOptions);

/// urProgramCompile for some of the program's devices.
UR_APIEXPORT ur_result_t UR_APICALL urProgramCompileExp(
    ur_program_handle_t hProgram,
    uint32_t numDevices,
    ur_device_handle_t *phDevices,
    /* may be null */ const char *pOptions);

/// urProgramLink for some of the context's devices.
UR_APIEXPORT ur_result_t UR_APICALL urProgramLinkExp(
    ur_context_handle_t hContext,
    uint32_t numDevices,
    ur_device_handle_t *phDevices,
    uint32_t count,
    const ur_program_handle_t *phPrograms,
    /* may be null */ const char *pOptions,
    /* out */ ur_program_handle_t *phProgram);

// ---- Kernels

/// Looks a kernel up in a built program, which it keeps alive.
UR_APIEXPORT ur_result_t UR_APICALL urKernelCreate(
    ur_program_handle_t hProgram,
    const char *pKernelName,
    /* out */ ur_kernel_handle_t *phKernel);

/// Copies an argument's bytes. A launch uses the arguments as they stand when it is enqueued.
UR_APIEXPORT ur_result_t UR_APICALL urKernelSetArgValue(
    ur_kernel_handle_t hKernel,
    uint32_t argIndex,
    size_t argSize,
    /* may be null */ const ur_kernel_arg_value_properties_t *pProperties,
    const void *pArgValue);

/// Makes an argument a block of work-group local memory.
UR_APIEXPORT ur_result_t UR_APICALL urKernelSetArgLocal(
    ur_kernel_handle_t hKernel,
    uint32_t argIndex,
    size_t argSize,
    /* may be null */ const ur_kernel_arg_local_properties_t *pProperties);

UR_APIEXPORT ur_result_t UR_APICALL urKernelGetInfo(
    ur_kernel_handle_t hKernel,
    ur_kernel_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

UR_APIEXPORT ur_result_t UR_APICALL urKernelGetGroupInfo(
    ur_kernel_handle_t hKernel,
    ur_device_handle_t hDevice,
    ur_kernel_group_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

UR_APIEXPORT ur_result_t UR_APICALL urKernelGetSubGroupInfo(
    ur_kernel_handle_t hKernel,
    ur_device_handle_t hDevice,
    ur_kernel_sub_group_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

UR_APIEXPORT ur_result_t UR_APICALL urKernelRetain(
    ur_kernel_handle_t hKernel);

UR_APIEXPORT ur_result_t UR_APICALL urKernelRelease(
    ur_kernel_handle_t hKernel);

/// Passes a USM address: the pointer itself, which may be null.
UR_APIEXPORT ur_result_t UR_APICALL urKernelSetArgPointer(
    ur_kernel_handle_t hKernel,
    uint32_t argIndex,
    /* may be null */ const ur_kernel_arg_pointer_properties_t *pProperties,
    /* may be null */ const void *pArgValue);

/// Tells the driver about memory reached through other pointers, or about cache use.
UR_APIEXPORT ur_result_t UR_APICALL urKernelSetExecInfo(
    ur_kernel_handle_t hKernel,
    ur_kernel_exec_info_t propName,
    size_t propSize,
    /* may be null */ const ur_kernel_exec_info_properties_t *pProperties,
    const void *pPropValue);

UR_APIEXPORT ur_result_t UR_APICALL urKernelSetArgSampler(
    ur_kernel_handle_t hKernel,
    uint32_t argIndex,
    /* may be null */ const ur_kernel_arg_sampler_properties_t *pProperties,
    ur_sampler_handle_t hArgValue);

/// Passes a buffer or an image, or null.
UR_APIEXPORT ur_result_t UR_APICALL urKernelSetArgMemObj(
    ur_kernel_handle_t hKernel,
    uint32_t argIndex,
    /* may be null */ const ur_kernel_arg_mem_obj_properties_t *pProperties,
    /* may be null */ ur_mem_handle_t hArgValue);

/// For drivers that specialize a kernel after its program is built.
UR_APIEXPORT ur_result_t UR_APICALL urKernelSetSpecializationConstants(
    ur_kernel_handle_t hKernel,
    uint32_t count,
    const ur_specialization_constant_info_t *pSpecConstants);

UR_APIEXPORT ur_result_t UR_APICALL urKernelGetNativeHandle(
    ur_kernel_handle_t hKernel,
    /* out */ ur_native_handle_t *phNativeKernel);

UR_APIEXPORT ur_result_t UR_APICALL urKernelCreateWithNativeHandle(
    ur_native_handle_t hNativeKernel,
    ur_context_handle_t hContext,
    /* may be null */ ur_program_handle_t hProgram,
    /* may be null */ const ur_kernel_native_properties_t *pProperties,
    /* out */ ur_kernel_handle_t *phKernel);

/// Gives a good work-group size for a global size.
UR_APIEXPORT ur_result_t UR_APICALL urKernelGetSuggestedLocalWorkSize(
    ur_kernel_handle_t hKernel,
    ur_queue_handle_t hQueue,
    uint32_t numWorkDim,
    const size_t *pGlobalWorkOffset,
    const size_t *pGlobalWorkSize,
    /* out */ size_t *pSuggestedLocalWorkSize);

/// Gives the most work-groups that can all run at once.
UR_APIEXPORT ur_result_t UR_APICALL urKernelSuggestMaxCooperativeGroupCount(
    ur_kernel_handle_t hKernel,
    ur_device_handle_t hDevice,
    uint32_t workDim,
    const size_t *pLocalWorkSize,
    size_t dynamicSharedMemorySize,
    /* out */ uint32_t *pGroupCountRet);

/// Runs a kernel. A null local size takes the kernel's required size, else the driver's choice. An
/// empty range only orders events.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueKernelLaunch(
    ur_queue_handle_t hQueue,
    ur_kernel_handle_t hKernel,
    uint32_t workDim,
    /* may be null */ const size_t *pGlobalWorkOffset,
    const size_t *pGlobalWorkSize,
    /* may be null */ const size_t *pLocalWorkSize,
    uint32_t numPropsInLaunchPropList,
    /* may be null */ const ur_kernel_launch_property_t *launchPropList,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

// ---- Queues

UR_APIEXPORT ur_result_t UR_APICALL urQueueGetInfo(
    ur_queue_handle_t hQueue,
    ur_queue_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

/// Makes a queue, in order unless a flag says otherwise.
UR_APIEXPORT ur_result_t UR_APICALL urQueueCreate(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    /* may be null */ const ur_queue_properties_t *pProperties,
    /* out */ ur_queue_handle_t *phQueue);

UR_APIEXPORT ur_result_t UR_APICALL urQueueRetain(
    ur_queue_handle_t hQueue);

/// Commands that are still pending run to their end.
UR_APIEXPORT ur_result_t UR_APICALL urQueueRelease(
    ur_queue_handle_t hQueue);

UR_APIEXPORT ur_result_t UR_APICALL urQueueGetNativeHandle(
    ur_queue_handle_t hQueue,
    /* may be null */ ur_queue_native_desc_t *pDesc,
    /* out */ ur_native_handle_t *phNativeQueue);

UR_APIEXPORT ur_result_t UR_APICALL urQueueCreateWithNativeHandle(
    ur_native_handle_t hNativeQueue,
    ur_context_handle_t hContext,
    /* may be null */ ur_device_handle_t hDevice,
    /* may be null */ const ur_queue_native_properties_t *pProperties,
    /* out */ ur_queue_handle_t *phQueue);

/// Waits for every command enqueued so far.
UR_APIEXPORT ur_result_t UR_APICALL urQueueFinish(
    ur_queue_handle_t hQueue);

/// Hands the enqueued commands to the device without waiting for them.
UR_APIEXPORT ur_result_t UR_APICALL urQueueFlush(
    ur_queue_handle_t hQueue);

/// Completes after the listed events, or after all earlier commands if there are none.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueEventsWait(
    ur_queue_handle_t hQueue,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// Like urEnqueueEventsWait, and holds back all later commands too.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueEventsWaitWithBarrier(
    ur_queue_handle_t hQueue,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// Yields an event with profiling times, on any queue.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueTimestampRecordingExp(
    ur_queue_handle_t hQueue,
    bool blocking,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out */ ur_event_handle_t *phEvent);

/// urEnqueueEventsWaitWithBarrier with hints.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueEventsWaitWithBarrierExt(
    ur_queue_handle_t hQueue,
    /* may be null */ const ur_exp_enqueue_ext_properties_t *pProperties,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// Calls a function that enqueues through the driver's own API, and orders that work like any
/// command.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueNativeCommandExp(
    ur_queue_handle_t hQueue,
    ur_exp_enqueue_native_command_function_t pfnNativeEnqueue,
    /* may be null */ void *data,
    uint32_t numMemsInMemList,
    /* may be null */ const ur_mem_handle_t *phMemList,
    /* may be null */ const ur_exp_enqueue_native_command_properties_t *pProperties,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

// ---- Events

UR_APIEXPORT ur_result_t UR_APICALL urEventGetInfo(
    ur_event_handle_t hEvent,
    ur_event_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

/// Gives a command's times in nanoseconds. Its queue must have profiling on.
UR_APIEXPORT ur_result_t UR_APICALL urEventGetProfilingInfo(
    ur_event_handle_t hEvent,
    ur_profiling_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

/// Waits for events, of any contexts, and for their completion callbacks.
UR_APIEXPORT ur_result_t UR_APICALL urEventWait(
    uint32_t numEvents,
    const ur_event_handle_t *phEventWaitList);

UR_APIEXPORT ur_result_t UR_APICALL urEventRetain(
    ur_event_handle_t hEvent);

UR_APIEXPORT ur_result_t UR_APICALL urEventRelease(
    ur_event_handle_t hEvent);

UR_APIEXPORT ur_result_t UR_APICALL urEventGetNativeHandle(
    ur_event_handle_t hEvent,
    /* out */ ur_native_handle_t *phNativeEvent);

UR_APIEXPORT ur_result_t UR_APICALL urEventCreateWithNativeHandle(
    ur_native_handle_t hNativeEvent,
    ur_context_handle_t hContext,
    /* may be null */ const ur_event_native_properties_t *pProperties,
    /* out */ ur_event_handle_t *phEvent);

/// Has a function called once, on any thread, when the command reaches or passes a state.
UR_APIEXPORT ur_result_t UR_APICALL urEventSetCallback(
    ur_event_handle_t hEvent,
    ur_execution_info_t execStatus,
    ur_event_callback_t pfnNotify,
    /* may be null */ void *pUserData);

// ---- Queue-ordered allocation

/// Gives an address at once; the memory is usable when the command completes.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueUSMDeviceAllocExp(
    ur_queue_handle_t hQueue,
    /* may be null */ ur_usm_pool_handle_t pPool,
    const size_t size,
    /* may be null */ const ur_exp_async_usm_alloc_properties_t *pProperties,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out */ void **ppMem,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// As urEnqueueUSMDeviceAllocExp, for shared memory.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueUSMSharedAllocExp(
    ur_queue_handle_t hQueue,
    /* may be null */ ur_usm_pool_handle_t pPool,
    const size_t size,
    /* may be null */ const ur_exp_async_usm_alloc_properties_t *pProperties,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out */ void **ppMem,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// As urEnqueueUSMDeviceAllocExp, for host memory.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueUSMHostAllocExp(
    ur_queue_handle_t hQueue,
    /* may be null */ ur_usm_pool_handle_t pPool,
    const size_t size,
    /* may be null */ const ur_exp_async_usm_alloc_properties_t *pProperties,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out */ void **ppMem,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// Returns memory to its pool in queue order.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueUSMFreeExp(
    ur_queue_handle_t hQueue,
    /* may be null */ ur_usm_pool_handle_t pPool,
    void *pMem,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// Makes a pool for one device's queue-ordered allocations.
UR_APIEXPORT ur_result_t UR_APICALL urUSMPoolCreateExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    ur_usm_pool_desc_t *pPoolDesc,
    /* out */ ur_usm_pool_handle_t *pPool);

UR_APIEXPORT ur_result_t UR_APICALL urUSMPoolDestroyExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    ur_usm_pool_handle_t hPool);

UR_APIEXPORT ur_result_t UR_APICALL urUSMPoolGetDefaultDevicePoolExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    /* out */ ur_usm_pool_handle_t *pPool);

UR_APIEXPORT ur_result_t UR_APICALL urUSMPoolGetInfoExp(
    ur_usm_pool_handle_t hPool,
    ur_usm_pool_info_t propName,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

UR_APIEXPORT ur_result_t UR_APICALL urUSMPoolSetInfoExp(
    ur_usm_pool_handle_t hPool,
    ur_usm_pool_info_t propName,
    void *pPropValue,
    size_t propSize);

/// Chooses the pool that serves a device when a call names none.
UR_APIEXPORT ur_result_t UR_APICALL urUSMPoolSetDevicePoolExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    ur_usm_pool_handle_t hPool);

UR_APIEXPORT ur_result_t UR_APICALL urUSMPoolGetDevicePoolExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    /* out */ ur_usm_pool_handle_t *pPool);

/// Gives idle memory back to the driver, down to a size.
UR_APIEXPORT ur_result_t UR_APICALL urUSMPoolTrimToExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    ur_usm_pool_handle_t hPool,
    size_t minBytesToKeep);

// ---- Command buffers

/// Starts a recording that can be enqueued many times.
UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferCreateExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    const ur_exp_command_buffer_desc_t *pCommandBufferDesc,
    /* out */ ur_exp_command_buffer_handle_t *phCommandBuffer);

UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferRetainExp(
    ur_exp_command_buffer_handle_t hCommandBuffer);

UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferReleaseExp(
    ur_exp_command_buffer_handle_t hCommandBuffer);

/// Ends the recording, so that it can be enqueued.
UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferFinalizeExp(
    ur_exp_command_buffer_handle_t hCommandBuffer);

/// Records a launch with the kernel's present arguments. An update may switch to one of the
/// alternatives.
UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferAppendKernelLaunchExp(
    ur_exp_command_buffer_handle_t hCommandBuffer,
    ur_kernel_handle_t hKernel,
    uint32_t workDim,
    const size_t *pGlobalWorkOffset,
    const size_t *pGlobalWorkSize,
    /* may be null */ const size_t *pLocalWorkSize,
    uint32_t numKernelAlternatives,
    /* may be null */ ur_kernel_handle_t *phKernelAlternatives,
    uint32_t numSyncPointsInWaitList,
    /* may be null */ const ur_exp_command_buffer_sync_point_t *pSyncPointWaitList,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_exp_command_buffer_sync_point_t *pSyncPoint,
    /* out, may be null */ ur_event_handle_t *phEvent,
    /* out, may be null */ ur_exp_command_buffer_command_handle_t *phCommand);

UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferAppendUSMMemcpyExp(
    ur_exp_command_buffer_handle_t hCommandBuffer,
    void *pDst,
    const void *pSrc,
    size_t size,
    uint32_t numSyncPointsInWaitList,
    /* may be null */ const ur_exp_command_buffer_sync_point_t *pSyncPointWaitList,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_exp_command_buffer_sync_point_t *pSyncPoint,
    /* out, may be null */ ur_event_handle_t *phEvent,
    /* out, may be null */ ur_exp_command_buffer_command_handle_t *phCommand);

UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferAppendUSMFillExp(
    ur_exp_command_buffer_handle_t hCommandBuffer,
    void *pMemory,
    const void *pPattern,
    size_t patternSize,
    size_t size,
    uint32_t numSyncPointsInWaitList,
    /* may be null */ const ur_exp_command_buffer_sync_point_t *pSyncPointWaitList,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_exp_command_buffer_sync_point_t *pSyncPoint,
    /* out, may be null */ ur_event_handle_t *phEvent,
    /* out, may be null */ ur_exp_command_buffer_command_handle_t *phCommand);

UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferAppendMemBufferCopyExp(
    ur_exp_command_buffer_handle_t hCommandBuffer,
    ur_mem_handle_t hSrcMem,
    ur_mem_handle_t hDstMem,
    size_t srcOffset,
    size_t dstOffset,
    size_t size,
    uint32_t numSyncPointsInWaitList,
    /* may be null */ const ur_exp_command_buffer_sync_point_t *pSyncPointWaitList,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_exp_command_buffer_sync_point_t *pSyncPoint,
    /* out, may be null */ ur_event_handle_t *phEvent,
    /* out, may be null */ ur_exp_command_buffer_command_handle_t *phCommand);

UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferAppendMemBufferWriteExp(
    ur_exp_command_buffer_handle_t hCommandBuffer,
    ur_mem_handle_t hBuffer,
    size_t offset,
    size_t size,
    const void *pSrc,
    uint32_t numSyncPointsInWaitList,
    /* may be null */ const ur_exp_command_buffer_sync_point_t *pSyncPointWaitList,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_exp_command_buffer_sync_point_t *pSyncPoint,
    /* out, may be null */ ur_event_handle_t *phEvent,
    /* out, may be null */ ur_exp_command_buffer_command_handle_t *phCommand);

UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferAppendMemBufferReadExp(
    ur_exp_command_buffer_handle_t hCommandBuffer,
    ur_mem_handle_t hBuffer,
    size_t offset,
    size_t size,
    void *pDst,
    uint32_t numSyncPointsInWaitList,
    /* may be null */ const ur_exp_command_buffer_sync_point_t *pSyncPointWaitList,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_exp_command_buffer_sync_point_t *pSyncPoint,
    /* out, may be null */ ur_event_handle_t *phEvent,
    /* out, may be null */ ur_exp_command_buffer_command_handle_t *phCommand);

UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferAppendMemBufferCopyRectExp(
    ur_exp_command_buffer_handle_t hCommandBuffer,
    ur_mem_handle_t hSrcMem,
    ur_mem_handle_t hDstMem,
    ur_rect_offset_t srcOrigin,
    ur_rect_offset_t dstOrigin,
    ur_rect_region_t region,
    size_t srcRowPitch,
    size_t srcSlicePitch,
    size_t dstRowPitch,
    size_t dstSlicePitch,
    uint32_t numSyncPointsInWaitList,
    /* may be null */ const ur_exp_command_buffer_sync_point_t *pSyncPointWaitList,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_exp_command_buffer_sync_point_t *pSyncPoint,
    /* out, may be null */ ur_event_handle_t *phEvent,
    /* out, may be null */ ur_exp_command_buffer_command_handle_t *phCommand);

UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferAppendMemBufferWriteRectExp(
    ur_exp_command_buffer_handle_t hCommandBuffer,
    ur_mem_handle_t hBuffer,
    ur_rect_offset_t bufferOffset,
    ur_rect_offset_t hostOffset,
    ur_rect_region_t region,
    size_t bufferRowPitch,
    size_t bufferSlicePitch,
    size_t hostRowPitch,
    size_t hostSlicePitch,
    void *pSrc,
    uint32_t numSyncPointsInWaitList,
    /* may be null */ const ur_exp_command_buffer_sync_point_t *pSyncPointWaitList,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_exp_command_buffer_sync_point_t *pSyncPoint,
    /* out, may be null */ ur_event_handle_t *phEvent,
    /* out, may be null */ ur_exp_command_buffer_command_handle_t *phCommand);

UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferAppendMemBufferReadRectExp(
    ur_exp_command_buffer_handle_t hCommandBuffer,
    ur_mem_handle_t hBuffer,
    ur_rect_offset_t bufferOffset,
    ur_rect_offset_t hostOffset,
    ur_rect_region_t region,
    size_t bufferRowPitch,
    size_t bufferSlicePitch,
    size_t hostRowPitch,
    size_t hostSlicePitch,
    void *pDst,
    uint32_t numSyncPointsInWaitList,
    /* may be null */ const ur_exp_command_buffer_sync_point_t *pSyncPointWaitList,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_exp_command_buffer_sync_point_t *pSyncPoint,
    /* out, may be null */ ur_event_handle_t *phEvent,
    /* out, may be null */ ur_exp_command_buffer_command_handle_t *phCommand);

UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferAppendMemBufferFillExp(
    ur_exp_command_buffer_handle_t hCommandBuffer,
    ur_mem_handle_t hBuffer,
    const void *pPattern,
    size_t patternSize,
    size_t offset,
    size_t size,
    uint32_t numSyncPointsInWaitList,
    /* may be null */ const ur_exp_command_buffer_sync_point_t *pSyncPointWaitList,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_exp_command_buffer_sync_point_t *pSyncPoint,
    /* out, may be null */ ur_event_handle_t *phEvent,
    /* out, may be null */ ur_exp_command_buffer_command_handle_t *phCommand);

UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferAppendUSMPrefetchExp(
    ur_exp_command_buffer_handle_t hCommandBuffer,
    const void *pMemory,
    size_t size,
    ur_usm_migration_flags_t flags,
    uint32_t numSyncPointsInWaitList,
    /* may be null */ const ur_exp_command_buffer_sync_point_t *pSyncPointWaitList,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_exp_command_buffer_sync_point_t *pSyncPoint,
    /* out, may be null */ ur_event_handle_t *phEvent,
    /* out, may be null */ ur_exp_command_buffer_command_handle_t *phCommand);

UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferAppendUSMAdviseExp(
    ur_exp_command_buffer_handle_t hCommandBuffer,
    const void *pMemory,
    size_t size,
    ur_usm_advice_flags_t advice,
    uint32_t numSyncPointsInWaitList,
    /* may be null */ const ur_exp_command_buffer_sync_point_t *pSyncPointWaitList,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_exp_command_buffer_sync_point_t *pSyncPoint,
    /* out, may be null */ ur_event_handle_t *phEvent,
    /* out, may be null */ ur_exp_command_buffer_command_handle_t *phCommand);

/// Records whatever the function adds through the driver's own API.
UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferAppendNativeCommandExp(
    ur_exp_command_buffer_handle_t hCommandBuffer,
    ur_exp_command_buffer_native_command_function_t pfnNativeCommand,
    /* may be null */ void *pData,
    /* may be null */ ur_exp_command_buffer_handle_t hChildCommandBuffer,
    uint32_t numSyncPointsInWaitList,
    /* may be null */ const ur_exp_command_buffer_sync_point_t *pSyncPointWaitList,
    /* out, may be null */ ur_exp_command_buffer_sync_point_t *pSyncPoint);

/// Runs a finalized command buffer. Its submissions never overlap, even across queues.
UR_APIEXPORT ur_result_t UR_APICALL urEnqueueCommandBufferExp(
    ur_queue_handle_t hQueue,
    ur_exp_command_buffer_handle_t hCommandBuffer,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

/// Changes recorded launches for later submissions.
UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferUpdateKernelLaunchExp(
    ur_exp_command_buffer_handle_t hCommandBuffer,
    uint32_t numKernelUpdates,
    const ur_exp_command_buffer_update_kernel_launch_desc_t *pUpdateKernelLaunch);

/// Gives a recorded command a new event to signal.
UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferUpdateSignalEventExp(
    ur_exp_command_buffer_command_handle_t hCommand,
    /* out */ ur_event_handle_t *phSignalEvent);

/// Replaces the events that a recorded command waits for.
UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferUpdateWaitEventsExp(
    ur_exp_command_buffer_command_handle_t hCommand,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList);

UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferGetInfoExp(
    ur_exp_command_buffer_handle_t hCommandBuffer,
    ur_exp_command_buffer_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

UR_APIEXPORT ur_result_t UR_APICALL urCommandBufferGetNativeHandleExp(
    ur_exp_command_buffer_handle_t hCommandBuffer,
    /* out */ ur_native_handle_t *phNativeCommandBuffer);

// ---- Peer access

/// Lets kernels on `commandDevice` use the USM of `peerDevice`.
UR_APIEXPORT ur_result_t UR_APICALL urUsmP2PEnablePeerAccessExp(
    ur_device_handle_t commandDevice,
    ur_device_handle_t peerDevice);

UR_APIEXPORT ur_result_t UR_APICALL urUsmP2PDisablePeerAccessExp(
    ur_device_handle_t commandDevice,
    ur_device_handle_t peerDevice);

UR_APIEXPORT ur_result_t UR_APICALL urUsmP2PPeerAccessGetInfoExp(
    ur_device_handle_t commandDevice,
    ur_device_handle_t peerDevice,
    ur_exp_peer_info_t propName,
    size_t propSize,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

// ---- Bindless images and external memory

/// Allocates rows padded as the device's images need.
UR_APIEXPORT ur_result_t UR_APICALL urUSMPitchedAllocExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    /* may be null */ const ur_usm_desc_t *pUSMDesc,
    /* may be null */ ur_usm_pool_handle_t pool,
    size_t widthInBytes,
    size_t height,
    size_t elementSizeBytes,
    /* out */ void **ppMem,
    /* out */ size_t *pResultPitch);

UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesUnsampledImageHandleDestroyExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    ur_exp_image_native_handle_t hImage);

UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesSampledImageHandleDestroyExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    ur_exp_image_native_handle_t hImage);

/// Allocates an image's storage. Handles for kernels are made from it separately.
UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesImageAllocateExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    const ur_image_format_t *pImageFormat,
    const ur_image_desc_t *pImageDesc,
    /* out */ ur_exp_image_mem_native_handle_t *phImageMem);

UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesImageFreeExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    ur_exp_image_mem_native_handle_t hImageMem);

UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesUnsampledImageCreateExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    ur_exp_image_mem_native_handle_t hImageMem,
    const ur_image_format_t *pImageFormat,
    const ur_image_desc_t *pImageDesc,
    /* out */ ur_exp_image_native_handle_t *phImage);

UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesSampledImageCreateExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    ur_exp_image_mem_native_handle_t hImageMem,
    const ur_image_format_t *pImageFormat,
    const ur_image_desc_t *pImageDesc,
    const ur_sampler_desc_t *pSamplerDesc,
    /* out */ ur_exp_image_native_handle_t *phImage);

UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesImageCopyExp(
    ur_queue_handle_t hQueue,
    const void *pSrc,
    void *pDst,
    const ur_image_desc_t *pSrcImageDesc,
    const ur_image_desc_t *pDstImageDesc,
    const ur_image_format_t *pSrcImageFormat,
    const ur_image_format_t *pDstImageFormat,
    ur_exp_image_copy_region_t *pCopyRegion,
    ur_exp_image_copy_flags_t imageCopyFlags,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesImageGetInfoExp(
    ur_context_handle_t hContext,
    ur_exp_image_mem_native_handle_t hImageMem,
    ur_image_info_t propName,
    /* out, may be null */ void *pPropValue,
    /* out, may be null */ size_t *pPropSizeRet);

UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesGetImageMemoryHandleTypeSupportExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    const ur_image_desc_t *pImageDesc,
    const ur_image_format_t *pImageFormat,
    ur_exp_image_mem_type_t imageMemHandleType,
    /* out */ ur_bool_t *pSupportedRet);

UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesGetImageUnsampledHandleSupportExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    const ur_image_desc_t *pImageDesc,
    const ur_image_format_t *pImageFormat,
    ur_exp_image_mem_type_t imageMemHandleType,
    /* out */ ur_bool_t *pSupportedRet);

UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesGetImageSampledHandleSupportExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    const ur_image_desc_t *pImageDesc,
    const ur_image_format_t *pImageFormat,
    ur_exp_image_mem_type_t imageMemHandleType,
    /* out */ ur_bool_t *pSupportedRet);

UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesMipmapGetLevelExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    ur_exp_image_mem_native_handle_t hImageMem,
    uint32_t mipmapLevel,
    /* out */ ur_exp_image_mem_native_handle_t *phImageMem);

UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesMipmapFreeExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    ur_exp_image_mem_native_handle_t hMem);

/// Takes in memory that another API, such as Vulkan, exported.
UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesImportExternalMemoryExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    size_t size,
    ur_exp_external_mem_type_t memHandleType,
    ur_exp_external_mem_desc_t *pExternalMemDesc,
    /* out */ ur_exp_external_mem_handle_t *phExternalMem);

/// Views imported memory as image storage.
UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesMapExternalArrayExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    const ur_image_format_t *pImageFormat,
    const ur_image_desc_t *pImageDesc,
    ur_exp_external_mem_handle_t hExternalMem,
    /* out */ ur_exp_image_mem_native_handle_t *phImageMem);

/// Views imported memory as a device pointer.
UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesMapExternalLinearMemoryExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    uint64_t offset,
    uint64_t size,
    ur_exp_external_mem_handle_t hExternalMem,
    /* out */ void **ppRetMem);

UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesReleaseExternalMemoryExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    ur_exp_external_mem_handle_t hExternalMem);

UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesFreeMappedLinearMemoryExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    void *pMem);

UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesSupportsImportingHandleTypeExp(
    ur_device_handle_t hDevice,
    ur_exp_external_mem_type_t memHandleType,
    /* out */ ur_bool_t *pSupportedRet);

UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesImportExternalSemaphoreExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    ur_exp_external_semaphore_type_t semHandleType,
    ur_exp_external_semaphore_desc_t *pExternalSemaphoreDesc,
    /* out */ ur_exp_external_semaphore_handle_t *phExternalSemaphore);

UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesReleaseExternalSemaphoreExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    ur_exp_external_semaphore_handle_t hExternalSemaphore);

UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesWaitExternalSemaphoreExp(
    ur_queue_handle_t hQueue,
    ur_exp_external_semaphore_handle_t hSemaphore,
    bool hasWaitValue,
    uint64_t waitValue,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

UR_APIEXPORT ur_result_t UR_APICALL urBindlessImagesSignalExternalSemaphoreExp(
    ur_queue_handle_t hQueue,
    ur_exp_external_semaphore_handle_t hSemaphore,
    bool hasSignalValue,
    uint64_t signalValue,
    uint32_t numEventsInWaitList,
    /* may be null */ const ur_event_handle_t *phEventWaitList,
    /* out, may be null */ ur_event_handle_t *phEvent);

// ---- Memory export

UR_APIEXPORT ur_result_t UR_APICALL urMemoryExportAllocExportableMemoryExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    size_t alignment,
    size_t size,
    ur_exp_external_mem_type_t handleTypeToExport,
    /* out */ void **ppMem);

UR_APIEXPORT ur_result_t UR_APICALL urMemoryExportFreeExportableMemoryExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    void *pMem);

/// Gives an operating-system handle by which another API can import the memory.
UR_APIEXPORT ur_result_t UR_APICALL urMemoryExportExportMemoryHandleExp(
    ur_context_handle_t hContext,
    ur_device_handle_t hDevice,
    ur_exp_external_mem_type_t handleTypeToExport,
    void *pMem,
    /* out */ void *pMemHandleRet);

// ---- Parameter packs: a pointer to each argument of a call, as tracing tools receive them

typedef struct ur_loader_config_create_params_t {
  ur_loader_config_handle_t **pphLoaderConfig;
} ur_loader_config_create_params_t;

typedef struct ur_loader_config_retain_params_t {
  ur_loader_config_handle_t *phLoaderConfig;
} ur_loader_config_retain_params_t;

typedef struct ur_loader_config_release_params_t {
  ur_loader_config_handle_t *phLoaderConfig;
} ur_loader_config_release_params_t;

typedef struct ur_loader_config_get_info_params_t {
  ur_loader_config_handle_t *phLoaderConfig;
  ur_loader_config_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_loader_config_get_info_params_t;

typedef struct ur_loader_config_enable_layer_params_t {
  ur_loader_config_handle_t *phLoaderConfig;
  const char **ppLayerName;
} ur_loader_config_enable_layer_params_t;

typedef struct ur_loader_config_set_code_location_callback_params_t {
  ur_loader_config_handle_t *phLoaderConfig;
  ur_code_location_callback_t *ppfnCodeloc;
  void **ppUserData;
} ur_loader_config_set_code_location_callback_params_t;

typedef struct ur_loader_config_set_mocking_enabled_params_t {
  ur_loader_config_handle_t *phLoaderConfig;
  ur_bool_t *penable;
} ur_loader_config_set_mocking_enabled_params_t;

typedef struct ur_loader_init_params_t {
  ur_device_init_flags_t *pdevice_flags;
  ur_loader_config_handle_t *phLoaderConfig;
} ur_loader_init_params_t;

typedef struct ur_adapter_get_params_t {
  uint32_t *pNumEntries;
  ur_adapter_handle_t **pphAdapters;
  uint32_t **ppNumAdapters;
} ur_adapter_get_params_t;

typedef struct ur_adapter_release_params_t {
  ur_adapter_handle_t *phAdapter;
} ur_adapter_release_params_t;

typedef struct ur_adapter_retain_params_t {
  ur_adapter_handle_t *phAdapter;
} ur_adapter_retain_params_t;

typedef struct ur_adapter_get_last_error_params_t {
  ur_adapter_handle_t *phAdapter;
  const char ***pppMessage;
  int32_t **ppError;
} ur_adapter_get_last_error_params_t;

typedef struct ur_adapter_get_info_params_t {
  ur_adapter_handle_t *phAdapter;
  ur_adapter_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_adapter_get_info_params_t;

typedef struct ur_adapter_set_logger_callback_params_t {
  ur_adapter_handle_t *phAdapter;
  ur_logger_callback_t *ppfnLoggerCallback;
  void **ppUserData;
  ur_logger_level_t *plevel;
} ur_adapter_set_logger_callback_params_t;

typedef struct ur_adapter_set_logger_callback_level_params_t {
  ur_adapter_handle_t *phAdapter;
  ur_logger_level_t *plevel;
} ur_adapter_set_logger_callback_level_params_t;

typedef struct ur_platform_get_params_t {
  ur_adapter_handle_t *phAdapter;
  uint32_t *pNumEntries;
  ur_platform_handle_t **pphPlatforms;
  uint32_t **ppNumPlatforms;
} ur_platform_get_params_t;

typedef struct ur_platform_get_info_params_t {
  ur_platform_handle_t *phPlatform;
  ur_platform_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_platform_get_info_params_t;

typedef struct ur_platform_get_api_version_params_t {
  ur_platform_handle_t *phPlatform;
  ur_api_version_t **ppVersion;
} ur_platform_get_api_version_params_t;

typedef struct ur_platform_get_native_handle_params_t {
  ur_platform_handle_t *phPlatform;
  ur_native_handle_t **pphNativePlatform;
} ur_platform_get_native_handle_params_t;

typedef struct ur_platform_create_with_native_handle_params_t {
  ur_native_handle_t *phNativePlatform;
  ur_adapter_handle_t *phAdapter;
  const ur_platform_native_properties_t **ppProperties;
  ur_platform_handle_t **pphPlatform;
} ur_platform_create_with_native_handle_params_t;

typedef struct ur_platform_get_backend_option_params_t {
  ur_platform_handle_t *phPlatform;
  const char **ppFrontendOption;
  const char ***pppPlatformOption;
} ur_platform_get_backend_option_params_t;

typedef struct ur_device_get_params_t {
  ur_platform_handle_t *phPlatform;
  ur_device_type_t *pDeviceType;
  uint32_t *pNumEntries;
  ur_device_handle_t **pphDevices;
  uint32_t **ppNumDevices;
} ur_device_get_params_t;

typedef struct ur_device_get_selected_params_t {
  ur_platform_handle_t *phPlatform;
  ur_device_type_t *pDeviceType;
  uint32_t *pNumEntries;
  ur_device_handle_t **pphDevices;
  uint32_t **ppNumDevices;
} ur_device_get_selected_params_t;

typedef struct ur_device_get_info_params_t {
  ur_device_handle_t *phDevice;
  ur_device_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_device_get_info_params_t;

typedef struct ur_device_retain_params_t {
  ur_device_handle_t *phDevice;
} ur_device_retain_params_t;

typedef struct ur_device_release_params_t {
  ur_device_handle_t *phDevice;
} ur_device_release_params_t;

typedef struct ur_device_partition_params_t {
  ur_device_handle_t *phDevice;
  const ur_device_partition_properties_t **ppProperties;
  uint32_t *pNumDevices;
  ur_device_handle_t **pphSubDevices;
  uint32_t **ppNumDevicesRet;
} ur_device_partition_params_t;

typedef struct ur_device_select_binary_params_t {
  ur_device_handle_t *phDevice;
  const ur_device_binary_t **ppBinaries;
  uint32_t *pNumBinaries;
  uint32_t **ppSelectedBinary;
} ur_device_select_binary_params_t;

typedef struct ur_device_get_native_handle_params_t {
  ur_device_handle_t *phDevice;
  ur_native_handle_t **pphNativeDevice;
} ur_device_get_native_handle_params_t;

typedef struct ur_device_create_with_native_handle_params_t {
  ur_native_handle_t *phNativeDevice;
  ur_adapter_handle_t *phAdapter;
  const ur_device_native_properties_t **ppProperties;
  ur_device_handle_t **pphDevice;
} ur_device_create_with_native_handle_params_t;

typedef struct ur_device_get_global_timestamps_params_t {
  ur_device_handle_t *phDevice;
  uint64_t **ppDeviceTimestamp;
  uint64_t **ppHostTimestamp;
} ur_device_get_global_timestamps_params_t;

typedef struct ur_context_create_params_t {
  uint32_t *pDeviceCount;
  const ur_device_handle_t **pphDevices;
  const ur_context_properties_t **ppProperties;
  ur_context_handle_t **pphContext;
} ur_context_create_params_t;

typedef struct ur_context_retain_params_t {
  ur_context_handle_t *phContext;
} ur_context_retain_params_t;

typedef struct ur_context_release_params_t {
  ur_context_handle_t *phContext;
} ur_context_release_params_t;

typedef struct ur_context_get_info_params_t {
  ur_context_handle_t *phContext;
  ur_context_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_context_get_info_params_t;

typedef struct ur_context_get_native_handle_params_t {
  ur_context_handle_t *phContext;
  ur_native_handle_t **pphNativeContext;
} ur_context_get_native_handle_params_t;

typedef struct ur_context_create_with_native_handle_params_t {
  ur_native_handle_t *phNativeContext;
  ur_adapter_handle_t *phAdapter;
  uint32_t *pnumDevices;
  const ur_device_handle_t **pphDevices;
  const ur_context_native_properties_t **ppProperties;
  ur_context_handle_t **pphContext;
} ur_context_create_with_native_handle_params_t;

typedef struct ur_context_set_extended_deleter_params_t {
  ur_context_handle_t *phContext;
  ur_context_extended_deleter_t *ppfnDeleter;
  void **ppUserData;
} ur_context_set_extended_deleter_params_t;

typedef struct ur_mem_buffer_create_params_t {
  ur_context_handle_t *phContext;
  ur_mem_flags_t *pflags;
  size_t *psize;
  const ur_buffer_properties_t **ppProperties;
  ur_mem_handle_t **pphBuffer;
} ur_mem_buffer_create_params_t;

typedef struct ur_mem_retain_params_t {
  ur_mem_handle_t *phMem;
} ur_mem_retain_params_t;

typedef struct ur_mem_release_params_t {
  ur_mem_handle_t *phMem;
} ur_mem_release_params_t;

typedef struct ur_mem_buffer_partition_params_t {
  ur_mem_handle_t *phBuffer;
  ur_mem_flags_t *pflags;
  ur_buffer_create_type_t *pbufferCreateType;
  const ur_buffer_region_t **ppRegion;
  ur_mem_handle_t **pphMem;
} ur_mem_buffer_partition_params_t;

typedef struct ur_mem_get_native_handle_params_t {
  ur_mem_handle_t *phMem;
  ur_device_handle_t *phDevice;
  ur_native_handle_t **pphNativeMem;
} ur_mem_get_native_handle_params_t;

typedef struct ur_mem_buffer_create_with_native_handle_params_t {
  ur_native_handle_t *phNativeMem;
  ur_context_handle_t *phContext;
  const ur_mem_native_properties_t **ppProperties;
  ur_mem_handle_t **pphMem;
} ur_mem_buffer_create_with_native_handle_params_t;

typedef struct ur_mem_get_info_params_t {
  ur_mem_handle_t *phMemory;
  ur_mem_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_mem_get_info_params_t;

typedef struct ur_enqueue_mem_buffer_read_params_t {
  ur_queue_handle_t *phQueue;
  ur_mem_handle_t *phBuffer;
  bool *pblockingRead;
  size_t *poffset;
  size_t *psize;
  void **ppDst;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_mem_buffer_read_params_t;

typedef struct ur_enqueue_mem_buffer_write_params_t {
  ur_queue_handle_t *phQueue;
  ur_mem_handle_t *phBuffer;
  bool *pblockingWrite;
  size_t *poffset;
  size_t *psize;
  const void **ppSrc;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_mem_buffer_write_params_t;

typedef struct ur_enqueue_mem_buffer_read_rect_params_t {
  ur_queue_handle_t *phQueue;
  ur_mem_handle_t *phBuffer;
  bool *pblockingRead;
  ur_rect_offset_t *pbufferOrigin;
  ur_rect_offset_t *phostOrigin;
  ur_rect_region_t *pregion;
  size_t *pbufferRowPitch;
  size_t *pbufferSlicePitch;
  size_t *phostRowPitch;
  size_t *phostSlicePitch;
  void **ppDst;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_mem_buffer_read_rect_params_t;

typedef struct ur_enqueue_mem_buffer_write_rect_params_t {
  ur_queue_handle_t *phQueue;
  ur_mem_handle_t *phBuffer;
  bool *pblockingWrite;
  ur_rect_offset_t *pbufferOrigin;
  ur_rect_offset_t *phostOrigin;
  ur_rect_region_t *pregion;
  size_t *pbufferRowPitch;
  size_t *pbufferSlicePitch;
  size_t *phostRowPitch;
  size_t *phostSlicePitch;
  void **ppSrc;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_mem_buffer_write_rect_params_t;

typedef struct ur_enqueue_mem_buffer_copy_params_t {
  ur_queue_handle_t *phQueue;
  ur_mem_handle_t *phBufferSrc;
  ur_mem_handle_t *phBufferDst;
  size_t *psrcOffset;
  size_t *pdstOffset;
  size_t *psize;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_mem_buffer_copy_params_t;

typedef struct ur_enqueue_mem_buffer_copy_rect_params_t {
  ur_queue_handle_t *phQueue;
  ur_mem_handle_t *phBufferSrc;
  ur_mem_handle_t *phBufferDst;
  ur_rect_offset_t *psrcOrigin;
  ur_rect_offset_t *pdstOrigin;
  ur_rect_region_t *pregion;
  size_t *psrcRowPitch;
  size_t *psrcSlicePitch;
  size_t *pdstRowPitch;
  size_t *pdstSlicePitch;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_mem_buffer_copy_rect_params_t;

typedef struct ur_enqueue_mem_buffer_fill_params_t {
  ur_queue_handle_t *phQueue;
  ur_mem_handle_t *phBuffer;
  const void **ppPattern;
  size_t *ppatternSize;
  size_t *poffset;
  size_t *psize;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_mem_buffer_fill_params_t;

typedef struct ur_enqueue_mem_buffer_map_params_t {
  ur_queue_handle_t *phQueue;
  ur_mem_handle_t *phBuffer;
  bool *pblockingMap;
  ur_map_flags_t *pmapFlags;
  size_t *poffset;
  size_t *psize;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
  void ***pppRetMap;
} ur_enqueue_mem_buffer_map_params_t;

typedef struct ur_enqueue_mem_unmap_params_t {
  ur_queue_handle_t *phQueue;
  ur_mem_handle_t *phMem;
  void **ppMappedPtr;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_mem_unmap_params_t;

typedef struct ur_mem_image_create_params_t {
  ur_context_handle_t *phContext;
  ur_mem_flags_t *pflags;
  const ur_image_format_t **ppImageFormat;
  const ur_image_desc_t **ppImageDesc;
  void **ppHost;
  ur_mem_handle_t **pphMem;
} ur_mem_image_create_params_t;

typedef struct ur_mem_image_create_with_native_handle_params_t {
  ur_native_handle_t *phNativeMem;
  ur_context_handle_t *phContext;
  const ur_image_format_t **ppImageFormat;
  const ur_image_desc_t **ppImageDesc;
  const ur_mem_native_properties_t **ppProperties;
  ur_mem_handle_t **pphMem;
} ur_mem_image_create_with_native_handle_params_t;

typedef struct ur_mem_image_get_info_params_t {
  ur_mem_handle_t *phMemory;
  ur_image_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_mem_image_get_info_params_t;

typedef struct ur_enqueue_mem_image_read_params_t {
  ur_queue_handle_t *phQueue;
  ur_mem_handle_t *phImage;
  bool *pblockingRead;
  ur_rect_offset_t *porigin;
  ur_rect_region_t *pregion;
  size_t *prowPitch;
  size_t *pslicePitch;
  void **ppDst;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_mem_image_read_params_t;

typedef struct ur_enqueue_mem_image_write_params_t {
  ur_queue_handle_t *phQueue;
  ur_mem_handle_t *phImage;
  bool *pblockingWrite;
  ur_rect_offset_t *porigin;
  ur_rect_region_t *pregion;
  size_t *prowPitch;
  size_t *pslicePitch;
  void **ppSrc;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_mem_image_write_params_t;

typedef struct ur_enqueue_mem_image_copy_params_t {
  ur_queue_handle_t *phQueue;
  ur_mem_handle_t *phImageSrc;
  ur_mem_handle_t *phImageDst;
  ur_rect_offset_t *psrcOrigin;
  ur_rect_offset_t *pdstOrigin;
  ur_rect_region_t *pregion;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_mem_image_copy_params_t;

typedef struct ur_sampler_create_params_t {
  ur_context_handle_t *phContext;
  const ur_sampler_desc_t **ppDesc;
  ur_sampler_handle_t **pphSampler;
} ur_sampler_create_params_t;

typedef struct ur_sampler_retain_params_t {
  ur_sampler_handle_t *phSampler;
} ur_sampler_retain_params_t;

typedef struct ur_sampler_release_params_t {
  ur_sampler_handle_t *phSampler;
} ur_sampler_release_params_t;

typedef struct ur_sampler_get_info_params_t {
  ur_sampler_handle_t *phSampler;
  ur_sampler_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_sampler_get_info_params_t;

typedef struct ur_sampler_get_native_handle_params_t {
  ur_sampler_handle_t *phSampler;
  ur_native_handle_t **pphNativeSampler;
} ur_sampler_get_native_handle_params_t;

typedef struct ur_sampler_create_with_native_handle_params_t {
  ur_native_handle_t *phNativeSampler;
  ur_context_handle_t *phContext;
  const ur_sampler_native_properties_t **ppProperties;
  ur_sampler_handle_t **pphSampler;
} ur_sampler_create_with_native_handle_params_t;

typedef struct ur_usm_host_alloc_params_t {
  ur_context_handle_t *phContext;
  const ur_usm_desc_t **ppUSMDesc;
  ur_usm_pool_handle_t *ppool;
  size_t *psize;
  void ***pppMem;
} ur_usm_host_alloc_params_t;

typedef struct ur_usm_device_alloc_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  const ur_usm_desc_t **ppUSMDesc;
  ur_usm_pool_handle_t *ppool;
  size_t *psize;
  void ***pppMem;
} ur_usm_device_alloc_params_t;

typedef struct ur_usm_shared_alloc_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  const ur_usm_desc_t **ppUSMDesc;
  ur_usm_pool_handle_t *ppool;
  size_t *psize;
  void ***pppMem;
} ur_usm_shared_alloc_params_t;

typedef struct ur_usm_free_params_t {
  ur_context_handle_t *phContext;
  void **ppMem;
} ur_usm_free_params_t;

typedef struct ur_usm_get_mem_alloc_info_params_t {
  ur_context_handle_t *phContext;
  const void **ppMem;
  ur_usm_alloc_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_usm_get_mem_alloc_info_params_t;

typedef struct ur_usm_pool_create_params_t {
  ur_context_handle_t *phContext;
  ur_usm_pool_desc_t **ppPoolDesc;
  ur_usm_pool_handle_t **pppPool;
} ur_usm_pool_create_params_t;

typedef struct ur_usm_pool_retain_params_t {
  ur_usm_pool_handle_t *ppPool;
} ur_usm_pool_retain_params_t;

typedef struct ur_usm_pool_release_params_t {
  ur_usm_pool_handle_t *ppPool;
} ur_usm_pool_release_params_t;

typedef struct ur_usm_pool_get_info_params_t {
  ur_usm_pool_handle_t *phPool;
  ur_usm_pool_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_usm_pool_get_info_params_t;

typedef struct ur_enqueue_usm_fill_params_t {
  ur_queue_handle_t *phQueue;
  void **ppMem;
  size_t *ppatternSize;
  const void **ppPattern;
  size_t *psize;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_usm_fill_params_t;

typedef struct ur_enqueue_usm_memcpy_params_t {
  ur_queue_handle_t *phQueue;
  bool *pblocking;
  void **ppDst;
  const void **ppSrc;
  size_t *psize;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_usm_memcpy_params_t;

typedef struct ur_enqueue_usm_prefetch_params_t {
  ur_queue_handle_t *phQueue;
  const void **ppMem;
  size_t *psize;
  ur_usm_migration_flags_t *pflags;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_usm_prefetch_params_t;

typedef struct ur_enqueue_usm_advise_params_t {
  ur_queue_handle_t *phQueue;
  const void **ppMem;
  size_t *psize;
  ur_usm_advice_flags_t *padvice;
  ur_event_handle_t **pphEvent;
} ur_enqueue_usm_advise_params_t;

typedef struct ur_enqueue_usm_fill_2d_params_t {
  ur_queue_handle_t *phQueue;
  void **ppMem;
  size_t *ppitch;
  size_t *ppatternSize;
  const void **ppPattern;
  size_t *pwidth;
  size_t *pheight;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_usm_fill_2d_params_t;

typedef struct ur_enqueue_usm_memcpy_2d_params_t {
  ur_queue_handle_t *phQueue;
  bool *pblocking;
  void **ppDst;
  size_t *pdstPitch;
  const void **ppSrc;
  size_t *psrcPitch;
  size_t *pwidth;
  size_t *pheight;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_usm_memcpy_2d_params_t;

typedef struct ur_usm_context_memcpy_exp_params_t {
  ur_context_handle_t *phContext;
  void **ppDst;
  const void **ppSrc;
  size_t *psize;
} ur_usm_context_memcpy_exp_params_t;

typedef struct ur_usm_import_exp_params_t {
  ur_context_handle_t *phContext;
  void **ppMem;
  size_t *psize;
} ur_usm_import_exp_params_t;

typedef struct ur_usm_release_exp_params_t {
  ur_context_handle_t *phContext;
  void **ppMem;
} ur_usm_release_exp_params_t;

typedef struct ur_virtual_mem_granularity_get_info_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  size_t *pallocationSize;
  ur_virtual_mem_granularity_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_virtual_mem_granularity_get_info_params_t;

typedef struct ur_virtual_mem_reserve_params_t {
  ur_context_handle_t *phContext;
  const void **ppStart;
  size_t *psize;
  void ***pppStart;
} ur_virtual_mem_reserve_params_t;

typedef struct ur_virtual_mem_free_params_t {
  ur_context_handle_t *phContext;
  const void **ppStart;
  size_t *psize;
} ur_virtual_mem_free_params_t;

typedef struct ur_virtual_mem_map_params_t {
  ur_context_handle_t *phContext;
  const void **ppStart;
  size_t *psize;
  ur_physical_mem_handle_t *phPhysicalMem;
  size_t *poffset;
  ur_virtual_mem_access_flags_t *pflags;
} ur_virtual_mem_map_params_t;

typedef struct ur_virtual_mem_unmap_params_t {
  ur_context_handle_t *phContext;
  const void **ppStart;
  size_t *psize;
} ur_virtual_mem_unmap_params_t;

typedef struct ur_virtual_mem_set_access_params_t {
  ur_context_handle_t *phContext;
  const void **ppStart;
  size_t *psize;
  ur_virtual_mem_access_flags_t *pflags;
} ur_virtual_mem_set_access_params_t;

typedef struct ur_virtual_mem_get_info_params_t {
  ur_context_handle_t *phContext;
  const void **ppStart;
  size_t *psize;
  ur_virtual_mem_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_virtual_mem_get_info_params_t;

typedef struct ur_physical_mem_create_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  size_t *psize;
  const ur_physical_mem_properties_t **ppProperties;
  ur_physical_mem_handle_t **pphPhysicalMem;
} ur_physical_mem_create_params_t;

typedef struct ur_physical_mem_retain_params_t {
  ur_physical_mem_handle_t *phPhysicalMem;
} ur_physical_mem_retain_params_t;

typedef struct ur_physical_mem_release_params_t {
  ur_physical_mem_handle_t *phPhysicalMem;
} ur_physical_mem_release_params_t;

typedef struct ur_physical_mem_get_info_params_t {
  ur_physical_mem_handle_t *phPhysicalMem;
  ur_physical_mem_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_physical_mem_get_info_params_t;

typedef struct ur_program_create_with_il_params_t {
  ur_context_handle_t *phContext;
  const void **ppIL;
  size_t *plength;
  const ur_program_properties_t **ppProperties;
  ur_program_handle_t **pphProgram;
} ur_program_create_with_il_params_t;

typedef struct ur_program_create_with_binary_params_t {
  ur_context_handle_t *phContext;
  uint32_t *pnumDevices;
  ur_device_handle_t **pphDevices;
  size_t **ppLengths;
  const uint8_t ***pppBinaries;
  const ur_program_properties_t **ppProperties;
  ur_program_handle_t **pphProgram;
} ur_program_create_with_binary_params_t;

typedef struct ur_program_build_params_t {
  ur_context_handle_t *phContext;
  ur_program_handle_t *phProgram;
  const char **ppOptions;
} ur_program_build_params_t;

typedef struct ur_program_compile_params_t {
  ur_context_handle_t *phContext;
  ur_program_handle_t *phProgram;
  const char **ppOptions;
} ur_program_compile_params_t;

typedef struct ur_program_link_params_t {
  ur_context_handle_t *phContext;
  uint32_t *pcount;
  const ur_program_handle_t **pphPrograms;
  const char **ppOptions;
  ur_program_handle_t **pphProgram;
} ur_program_link_params_t;

typedef struct ur_program_retain_params_t {
  ur_program_handle_t *phProgram;
} ur_program_retain_params_t;

typedef struct ur_program_release_params_t {
  ur_program_handle_t *phProgram;
} ur_program_release_params_t;

typedef struct ur_program_get_function_pointer_params_t {
  ur_device_handle_t *phDevice;
  ur_program_handle_t *phProgram;
  const char **ppFunctionName;
  void ***pppFunctionPointer;
} ur_program_get_function_pointer_params_t;

typedef struct ur_program_get_global_variable_pointer_params_t {
  ur_device_handle_t *phDevice;
  ur_program_handle_t *phProgram;
  const char **ppGlobalVariableName;
  size_t **ppGlobalVariableSizeRet;
  void ***pppGlobalVariablePointerRet;
} ur_program_get_global_variable_pointer_params_t;

typedef struct ur_program_get_info_params_t {
  ur_program_handle_t *phProgram;
  ur_program_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_program_get_info_params_t;

typedef struct ur_program_get_build_info_params_t {
  ur_program_handle_t *phProgram;
  ur_device_handle_t *phDevice;
  ur_program_build_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_program_get_build_info_params_t;

typedef struct ur_program_set_specialization_constants_params_t {
  ur_program_handle_t *phProgram;
  uint32_t *pcount;
  const ur_specialization_constant_info_t **ppSpecConstants;
} ur_program_set_specialization_constants_params_t;

typedef struct ur_program_get_native_handle_params_t {
  ur_program_handle_t *phProgram;
  ur_native_handle_t **pphNativeProgram;
} ur_program_get_native_handle_params_t;

typedef struct ur_program_create_with_native_handle_params_t {
  ur_native_handle_t *phNativeProgram;
  ur_context_handle_t *phContext;
  const ur_program_native_properties_t **ppProperties;
  ur_program_handle_t **pphProgram;
} ur_program_create_with_native_handle_params_t;

typedef struct ur_enqueue_device_global_variable_write_params_t {
  ur_queue_handle_t *phQueue;
  ur_program_handle_t *phProgram;
  const char **pname;
  bool *pblockingWrite;
  size_t *pcount;
  size_t *poffset;
  const void **ppSrc;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_device_global_variable_write_params_t;

typedef struct ur_enqueue_device_global_variable_read_params_t {
  ur_queue_handle_t *phQueue;
  ur_program_handle_t *phProgram;
  const char **pname;
  bool *pblockingRead;
  size_t *pcount;
  size_t *poffset;
  void **ppDst;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_device_global_variable_read_params_t;

typedef struct ur_enqueue_read_host_pipe_params_t {
  ur_queue_handle_t *phQueue;
  ur_program_handle_t *phProgram;
  const char **ppipe_symbol;
  bool *pblocking;
  void **ppDst;
  size_t *psize;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_read_host_pipe_params_t;

typedef struct ur_enqueue_write_host_pipe_params_t {
  ur_queue_handle_t *phQueue;
  ur_program_handle_t *phProgram;
  const char **ppipe_symbol;
  bool *pblocking;
  void **ppSrc;
  size_t *psize;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_write_host_pipe_params_t;

typedef struct ur_program_build_exp_params_t {
  ur_program_handle_t *phProgram;
  uint32_t *pnumDevices;
  ur_device_handle_t **pphDevices;
  const char **ppOptions;
} ur_program_build_exp_params_t;

typedef struct ur_program_compile_exp_params_t {
  ur_program_handle_t *phProgram;
  uint32_t *pnumDevices;
  ur_device_handle_t **pphDevices;
  const char **ppOptions;
} ur_program_compile_exp_params_t;

typedef struct ur_program_link_exp_params_t {
  ur_context_handle_t *phContext;
  uint32_t *pnumDevices;
  ur_device_handle_t **pphDevices;
  uint32_t *pcount;
  const ur_program_handle_t **pphPrograms;
  const char **ppOptions;
  ur_program_handle_t **pphProgram;
} ur_program_link_exp_params_t;

typedef struct ur_kernel_create_params_t {
  ur_program_handle_t *phProgram;
  const char **ppKernelName;
  ur_kernel_handle_t **pphKernel;
} ur_kernel_create_params_t;

typedef struct ur_kernel_set_arg_value_params_t {
  ur_kernel_handle_t *phKernel;
  uint32_t *pargIndex;
  size_t *pargSize;
  const ur_kernel_arg_value_properties_t **ppProperties;
  const void **ppArgValue;
} ur_kernel_set_arg_value_params_t;

typedef struct ur_kernel_set_arg_local_params_t {
  ur_kernel_handle_t *phKernel;
  uint32_t *pargIndex;
  size_t *pargSize;
  const ur_kernel_arg_local_properties_t **ppProperties;
} ur_kernel_set_arg_local_params_t;

typedef struct ur_kernel_get_info_params_t {
  ur_kernel_handle_t *phKernel;
  ur_kernel_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_kernel_get_info_params_t;

typedef struct ur_kernel_get_group_info_params_t {
  ur_kernel_handle_t *phKernel;
  ur_device_handle_t *phDevice;
  ur_kernel_group_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_kernel_get_group_info_params_t;

typedef struct ur_kernel_get_sub_group_info_params_t {
  ur_kernel_handle_t *phKernel;
  ur_device_handle_t *phDevice;
  ur_kernel_sub_group_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_kernel_get_sub_group_info_params_t;

typedef struct ur_kernel_retain_params_t {
  ur_kernel_handle_t *phKernel;
} ur_kernel_retain_params_t;

typedef struct ur_kernel_release_params_t {
  ur_kernel_handle_t *phKernel;
} ur_kernel_release_params_t;

typedef struct ur_kernel_set_arg_pointer_params_t {
  ur_kernel_handle_t *phKernel;
  uint32_t *pargIndex;
  const ur_kernel_arg_pointer_properties_t **ppProperties;
  const void **ppArgValue;
} ur_kernel_set_arg_pointer_params_t;

typedef struct ur_kernel_set_exec_info_params_t {
  ur_kernel_handle_t *phKernel;
  ur_kernel_exec_info_t *ppropName;
  size_t *ppropSize;
  const ur_kernel_exec_info_properties_t **ppProperties;
  const void **ppPropValue;
} ur_kernel_set_exec_info_params_t;

typedef struct ur_kernel_set_arg_sampler_params_t {
  ur_kernel_handle_t *phKernel;
  uint32_t *pargIndex;
  const ur_kernel_arg_sampler_properties_t **ppProperties;
  ur_sampler_handle_t *phArgValue;
} ur_kernel_set_arg_sampler_params_t;

typedef struct ur_kernel_set_arg_mem_obj_params_t {
  ur_kernel_handle_t *phKernel;
  uint32_t *pargIndex;
  const ur_kernel_arg_mem_obj_properties_t **ppProperties;
  ur_mem_handle_t *phArgValue;
} ur_kernel_set_arg_mem_obj_params_t;

typedef struct ur_kernel_set_specialization_constants_params_t {
  ur_kernel_handle_t *phKernel;
  uint32_t *pcount;
  const ur_specialization_constant_info_t **ppSpecConstants;
} ur_kernel_set_specialization_constants_params_t;

typedef struct ur_kernel_get_native_handle_params_t {
  ur_kernel_handle_t *phKernel;
  ur_native_handle_t **pphNativeKernel;
} ur_kernel_get_native_handle_params_t;

typedef struct ur_kernel_create_with_native_handle_params_t {
  ur_native_handle_t *phNativeKernel;
  ur_context_handle_t *phContext;
  ur_program_handle_t *phProgram;
  const ur_kernel_native_properties_t **ppProperties;
  ur_kernel_handle_t **pphKernel;
} ur_kernel_create_with_native_handle_params_t;

typedef struct ur_kernel_get_suggested_local_work_size_params_t {
  ur_kernel_handle_t *phKernel;
  ur_queue_handle_t *phQueue;
  uint32_t *pnumWorkDim;
  const size_t **ppGlobalWorkOffset;
  const size_t **ppGlobalWorkSize;
  size_t **ppSuggestedLocalWorkSize;
} ur_kernel_get_suggested_local_work_size_params_t;

typedef struct ur_kernel_suggest_max_cooperative_group_count_params_t {
  ur_kernel_handle_t *phKernel;
  ur_device_handle_t *phDevice;
  uint32_t *pworkDim;
  const size_t **ppLocalWorkSize;
  size_t *pdynamicSharedMemorySize;
  uint32_t **ppGroupCountRet;
} ur_kernel_suggest_max_cooperative_group_count_params_t;

typedef struct ur_enqueue_kernel_launch_params_t {
  ur_queue_handle_t *phQueue;
  ur_kernel_handle_t *phKernel;
  uint32_t *pworkDim;
  const size_t **ppGlobalWorkOffset;
  const size_t **ppGlobalWorkSize;
  const size_t **ppLocalWorkSize;
  uint32_t *pnumPropsInLaunchPropList;
  const ur_kernel_launch_property_t **plaunchPropList;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_kernel_launch_params_t;

typedef struct ur_queue_get_info_params_t {
  ur_queue_handle_t *phQueue;
  ur_queue_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_queue_get_info_params_t;

typedef struct ur_queue_create_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  const ur_queue_properties_t **ppProperties;
  ur_queue_handle_t **pphQueue;
} ur_queue_create_params_t;

typedef struct ur_queue_retain_params_t {
  ur_queue_handle_t *phQueue;
} ur_queue_retain_params_t;

typedef struct ur_queue_release_params_t {
  ur_queue_handle_t *phQueue;
} ur_queue_release_params_t;

typedef struct ur_queue_get_native_handle_params_t {
  ur_queue_handle_t *phQueue;
  ur_queue_native_desc_t **ppDesc;
  ur_native_handle_t **pphNativeQueue;
} ur_queue_get_native_handle_params_t;

typedef struct ur_queue_create_with_native_handle_params_t {
  ur_native_handle_t *phNativeQueue;
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  const ur_queue_native_properties_t **ppProperties;
  ur_queue_handle_t **pphQueue;
} ur_queue_create_with_native_handle_params_t;

typedef struct ur_queue_finish_params_t {
  ur_queue_handle_t *phQueue;
} ur_queue_finish_params_t;

typedef struct ur_queue_flush_params_t {
  ur_queue_handle_t *phQueue;
} ur_queue_flush_params_t;

typedef struct ur_enqueue_events_wait_params_t {
  ur_queue_handle_t *phQueue;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_events_wait_params_t;

typedef struct ur_enqueue_events_wait_with_barrier_params_t {
  ur_queue_handle_t *phQueue;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_events_wait_with_barrier_params_t;

typedef struct ur_enqueue_timestamp_recording_exp_params_t {
  ur_queue_handle_t *phQueue;
  bool *pblocking;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_timestamp_recording_exp_params_t;

typedef struct ur_enqueue_events_wait_with_barrier_ext_params_t {
  ur_queue_handle_t *phQueue;
  const ur_exp_enqueue_ext_properties_t **ppProperties;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_events_wait_with_barrier_ext_params_t;

typedef struct ur_enqueue_native_command_exp_params_t {
  ur_queue_handle_t *phQueue;
  ur_exp_enqueue_native_command_function_t *ppfnNativeEnqueue;
  void **pdata;
  uint32_t *pnumMemsInMemList;
  const ur_mem_handle_t **pphMemList;
  const ur_exp_enqueue_native_command_properties_t **ppProperties;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_native_command_exp_params_t;

typedef struct ur_event_get_info_params_t {
  ur_event_handle_t *phEvent;
  ur_event_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_event_get_info_params_t;

typedef struct ur_event_get_profiling_info_params_t {
  ur_event_handle_t *phEvent;
  ur_profiling_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_event_get_profiling_info_params_t;

typedef struct ur_event_wait_params_t {
  uint32_t *pnumEvents;
  const ur_event_handle_t **pphEventWaitList;
} ur_event_wait_params_t;

typedef struct ur_event_retain_params_t {
  ur_event_handle_t *phEvent;
} ur_event_retain_params_t;

typedef struct ur_event_release_params_t {
  ur_event_handle_t *phEvent;
} ur_event_release_params_t;

typedef struct ur_event_get_native_handle_params_t {
  ur_event_handle_t *phEvent;
  ur_native_handle_t **pphNativeEvent;
} ur_event_get_native_handle_params_t;

typedef struct ur_event_create_with_native_handle_params_t {
  ur_native_handle_t *phNativeEvent;
  ur_context_handle_t *phContext;
  const ur_event_native_properties_t **ppProperties;
  ur_event_handle_t **pphEvent;
} ur_event_create_with_native_handle_params_t;

typedef struct ur_event_set_callback_params_t {
  ur_event_handle_t *phEvent;
  ur_execution_info_t *pexecStatus;
  ur_event_callback_t *ppfnNotify;
  void **ppUserData;
} ur_event_set_callback_params_t;

typedef struct ur_enqueue_usm_device_alloc_exp_params_t {
  ur_queue_handle_t *phQueue;
  ur_usm_pool_handle_t *ppPool;
  const size_t *psize;
  const ur_exp_async_usm_alloc_properties_t **ppProperties;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  void ***pppMem;
  ur_event_handle_t **pphEvent;
} ur_enqueue_usm_device_alloc_exp_params_t;

typedef struct ur_enqueue_usm_shared_alloc_exp_params_t {
  ur_queue_handle_t *phQueue;
  ur_usm_pool_handle_t *ppPool;
  const size_t *psize;
  const ur_exp_async_usm_alloc_properties_t **ppProperties;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  void ***pppMem;
  ur_event_handle_t **pphEvent;
} ur_enqueue_usm_shared_alloc_exp_params_t;

typedef struct ur_enqueue_usm_host_alloc_exp_params_t {
  ur_queue_handle_t *phQueue;
  ur_usm_pool_handle_t *ppPool;
  const size_t *psize;
  const ur_exp_async_usm_alloc_properties_t **ppProperties;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  void ***pppMem;
  ur_event_handle_t **pphEvent;
} ur_enqueue_usm_host_alloc_exp_params_t;

typedef struct ur_enqueue_usm_free_exp_params_t {
  ur_queue_handle_t *phQueue;
  ur_usm_pool_handle_t *ppPool;
  void **ppMem;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_usm_free_exp_params_t;

typedef struct ur_usm_pool_create_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  ur_usm_pool_desc_t **ppPoolDesc;
  ur_usm_pool_handle_t **ppPool;
} ur_usm_pool_create_exp_params_t;

typedef struct ur_usm_pool_destroy_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  ur_usm_pool_handle_t *phPool;
} ur_usm_pool_destroy_exp_params_t;

typedef struct ur_usm_pool_get_default_device_pool_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  ur_usm_pool_handle_t **ppPool;
} ur_usm_pool_get_default_device_pool_exp_params_t;

typedef struct ur_usm_pool_get_info_exp_params_t {
  ur_usm_pool_handle_t *phPool;
  ur_usm_pool_info_t *ppropName;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_usm_pool_get_info_exp_params_t;

typedef struct ur_usm_pool_set_info_exp_params_t {
  ur_usm_pool_handle_t *phPool;
  ur_usm_pool_info_t *ppropName;
  void **ppPropValue;
  size_t *ppropSize;
} ur_usm_pool_set_info_exp_params_t;

typedef struct ur_usm_pool_set_device_pool_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  ur_usm_pool_handle_t *phPool;
} ur_usm_pool_set_device_pool_exp_params_t;

typedef struct ur_usm_pool_get_device_pool_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  ur_usm_pool_handle_t **ppPool;
} ur_usm_pool_get_device_pool_exp_params_t;

typedef struct ur_usm_pool_trim_to_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  ur_usm_pool_handle_t *phPool;
  size_t *pminBytesToKeep;
} ur_usm_pool_trim_to_exp_params_t;

typedef struct ur_command_buffer_create_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  const ur_exp_command_buffer_desc_t **ppCommandBufferDesc;
  ur_exp_command_buffer_handle_t **pphCommandBuffer;
} ur_command_buffer_create_exp_params_t;

typedef struct ur_command_buffer_retain_exp_params_t {
  ur_exp_command_buffer_handle_t *phCommandBuffer;
} ur_command_buffer_retain_exp_params_t;

typedef struct ur_command_buffer_release_exp_params_t {
  ur_exp_command_buffer_handle_t *phCommandBuffer;
} ur_command_buffer_release_exp_params_t;

typedef struct ur_command_buffer_finalize_exp_params_t {
  ur_exp_command_buffer_handle_t *phCommandBuffer;
} ur_command_buffer_finalize_exp_params_t;

typedef struct ur_command_buffer_append_kernel_launch_exp_params_t {
  ur_exp_command_buffer_handle_t *phCommandBuffer;
  ur_kernel_handle_t *phKernel;
  uint32_t *pworkDim;
  const size_t **ppGlobalWorkOffset;
  const size_t **ppGlobalWorkSize;
  const size_t **ppLocalWorkSize;
  uint32_t *pnumKernelAlternatives;
  ur_kernel_handle_t **pphKernelAlternatives;
  uint32_t *pnumSyncPointsInWaitList;
  const ur_exp_command_buffer_sync_point_t **ppSyncPointWaitList;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_exp_command_buffer_sync_point_t **ppSyncPoint;
  ur_event_handle_t **pphEvent;
  ur_exp_command_buffer_command_handle_t **pphCommand;
} ur_command_buffer_append_kernel_launch_exp_params_t;

typedef struct ur_command_buffer_append_usm_memcpy_exp_params_t {
  ur_exp_command_buffer_handle_t *phCommandBuffer;
  void **ppDst;
  const void **ppSrc;
  size_t *psize;
  uint32_t *pnumSyncPointsInWaitList;
  const ur_exp_command_buffer_sync_point_t **ppSyncPointWaitList;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_exp_command_buffer_sync_point_t **ppSyncPoint;
  ur_event_handle_t **pphEvent;
  ur_exp_command_buffer_command_handle_t **pphCommand;
} ur_command_buffer_append_usm_memcpy_exp_params_t;

typedef struct ur_command_buffer_append_usm_fill_exp_params_t {
  ur_exp_command_buffer_handle_t *phCommandBuffer;
  void **ppMemory;
  const void **ppPattern;
  size_t *ppatternSize;
  size_t *psize;
  uint32_t *pnumSyncPointsInWaitList;
  const ur_exp_command_buffer_sync_point_t **ppSyncPointWaitList;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_exp_command_buffer_sync_point_t **ppSyncPoint;
  ur_event_handle_t **pphEvent;
  ur_exp_command_buffer_command_handle_t **pphCommand;
} ur_command_buffer_append_usm_fill_exp_params_t;

typedef struct ur_command_buffer_append_mem_buffer_copy_exp_params_t {
  ur_exp_command_buffer_handle_t *phCommandBuffer;
  ur_mem_handle_t *phSrcMem;
  ur_mem_handle_t *phDstMem;
  size_t *psrcOffset;
  size_t *pdstOffset;
  size_t *psize;
  uint32_t *pnumSyncPointsInWaitList;
  const ur_exp_command_buffer_sync_point_t **ppSyncPointWaitList;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_exp_command_buffer_sync_point_t **ppSyncPoint;
  ur_event_handle_t **pphEvent;
  ur_exp_command_buffer_command_handle_t **pphCommand;
} ur_command_buffer_append_mem_buffer_copy_exp_params_t;

typedef struct ur_command_buffer_append_mem_buffer_write_exp_params_t {
  ur_exp_command_buffer_handle_t *phCommandBuffer;
  ur_mem_handle_t *phBuffer;
  size_t *poffset;
  size_t *psize;
  const void **ppSrc;
  uint32_t *pnumSyncPointsInWaitList;
  const ur_exp_command_buffer_sync_point_t **ppSyncPointWaitList;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_exp_command_buffer_sync_point_t **ppSyncPoint;
  ur_event_handle_t **pphEvent;
  ur_exp_command_buffer_command_handle_t **pphCommand;
} ur_command_buffer_append_mem_buffer_write_exp_params_t;

typedef struct ur_command_buffer_append_mem_buffer_read_exp_params_t {
  ur_exp_command_buffer_handle_t *phCommandBuffer;
  ur_mem_handle_t *phBuffer;
  size_t *poffset;
  size_t *psize;
  void **ppDst;
  uint32_t *pnumSyncPointsInWaitList;
  const ur_exp_command_buffer_sync_point_t **ppSyncPointWaitList;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_exp_command_buffer_sync_point_t **ppSyncPoint;
  ur_event_handle_t **pphEvent;
  ur_exp_command_buffer_command_handle_t **pphCommand;
} ur_command_buffer_append_mem_buffer_read_exp_params_t;

typedef struct ur_command_buffer_append_mem_buffer_copy_rect_exp_params_t {
  ur_exp_command_buffer_handle_t *phCommandBuffer;
  ur_mem_handle_t *phSrcMem;
  ur_mem_handle_t *phDstMem;
  ur_rect_offset_t *psrcOrigin;
  ur_rect_offset_t *pdstOrigin;
  ur_rect_region_t *pregion;
  size_t *psrcRowPitch;
  size_t *psrcSlicePitch;
  size_t *pdstRowPitch;
  size_t *pdstSlicePitch;
  uint32_t *pnumSyncPointsInWaitList;
  const ur_exp_command_buffer_sync_point_t **ppSyncPointWaitList;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_exp_command_buffer_sync_point_t **ppSyncPoint;
  ur_event_handle_t **pphEvent;
  ur_exp_command_buffer_command_handle_t **pphCommand;
} ur_command_buffer_append_mem_buffer_copy_rect_exp_params_t;

typedef struct ur_command_buffer_append_mem_buffer_write_rect_exp_params_t {
  ur_exp_command_buffer_handle_t *phCommandBuffer;
  ur_mem_handle_t *phBuffer;
  ur_rect_offset_t *pbufferOffset;
  ur_rect_offset_t *phostOffset;
  ur_rect_region_t *pregion;
  size_t *pbufferRowPitch;
  size_t *pbufferSlicePitch;
  size_t *phostRowPitch;
  size_t *phostSlicePitch;
  void **ppSrc;
  uint32_t *pnumSyncPointsInWaitList;
  const ur_exp_command_buffer_sync_point_t **ppSyncPointWaitList;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_exp_command_buffer_sync_point_t **ppSyncPoint;
  ur_event_handle_t **pphEvent;
  ur_exp_command_buffer_command_handle_t **pphCommand;
} ur_command_buffer_append_mem_buffer_write_rect_exp_params_t;

typedef struct ur_command_buffer_append_mem_buffer_read_rect_exp_params_t {
  ur_exp_command_buffer_handle_t *phCommandBuffer;
  ur_mem_handle_t *phBuffer;
  ur_rect_offset_t *pbufferOffset;
  ur_rect_offset_t *phostOffset;
  ur_rect_region_t *pregion;
  size_t *pbufferRowPitch;
  size_t *pbufferSlicePitch;
  size_t *phostRowPitch;
  size_t *phostSlicePitch;
  void **ppDst;
  uint32_t *pnumSyncPointsInWaitList;
  const ur_exp_command_buffer_sync_point_t **ppSyncPointWaitList;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_exp_command_buffer_sync_point_t **ppSyncPoint;
  ur_event_handle_t **pphEvent;
  ur_exp_command_buffer_command_handle_t **pphCommand;
} ur_command_buffer_append_mem_buffer_read_rect_exp_params_t;

typedef struct ur_command_buffer_append_mem_buffer_fill_exp_params_t {
  ur_exp_command_buffer_handle_t *phCommandBuffer;
  ur_mem_handle_t *phBuffer;
  const void **ppPattern;
  size_t *ppatternSize;
  size_t *poffset;
  size_t *psize;
  uint32_t *pnumSyncPointsInWaitList;
  const ur_exp_command_buffer_sync_point_t **ppSyncPointWaitList;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_exp_command_buffer_sync_point_t **ppSyncPoint;
  ur_event_handle_t **pphEvent;
  ur_exp_command_buffer_command_handle_t **pphCommand;
} ur_command_buffer_append_mem_buffer_fill_exp_params_t;

typedef struct ur_command_buffer_append_usm_prefetch_exp_params_t {
  ur_exp_command_buffer_handle_t *phCommandBuffer;
  const void **ppMemory;
  size_t *psize;
  ur_usm_migration_flags_t *pflags;
  uint32_t *pnumSyncPointsInWaitList;
  const ur_exp_command_buffer_sync_point_t **ppSyncPointWaitList;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_exp_command_buffer_sync_point_t **ppSyncPoint;
  ur_event_handle_t **pphEvent;
  ur_exp_command_buffer_command_handle_t **pphCommand;
} ur_command_buffer_append_usm_prefetch_exp_params_t;

typedef struct ur_command_buffer_append_usm_advise_exp_params_t {
  ur_exp_command_buffer_handle_t *phCommandBuffer;
  const void **ppMemory;
  size_t *psize;
  ur_usm_advice_flags_t *padvice;
  uint32_t *pnumSyncPointsInWaitList;
  const ur_exp_command_buffer_sync_point_t **ppSyncPointWaitList;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_exp_command_buffer_sync_point_t **ppSyncPoint;
  ur_event_handle_t **pphEvent;
  ur_exp_command_buffer_command_handle_t **pphCommand;
} ur_command_buffer_append_usm_advise_exp_params_t;

typedef struct ur_command_buffer_append_native_command_exp_params_t {
  ur_exp_command_buffer_handle_t *phCommandBuffer;
  ur_exp_command_buffer_native_command_function_t *ppfnNativeCommand;
  void **ppData;
  ur_exp_command_buffer_handle_t *phChildCommandBuffer;
  uint32_t *pnumSyncPointsInWaitList;
  const ur_exp_command_buffer_sync_point_t **ppSyncPointWaitList;
  ur_exp_command_buffer_sync_point_t **ppSyncPoint;
} ur_command_buffer_append_native_command_exp_params_t;

typedef struct ur_enqueue_command_buffer_exp_params_t {
  ur_queue_handle_t *phQueue;
  ur_exp_command_buffer_handle_t *phCommandBuffer;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_enqueue_command_buffer_exp_params_t;

typedef struct ur_command_buffer_update_kernel_launch_exp_params_t {
  ur_exp_command_buffer_handle_t *phCommandBuffer;
  uint32_t *pnumKernelUpdates;
  const ur_exp_command_buffer_update_kernel_launch_desc_t **ppUpdateKernelLaunch;
} ur_command_buffer_update_kernel_launch_exp_params_t;

typedef struct ur_command_buffer_update_signal_event_exp_params_t {
  ur_exp_command_buffer_command_handle_t *phCommand;
  ur_event_handle_t **pphSignalEvent;
} ur_command_buffer_update_signal_event_exp_params_t;

typedef struct ur_command_buffer_update_wait_events_exp_params_t {
  ur_exp_command_buffer_command_handle_t *phCommand;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
} ur_command_buffer_update_wait_events_exp_params_t;

typedef struct ur_command_buffer_get_info_exp_params_t {
  ur_exp_command_buffer_handle_t *phCommandBuffer;
  ur_exp_command_buffer_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_command_buffer_get_info_exp_params_t;

typedef struct ur_command_buffer_get_native_handle_exp_params_t {
  ur_exp_command_buffer_handle_t *phCommandBuffer;
  ur_native_handle_t **pphNativeCommandBuffer;
} ur_command_buffer_get_native_handle_exp_params_t;

typedef struct ur_usm_p2p_enable_peer_access_exp_params_t {
  ur_device_handle_t *pcommandDevice;
  ur_device_handle_t *ppeerDevice;
} ur_usm_p2p_enable_peer_access_exp_params_t;

typedef struct ur_usm_p2p_disable_peer_access_exp_params_t {
  ur_device_handle_t *pcommandDevice;
  ur_device_handle_t *ppeerDevice;
} ur_usm_p2p_disable_peer_access_exp_params_t;

typedef struct ur_usm_p2p_peer_access_get_info_exp_params_t {
  ur_device_handle_t *pcommandDevice;
  ur_device_handle_t *ppeerDevice;
  ur_exp_peer_info_t *ppropName;
  size_t *ppropSize;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_usm_p2p_peer_access_get_info_exp_params_t;

typedef struct ur_usm_pitched_alloc_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  const ur_usm_desc_t **ppUSMDesc;
  ur_usm_pool_handle_t *ppool;
  size_t *pwidthInBytes;
  size_t *pheight;
  size_t *pelementSizeBytes;
  void ***pppMem;
  size_t **ppResultPitch;
} ur_usm_pitched_alloc_exp_params_t;

typedef struct ur_bindless_images_unsampled_image_handle_destroy_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  ur_exp_image_native_handle_t *phImage;
} ur_bindless_images_unsampled_image_handle_destroy_exp_params_t;

typedef struct ur_bindless_images_sampled_image_handle_destroy_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  ur_exp_image_native_handle_t *phImage;
} ur_bindless_images_sampled_image_handle_destroy_exp_params_t;

typedef struct ur_bindless_images_image_allocate_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  const ur_image_format_t **ppImageFormat;
  const ur_image_desc_t **ppImageDesc;
  ur_exp_image_mem_native_handle_t **pphImageMem;
} ur_bindless_images_image_allocate_exp_params_t;

typedef struct ur_bindless_images_image_free_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  ur_exp_image_mem_native_handle_t *phImageMem;
} ur_bindless_images_image_free_exp_params_t;

typedef struct ur_bindless_images_unsampled_image_create_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  ur_exp_image_mem_native_handle_t *phImageMem;
  const ur_image_format_t **ppImageFormat;
  const ur_image_desc_t **ppImageDesc;
  ur_exp_image_native_handle_t **pphImage;
} ur_bindless_images_unsampled_image_create_exp_params_t;

typedef struct ur_bindless_images_sampled_image_create_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  ur_exp_image_mem_native_handle_t *phImageMem;
  const ur_image_format_t **ppImageFormat;
  const ur_image_desc_t **ppImageDesc;
  const ur_sampler_desc_t **ppSamplerDesc;
  ur_exp_image_native_handle_t **pphImage;
} ur_bindless_images_sampled_image_create_exp_params_t;

typedef struct ur_bindless_images_image_copy_exp_params_t {
  ur_queue_handle_t *phQueue;
  const void **ppSrc;
  void **ppDst;
  const ur_image_desc_t **ppSrcImageDesc;
  const ur_image_desc_t **ppDstImageDesc;
  const ur_image_format_t **ppSrcImageFormat;
  const ur_image_format_t **ppDstImageFormat;
  ur_exp_image_copy_region_t **ppCopyRegion;
  ur_exp_image_copy_flags_t *pimageCopyFlags;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_bindless_images_image_copy_exp_params_t;

typedef struct ur_bindless_images_image_get_info_exp_params_t {
  ur_context_handle_t *phContext;
  ur_exp_image_mem_native_handle_t *phImageMem;
  ur_image_info_t *ppropName;
  void **ppPropValue;
  size_t **ppPropSizeRet;
} ur_bindless_images_image_get_info_exp_params_t;

typedef struct ur_bindless_images_get_image_memory_handle_type_support_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  const ur_image_desc_t **ppImageDesc;
  const ur_image_format_t **ppImageFormat;
  ur_exp_image_mem_type_t *pimageMemHandleType;
  ur_bool_t **ppSupportedRet;
} ur_bindless_images_get_image_memory_handle_type_support_exp_params_t;

typedef struct ur_bindless_images_get_image_unsampled_handle_support_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  const ur_image_desc_t **ppImageDesc;
  const ur_image_format_t **ppImageFormat;
  ur_exp_image_mem_type_t *pimageMemHandleType;
  ur_bool_t **ppSupportedRet;
} ur_bindless_images_get_image_unsampled_handle_support_exp_params_t;

typedef struct ur_bindless_images_get_image_sampled_handle_support_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  const ur_image_desc_t **ppImageDesc;
  const ur_image_format_t **ppImageFormat;
  ur_exp_image_mem_type_t *pimageMemHandleType;
  ur_bool_t **ppSupportedRet;
} ur_bindless_images_get_image_sampled_handle_support_exp_params_t;

typedef struct ur_bindless_images_mipmap_get_level_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  ur_exp_image_mem_native_handle_t *phImageMem;
  uint32_t *pmipmapLevel;
  ur_exp_image_mem_native_handle_t **pphImageMem;
} ur_bindless_images_mipmap_get_level_exp_params_t;

typedef struct ur_bindless_images_mipmap_free_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  ur_exp_image_mem_native_handle_t *phMem;
} ur_bindless_images_mipmap_free_exp_params_t;

typedef struct ur_bindless_images_import_external_memory_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  size_t *psize;
  ur_exp_external_mem_type_t *pmemHandleType;
  ur_exp_external_mem_desc_t **ppExternalMemDesc;
  ur_exp_external_mem_handle_t **pphExternalMem;
} ur_bindless_images_import_external_memory_exp_params_t;

typedef struct ur_bindless_images_map_external_array_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  const ur_image_format_t **ppImageFormat;
  const ur_image_desc_t **ppImageDesc;
  ur_exp_external_mem_handle_t *phExternalMem;
  ur_exp_image_mem_native_handle_t **pphImageMem;
} ur_bindless_images_map_external_array_exp_params_t;

typedef struct ur_bindless_images_map_external_linear_memory_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  uint64_t *poffset;
  uint64_t *psize;
  ur_exp_external_mem_handle_t *phExternalMem;
  void ***pppRetMem;
} ur_bindless_images_map_external_linear_memory_exp_params_t;

typedef struct ur_bindless_images_release_external_memory_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  ur_exp_external_mem_handle_t *phExternalMem;
} ur_bindless_images_release_external_memory_exp_params_t;

typedef struct ur_bindless_images_free_mapped_linear_memory_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  void **ppMem;
} ur_bindless_images_free_mapped_linear_memory_exp_params_t;

typedef struct ur_bindless_images_supports_importing_handle_type_exp_params_t {
  ur_device_handle_t *phDevice;
  ur_exp_external_mem_type_t *pmemHandleType;
  ur_bool_t **ppSupportedRet;
} ur_bindless_images_supports_importing_handle_type_exp_params_t;

typedef struct ur_bindless_images_import_external_semaphore_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  ur_exp_external_semaphore_type_t *psemHandleType;
  ur_exp_external_semaphore_desc_t **ppExternalSemaphoreDesc;
  ur_exp_external_semaphore_handle_t **pphExternalSemaphore;
} ur_bindless_images_import_external_semaphore_exp_params_t;

typedef struct ur_bindless_images_release_external_semaphore_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  ur_exp_external_semaphore_handle_t *phExternalSemaphore;
} ur_bindless_images_release_external_semaphore_exp_params_t;

typedef struct ur_bindless_images_wait_external_semaphore_exp_params_t {
  ur_queue_handle_t *phQueue;
  ur_exp_external_semaphore_handle_t *phSemaphore;
  bool *phasWaitValue;
  uint64_t *pwaitValue;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_bindless_images_wait_external_semaphore_exp_params_t;

typedef struct ur_bindless_images_signal_external_semaphore_exp_params_t {
  ur_queue_handle_t *phQueue;
  ur_exp_external_semaphore_handle_t *phSemaphore;
  bool *phasSignalValue;
  uint64_t *psignalValue;
  uint32_t *pnumEventsInWaitList;
  const ur_event_handle_t **pphEventWaitList;
  ur_event_handle_t **pphEvent;
} ur_bindless_images_signal_external_semaphore_exp_params_t;

typedef struct ur_memory_export_alloc_exportable_memory_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  size_t *palignment;
  size_t *psize;
  ur_exp_external_mem_type_t *phandleTypeToExport;
  void ***pppMem;
} ur_memory_export_alloc_exportable_memory_exp_params_t;

typedef struct ur_memory_export_free_exportable_memory_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  void **ppMem;
} ur_memory_export_free_exportable_memory_exp_params_t;

typedef struct ur_memory_export_export_memory_handle_exp_params_t {
  ur_context_handle_t *phContext;
  ur_device_handle_t *phDevice;
  ur_exp_external_mem_type_t *phandleTypeToExport;
  void **ppMem;
  void **ppMemHandleRet;
} ur_memory_export_export_memory_handle_exp_params_t;

#ifdef __cplusplus
}  // extern "C"
#endif

#endif  // UR_API_H_INCLUDED
