#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <utility>

#include "base/os/spin_lock.hpp"

namespace urchin {

/// What is known of a queue's commands without asking the driver, from the waits that the
/// application has made anyway. It may take a finished queue for busy, but never the reverse.
class Progress {
 public:
  struct Ticket {
    uint64_t number = 0;
    /// Whether all commands with lower numbers are done once this one is.
    bool coversEarlier = false;
  };

  /// One of these two, and `end`, stand around each call that gives the driver a command.
  Ticket begin(bool followsEarlier) {
    const uint64_t ended = ended_.load();
    const uint64_t number = ++begun_;
    // A command that another thread is still enqueueing may land after this one.
    return {number, followsEarlier && ended + 1 == number};
  }
  /// For a command that no one will wait for by itself.
  uint64_t beginUnwatched() { return ++begun_; }
  void end() { ++ended_; }
  uint64_t enqueued() const { return ended_; }

  /// Stands for everything enqueued so far.
  Ticket all() const {
    const uint64_t ended = ended_.load();
    return ended == begun_.load() ? Ticket{ended, true} : Ticket();
  }

  /// At most once for a ticket from `begin`.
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

  /// The application has the native queue, and can enqueue unseen.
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
