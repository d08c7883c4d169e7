// Initialisation, and small GPUs that otherwise describe themselves as an H100 does.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "objects.hpp"

namespace stand_in {
namespace {

#define A(name) CU_DEVICE_ATTRIBUTE_##name

/// Attributes in neither list are 0.
// clang-format off
constexpr std::pair<CUdevice_attribute, int> limits[] = {
    {A(MAX_THREADS_PER_BLOCK), 1024},
    {A(MAX_BLOCK_DIM_X), 1024}, {A(MAX_BLOCK_DIM_Y), 1024}, {A(MAX_BLOCK_DIM_Z), 64},
    {A(MAX_GRID_DIM_X), INT32_MAX}, {A(MAX_GRID_DIM_Y), 65535}, {A(MAX_GRID_DIM_Z), 65535},
    {A(MAX_PITCH), INT32_MAX}, {A(WARP_SIZE), 32},
    {A(MAX_SHARED_MEMORY_PER_BLOCK), 48 * KiB}, {A(MAX_SHARED_MEMORY_PER_BLOCK_OPTIN), 227 * KiB},
    {A(MAX_SHARED_MEMORY_PER_MULTIPROCESSOR), 228 * KiB},
    {A(RESERVED_SHARED_MEMORY_PER_BLOCK), KiB}, {A(TOTAL_CONSTANT_MEMORY), 64 * KiB},
    {A(MAX_REGISTERS_PER_BLOCK), 65536}, {A(MAX_REGISTERS_PER_MULTIPROCESSOR), 65536},
    {A(MAX_THREADS_PER_MULTIPROCESSOR), 2048}, {A(MAX_BLOCKS_PER_MULTIPROCESSOR), 32},
    {A(CLOCK_RATE), 1980000}, {A(MEMORY_CLOCK_RATE), 2619000}, {A(GLOBAL_MEMORY_BUS_WIDTH), 5120},
    {A(L2_CACHE_SIZE), 50 * MiB}, {A(MAX_PERSISTING_L2_CACHE_SIZE), 32768000},
    {A(MAX_ACCESS_POLICY_WINDOW_SIZE), 134217728}, {A(ASYNC_ENGINE_COUNT), 3},
    {A(SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO), 2}, {A(MEM_SYNC_DOMAIN_COUNT), 4},
    {A(NUMA_ID), -1}, {A(GPU_DIRECT_RDMA_WRITES_ORDERING), 100},
    {A(TEXTURE_ALIGNMENT), 512}, {A(TEXTURE_PITCH_ALIGNMENT), 32}, {A(SURFACE_ALIGNMENT), 512},
    {A(MAXIMUM_TEXTURE1D_WIDTH), 131072}, {A(MAXIMUM_TEXTURE1D_LINEAR_WIDTH), 1 << 28},
    {A(MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH), 32768},
    {A(MAXIMUM_TEXTURE1D_LAYERED_WIDTH), 32768}, {A(MAXIMUM_TEXTURE1D_LAYERED_LAYERS), 2048},
    {A(MAXIMUM_TEXTURE2D_WIDTH), 131072}, {A(MAXIMUM_TEXTURE2D_HEIGHT), 65536},
    {A(MAXIMUM_TEXTURE2D_LINEAR_WIDTH), 131072}, {A(MAXIMUM_TEXTURE2D_LINEAR_HEIGHT), 65000},
    {A(MAXIMUM_TEXTURE2D_LINEAR_PITCH), 2097120},
    {A(MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH), 32768}, {A(MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT), 32768},
    {A(MAXIMUM_TEXTURE2D_GATHER_WIDTH), 32768}, {A(MAXIMUM_TEXTURE2D_GATHER_HEIGHT), 32768},
    {A(MAXIMUM_TEXTURE2D_LAYERED_WIDTH), 32768}, {A(MAXIMUM_TEXTURE2D_LAYERED_HEIGHT), 32768},
    {A(MAXIMUM_TEXTURE2D_LAYERED_LAYERS), 2048},
    {A(MAXIMUM_TEXTURE3D_WIDTH), 16384}, {A(MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE), 8192},
    {A(MAXIMUM_TEXTURE3D_HEIGHT), 16384}, {A(MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE), 8192},
    {A(MAXIMUM_TEXTURE3D_DEPTH), 16384}, {A(MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE), 32768},
    {A(MAXIMUM_TEXTURECUBEMAP_WIDTH), 32768}, {A(MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH), 32768},
    {A(MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS), 2046},
    {A(MAXIMUM_SURFACE1D_WIDTH), 32768},
    {A(MAXIMUM_SURFACE1D_LAYERED_WIDTH), 32768}, {A(MAXIMUM_SURFACE1D_LAYERED_LAYERS), 2048},
    {A(MAXIMUM_SURFACE2D_WIDTH), 131072}, {A(MAXIMUM_SURFACE2D_HEIGHT), 65536},
    {A(MAXIMUM_SURFACE2D_LAYERED_WIDTH), 32768}, {A(MAXIMUM_SURFACE2D_LAYERED_HEIGHT), 32768},
    {A(MAXIMUM_SURFACE2D_LAYERED_LAYERS), 2048},
    {A(MAXIMUM_SURFACE3D_WIDTH), 16384}, {A(MAXIMUM_SURFACE3D_HEIGHT), 16384},
    {A(MAXIMUM_SURFACE3D_DEPTH), 16384},
    {A(MAXIMUM_SURFACECUBEMAP_WIDTH), 32768}, {A(MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH), 32768},
    {A(MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS), 2046}};

constexpr CUdevice_attribute features[] = {
    A(GPU_OVERLAP), A(CAN_MAP_HOST_MEMORY), A(CONCURRENT_KERNELS), A(ECC_ENABLED),
    A(UNIFIED_ADDRESSING), A(CAN_TEX2D_GATHER), A(STREAM_PRIORITIES_SUPPORTED),
    A(GLOBAL_L1_CACHE_SUPPORTED), A(LOCAL_L1_CACHE_SUPPORTED), A(MANAGED_MEMORY),
    A(COMPUTE_PREEMPTION_SUPPORTED), A(CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM),
    A(COOPERATIVE_LAUNCH), A(COOPERATIVE_MULTI_DEVICE_LAUNCH), A(HOST_REGISTER_SUPPORTED),
    A(VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED), A(HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED),
    A(GENERIC_COMPRESSION_SUPPORTED), A(GPU_DIRECT_RDMA_WITH_CUDA_VMM_SUPPORTED),
    A(SPARSE_CUDA_ARRAY_SUPPORTED), A(READ_ONLY_HOST_REGISTER_SUPPORTED),
    A(TIMELINE_SEMAPHORE_INTEROP_SUPPORTED), A(MEMORY_POOLS_SUPPORTED),
    A(GPU_DIRECT_RDMA_SUPPORTED), A(GPU_DIRECT_RDMA_FLUSH_WRITES_OPTIONS),
    A(MEMPOOL_SUPPORTED_HANDLE_TYPES), A(DEFERRED_MAPPING_CUDA_ARRAY_SUPPORTED),
    A(CAN_USE_64_BIT_STREAM_MEM_OPS), A(CAN_USE_STREAM_WAIT_VALUE_NOR), A(DMA_BUF_SUPPORTED),
    A(IPC_EVENT_SUPPORTED)};
// clang-format on

/// These came with CUDA 12.8, so older headers have no names for them.
constexpr int pciDeviceAndVendor = 139, pciSubsystemAndVendor = 140;

int lastAttribute() {
  int version = the<Settings>().version;
  if (version >= 12080) return CU_DEVICE_ATTRIBUTE_MAX > 143 ? CU_DEVICE_ATTRIBUTE_MAX - 1 : 143;
  return version >= 12040 ? A(HOST_NUMA_ID) : A(UNIFIED_FUNCTION_POINTERS);
}

int position(CUdevice device) { return the<Settings>().devices[checkedDevice(device)]; }

void copyText(char* out, int capacity, const std::string& value) {
  REQUIRE(out && capacity > 0, "there is no room for the result");
  std::snprintf(out, capacity, "%s", value.c_str());
}

}  // namespace

int attribute(CUdevice_attribute which, int device) {
  const auto& settings = the<Settings>();
  switch (static_cast<int>(which)) {
    case A(COMPUTE_CAPABILITY_MAJOR): return settings.capability / 10;
    case A(COMPUTE_CAPABILITY_MINOR): return settings.capability % 10;
    case A(MULTIPROCESSOR_COUNT): return settings.processors;
    case A(CLUSTER_LAUNCH):
    case A(TENSOR_MAP_ACCESS_SUPPORTED):
    case A(UNIFIED_FUNCTION_POINTERS): return settings.capability >= 90;
    case A(CONCURRENT_MANAGED_ACCESS): return settings.concurrentManaged;
    case A(PCI_BUS_ID): return 0x1b + position(device);
    case A(MULTI_GPU_BOARD_GROUP_ID): return position(device);
    case pciDeviceAndVendor: return 0x233010de;
    case pciSubsystemAndVendor: return 0x16c110de;
    default: break;
  }
  for (auto [name, value] : limits)
    if (name == which) return value;
  for (CUdevice_attribute name : features)
    if (name == which) return 1;
  return 0;
}

#undef A

int checkedDevice(CUdevice device) {
  REFUSE_UNLESS(device >= 0 && device < std::ssize(the<Settings>().devices), INVALID_DEVICE, Caller,
                "there is no device %d", device);
  return device;
}

int checkedDevice(const CUmemLocation& location) {
  REQUIRE(location.type == CU_MEM_LOCATION_TYPE_DEVICE, "location type %d is not a device",
          location.type);
  return checkedDevice(location.id);
}

}  // namespace stand_in

