#pragma once

#include <deque>
#include <mutex>

#include "opencl/mark.hpp"

namespace urchin::cl {

/// The commands of one queue's `Lanes` that wait for a command in another lane, of that queue or
/// of another, and the markers that follow a command in their own.
///
/// Intel's CPU driver counts on a waiting thread as its last worker, but gives it work only while
/// the lane that it waits on has some that is ready, and none if it waits behind a marker. So a
/// wait first goes through the commands that lead up to its own.
class LaneDependencies {
 public:
  explicit LaneDependencies(uint64_t queue) : queue_(queue) {}

  /// Numbers never go down from one call to the next.
  void add(size_t lane, uint64_t number, MarkPtr awaited);
  /// For a command that the driver has refused.
  void remove(uint64_t number);

  /// A place in a lane that a thread is about to wait for.
  struct Goal {
    size_t lane;
    uint64_t number;
    /// The command there, if it is one.
    const Mark* mark = nullptr;
    /// Whether the thread will wait for the other lanes' ends too.
    bool isWholeQueue = false;
    /// How many queues the wait has already passed through.
    size_t depth = 0;
  };
  /// Waits for what leads up to it, in the order of submission.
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

  struct Step {
    MarkPtr mark;
    std::pair<uint64_t, bool> place;
    /// Whether its lane has later commands that do not lead to the goal.
    bool isFollowed = false;
  };

  std::vector<Step> takeSteps(const Goal& goal);

  uint64_t queue_;
  std::mutex mutex_;
  std::deque<Edge> edges_;
  size_t laneCount_ = 0;
  /// How many were left when the finished ones were last dropped.
  size_t kept_ = 0;
};

}  // namespace urchin::cl
