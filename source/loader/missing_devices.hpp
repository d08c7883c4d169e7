#pragma once

#include <span>
#include <string_view>

namespace urchin::loader {

class Adapter;

/// Warns if the selector leaves none of the running adapters' devices. It asks the drivers only if
/// someone wants that warning.
void checkSelection(std::string_view selector, std::span<Adapter* const> adapters);

/// Warns with every reason for a missing device, once all adapters are known to have none.
void explainIfNoDevice() noexcept;

/// Logs that libsycl may drop devices after we have listed them.
void noteAllowlist();

}  // namespace urchin::loader
