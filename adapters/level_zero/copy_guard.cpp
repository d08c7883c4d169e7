#include "level_zero/copy_guard.hpp"

#include <chrono>
#include <condition_variable>
#include <utility>

#include "core/streams/watcher.hpp"

namespace urchin::ze {
namespace {

struct TurnState {
  std::mutex mutex;
  std::condition_variable changed;
  /// The threads whose copies a poll is holding back. They go before the next poll.
  int waitingCopies = 0;
  /// Set once a copy has given up waiting for the present poll, so that later copies do not wait.
  bool isPollOverdue = false;
};

/// The state is in static storage and is never destroyed, since destructors and exit handlers poll
/// too.
TurnState& turnState() {
  alignas(TurnState) static std::byte storage[sizeof(TurnState)];
  static TurnState& instance = *new (storage) TurnState;
  return instance;
}

/// Returns false on a timeout, which is possible only while something waits for the watcher to
/// deliver a notice. A copy and a poll could then be waiting for each other: the driver does some
/// copies on the host, after waiting for commands that may need a callback, and a callback may wait
/// for an event.
template <class Condition>
bool awaitTurn(std::unique_lock<std::mutex>& lock, Condition isMyTurn) {
  constexpr std::chrono::milliseconds kLongestTurn{100};
  while (!turnState().changed.wait_for(lock, kLongestTurn, isMyTurn)) {
    if (isWatcherAwaited()) return false;
  }
  return true;
}

}  // namespace

void ClosedGates::remove() {
  const std::lock_guard lock(mutex_);
  if (--gates_ != 0) return;
  if (copies_ != 0) CopyGuard::waitAndCountCopies(std::exchange(copies_, 0));
  ++openings_;
}

void CopyGuard::waitAndCountCopies(uint32_t copies) {
  // A poll that is itself waiting for copies does not hold back new ones, since its wait may be
  // long.
  const auto isPolling = [](uint32_t state) { return state < kOneCopy && (state & kPollHasTurn); };
  for (uint32_t state = state_; !isPolling(state);) {
    if (state_.compare_exchange_weak(state, state + copies * kOneCopy)) return;
  }
  TurnState& turns = turnState();
  std::unique_lock lock(turns.mutex);
  ++turns.waitingCopies;
  const auto mayGo = [&] { return turns.isPollOverdue || !isPolling(state_); };
  if (!awaitTurn(lock, mayGo)) turns.isPollOverdue = true;
  state_ += copies * kOneCopy;
  --turns.waitingCopies;
  turns.changed.notify_all();
}

void CopyGuard::enterSlowly(ClosedGates& gates) {
  if (gates.gates_ != 0) {
    const std::lock_guard lock(gates.mutex_);
    if (gates.gates_ != 0) {
      ++gates.copies_;
      behindGates_ = &gates;
      openings_ = gates.openings_;
      return;
    }
  }
  waitAndCountCopies(1);
}

bool CopyGuard::leaveGates() {
  const std::lock_guard lock(behindGates_->mutex_);
  if (behindGates_->openings_ != openings_) return false;
  --behindGates_->copies_;
  return true;
}

void CopyGuard::leaveSlowly() {
  if (state_ >= kOneCopy || !(state_.fetch_and(~kCopyOverdue) & kPollHasTurn)) return;
  const std::lock_guard lock(turnState().mutex);
  turnState().changed.notify_all();
}

PollGuard::PollGuard()
    : hasTurn_(isWatcherThread() && !(CopyGuard::state_ & CopyGuard::kPollHasTurn)) {
  if (!hasTurn_) return;
  TurnState& turns = turnState();
  std::atomic<uint32_t>& state = CopyGuard::state_;
  std::unique_lock lock(turns.mutex);
  turns.changed.wait(lock, [&] { return turns.waitingCopies == 0; });
  const bool isOverdue = state.fetch_or(CopyGuard::kPollHasTurn) & CopyGuard::kCopyOverdue;
  if (isOverdue && isWatcherAwaited()) return;
  if (awaitTurn(lock, [&] { return state < CopyGuard::kOneCopy; })) return;
  for (uint32_t seen = state; seen >= CopyGuard::kOneCopy;) {
    if (state.compare_exchange_weak(seen, seen | CopyGuard::kCopyOverdue)) break;
  }
}

PollGuard::~PollGuard() {
  if (!hasTurn_) return;
  TurnState& turns = turnState();
  const std::lock_guard lock(turns.mutex);
  CopyGuard::state_ &= ~CopyGuard::kPollHasTurn;
  turns.isPollOverdue = false;
  turns.changed.notify_all();
}

}  // namespace urchin::ze
