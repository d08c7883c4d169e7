// The loader's own channels. Each adapter has one more, in `Adapter`.
#pragma once

#include "base/log/channel.hpp"
#include "base/status.hpp"

namespace urchin::loader {

extern log::Channel loaderLog;

void configureLogs(const Settings& settings, SettingsReader& reader);

/// Tells every channel, and its adapter, what the subscriptions and the timeline want now.
void refreshTaps() noexcept;

/// Logs a failure that no adapter has seen. It also reaches the callback and the last error of the
/// adapter that made `owner`, or of every adapter if that is null.
void reportFailure(log::Channel& channel, const char* function, const void* owner,
                   const Failure& failure) noexcept;

}  // namespace urchin::loader
