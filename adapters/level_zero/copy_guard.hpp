// Works around heap corruption in Intel's driver.
//
// A copy to or from ordinary host memory (not USM) makes the driver create a record of that memory.
// Whenever any thread sees a command end, the driver frees the records of finished copies. That can
// include a copy whose append call is still running and still using its record.
//
// So Urchin's watcher thread, which polls for callbacks, must not poll during the append of a copy.
// `CopyGuard` and `PollGuard` form a reader-writer lock for that: copies share it, and a poll takes
// it alone. The application's own waits and polls are not guarded.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>

namespace urchin::ze {

/// Counts a context's closed gates: events that the host signals only after the watcher has polled.
/// A copy that was submitted behind such a gate cannot finish, and its append may even block until
/// the gate opens. So copies that begin while a gate is closed do not hold polls back. They start
/// to do so when the last gate opens.
class ClosedGates {
 public:
  void add() { ++gates_; }
  /// Must be called before the gate's event is signalled.
  void remove();

 private:
  friend class CopyGuard;

  std::mutex mutex_;
  std::atomic<uint32_t> gates_ = 0;
  /// The appends that began while a gate was closed, and are not yet counted in `CopyGuard`.
  uint32_t copies_ = 0;
  /// How often the last closed gate has opened.
  uint32_t openings_ = 0;
};

/// Held during the driver call that appends a copy. Any number of threads may hold one at once.
class CopyGuard {
 public:
  [[gnu::always_inline]] explicit CopyGuard(ClosedGates& gates) {
    uint32_t idle = 0;
    if (gates.gates_ != 0 || !state_.compare_exchange_strong(idle, kOneCopy)) [[unlikely]]
      enterSlowly(gates);
  }
  CopyGuard(const CopyGuard&) = delete;
  [[gnu::always_inline]] ~CopyGuard() {
    if (behindGates_ && leaveGates()) [[unlikely]]
      return;
    if (state_.fetch_sub(kOneCopy) != kOneCopy) [[unlikely]]
      leaveSlowly();
  }

 private:
  friend class ClosedGates;
  friend class PollGuard;
  /// The parts of `state_`. `kPollHasTurn`: the watcher is polling, or waiting to. `kCopyOverdue`:
  /// the watcher has given up waiting for the present copies. The higher bits count the copies.
  static constexpr uint32_t kPollHasTurn = 1, kCopyOverdue = 2, kOneCopy = 4;

  /// Waits until no poll is under way, and then adds the copies to `state_`.
  static void waitAndCountCopies(uint32_t copies);
  void enterSlowly(ClosedGates& gates);
  /// Takes this copy out of the gates' count. Returns false if the gates have opened meanwhile,
  /// which has moved the copy into `state_`.
  bool leaveGates();
  static void leaveSlowly();

  static inline constinit std::atomic<uint32_t> state_ = 0;
  /// Set if the copy began while a gate was closed. `openings_` is then the gates' count at that
  /// time.
  ClosedGates* behindGates_ = nullptr;
  uint32_t openings_ = 0;
};

/// Held during a driver call that may see a command end. On the watcher thread it waits until no
/// copy is being appended, and then holds back new copies. On any other thread, or inside another
/// `PollGuard`, it does nothing.
class PollGuard {
 public:
  PollGuard();
  PollGuard(const PollGuard&) = delete;
  ~PollGuard();

 private:
  bool hasTurn_;
};

/// `ZE_RESULT` under a `PollGuard`.
#define ZE_POLL(...)                     \
  [&] {                                  \
    const ::urchin::ze::PollGuard guard; \
    return ZE_RESULT(__VA_ARGS__);       \
  }()

}  // namespace urchin::ze
