#include "tools/installation.hpp"

#include "base/message.hpp"
#include "base/os/files.hpp"
#include "tools/error.hpp"

namespace urchin::tools {
namespace {

std::filesystem::path libraries() {
  return std::filesystem::canonical("/proc/self/exe").parent_path().parent_path() / "lib";
}

}  // namespace

std::vector<std::string> installedReleases() {
  std::vector<std::string> releases{std::string(ownRelease())};
  for (std::string& name : listFolder(libraries() / "urchin").valueOr({})) {
    if (exists(libraries() / "urchin" / name / "libur_loader.so.0"))
      releases.push_back(std::move(name));
  }
  return releases;
}

std::filesystem::path installedLoader(std::string_view release) {
  auto loader = (release == ownRelease() ? libraries() : libraries() / "urchin" / release) /
                "libur_loader.so.0";
  if (!std::filesystem::exists(loader)) {
    throw Error(
        format("{} is missing; keep bin and lib together, and link to urchin "
               "instead of copying it",
               loader.string()));
  }
  return loader;
}

}  // namespace urchin::tools
