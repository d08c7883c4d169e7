#include "cuda/pieces.hpp"

#include "cuda/device.hpp"
#include "cuda/image.hpp"

namespace urchin::cu {

CUDA_MEMCPY3D describeCopy(const End& to, const End& from, const ur_rect_region_t& region) {
  CUDA_MEMCPY3D copy{};
  copy.WidthInBytes = region.width;
  copy.Height = region.height;
  copy.Depth = region.depth;
  const auto set = [&](const End& end, CUmemorytype& type, CUdeviceptr& address, size_t& pitch,
                       size_t& height, CUarray& array, size_t& x, size_t& y, size_t& z) {
    type = end.image ? CU_MEMORYTYPE_ARRAY : CU_MEMORYTYPE_UNIFIED;
    if (end.image) {
      array = end.image->array();
      x = end.origin.x;
      y = end.rowsAreLayers ? 0 : end.origin.y;
      z = end.rowsAreLayers ? end.origin.y : end.origin.z;
      return;
    }
    address = end.address;
    pitch = end.rowPitch;
    height = end.slicePitch / end.rowPitch;
  };
  set(to, copy.dstMemoryType, copy.dstDevice, copy.dstPitch, copy.dstHeight, copy.dstArray,
      copy.dstXInBytes, copy.dstY, copy.dstZ);
  set(from, copy.srcMemoryType, copy.srcDevice, copy.srcPitch, copy.srcHeight, copy.srcArray,
      copy.srcXInBytes, copy.srcY, copy.srcZ);
  return copy;
}

Status splitCopy(const End& to, const End& from, const ur_rect_region_t& region,
                 const Device& device, const EmitPiece& emit) {
  const RegionLimits limits{device.limits().pitch};
  if (!PinnedRanges::isAny()) return urchin::splitCopy(to, from, region, limits, emit);
  return urchin::splitCopy(to, from, region, limits, [&](const auto&... piece) {
    return PinnedRanges::instance().split(piece..., emit);
  });
}

Columns::Columns(CUdeviceptr start, std::string_view pattern, size_t bytes)
    : start_(start), pattern_(shortestPeriod(pattern)), bytes_(bytes) {
  while (start % word_ != 0 || pattern_.size() % word_ != 0) word_ /= 2;
}

CUDA_MEMSET_NODE_PARAMS Columns::operator[](size_t index) const {
  unsigned value = 0;
  std::memcpy(&value, &pattern_[index * word_], word_);
  const size_t repeats = bytes_ / pattern_.size();
  if (count() == 1) return {start_, bytes_, value, word_, repeats, 1};
  return {start_ + index * word_, pattern_.size(), value, word_, 1, repeats};
}

Status Columns::fillOn(CUstream stream) const {
  for (size_t i = 0; i < count(); ++i) {
    const auto [start, pitch, value, word, width, height] = (*this)[i];
    if (height == 1) {
      UR_TRY(word == 1   ? CU_CALL(cuMemsetD8Async, start, value, width, stream)
             : word == 2 ? CU_CALL(cuMemsetD16Async, start, value, width, stream)
                         : CU_CALL(cuMemsetD32Async, start, value, width, stream));
    } else {
      UR_TRY(word == 1   ? CU_CALL(cuMemsetD2D8Async, start, pitch, value, width, height, stream)
             : word == 2 ? CU_CALL(cuMemsetD2D16Async, start, pitch, value, width, height, stream)
                         : CU_CALL(cuMemsetD2D32Async, start, pitch, value, width, height, stream));
    }
  }
  return {};
}

}  // namespace urchin::cu
