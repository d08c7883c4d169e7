#include "devices.hpp"

#include <ctime>
#include <deque>

#include "opencl.hpp"

namespace ze_driver {
namespace {

constexpr uint64_t kNanosecondsPerTick = 80;
constexpr uint64_t kNanosecondsPerSecond = 1'000'000'000;

uint32_t globalBits() { return settings().narrow ? 28 : 64; }
uint32_t kernelBits() { return settings().narrow ? 26 : 64; }
uint32_t groupCount() { return settings().old ? 1 : 2; }
bool isFlat() { return settings().hierarchy != "COMPOSITE" && settings().hierarchy != "COMBINED"; }

uint64_t hostNanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_RAW, &now);
  return now.tv_sec * kNanosecondsPerSecond + now.tv_nsec;
}

struct Machine {
  Machine() {
    for (uint32_t index = 0; index < (settings().multi ? 2U : 1U); ++index) {
      Device& card = devices.emplace_back(Device{.card = index});
      for (uint32_t tile = 0; settings().multi && tile < 2; ++tile)
        card.tiles.push_back(
            &devices.emplace_back(Device{.card = index, .tile = tile, .root = &card}));
      if (card.tiles.empty() || settings().hierarchy == "COMPOSITE")
        listed.push_back(&card);
      else
        listed.insert(listed.end(), card.tiles.begin(), card.tiles.end());
      card.memory *= std::max<size_t>(1, card.tiles.size());
    }
  }

  std::deque<Device> devices;
  std::vector<Device*> listed;
  /// The clock starts 50 ms before narrow timestamps wrap.
  uint64_t clockOffset = (kNanosecondsPerTick << 28) - 50'000'000 - hostNanoseconds();
};

void initialize(bool wantsGpus) {
  if (settings().noGpu || !wantsGpus) refuse(ZE_RESULT_ERROR_UNINITIALIZED, "there is no device");
  openCl();
  forever<Machine>();
}

ze_driver_handle_t ownDriver() {
  static void* firstWord = nullptr;
  return reinterpret_cast<ze_driver_handle_t>(&firstWord);
}

uint32_t ipVersion() {
  const auto version = [](uint32_t major, uint32_t minor) { return major << 22 | minor << 14 | 7; };
  switch (settings().product) {
    case Product::ArcA: return version(12, 55);
    case Product::ArcB: return version(20, 1);
    case Product::LunarLake: return version(20, 4);
    default: return version(12, 60);
  }
}

void listDriver(uint32_t* count, ze_driver_handle_t* drivers) {
  if (answerCount(count, drivers, settings().noGpu ? 0 : 1)) *drivers = ownDriver();
}

void listDevices(uint32_t* count, ze_device_handle_t* handles, const std::vector<Device*>& from) {
  for (uint32_t i = answerCount(count, handles, from.size()); i-- > 0;)
    handles[i] = from[i]->handle();
}

}  // namespace

void requireOwnDriver(ze_driver_handle_t handle) {
  if (handle != ownDriver()) misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "that is not this driver");
}

ze_mutable_command_exp_flags_t mutableParts() {
  constexpr uint32_t kRange = ZE_MUTABLE_COMMAND_EXP_FLAG_GROUP_COUNT |
                              ZE_MUTABLE_COMMAND_EXP_FLAG_GROUP_SIZE |
                              ZE_MUTABLE_COMMAND_EXP_FLAG_GLOBAL_OFFSET;
  return settings().product == Product::ArcA
             ? kRange
             : kRange | ZE_MUTABLE_COMMAND_EXP_FLAG_KERNEL_ARGUMENTS;
}

Device& deviceOf(ze_device_handle_t handle) {
  for (Device& device : forever<Machine>().devices) {
    if (device.handle() == handle) return device;
  }
  misuse(handle ? ZE_RESULT_ERROR_INVALID_ARGUMENT : ZE_RESULT_ERROR_INVALID_NULL_HANDLE,
         "%p is not a device", static_cast<void*>(handle));
}

QueueGroup queueGroup(uint32_t ordinal) {
  if (ordinal >= groupCount())
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "there is no queue group %u", ordinal);
  const uint32_t queues = settings().multi ? 2 : 1;
  if (ordinal == 1) return {false, 1, queues};
  return {true, settings().old ? 8U : 128U, queues};
}

uint32_t maxLocalMemory() {
  return std::min<cl_ulong>(clDeviceInfo<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE), 64 << 10);
}

