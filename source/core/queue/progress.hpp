// Counts a queue's commands, to tell without a driver call when the queue is idle.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <utility>

#include "base/os/spin_lock.hpp"

namespace urchin {

/// What is known of a queue's commands from the waits and queries that the application has made
/// anyway. It may report a finished queue as busy, but never a busy queue as idle.
class Progress {
 public:
  /// Identifies a command, so that its completion can be reported to `noteDone`.
  struct Ticket {
    uint64_t number = 0;
    /// Whether all commands with lower numbers are done once this one is.
    bool coversEarlier = false;
  };

  /// Call `begin` or `beginWithoutTicket` before giving the driver a command, and `end` afterwards.
  /// `followsEarlier` says that the command starts only after all earlier ones.
  Ticket begin(bool followsEarlier) {
    const uint64_t ended = ended_.load();
    const uint64_t number = ++begun_;
    // A command that another thread is still enqueueing may land after this one.
    return {number, followsEarlier && ended + 1 == number};
  }
  /// For a command whose own completion is never reported, because it has no event.
  uint64_t beginWithoutTicket() { return ++begun_; }
  void end() { ++ended_; }
  uint64_t enqueued() const { return ended_; }

  /// A ticket for everything enqueued so far. It covers nothing while another thread is enqueueing.
  Ticket all() const {
    const uint64_t ended = ended_.load();
    return ended == begun_.load() ? Ticket{ended, true} : Ticket();
  }

  /// Records that a ticket's command is done. Call it at most once for a ticket from `begin`.
  void noteDone(Ticket ticket) {
    const std::lock_guard lock(lock_);
    if (ticket.number <= drained_) return;
    if (ticket.coversEarlier) {
      drained_.store(ticket.number, std::memory_order_release);
      doneSince_ = 0;
    } else {
      ++doneSince_;
    }
    if (doneSince_ != 0 && drained_ + doneSince_ == begun_)
      drained_ += std::exchange(doneSince_, 0);
  }

  /// Call this once the application has the native queue, and so can enqueue commands unseen.
  void loseTrack() { untracked_ = true; }
  bool isTracked() const { return !untracked_; }

  bool isIdle() const { return !untracked_ && ownCommandsDone(); }

  /// Whether all that was enqueued through us is known to be done.
  bool ownCommandsDone() const {
    const uint64_t drained = drained_;
    return drained == begun_;
  }

  /// All commands up to this one are done.
  uint64_t drained() const { return drained_; }

 private:
  std::atomic<uint64_t> begun_ = 0;
  std::atomic<uint64_t> ended_ = 0;
  std::atomic<bool> untracked_ = false;
  SpinLock lock_;
  /// All commands up to this one are done, and so are `doneSince_` of the later ones.
  std::atomic<uint64_t> drained_ = 0;
  uint64_t doneSince_ = 0;
};

}  // namespace urchin
