#pragma once

#include <vector>

#include "base/settings.hpp"

namespace urchin::loader {

class Adapter;

/// Opens the adapters that the settings choose. It logs why it skips a file, and complains about
/// one that the user named.
std::vector<Adapter*> discoverAdapters(const Settings& settings, SettingsReader& reader);

}  // namespace urchin::loader
