#pragma once

#include <optional>
#include <string>
#include <vector>

namespace urchin::tools {

/// The release of DPC++ to serve to a command: `wanted`, or else that of the libsycl which it will
/// use. It throws if that is not installed, or if `wanted` is not what the program links.
std::string chooseRelease(const std::vector<std::string>& words,
                          const std::optional<std::string>& wanted);

}  // namespace urchin::tools
