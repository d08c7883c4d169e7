// The work-group of a launch that gives none.
#pragma once

#include "core/queue/commands.hpp"

namespace urchin::cu {

struct GroupAims {
  size_t processors;
  size_t warp;
  /// The size of group that keeps the most threads running.
  size_t bestThreads;
};

/// Divides the range so that it spreads over the multiprocessors, in whole warps if it can.
Size3 spreadRange(const Size3& global, const GroupLimits& limits, const GroupAims& aims);

}  // namespace urchin::cu
