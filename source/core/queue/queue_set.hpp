#pragma once

#include <map>
#include <mutex>

#include "base/intrusive_list.hpp"
#include "base/os/spin_lock.hpp"
#include "core/object/object.hpp"
#include "core/queue/pending_work.hpp"

namespace urchin {

class QueueBase;

/// A queue's place in one of its context's lists.
struct QueueLink {
  QueueBase& queue;
  std::atomic<bool> isListed = false;
  QueueLink* older = nullptr;
  QueueLink* newer = nullptr;
};

/// The work of a context: its living queues, and what released ones left running.
class QueueSet {
 public:
  void add(QueueBase& queue);
  void remove(QueueBase& queue);

  /// Lists a queue that has commands to hand over.
  void noteNewWork(QueueLink& link);
  /// Lists a queue on which the application can enqueue through the driver.
  void noteExposed(QueueLink& link);

  /// It has the commands that queues have handed over, which is all after `gatherWork`.
  PendingWork& work() { return work_; }
  Status gatherWork();
  /// Whether no command of ours can be running. It asks no driver.
  bool isKnownIdle() const { return !hasNewWork_ && work_.empty(); }
  /// The same by asking the driver, and for the application's own commands too.
  bool isIdle() noexcept;

  bool hasExposed() const { return hasExposed_; }
  /// Adds fences after what the application may have enqueued through the driver.
  Status fenceExposed(Fences& fences);

  /// `fence` follows the work of a released queue, and keeps the driver's queues until then.
  void addLeftover(std::shared_ptr<Fence> fence);
  /// Keeps something that is being released until the work that may use it is done.
  void keepUntilDone(std::shared_ptr<void> thing) noexcept;
  bool hasLeftovers() const { return hasLeftovers_; }
  Fences leftovers();

  /// Forgets finished commands, and gives up what was kept for them.
  void dropFinished() {
    if (hasLeftovers_ || !work_.empty()) [[unlikely]]
      dropFinishedSlowly();
  }

  /// Fences after all the work that there is now. Of living queues, only those on the two devices
  /// count, or all if none is given.
  Result<Fences> fenceAll(const Device* first = nullptr, const Device* second = nullptr);

  /// Waits for the queues on a device or a part of it, and for all that released queues left.
  Status finishOn(const Device& device);

  /// Waits for all the work that there is now, as far as the driver lets it. It needs no memory.
  void drain() noexcept;

  /// For a forked child, before it has used any of this. Queues with unfinished work are taken off
  /// the lists and never destroyed, since that work never ends here.
  void abandonUnfinished();

 private:
  using Queues = std::vector<Ref<Queue>>;
  using Leftovers = SweptList<std::shared_ptr<Fence>>;

  /// Holds each queue that `choose(hold)` passes to `hold` under the lock. A queue that is being
  /// destroyed cannot be held, so this tries again once that has handed its work over.
  template <class Choose>
  Queues holdQueues(Choose choose);
  Queues busyQueues(Fences& leftovers);
  /// The busy queue that comes next after an id, or none.
  Ref<Queue> busyAfter(uint64_t id);
  /// Under the lock. The queue stays listed if `isHandedOver` is false once it is unlisted.
  template <class IsHandedOver>
  bool unlistIf(QueueLink& link, IsHandedOver isHandedOver);
  void dropFinishedSlowly();

  PendingWork work_;
  SpinLock mutex_;
  /// By id.
  std::map<uint64_t, QueueBase*> queues_;
  IntrusiveList<QueueLink> withNewWork_;
  IntrusiveList<QueueLink> exposed_;
  Leftovers leftovers_;
  /// Oldest first.
  std::list<std::pair<Fences, std::shared_ptr<void>>> kept_;
  std::atomic<bool> hasNewWork_ = false;
  std::atomic<bool> hasExposed_ = false;
  std::atomic<bool> hasLeftovers_ = false;
};

}  // namespace urchin
