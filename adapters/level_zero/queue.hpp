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

  /// Whether it runs on a list or a queue of the application's.
  bool isAdopted() const { return isAdopted_; }
  ze::ListKind listKind() const;
  /// The driver starts every command by itself, so this only asks for a flush of the GPU's cache
  /// where one is owed.
  Status flush();

  bool canFill(const Fill& fill) const;
  Status copy(const Copy& copy, Submission& submission);
  Status launch(const Launch& launch, Submission& submission);
  Status runOnHost(std::unique_ptr<HostTask> task, Submission& submission);
  /// Whether the driver can take the hint. These warn of what it cannot.
  Result<bool> checkHint(const Prefetch& prefetch);
  Result<bool> checkHint(const Advice& advice);
  Status prefetch(const Prefetch& prefetch, Submission& submission);
  Status advise(const Advice& advice, Submission& submission);

 private:
  /// The short cut of `copy`, which needs no step while the list takes bare commands.
  Status copyFast(Lane& lane, const Copy& copy);
  Status copyWithEncoder(Stream& stream, const Copy& copy);

  uint32_t computeIndex_ = 0;
  bool isAdopted_ = false;
};

}  // namespace urchin
