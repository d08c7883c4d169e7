// Parses the dynamic linker's list of a program's libraries.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace urchin::tools {

/// What the dynamic linker prints under LD_TRACE_LOADED_OBJECTS.
struct LinkerListing {
  LinkerListing(const std::string& program, std::string_view output);

  std::vector<std::string> files;
  std::vector<std::string> missing;
  std::vector<std::string> errors;
};

}  // namespace urchin::tools
