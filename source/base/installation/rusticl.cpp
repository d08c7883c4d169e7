#include "base/installation/rusticl.hpp"

#include <cstdlib>

#include "base/message.hpp"
#include "base/settings/settings.hpp"
#include "base/text.hpp"

namespace urchin {

bool isWithheldFromSycl(std::string_view platformName) {
  return isRusticl(platformName) && !SettingsReader().readSwitch(declared::allowRusticl);
}

Diagnosis explainEmptyRusticl() {
  const char* enabled = std::getenv("RUSTICL_ENABLE");
  constexpr char kDrivers[] =
      "radeonsi for an AMD GPU, iris for an Intel GPU or llvmpipe for the CPU";
  if (!enabled || !*enabled) {
    return {"platform 'rusticl' has no device, and RUSTICL_ENABLE is not set",
            format("to use it, set RUSTICL_ENABLE to one of Mesa's drivers, such as {}", kDrivers)};
  }
  return {format("platform 'rusticl' has no device for RUSTICL_ENABLE={}", quote(enabled)),
          format("name the hardware's driver there, such as {}; if you have, {}", kDrivers,
                 kCheckHardware)};
}

}  // namespace urchin