using namespace stand_in;

CUresult cuInit(unsigned flags) {
  return enter<Entry::BeforeInit>(__func__, [&] {
    REQUIRE(flags == 0, "the flags must be 0");
    if (CUresult result = the<Settings>().initResult)
      throw Refusal{result, Blame::Nobody, "CUDA_STAND_IN_INIT_RESULT is set"};
    REFUSE_UNLESS(!the<Settings>().devices.empty(), NO_DEVICE, Nobody, "no device is visible");
    if (std::exchange(the<Driver>().initialised, true)) return;
    // So it runs before the destructor of any global that is older than this call.
    std::atexit([] {
      Locked locked;
      the<Driver>().isShutDown = true;
    });
  });
}

CUresult cuDriverGetVersion(int* out) {
  return enter<Entry::BeforeInit>(__func__, [&] { at(out) = the<Settings>().version; });
}

CUresult cuDeviceGetCount(int* out) {
  return enter(__func__, [&] { at(out) = static_cast<int>(the<Settings>().devices.size()); });
}

CUresult cuDeviceGet(CUdevice* out, int ordinal) {
  return enter(__func__, [&] { at(out) = checkedDevice(ordinal); });
}

CUresult cuDeviceGetName(char* out, int capacity, CUdevice device) {
  return enter(__func__,
               [&] { copyText(out, capacity, text("Urchin CUDA stand-in %d", position(device))); });
}

