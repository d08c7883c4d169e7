#include "cuda/quirks.hpp"

#include "core/quirks.hpp"

namespace urchin::cu {

Quirks Quirks::detect(int ordinal, int driverVersion, bool hasConcurrentManagedAccess) {
  QuirkReport report;
  const Quirks quirks{
      URCHIN_QUIRK(report, neverMoveChildGraphs, driverVersion < 12090),
      URCHIN_QUIRK(report, replaySharedUsmTransfers, !hasConcurrentManagedAccess),
      URCHIN_QUIRK(report, ignoreSharedUsmHints, !hasConcurrentManagedAccess),
  };
  // The GPU's name would cost a driver call at every start.
  report.log(format("GPU {}", ordinal));
  return quirks;
}

}  // namespace urchin::cu
