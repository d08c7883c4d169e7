// Copies and fills as work, for streams and graphs alike. Both check their arguments.
#pragma once

#include "scheduler.hpp"

namespace stand_in {

/// Reads and writes pageable memory when it runs, as a graph's node does.
Work copyWork(const Context& context, const CUDA_MEMCPY3D& copy);
/// What a graph's launch does itself for a copy of pageable memory.
struct PageableCopy {
  bool blocks = false;
  /// Reads the source, and gives the rest of the work.
  std::function<Work()> readAhead;
};
PageableCopy pageablePart(const Context& context, const CUDA_MEMCPY3D& described);
Work fillWork(const CUDA_MEMSET_NODE_PARAMS& fill);

}  // namespace stand_in
