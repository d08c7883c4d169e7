// The loader's own log channel. Each adapter has another, in `Adapter`.
#pragma once

#include "base/log/channel.hpp"

namespace urchin::loader {

extern log::Channel loaderLog;

/// Applies the settings to the channels of the loader and of the layers.
void configureLogs(const Settings& settings, SettingsReader& reader);

}  // namespace urchin::loader
