#pragma once

#include <memory>

#include "opencl/event.hpp"

namespace urchin {

class Fence {
 public:
  /// After all that the queue has been given.
  static Result<std::shared_ptr<Fence>> after(cl_command_queue queue) {
    auto fence = std::make_shared<Fence>();
    UR_TRY(CL_CALL(clEnqueueMarkerWithWaitList, queue, 0, nullptr, fence->marker_.out()));
    UR_TRY(CL_CALL(clFlush, queue));
    return fence;
  }

  /// A command that failed has stopped too.
  bool done() const {
    return cl::executionStatus(marker_.get()).valueOr(CL_COMPLETE) <= CL_COMPLETE;
  }
  void wait() { clWaitForEvents(1, marker_.out()); }

  /// For what Intel's CPU driver hangs or crashes on if it is released while it works.
  void keep(std::shared_ptr<void> thing) { kept_ = std::move(thing); }

 private:
  std::shared_ptr<void> kept_;
  cl::Owned<cl_event> marker_;
};

}  // namespace urchin
