#include <ctime>

#include "opencl/backend.hpp"

namespace urchin {
namespace {

constexpr uint64_t kSecond = 1'000'000'000;

uint64_t hostNow() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_RAW, &now);
  return now.tv_sec * kSecond + now.tv_nsec;
}

}  // namespace

Device::Device(Platform& platform, Device* parent, cl::Owned<cl_device_id> native)
    : DeviceBase(platform, parent),
      Wraps(std::move(native)),
      version_(cl::versionIn(info(CL_DEVICE_VERSION).text().valueOr(""))),
      extensions_(info(CL_DEVICE_EXTENSIONS).text().valueOr("")),
      hasUsm_(has(cl::kUsmExtension)),
      registration_(this->native(), *this) {}

Result<Ref<Device>> Device::of(cl_device_id native) {
  Adapter::instance().platforms();
  if (Ref<Device> known = Registration<Device>::find(native)) return known;
  UR_TRY_ASSIGN(cl_device_id nativeParent,
                CL_INFO(clGetDeviceInfo, native, CL_DEVICE_PARENT_DEVICE).as<cl_device_id>());
  if (!nativeParent) {
    return fail(UR_RESULT_ERROR_INVALID_DEVICE, "no OpenCL platform lists the device {}",
                static_cast<void*>(native));
  }
  UR_TRY_ASSIGN(const Ref<Device> parent, of(nativeParent));
  UR_TRY_ASSIGN(auto owned, cl::Owned<cl_device_id>::import(native));
  return make<Device>(parent->platform(), parent.get(), std::move(owned));
}

Status Device::adopt(ur_native_handle_t handle, Adapter&,
                     const ur_device_native_properties_t* properties, Ref<Device>& device) {
  UR_TRY_ASSIGN(cl_device_id native, cl::nativeFrom<cl_device_id>(handle));
  UR_TRY_ASSIGN(device, of(native));
  // The object has a reference of its own.
  if (ownsNative(properties)) clReleaseDevice(native);
  return {};
}

std::vector<std::string_view> Device::binaryTargets() const {
  // Only Intel's drivers run what Intel's compiler builds ahead of time. PoCL on an Intel CPU has
  // Intel's vendor id, so the platform decides.
  const auto vendor =
      CL_INFO(clGetPlatformInfo, platform().native(), CL_PLATFORM_VENDOR).text().valueOr("");
  if (!vendor.starts_with("Intel")) return {UR_DEVICE_BINARY_TARGET_SPIRV64};
  switch (get<UR_DEVICE_INFO_TYPE>()) {
    case UR_DEVICE_TYPE_CPU:
      return {UR_DEVICE_BINARY_TARGET_SPIRV64_X86_64, UR_DEVICE_BINARY_TARGET_SPIRV64};
    case UR_DEVICE_TYPE_GPU:
      return {UR_DEVICE_BINARY_TARGET_SPIRV64_GEN, UR_DEVICE_BINARY_TARGET_SPIRV64};
    default: return {UR_DEVICE_BINARY_TARGET_SPIRV64_FPGA, UR_DEVICE_BINARY_TARGET_SPIRV64};
  }
}

Status Device::timestamps(uint64_t* deviceTime, uint64_t* hostTime) {
  cl_ulong onDevice = 0;
  cl_ulong onHost = 0;
  const bool hasTimer =
      platform().version() >= 210 && version_ >= 210 &&
      CL_INFO(clGetPlatformInfo, platform().native(), CL_PLATFORM_HOST_TIMER_RESOLUTION)
              .as<cl_ulong>()
              .valueOr(0) != 0;
  if (!hasTimer) {
    onHost = hostNow();
    if (deviceTime) {
      UR_TRY_ASSIGN(onDevice, estimateDeviceTime(onHost));
    }
  } else if (deviceTime) {
    UR_TRY(CL_CALL(clGetDeviceAndHostTimer, native(), &onDevice, &onHost));
  } else {
    UR_TRY(CL_CALL(clGetHostTimer, native(), &onHost));
  }
  if (deviceTime) *deviceTime = onDevice;
  if (hostTime) *hostTime = onHost;
  return {};
}

Result<uint64_t> Device::estimateDeviceTime(uint64_t hostTime) {
  const std::lock_guard lock(clockMutex_);
  if (clockReadAt_ != 0 && hostTime < clockReadAt_ + kSecond) return hostTime + clockOffset_;
  cl_device_id id = native();
  UR_TRY_ASSIGN(const auto context, CL_CREATE(clCreateContext, nullptr, 1, &id, nullptr, nullptr));
  UR_TRY_ASSIGN(const auto queue,
                CL_CREATE(clCreateCommandQueue, context.get(), id, CL_QUEUE_PROFILING_ENABLE));
  // A marker is stamped while it is enqueued. The host's clock is read after that, so an estimate
  // is never later than the start of a command enqueued after it. The best of a few is kept.
  std::optional<int64_t> best;
  for (int i = 0; i < 3; ++i) {
    cl::Owned<cl_event> marker;
    UR_TRY(CL_CALL(clEnqueueMarkerWithWaitList, queue.get(), 0, nullptr, marker.out()));
    clockReadAt_ = hostNow();
    UR_TRY(CL_CALL(clWaitForEvents, 1, marker.out()));
    UR_TRY_ASSIGN(
        const cl_ulong stamp,
        CL_INFO(clGetEventProfilingInfo, marker.get(), CL_PROFILING_COMMAND_QUEUED).as<cl_ulong>());
    best = std::max(best.value_or(INT64_MIN), static_cast<int64_t>(stamp - clockReadAt_));
    clockOffset_ = *best;
  }
  return hostTime + clockOffset_;
}

}  // namespace urchin
