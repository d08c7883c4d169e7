// Watches, and fails, the host allocations that Urchin's libraries make on this thread.
#pragma once

#include <cstdint>

namespace conformance {

struct HostMemory {
  /// The allocation that fails, counting from 1. Zero for none.
  uint64_t countdown = 0;
  /// Whether all later ones fail too, until `recover`.
  bool staysShort = false;
  bool failed = false;
  uint64_t allocations = 0;

  void recover() { staysShort = staysShort && !failed; }
};

inline constinit thread_local HostMemory hostMemory;

/// Call it once the adapter is loaded.
void findOurLibraries();
bool isOurCode(const void* address);

}  // namespace conformance
