#include "level_zero/copy_guard.hpp"

#include <chrono>
#include <condition_variable>
#include <utility>

#include "core/streams/watcher.hpp"

namespace urchin::ze {
namespace {

struct Turns {
  std::mutex mutex;
  std::condition_variable changed;
  /// The threads that a poll is holding back. They go before the next poll.
  int waiting = 0;
  bool isPollOverdue = false;
};

/// It takes no memory and is never destroyed, since destructors poll too, and so does the exit.
Turns& turns() {
  alignas(Turns) static std::byte storage[sizeof(Turns)];
  static Turns& instance = *new (storage) Turns;
  return instance;
}

/// False if it gave up, as it does only while a notice is awaited. Each side may then be waiting
/// for the other: the driver makes some copies itself, behind commands that may need a callback,
/// and a callback may wait for an event.
template <class Condition>
bool awaitTurn(std::unique_lock<std::mutex>& lock, Condition hasCome) {
  constexpr std::chrono::milliseconds kLongestTurn{100};
  while (!turns().changed.wait_for(lock, kLongestTurn, hasCome)) {
    if (isWatcherAwaited()) return false;
  }
  return true;
}

}  // namespace

void ClosedGates::remove() {
  const std::lock_guard lock(mutex_);
  if (--gates_ != 0) return;
  if (copies_ != 0) CopyGuard::admit(std::exchange(copies_, 0));
  ++openings_;
}

void CopyGuard::admit(uint32_t copies) {
  // A poll that is still waiting holds nobody back, since it may be waiting for long.
  const auto isPolling = [](uint32_t state) { return state < kOneCopy && (state & kPollHasTurn); };
  for (uint32_t state = state_; !isPolling(state);) {
    if (state_.compare_exchange_weak(state, state + copies * kOneCopy)) return;
  }
  Turns& all = turns();
  std::unique_lock lock(all.mutex);
  ++all.waiting;
  const auto mayGo = [&] { return all.isPollOverdue || !isPolling(state_); };
  if (!awaitTurn(lock, mayGo)) all.isPollOverdue = true;
  state_ += copies * kOneCopy;
  --all.waiting;
  all.changed.notify_all();
}

void CopyGuard::enterSlowly(ClosedGates& gates) {
  if (gates.gates_ != 0) {
    const std::lock_guard lock(gates.mutex_);
    if (gates.gates_ != 0) {
      ++gates.copies_;
      behind_ = &gates;
      openings_ = gates.openings_;
      return;
    }
  }
  admit(1);
}

bool CopyGuard::leaveGates() {
  const std::lock_guard lock(behind_->mutex_);
  if (behind_->openings_ != openings_) return false;
  --behind_->copies_;
  return true;
}

void CopyGuard::leaveSlowly() {
  if (state_ >= kOneCopy || !(state_.fetch_and(~kCopyOverdue) & kPollHasTurn)) return;
  const std::lock_guard lock(turns().mutex);
  turns().changed.notify_all();
}

PollGuard::PollGuard()
    : hasTurn_(isWatcherThread() && !(CopyGuard::state_ & CopyGuard::kPollHasTurn)) {
  if (!hasTurn_) return;
  Turns& all = turns();
  std::atomic<uint32_t>& state = CopyGuard::state_;
  std::unique_lock lock(all.mutex);
  all.changed.wait(lock, [&] { return all.waiting == 0; });
  const bool isOverdue = state.fetch_or(CopyGuard::kPollHasTurn) & CopyGuard::kCopyOverdue;
  if (isOverdue && isWatcherAwaited()) return;
  if (awaitTurn(lock, [&] { return state < CopyGuard::kOneCopy; })) return;
  for (uint32_t seen = state; seen >= CopyGuard::kOneCopy;) {
    if (state.compare_exchange_weak(seen, seen | CopyGuard::kCopyOverdue)) break;
  }
}

PollGuard::~PollGuard() {
  if (!hasTurn_) return;
  Turns& all = turns();
  const std::lock_guard lock(all.mutex);
  CopyGuard::state_ &= ~CopyGuard::kPollHasTurn;
  all.isPollOverdue = false;
  all.changed.notify_all();
}

}  // namespace urchin::ze
