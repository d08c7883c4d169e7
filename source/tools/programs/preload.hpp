#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace urchin::tools {

/// A value of LD_PRELOAD with `library` first, and only there. A path that the variable cannot hold
/// is reached through a link in the user's own temporary folder.
std::string withPreload(std::string_view preloads, const std::filesystem::path& library);

}  // namespace urchin::tools
