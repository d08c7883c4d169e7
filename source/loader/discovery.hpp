// Finds the adapter libraries and loads them.
#pragma once

#include <vector>

#include "base/settings/settings.hpp"

namespace urchin::loader {

class Adapter;

/// Opens the adapters that the settings choose. A skipped file is logged with the reason, or
/// becomes a complaint if the user named it. A file that the search found by itself and could not
/// load is also added to `loadFailures`.
std::vector<Adapter*> discoverAdapters(const Settings& settings, SettingsReader& reader,
                                       std::vector<std::string>& loadFailures);

}  // namespace urchin::loader
