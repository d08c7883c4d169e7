// Tracks which devices have the current contents of a buffer or an image.
#pragma once

#include <pthread.h>

#include <condition_variable>
#include <memory>
#include <mutex>
#include <vector>

#include "core/device.hpp"
#include "core/queue/queue_set.hpp"

namespace urchin {

/// A replica is the storage of a buffer or an image on one device of its context. It is allocated
/// when the device first needs it, and the contents are moved to it when a command there uses them.
/// This is for a driver that does not migrate memory itself.
template <class Storage>
class Replicas {
 public:
  struct Replica {
    Device* device = nullptr;
    Storage storage{};
    std::atomic<bool> exists = false;
    bool isCurrent = false;
    /// A fence behind the copy that made this replica current, or null.
    std::shared_ptr<Fence> arrival;
  };

  explicit Replicas(Handles<Device> devices) : replicas_(devices.size()) {
    for (size_t i = 0; i < devices.size(); ++i) replicas_[i].device = &devices[i];
  }

  bool canMove() const { return replicas_.size() > 1; }
  std::span<const Replica> all() const { return replicas_; }

  /// The device's replica. On first use `allocate()` gives its `Result<Storage>`, which then never
  /// changes.
  template <class Allocate>
  Result<Replica*> storageOn(const DeviceBase& device, Allocate allocate) {
    for (Replica& replica : replicas_) {
      // Sub-devices share the memory of their root device.
      if (&replica.device->root() != &device.root()) continue;
      if (replica.exists) [[likely]]
        return &replica;
      const std::lock_guard lock(mutex_);
      if (!replica.exists) {
        UR_TRY_ASSIGN(replica.storage, allocate());
        replica.exists = true;
      }
      return &replica;
    }
    return fail(UR_RESULT_ERROR_INVALID_MEM_OBJECT,
                "the memory object can have no place on the device");
  }

  /// How a caller is about to use a replica.
  struct Use {
    bool writes;
    /// Whether the contents must stay there until this thread calls `releaseClaim`.
    bool claims = false;
    /// Whether to wait if other threads' claims block this use.
    bool mayWait = true;
  };
  struct UseOutcome {
    /// False if the call would have had to wait, and so has done nothing.
    bool done = false;
    /// What a command that uses the replica must follow, or null.
    std::shared_ptr<Fence> arrival;
  };

  /// Makes a replica current. If it is stale, `move(source)` copies the contents, under the lock,
  /// and returns a fence behind the copy. `source` is null if no device has the contents yet.
  template <class Move>
  Result<UseOutcome> makeCurrent(Replica& target, Use use, Move move) {
    std::unique_lock lock(mutex_);
    while (isBlockedByClaims(target, use)) {
      if (!use.mayWait) return UseOutcome();
      const bool moves = !target.isCurrent;
      waitingMoves_ += moves;
      changed_.wait(lock);
      waitingMoves_ -= moves;
      if (moves && !isBlockedByClaims(target, use)) changed_.notify_all();
    }
    if (use.claims) claimants_.reserve(claimants_.size() + 1);
    if (!target.isCurrent) {
      const auto source = std::ranges::find(replicas_, true, &Replica::isCurrent);
      UR_TRY_ASSIGN(target.arrival, move(source == replicas_.end() ? nullptr : &*source));
    }
    for (Replica& replica : replicas_)
      replica.isCurrent = &replica == &target || (replica.isCurrent && !use.writes);
    if (use.claims) claimants_.push_back(pthread_self());
    return UseOutcome{true, target.arrival};
  }

  void releaseClaim() noexcept {
    const std::lock_guard lock(mutex_);
    claimants_.erase(std::ranges::find(claimants_, pthread_self()));
    changed_.notify_all();
  }

 private:
  bool isBlockedByClaims(const Replica& target, Use use) const {
    if (target.isCurrent && (!use.claims || waitingMoves_ == 0)) [[likely]]
      return false;
    // A native command's function may call back in while its thread has a claim.
    const size_t own = std::ranges::count(claimants_, pthread_self());
    // A new claim yields to a waiting move, which could otherwise starve.
    return target.isCurrent ? own == 0 : own != claimants_.size();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Replica> replicas_;
  /// The thread that owns each claim.
  std::vector<pthread_t> claimants_;
  size_t waitingMoves_ = 0;
};

}  // namespace urchin
