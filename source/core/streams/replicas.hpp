#pragma once

#include <pthread.h>

#include <condition_variable>
#include <memory>
#include <mutex>
#include <vector>

#include "core/queue/queue_set.hpp"

namespace urchin {

/// A buffer's or an image's storage on each device of its context, for a driver that does not move
/// it by itself. Storage is made when a device first needs it, and the contents follow their users.
template <class Storage>
class Replicas {
 public:
  struct Replica {
    Device* device = nullptr;
    Storage storage{};
    std::atomic<bool> exists = false;
    bool isCurrent = false;
    /// After the move that made it current.
    std::shared_ptr<Fence> arrival;
  };

  explicit Replicas(Handles<Device> devices) : replicas_(devices.size()) {
    for (size_t i = 0; i < devices.size(); ++i) replicas_[i].device = &devices[i];
  }

  bool canMove() const { return replicas_.size() > 1; }
  std::span<const Replica> all() const { return replicas_; }

  /// `allocate()` gives a `Result<Storage>`. The storage stays where it is for good.
  template <class Allocate>
  Result<Replica*> placeOn(const Device& device, Allocate allocate) {
    for (Replica& replica : replicas_) {
      // The parts of one device share its memory.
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
    /// Whether to wait if other threads' claims are in the way.
    bool mayWait = true;
  };
  struct Brought {
    /// False if it would have had to wait, and so has done nothing.
    bool done = false;
    /// What a command that uses the replica must follow, or null.
    std::shared_ptr<Fence> arrival;
  };

  /// Makes a replica current. `move(source)` gives what follows the move. Its source is null if no
  /// device has the contents.
  template <class Move>
  Result<Brought> bringTo(Replica& target, Use use, Move move) {
    std::unique_lock lock(mutex_);
    while (isInTheWay(target, use)) {
      if (!use.mayWait) return Brought();
      const bool moves = !target.isCurrent;
      waitingMoves_ += moves;
      changed_.wait(lock);
      waitingMoves_ -= moves;
      if (moves && !isInTheWay(target, use)) changed_.notify_all();
    }
    if (use.claims) claimants_.reserve(claimants_.size() + 1);
    if (!target.isCurrent) {
      const auto source = std::ranges::find(replicas_, true, &Replica::isCurrent);
      UR_TRY_ASSIGN(target.arrival, move(source == replicas_.end() ? nullptr : &*source));
    }
    for (Replica& replica : replicas_)
      replica.isCurrent = &replica == &target || (replica.isCurrent && !use.writes);
    if (use.claims) claimants_.push_back(pthread_self());
    return Brought{true, target.arrival};
  }

  void releaseClaim() noexcept {
    const std::lock_guard lock(mutex_);
    claimants_.erase(std::ranges::find(claimants_, pthread_self()));
    changed_.notify_all();
  }

 private:
  bool isInTheWay(const Replica& target, Use use) const {
    if (target.isCurrent && (!use.claims || waitingMoves_ == 0)) [[likely]]
      return false;
    // A native command's function may call back in while its thread has a claim.
    const size_t own = std::ranges::count(claimants_, pthread_self());
    // New claims let a waiting move go first, or they could keep it waiting for ever.
    return target.isCurrent ? own == 0 : own != claimants_.size();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Replica> replicas_;
  /// A thread for each claim.
  std::vector<pthread_t> claimants_;
  size_t waitingMoves_ = 0;
};

}  // namespace urchin
