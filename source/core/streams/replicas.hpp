#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "core/queue_set.hpp"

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

  /// Makes a replica current, and gives what a command that uses it must follow, or null.
  /// `move(source)` gives the same for the move. Its source is null if no device has the contents.
  template <class Move>
  Result<std::shared_ptr<Fence>> bringTo(Replica& target, bool writes, Move move) {
    const std::lock_guard lock(mutex_);
    if (!target.isCurrent) {
      const auto source = std::ranges::find(replicas_, true, &Replica::isCurrent);
      UR_TRY_ASSIGN(target.arrival, move(source == replicas_.end() ? nullptr : &*source));
    }
    for (Replica& replica : replicas_)
      replica.isCurrent = &replica == &target || (replica.isCurrent && !writes);
    return target.arrival;
  }

 private:
  std::mutex mutex_;
  std::vector<Replica> replicas_;
};

}  // namespace urchin
