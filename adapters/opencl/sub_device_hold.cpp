// PoCL's queues do not retain their sub-devices, and in 3.1 neither do its contexts. Yet a worker
// thread reads the device when it releases a command's event, which can be long after a wait has
// returned. Only the destruction of the native context shows that no such event is left.
#include <dlfcn.h>

#include "opencl/backend.hpp"

namespace urchin {
namespace {

void CL_CALLBACK releaseDevice(cl_context, void* device) {
  clReleaseDevice(static_cast<cl_device_id>(device));
}

}  // namespace

Status Context::holdSubDevice(const Device& device) {
  if (!device.parent() || !quirks_.queuesDoNotRetainSubDevices) return {};
  if (&original() != this) return original().holdSubDevice(device);
  // The function is looked up, because linking to it would require an ICD loader of OpenCL 3.0.
  const auto callAtEnd = reinterpret_cast<decltype(&clSetContextDestructorCallback)>(
      dlsym(RTLD_DEFAULT, "clSetContextDestructorCallback"));
  const std::lock_guard lock(heldMutex_);
  for (const Device* part = &device; part->parent(); part = part->parent()) {
    if (heldSubDevices_.contains(part->native())) continue;
    UR_TRY_ASSIGN(auto reference, cl::Owned<cl_device_id>::import(part->native()));
    heldSubDevices_.insert(part->native());
    cl_device_id held = std::exchange(*reference.out(), nullptr);
    // Without the callback, the sub-device is never released.
    if (callAtEnd && platform().version() >= 300) callAtEnd(native(), releaseDevice, held);
  }
  return {};
}

}  // namespace urchin
