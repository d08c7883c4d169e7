#pragma once

#include <memory>
#include <vector>

#include "layers/stack.hpp"

namespace urchin::loader {

class Adapter;

/// In the order of discovery. The first call after initialisation starts them, since that can take
/// long for another project's adapter.
std::vector<Adapter*> runningAdapters();

/// Each adapter that the search found and could not load, with the reason.
std::vector<std::string> takeLoadFailures();

/// From the environment as it is now, or else from the config file as it was at initialisation.
std::string currentSelector();

/// Null unless the loader is initialised. A call keeps it through a teardown on another thread.
std::shared_ptr<const layers::Stack> currentLayers();

/// Lets a call that fails before urLoaderInit be logged as the settings ask.
void configureLogsIfUninitialized() noexcept;

}  // namespace urchin::loader
