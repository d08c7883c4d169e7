#include "opencl/backend.hpp"

namespace urchin::cl {
namespace {

constexpr uint64_t kSecond = 1'000'000'000;

uint64_t now(clockid_t clock = CLOCK_MONOTONIC_RAW) {
  timespec time{};
  clock_gettime(clock, &time);
  return time.tv_sec * kSecond + time.tv_nsec;
}

bool hasTimer(const Device& device) {
  const Platform& platform = device.platform();
  return platform.version() >= 210 && device.version() >= 210 &&
         CL_INFO(clGetPlatformInfo, platform.native(), CL_PLATFORM_HOST_TIMER_RESOLUTION)
                 .as<cl_ulong>()
                 .valueOr(0) != 0;
}

}  // namespace

Status DeviceClock::read(const Device& device, uint64_t* deviceTime, uint64_t* hostTime) {
  cl_ulong onDevice = 0;
  cl_ulong onHost = 0;
  if (!hasTimer(device)) {
    if (deviceTime) {
      UR_TRY_ASSIGN(onDevice, estimate(device));
    }
    onHost = now();
  } else if (deviceTime) {
    UR_TRY(CL_CALL(clGetDeviceAndHostTimer, device.native(), &onDevice, &onHost));
  } else {
    UR_TRY(CL_CALL(clGetHostTimer, device.native(), &onHost));
  }
  if (deviceTime) *deviceTime = onDevice;
  if (hostTime) *hostTime = onHost;
  return {};
}

Result<uint64_t> DeviceClock::estimate(const Device& device) {
  const std::lock_guard lock(mutex_);
  // The device's and the host's clocks drift apart, so the offset is measured again each second.
  if (!sharedClock_ && (calibratedAt_ == 0 || now() > calibratedAt_ + kSecond))
    UR_TRY(calibrate(device));
  return sharedClock_ ? now(*sharedClock_) : now() + offset_;
}

Status DeviceClock::calibrate(const Device& device) {
  constexpr int kSamples = 3;
  // The queue below could outlive a sub-device of PoCL's, which has its root's clock anyway.
  cl_device_id id = (device.quirks().queuesDoNotRetainSubDevices ? device.root() : device).native();
  UR_TRY_ASSIGN(const auto context, CL_CREATE(clCreateContext, nullptr, 1, &id, nullptr, nullptr));
  UR_TRY_ASSIGN(const auto queue,
                CL_CREATE(clCreateCommandQueue, context.get(), id, CL_QUEUE_PROFILING_ENABLE));
  // A marker gets its queueing time during the enqueue call, so that time lies between the host's
  // readings before and after the call.
  bool isRaw = true;
  bool isMonotonic = true;
  int64_t offset = INT64_MIN;
  for (int i = 0; i < kSamples; ++i) {
    Owned<cl_event> marker;
    const std::pair before(now(), now(CLOCK_MONOTONIC));
    UR_TRY(CL_CALL(clEnqueueMarkerWithWaitList, queue.get(), 0, nullptr, marker.out()));
    const std::pair after(now(), now(CLOCK_MONOTONIC));
    UR_TRY(CL_CALL(clWaitForEvents, 1, marker.out()));
    UR_TRY_ASSIGN(
        const cl_ulong stamp,
        CL_INFO(clGetEventProfilingInfo, marker.get(), CL_PROFILING_COMMAND_QUEUED).as<cl_ulong>());
    isRaw &= before.first <= stamp && stamp <= after.first;
    isMonotonic &= before.second <= stamp && stamp <= after.second;
    // The estimate errs on the early side, so that no command seems to start before its submission.
    offset = std::max(offset, static_cast<int64_t>(stamp - after.first));
  }
  if (isRaw || isMonotonic) sharedClock_ = isRaw ? CLOCK_MONOTONIC_RAW : CLOCK_MONOTONIC;
  offset_ = offset;
  calibratedAt_ = now();
  return {};
}

}  // namespace urchin::cl
