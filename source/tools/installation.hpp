#pragma once

#include <filesystem>

namespace urchin::tools {

/// The loader in the `lib` beside this executable's real folder. It throws if there is none.
std::filesystem::path installedLoader();

}  // namespace urchin::tools