uint64_t deviceTicks() {
  return (hostNanoseconds() + forever<Machine>().clockOffset) / kNanosecondsPerTick;
}
uint64_t globalTimestamp(uint64_t ticks) { return ticks & (UINT64_MAX >> (64 - globalBits())); }
uint64_t kernelTimestamp(uint64_t ticks) { return ticks & (UINT64_MAX >> (64 - kernelBits())); }
void advanceClock(uint64_t nanoseconds) { forever<Machine>().clockOffset += nanoseconds; }

void zeInit(ze_init_flags_t flags) { initialize(flags == 0 || (flags & ZE_INIT_FLAG_GPU_ONLY)); }

void zeInitDrivers(uint32_t* count, ze_driver_handle_t* drivers, ze_init_driver_type_desc_t* desc) {
  initialize(required(desc).flags & ZE_INIT_DRIVER_TYPE_FLAG_GPU);
  listDriver(count, drivers);
}

void zeDriverGet(uint32_t* count, ze_driver_handle_t* drivers) { listDriver(count, drivers); }

void zeDriverGetApiVersion(ze_driver_handle_t, ze_api_version_t* version) {
  required(version) = static_cast<ze_api_version_t>(ZE_MAKE_VERSION(1, settings().minorVersion()));
}

void zeDriverGetProperties(ze_driver_handle_t, ze_driver_properties_t* properties) {
  answer(properties,
         {.uuid = {"ze test driver"}, .driverVersion = 0x01030000U + (settings().old ? 1 : 35000)});
}

void zeIntelGetDriverVersionString(ze_driver_handle_t driver, char* text, size_t* length) {
  requireOwnDriver(driver);
  constexpr std::string_view kVersion = "1.6.35000+1";
  if (text) kVersion.copy(text, required(length));
  required(length) = kVersion.size();
}

void zeDriverGetExtensionProperties(ze_driver_handle_t, uint32_t* count,
                                    ze_driver_extension_properties_t* properties) {
  constexpr uint32_t kFirst = ZE_MAKE_VERSION(1, 0);
  constexpr size_t kKnownToOld = 5;
  static constexpr ze_driver_extension_properties_t kExtensions[] = {
      {ZE_GLOBAL_OFFSET_EXP_NAME, kFirst},
      {ZE_MODULE_PROGRAM_EXP_NAME, kFirst},
      {ZE_RELAXED_ALLOCATION_LIMITS_EXP_NAME, kFirst},
      {ZE_FLOAT_ATOMICS_EXT_NAME, kFirst},
      {ZE_PCI_PROPERTIES_EXT_NAME, kFirst},
      {ZE_DEVICE_IP_VERSION_EXT_NAME, kFirst},
      {ZE_KERNEL_MAX_GROUP_SIZE_PROPERTIES_EXT_NAME, kFirst},
      {ZE_EVENT_POOL_COUNTER_BASED_EXP_NAME, kFirst},
      {ZE_IMMEDIATE_COMMAND_LIST_APPEND_EXP_NAME, kFirst},
      {ZE_MUTABLE_COMMAND_LIST_EXP_NAME, kFirst},
      {"ZEX_intel_experimental_queue_copy_operations_offload_hint", kFirst}};
  const size_t known = settings().old ? kKnownToOld : std::size(kExtensions);
  std::copy_n(kExtensions, answerCount(count, properties, known), properties);
}

void zeDeviceGet(ze_driver_handle_t, uint32_t* count, ze_device_handle_t* devices) {
  listDevices(count, devices, forever<Machine>().listed);
}

void zeDeviceGetSubDevices(ze_device_handle_t device, uint32_t* count, ze_device_handle_t* tiles) {
  listDevices(count, tiles, deviceOf(device).tiles);
}

void zeDeviceGetRootDevice(ze_device_handle_t device, ze_device_handle_t* result) {
  Device* root = deviceOf(device).root;
  required(result) = root && !isFlat() ? root->handle() : nullptr;
}

