// A UR queue on top of immediate command lists.
#pragma once

#include "core/streams/queue.hpp"
#include "level_zero/native_context.hpp"

namespace urchin {

class Queue final : public StreamQueue {
 public:
  using StreamQueue::StreamQueue;

  static Status createNative(Context& context, Device& device, ur_queue_flags_t flags,
                             const ur_queue_properties_t* properties, Ref<Queue>& queue);
  static Status adopt(ur_native_handle_t handle, Context& context, Device* device,
                      const ur_queue_native_properties_t* properties, Ref<Queue>& queue);
  /// Inside a native command's function, the handle is the list that the command runs in.
  Status exportNative(ur_queue_native_desc_t* desc, ur_native_handle_t& handle);

  /// Whether the queue runs on a list or a command queue that was imported from the application.
  bool isAdopted() const { return isAdopted_; }
  /// The kind of immediate list that this queue's streams compute on.
  ze::ListKind listKind() const;
  /// The driver starts every command by itself, so this only submits a flush of the GPU's cache
  /// where one is still needed.
  Status flush();

  bool canFill(const Fill& fill) const;
  Status copy(const Copy& copy, Submission& submission);
  Status launch(const Launch& launch, Submission& submission);
  /// Return whether the driver can apply the hint, and log a warning for whatever it cannot.
  Result<bool> checkHint(const Prefetch& prefetch);
  Result<bool> checkHint(const Advice& advice);
  Status prefetch(const Prefetch& prefetch, Submission& submission);
  Status advise(const Advice& advice, Submission& submission);

  // The hooks that keep their defaults.
  using StreamQueue::batchLaunches;
  using StreamQueue::dropFinishedCommands;
  using StreamQueue::releaseInChild;
  using StreamQueue::renewInChild;
  using StreamQueue::runOnHost;

 private:
  /// The fast path of `copy`. It needs no `CommandEncoder` while the stream has a `fastPathList`.
  Status copyFast(Lane& lane, const Copy& copy);
  Status copyWithEncoder(Stream& stream, const Copy& copy);

  uint32_t computeIndex_ = 0;
  bool isAdopted_ = false;
};

}  // namespace urchin
