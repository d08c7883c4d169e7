// Copies and fills cut into what the driver does in one step, for a stream and a graph alike.
#pragma once

#include <functional>

#include "core/streams/region.hpp"
#include "cuda/driver.hpp"

namespace urchin::cu {

/// Its width is in bytes.
Status splitCopy(const End& to, const End& from, const ur_rect_region_t& region,
                 const Device& device, const EmitPiece& emit);
CUDA_MEMCPY3D describeCopy(const End& to, const End& from, const ur_rect_region_t& piece);

/// A fill as columns of words: each memset writes one word of the pattern wherever it recurs.
class StridedFill {
 public:
  StridedFill(CUdeviceptr start, std::string_view pattern, size_t bytes);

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
