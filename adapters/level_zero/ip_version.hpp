// Decodes a GPU's IP version, the number by which Intel identifies a design.
#pragma once

#include <cstdint>

namespace urchin::ze {

/// A family of GPUs, such as 12.55 for the Arc A770. Later families compare greater.
constexpr uint32_t family(uint32_t architecture, uint32_t release) {
  return architecture << 8 | release;
}
/// Drops the revision from an IP version, so that the result can be compared with `family`.
constexpr uint32_t familyOf(uint32_t ipVersion) { return ipVersion >> 14; }

}  // namespace urchin::ze
