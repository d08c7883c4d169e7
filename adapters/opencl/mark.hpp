#pragma once

#include <memory>

#include "opencl/driver.hpp"

namespace urchin::cl {

inline Result<cl_int> executionStatus(cl_event event) {
  return CL_INFO(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS).as<cl_int>();
}

/// As `executionStatus`, where no one can be told of a failure. The command then counts as queued.
inline cl_int statusOrQueued(cl_event event) noexcept {
  cl_int status = CL_QUEUED;
  const cl_int code =
      clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
  return code == CL_SUCCESS ? status : CL_QUEUED;
}

class LaneDependencies;

using SharedEvent = std::shared_ptr<const Owned<cl_event>>;

/// The driver's event of a command. The application's event, the queue and fences share it.
struct Mark : std::enable_shared_from_this<Mark> {
  /// Adds a reference to an event of the application's.
  static Result<std::shared_ptr<Mark>> import(cl_event native) {
    auto mark = std::make_shared<Mark>();
    UR_TRY_ASSIGN(mark->event, Owned<cl_event>::import(native));
    return mark;
  }

  cl_int status() const noexcept {
    if (isComplete) return CL_COMPLETE;
    const cl_int now = statusOrQueued(event.get());
    if (now == CL_COMPLETE) isComplete = true;
    return now;
  }
  /// It also works on the commands of other lanes that this one waits for.
  cl_int wait() noexcept;
  /// Without that. The thread sleeps beside a deputy, so that no later command keeps it.
  cl_int waitViaProxy() noexcept;
  cl_int waitInDriver() noexcept;
  /// For a new command of the queue with that id, which waits for `awaited`.
  void noteUpstream(const Mark& awaited, uint64_t itsQueue);

  Owned<cl_event> event;
  /// Set once a wait or a query has shown it.
  mutable std::atomic<bool> isComplete = false;
  /// For a command in `Lanes`: whether a later one is in its lane, and whether one lists its event.
  std::atomic<bool> isFollowed = false;
  std::atomic<bool> isAwaited = false;
  /// Whether it is a kernel that may wait for the host, or print. Set when the context gets it.
  bool mayPoll = false;
  bool prints = false;
  /// For a command in `Lanes`: the queue's id, the lane, and the command's place in the queue.
  uint64_t queue = 0;
  size_t lane = 0;
  uint64_t number = 0;
  std::weak_ptr<LaneDependencies> dependencies;
  /// For a command in `Lanes`: an event from outside them that it would fail with, or null.
  SharedEvent failureSource;
  /// Some commands of other queues' `Lanes` that it follows, the nearest of each queue, or null.
  struct Place {
    uint64_t queue = 0;
    size_t lane = 0;
    uint64_t number = 0;
  };
  std::unique_ptr<std::array<Place, 3>> upstream;
};
using MarkPtr = std::shared_ptr<Mark>;

/// As far as is known without asking the driver.
inline bool isPending(const MarkPtr& mark) { return mark && !mark->isComplete; }

/// The events that a command waits for. A short list needs no memory.
class WaitList {
 public:
  void add(cl_event event) {
    if (count_ == few_.size()) many_.assign(few_.begin(), few_.end());
    if (count_ < few_.size()) {
      few_[count_] = event;
    } else {
      many_.push_back(event);
    }
    ++count_;
  }

  cl_uint size() const { return count_; }
  const cl_event* data() const {
    return count_ == 0 ? nullptr : many_.empty() ? few_.data() : many_.data();
  }

 private:
  std::array<cl_event, 8> few_;
  std::vector<cl_event> many_;
  cl_uint count_ = 0;
};

}  // namespace urchin::cl
