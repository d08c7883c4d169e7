#pragma once

#include "core/commands.hpp"
#include "level_zero/native_context.hpp"

namespace urchin {

/// An ordinary command list, which an application fills in a native command.
class NativeRecording {
 public:
  explicit NativeRecording(Context& context);
  ~NativeRecording();

  static Result<std::shared_ptr<NativeRecording>> open(Context& context, Device& device);

  ur_native_handle_t handle() const { return addressOf(list_->handle); }
  Status close() { return ZE_CALL(zeCommandListClose, list_->handle); }
  Status enqueue(Queue& queue, Submission& submission);

 private:
  struct List {
    ~List();

    ze::ContextPtr context;
    ze_command_list_handle_t handle = nullptr;
  };

  Ref<Context> context_;
  std::shared_ptr<List> list_ = std::make_shared<List>();
  MarkPtr previousRun_;
};

}  // namespace urchin
