#include "core/streams/submit.hpp"

namespace urchin {

NativeRecording::List::~List() {
  if (handle) ZE_DISPOSE(zeCommandListDestroy, handle);
}

NativeRecording::NativeRecording(Context& context) : context_(context) {
  list_->context = context.shared();
}
NativeRecording::~NativeRecording() { context_->queues().keepUntilDone(std::move(list_)); }

Result<std::shared_ptr<NativeRecording>> NativeRecording::open(Context& context, Device& device) {
  if (!device.platform().abilities().appendsLists) {
    return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE,
                "native commands in a command buffer need a driver and a loader with {}",
                ze::newer::kAppendingLists);
  }
  auto recording = std::make_shared<NativeRecording>(context);
  const ze_command_list_desc_t desc{ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC, nullptr,
                                    device.facts().computing.ordinal, ze::newer::kInOrderList};
  UR_TRY(ZE_CALL(zeCommandListCreate, context.native(), device.native(), &desc,
                 &recording->list_->handle));
  return recording;
}

Status NativeRecording::enqueue(Queue& queue, Submission& submission) {
  // A list must not be submitted while it runs.
  if (previousRun_) UR_TRY(previousRun_->wait());
  return queue.submit(submission, [&](Step& step) {
    UR_TRY(step.append(ZE_APPEND(zeCommandListImmediateAppendCommandListsExp, 1, &list_->handle)));
    UR_TRY_ASSIGN(previousRun_, step.markHere());
    return Status();
  });
}

}  // namespace urchin
