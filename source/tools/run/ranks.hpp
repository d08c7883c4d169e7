// `urchin run --device-per-rank`.
#pragma once

#include <string>

#include "tools/run/release_choice.hpp"

namespace urchin::tools {

/// The selector, such as `cuda:1`, that gives this MPI rank a device which no other rank on the
/// machine gets. The device is one of those that the user's selector admits.
std::string selectorForRank(const std::string& program, const ReleaseChoice& choice);

}  // namespace urchin::tools
