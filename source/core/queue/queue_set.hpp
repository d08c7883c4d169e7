// A context's view of all its queues.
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

  /// Adds a queue to the list of those that have commands to hand over to `work()`.
  void noteNewWork(QueueLink& link);
  /// Adds a queue to the list of exposed ones, whose native handle the application has.
  void noteExposed(QueueLink& link);

  /// The commands that queues have handed over. Call `gatherWork` first to have all of them.
  PendingWork& work() { return work_; }
  /// Has each queue with new commands hand them over to `work()`.
  Status gatherWork();
  /// Whether all commands that were enqueued through us are known to have ended. It asks no driver.
  bool isKnownIdle() const { return !hasNewWork_ && work_.empty(); }
  /// Like `isKnownIdle`, but asks the driver, and also covers native commands on exposed queues.
  bool pollIdle() noexcept;

  bool hasExposed() const { return hasExposed_; }
  /// Adds fences after what the application may have enqueued through the driver.
  Status fenceExposed(Fences& fences);

  /// Takes the fence behind a released queue's work. The fence keeps the driver's queues alive, and
  /// is itself kept until it is done.
  void addReleasedQueueFence(std::shared_ptr<Fence> fence);
  /// Keeps a released object alive until all work that is now pending, and so may use it, is done.
  void keepUntilDone(std::shared_ptr<void> object) noexcept;
  /// Whether anything given to `addReleasedQueueFence` or `keepUntilDone` is still kept. Call
  /// `dropFinished` first for a current answer.
  bool hasPendingReleases() const { return hasPendingReleases_; }
  Fences releasedQueueFences();

  /// Forgets finished commands, and releases the queues and objects that were kept for them.
  void dropFinished() {
    if (hasPendingReleases_ || !work_.empty()) [[unlikely]]
      dropFinishedSlowly();
  }

  /// Fences after all the work that there is now. Of living queues, only those on the two devices
  /// count, or all if none is given.
  Result<Fences> fenceAll(const Device* first = nullptr, const Device* second = nullptr);

  /// Waits for the queues on a device or its sub-devices, and for the work of all released queues.
  Status finishOn(const Device& device);

  /// Waits for all pending work, ignoring the driver's failures. It allocates no memory.
  void drain() noexcept;

  /// A forked child calls this before any other member. Queues with unfinished work are taken off
  /// the lists and never destroyed, because that work never ends in the child.
  void abandonUnfinished();

 private:
  using Queues = std::vector<Ref<Queue>>;
  using FenceList = SweptList<std::shared_ptr<Fence>>;

  /// Calls `choose(hold)` under the lock, and returns a hold on each queue that it passes to
  /// `hold`. A queue that is being destroyed cannot be held, so this retries until that queue has
  /// handed its work over and left the set.
  template <class Choose>
  Queues holdQueues(Choose choose);
  Queues busyQueues(Fences& releasedQueueFences);
  /// The busy queue with the lowest id above `id`, or null.
  Ref<Queue> nextBusyQueue(uint64_t id);
  /// Takes a queue off the list of those with new work, if `isHandedOver()`. Returns whether the
  /// queue is now off the list. The caller holds the lock.
  template <class IsHandedOver>
  bool unlistIf(QueueLink& link, IsHandedOver isHandedOver);
  void dropFinishedSlowly();

  PendingWork work_;
  SpinLock mutex_;
  /// By id.
  std::map<uint64_t, QueueBase*> queues_;
  IntrusiveList<QueueLink> withNewWork_;
  IntrusiveList<QueueLink> exposed_;
  FenceList releasedQueueFences_;
  /// The objects of `keepUntilDone`, oldest first, each with the fences that it waits for.
  std::list<std::pair<Fences, std::shared_ptr<void>>> kept_;
  std::atomic<bool> hasNewWork_ = false;
  std::atomic<bool> hasExposed_ = false;
  std::atomic<bool> hasPendingReleases_ = false;
};

}  // namespace urchin
