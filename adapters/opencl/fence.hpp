#pragma once

#include "core/threading/fork.hpp"
#include "opencl/mark.hpp"

namespace urchin {

namespace cl {
/// Counts the calls of clFinish on a queue: how many have begun, and the number of the latest one
/// that has returned.
struct FinishCounts {
  std::atomic<uint64_t> begun = 0;
  std::atomic<uint64_t> ended = 0;
};
}  // namespace cl

/// A fence is a point in a queue's work that can be polled or awaited, and outlives the queue. It
/// consists of the marks of one command, or of the latest commands of a queue.
class Fence {
 public:
  /// Pass `finishes` if the marks also stand for the earlier commands of a queue that still exists.
  explicit Fence(std::shared_ptr<const cl::FinishCounts> finishes = nullptr)
      : finishes_(std::move(finishes)) {}

  void add(cl::MarkPtr mark) {
    marks_.push_back(std::move(mark));
    if (finishes_) finishesBefore_ = finishes_->begun;
  }
  /// Enqueues a marker behind all the commands in `queue`, adds its mark, and flushes the queue.
  Status addEndOf(cl_command_queue queue) {
    auto mark = std::make_shared<cl::Mark>();
    marks_.reserve(marks_.size() + 1);
    UR_TRY(CL_CALL(clEnqueueMarkerWithWaitList, queue, 0, nullptr, mark->event.out()));
    add(std::move(mark));
    return CL_CALL(clFlush, queue);
  }
  /// In a forked child, a fence made by the parent has no marks: its commands have ended or never
  /// will.
  std::span<const cl::MarkPtr> marks() const {
    return forkDepth_ == forkDepth() ? marks_ : std::span<const cl::MarkPtr>();
  }

  /// Whether all the work is known to have stopped. A command fails as soon as one that it waits
  /// for fails, while earlier commands may still run. Only a later clFinish then shows that they
  /// have stopped.
  bool done() const noexcept {
    return std::ranges::all_of(marks(), [&](const cl::MarkPtr& mark) {
      const cl_int status = mark->status();
      return status == CL_COMPLETE ||
             (status < 0 && (!finishes_ || finishes_->ended > finishesBefore_));
    });
  }
  /// Whether `wait` would return at once. After a failure, `done` may still be false.
  bool hasEnded() const noexcept {
    return std::ranges::all_of(marks(), [](auto& mark) { return mark->status() <= CL_COMPLETE; });
  }
  void wait() const {
    for (const cl::MarkPtr& mark : marks()) mark->wait();
  }
  Status tryWait() const {
    for (const cl::MarkPtr& mark : marks())
      UR_TRY(cl::Call().check(mark->wait(), "clWaitForEvents"));
    return {};
  }

  /// Keeps `thing` alive as long as the fence, for an object that the driver may still be using.
  void keep(std::shared_ptr<void> thing) { kept_ = std::move(thing); }

 private:
  std::shared_ptr<void> kept_;
  std::vector<cl::MarkPtr> marks_;
  std::shared_ptr<const cl::FinishCounts> finishes_;
  uint64_t finishesBefore_ = 0;
  uint32_t forkDepth_ = forkDepth();
};

}  // namespace urchin
