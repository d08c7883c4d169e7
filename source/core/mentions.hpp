#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace urchin {

/// The addresses that a queue's latest commands named. They decide whether a free waits for the
/// queue or only puts off the memory's reuse, so a race here costs no safety.
class Mentions {
 public:
  /// Notes the addresses of one command.
  class Writer {
   public:
    Writer(Mentions& mentions, uint64_t command)
        : mentions_(mentions), command_(command), next_(mentions.next_.load(kRelaxed)) {}
    Writer(const Writer&) = delete;
    ~Writer() { mentions_.next_.store(next_, kRelaxed); }

    void operator()(const void* address) {
      mentions_.addresses_[next_].store(reinterpret_cast<uintptr_t>(address), kRelaxed);
      mentions_.commands_[next_++].store(command_, kRelaxed);
    }

   private:
    Mentions& mentions_;
    uint64_t command_;
    uint8_t next_;
  };

  /// For a command that finished out of order.
  void forget(uint64_t command) {
    uint8_t place = next_.load(kRelaxed);
    for (size_t age = 0; age < kPlaces; ++age) {
      const uint64_t named = commands_[--place].load(kRelaxed);
      if (named < command) return;
      if (named == command) addresses_[place].store(0, kRelaxed);
    }
  }

  /// Whether a command after `done` may have named a part of the range.
  bool covers(uintptr_t start, size_t size, uint64_t done) const {
    // If even the oldest is unfinished, so may be some that have been overwritten.
    if (commands_[next_.load(kRelaxed)].load(kRelaxed) > done) return true;
    for (size_t place = 0; place < kPlaces; ++place) {
      if (commands_[place].load(kRelaxed) > done && addresses_[place].load(kRelaxed) - start < size)
        return true;
    }
    return false;
  }

 private:
  static constexpr auto kRelaxed = std::memory_order_relaxed;
  /// A ring, whose index wraps by itself.
  static constexpr size_t kPlaces = UINT8_MAX + 1;

  std::array<std::atomic<uintptr_t>, kPlaces> addresses_{};
  std::array<std::atomic<uint64_t>, kPlaces> commands_{};
  std::atomic<uint8_t> next_ = 0;
};

}  // namespace urchin
