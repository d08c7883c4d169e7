#include "core/streams/submit.hpp"

namespace urchin {

NativeRecording::NativeRecording(Context& context, std::shared_ptr<ze::RegularList> list)
    : context_(context), list_(std::move(list)) {}
NativeRecording::~NativeRecording() { context_->queues().keepUntilDone(std::move(list_)); }

Result<std::shared_ptr<NativeRecording>> NativeRecording::open(Context& context, Device& device) {
  if (!device.platform().abilities().appendRegularLists) {
    return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE,
                "native commands in a command buffer need a driver and a loader with {}",
                ze::newer::kAppendingLists);
  }
  UR_TRY_ASSIGN(auto list, ze::RegularList::create(context, device, {}));
  return std::make_shared<NativeRecording>(context, std::move(list));
}

Status NativeRecording::awaitPreviousRun() const {
  if (!previousRun_) return {};
  UR_TRY_ASSIGN(const bool hasEnded, previousRun_->isReached());
  return hasEnded ? Status() : previousRun_->wait();
}

Status NativeRecording::runIn(CommandEncoder& encoder) {
  UR_TRY_ASSIGN(previousRun_, encoder.runList(*list_));
  return {};
}

Status NativeRecording::enqueue(Queue& queue, Submission& submission) {
  UR_TRY(awaitPreviousRun());
  return queue.submit(submission, [&](CommandEncoder& encoder) { return runIn(encoder); });
}

}  // namespace urchin