void zeDeviceGetProperties(ze_device_handle_t handle, ze_device_properties_t* properties) {
  const Device& device = deviceOf(handle);
  const bool isSubDevice = device.root && !isFlat();
  const bool wantsRate = required(properties).stype == ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2;
  answer(properties, {.type = ZE_DEVICE_TYPE_GPU,
                      .vendorId = 0x8086,
                      .deviceId = 0x7e57,
                      .flags = isSubDevice ? uint32_t{ZE_DEVICE_PROPERTY_FLAG_SUBDEVICE} : 0,
                      .subdeviceId = isSubDevice ? device.tile : 0,
                      .coreClockRate = 1600,
                      .maxMemAllocSize = kMaxAllocation,
                      .maxHardwareContexts = 1024,
                      .numThreadsPerEU = 8,
                      .physicalEUSimdWidth = 8,
                      .numEUsPerSubslice = 4,
                      .numSubslicesPerSlice = 2,
                      .numSlices = std::max<uint32_t>(1, device.tiles.size()),
                      .timerResolution = wantsRate ? kNanosecondsPerSecond / kNanosecondsPerTick
                                                   : kNanosecondsPerTick,
                      .timestampValidBits = globalBits(),
                      .kernelTimestampValidBits = kernelBits(),
                      .uuid = {"ze test GPU"},
                      .name = "Urchin Level Zero test driver GPU"});
  if (settings().product == Product::LunarLake)
    properties->flags |= ZE_DEVICE_PROPERTY_FLAG_INTEGRATED;
  properties->uuid.id[14] = device.card;
  properties->uuid.id[15] = device.root ? device.tile + 1 : 0;
  // One is fused off.
  if (auto* units = chained<ze_eu_count_ext_t>(properties->pNext, ZE_STRUCTURE_TYPE_EU_COUNT_EXT);
      units && !settings().old)
    units->numTotalEUs = properties->numSlices * 7;
  auto* ip = chained<ze_device_ip_version_ext_t>(properties->pNext,
                                                 ZE_STRUCTURE_TYPE_DEVICE_IP_VERSION_EXT);
  if (ip && !settings().old) ip->ipVersion = ipVersion();
  auto* changes = chained<ze_mutable_command_list_exp_properties_t>(
      properties->pNext, ZE_STRUCTURE_TYPE_MUTABLE_COMMAND_LIST_EXP_PROPERTIES);
  if (changes && !settings().old) changes->mutableCommandFlags = mutableParts();
}

void zeDeviceGetComputeProperties(ze_device_handle_t device,
                                  ze_device_compute_properties_t* properties) {
  deviceOf(device);
  answer(properties, {.maxTotalGroupSize = kMaxGroupSize,
                      .maxGroupSizeX = kMaxGroupSize,
                      .maxGroupSizeY = kMaxGroupSize,
                      .maxGroupSizeZ = kMaxGroupSize,
                      .maxGroupCountX = UINT32_MAX,
                      .maxGroupCountY = UINT32_MAX,
                      .maxGroupCountZ = UINT32_MAX,
                      .maxSharedLocalMemory = maxLocalMemory(),
                      .numSubGroupSizes = 5,
                      .subGroupSizes = {4, 8, 16, 32, 64}});
}

void zeDeviceGetModuleProperties(ze_device_handle_t device,
                                 ze_device_module_properties_t* properties) {
  deviceOf(device);
  constexpr uint32_t kIeee = ZE_DEVICE_FP_FLAG_DENORM | ZE_DEVICE_FP_FLAG_INF_NAN |
                             ZE_DEVICE_FP_FLAG_ROUND_TO_NEAREST | ZE_DEVICE_FP_FLAG_ROUND_TO_ZERO |
                             ZE_DEVICE_FP_FLAG_ROUND_TO_INF | ZE_DEVICE_FP_FLAG_FMA;
  answer(properties, {.spirvVersionSupported = ZE_MAKE_VERSION(1, 4),
                      .flags = ZE_DEVICE_MODULE_FLAG_FP16 | ZE_DEVICE_MODULE_FLAG_FP64 |
                               ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS,
                      .fp16flags = kIeee,
                      .fp32flags = kIeee,
                      .fp64flags = kIeee,
                      .maxArgumentsSize = kMaxArgumentBytes,
                      .printfBufferSize = 1 << 20,
                      .nativeKernelSupported = {"ze test binary"}});
  if (auto* atomics = chained<ze_float_atomic_ext_properties_t>(
          properties->pNext, ZE_STRUCTURE_TYPE_FLOAT_ATOMIC_EXT_PROPERTIES)) {
    constexpr uint32_t kEveryOperation =
        (ZE_DEVICE_FP_ATOMIC_EXT_FLAG_GLOBAL_LOAD_STORE | ZE_DEVICE_FP_ATOMIC_EXT_FLAG_GLOBAL_ADD |
         ZE_DEVICE_FP_ATOMIC_EXT_FLAG_GLOBAL_MIN_MAX |
         ZE_DEVICE_FP_ATOMIC_EXT_FLAG_LOCAL_LOAD_STORE | ZE_DEVICE_FP_ATOMIC_EXT_FLAG_LOCAL_ADD |
         ZE_DEVICE_FP_ATOMIC_EXT_FLAG_LOCAL_MIN_MAX);
    answer(atomics, {.fp32Flags = kEveryOperation, .fp64Flags = kEveryOperation});
  }
}

