// The work-group of a launch that gives none.
#pragma once

#include "core/queue/commands.hpp"

namespace urchin::cu {

struct OccupancyHints {
  size_t multiprocessors;
  size_t warpSize;
  /// The size of group that keeps the most threads running.
  size_t bestBlockSize;
};

/// Divides the range so that it spreads over the multiprocessors, in whole warps if it can.
Size3 chooseGroupForOccupancy(const Size3& global, const GroupLimits& limits,
                              const OccupancyHints& hints);

}  // namespace urchin::cu
