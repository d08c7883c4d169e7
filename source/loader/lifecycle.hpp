#pragma once

#include <vector>

namespace urchin::loader {

class Adapter;

/// In the order of discovery. The first call after initialisation starts them, since that can take
/// long for another project's adapter.
std::vector<Adapter*> runningAdapters();

/// Lets a call that fails before urLoaderInit be logged as the settings ask.
void configureLogsIfUninitialized() noexcept;

}  // namespace urchin::loader