void zeDeviceGetCommandQueueGroupProperties(ze_device_handle_t device, uint32_t* count,
                                            ze_command_queue_group_properties_t* properties) {
  deviceOf(device);
  constexpr uint32_t kCompute = ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE |
                                ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COOPERATIVE_KERNELS;
  for (uint32_t i = answerCount(count, properties, groupCount()); i-- > 0;) {
    const QueueGroup group = queueGroup(i);
    answer(properties + i,
           {.flags = ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY | (group.computes ? kCompute : 0),
            .maxMemoryFillPatternSize = group.maxFillPattern,
            .numQueues = group.queues});
  }
}

void zeDeviceGetMemoryProperties(ze_device_handle_t handle, uint32_t* count,
                                 ze_device_memory_properties_t* properties) {
  const Device& device = deviceOf(handle);
  const size_t banks = std::max<size_t>(1, device.tiles.size());
  for (uint32_t i = answerCount(count, properties, banks); i-- > 0;) {
    answer(properties + i, {.maxClockRate = 1600,
                            .maxBusWidth = 64,
                            .totalSize = device.memory / banks,
                            .name = "HBM"});
    // The driver keeps some for itself.
    if (auto* details = chained<ze_device_memory_ext_properties_t>(
            properties[i].pNext, ZE_STRUCTURE_TYPE_DEVICE_MEMORY_EXT_PROPERTIES);
        details && settings().product == Product::ArcB)
      details->physicalSize = properties[i].totalSize + (256 << 20);
  }
}

void zeDeviceGetMemoryAccessProperties(ze_device_handle_t device,
                                       ze_device_memory_access_properties_t* properties) {
  deviceOf(device);
  constexpr uint32_t kAtomic = ZE_MEMORY_ACCESS_CAP_FLAG_RW | ZE_MEMORY_ACCESS_CAP_FLAG_ATOMIC;
  answer(properties, {.hostAllocCapabilities = ZE_MEMORY_ACCESS_CAP_FLAG_RW,
                      .deviceAllocCapabilities = kAtomic,
                      .sharedSingleDeviceAllocCapabilities = kAtomic,
                      .sharedCrossDeviceAllocCapabilities = settings().noPeers ? 0 : kAtomic});
}

void zeDeviceGetCacheProperties(ze_device_handle_t device, uint32_t* count,
                                ze_device_cache_properties_t* properties) {
  deviceOf(device);
  if (!answerCount(count, properties, 1)) return;
  answer(properties, {.cacheSize = 4 << 20});
  if (auto* line = chained<Addition<size_t>>(properties->pNext, kCacheLine);
      line && settings().product >= Product::ArcB)
    line->value = 256;
}

void zeDeviceGetImageProperties(ze_device_handle_t device,
                                ze_device_image_properties_t* properties) {
  deviceOf(device);
  answer(properties, {.maxImageDims1D = kMaxImageSide,
                      .maxImageDims2D = kMaxImageSide,
                      .maxImageDims3D = kMaxImageDepth,
                      .maxImageBufferSize = 1 << 26,
                      .maxImageArraySlices = kMaxImageDepth,
                      .maxSamplers = 16,
                      .maxReadImageArgs = 128,
                      .maxWriteImageArgs = 128});
}

void zeDeviceGetP2PProperties(ze_device_handle_t device, ze_device_handle_t peer,
                              ze_device_p2p_properties_t* properties) {
  constexpr uint32_t kBoth =
      ZE_DEVICE_P2P_PROPERTY_FLAG_ACCESS | ZE_DEVICE_P2P_PROPERTY_FLAG_ATOMICS;
  answer(properties, {.flags = deviceOf(device).reaches(deviceOf(peer)) ? kBoth : 0});
}

void zeDeviceCanAccessPeer(ze_device_handle_t device, ze_device_handle_t peer, ze_bool_t* can) {
  required(can) = deviceOf(device).reaches(deviceOf(peer));
}

void zeDeviceGetStatus(ze_device_handle_t device) { deviceOf(device); }

void zeDeviceGetGlobalTimestamps(ze_device_handle_t device, uint64_t* host, uint64_t* ticks) {
  deviceOf(device);
  required(host) = hostNanoseconds();
  required(ticks) = globalTimestamp(deviceTicks());
}

void zeDevicePciGetPropertiesExt(ze_device_handle_t device, ze_pci_ext_properties_t* properties) {
  answer(properties, {.address = {.bus = 0x3a + deviceOf(device).card},
                      .maxSpeed = {.genVersion = 4, .width = 16, .maxBandwidth = 31'500'000'000}});
}

}  // namespace ze_driver
