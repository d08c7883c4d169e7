// One stream's record of the memory that its latest commands may touch.
#pragma once

#include <mutex>
#include <vector>

#include "base/os/spin_lock.hpp"
#include "core/queue/commands.hpp"
#include "core/queue/pending_work.hpp"

namespace urchin {

/// Records what a stream's commands may touch, until they are known to have ended or have been
/// handed over to the context's `PendingWork`.
///
/// Commands have no events of their own, so a free can wait only for the stream's current end. That
/// is acceptable while only a few copies and fills follow the command that mentioned the block. An
/// open-ended command, such as a kernel or a wait for another stream, may take any time. So the
/// mentions before one are distant: they delay the reuse of a block, but no free waits for them.
class RecentCommands {
 public:
  /// A point in the stream, as the total numbers of commands and mentions recorded before it.
  struct Position {
    uint64_t commands = 0;
    uint64_t mentions = 0;
    /// The latest of those commands that can reach any memory, and its epoch.
    uint64_t reachingCommand = 0;
    Epoch reachingEpoch = kNoEpoch;

    /// `reachingEpoch` if that command comes after `start`, and otherwise `kNoEpoch`.
    Epoch reachesAnythingSince(const Position& start) const {
      return reachingCommand > start.commands ? reachingEpoch : kNoEpoch;
    }
  };

  /// A snapshot of the commands that have not been forgotten, for a hand-over.
  struct Summary {
    /// How many of `mentions` lie before a position.
    size_t countBefore(const Position& position) const {
      return mentions.size() - std::min<size_t>(mentions.size(), end.mentions - position.mentions);
    }

    std::vector<Mention> mentions;
    /// How many of the first mentions are distant.
    size_t distant = 0;
    Position start;
    Position end;
    uint64_t openEnded = 0;
  };

  RecentCommands();

  /// Call this before the driver gets an open-ended command, and `record` afterwards.
  void beginOpenEnded() { ++openEndedBegun_; }

  [[gnu::always_inline]] Position record(const MemoryReach& reach, bool reachesAnything,
                                         bool isOpenEnded, Epoch epoch) noexcept {
    const std::lock_guard lock(lock_);
    ++commands_;
    latest_ = std::max(latest_, epoch);
    if (reachesAnything) noteReaching();
    if (reach.hasPossibleAddresses()) [[unlikely]]
      addPossible(reach, epoch);
    if (isOpenEnded) {
      ++openEnded_;
      distantEnd_ = mentionsEnd();
    }
    reach.forEachAddress([&](uintptr_t address)
                             __attribute__((always_inline)) { add({address, epoch}); });
    return end();
  }

  Position position() {
    const std::lock_guard lock(lock_);
    return end();
  }
  uint64_t forgottenCommands() {
    const std::lock_guard lock(lock_);
    return forgotten_.commands;
  }
  Summary summary();
  /// Whether an open-ended command may have entered the stream after a summary was taken.
  bool isOutdated(const Summary& taken) const { return openEndedBegun_ != taken.openEnded; }
  /// Forgets the commands before a position, which have ended or been handed over.
  void forget(Position position) {
    const std::lock_guard lock(lock_);
    if (position.commands > forgotten_.commands) forgotten_ = position;
  }
  bool isHandedOver() {
    const std::lock_guard lock(lock_);
    return forgotten_.commands == commands_;
  }
  /// Whether enough mentions have gathered for a hand-over. The call clears the request.
  bool takeHandOverRequest() {
    return needsHandOver_.load(std::memory_order_relaxed) && needsHandOver_.exchange(false);
  }

  void noteUse(Epoch epoch) {
    for (Epoch known = latestUse(); known < epoch;) {
      if (latestUse_.compare_exchange_weak(known, epoch, std::memory_order_relaxed)) return;
    }
  }
  /// The epoch of the latest command that a queue-ordered free must follow.
  Epoch latestUse() const { return latestUse_.load(std::memory_order_relaxed); }

 private:
  uint64_t mentionsEnd() const { return dropped_ + count_; }
  Position end() const { return {commands_, mentionsEnd(), reachingCommand_, reachingEpoch_}; }
  void noteReaching() {
    reachingEpoch_ = latest_;
    reachingCommand_ = commands_;
  }
  [[gnu::always_inline]] void add(Mention mention) noexcept {
    if (count_ == room_) [[unlikely]]
      makeRoom();
    mentions_[count_++] = mention;
  }
  void addPossible(const MemoryReach& reach, Epoch epoch) noexcept;
  void makeRoom() noexcept;
  /// Turns a position's total count of mentions into an index in `mentions_`.
  size_t countBefore(uint64_t end) const { return end > dropped_ ? end - dropped_ : 0; }

  SpinLock lock_;
  /// The first `count_` entries are in use. `dropped_` older mentions have been removed.
  std::vector<Mention> mentions_;
  size_t count_ = 0;
  /// `mentions_.size()`, cached to spare the hot path a division.
  size_t room_;
  uint64_t dropped_ = 0;
  uint64_t distantEnd_ = 0;
  uint64_t commands_ = 0;
  uint64_t openEnded_ = 0;
  Position forgotten_;
  /// The highest epoch recorded so far, which each command counts as its own. A thread may record
  /// an older epoch after another thread has recorded a newer one.
  Epoch latest_ = kNoEpoch;
  /// The epoch and the number of the latest command that can reach any memory.
  Epoch reachingEpoch_ = kNoEpoch;
  uint64_t reachingCommand_ = 0;
  std::atomic<bool> needsHandOver_ = false;
  std::atomic<Epoch> latestUse_ = kNoEpoch;
  std::atomic<uint64_t> openEndedBegun_ = 0;
};

}  // namespace urchin
