// Splits copies and fills into pieces that each take one driver call. Streams and graphs both use
// it.
#pragma once

#include <functional>

#include "core/streams/region.hpp"
#include "cuda/driver.hpp"

namespace urchin::cu {

/// Calls `emit` for each piece of a copy, splitting at the device's pitch limit and at the
/// boundaries of pinned ranges. The region's width is in bytes.
Status splitCopy(const CopyEndpoint& to, const CopyEndpoint& from, const ur_rect_region_t& region,
                 const Device& device, const EmitPiece& emit);
CUDA_MEMCPY3D describeCopy(const CopyEndpoint& to, const CopyEndpoint& from,
                           const ur_rect_region_t& piece);

/// A fill as a series of strided memsets. The driver's memset takes a word of at most 4 bytes, so
/// each memset writes one word of the pattern at every place where that word recurs.
class StridedFill {
 public:
  StridedFill(CUdeviceptr start, std::string_view pattern, size_t bytes);

  /// The number of memsets.
  size_t count() const { return pattern_.size() / wordSize_; }
  CUDA_MEMSET_NODE_PARAMS operator[](size_t index) const;
  Status enqueue(CUstream stream) const;

 private:
  CUdeviceptr start_;
  std::string_view pattern_;
  size_t bytes_;
  unsigned wordSize_ = 4;
};

}  // namespace urchin::cu
