#pragma once

#include <memory>

#include "opencl/waiting.hpp"

namespace urchin {

namespace cl {
/// How many calls of clFinish on a queue have begun, and the latest of them that has returned.
struct Finishes {
  std::atomic<uint64_t> begun = 0;
  std::atomic<uint64_t> ended = 0;
};
}  // namespace cl

class Fence {
 public:
  /// After all that the queue has been given. `finishes` is null for a queue that is going.
  static Result<std::shared_ptr<Fence>> after(cl_command_queue queue, bool waitsAlone,
                                              std::shared_ptr<const cl::Finishes> finishes) {
    auto fence = std::make_shared<Fence>();
    UR_TRY(fence->placeAfter(queue, waitsAlone, std::move(finishes)));
    return fence;
  }
  Status placeAfter(cl_command_queue queue, bool waitsAlone,
                    std::shared_ptr<const cl::Finishes> finishes) {
    UR_TRY(CL_CALL(clEnqueueMarkerWithWaitList, queue, 0, nullptr, marker_.out()));
    UR_TRY(CL_CALL(clFlush, queue));
    waitsAlone_ = waitsAlone;
    if (finishes) finishesBefore_ = finishes->begun;
    finishes_ = std::move(finishes);
    return {};
  }

  /// A marker fails as soon as one earlier command does, while others may still run. Then only a
  /// later clFinish shows that they have stopped.
  bool done() const noexcept {
    cl_int status = CL_COMPLETE;
    clGetEventInfo(marker_.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
                   nullptr);
    return status == CL_COMPLETE ||
           (status < 0 && (!finishes_ || finishes_->ended > finishesBefore_));
  }
  bool hasSucceeded() const {
    return cl::executionStatus(marker_.get()).valueOr(CL_QUEUED) == CL_COMPLETE;
  }
  void wait() { (void)cl::waitFor(marker_.get(), waitsAlone_); }

  /// For what Intel's CPU driver hangs or crashes on if it is released while it works.
  void keep(std::shared_ptr<void> thing) { kept_ = std::move(thing); }

 private:
  std::shared_ptr<void> kept_;
  cl::Owned<cl_event> marker_;
  bool waitsAlone_ = false;
  std::shared_ptr<const cl::Finishes> finishes_;
  uint64_t finishesBefore_ = 0;
};

}  // namespace urchin
