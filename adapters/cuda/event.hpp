// The UR event, and the profiling times of its command.
#pragma once

#include <optional>

#include "core/streams/event.hpp"
#include "cuda/clock.hpp"

namespace urchin {

/// The profiling times of one command.
class Timing {
 public:
  explicit Timing(Device& device) : device_(device) {}

  Result<uint64_t> at(ur_profiling_info_t name, const Mark& end);

  cu::Clock::Stamp queued;
  /// Null for a command with no duration, such as a marker.
  MarkPtr start;

 private:
  Device& device_;
  std::mutex mutex_;
  /// The start and end times. They are cached so that a repeated query gives the same answer, even
  /// after the clock has changed its anchor.
  std::optional<std::pair<uint64_t, uint64_t>> times_;
};

class Event final : public StreamEvent {
 public:
  using StreamEvent::StreamEvent;

  /// Never takes ownership of the CUevent, whatever the properties say: libsycl always claims to
  /// transfer ownership, though the application keeps its event.
  static Status adopt(ur_native_handle_t handle, Context& context,
                      const ur_event_native_properties_t* properties, Ref<Event>& event);

  mutable std::optional<Timing> timing;

  // The hooks that keep their defaults.
  using StreamEvent::makeGate;
  using StreamEvent::notifyAt;
};

}  // namespace urchin
