// The answers to device queries.
#include "core/program/kernel.hpp"
#include "level_zero/backend.hpp"
#include "level_zero/ip_version.hpp"

namespace urchin {
namespace {

using DeviceReply = Reply<ur_device_info_t>;
/// Empty if the function does not handle the query.
using MaybeNumber = std::optional<uint64_t>;

constexpr uint32_t kQueueFeatures =
    UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE | UR_QUEUE_FLAG_PROFILING_ENABLE;
constexpr uint32_t kEveryOrder = ~uint32_t{UR_MEMORY_ORDER_CAPABILITY_FLAGS_MASK};
constexpr uint32_t kEveryScope = ~uint32_t{UR_MEMORY_SCOPE_CAPABILITY_FLAGS_MASK};

#define FIXED(name, value) std::pair<ur_device_info_t, uint64_t>(UR_DEVICE_INFO_##name, value)
#define VECTOR_WIDTHS(type, width) \
  FIXED(PREFERRED_VECTOR_WIDTH_##type, width), FIXED(NATIVE_VECTOR_WIDTH_##type, width)
constexpr std::pair<ur_device_info_t, uint64_t> kFixed[] = {
    FIXED(TYPE, UR_DEVICE_TYPE_GPU),
    FIXED(MAX_WORK_ITEM_DIMENSIONS, 3),
    FIXED(QUEUE_PROPERTIES, kQueueFeatures),
    FIXED(QUEUE_ON_HOST_PROPERTIES, kQueueFeatures),
    FIXED(QUEUE_ON_DEVICE_PROPERTIES, 0),
    // Level Zero has no query for these. The values are those of Intel's OpenCL driver for the same
    // GPUs.
    VECTOR_WIDTHS(CHAR, 16),
    VECTOR_WIDTHS(SHORT, 8),
    VECTOR_WIDTHS(INT, 4),
    VECTOR_WIDTHS(LONG, 1),
    VECTOR_WIDTHS(FLOAT, 1),
    FIXED(MAX_CONSTANT_ARGS, 64),
    FIXED(ADDRESS_BITS, 64),
    FIXED(MAX_READ_WRITE_IMAGE_ARGS, 0),
    // In bits. libsycl refuses a sub-buffer with less alignment than this, and a kernel can address
    // any byte.
    FIXED(MEM_BASE_ADDR_ALIGN, 8),
    FIXED(GLOBAL_MEM_CACHE_TYPE, UR_DEVICE_MEM_CACHE_TYPE_READ_WRITE_CACHE),
    FIXED(LOCAL_MEM_TYPE, UR_DEVICE_LOCAL_MEM_TYPE_LOCAL),
    FIXED(ENDIAN_LITTLE, true),
    FIXED(COMPILER_AVAILABLE, true),
    FIXED(EXECUTION_CAPABILITIES, UR_DEVICE_EXEC_CAPABILITY_FLAG_KERNEL),
    FIXED(PREFERRED_INTEROP_USER_SYNC, true),
    FIXED(SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, false),
    FIXED(IMAGE_SRGB, false),
    FIXED(BUILD_ON_SUBDEVICE, false),
    FIXED(ATOMIC_MEMORY_ORDER_CAPABILITIES, kEveryOrder),
    FIXED(ATOMIC_FENCE_ORDER_CAPABILITIES, kEveryOrder),
    FIXED(ATOMIC_MEMORY_SCOPE_CAPABILITIES, kEveryScope),
    FIXED(ATOMIC_FENCE_SCOPE_CAPABILITIES, kEveryScope),
    FIXED(ASYNC_BARRIER, false),
    FIXED(MEM_CHANNEL_SUPPORT, false),
    FIXED(ESIMD_SUPPORT, true),
    FIXED(GLOBAL_VARIABLE_SUPPORT, true),
    FIXED(PROGRAM_SET_SPECIALIZATION_CONSTANTS, true),
    FIXED(USE_NATIVE_ASSERT, false),
    FIXED(KERNEL_LAUNCH_CAPABILITIES, UR_KERNEL_LAUNCH_PROPERTIES_FLAG_COOPERATIVE |
                                          UR_KERNEL_LAUNCH_PROPERTIES_FLAG_WORK_GROUP_MEMORY),
    FIXED(LOW_POWER_EVENTS_SUPPORT_EXP, false),
    FIXED(USM_P2P_SUPPORT_EXP, true),
    FIXED(MULTI_DEVICE_COMPILE_SUPPORT_EXP, true),
};
#undef VECTOR_WIDTHS
#undef FIXED

uint32_t floatFeatures(ze_device_fp_flags_t flags) {
  constexpr std::pair<ze_device_fp_flag_t, uint32_t> kFeatures[] = {
      {ZE_DEVICE_FP_FLAG_DENORM, UR_DEVICE_FP_CAPABILITY_FLAG_DENORM},
      {ZE_DEVICE_FP_FLAG_INF_NAN, UR_DEVICE_FP_CAPABILITY_FLAG_INF_NAN},
      {ZE_DEVICE_FP_FLAG_ROUND_TO_NEAREST, UR_DEVICE_FP_CAPABILITY_FLAG_ROUND_TO_NEAREST},
      {ZE_DEVICE_FP_FLAG_ROUND_TO_ZERO, UR_DEVICE_FP_CAPABILITY_FLAG_ROUND_TO_ZERO},
      {ZE_DEVICE_FP_FLAG_ROUND_TO_INF, UR_DEVICE_FP_CAPABILITY_FLAG_ROUND_TO_INF},
      {ZE_DEVICE_FP_FLAG_FMA, UR_DEVICE_FP_CAPABILITY_FLAG_FMA},
      {ZE_DEVICE_FP_FLAG_ROUNDED_DIVIDE_SQRT,
       UR_DEVICE_FP_CAPABILITY_FLAG_CORRECTLY_ROUNDED_DIVIDE_SQRT},
      {ZE_DEVICE_FP_FLAG_SOFT_FLOAT, UR_DEVICE_FP_CAPABILITY_FLAG_SOFT_FLOAT}};
  uint32_t features = 0;
  for (const auto& [native, ours] : kFeatures) features |= flags & native ? ours : 0;
  return features;
}

/// Ponte Vecchio and all GPUs from Xe2 on have 2D block loads and stores.
bool hasBlockLoads(uint32_t ipVersion) {
  return ze::familyOf(ipVersion) == ze::family(12, 60) ||
         ze::familyOf(ipVersion) >= ze::family(20, 0);
}

MaybeNumber answerFromFacts(const Device& device, ur_device_info_t name) {
  const auto& [general, compute, module, ipVersion, euCount, computeEngines, copyEngines,
               computeSlice, quirks, mutableCommandFlags] = device.facts();
  const bool hasHalves = module.flags & ZE_DEVICE_MODULE_FLAG_FP16;
  const bool hasDoubles = module.flags & ZE_DEVICE_MODULE_FLAG_FP64;
  const uint32_t subSlices =
      general.numSlices * general.numSubslicesPerSlice / (computeSlice ? computeEngines.count : 1);
  const uint32_t units = euCount / (computeSlice ? computeEngines.count : 1);
  switch (name) {
    case UR_DEVICE_INFO_VENDOR_ID: return general.vendorId;
    case UR_DEVICE_INFO_DEVICE_ID: return general.deviceId;
    case UR_DEVICE_INFO_MAX_COMPUTE_UNITS:
    case UR_DEVICE_INFO_GPU_EU_COUNT: return std::max(units, 1U);
    case UR_DEVICE_INFO_NUM_COMPUTE_UNITS: return std::max(subSlices, 1U);
    case UR_DEVICE_INFO_GPU_EU_SIMD_WIDTH: return general.physicalEUSimdWidth;
    case UR_DEVICE_INFO_GPU_EU_SLICES: return general.numSlices;
    case UR_DEVICE_INFO_GPU_SUBSLICES_PER_SLICE: return general.numSubslicesPerSlice;
    case UR_DEVICE_INFO_GPU_EU_COUNT_PER_SUBSLICE: return general.numEUsPerSubslice;
    case UR_DEVICE_INFO_GPU_HW_THREADS_PER_EU: return general.numThreadsPerEU;
    case UR_DEVICE_INFO_MAX_CLOCK_FREQUENCY: return general.coreClockRate;
    case UR_DEVICE_INFO_MAX_CONSTANT_BUFFER_SIZE: return general.maxMemAllocSize;
    case UR_DEVICE_INFO_ERROR_CORRECTION_SUPPORT:
      return (general.flags & ZE_DEVICE_PROPERTY_FLAG_ECC) != 0;
    case UR_DEVICE_INFO_HOST_UNIFIED_MEMORY: return device.facts().isIntegrated();
    case UR_DEVICE_INFO_MAX_WORK_GROUP_SIZE: return compute.maxTotalGroupSize;
    case UR_DEVICE_INFO_LOCAL_MEM_SIZE: return compute.maxSharedLocalMemory;
    case UR_DEVICE_INFO_MAX_NUM_SUB_GROUPS: {
      const std::span sizes(compute.subGroupSizes, compute.numSubGroupSizes);
      return compute.maxTotalGroupSize /
             (sizes.empty() ? 1 : std::max(std::ranges::min(sizes), 1U));
    }
    case UR_DEVICE_INFO_MAX_COMPUTE_QUEUE_INDICES: return computeSlice ? 1 : computeEngines.count;
    case UR_DEVICE_INFO_SINGLE_FP_CONFIG: return floatFeatures(module.fp32flags);
    case UR_DEVICE_INFO_HALF_FP_CONFIG: return hasHalves ? floatFeatures(module.fp16flags) : 0;
    case UR_DEVICE_INFO_DOUBLE_FP_CONFIG: return hasDoubles ? floatFeatures(module.fp64flags) : 0;
    case UR_DEVICE_INFO_PREFERRED_VECTOR_WIDTH_HALF:
    case UR_DEVICE_INFO_NATIVE_VECTOR_WIDTH_HALF: return hasHalves ? 8 : 0;
    case UR_DEVICE_INFO_PREFERRED_VECTOR_WIDTH_DOUBLE:
    case UR_DEVICE_INFO_NATIVE_VECTOR_WIDTH_DOUBLE: return hasDoubles;
    case UR_DEVICE_INFO_ATOMIC_64: return (module.flags & ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS) != 0;
    case UR_DEVICE_INFO_MAX_PARAMETER_SIZE: return module.maxArgumentsSize;
    case UR_DEVICE_INFO_PRINTF_BUFFER_SIZE: return module.printfBufferSize;
    case UR_DEVICE_INFO_LINKER_AVAILABLE:
      return device.platform().hasExtension(ZE_MODULE_PROGRAM_EXP_NAME);
    case UR_DEVICE_INFO_VIRTUAL_MEMORY_SUPPORT: return ze::loader.zeVirtualMemReserve != nullptr;
    case UR_DEVICE_INFO_BFLOAT16:
    case UR_DEVICE_INFO_BFLOAT16_CONVERSIONS_NATIVE:
      return device.platform().hasExtension(ze::newer::kBfloat16) &&
             ze::familyOf(ipVersion) >= ze::family(12, 55);
    case UR_DEVICE_INFO_2D_BLOCK_ARRAY_CAPABILITIES_EXP:
      return hasBlockLoads(ipVersion)
                 ? ~uint32_t{UR_EXP_DEVICE_2D_BLOCK_ARRAY_CAPABILITY_FLAGS_MASK}
                 : 0;
    case UR_DEVICE_INFO_IP_VERSION: return ipVersion != 0 ? MaybeNumber(ipVersion) : std::nullopt;
    default: return std::nullopt;
  }
}

Result<MaybeNumber> answerImageQuery(const Device& device, ur_device_info_t name) {
  if (name < UR_DEVICE_INFO_IMAGE_SUPPORT || name > UR_DEVICE_INFO_MAX_SAMPLERS)
    return MaybeNumber();
  ze_device_image_properties_t images{ZE_STRUCTURE_TYPE_DEVICE_IMAGE_PROPERTIES};
  const ze_result_t result = ZE_RESULT(zeDeviceGetImageProperties, device.native(), &images);
  if (result != ZE_RESULT_ERROR_UNSUPPORTED_FEATURE)
    UR_TRY(ze::check(result, "zeDeviceGetImageProperties"));
  switch (name) {
    case UR_DEVICE_INFO_IMAGE_SUPPORT: return MaybeNumber(images.maxImageDims1D != 0);
    case UR_DEVICE_INFO_MAX_READ_IMAGE_ARGS: return MaybeNumber(images.maxReadImageArgs);
    case UR_DEVICE_INFO_MAX_WRITE_IMAGE_ARGS: return MaybeNumber(images.maxWriteImageArgs);
    case UR_DEVICE_INFO_IMAGE2D_MAX_WIDTH:
    case UR_DEVICE_INFO_IMAGE2D_MAX_HEIGHT: return MaybeNumber(images.maxImageDims2D);
    case UR_DEVICE_INFO_IMAGE_MAX_BUFFER_SIZE: return MaybeNumber(images.maxImageBufferSize);
    case UR_DEVICE_INFO_IMAGE_MAX_ARRAY_SIZE: return MaybeNumber(images.maxImageArraySlices);
    case UR_DEVICE_INFO_MAX_SAMPLERS: return MaybeNumber(images.maxSamplers);
    default: return MaybeNumber(images.maxImageDims3D);
  }
}

static_assert(+UR_DEVICE_USM_ACCESS_CAPABILITY_FLAG_ACCESS == ZE_MEMORY_ACCESS_CAP_FLAG_RW &&
              +UR_DEVICE_USM_ACCESS_CAPABILITY_FLAG_ATOMIC_CONCURRENT_ACCESS ==
                  ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT_ATOMIC);

Result<MaybeNumber> answerMemoryQuery(const Device& device, ur_device_info_t name) {
  if (name >= UR_DEVICE_INFO_USM_HOST_SUPPORT && name <= UR_DEVICE_INFO_USM_SYSTEM_SHARED_SUPPORT) {
    ze_device_memory_access_properties_t access{ZE_STRUCTURE_TYPE_DEVICE_MEMORY_ACCESS_PROPERTIES};
    UR_TRY(ZE_CALL(zeDeviceGetMemoryAccessProperties, device.native(), &access));
    const uint32_t byQuery[] = {access.hostAllocCapabilities, access.deviceAllocCapabilities,
                                access.sharedSingleDeviceAllocCapabilities,
                                access.sharedCrossDeviceAllocCapabilities,
                                access.sharedSystemAllocCapabilities};
    return MaybeNumber(byQuery[name - UR_DEVICE_INFO_USM_HOST_SUPPORT]);
  }
  if (name == UR_DEVICE_INFO_GLOBAL_MEM_CACHE_SIZE ||
      name == UR_DEVICE_INFO_GLOBAL_MEM_CACHELINE_SIZE) {
    // An older driver does not fill in the line size, and then this default stands.
    ze::newer::CacheLine line{.value = 64};
    ze_device_cache_properties_t cache{ZE_STRUCTURE_TYPE_DEVICE_CACHE_PROPERTIES, &line};
    uint32_t count = 1;
    UR_TRY(ZE_CALL(zeDeviceGetCacheProperties, device.native(), &count, &cache));
    return MaybeNumber(name == UR_DEVICE_INFO_GLOBAL_MEM_CACHE_SIZE ? cache.cacheSize : line.value);
  }
  if (name == UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE && !device.platform().abilities().largeAllocations)
    return MaybeNumber(device.facts().general.maxMemAllocSize);
  if (name != UR_DEVICE_INFO_MAX_MEM_ALLOC_SIZE && name != UR_DEVICE_INFO_GLOBAL_MEM_SIZE &&
      name != UR_DEVICE_INFO_MEMORY_CLOCK_RATE && name != UR_DEVICE_INFO_MEMORY_BUS_WIDTH)
    return MaybeNumber();
  UR_TRY_ASSIGN(auto banks, ze::enumerate<ze_device_memory_properties_t>(
                                ZE_ENUMERATOR(zeDeviceGetMemoryProperties, device.native()),
                                {ZE_STRUCTURE_TYPE_DEVICE_MEMORY_PROPERTIES}));
  if (name == UR_DEVICE_INFO_MEMORY_CLOCK_RATE)
    return MaybeNumber(banks.empty() ? 0 : banks[0].maxClockRate);
  if (name == UR_DEVICE_INFO_MEMORY_BUS_WIDTH)
    return MaybeNumber(banks.empty() ? 0 : banks[0].maxBusWidth);
  std::vector<ze::newer::MemoryDetails> details(banks.size());
  if (name == UR_DEVICE_INFO_GLOBAL_MEM_SIZE && !banks.empty()) {
    for (size_t i = 0; i < banks.size(); ++i) banks[i].pNext = &details[i];
    auto count = static_cast<uint32_t>(banks.size());
    UR_TRY(ZE_CALL(zeDeviceGetMemoryProperties, device.native(), &count, banks.data()));
  }
  // Programs expect the card's physical memory size, which not every driver reports.
  uint64_t total = 0;
  for (size_t i = 0; i < banks.size(); ++i)
    total += std::max(banks[i].totalSize, details[i].physicalSize);
  return MaybeNumber(std::max(total, device.facts().general.maxMemAllocSize));
}

std::string extensionsOf(const Device& device) {
  const ze_device_module_flags_t flags = device.facts().module.flags;
  // Without cl_khr_il_program, libsycl gives the device no SPIR-V.
  std::string names =
      "cl_khr_il_program cl_khr_subgroups cl_intel_subgroups cl_intel_subgroups_short "
      "cl_intel_required_subgroup_size";
  if (flags & ZE_DEVICE_MODULE_FLAG_FP16) names += " cl_khr_fp16";
  if (flags & ZE_DEVICE_MODULE_FLAG_FP64) names += " cl_khr_fp64";
  if (flags & ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS)
    names += " cl_khr_int64_base_atomics cl_khr_int64_extended_atomics";
  if (device.get<UR_DEVICE_INFO_IMAGE3D_MAX_DEPTH>() != 0) names += " cl_khr_3d_image_writes";
  if (device.platform().hasExtension(ZE_FLOAT_ATOMICS_EXT_NAME)) names += " cl_ext_float_atomics";
  if (device.get<UR_DEVICE_INFO_BFLOAT16_CONVERSIONS_NATIVE>())
    names += " cl_intel_bfloat16_conversions";
  return names;
}

}  // namespace

Status Device::describe(ur_device_info_t name, const DeviceReply& reply) const {
  const auto answer = [&](uint64_t number) { return reply.withNumber(number, factsOf(name).size); };
  for (const auto& [fixed, value] : kFixed) {
    if (fixed == name) return answer(value);
  }
  if (const MaybeNumber number = answerFromFacts(*this, name)) return answer(*number);
  for (const auto group : {answerImageQuery, answerMemoryQuery}) {
    UR_TRY_ASSIGN(const MaybeNumber number, group(*this, name));
    if (number) return answer(*number);
  }

  const ze_device_compute_properties_t& compute = facts_.compute;
  const uint32_t ip = facts_.ipVersion, spirv = facts_.module.spirvVersionSupported;
  switch (name) {
    case UR_DEVICE_INFO_MAX_WORK_ITEM_SIZES:
      return reply.with<UR_DEVICE_INFO_MAX_WORK_ITEM_SIZES>(
          Size3{compute.maxGroupSizeX, compute.maxGroupSizeY, compute.maxGroupSizeZ});
    case UR_DEVICE_INFO_MAX_WORK_GROUPS_3D:
      return reply.with<UR_DEVICE_INFO_MAX_WORK_GROUPS_3D>(
          Size3{compute.maxGroupCountX, compute.maxGroupCountY, compute.maxGroupCountZ});
    case UR_DEVICE_INFO_SUB_GROUP_SIZES_INTEL:
      return reply.with<UR_DEVICE_INFO_SUB_GROUP_SIZES_INTEL>(
          std::span(compute.subGroupSizes, compute.numSubGroupSizes));
    case UR_DEVICE_INFO_PROFILING_TIMER_RESOLUTION:
      return answer(std::max<uint64_t>(clock_.nanoseconds(1), 1));
    case UR_DEVICE_INFO_AVAILABLE:
      return answer(ZE_RESULT(zeDeviceGetStatus, native_) != ZE_RESULT_ERROR_DEVICE_LOST);
    case UR_DEVICE_INFO_NAME: return reply.withText(facts_.general.name);
    case UR_DEVICE_INFO_VENDOR: return reply.withText("Intel(R) Corporation");
    case UR_DEVICE_INFO_PROFILE: return reply.withText("FULL_PROFILE");
    case UR_DEVICE_INFO_DRIVER_VERSION:
    case UR_DEVICE_INFO_BACKEND_RUNTIME_VERSION: return reply.withText(platform().driverVersion());
    case UR_DEVICE_INFO_VERSION:
      return reply.withText(format("{}.{}.{}", ip >> 22, ip >> 14 & 0xff, ip & 0x3f));
    case UR_DEVICE_INFO_EXTENSIONS: return reply.withText(extensionsOf(*this));
    case UR_DEVICE_INFO_BUILT_IN_KERNELS: return reply.withText("");
    case UR_DEVICE_INFO_IL_VERSION:
      return reply.withText(spirv == 0 ? "" : format("SPIR-V_{}.{}", spirv >> 16, spirv & 0xffff));
    case UR_DEVICE_INFO_UUID:
      return reply.withBytes(facts_.general.uuid.id, sizeof facts_.general.uuid.id);
    case UR_DEVICE_INFO_GLOBAL_MEM_FREE: {
      auto bytes = freeMemory();
      if (bytes.ok()) return answer(*bytes);
      Status failure = bytes.takeStatus();
      if (failure.code() == UR_RESULT_ERROR_DEVICE_LOST) return failure;
      return reply.unsupported(failure.failure().message);
    }
    case UR_DEVICE_INFO_PCI_ADDRESS: {
      if (!platform().hasExtension(ZE_PCI_PROPERTIES_EXT_NAME))
        return reply.unsupported("the driver does not say");
      ze_pci_ext_properties_t pci{ZE_STRUCTURE_TYPE_PCI_EXT_PROPERTIES};
      UR_TRY(ZE_CALL(zeDevicePciGetPropertiesExt, native_, &pci));
      const auto& [domain, bus, device, function] = pci.address;
      return reply.withText(format("{:04x}:{:02x}:{:02x}.{:x}", domain, bus, device, function));
    }
    default: return describeHierarchy(name, reply);
  }
}

}  // namespace urchin
