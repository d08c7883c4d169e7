#pragma once

#include <utility>

#include "support/check.h"

namespace conformance {

// One reference to a UR object.
template <class Handle, ur_result_t (*Release)(Handle)>
class Owned {
 public:
  Owned() = default;
  Owned(Owned&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Owned& operator=(Owned&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Owned() { reset(); }

  operator Handle() const { return handle_; }
  Handle get() const { return handle_; }
  // A list of one.
  const Handle* list() const { return &handle_; }

  Handle* out() {
    reset();
    return &handle_;
  }

  void reset() {
    if (handle_) EXPECT_SUCCESS(Release(std::exchange(handle_, nullptr)));
  }

 private:
  Handle handle_ = nullptr;
};

using Context = Owned<ur_context_handle_t, urContextRelease>;
using Device = Owned<ur_device_handle_t, urDeviceRelease>;
using Event = Owned<ur_event_handle_t, urEventRelease>;
using Kernel = Owned<ur_kernel_handle_t, urKernelRelease>;
using Mem = Owned<ur_mem_handle_t, urMemRelease>;
using Program = Owned<ur_program_handle_t, urProgramRelease>;
using Queue = Owned<ur_queue_handle_t, urQueueRelease>;
using Sampler = Owned<ur_sampler_handle_t, urSamplerRelease>;

}  // namespace conformance
