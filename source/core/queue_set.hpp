#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <vector>

#include "core/object.hpp"
#include "core/spin_lock.hpp"

namespace urchin {

class QueueBase;

/// The adapter's mark of a point in a queue. Unlike an event, it holds no object alive.
class Fence;
using Fences = std::vector<std::shared_ptr<Fence>>;

/// The work of a context: its living queues, and what released ones left running.
class QueueSet {
 public:
  void add(QueueBase& queue);
  void remove(QueueBase& queue);
  void addLeftover(std::shared_ptr<Fence> fence);

  /// Keeps something that is being released until the work that may use it is done.
  void keepUntilDone(std::shared_ptr<void> thing) noexcept;

  /// Forgets the leftovers and the kept things whose work has finished, and says whether any
  /// remain.
  bool hasLeftovers();

  /// Fences after all the work that there is now. Of living queues, only those on the two devices
  /// count, or all if none is given.
  Result<Fences> fenceAll(const Device* first = nullptr, const Device* second = nullptr);

  /// Waits for the queues on a device or a part of it, and for all that released queues left.
  Status finishOn(const Device& device);

  bool isIdle();
  /// Waits for all the work that there is now, as far as the driver lets it. It needs no memory.
  void drain() noexcept;

  /// Waits for the commands that named a range, and gives fences after all the others, since a
  /// kernel can also reach memory through pointers that it finds there.
  Result<Fences> awaitUsers(const void* start, size_t size);

 private:
  /// False if a queue with work is being destroyed, and has not yet left its fence.
  bool tryCollect(std::vector<Ref<Queue>>& busy, Fences& leftovers);
  std::vector<Ref<Queue>> collect(Fences& leftovers);

  /// The busy queue that comes next after an id, or none.
  Ref<Queue> busyAfter(uint64_t id);

  SpinLock mutex_;
  std::vector<QueueBase*> queues_;
  std::list<std::shared_ptr<Fence>> leftovers_;
  /// Oldest first.
  std::list<std::pair<Fences, std::shared_ptr<void>>> kept_;
};

}  // namespace urchin
