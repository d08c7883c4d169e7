// Copies and fills cut into what the driver does in one step, for a stream and a graph alike.
#pragma once

#include <functional>

#include "core/commands.hpp"
#include "cuda/driver.hpp"

namespace urchin::cu {

/// One end of a copy: an address, or an array with a place in it.
struct End {
  /// `start` is the address of the end's base.
  static End at(CUdeviceptr start, const Pitched& pitched) {
    const auto& [x, y, z] = pitched.origin;
    return {start + x + y * pitched.rowPitch + z * pitched.slicePitch, pitched.rowPitch,
            pitched.slicePitch};
  }

  CUdeviceptr address = 0;
  size_t rowPitch = 0;
  size_t slicePitch = 0;
  CUarray array = nullptr;
  /// Its x is in bytes.
  ur_rect_offset_t origin{};
  /// For an array of one-dimensional layers, which the API counts as rows and CUDA as slices.
  bool rowsAreLayers = false;
};

/// Its width is in bytes.
Status splitCopy(const End& to, const End& from, const ur_rect_region_t& region,
                 size_t largestPitch, const std::function<Status(const CUDA_MEMCPY3D&)>& emit);
Status copyOn(CUstream stream, const End& to, const End& from, const ur_rect_region_t& region,
              const Device& device);

/// A fill as columns of words: each memset writes one word of the pattern wherever it recurs.
class Columns {
 public:
  Columns(CUdeviceptr start, std::string_view pattern, size_t bytes);

  size_t count() const { return pattern_.size() / word_; }
  CUDA_MEMSET_NODE_PARAMS operator[](size_t index) const;
  Status fillOn(CUstream stream) const;

 private:
  CUdeviceptr start_;
  std::string_view pattern_;
  size_t bytes_;
  unsigned word_ = 4;
};

}  // namespace urchin::cu
