// The answers to device queries.
#include "cuda/backend.hpp"

namespace urchin {
namespace {

struct FixedAnswer {
  ur_device_info_t name;
  uint64_t value;
};

constexpr uint32_t kEveryFloatFeature =
    UR_DEVICE_FP_CAPABILITY_FLAG_DENORM | UR_DEVICE_FP_CAPABILITY_FLAG_INF_NAN |
    UR_DEVICE_FP_CAPABILITY_FLAG_ROUND_TO_NEAREST | UR_DEVICE_FP_CAPABILITY_FLAG_ROUND_TO_ZERO |
    UR_DEVICE_FP_CAPABILITY_FLAG_ROUND_TO_INF | UR_DEVICE_FP_CAPABILITY_FLAG_FMA;
constexpr uint32_t kQueueFeatures =
    UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE | UR_QUEUE_FLAG_PROFILING_ENABLE;

#define FIXED(name, value) \
  FixedAnswer { UR_DEVICE_INFO_##name, value }
#define VECTOR_WIDTHS(type) \
  FIXED(PREFERRED_VECTOR_WIDTH_##type, 1), FIXED(NATIVE_VECTOR_WIDTH_##type, 1)
constexpr FixedAnswer kFixed[] = {
    FIXED(TYPE, UR_DEVICE_TYPE_GPU),
    FIXED(VENDOR_ID, 0x10de),
    FIXED(MAX_WORK_ITEM_DIMENSIONS, 3),
    FIXED(SINGLE_FP_CONFIG,
          kEveryFloatFeature | UR_DEVICE_FP_CAPABILITY_FLAG_CORRECTLY_ROUNDED_DIVIDE_SQRT),
    FIXED(DOUBLE_FP_CONFIG, kEveryFloatFeature),
    FIXED(QUEUE_PROPERTIES, kQueueFeatures),
    FIXED(QUEUE_ON_HOST_PROPERTIES, kQueueFeatures),
    FIXED(QUEUE_ON_DEVICE_PROPERTIES, 0),
    VECTOR_WIDTHS(CHAR),
    VECTOR_WIDTHS(SHORT),
    VECTOR_WIDTHS(INT),
    VECTOR_WIDTHS(LONG),
    VECTOR_WIDTHS(FLOAT),
    VECTOR_WIDTHS(DOUBLE),
    FIXED(ADDRESS_BITS, 64),
    // CUDA sets no limit on these five, so they are SYCL's minimum or more.
    FIXED(MAX_READ_IMAGE_ARGS, 128),
    FIXED(MAX_WRITE_IMAGE_ARGS, 128),
    FIXED(MAX_READ_WRITE_IMAGE_ARGS, 0),
    FIXED(MAX_SAMPLERS, 128),
    FIXED(MAX_CONSTANT_ARGS, 9),
    // CUDA allows 4 KiB, and the compiler needs some of that for parameters of its own.
    FIXED(MAX_PARAMETER_SIZE, 4000),
    // The alignment of every allocation, in bits.
    FIXED(MEM_BASE_ADDR_ALIGN, Pool::kAlignment * 8),
    FIXED(GLOBAL_MEM_CACHE_TYPE, UR_DEVICE_MEM_CACHE_TYPE_READ_WRITE_CACHE),
    FIXED(GLOBAL_MEM_CACHELINE_SIZE, 128),
    FIXED(LOCAL_MEM_TYPE, UR_DEVICE_LOCAL_MEM_TYPE_LOCAL),
    FIXED(PROFILING_TIMER_RESOLUTION, 1000),
    FIXED(ENDIAN_LITTLE, true),
    FIXED(COMPILER_AVAILABLE, true),
    FIXED(LINKER_AVAILABLE, true),
    FIXED(EXECUTION_CAPABILITIES, UR_DEVICE_EXEC_CAPABILITY_FLAG_KERNEL),
    FIXED(PRINTF_BUFFER_SIZE, 1 << 20),
    FIXED(PREFERRED_INTEROP_USER_SYNC, true),
    FIXED(PARTITION_MAX_SUB_DEVICES, 0),
    FIXED(PARTITION_AFFINITY_DOMAIN, 0),
    FIXED(IMAGE_SRGB, false),
    FIXED(BUILD_ON_SUBDEVICE, true),
    FIXED(MAX_COMPUTE_QUEUE_INDICES, 1),
    FIXED(MEM_CHANNEL_SUPPORT, false),
    FIXED(ESIMD_SUPPORT, false),
    FIXED(GLOBAL_VARIABLE_SUPPORT, true),
    FIXED(PROGRAM_SET_SPECIALIZATION_CONSTANTS, false),
    FIXED(USE_NATIVE_ASSERT, true),
    FIXED(LOW_POWER_EVENTS_SUPPORT_EXP, false),
    FIXED(2D_BLOCK_ARRAY_CAPABILITIES_EXP, 0),
    FIXED(USM_P2P_SUPPORT_EXP, true),
    FIXED(MULTI_DEVICE_COMPILE_SUPPORT_EXP, true),
};
#undef VECTOR_WIDTHS
#undef FIXED

struct AttributeAnswer {
  ur_device_info_t name;
  CUdevice_attribute attribute;
  int divisor = 1;
};

#define ROW(name, attribute, ...) \
  AttributeAnswer { UR_DEVICE_INFO_##name, CU_DEVICE_ATTRIBUTE_##attribute, __VA_ARGS__ }
constexpr AttributeAnswer kAttributeAnswers[] = {
    ROW(DEVICE_ID, PCI_DEVICE_ID),
    ROW(MAX_COMPUTE_UNITS, MULTIPROCESSOR_COUNT),
    ROW(NUM_COMPUTE_UNITS, MULTIPROCESSOR_COUNT),
    ROW(MAX_WORK_GROUP_SIZE, MAX_THREADS_PER_BLOCK),
    ROW(MAX_REGISTERS_PER_WORK_GROUP, MAX_REGISTERS_PER_BLOCK),
    ROW(MAX_CLOCK_FREQUENCY, CLOCK_RATE, 1000),
    ROW(MEMORY_CLOCK_RATE, MEMORY_CLOCK_RATE, 1000),
    ROW(MEMORY_BUS_WIDTH, GLOBAL_MEMORY_BUS_WIDTH),
    // Kernels access images as surfaces, so the limits of surfaces apply.
    ROW(IMAGE2D_MAX_WIDTH, MAXIMUM_SURFACE2D_LAYERED_WIDTH),
    ROW(IMAGE2D_MAX_HEIGHT, MAXIMUM_SURFACE2D_LAYERED_HEIGHT),
    ROW(IMAGE3D_MAX_WIDTH, MAXIMUM_SURFACE3D_WIDTH),
    ROW(IMAGE3D_MAX_HEIGHT, MAXIMUM_SURFACE3D_HEIGHT),
    ROW(IMAGE3D_MAX_DEPTH, MAXIMUM_SURFACE3D_DEPTH),
    ROW(IMAGE_MAX_BUFFER_SIZE, MAXIMUM_SURFACE1D_WIDTH),
    ROW(IMAGE_MAX_ARRAY_SIZE, MAXIMUM_SURFACE2D_LAYERED_LAYERS),
    ROW(GLOBAL_MEM_CACHE_SIZE, L2_CACHE_SIZE),
    ROW(MAX_CONSTANT_BUFFER_SIZE, TOTAL_CONSTANT_MEMORY),
    ROW(ERROR_CORRECTION_SUPPORT, ECC_ENABLED),
    ROW(HOST_UNIFIED_MEMORY, INTEGRATED),
    ROW(VIRTUAL_MEMORY_SUPPORT, VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED),
};
#undef ROW

/// The lowest compute capability that has each feature.
constexpr int kMinForHalfFloats = 53, kMinForSystemAtomics = 60, kMinForIndependentThreads = 70,
              kAmpere = 80;

/// Answers the queries that follow from the limits, and returns nothing for the others.
std::optional<uint64_t> fromLimits(ur_device_info_t name, const Device::Limits& limits) {
  const int capability = limits.computeCapability;
  const uint32_t orders =
      UR_MEMORY_ORDER_CAPABILITY_FLAG_RELAXED | UR_MEMORY_ORDER_CAPABILITY_FLAG_ACQUIRE |
      UR_MEMORY_ORDER_CAPABILITY_FLAG_RELEASE | UR_MEMORY_ORDER_CAPABILITY_FLAG_ACQ_REL;
  const uint32_t scopes =
      UR_MEMORY_SCOPE_CAPABILITY_FLAG_WORK_ITEM | UR_MEMORY_SCOPE_CAPABILITY_FLAG_SUB_GROUP |
      UR_MEMORY_SCOPE_CAPABILITY_FLAG_WORK_GROUP | UR_MEMORY_SCOPE_CAPABILITY_FLAG_DEVICE;
  switch (name) {
    case UR_DEVICE_INFO_HALF_FP_CONFIG:
      return capability >= kMinForHalfFloats ? kEveryFloatFeature : 0;
    case UR_DEVICE_INFO_PREFERRED_VECTOR_WIDTH_HALF:
    case UR_DEVICE_INFO_NATIVE_VECTOR_WIDTH_HALF: return capability >= kMinForHalfFloats;
    case UR_DEVICE_INFO_IMAGE_SUPPORT: return limits.reportsImages;
    case UR_DEVICE_INFO_LOCAL_MEM_SIZE: return limits.localBytes;
    case UR_DEVICE_INFO_MAX_NUM_SUB_GROUPS: return limits.maxThreadsPerBlock / limits.warpSize;
    case UR_DEVICE_INFO_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS:
      return capability >= kMinForIndependentThreads;
    case UR_DEVICE_INFO_ATOMIC_64: return capability >= kMinForSystemAtomics;
    case UR_DEVICE_INFO_ATOMIC_MEMORY_ORDER_CAPABILITIES:
    case UR_DEVICE_INFO_ATOMIC_FENCE_ORDER_CAPABILITIES:
      return orders |
             (capability >= kMinForIndependentThreads ? UR_MEMORY_ORDER_CAPABILITY_FLAG_SEQ_CST
                                                      : 0);
    case UR_DEVICE_INFO_ATOMIC_MEMORY_SCOPE_CAPABILITIES:
      return scopes |
             (capability >= kMinForSystemAtomics ? UR_MEMORY_SCOPE_CAPABILITY_FLAG_SYSTEM : 0);
    case UR_DEVICE_INFO_ATOMIC_FENCE_SCOPE_CAPABILITIES:
      return scopes | UR_MEMORY_SCOPE_CAPABILITY_FLAG_SYSTEM;
    case UR_DEVICE_INFO_ASYNC_BARRIER:
    case UR_DEVICE_INFO_BFLOAT16:
    case UR_DEVICE_INFO_BFLOAT16_CONVERSIONS_NATIVE: return capability >= kAmpere;
    case UR_DEVICE_INFO_KERNEL_LAUNCH_CAPABILITIES:
      return UR_KERNEL_LAUNCH_PROPERTIES_FLAG_WORK_GROUP_MEMORY |
             (limits.hasCooperativeLaunch ? UR_KERNEL_LAUNCH_PROPERTIES_FLAG_COOPERATIVE : 0) |
             (limits.hasClusters ? UR_KERNEL_LAUNCH_PROPERTIES_FLAG_CLUSTER_DIMENSION : 0);
    default: return std::nullopt;
  }
}

Result<uint32_t> usmAccess(const Device& device, ur_device_info_t name) {
  constexpr uint32_t kExclusive = UR_DEVICE_USM_ACCESS_CAPABILITY_FLAG_ACCESS |
                                  UR_DEVICE_USM_ACCESS_CAPABILITY_FLAG_ATOMIC_ACCESS;
  constexpr uint32_t kConcurrent =
      kExclusive | UR_DEVICE_USM_ACCESS_CAPABILITY_FLAG_CONCURRENT_ACCESS;
  constexpr uint32_t kAll =
      kConcurrent | UR_DEVICE_USM_ACCESS_CAPABILITY_FLAG_ATOMIC_CONCURRENT_ACCESS;
  if (name == UR_DEVICE_INFO_USM_DEVICE_SUPPORT) return kAll;
  // Concurrent atomics on host memory need a link such as NVLink. Managed memory needs none, since
  // its pages migrate.
  UR_TRY_ASSIGN(const int hasNativeAtomics,
                device.attribute(CU_DEVICE_ATTRIBUTE_HOST_NATIVE_ATOMIC_SUPPORTED));
  const uint32_t hostMemoryAccess = hasNativeAtomics ? kAll : kConcurrent;
  if (name == UR_DEVICE_INFO_USM_HOST_SUPPORT) return hostMemoryAccess;
  const bool isSystem = name == UR_DEVICE_INFO_USM_SYSTEM_SHARED_SUPPORT;
  UR_TRY_ASSIGN(const int present,
                device.attribute(isSystem ? CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS
                                          : CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY));
  if (!present) return 0U;
  if (isSystem) return hostMemoryAccess;
  return device.limits().hasConcurrentManagedAccess ? kAll : kExclusive;
}

Status describeIdentity(const Device& device, ur_device_info_t name,
                        const Reply<ur_device_info_t>& reply) {
  const int capability = device.limits().computeCapability;
  std::array<char, 256> text{};
  switch (name) {
    case UR_DEVICE_INFO_NAME:
      UR_TRY(CU_CALL(cuDeviceGetName, text.data(), text.size() - 1, device.native()));
      return reply.withText(text.data());
    case UR_DEVICE_INFO_PCI_ADDRESS:
      UR_TRY(CU_CALL(cuDeviceGetPCIBusId, text.data(), text.size() - 1, device.native()));
      return reply.withText(text.data());
    case UR_DEVICE_INFO_UUID: {
      CUuuid uuid{};
      UR_TRY(CU_CALL(cuDeviceGetUuid, &uuid, device.native()));
      return reply.withBytes(uuid.bytes, sizeof uuid.bytes);
    }
    case UR_DEVICE_INFO_VENDOR: return reply.withText("NVIDIA Corporation");
    case UR_DEVICE_INFO_DRIVER_VERSION: return reply.withText(cu::driver.versionText());
    case UR_DEVICE_INFO_PROFILE: return reply.withText("FULL_PROFILE");
    // libsycl derives the architecture from this text, so keep its exact form.
    case UR_DEVICE_INFO_VERSION:
    case UR_DEVICE_INFO_BACKEND_RUNTIME_VERSION:
      return reply.withText(format("{}.{}", capability / 10, capability % 10));
    case UR_DEVICE_INFO_EXTENSIONS:
      return reply.withText(format("cl_khr_fp64{}{}",
                                   capability >= kMinForHalfFloats ? " cl_khr_fp16" : "",
                                   capability >= kMinForSystemAtomics
                                       ? " cl_khr_int64_base_atomics cl_khr_int64_extended_atomics"
                                       : ""));
    case UR_DEVICE_INFO_IL_VERSION:
    case UR_DEVICE_INFO_BUILT_IN_KERNELS: return reply.withText("");
    case UR_DEVICE_INFO_SUPPORTED_PARTITIONS:
    case UR_DEVICE_INFO_PARTITION_TYPE: return reply.withBytes(nullptr, 0);
    default: return reply.unsupported();
  }
}

}  // namespace

Status Device::describe(ur_device_info_t name, const Reply<ur_device_info_t>& reply) const {
  const auto answer = [&](uint64_t number) { return reply.withNumber(number, factsOf(name).size); };
  if (const auto* row = std::ranges::find(kFixed, name, &FixedAnswer::name);
      row != std::end(kFixed))
    return answer(row->value);
  for (const AttributeAnswer& row : kAttributeAnswers) {
    if (row.name != name) continue;
    UR_TRY_ASSIGN(const int value, attribute(row.attribute));
    return answer(value / row.divisor);
  }
  if (const auto number = fromLimits(name, limits_)) return answer(*number);

  switch (name) {
    case UR_DEVICE_INFO_MAX_WORK_ITEM_SIZES:
      return reply.with<UR_DEVICE_INFO_MAX_WORK_ITEM_SIZES>(limits_.maxBlockSize);
    case UR_DEVICE_INFO_MAX_WORK_GROUPS_3D:
      return reply.with<UR_DEVICE_INFO_MAX_WORK_GROUPS_3D>(limits_.maxGridSize);
    case UR_DEVICE_INFO_SUB_GROUP_SIZES_INTEL:
      return reply.withNumber(limits_.warpSize, sizeof(uint32_t));
    case UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE:
    case UR_DEVICE_INFO_GLOBAL_MEM_SIZE: return answer(limits_.memoryBytes);
    case UR_DEVICE_INFO_GLOBAL_MEM_FREE: {
      CU_ENTER(const_cast<Device&>(*this));
      size_t free = 0, total = 0;
      UR_TRY(CU_CALL(cuMemGetInfo, &free, &total));
      return answer(free);
    }
    case UR_DEVICE_INFO_MAX_MEMORY_BANDWIDTH: {
      UR_TRY_ASSIGN(const uint64_t kilohertz, attribute(CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE));
      UR_TRY_ASSIGN(const uint64_t bits, attribute(CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH));
      // The memory makes two transfers in each clock cycle.
      return answer(2 * kilohertz * 1000 * bits / 8);
    }
    case UR_DEVICE_INFO_AVAILABLE: {
      UR_TRY_ASSIGN(const int mode, attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_MODE));
      return answer(mode != CU_COMPUTEMODE_PROHIBITED);
    }
    case UR_DEVICE_INFO_USM_HOST_SUPPORT:
    case UR_DEVICE_INFO_USM_DEVICE_SUPPORT:
    case UR_DEVICE_INFO_USM_SINGLE_SHARED_SUPPORT:
    case UR_DEVICE_INFO_USM_CROSS_SHARED_SUPPORT:
    case UR_DEVICE_INFO_USM_SYSTEM_SHARED_SUPPORT: {
      UR_TRY_ASSIGN(const uint32_t access, usmAccess(*this, name));
      return answer(access);
    }
    default: return describeIdentity(*this, name, reply);
  }
}

}  // namespace urchin