CUresult cuDeviceGetUuid_v2(CUuuid* out, CUdevice device) {
  return enter(__func__, [&] {
    std::memcpy(at(out).bytes, "urchin-stand-in", sizeof out->bytes);
    out->bytes[15] = static_cast<char>(position(device));
  });
}

CUresult cuDeviceGetPCIBusId(char* out, int capacity, CUdevice device) {
  return enter(__func__, [&] {
    copyText(out, capacity,
             text("0000:%02X:00.0", attribute(CU_DEVICE_ATTRIBUTE_PCI_BUS_ID, device)));
  });
}

CUresult cuDeviceTotalMem(size_t* out, CUdevice device) {
  return enter(__func__, [&] {
    checkedDevice(device);
    at(out) = deviceMemory;
  });
}

CUresult cuDeviceGetAttribute(int* out, CUdevice_attribute which, CUdevice device) {
  return enter(__func__, [&] {
    REFUSE_UNLESS(which > 0 && which <= lastAttribute(), INVALID_VALUE, Nobody,
                  "this driver does not know attribute %d", which);
    at(out) = attribute(which, checkedDevice(device));
  });
}

CUresult cuDeviceGetP2PAttribute(int* out, CUdevice_P2PAttribute which, CUdevice from,
                                 CUdevice to) {
  return enter(__func__, [&] {
    REFUSE_UNLESS(checkedDevice(from) != checkedDevice(to), INVALID_DEVICE, Caller,
                  "both devices are %d", from);
    REQUIRE(which > 0 && which <= CU_DEVICE_P2P_ATTRIBUTE_CUDA_ARRAY_ACCESS_SUPPORTED,
            "unknown attribute %d", which);
    at(out) = which != CU_DEVICE_P2P_ATTRIBUTE_PERFORMANCE_RANK;
  });
}
