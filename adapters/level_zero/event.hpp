#pragma once

#include "core/streams/event.hpp"
#include "level_zero/native_context.hpp"

namespace urchin {

class Mark {
 public:
  enum class Origin { Pool, Borrowed, Given };

  explicit Mark(ze::EventCachePtr home, Origin origin = Origin::Pool,
                ze_event_handle_t native = nullptr)
      : home_(std::move(home)), origin_(origin), native_(native) {}
  Mark(const Mark&) = delete;
  ~Mark();

  static Result<MarkPtr> take(const ze::EventCachePtr& home);

  ze_event_handle_t native() const { return native_; }
  const ze::NativeContext* context() const { return home_->source().context.get(); }
  /// A counter-based event may be reused at once, unless a command will write times to it. Any
  /// other must outlive the commands that use it.
  bool mustBeHeld() const { return !kind().counter || kind().timed; }
  bool isGiven() const { return origin_ == Origin::Given; }
  bool isKnownReached() const { return reached_; }

  Result<bool> isReached(uint64_t nanoseconds = 0) const;
  Result<bool> poll() const { return isReached(); }
  Status wait() const;

 private:
  const ze::EventKind& kind() const { return home_->source().kind; }

  ze::EventCachePtr home_;
  Origin origin_;
  ze_event_handle_t native_;
  mutable std::atomic<bool> reached_ = false;
};

class Timing {
 public:
  explicit Timing(Device& device) : device_(device) {}

  Result<uint64_t> at(ur_profiling_info_t name, const Mark& end) const;

  /// In ticks.
  uint64_t queued = 0;
  /// The mark of the first of several appends. It is null for one, whose own mark has both times.
  MarkPtr first;
  /// Level Zero cannot say that a command has started.
  const MarkPtr start;

 private:
  Device& device_;
};

class Event final : public StreamEvent {
 public:
  using StreamEvent::StreamEvent;

  /// A null handle gives an event that is already complete.
  static Status adopt(ur_native_handle_t handle, Context& context,
                      const ur_event_native_properties_t* properties, Ref<Event>& event);
  static Result<Gate> makeGate(Context& context, ur_command_t command);
};

}  // namespace urchin
