#include "level_zero/copy_guard.hpp"

#include <condition_variable>
#include <utility>

#include "base/forever.hpp"

namespace urchin::ze {
namespace {

struct Turns {
  std::mutex mutex;
  std::condition_variable changed;
};

void announceChange() {
  Turns& turns = forever<Turns>();
  const std::lock_guard lock(turns.mutex);
  turns.changed.notify_all();
}

}  // namespace

void ClosedGates::remove() {
  const std::lock_guard lock(mutex_);
  if (--gates_ != 0) return;
  CopyGuard::state_ += std::exchange(copies_, 0) * CopyGuard::kOneCopy;
  ++openings_;
}

void CopyGuard::enterSlowly(ClosedGates& gates) {
  if (const std::lock_guard lock(gates.mutex_); gates.gates_ != 0) {
    ++gates.copies_;
    behind_ = &gates;
    openings_ = gates.openings_;
    return;
  }
  for (uint32_t state = state_;;) {
    // A poll that is still waiting holds nobody back, since it may be waiting for long.
    if (state < kOneCopy && (state & kPollHasTurn)) {
      Turns& turns = forever<Turns>();
      std::unique_lock lock(turns.mutex);
      turns.changed.wait(lock, [&] { return !((state = state_) & kPollHasTurn); });
    }
    if (state_.compare_exchange_weak(state, state + kOneCopy)) return;
  }
}

bool CopyGuard::leaveGates() {
  const std::lock_guard lock(behind_->mutex_);
  if (behind_->openings_ != openings_) return false;
  --behind_->copies_;
  return true;
}

void CopyGuard::leaveSlowly() {
  if (state_ < kOneCopy && (state_.fetch_and(~kOverdue) & kPollHasTurn)) announceChange();
}

PollGuard::PollGuard() {
  // This may throw, so it comes before the turn is taken.
  Turns& turns = forever<Turns>();
  std::atomic<uint32_t>& state = CopyGuard::state_;
  if (state.fetch_or(CopyGuard::kPollHasTurn) & CopyGuard::kOverdue) return;
  std::unique_lock lock(turns.mutex);
  turns.changed.wait_for(lock, kLongestAppend, [&] { return state < CopyGuard::kOneCopy; });
  for (uint32_t seen = state; seen >= CopyGuard::kOneCopy;) {
    if (state.compare_exchange_weak(seen, seen | CopyGuard::kOverdue)) break;
  }
}

PollGuard::~PollGuard() {
  CopyGuard::state_ &= ~CopyGuard::kPollHasTurn;
  announceChange();
}

}  // namespace urchin::ze
