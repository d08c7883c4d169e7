#pragma once

#include <deque>
#include <mutex>

#include "opencl/mark.hpp"

namespace urchin::cl {

/// The dependency edges that a waiting thread must follow in one queue's `Lanes`. There is an edge
/// from a command to each command that it waits for in another lane, of this queue or another, and
/// from a marker to the command ahead of it in its own lane.
///
/// Intel's CPU driver makes a waiting thread run commands, and may have no other thread free for
/// them. But it gives that thread work only while the awaited lane has a command that is ready, and
/// none if the thread waits behind a marker. So a wait first waits for each command that its own
/// depends on.
class LaneDependencies {
 public:
  explicit LaneDependencies(uint64_t queue) : queue_(queue) {}

  /// Records that command `number` in `lane` waits for `awaited`. Numbers must never decrease from
  /// one call to the next.
  void add(size_t lane, uint64_t number, MarkPtr awaited);
  /// Removes the edges of the newest command, which the driver has refused.
  void remove(uint64_t number);

  /// The position in a lane that a thread is about to wait for.
  struct Goal {
    size_t lane;
    uint64_t number;
    /// The command at that position, or null if the thread waits for the lane's end.
    const Mark* mark = nullptr;
    /// Whether the thread will wait for the other lanes' ends too.
    bool isWholeQueue = false;
    /// How many queues the wait has already passed through.
    size_t depth = 0;
  };
  /// Waits for the commands that the goal depends on, in the order of submission.
  void waitForPredecessors(const Goal& goal) noexcept;
  void waitForPredecessors(const Mark& mark) noexcept {
    waitForPredecessors({mark.lane, mark.number, &mark});
  }

 private:
  struct Edge {
    size_t lane;
    uint64_t number;
    MarkPtr awaited;
  };

  /// One command to wait for. Steps are sorted by `place`.
  struct Step {
    MarkPtr mark;
    std::pair<uint64_t, bool> place;
    /// Whether the command's lane has later commands that the goal does not depend on.
    bool isFollowed = false;
  };

  /// Removes the edges that the goal depends on, and returns the commands that they point to.
  std::vector<Step> takeSteps(const Goal& goal);

  uint64_t queue_;
  std::mutex mutex_;
  std::deque<Edge> edges_;
  size_t laneCount_ = 0;
  /// How many edges were left when those of finished commands were last dropped.
  size_t kept_ = 0;
};

}  // namespace urchin::cl
