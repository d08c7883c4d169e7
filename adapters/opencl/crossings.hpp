#pragma once

#include <deque>
#include <mutex>

#include "opencl/mark.hpp"

namespace urchin::cl {

/// The commands of one queue's `Lanes` that wait for a command in another lane.
///
/// Intel's CPU driver counts on a waiting thread as its last worker, but gives it work only while
/// the lane that it waits on has some that is ready. So a wait first goes through the commands of
/// other lanes that lead up to its own.
class Crossings {
 public:
  /// Numbers never go down from one call to the next.
  void add(size_t lane, uint64_t number, MarkPtr awaited);
  /// For a command that the driver has refused.
  void remove(uint64_t number);
  /// Waits for what leads up to a command from other lanes, in the order of submission.
  void workTowards(size_t lane, uint64_t number) noexcept;

 private:
  struct Crossing {
    size_t lane;
    uint64_t number;
    MarkPtr awaited;
  };

  std::mutex mutex_;
  std::deque<Crossing> crossings_;
  size_t lanes_ = 0;
  /// How many were left when the finished ones were last dropped.
  size_t kept_ = 0;
};

}  // namespace urchin::cl
