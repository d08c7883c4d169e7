#pragma once

#include "support/fixture.h"

namespace conformance {

// Where a box lies in linear memory.
struct Layout {
  ur_rect_offset_t origin;
  size_t row;
  size_t slice;

  size_t at(size_t x, size_t y, size_t z) const {
    return (origin.z + z) * slice + (origin.y + y) * row + origin.x + x;
  }
};

// The host's model of a rectangular copy, in elements: returns `to` as the copy leaves it.
template <class T>
std::vector<T> afterCopy(const std::vector<T>& from, const Layout& source, std::vector<T> to,
                         const Layout& target, ur_rect_region_t region) {
  for (size_t z = 0; z < region.depth; ++z)
    for (size_t y = 0; y < region.height; ++y)
      for (size_t x = 0; x < region.width; ++x)
        to.at(target.at(x, y, z)) = from.at(source.at(x, y, z));
  return to;
}

}  // namespace conformance
