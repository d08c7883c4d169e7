// Drivers may run an event's callbacks after a wait on it has returned, and the API says before. So
// whichever comes first runs them: the driver's thread, or the waiter.
#pragma once

#include "core/object/object.hpp"

namespace urchin {

/// The adapter's `notifyAt` passes one to `driverReached`, which then destroys it.
struct Notice {
  virtual ~Notice() = default;
  virtual void reached() {}
  /// Whether the application or a command may be waiting for it.
  virtual bool isAwaited() const { return true; }
};
void driverReached(Notice* notice) noexcept;

/// The callback is given `event`, and follows the status of `source`.
Status registerCallback(Event& event, Event& source, ur_execution_info_t status,
                        ur_event_callback_t function, void* data);

/// On whichever thread, it counts as inside a driver's callback.
void runCallback(ur_event_callback_t function, Event& event, ur_execution_info_t status,
                 void* data) noexcept;

/// For a finished event. Returns once each has run, other than one that this thread is inside.
void runCallbacksOf(Event& event);

bool insideDriverCallback();

}  // namespace urchin
