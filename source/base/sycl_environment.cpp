#include "base/sycl_environment.hpp"

#include <cstdlib>

#include "base/device_selector.hpp"
#include "base/files.hpp"
#include "base/settings.hpp"

namespace urchin {

std::vector<std::string> prepareSyclEnvironment() {
  SettingsReader reader;
  reader.configPath();
  // The loader says what is wrong with the config file.
  reader.takeComplaints();

  constexpr char kSelector[] = "ONEAPI_DEVICE_SELECTOR";
  const std::string selector = reader.readText(declared::deviceSelector);
  for (const std::string& problem : DeviceSelector::parse(selector).problems)
    reader.complain(kSelector, problem);
  if (const std::string strict = DeviceSelector::forSycl(selector); !strict.empty()) {
    setenv(kSelector, strict.c_str(), 1);
  } else if (getenv(kSelector)) {
    // libsycl takes an empty value for "no device", and unset would let the config file's in.
    setenv(kSelector, "*:*", 1);
  }

  // libsycl ends the process if the old name is set.
  if (getenv("SYCL_PI_TRACE")) {
    setenv("SYCL_UR_TRACE", std::to_string(reader.readInteger(declared::syclTrace)).c_str(), 1);
    unsetenv("SYCL_PI_TRACE");
  }

  // Unless this is set, libsycl takes a list from its sycl.conf that admits only Intel's devices.
  setenv("SYCL_DEVICE_ALLOWLIST", "", 0);
  return reader.takeComplaints();
}

std::string forceAdaptersOnSycl(const std::string& folder) {
  SettingsReader reader;
  if (!reader.readNames(declared::keepIntel).empty()) {
    return "URCHIN_KEEP_INTEL: from DPC++ 2026.2 on, libsycl takes all of Intel's adapters or "
           "none, "
           "so it keeps all";
  }
  std::string paths;
  for (const std::string& file : listFolder(folder).valueOr({})) {
    if (file.starts_with("libur_adapter_") && file.ends_with(".so.0"))
      paths += format("{}\"{}/{}\"", paths.empty() ? "" : ",", folder, file);
  }
  setenv("UR_ADAPTERS_FORCE_LOAD", paths.c_str(), 0);
  return {};
}

}  // namespace urchin
