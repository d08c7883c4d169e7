// Initialises the loader, starts its adapters and tears it down.
#pragma once

#include <vector>

#include "loader/state/adapter.hpp"

namespace urchin::loader {

/// Starts the adapters if this is the first call since initialisation, and returns those that run,
/// in the order of discovery. urLoaderInit does not start them, because that can take long for
/// another project's adapter.
std::vector<Adapter*> startAndListAdapters();

}  // namespace urchin::loader
