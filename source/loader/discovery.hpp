#pragma once

#include <vector>

#include "base/settings/settings.hpp"

namespace urchin::loader {

class Adapter;

/// Opens the adapters that the settings choose. It logs why it skips a file, and complains about
/// one that the user named. Of the others, those that do not load are added to `loadFailures`.
std::vector<Adapter*> discoverAdapters(const Settings& settings, SettingsReader& reader,
                                       std::vector<std::string>& loadFailures);

}  // namespace urchin::loader
