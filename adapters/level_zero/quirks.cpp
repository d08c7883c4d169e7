// The only place that tests a driver's version or a GPU's family to choose a workaround.
#include "level_zero/quirks.hpp"

#include "core/quirks.hpp"
#include "level_zero/ip_version.hpp"

namespace urchin::ze {

Quirks quirksOfDriver(uint32_t driverVersion) {
  constexpr uint32_t kFirstWithWorkingInOrderLists = 0x01030000 + 32149;  // 1.3.32149
  return {.avoidInOrderLists = driverVersion < kFirstWithWorkingInOrderLists};
}

Quirks findAndLogQuirks(uint32_t driverVersion, const ze_device_properties_t& device,
                        uint32_t ipVersion) {
  const uint32_t gpu = familyOf(ipVersion);
  const bool isIntegrated = device.flags & ZE_DEVICE_PROPERTY_FLAG_INTEGRATED;
  const bool isXe2OrLater = gpu >= family(20, 0);
  // Ponte Vecchio and Arc B-series need no flush of the GPU's cache. All others are taken to.
  const bool isPonteVecchio = gpu == family(12, 60) || gpu == family(12, 61);
  const bool isArcB = isXe2OrLater && gpu < family(20, 4) && !isIntegrated;
  const bool isLunarLakeOrLater = isXe2OrLater && !isArcB;

  QuirkReport report;
  const Quirks quirks{
      URCHIN_QUIRK(report, avoidInOrderLists, quirksOfDriver(driverVersion).avoidInOrderLists),
      URCHIN_QUIRK(report, avoidCounterEvents, !isXe2OrLater && !isPonteVecchio),
      URCHIN_QUIRK(report, signalsBeforeFlush, isLunarLakeOrLater),
      URCHIN_QUIRK(report, inOrderListsNeedCounterEvents, isLunarLakeOrLater),
      URCHIN_QUIRK(report, preferCopyOffload, isXe2OrLater && !isIntegrated),
  };
  report.log(device.name);
  return quirks;
}

}  // namespace urchin::ze
