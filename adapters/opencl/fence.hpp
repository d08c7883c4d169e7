#pragma once

#include "core/threading/fork.hpp"
#include "opencl/mark.hpp"

namespace urchin {

namespace cl {
/// How many calls of clFinish on a queue have begun, and the latest of them that has returned.
struct FinishCounts {
  std::atomic<uint64_t> begun = 0;
  std::atomic<uint64_t> ended = 0;
};
}  // namespace cl

/// The events of one command, or of the latest commands in a queue.
class Fence {
 public:
  /// `finishes` is null unless the events also stand for earlier commands of a living queue.
  explicit Fence(std::shared_ptr<const cl::FinishCounts> finishes = nullptr)
      : finishes_(std::move(finishes)) {}

  void add(cl::MarkPtr mark) {
    marks_.push_back(std::move(mark));
    if (finishes_) finishesBefore_ = finishes_->begun;
  }
  /// Adds a marker after all that the queue has been given.
  Status addEndOf(cl_command_queue queue) {
    auto mark = std::make_shared<cl::Mark>();
    marks_.reserve(marks_.size() + 1);
    UR_TRY(CL_CALL(clEnqueueMarkerWithWaitList, queue, 0, nullptr, mark->event.out()));
    add(std::move(mark));
    return CL_CALL(clFlush, queue);
  }
  /// In a forked child, a fence of the parent's has none: its commands have ended or never will.
  std::span<const cl::MarkPtr> marks() const {
    return forkDepth_ == forkDepth() ? marks_ : std::span<const cl::MarkPtr>();
  }

  /// A command fails as soon as one that it waits for does, while earlier ones may still run. Then
  /// only a later clFinish shows that they have stopped.
  bool done() const noexcept {
    return std::ranges::all_of(marks(), [&](const cl::MarkPtr& mark) {
      const cl_int status = mark->status();
      return status == CL_COMPLETE ||
             (status < 0 && (!finishes_ || finishes_->ended > finishesBefore_));
    });
  }
  /// Whether waiting for it would return at once, though it may not be done.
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

  /// For what must not be released while the driver works on it.
  void keep(std::shared_ptr<void> thing) { kept_ = std::move(thing); }

 private:
  std::shared_ptr<void> kept_;
  std::vector<cl::MarkPtr> marks_;
  std::shared_ptr<const cl::FinishCounts> finishes_;
  uint64_t finishesBefore_ = 0;
  uint32_t forkDepth_ = forkDepth();
};

}  // namespace urchin
