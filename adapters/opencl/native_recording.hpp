#pragma once

#include <memory>

#include "core/queue/commands.hpp"
#include "opencl/extensions.hpp"

namespace urchin {

/// A native command buffer (cl_khr_command_buffer). It has its own queue, because drivers run a
/// command buffer only on a queue like the one that it was created for.
class NativeRecording {
 public:
  explicit NativeRecording(Context& context);
  ~NativeRecording();

  static Result<std::shared_ptr<NativeRecording>> open(Context& context, Device& device);

  ur_native_handle_t handle() const { return reinterpret_cast<ur_native_handle_t>(parts_->buffer); }
  Status close();
  Status enqueue(Queue& queue, Submission& submission);

 private:
  struct Parts {
    ~Parts();

    const cl::Extensions* extensions = nullptr;
    cl::Owned<cl_command_queue> queue;
    cl_command_buffer_khr buffer = nullptr;
  };

  Ref<Context> context_;
  std::shared_ptr<Parts> parts_ = std::make_shared<Parts>();
};

}  // namespace urchin
