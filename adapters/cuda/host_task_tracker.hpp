// Tracks the unfinished host tasks that each stream waits for. The driver reads pageable host
// memory inside the call that enqueues a copy, not in stream order. So a copy must be staged if an
// earlier host task may still write its source.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "base/os/spin_lock.hpp"
#include "cuda/driver.hpp"

namespace urchin::cu {

/// The state of one host task. Only host tasks can write pageable memory after their enqueue has
/// returned: a copy to such memory blocks its caller, even in a graph.
class TrackedHostTask {
 public:
  /// `stream` is the id of the stream's tracker, which is never reused.
  explicit TrackedHostTask(uint64_t stream) : stream_(stream) { ++pendingCount; }
  TrackedHostTask(const TrackedHostTask&) = delete;
  ~TrackedHostTask() { end(); }

  /// Whether the process has any unfinished host task. While it has none, callers skip all
  /// tracking.
  static bool isAnyPending() { return pendingCount.load(std::memory_order_acquire) != 0; }

  bool hasEnded() const { return hasEnded_; }
  void end() {
    if (!hasEnded_.exchange(true)) --pendingCount;
  }
  std::pair<uint64_t, uint64_t> sortKey() const { return {stream_, number_}; }
  void noteEnqueued() { isEnqueued_ = true; }
  /// Whether this task is `other` or follows it in the same stream, so that its end implies the end
  /// of `other`.
  bool runsAfter(const TrackedHostTask& other) const {
    return this == &other || (isEnqueued_ && stream_ == other.stream_ && number_ > other.number_);
  }

 private:
  static inline std::atomic<size_t> pendingCount = 0;
  static inline std::atomic<uint64_t> latestNumber = 0;

  uint64_t stream_;
  uint64_t number_ = ++latestNumber;
  std::atomic<bool> isEnqueued_ = false;
  std::atomic<bool> hasEnded_ = false;
};

/// The host tasks that precede a point in a stream, without those that another listed task runs
/// after. A list is immutable, and null means empty.
using HostTaskList = std::shared_ptr<const std::vector<std::shared_ptr<TrackedHostTask>>>;

/// The host tasks that the next command of one stream would wait for, directly or through events.
class HostTaskTracker {
 public:
  /// Returns the host tasks of all streams. An imported event may depend on any of them.
  static HostTaskList ofAllStreams();
  /// Returns the single tracker of a stream that was imported or exported, since the application
  /// may make several queues from that stream. If the stream has no tracker yet, `own` becomes its
  /// tracker.
  static std::shared_ptr<HostTaskTracker> share(CUstream stream,
                                                std::shared_ptr<HostTaskTracker> own);

  /// Starts tracking a new host task, and calls `enqueue` to put the task into the stream.
  Status track(const std::function<Status(std::shared_ptr<TrackedHostTask>)>& enqueue);

  HostTaskList snapshot() const {
    const std::lock_guard lock(lock_);
    return tasks_;
  }
  /// Merges in the tasks that precede an event for which the stream now waits.
  void add(const HostTaskList& more);
  bool isAnyPending() const;

 private:
  static inline std::atomic<uint64_t> latestId = 0;

  uint64_t id_ = ++latestId;
  /// Held across an enqueue, so that tasks are numbered in stream order.
  std::mutex enqueueMutex_;
  mutable SpinLock lock_;
  HostTaskList tasks_;
};

}  // namespace urchin::cu
