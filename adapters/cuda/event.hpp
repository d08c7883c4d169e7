#pragma once

#include <optional>

#include "core/streams/event.hpp"
#include "cuda/clock.hpp"

namespace urchin {

class Timing {
 public:
  explicit Timing(Device& device) : device_(device) {}

  Result<uint64_t> at(ur_profiling_info_t name, const Mark& end);

  cu::Clock::Stamp queued;
  /// Null for an instant.
  MarkPtr start;

 private:
  Device& device_;
  std::mutex mutex_;
  /// The start and the end, kept so that each answer is given only one way.
  std::optional<std::pair<uint64_t, uint64_t>> times_;
};

class Event final : public StreamEvent {
 public:
  using StreamEvent::StreamEvent;

  /// The application keeps its event, whatever the properties say: the SYCL runtime always claims
  /// to give it up.
  static Status adopt(ur_native_handle_t handle, Context& context,
                      const ur_event_native_properties_t* properties, Ref<Event>& event);

  mutable std::optional<Timing> timing;
};

}  // namespace urchin
