// The watcher: a thread that delivers event callbacks by polling.
#pragma once

#include <functional>

#include "core/threading/event_callbacks.hpp"

namespace urchin {

/// Polls `reached` on the watcher thread, and delivers the notice once that returns true. The
/// thread runs only while there is something to watch. This is for a driver that has no callbacks,
/// or whose callbacks may not call the driver.
Status watch(std::function<bool()> reached, Notice* notice);
bool isWatcherThread();
/// Whether the watcher has yet to finish delivering a notice whose `isAwaited` is true.
bool isWatcherAwaited();

}  // namespace urchin
