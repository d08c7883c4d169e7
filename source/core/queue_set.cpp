#include <sched.h>

#include "core/backend.hpp"

namespace urchin {

void QueueSet::add(QueueBase& queue) {
  const std::lock_guard lock(mutex_);
  queues_.push_back(&queue);
}

void QueueSet::remove(QueueBase& queue) {
  const std::lock_guard lock(mutex_);
  std::erase(queues_, &queue);
}

bool QueueSet::holdBusy(std::vector<Ref<Queue>>& busy) {
  const std::lock_guard lock(mutex_);
  for (QueueBase* queue : queues_) {
    if (queue->progress().isIdle()) continue;
    busy.reserve(queues_.size());
    if (!queue->tryHold()) return false;
    busy.push_back(Ref<Queue>::adopt(static_cast<Queue*>(queue)));
  }
  return true;
}

Status QueueSet::awaitEarlierCommands() {
  std::vector<Ref<Queue>> busy;
  while (!holdBusy(busy)) {
    busy.clear();
    sched_yield();
  }
  for (const Ref<Queue>& queue : busy) {
    Submission all{UR_COMMAND_EVENTS_WAIT, {}, false, true};
    // A command that failed has stopped too.
    if (Status status = queue->marker(all);
        status.code() != UR_RESULT_ERROR_IN_EVENT_LIST_EXEC_STATUS)
      UR_TRY(std::move(status));
  }
  return {};
}

}  // namespace urchin
