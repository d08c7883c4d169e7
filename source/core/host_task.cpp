#include "core/host_task.hpp"

#include "base/on_exit.hpp"
#include "core/backend.hpp"

namespace urchin {

void HostTask::reached() {
  try {
    function_(data_);
  } catch (...) {
    UR_LOG(adapterLog, Error, "a host task threw an exception");
  }
  if (afterwards_) afterwards_();
}

Status HostTask::runBehind(std::unique_ptr<HostTask> task, Queue& queue, const Ref<Event>& gate,
                           std::function<void()> open, Submission& submission) {
  task->afterwards_ = std::move(open);
  const OnExit openIfUnsent([&] {
    if (task) task->afterwards_();
  });
  Submission start{submission.command, submission.waits, true, false};
  UR_TRY(queue.marker(start));
  Submission end{submission.command, {&gate, 1}, submission.wantsEvent, false};
  UR_TRY(queue.marker(end));
  UR_TRY(queue.flush());
  UR_TRY(start.event->notifyAt(UR_EXECUTION_INFO_COMPLETE, task.get()));
  [[maybe_unused]] const Notice* nowTheDrivers = task.release();
  if (end.event) end.event->startWith(*start.event);
  submission.event = std::move(end.event);
  return {};
}

}  // namespace urchin
