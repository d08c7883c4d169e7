#pragma once

#include "core/streams/event.hpp"

namespace urchin {

class Event final : public StreamEvent {
 public:
  using StreamEvent::StreamEvent;

  /// The application keeps its event, whatever the properties say: the SYCL runtime always claims
  /// to give it up.
  static Status adopt(ur_native_handle_t handle, Context& context,
                      const ur_event_native_properties_t* properties, Ref<Event>& event);
};

}  // namespace urchin
