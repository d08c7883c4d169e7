#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace urchin {

/// The addresses that a queue's latest commands named. They decide whether a free waits for the
/// queue or only puts off the memory's reuse, so a race here costs no safety.
class Mentions {
 public:
  void note(uintptr_t address, uint64_t command) {
    const size_t next = next_.load(kRelaxed);
    next_.store(next + 1, kRelaxed);
    Entry& entry = entries_[next % entries_.size()];
    if (const uint64_t older = entry.command.load(kRelaxed)) latestLost_.store(older, kRelaxed);
    entry.address.store(address, kRelaxed);
    entry.command.store(command, kRelaxed);
  }

  /// For a command that finished out of order.
  void forget(uint64_t command) {
    const size_t next = next_.load(kRelaxed);
    for (size_t age = 1; age <= entries_.size(); ++age) {
      Entry& entry = entries_[(next - age) % entries_.size()];
      if (entry.command.load(kRelaxed) < command) return;
      if (entry.command.load(kRelaxed) == command) entry.address.store(0, kRelaxed);
    }
  }

  /// Whether a command after `done` may have named a part of the range.
  bool covers(uintptr_t start, size_t size, uint64_t done) const {
    for (const Entry& entry : entries_) {
      if (entry.command.load(kRelaxed) > done && entry.address.load(kRelaxed) - start < size)
        return true;
    }
    return latestLost_.load(kRelaxed) > done;
  }

 private:
  static constexpr auto kRelaxed = std::memory_order_relaxed;

  struct Entry {
    std::atomic<uintptr_t> address = 0;
    std::atomic<uint64_t> command = 0;
  };

  std::array<Entry, 256> entries_;
  std::atomic<size_t> next_ = 0;
  std::atomic<uint64_t> latestLost_ = 0;
};

}  // namespace urchin
