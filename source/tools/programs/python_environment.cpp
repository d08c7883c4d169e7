#include "tools/programs/python_environment.hpp"

#include <cstring>

#include "base/os/files.hpp"
#include "base/text.hpp"
#include "tools/common/error.hpp"

namespace urchin::tools {

std::string syclIn(const std::filesystem::path& folder) {
  std::string found;
  for (const std::string& name : listFolder(folder).valueOr({})) {
    if (!name.starts_with("libsycl.so.") || split(name, ".").size() != 3) continue;
    // The highest number wins, so libsycl.so.10 is later than libsycl.so.9.
    if (const std::string file = folder / name; strverscmp(file.c_str(), found.c_str()) > 0)
      found = file;
  }
  return found;
}

bool isPython(const std::filesystem::path& program) {
  const std::string name = program.filename();
  constexpr std::string_view kStem = "python";
  return name.starts_with(kStem) &&
         name.find_first_not_of("0123456789.dt", kStem.size()) == name.npos;
}

std::string syclOfPython(const std::filesystem::path& python, const Variables& changes) try {
  constexpr char kQuery[] = "import os, sys; os.write(3, os.fsencode('\\n'.join(sys.path)))";
  static_assert(kResultsFile == 3);
  const auto answer = runChild({python, "-c", kQuery}, changes, Seconds(30));
  // Wheels and conda packages in PREFIX/lib/pythonX.Y/site-packages find libsycl in PREFIX/lib.
  for (const std::string_view entry : split(answer.results, "\n")) {
    if (!entry.ends_with("-packages")) continue;
    const auto folder = std::filesystem::path(entry).parent_path().parent_path();
    if (std::string file = syclIn(folder); !file.empty()) return file;
  }
  return {};
} catch (const Error&) {
  // The interpreter cannot be started. The later attempt to run the program will report why.
  return {};
}

}  // namespace urchin::tools
