#pragma once

#include <map>

#include "level_zero/backend.hpp"

namespace urchin::ze {

/// The allocations that a regular list uses. The list holds the driver's record of each, and not
/// just its address, so it must be neither run nor changed once one has gone.
class RecordedMemory {
 public:
  explicit RecordedMemory(Context& context)
      : context_(context), frees_(context.usm().nativeFrees()), mappings_(context.mappingCount()) {}

  /// It passes over a number that is no address of the driver's.
  void note(uintptr_t address) {
    constexpr uintptr_t kLowestAddress = uintptr_t{1} << 16;
    if (address < kLowestAddress) return;
    if (const uint64_t id = context_.nativeId(pointerTo(address))) addresses_[id] = address;
  }

  /// It asks the driver only if the context has freed something since the last time.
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
  /// By the driver's id of an allocation, an address in it.
  std::map<uint64_t, uintptr_t> addresses_;
};

}  // namespace urchin::ze
