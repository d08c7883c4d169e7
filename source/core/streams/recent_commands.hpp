#pragma once

#include <array>
#include <mutex>

#include "core/commands.hpp"
#include "core/pending_work.hpp"
#include "core/spin_lock.hpp"

namespace urchin {

/// What a stream's commands may touch, since they were last handed to the context's `PendingWork`.
///
/// Commands have no events of their own, so a free can wait only for the stream's present end. That
/// is fair while nothing but copies and fills follows the command that mentioned the block. An
/// open-ended command, such as a kernel or a wait for another stream, may take any time. So the
/// mentions before one are distant: they hold a block back, and no free waits for them. When there
/// are too many mentions, they are dropped, and their commands count as able to reach any memory.
class RecentCommands {
 public:
  static constexpr size_t kMostMentions = 32;

  struct Summary {
    std::span<const Mention> mentions() const { return {kept.data(), count}; }
    void dropMentions() {
      reachesAnything = latest;
      count = distant = 0;
    }

    std::array<Mention, kMostMentions> kept;
    size_t count = 0;
    /// How many of the first mentions are distant.
    size_t distant = 0;
    Epoch reachesAnything = kNever;
    /// Threads can record out of turn, so each command counts as of the latest epoch so far.
    Epoch latest = kNever;
    /// How many commands have been recorded, and how many of them were open-ended.
    uint64_t commands = 0;
    uint64_t openEnded = 0;
  };

  /// Before the driver gets an open-ended command. `record` must follow.
  void beginOpenEnded() { ++openEndedBegun_; }

  [[gnu::always_inline]] void record(const Reach& reach, bool reachesAnything, bool isOpenEnded,
                                     Epoch epoch) {
    const std::lock_guard lock(lock_);
    ++summary_.commands;
    if (isOpenEnded) {
      ++summary_.openEnded;
      summary_.distant = summary_.count;
    }
    summary_.latest = std::max(summary_.latest, epoch);
    if (reachesAnything) summary_.reachesAnything = summary_.latest;
    reach.forEachAddress([&](uintptr_t address) {
      if (summary_.count == kMostMentions) summary_.dropMentions();
      summary_.kept[summary_.count++] = {address, epoch};
    });
  }

  Summary summary() {
    const std::lock_guard lock(lock_);
    return summary_;
  }
  /// Whether an open-ended command may have entered the stream after a summary was taken.
  bool isOutdated(const Summary& taken) const { return openEndedBegun_ != taken.openEnded; }
  uint64_t recorded() {
    const std::lock_guard lock(lock_);
    return summary_.commands;
  }
  /// Forgets that many commands, which have finished or been handed over, unless more have come.
  void forget(uint64_t commands) {
    const std::lock_guard lock(lock_);
    if (summary_.commands != commands) return;
    handedOver_ = commands;
    summary_.count = summary_.distant = 0;
    summary_.reachesAnything = kNever;
  }
  bool isHandedOver() {
    const std::lock_guard lock(lock_);
    return handedOver_ == summary_.commands;
  }

  void noteUse(Epoch epoch) {
    for (Epoch known = latestUse(); known < epoch;) {
      if (latestUse_.compare_exchange_weak(known, epoch, std::memory_order_relaxed)) return;
    }
  }
  /// The epoch of the latest command that a queue-ordered free must follow.
  Epoch latestUse() const { return latestUse_.load(std::memory_order_relaxed); }

 private:
  SpinLock lock_;
  Summary summary_{};
  uint64_t handedOver_ = 0;
  std::atomic<Epoch> latestUse_ = kNever;
  std::atomic<uint64_t> openEndedBegun_ = 0;
};

}  // namespace urchin
