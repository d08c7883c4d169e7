// Detects that memory which a recorded command list uses has been freed.
#pragma once

#include <map>

#include "level_zero/backend.hpp"

namespace urchin::ze {

/// The allocations that a regular list uses. The list points to the driver's record of each
/// allocation, and not just to its address. So once one of them is freed, the list must be neither
/// run nor changed, even if the address has been allocated again.
class RecordedMemory {
 public:
  explicit RecordedMemory(Context& context)
      : context_(context), frees_(context.usm().nativeFrees()), mappings_(context.mappingCount()) {}

  /// Ignores a number that is not an address in one of the driver's allocations.
  void note(uintptr_t address) {
    constexpr uintptr_t kLowestAddress = uintptr_t{1} << 16;
    if (address < kLowestAddress) return;
    if (const uint64_t id = context_.nativeId(pointerTo(address))) addresses_[id] = address;
  }

  /// False once a noted allocation is freed, or the context has mapped any virtual memory. It asks
  /// the driver only if the context has freed something since the previous call.
  bool isStillAllocated() {
    if (mappings_ != context_.mappingCount()) return false;
    const uint64_t frees = context_.usm().nativeFrees();
    return std::exchange(frees_, frees) == frees ||
           std::ranges::all_of(addresses_, [&](const auto& entry) {
             return context_.nativeId(pointerTo(entry.second)) == entry.first;
           });
  }

 private:
  Context& context_;
  uint64_t frees_;
  uint64_t mappings_;
  /// Maps the driver's id of each allocation to an address inside it.
  std::map<uint64_t, uintptr_t> addresses_;
};

}  // namespace urchin::ze
