// Event callbacks. The API says that they have run by the time a wait on the event returns, but
// drivers may run them later. So whichever thread comes first runs them: the driver's or the
// waiter.
#pragma once

#include "core/object/object.hpp"

namespace urchin {

/// A one-shot callback that runs when an event reaches a status. The adapter's `notifyAt` takes
/// ownership of it on success, and later passes it to `runNotice`.
struct Notice {
  virtual ~Notice() = default;
  virtual void reached() {}
  /// Whether the application or a command may be waiting for this notice to run.
  virtual bool isAwaited() const { return true; }
};
/// Runs a notice as a driver's callback, and then deletes it.
void runNotice(Notice* notice) noexcept;

/// Calls `function` with `event` once `source` reaches `status`. The two events differ only if
/// `event` is a stand-in.
Status registerCallback(Event& event, Event& source, ur_execution_info_t status,
                        ur_event_callback_t function, void* data);

/// Runs the application's callback. `insideDriverCallback` is true meanwhile, even on the
/// application's own thread.
void runCallback(ur_event_callback_t function, Event& event, ur_execution_info_t status,
                 void* data) noexcept;

/// Runs the callbacks of a finished event, and waits for those that other threads are running. It
/// stops at a callback that this thread is itself inside.
void runCallbacksOf(Event& event);

/// Whether this thread is in an event callback or a notice, where it must never wait for the
/// device.
bool insideDriverCallback();

}  // namespace urchin
