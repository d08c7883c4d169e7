// The driver reads ordinary host memory inside the call that enqueues a copy of it, and not in the
// stream's order. So a copy must know whether its stream still waits for something that may write
// there.
#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "core/spin_lock.hpp"
#include "cuda/driver.hpp"

namespace urchin::cu {

/// Work in a stream that may write ordinary host memory after its call has returned: a host task,
/// or a graph that copies there.
class LateWrite {
 public:
  /// `stream` tells one stream from another.
  explicit LateWrite(std::shared_ptr<const void> stream) : stream_(std::move(stream)) {
    ++pendingCount;
  }
  LateWrite(const LateWrite&) = delete;
  ~LateWrite() { end(); }

  /// While this is false, nothing else here needs to be asked or told.
  static bool isAnyPending() { return pendingCount.load(std::memory_order_acquire) != 0; }

  bool hasEnded() const { return hasEnded_; }
  void end() {
    if (!hasEnded_.exchange(true)) --pendingCount;
  }
  /// Whether the other has ended once this one has.
  bool covers(const LateWrite& other) const {
    return stream_ == other.stream_ && number_ >= other.number_;
  }

 private:
  static inline std::atomic<size_t> pendingCount = 0;
  static inline std::atomic<uint64_t> latestNumber = 0;

  std::shared_ptr<const void> stream_;
  uint64_t number_ = ++latestNumber;
  std::atomic<bool> hasEnded_ = false;
};

/// The late writes that a point in a stream follows, with at most one for each stream. It never
/// changes, and null is none.
using LateWrites = std::shared_ptr<const std::vector<std::shared_ptr<LateWrite>>>;

/// Those that the end of a stream follows.
class AwaitedWrites {
 public:
  LateWrites all() const {
    const std::lock_guard lock(lock_);
    return all_;
  }
  void add(const LateWrites& more);
  bool isAnyPending() const;

 private:
  mutable SpinLock lock_;
  LateWrites all_;
};

}  // namespace urchin::cu
