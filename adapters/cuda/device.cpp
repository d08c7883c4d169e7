#include "base/settings/settings.hpp"
#include "cuda/backend.hpp"

namespace urchin {

Device::Device(Platform& platform, CUdevice native, const Limits& limits, const cu::Quirks& quirks)
    : DeviceBase(platform, nullptr), native_(native), limits_(limits), quirks_(quirks) {}

Result<Ref<Device>> Device::open(Platform& platform, int ordinal, const Settings& settings) {
  CUdevice native = 0;
  Status status = CU_CALL(cuDeviceGet, &native, ordinal);
  const auto read = [&](CUdevice_attribute name) {
    int value = 0;
    if (status.ok()) status = CU_CALL(cuDeviceGetAttribute, &value, name, native);
    return static_cast<size_t>(value);
  };
#define READ(name) read(CU_DEVICE_ATTRIBUTE_##name)
  Limits limits{
      .computeCapability =
          static_cast<int>(10 * READ(COMPUTE_CAPABILITY_MAJOR) + READ(COMPUTE_CAPABILITY_MINOR)),
      .multiprocessors = READ(MULTIPROCESSOR_COUNT),
      .warpSize = READ(WARP_SIZE),
      .maxThreadsPerBlock = READ(MAX_THREADS_PER_BLOCK),
      .maxRegistersPerBlock = READ(MAX_REGISTERS_PER_BLOCK),
      .maxBlockSize = {READ(MAX_BLOCK_DIM_X), READ(MAX_BLOCK_DIM_Y), READ(MAX_BLOCK_DIM_Z)},
      .maxGridSize = {READ(MAX_GRID_DIM_X), READ(MAX_GRID_DIM_Y), READ(MAX_GRID_DIM_Z)},
      .defaultLocalBytes = READ(MAX_SHARED_MEMORY_PER_BLOCK),
      .hardwareLocalBytes = READ(MAX_SHARED_MEMORY_PER_BLOCK_OPTIN),
      .maxPitch = READ(MAX_PITCH),
      .hasCooperativeLaunch = READ(COOPERATIVE_LAUNCH) != 0,
      .hasClusters = READ(CLUSTER_LAUNCH) != 0,
      .hasConcurrentManagedAccess = READ(CONCURRENT_MANAGED_ACCESS) != 0,
      .hasMemoryPools = READ(MEMORY_POOLS_SUPPORTED) != 0,
      .reportsImages = settings.cudaImages};
#undef READ
  UR_TRY(std::move(status));
  UR_TRY(CU_CALL(cuDeviceTotalMem, &limits.memoryBytes, native));
  limits.hardwareLocalBytes = std::max(limits.hardwareLocalBytes, limits.defaultLocalBytes);
  limits.localBytes = limits.hardwareLocalBytes;
  if (settings.cudaLocalMemory > 0)
    limits.localBytes = std::min<size_t>(limits.localBytes, settings.cudaLocalMemory);
  return make<Device>(
      platform, native, limits,
      cu::Quirks::detect(ordinal, cu::driver.version, limits.hasConcurrentManagedAccess));
}

Device* Device::find(CUdevice native) {
  for (const Ref<Platform>& platform : Adapter::instance().platforms()) {
    for (const Ref<Device>& device : platform->devices()) {
      if (device->native_ == native) return device.get();
    }
  }
  return nullptr;
}

Result<Device*> Device::find(CUcontext context) {
  if (Adapter::instance().platforms().empty())
    return fail(UR_RESULT_ERROR_INVALID_CONTEXT, "there is no CUDA device");
  CUcontext before = nullptr;
  CUdevice native = 0;
  UR_TRY(CU_CALL(cuCtxGetCurrent, &before));
  UR_TRY(CU_CALL(cuCtxSetCurrent, context));
  Status asked = CU_CALL(cuCtxGetDevice, &native);
  UR_TRY(CU_CALL(cuCtxSetCurrent, before));
  UR_TRY(std::move(asked));
  Device* device = find(native);
  if (!device) return fail(UR_RESULT_ERROR_INVALID_DEVICE, "GPU {} was left out", native);
  UR_TRY_ASSIGN(CUcontext primary, device->primaryContext());
  if (primary == context) return device;
  return fail(
      UR_RESULT_ERROR_INVALID_CONTEXT,
      "the CUDA context is not the primary one of {}; get that from cuDevicePrimaryCtxRetain",
      device->name());
}

Status Device::adopt(ur_native_handle_t handle, Adapter&, const ur_device_native_properties_t*,
                     Ref<Device>& device) {
  if (handle <= INT32_MAX) device = Ref(find(static_cast<CUdevice>(handle)));
  if (!device) return fail(UR_RESULT_ERROR_INVALID_DEVICE, "there is no CUDA device {}", handle);
  return {};
}

Status Device::exportNative(ur_native_handle_t& handle) const {
  handle = native_;
  return {};
}

Result<int> Device::attribute(CUdevice_attribute name) const {
  int value = 0;
  UR_TRY(CU_CALL(cuDeviceGetAttribute, &value, name, native_));
  return value;
}

Result<CUcontext> Device::retainPrimaryContext() {
  // No lock is needed: two threads that race here get the same context.
  CUcontext context = nullptr;
  UR_TRY(CU_CALL(cuDevicePrimaryCtxRetain, &context, native_)
             .because("GPU {} could not be opened; `nvidia-smi` shows who has its memory, and its "
                      "compute mode",
                      native_));
  primaryContext_ = context;
  return context;
}

std::string Device::compilerFlags() const {
  // DPC++ 2025.3 knows no newer architecture. The driver compiles sm_90 PTX for later GPUs.
  constexpr int kNewest = 90;
  return format(
      "-fsycl-targets=nvptx64-nvidia-cuda -Xsycl-target-backend=nvptx64-nvidia-cuda "
      "--cuda-gpu-arch=sm_{}",
      std::min(limits_.computeCapability, kNewest));
}

Status Device::partition(const ur_device_partition_properties_t&,
                         const Listing<ur_device_handle_t>&) const {
  return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE, "{} cannot be partitioned", name());
}

Status Device::timestamps(uint64_t* deviceTime, uint64_t* hostTime) {
  if (deviceTime) {
    UR_TRY_ASSIGN(*deviceTime, clock_.now());
  }
  if (hostTime) *hostTime = cu::Clock::hostNow();
  return {};
}

}  // namespace urchin
