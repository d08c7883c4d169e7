// Chooses the work-group size for a launch that specifies none.
#pragma once

#include "core/queue/commands.hpp"

namespace urchin::cu {

struct OccupancyHints {
  size_t multiprocessors;
  size_t warpSize;
  /// The block size that gives the kernel its highest occupancy.
  size_t bestBlockSize;
};

/// Returns a work-group size that divides the range and spreads it evenly over the multiprocessors,
/// in whole warps if possible.
Size3 chooseGroupForOccupancy(const Size3& global, const GroupLimits& limits,
                              const OccupancyHints& hints);

}  // namespace urchin::cu
