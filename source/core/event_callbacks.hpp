// Drivers may run an event's callbacks after a wait on it has returned, and the API says before. So
// whichever comes first runs them: the driver's thread, or the waiter.
#pragma once

#include "core/object.hpp"

namespace urchin {

/// Asks the adapter's `notifyAt` to call `driverReached` with a token.
Status registerCallback(Event& event, ur_execution_info_t status, ur_event_callback_t function,
                        void* data);
void driverReached(void* token) noexcept;

/// For a finished event. Returns once each has run, other than one that this thread is inside.
void runCallbacksOf(Event& event);

bool insideDriverCallback();

}  // namespace urchin
