// An event as a mark in a stream.
#pragma once

#include "core/queue/event.hpp"
#include "core/streams/lanes.hpp"
#include "core/threading/event_callbacks.hpp"

namespace urchin {

/// The adapter's `Event` adds `timing`, an optional `Timing` that is set for a timed command.
class StreamEvent : public EventBase {
 public:
  using EventBase::EventBase;

  Status nativeHandle(ur_native_handle_t& handle) const;

  /// Binds the event to `end`, the mark behind its command. `number` is the command's number in
  /// `lane`, and `covered` the lane's commands that have ended once the mark is reached. `lane` is
  /// null for an imported event.
  void bindToMark(MarkPtr end, Lane* lane = nullptr, uint64_t number = 0,
                  RecentCommands::Position covered = {});
  const MarkPtr& end() const { return end_; }
  Lane* lane() const { return lane_; }
  /// Call this before another stream waits for the event.
  void noteAwaited() const {
    if (lane_) lane_->noteAwaited(end_, covered_);
  }
  bool isLastInLane() const { return lane_->issued == number_; }

  static Status waitNative(Handles<Event> events);
  Result<ur_event_status_t> nativeStatus() const;
  bool isSettledWhenComplete() const;
  Result<uint64_t> nativeTime(ur_profiling_info_t name) const;

 protected:
  // The default of the hook. core/streams/contract.hpp says what it is for.
  Status notifyAt(ur_execution_info_t status, Notice* notice) const;

 private:
  void noteReached() const;
  bool needsWait() const;

  MarkPtr end_;
  Lane* lane_ = nullptr;
  uint64_t number_ = 0;
  RecentCommands::Position covered_;
};

}  // namespace urchin
