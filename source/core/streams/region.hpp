// Splits 2D and 3D copies into pieces that a driver can do in one call.
#pragma once

#include <functional>

#include "core/memory/mem.hpp"
#include "core/queue/commands.hpp"
#include "core/streams/parts.hpp"

namespace urchin {

/// The source or destination of a copy: an address with pitches, or a position in an image.
struct CopyEndpoint {
  /// An end in linear memory. `start` is the address that `pitched.base` resolves to.
  static CopyEndpoint at(uintptr_t start, const Pitched& pitched);
  static CopyEndpoint inImage(const ImageShape& shape, const Image& image,
                              const ur_rect_offset_t& origin);
  /// The host's end of a copy to or from a region of an image with this shape.
  static CopyEndpoint onHostForImage(const ImageShape& shape, const Pitched& host,
                                     const ur_rect_region_t& region);

  /// This end for one piece of the copy, which starts at the offset `at` within the region.
  CopyEndpoint piece(const ur_rect_offset_t& at, const ur_rect_region_t& size) const;
  void* pointer() const { return reinterpret_cast<void*>(address); }

  uintptr_t address = 0;
  size_t rowPitch = 0;
  size_t slicePitch = 0;
  const Image* image = nullptr;
  size_t pixelSize = 1;
  /// The position in the image, with x in bytes.
  ur_rect_offset_t origin{};
  /// For an array of one-dimensional layers, which the API counts as rows.
  bool rowsAreLayers = false;
};

struct RegionLimits {
  /// The largest pitch that the driver accepts.
  size_t pitch;
  /// Set if memory that is copied to or from an image must be tightly packed.
  bool packedBesideImages = false;
};

/// A region's width is in bytes. Each piece's slice pitches are multiples of its row pitches.
using EmitPiece = std::function<Status(const CopyEndpoint& to, const CopyEndpoint& from,
                                       const ur_rect_region_t& piece)>;
Status splitCopy(const CopyEndpoint& to, const CopyEndpoint& from, const ur_rect_region_t& region,
                 RegionLimits limits, const EmitPiece& emit);

/// The shortest pattern that gives the same fill.
std::string_view shortestPeriod(std::string_view pattern);

/// The whole image, with its width in bytes.
ur_rect_region_t bytesOf(const ImageShape& shape);

/// Refuses a copy between two buffers whose ranges, at these addresses, overlap.
inline Status checkNoOverlap(const Copy& copy, uintptr_t to, uintptr_t from) {
  if (copy.to.buffer && copy.from.buffer && to < from + copy.bytes && from < to + copy.bytes)
    return fail(UR_RESULT_ERROR_OVERLAPPING_REGIONS, "the two ranges overlap");
  return {};
}

}  // namespace urchin
