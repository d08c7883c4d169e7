// Builds the value of LD_PRELOAD.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace urchin::tools {

/// Returns `preloads` with `library` added at the front and removed elsewhere. If LD_PRELOAD cannot
/// hold the library's path, this makes a symbolic link in the user's own temporary folder and names
/// that.
std::string withPreload(std::string_view preloads, const std::filesystem::path& library);

}  // namespace urchin::tools
