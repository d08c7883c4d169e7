// The UR queue: the commands that `StreamQueue` leaves to the adapter.
#pragma once

#include "core/streams/queue.hpp"

namespace urchin {

class Queue final : public StreamQueue {
 public:
  using StreamQueue::StreamQueue;

  static Status createNative(Context& context, Device& device, ur_queue_flags_t flags,
                             const ur_queue_properties_t* properties, Ref<Queue>& queue);
  static Status adopt(ur_native_handle_t handle, Context& context, Device* device,
                      const ur_queue_native_properties_t* properties, Ref<Queue>& queue);
  /// Inside a native command, this gives that command's stream.
  Status exportNative(ur_queue_native_desc_t* desc, ur_native_handle_t& handle);

  static bool canFill(const Fill& fill);
  Status launch(const Launch& launch, Submission& submission);
  Status runOnHost(std::unique_ptr<HostTask> task, Submission& submission);

  // In hints.cpp.
  Status prefetch(const Prefetch& prefetch, Submission& submission);
  Status advise(const Advice& advice, Submission& submission);

  // The hooks that keep their defaults.
  using StreamQueue::batchLaunches;
  using StreamQueue::copy;
  using StreamQueue::dropFinishedCommands;
  using StreamQueue::flush;
  using StreamQueue::releaseInChild;
  using StreamQueue::renewInChild;

 private:
  /// Returns whether a prefetch or advice applies to the range. If not, warns that `function` was
  /// ignored.
  Result<bool> checkHintOrWarn(const char* function, const void* memory, size_t bytes);
};

}  // namespace urchin
