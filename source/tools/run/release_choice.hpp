// Finds out which release of DPC++ a command needs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/installation/release.hpp"

namespace urchin::tools {

struct ReleaseChoice {
  Release release;
  /// The libsycl that the command is expected to load, if it is known and is of that release.
  std::string libsycl;
  /// Set if the command's environment has a libsycl of a release that is not served. The command
  /// may not load it, so it is still started.
  std::string complaint;
};

/// Chooses the release of DPC++ to serve to a command: `wanted`, or else the release of the libsycl
/// or the loader that the command will use. Throws if that release is not installed, or if the
/// program links a libsycl of another release than `wanted`.
ReleaseChoice chooseRelease(const std::vector<std::string>& words,
                            const std::optional<std::string>& wanted);

}  // namespace urchin::tools
