#pragma once

#include "opencl/driver.hpp"

namespace urchin::cl {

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
  std::vector<Owned<cl_command_queue>> queues_;
};

}  // namespace urchin::cl
