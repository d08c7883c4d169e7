#include <urchin.h>

#include "base/files.hpp"
#include "base/release.hpp"
#include "base/settings.hpp"
#include "base/sycl_environment.hpp"
#include "loader/dispatch.hpp"
#include "loader/sink.hpp"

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
    if (!silent && !complaint.empty()) loader::loaderLog.insist(log::Level::Warning, complaint);
  }
  return UR_RESULT_SUCCESS;
} catch (...) {
  return urchin::loader::concludeException("urchinPrepareSycl", nullptr);
}
