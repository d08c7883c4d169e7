#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/installation/release.hpp"

namespace urchin::tools {

struct ReleaseChoice {
  Release release;
  /// The one that the command is expected to load, if it is known and of that release.
  std::string libsycl;
  /// Set if the command's environment has a libsycl of a release that is not served. The command
  /// may not load it, so it is still started.
  std::string complaint;
};

/// The release of DPC++ to serve to a command: `wanted`, or else that of the libsycl or the loader
/// which it will use. It throws if that is not installed, or if `wanted` is not what it links.
ReleaseChoice chooseRelease(const std::vector<std::string>& words,
                            const std::optional<std::string>& wanted);

}  // namespace urchin::tools
