// Delivers log records to subscriptions, the timeline and the application's callbacks.
#pragma once

#include "base/log/channel.hpp"
#include "base/status.hpp"

namespace urchin::loader {

/// Connects every channel to the subscriptions and the timeline, at the levels that they want now,
/// and passes each adapter its new level. Call it when a subscription, a layer or an adapter comes
/// or goes.
void refreshTaps() noexcept;

/// Logs a failure that no adapter has seen. The failure also reaches the logger callback and the
/// last error of the adapter that made the handle `owner`, or of every adapter if `owner` is null.
void reportFailure(log::Channel& channel, const char* function, const void* owner,
                   const Failure& failure) noexcept;

}  // namespace urchin::loader
