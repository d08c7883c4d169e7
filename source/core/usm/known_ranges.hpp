#pragma once

#include <array>

#include "core/queue/pending_work.hpp"

namespace urchin {

/// A thread's cache of the address ranges that its latest copies and fills were checked against. It
/// saves the next copy a search under the USM lock. It is valid for one epoch of one context, so
/// any allocation or free invalidates it.
class KnownRanges {
 public:
  /// Not inlined, or the compiler would look up the thread-local variable again at each use.
  [[gnu::noinline]] static KnownRanges& ofThread() {
    static constinit thread_local KnownRanges known;
    return known;
  }

  bool areOf(Epoch epoch) const { return epoch_ == epoch; }
  [[gnu::always_inline]] bool contain(uintptr_t address, size_t size) const {
    for (const Range& range : ranges_) {
      if (address - range.start < range.size && size <= range.size - (address - range.start))
        return true;
    }
    return false;
  }

  void add(Epoch epoch, uintptr_t start, size_t size) {
    if (!areOf(epoch)) *this = {};
    epoch_ = epoch;
    ranges_[next_++ % ranges_.size()] = {start, size};
  }

 private:
  struct Range {
    uintptr_t start;
    size_t size;
  };

  Epoch epoch_ = kNoEpoch;
  std::array<Range, 4> ranges_{};
  size_t next_ = 0;
};

}  // namespace urchin
