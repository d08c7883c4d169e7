// urchinPrepareSycl, and the warning for a libsycl that bypassed Urchin.
#include <urchin.h>

#include "base/installation/release.hpp"
#include "base/installation/sycl_environment.hpp"
#include "base/message.hpp"
#include "base/os/files.hpp"
#include "base/os/library.hpp"
#include "base/settings/settings.hpp"
#include "loader/reporting/results.hpp"
#include "loader/state/loader_log.hpp"

namespace urchin::loader {
namespace {

/// A libsycl with a loader linked in never calls this loader, so the end of the process is the only
/// chance to warn that the program did not run on Urchin.
[[gnu::destructor]] void warnIfBypassed() try {
  const std::string libsycl = Library::loadedFile("libsycl.so");
  if (libsycl.empty() || syclHasOwnLoader(ownRelease())) return;
  const auto release = releaseOfSycl(libsycl);
  SettingsReader reader;
  if (!release || !syclHasOwnLoader(release) || reader.readSwitch(declared::disableLogs) ||
      !reader.readPaths(declared::forceLoad).empty() ||
      !reader.readNames(declared::keepIntel).empty())
    return;
  loaderLog.writeAlsoToStderr(
      log::Level::Warning,
      format("this program ran on Intel's adapters: {} is from DPC++ {}, and Urchin was "
             "started for DPC++ {}; use `urchin run --abi {}`",
             libsycl, release->text(), ownRelease().text(), release->text()));
} catch (...) {  // NOLINT(bugprone-empty-catch): there is no memory, and the process is ending.
}

}  // namespace
}  // namespace urchin::loader

ur_result_t urchinPrepareSycl() try {
  using namespace urchin;
  SettingsReader reader;
  const bool silent = reader.readSwitch(declared::disableLogs);
  std::vector<std::string> complaints = prepareSyclEnvironment();
  if (syclHasOwnLoader(ownRelease())) {
    const std::string self = Library::fileHolding(&loader::loaderLog);
    complaints.push_back(forceAdaptersOnSycl(std::string(folderOf(self))));
  }
  for (const std::string& complaint : complaints) {
    if (!silent && !complaint.empty())
      loader::loaderLog.writeAlsoToStderr(log::Level::Warning, complaint);
  }
  return UR_RESULT_SUCCESS;
} catch (...) {
  return urchin::loader::exceptionToResult("urchinPrepareSycl", nullptr);
}
