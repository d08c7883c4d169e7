#pragma once

#include <string>
#include <vector>

namespace urchin::tools {

/// What a program or a library asks of the dynamic linker. Empty for any other file.
struct LinkNeeds {
  explicit LinkNeeds(const std::string& path);

  std::string interpreter;
  std::vector<std::string> libraries;
  /// Only the old kind, which every later dlopen in the process searches too.
  std::string rpath;
};

}  // namespace urchin::tools
