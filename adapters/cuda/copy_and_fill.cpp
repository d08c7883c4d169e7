#include "cuda/copy_and_fill.hpp"

#include "cuda/backend.hpp"

namespace urchin::cu {

CUDA_MEMCPY3D describeCopy(const CopyEndpoint& to, const CopyEndpoint& from,
                           const ur_rect_region_t& region) {
  CUDA_MEMCPY3D copy{};
  copy.WidthInBytes = region.width;
  copy.Height = region.height;
  copy.Depth = region.depth;
  const auto set = [&](const CopyEndpoint& end, CUmemorytype& type, CUdeviceptr& address,
                       size_t& pitch, size_t& height, CUarray& array, size_t& x, size_t& y,
                       size_t& z) {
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

Status splitCopy(const CopyEndpoint& to, const CopyEndpoint& from, const ur_rect_region_t& region,
                 const Device& device, const EmitPiece& emit) {
  const RegionLimits limits{device.limits().maxPitch};
  if (!PinnedRanges::isAnyPinned()) return urchin::splitCopy(to, from, region, limits, emit);
  return urchin::splitCopy(to, from, region, limits, [&](const auto&... piece) {
    return PinnedRanges::instance().split(piece..., emit);
  });
}

StridedFill::StridedFill(CUdeviceptr start, std::string_view pattern, size_t bytes)
    : start_(start), pattern_(shortestPeriod(pattern)), bytes_(bytes) {
  while (start % wordSize_ != 0 || pattern_.size() % wordSize_ != 0) wordSize_ /= 2;
}

CUDA_MEMSET_NODE_PARAMS StridedFill::operator[](size_t index) const {
  unsigned value = 0;
  std::memcpy(&value, &pattern_[index * wordSize_], wordSize_);
  const size_t repeats = bytes_ / pattern_.size();
  if (count() == 1) return {start_, bytes_, value, wordSize_, repeats, 1};
  return {start_ + index * wordSize_, pattern_.size(), value, wordSize_, 1, repeats};
}

Status StridedFill::enqueue(CUstream stream) const {
  for (size_t i = 0; i < count(); ++i) {
    const auto [start, pitch, value, wordSize, width, height] = (*this)[i];
    if (height == 1) {
      UR_TRY(wordSize == 1   ? CU_CALL(cuMemsetD8Async, start, value, width, stream)
             : wordSize == 2 ? CU_CALL(cuMemsetD16Async, start, value, width, stream)
                             : CU_CALL(cuMemsetD32Async, start, value, width, stream));
    } else {
      UR_TRY(wordSize == 1 ? CU_CALL(cuMemsetD2D8Async, start, pitch, value, width, height, stream)
             : wordSize == 2
                 ? CU_CALL(cuMemsetD2D16Async, start, pitch, value, width, height, stream)
                 : CU_CALL(cuMemsetD2D32Async, start, pitch, value, width, height, stream));
    }
  }
  return {};
}

}  // namespace urchin::cu
