// std::filesystem would bring locales into the libraries, which then run code at load time.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/status.hpp"

namespace urchin {

std::string_view fileNameOf(std::string_view path);
/// Empty for a bare name.
std::string_view folderOf(std::string_view path);

/// True for a dangling link too, which deserves its reason.
bool exists(const std::string& path);
bool isFolder(const std::string& path);

/// With links resolved, or as it is if that fails.
std::string realPath(const std::string& path);

/// The names in a folder, sorted. In these two, a failure's message is the system's own.
Result<std::vector<std::string>> listFolder(const std::string& path);
/// A regular file's bytes. Anything else might never end.
Result<std::string> readFile(const std::string& path);

}  // namespace urchin
