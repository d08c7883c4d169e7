#pragma once

#include "core/event.hpp"
#include "core/event_callbacks.hpp"
#include "cuda/clock.hpp"
#include "cuda/streams.hpp"

namespace urchin {

class Event final : public EventBase {
 public:
  using EventBase::EventBase;

  /// The application keeps its event, whatever the properties say: the SYCL runtime always claims
  /// to give it up.
  static Status adopt(ur_native_handle_t handle, Context& context,
                      const ur_event_native_properties_t* properties, Ref<Event>& event);
  Status exportNative(ur_native_handle_t& handle);

  /// These two stand around a command's work, with the device current.
  Status startTiming(CUstream stream, bool isInstant);
  Status recordEnd(cu::Lane& lane, uint64_t number);

  /// Null for an imported event.
  cu::Lane* lane() const { return lane_; }
  bool endsItsLane() const { return lane_->issued == number_; }
  Status holdBack(CUstream stream) const { return end_->holdBack(stream); }

  static Status waitNative(Handles<Event> events);
  Result<ur_event_status_t> nativeStatus() const;
  Result<uint64_t> nativeTime(ur_profiling_info_t name) const;
  Status notifyAt(ur_execution_info_t status, Notice* notice) const;

 private:
  struct Timing {
    cu::Clock::Stamp queued;
    /// Null for an instant.
    std::shared_ptr<cu::Mark> start;
    std::mutex mutex;
    /// The start and the end, kept so that each answer is given only one way.
    std::optional<std::pair<uint64_t, uint64_t>> times;
  };

  void noteReached() const;

  std::shared_ptr<cu::Mark> end_;
  std::unique_ptr<Timing> timing_;
  cu::Lane* lane_ = nullptr;
  uint64_t number_ = 0;
};

}  // namespace urchin
