// Copies and fills as work, for streams and graphs alike. Both check their arguments.
#pragma once

#include "scheduler.hpp"

namespace stand_in {

/// Reads and writes pageable memory when it runs, as a graph's node does.
Work copyWork(const Context& context, const CUDA_MEMCPY3D& copy);
Work fillWork(const CUDA_MEMSET_NODE_PARAMS& fill);

}  // namespace stand_in
