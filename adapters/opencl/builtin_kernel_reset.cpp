// Intel's GPU driver fills and copies with built-in kernels. In a context of several GPUs, those
// kernels keep their last buffer arguments, and migrate the buffers again in the next fill or copy
// of USM, even after their release. We reset the arguments by running the kernels on a scratch
// buffer that is tied to one device, and so cannot migrate.
#include "opencl/backend.hpp"

namespace urchin {
namespace {

// An odd offset and a size of a few cache lines make the driver use all its kernels: those for the
// aligned middle and for both edges.
constexpr size_t kBytes = 512;
constexpr size_t kCopyTarget = 2 * kBytes + 1;

}  // namespace

cl_mem Queue::scratchBuffer() {
  const auto create = extensions_.clCreateBufferWithPropertiesINTEL;
  if (!create || !device().quirks().builtinKernelsKeepBuffers) return nullptr;
  const std::lock_guard lock(mutex_);
  if (!scratchBuffer_.get()) {
    // This is CL_MEM_DEVICE_HANDLE_LIST_KHR, which has another name in older headers.
    constexpr cl_mem_properties_intel kDeviceList = 0x2051;
    const cl_mem_properties_intel onlyHere[] = {
        kDeviceList, reinterpret_cast<cl_mem_properties_intel>(device().native()), 0, 0};
    *scratchBuffer_.out() =
        create(context().native(), onlyHere, 0, kCopyTarget + kBytes, nullptr, nullptr);
  }
  return scratchBuffer_.get();
}

void Queue::resetFillKernels(cl_command_queue queue) {
  cl_mem buffer = scratchBuffer();
  if (!buffer) return;
  const cl_uint zero = 0;
  clEnqueueFillBuffer(queue, buffer, &zero, 1, 1, kBytes, 0, nullptr, nullptr);
  clEnqueueFillBuffer(queue, buffer, &zero, sizeof zero, 0, kBytes, 0, nullptr, nullptr);
}

void Queue::resetCopyKernels(cl_command_queue queue) {
  cl_mem buffer = scratchBuffer();
  if (!buffer) return;
  // The driver uses one kernel if source and target have the same alignment, and another if not.
  for (const size_t source : {0, 1})
    clEnqueueCopyBuffer(queue, buffer, buffer, source, kCopyTarget, kBytes, 0, nullptr, nullptr);
}

}  // namespace urchin
