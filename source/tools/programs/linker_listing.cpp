#include "tools/programs/linker_listing.hpp"

#include "base/text.hpp"

namespace urchin::tools {

LinkerListing::LinkerListing(const std::string& program, std::string_view output) {
  for (const std::string_view line : split(output, "\n")) {
    const size_t arrow = line.find(" => ");
    if (line.ends_with(" => not found")) {
      missing.emplace_back(line.substr(0, arrow));
    } else if (const size_t address = line.rfind(" (0x"); address != line.npos) {
      const size_t start = arrow == line.npos ? 0 : arrow + 4;
      files.emplace_back(line.substr(start, address - start));
    } else if (line.starts_with(program + ": ")) {
      errors.emplace_back(line.substr(program.size() + 2));
    } else if (line.starts_with("undefined symbol: ur")) {
      errors.emplace_back(line.substr(0, line.find('\t')));
    }
  }
  std::erase_if(errors, [](const std::string& error) {
    return error.find("no version information") != error.npos;
  });
}

}  // namespace urchin::tools
