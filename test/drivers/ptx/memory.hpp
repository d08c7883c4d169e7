// Turns a kernel's addresses into the host's, with the checks that a GPU makes.
#pragma once

#include "ptx/thread.hpp"

namespace ptx {

/// The global address of `Launch::workspace`.
inline constexpr uint64_t kWorkspaceAddress = 0xFFFF'0005ULL << 32;

struct Access {
  uint64_t address;
  /// A power of two.
  uint32_t size;
  bool writes;
};

constexpr uint64_t windowOf(Space space) {
  switch (space) {
    case Space::Shared: return kSharedWindow;
    case Space::Local: return kLocalWindow;
    case Space::Param: return kParamWindow;
    default: return 0;
  }
}

constexpr Space spaceOf(uint64_t genericAddress) {
  switch (genericAddress & ~lowBits(32)) {
    case kSharedWindow: return Space::Shared;
    case kLocalWindow: return Space::Local;
    case kParamWindow: return Space::Param;
    default: return Space::Global;
  }
}

constexpr bool holds(const Region& region, uint64_t address, size_t size) {
  return address - region.start < region.size && size <= region.size - (address - region.start);
}

/// Handles every case, and throws the faults.
std::byte* reach(Thread& thread, const Instruction* at, Space space, Access access);

/// Handles the common cases inline.
template <Space space>
[[gnu::always_inline]] inline std::byte* reach(Thread& thread, const Instruction* at,
                                               Access access) {
  const Space actual = space == Space::Generic ? spaceOf(access.address) : space;
  const uint64_t offset = access.address & lowBits(32);
  if ((access.address & (access.size - 1)) == 0) {
    if (actual == Space::Local) {
      if (offset + access.size <= thread.localEnd) return thread.local.data() + offset;
    } else if (actual == Space::Shared) {
      std::vector<std::byte>& shared = thread.block->shared;
      if (offset + access.size <= shared.size()) return shared.data() + offset;
    } else if (actual == Space::Param) {
      std::vector<std::byte>& parameters = thread.launch->parameters;
      if (!access.writes && offset + access.size <= parameters.size())
        return parameters.data() + offset;
    } else {
      for (const Region& region : thread.launch->regions)
        if (holds(region, access.address, access.size) && (region.writable || !access.writes))
          return region.bytes + (access.address - region.start);
    }
  }
  return reach(thread, at, space, access);
}

}  // namespace ptx
