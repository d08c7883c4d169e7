// Images as CUDA arrays, which kernels reach through surfaces.
#pragma once

#include "core/mem.hpp"
#include "cuda/pieces.hpp"

namespace urchin::cu {

struct Array {
  explicit Array(Device& device, CUarray array = nullptr, CUsurfObject surface = 0)
      : device(device), array(array), surface(surface) {}
  Array(const Array&) = delete;
  ~Array();

  /// Fails for a format that no array has.
  static Status check(const ImageShape& shape);
  /// Fails for a format that the compiler's image functions would misread.
  static Status checkForKernel(const ImageShape& shape);
  Status create(const ImageShape& shape);

  Device& device;
  CUarray array;
  CUsurfObject surface;
};

/// The whole image, with its width in bytes.
ur_rect_region_t bytesOf(const ImageShape& shape);
/// What the host's memory holds of a new image, at the description's pitches.
size_t hostBytes(const ImageShape& shape);

End arrayEnd(const ImageShape& shape, CUarray array, const ur_rect_offset_t& origin);
End hostEnd(const ImageShape& shape, const Pitched& host, const ur_rect_region_t& region);

}  // namespace urchin::cu
