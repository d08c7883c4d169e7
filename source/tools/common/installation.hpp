// Finds the libraries that were installed with this command.
#pragma once

#include <filesystem>
#include <vector>

#include "base/installation/release.hpp"

namespace urchin::tools {

/// The path of a release's loader, under the `lib` beside this executable's real folder. Throws if
/// the file is missing.
std::filesystem::path installedLoader(Release release = ownRelease());

/// The releases of DPC++ that this installation serves, oldest first.
std::vector<Release> installedReleases();

}  // namespace urchin::tools
