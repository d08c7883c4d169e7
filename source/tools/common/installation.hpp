#pragma once

#include <filesystem>
#include <vector>

#include "base/installation/release.hpp"

namespace urchin::tools {

/// A release's loader, under the `lib` beside this executable's real folder. It throws if there is
/// none.
std::filesystem::path installedLoader(Release release = ownRelease());

/// The releases of DPC++ that this installation serves, oldest first.
std::vector<Release> installedReleases();

}  // namespace urchin::tools
