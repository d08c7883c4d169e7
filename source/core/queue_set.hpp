#pragma once

#include <mutex>
#include <vector>

#include "core/object.hpp"

namespace urchin {

class QueueBase;

/// The living queues of a context. It does not keep them alive.
class QueueSet {
 public:
  void add(QueueBase& queue);
  void remove(QueueBase& queue);

  /// Waits for every command enqueued so far, and for none that other threads add meanwhile.
  Status awaitEarlierCommands();

 private:
  /// False if a queue with work is being destroyed, and has not yet handed that work on.
  bool holdBusy(std::vector<Ref<Queue>>& busy);

  std::mutex mutex_;
  std::vector<QueueBase*> queues_;
};

}  // namespace urchin
