#include "tools/installation.hpp"

#include "base/message.hpp"
#include "tools/error.hpp"

namespace urchin::tools {

std::filesystem::path installedLoader() {
  const auto prefix = std::filesystem::canonical("/proc/self/exe").parent_path().parent_path();
  auto loader = prefix / "lib/libur_loader.so.0";
  if (!std::filesystem::exists(loader)) {
    throw Error(
        format("{} is missing; keep bin and lib together, and link to urchin "
               "instead of copying it",
               loader.string()));
  }
  return loader;
}

}  // namespace urchin::tools
