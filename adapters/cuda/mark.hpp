#pragma once

#include <memory>

#include "core/streams/event_cache.hpp"
#include "cuda/host_task_tracker.hpp"
#include "cuda/launch_log.hpp"

namespace urchin::cu {

/// A device's events that no stream has.
using EventPool = Shelf<CUevent, 1024>;

struct EventSource {
  using Native = CUevent;

  /// The device is current.
  Result<CUevent> take() const;
  void put(CUevent event) const noexcept;

  Device& device;
  bool timed;
  /// That of the stream whose events these are, or null.
  std::shared_ptr<LaunchLog> launches;
};
using EventCachePtr = std::shared_ptr<EventCache<EventSource>>;

inline EventCachePtr makeEventCache(Device& device, bool timed,
                                    std::shared_ptr<LaunchLog> launches = nullptr) {
  return std::make_shared<EventCache<EventSource>>(EventSource{device, timed, std::move(launches)});
}

}  // namespace urchin::cu

namespace urchin {

class Mark {
 public:
  static constexpr bool kPollReplacesWait = true;

  /// `home` is null for the application's event.
  Mark(Device& device, cu::EventCachePtr cache, CUevent native = nullptr)
      : device_(device), cache_(std::move(cache)), native_(native) {}
  Mark(const Mark&) = delete;
  ~Mark();

  /// The device is current.
  static Result<std::shared_ptr<Mark>> record(const cu::EventCachePtr& cache, CUstream stream);
  /// The same in two steps, of which only the first needs memory.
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

  /// It is set before anything can wait for the mark.
  cu::HostTaskList precedingHostTasks;

 private:
  void noteReached() const;

  Device& device_;
  cu::EventCachePtr cache_;
  CUevent native_;
  uint64_t launchesBefore_ = 0;
};

}  // namespace urchin
