// Marks, which are points in a stream, as CUDA events, and the pools that recycle those events.
#pragma once

#include <memory>

#include "core/streams/event_cache.hpp"
#include "cuda/host_task_tracker.hpp"
#include "cuda/launch_log.hpp"

namespace urchin::cu {

/// A device's idle events that are in no stream's cache.
using EventPool = FreeList<CUevent, 1024>;

/// Supplies an `EventCache` from the device's pool, and creates an event if the pool is empty.
struct EventSource {
  using Native = CUevent;

  /// The device's context must be current.
  Result<CUevent> take() const;
  void put(CUevent event) const noexcept;

  Device& device;
  bool timed;
  /// The log of the stream that records these events, or null.
  std::shared_ptr<LaunchLog> launches;
};
using EventCachePtr = std::shared_ptr<EventCache<EventSource>>;

inline EventCachePtr makeEventCache(Device& device, bool timed,
                                    std::shared_ptr<LaunchLog> launches = nullptr) {
  return std::make_shared<EventCache<EventSource>>(EventSource{device, timed, std::move(launches)});
}

}  // namespace urchin::cu

namespace urchin {

/// A CUDA event that marks a point in a stream.
class Mark {
 public:
  static constexpr bool kPollReplacesWait = true;

  /// The event returns to `cache` when the mark is destroyed. `cache` is null for an imported
  /// event.
  Mark(Device& device, cu::EventCachePtr cache, CUevent native = nullptr)
      : device_(device), cache_(std::move(cache)), native_(native) {}
  Mark(const Mark&) = delete;
  ~Mark();

  /// Takes an event and records it in the stream. The device's context must be current.
  static Result<std::shared_ptr<Mark>> record(const cu::EventCachePtr& cache, CUstream stream);
  /// `take` and `recordIn` are the two halves of `record`. Only `take` allocates.
  static Result<std::shared_ptr<Mark>> take(const cu::EventCachePtr& cache);
  Status recordIn(CUstream stream) {
    if (const auto& launches = cache_->source().launches) launchesBefore_ = launches->position();
    return CU_CALL_UNLESS_SHUT_DOWN(cuEventRecord, native_, stream);
  }

  CUevent native() const { return native_; }
  Result<bool> isReached() const;
  Result<bool> isSettled() const { return isReached(); }
  static bool settlesWhenReached() { return true; }
  Result<bool> poll() const;
  Status wait() const;

  /// The unfinished host tasks that the mark follows. They are set before anything can wait for the
  /// mark.
  cu::HostTaskList precedingHostTasks;

 private:
  void noteReached() const;

  Device& device_;
  cu::EventCachePtr cache_;
  CUevent native_;
  uint64_t launchesBefore_ = 0;
};

}  // namespace urchin
