#include <urchin.h>

#include "base/settings.hpp"
#include "base/sycl_environment.hpp"
#include "loader/dispatch.hpp"
#include "loader/sink.hpp"

ur_result_t urchinPrepareSycl() try {
  using namespace urchin;
  SettingsReader reader;
  const bool silent = reader.readSwitch(declared::disableLogs);
  for (const std::string& complaint : prepareSyclEnvironment()) {
    if (!silent) loader::loaderLog.insist(log::Level::Warning, complaint);
  }
  return UR_RESULT_SUCCESS;
} catch (...) {
  return urchin::loader::concludeException("urchinPrepareSycl", nullptr);
}
