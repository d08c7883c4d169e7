// Native commands inside a command buffer.
#pragma once

#include "core/queue/commands.hpp"
#include "level_zero/regular_list.hpp"

namespace urchin {

/// A regular command list that the application records into.
class NativeRecording {
 public:
  NativeRecording(Context& context, std::shared_ptr<ze::RegularList> list);
  ~NativeRecording();

  static Result<std::shared_ptr<NativeRecording>> open(Context& context, Device& device);

  ur_native_handle_t handle() const { return addressOf(list_->handle()); }
  Status close() { return list_->close(); }
  Status enqueue(Queue& queue, Submission& submission);
  /// A list must not be submitted while it runs, and this one cannot be recorded a second time. So
  /// call this before each `runIn`.
  Status awaitPreviousRun() const;
  Status runIn(CommandEncoder& encoder);

 private:
  Ref<Context> context_;
  std::shared_ptr<ze::RegularList> list_;
  MarkPtr previousRun_;
};

}  // namespace urchin
