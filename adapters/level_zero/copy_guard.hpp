// When any thread sees a command end, Intel's driver frees its records of the ordinary host memory
// that finished copies used. That includes a copy whose append is still using its record, and the
// heap is then corrupt. So Urchin's own thread does not poll while a copy is being appended.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>

namespace urchin::ze {

/// Counts a context's gates that only a poll can lead to opening. A copy behind one cannot finish,
/// and its append may be waiting for the gate. So such a copy holds no poll back until all are
/// open.
class ClosedGates {
 public:
  void add() { ++gates_; }
  /// Comes before the gate opens.
  void remove();

 private:
  friend class CopyGuard;

  std::mutex mutex_;
  std::atomic<uint32_t> gates_ = 0;
  /// The appends that began since the gates were last all open, and how often they have been.
  uint32_t copies_ = 0;
  uint32_t openings_ = 0;
};

/// Lives for the driver's call that appends a copy. Any number may live at once.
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
  /// The flags lie below the count of copies.
  static constexpr uint32_t kPollHasTurn = 1, kCopyOverdue = 2, kOneCopy = 4;

  /// Counts these copies, once no poll is under way.
  static void waitAndCountCopies(uint32_t copies);
  void enterSlowly(ClosedGates& gates);
  /// False if they have opened, and so the copy has been counted.
  bool leaveGates();
  static void leaveSlowly();

  static inline constinit std::atomic<uint32_t> state_ = 0;
  ClosedGates* behindGates_ = nullptr;
  uint32_t openings_ = 0;
};

/// Lives for a call of the driver that may see a command end. On Urchin's own thread it waits until
/// no copy is being appended, and then holds back new ones. On any other thread, or inside another
/// guard, it does nothing.
class PollGuard {
 public:
  PollGuard();
  PollGuard(const PollGuard&) = delete;
  ~PollGuard();

 private:
  bool hasTurn_;
};

/// `ZE_RESULT` for such a call.
#define ZE_POLL(...)                     \
  [&] {                                  \
    const ::urchin::ze::PollGuard guard; \
    return ZE_RESULT(__VA_ARGS__);       \
  }()

}  // namespace urchin::ze
