#pragma once

#include <array>

#include "core/queue/pending_work.hpp"

namespace urchin {

/// The ranges of memory in which a thread's latest copies and fills were found to lie. They hold
/// for one epoch of one context, and spare the next ones a search under the context's lock.
class KnownRanges {
 public:
  /// Out of line, since the compiler would look a thread's variable up again at each use.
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

  Epoch epoch_ = kNever;
  std::array<Range, 4> ranges_{};
  size_t next_ = 0;
};

}  // namespace urchin
