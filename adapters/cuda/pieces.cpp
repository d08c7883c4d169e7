#include "cuda/pieces.hpp"

#include "cuda/device.hpp"

namespace urchin::cu {
namespace {

End moved(End end, size_t bytes, size_t rows, size_t slices) {
  end.address += bytes + rows * end.rowPitch + slices * end.slicePitch;
  end.origin = {end.origin.x + bytes, end.origin.y + rows, end.origin.z + slices};
  return end;
}

CUDA_MEMCPY3D describeCopy(const End& to, const End& from, const ur_rect_region_t& region) {
  CUDA_MEMCPY3D copy{};
  copy.WidthInBytes = region.width;
  copy.Height = region.height;
  copy.Depth = region.depth;
  const auto set = [&](const End& end, CUmemorytype& type, CUdeviceptr& address, size_t& pitch,
                       size_t& height, CUarray& array, size_t& x, size_t& y, size_t& z) {
    type = end.array ? CU_MEMORYTYPE_ARRAY : CU_MEMORYTYPE_UNIFIED;
    if (end.array) {
      array = end.array;
      x = end.origin.x;
      y = end.rowsAreLayers ? 0 : end.origin.y;
      z = end.rowsAreLayers ? end.origin.y : end.origin.z;
      return;
    }
    address = end.address;
    pitch = region.height == 1 && region.depth == 1 ? region.width : end.rowPitch;
    height = region.depth == 1 ? region.height : end.slicePitch / end.rowPitch;
  };
  set(to, copy.dstMemoryType, copy.dstDevice, copy.dstPitch, copy.dstHeight, copy.dstArray,
      copy.dstXInBytes, copy.dstY, copy.dstZ);
  set(from, copy.srcMemoryType, copy.srcDevice, copy.srcPitch, copy.srcHeight, copy.srcArray,
      copy.srcXInBytes, copy.srcY, copy.srcZ);
  return copy;
}

std::string_view shortestPeriod(std::string_view pattern) {
  for (size_t size = 1; size <= pattern.size() / 2; ++size) {
    if (pattern.size() % size == 0 && pattern.starts_with(pattern.substr(size)))
      return pattern.substr(0, size);
  }
  return pattern;
}

}  // namespace

Status splitCopy(const End& to, const End& from, const ur_rect_region_t& region,
                 size_t largestPitch, const std::function<Status(const CUDA_MEMCPY3D&)>& emit) {
  const auto takesRows = [&](const End& end) {
    return end.array ? !end.rowsAreLayers
                     : end.rowPitch >= region.width && end.rowPitch <= largestPitch;
  };
  const auto takesSlices = [&](const End& end) {
    return end.array ||
           (end.slicePitch % end.rowPitch == 0 && end.slicePitch / end.rowPitch >= region.height);
  };
  const bool wholeRows = takesRows(to) && takesRows(from);
  // Half the limit keeps the pieces of a long row aligned.
  const ur_rect_region_t step{wholeRows ? region.width : largestPitch / 2 + 1,
                              wholeRows ? region.height : 1,
                              wholeRows && takesSlices(to) && takesSlices(from) ? region.depth : 1};
  for (size_t z = 0; z < region.depth; z += step.depth) {
    for (size_t y = 0; y < region.height; y += step.height) {
      for (size_t x = 0; x < region.width; x += step.width) {
        UR_TRY(
            emit(describeCopy(moved(to, x, y, z), moved(from, x, y, z),
                              {std::min(step.width, region.width - x), step.height, step.depth})));
      }
    }
  }
  return {};
}

Status copyOn(CUstream stream, const End& to, const End& from, const ur_rect_region_t& region,
              const Device& device) {
  return splitCopy(to, from, region, device.limits().pitch, [&](const CUDA_MEMCPY3D& piece) {
    return CU_CALL(cuMemcpy3DAsync, &piece, stream);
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
