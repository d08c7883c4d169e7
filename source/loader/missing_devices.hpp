// Explains why a program finds no device.
#pragma once

#include <span>
#include <string_view>

namespace urchin::loader {

class Adapter;

/// Warns if the selector leaves none of the running adapters' devices. The drivers are queried only
/// if the loader's warnings are being logged.
void warnIfSelectorLeavesNothing(std::string_view selector, std::span<Adapter* const> adapters);

/// If no adapter has a device, logs every known reason as a warning.
void explainIfNoDevice() noexcept;

/// Logs that libsycl may drop devices after we have listed them.
void logAllowlistHint();

}  // namespace urchin::loader
