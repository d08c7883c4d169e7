// Range arithmetic that cannot overflow.
#pragma once

#include "base/status.hpp"

namespace urchin {

/// No allocation can be larger than this. A larger size is nearly always a negative number or the
/// result of an overflow.
inline constexpr size_t kLargestRange = PTRDIFF_MAX;

/// Whether `start + count <= limit`.
constexpr bool fitsIn(uint64_t limit, uint64_t start, uint64_t count) {
  return start <= limit && count <= limit - start;
}

/// The failure for a size above kLargestRange.
[[gnu::cold]] Status exceedsAnyMemory(size_t bytes);

/// Rejects an impossible size. This is the only bounds check for memory whose real size is unknown
/// or too slow to look up.
inline Status checkAddressable(size_t bytes) {
  if (bytes <= kLargestRange) [[likely]]
    return {};
  return exceedsAnyMemory(bytes);
}

/// The offset one past the last byte of a region: 0 if the region is empty, and SIZE_MAX on
/// overflow. A pitch of 0 means that the rows or slices are tightly packed.
inline size_t endOfRegion(const ur_rect_offset_t& origin, const ur_rect_region_t& region,
                          size_t rowPitch, size_t slicePitch) {
  if (region.width == 0 || region.height == 0 || region.depth == 0) return 0;
  if (rowPitch == 0) rowPitch = region.width;
  bool overflows = slicePitch == 0 && __builtin_mul_overflow(rowPitch, region.height, &slicePitch);
  size_t end = 0;
  const auto add = [&](size_t count, size_t pitch) {
    overflows |=
        __builtin_mul_overflow(count, pitch, &count) || __builtin_add_overflow(end, count, &end);
  };
  add(origin.z, slicePitch);
  add(region.depth - 1, slicePitch);
  add(origin.y, rowPitch);
  add(region.height - 1, rowPitch);
  add(origin.x, 1);
  add(region.width, 1);
  return overflows ? SIZE_MAX : end;
}

inline std::string describeRegion(const ur_rect_offset_t& origin, const ur_rect_region_t& region) {
  return format("{} x {} x {} at ({}, {}, {})", region.width, region.height, region.depth, origin.x,
                origin.y, origin.z);
}

}  // namespace urchin
