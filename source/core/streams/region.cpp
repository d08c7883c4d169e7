#include "core/streams/region.hpp"

namespace urchin {

CopyEndpoint CopyEndpoint::piece(const ur_rect_offset_t& at, const ur_rect_region_t& size) const {
  CopyEndpoint end = *this;
  end.address += at.x + at.y * rowPitch + at.z * slicePitch;
  end.origin = {origin.x + at.x, origin.y + at.y, origin.z + at.z};
  if (size.height == 1 && size.depth == 1) end.rowPitch = size.width;
  if (size.depth == 1) end.slicePitch = end.rowPitch * size.height;
  return end;
}

CopyEndpoint CopyEndpoint::at(uintptr_t start, const Pitched& pitched) {
  const auto& [x, y, z] = pitched.origin;
  return {start + x + y * pitched.rowPitch + z * pitched.slicePitch, pitched.rowPitch,
          pitched.slicePitch};
}

CopyEndpoint CopyEndpoint::inImage(const ImageShape& shape, const Image& image,
                                   const ur_rect_offset_t& origin) {
  return {.image = &image,
          .pixelSize = shape.pixelSize(),
          .origin = {origin.x * shape.pixelSize(), origin.y, origin.z},
          .rowsAreLayers = shape.desc.type == UR_MEM_TYPE_IMAGE1D_ARRAY};
}

CopyEndpoint CopyEndpoint::onHostForImage(const ImageShape& shape, const Pitched& host,
                                          const ur_rect_region_t& region) {
  size_t row = host.rowPitch != 0 ? host.rowPitch : region.width;
  if (shape.desc.type == UR_MEM_TYPE_IMAGE1D_ARRAY && host.slicePitch != 0) row = host.slicePitch;
  return {host.base.offset, row,
          region.depth > 1 && host.slicePitch != 0 ? host.slicePitch : row * region.height};
}

Status splitCopy(const CopyEndpoint& to, const CopyEndpoint& from, const ur_rect_region_t& region,
                 RegionLimits limits, const EmitPiece& emit) {
  const bool packed = limits.packedBesideImages && (to.image || from.image);
  const auto takesRows = [&](const CopyEndpoint& end) {
    if (end.image) return !end.rowsAreLayers;
    return packed ? end.rowPitch == region.width
                  : end.rowPitch >= region.width && end.rowPitch <= limits.pitch;
  };
  const auto takesSlices = [&](const CopyEndpoint& end) {
    if (end.image) return true;
    const size_t rows = end.slicePitch / end.rowPitch;
    return end.slicePitch % end.rowPitch == 0 && end.slicePitch <= limits.pitch &&
           (packed ? rows == region.height : rows >= region.height);
  };
  const bool wholeRows = takesRows(to) && takesRows(from);
  // Half the limit keeps the pieces of a long row aligned.
  const ur_rect_region_t step{wholeRows ? region.width : limits.pitch / 2 + 1,
                              wholeRows ? region.height : 1,
                              wholeRows && takesSlices(to) && takesSlices(from) ? region.depth : 1};
  for (size_t z = 0; z < region.depth; z += step.depth) {
    for (size_t y = 0; y < region.height; y += step.height) {
      for (size_t x = 0; x < region.width; x += step.width) {
        const ur_rect_region_t piece{std::min(step.width, region.width - x), step.height,
                                     step.depth};
        UR_TRY(emit(to.piece({x, y, z}, piece), from.piece({x, y, z}, piece), piece));
      }
    }
  }
  return {};
}

std::string_view shortestPeriod(std::string_view pattern) {
  for (size_t size = 1; size <= pattern.size() / 2; ++size) {
    if (pattern.size() % size == 0 && pattern.starts_with(pattern.substr(size)))
      return pattern.substr(0, size);
  }
  return pattern;
}

ur_rect_region_t bytesOf(const ImageShape& shape) {
  const auto [width, height, depth] = shape.extent();
  return {width * shape.pixelSize(), height, depth};
}

}  // namespace urchin
