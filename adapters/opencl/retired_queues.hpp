#pragma once

#include "opencl/driver.hpp"

namespace urchin::cl {

/// Finished queues that the driver may still hold.
struct Lingering;
/// For a sub-device to own, since a queue that outlived it would keep its cores from a new
/// partition.
std::shared_ptr<Lingering> makeLingering();

/// Native queues that are no longer wanted. Destroy this once their work is done.
class RetiredQueues {
 public:
  RetiredQueues(const Device& device, bool inOrder);
  RetiredQueues(const RetiredQueues&) = delete;
  ~RetiredQueues();

  /// It leaves the queue with the caller if there is no memory.
  void add(Owned<cl_command_queue>&& queue) {
    if (queue.get()) queues_.push_back(std::move(queue));
  }

 private:
  bool lingers_;
  std::shared_ptr<Lingering> ofSubDevice_;
  std::vector<Owned<cl_command_queue>> queues_;
};

}  // namespace urchin::cl
