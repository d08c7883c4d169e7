// The driver reads ordinary host memory inside the call that enqueues a copy of it, and not in the
// stream's order. So a copy must know whether its stream still waits for something that may write
// there.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "base/os/spin_lock.hpp"
#include "cuda/driver.hpp"

namespace urchin::cu {

/// A host task, which may write ordinary host memory after its call has returned. No copy does,
/// since one to such memory blocks its caller, in a graph too.
class TrackedHostTask {
 public:
  /// `stream` is a number that no other stream ever has.
  explicit TrackedHostTask(uint64_t stream) : stream_(stream) { ++pendingCount; }
  TrackedHostTask(const TrackedHostTask&) = delete;
  ~TrackedHostTask() { end(); }

  /// While this is false, nothing else here needs to be asked or told.
  static bool isAnyPending() { return pendingCount.load(std::memory_order_acquire) != 0; }

  bool hasEnded() const { return hasEnded_; }
  void end() {
    if (!hasEnded_.exchange(true)) --pendingCount;
  }
  std::pair<uint64_t, uint64_t> sortKey() const { return {stream_, number_}; }
  void noteEnqueued() { isEnqueued_ = true; }
  /// Whether the other has ended once this one has.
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

/// The late writes that a point in a stream follows, less those that a later one covers. It never
/// changes, and null is none.
using HostTaskList = std::shared_ptr<const std::vector<std::shared_ptr<TrackedHostTask>>>;

/// Those that the end of a stream follows.
class HostTaskTracker {
 public:
  /// Those of every stream, for an event of the application's, which may follow any.
  static HostTaskList ofAllStreams();
  /// The one record for a stream that the application has, since it may make more queues of it.
  /// `own` becomes that record if there is none.
  static std::shared_ptr<HostTaskTracker> share(CUstream stream,
                                                std::shared_ptr<HostTaskTracker> own);

  /// Adds a new write, whose end `enqueueEnd` puts into the stream.
  Status track(const std::function<Status(std::shared_ptr<TrackedHostTask>)>& enqueue);

  HostTaskList snapshot() const {
    const std::lock_guard lock(lock_);
    return tasks_;
  }
  void add(const HostTaskList& more);
  bool isAnyPending() const;

 private:
  static inline std::atomic<uint64_t> latestId = 0;

  uint64_t id_ = ++latestId;
  /// Held so that writes are numbered in the stream's order.
  std::mutex enqueueMutex_;
  mutable SpinLock lock_;
  HostTaskList tasks_;
};

}  // namespace urchin::cu
