#pragma once

#include "core/streams/queue.hpp"
#include "level_zero/native_context.hpp"

namespace urchin {

class Queue final : public StreamQueue {
 public:
  using StreamQueue::StreamQueue;

  static Status create(Context& context, Device& device, const ur_queue_properties_t* properties,
                       Ref<Queue>& queue);
  static Status adopt(ur_native_handle_t handle, Context& context, Device* device,
                      const ur_queue_native_properties_t* properties, Ref<Queue>& queue);
  /// Inside a native command, it is that command's list.
  Status exportNative(ur_queue_native_desc_t* desc, ur_native_handle_t& handle);

  ze::ListKind listKind() const;

  bool canFill(const Fill& fill) const;
  Status launch(const Launch& launch, Submission& submission);
  Status runOnHost(std::unique_ptr<HostTask> task, Submission& submission);
  Status prefetch(const Prefetch& prefetch, Submission& submission);
  Status advise(const Advice& advice, Submission& submission);

 private:
  uint32_t engine_ = 0;
};

}  // namespace urchin
