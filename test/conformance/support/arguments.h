#pragma once

#include <cstring>

#include "support/pool.h"

namespace conformance {

// For the generated cases, in which all arguments but one must pass for right.
class ArgumentTest : public DeviceTest {
 protected:
  // Any pointer that may not be null.
  struct Somewhere {
    template <class T>
    operator T*() const {
      alignas(std::max_align_t) static char zeros[1024];
      return reinterpret_cast<T*>(std::memset(zeros, 0, sizeof zeros));
    }
  };

  // A living object of whichever type is wanted.
  struct Valid {
    ArgumentTest& test;

    operator ur_adapter_handle_t() const { return test.adapter; }
    operator ur_platform_handle_t() const { return test.platform; }
    operator ur_device_handle_t() const { return test.device; }
    operator ur_context_handle_t() const { return test.context; }
    operator ur_queue_handle_t() const { return test.queue; }
    operator ur_program_handle_t() const { return test.sharedProgram(); }
    operator ur_mem_handle_t() const { return test.buffers_.emplace_back(test.zeroBuffer()); }
    operator ur_kernel_handle_t() const { return test.kernel_ = test.sharedKernel("add"); }
    operator ur_event_handle_t() const {
      MUST(urEnqueueEventsWait(test.queue, 0, nullptr, test.event_.out()));
      return test.event_;
    }
  };

  bool has(ur_device_info_t capability) { return supports(device, capability); }
  // The adapter has none of the feature's functions. With USM, a device alone may lack it.
  bool lacks(ur_device_info_t capability) { return !usmTypes(device).empty() && !has(capability); }

 private:
  std::vector<Mem> buffers_;
  Kernel kernel_;
  Event event_;
};

}  // namespace conformance
