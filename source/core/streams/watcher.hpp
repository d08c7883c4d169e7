#pragma once

#include <functional>

#include "core/threading/event_callbacks.hpp"

namespace urchin {

/// For a driver that has no callbacks, or none that may call it again. A thread of ours, which runs
/// only while there is something to watch, polls `reached` and then delivers the notice.
Status watch(std::function<bool()> reached, Notice* notice);
bool isWatcherThread();
/// Whether it has a notice that `isAwaited`, or is delivering one.
bool isWatcherAwaited();

}  // namespace urchin
