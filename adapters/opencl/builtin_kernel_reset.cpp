// Intel's GPU driver fills and copies with kernels of its own. In a context of several GPUs those
// remember their last buffers, and move them again in the next fill or copy of USM, even after
// their release. They forget when they are given a buffer that cannot move, which is the decoy.
#include "opencl/backend.hpp"

namespace urchin {
namespace {

// An odd start and a few cache lines bring in the kernels for the middle and for either edge.
constexpr size_t kBytes = 512;
constexpr size_t kCopyTarget = 2 * kBytes + 1;

}  // namespace

cl_mem Queue::scratchBuffer() {
  const auto create = extensions_.clCreateBufferWithPropertiesINTEL;
  if (!create || !device().quirks().builtinKernelsKeepBuffers) return nullptr;
  const std::lock_guard lock(mutex_);
  if (!scratchBuffer_.get()) {
    // CL_MEM_DEVICE_HANDLE_LIST_KHR, which older headers call otherwise.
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
  // Ends that are aligned alike take another kernel than those that are not.
  for (const size_t source : {0, 1})
    clEnqueueCopyBuffer(queue, buffer, buffer, source, kCopyTarget, kBytes, 0, nullptr, nullptr);
}

}  // namespace urchin
