// Chains of structures, linked by `pNext`.
#pragma once

#include <ur_api.h>

namespace urchin {

/// The most structures that may follow the first. The message in codegen/rules.py repeats it.
inline constexpr int kLongestChain = 32;

/// Whether the chain from `next` ends within kLongestChain structures. A looping chain never does.
inline bool chainEnds(const void* next) {
  for (int left = kLongestChain; next; next = static_cast<const ur_base_desc_t*>(next)->pNext) {
    if (left-- == 0) return false;
  }
  return true;
}

}  // namespace urchin
