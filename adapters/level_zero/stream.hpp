#pragma once

#include <deque>

#include "base/os/recursive_lock.hpp"
#include "level_zero/event.hpp"
#include "level_zero/platform.hpp"

namespace urchin {

namespace ze {

/// Which of a stream's lists. `Detour` is a second one on the engine for computing.
enum class Engine { Compute, Copy, Detour };
enum class Signal { None, Plain, Timed };

/// How every append ends.
struct Tail {
  ze_command_list_handle_t list;
  ze_event_handle_t signal;
  uint32_t count;
  ze_event_handle_t* waits;
};

/// A lambda's call, without a copy of the lambda.
class Appender {
 public:
  template <class Function>
  Appender(const Function& function)
      : function_(&function), call_([](const void* each, Tail tail) {
          return (*static_cast<const Function*>(each))(tail);
        }) {}

  Status operator()(Tail tail) const { return call_(function_, tail); }

 private:
  const void* function_;
  Status (*call_)(const void*, Tail);
};

#define ZE_APPEND(function, ...)                                                           \
  [&](::urchin::ze::Tail tail) {                                                           \
    return ZE_CALL(function, tail.list, __VA_ARGS__, tail.signal, tail.count, tail.waits); \
  }

inline Status appendBarrier(Tail tail) {
  return ZE_CALL(zeCommandListAppendBarrier, tail.list, tail.signal, tail.count, tail.waits);
}

}  // namespace ze

/// Commands in order, on an immediate list for computing and, when it is needed, one for copying.
/// Where lists are not in order by themselves, each command waits for an event of the one before.
class Stream {
 public:
  /// Lists cost memory on the device, and few GPUs have more engines.
  static constexpr size_t kMostInAQueue = 4;
  /// A queue's lists share an engine, which runs commands as they come. So finding an idle list
  /// gains little, and the question costs a third of a launch.
  static constexpr uint64_t kChoicesBetweenQuestions = 32;
  static constexpr bool kWaitsAcrossContexts = false;
  static constexpr bool kFencesNativeWork = false;
  static constexpr bool kCanBeCaptured = false;

  /// The application's list, or else its command queue.
  struct Lent {
    ze_command_list_handle_t list = nullptr;
    ze_command_queue_handle_t queue = nullptr;
    bool owned = false;
  };

  /// A regular list, which runs nothing now. Its commands have neither waits nor marks.
  struct Recording {
    ze_command_list_handle_t list;
  };

  Stream(Context& context, Device& device, const Lent& lent);
  Stream(Context& context, Device& device, Recording recording);
  Stream(Context& context, Device& device, const ze::ListKind& kind);
  Stream(const Stream&) = delete;
  ~Stream();

  static Result<std::shared_ptr<Stream>> open(Queue& queue);

  /// Gives the command's mark, which is null if nothing needs one. It may change `waits`.
  Result<MarkPtr> append(ze::Engine engine, std::vector<MarkPtr>& waits, ze::Signal signal,
                         ze::Appender appender);
  /// The short cut for a command that computes, has no waits and needs a mark.
  Status appendMarked(ze::Signal signal, ze::Appender appender, MarkPtr& end);
  /// The short cut for a command with no waits and no signal. The caller holds the lock, and calls
  /// `noteBare` once the list has it. Null if the command needs `append`.
  ze_command_list_handle_t bareList() const { return bareList_; }
  void noteBare() { busy_ = mayPrint_ = true; }
  /// For the append of a copy that may have ordinary host memory at one end.
  [[gnu::always_inline]] ze::CopyGuard guardCopy() { return ze::CopyGuard(context_->closedGates); }
  bool isExposed() const { return exposed_; }
  /// Whether a copy of this size may be better off on the copy engine's list.
  bool mayUseCopyEngine(size_t bytes) const {
    // Below this, changing engines costs more than the copy.
    constexpr size_t kWorthAnEngine = 64 * size_t{1024};
    return bytes >= kWorthAnEngine && kinds_[1].device && !exposed_ &&
           (!kinds_[0].offloadsCopies || needsDetour());
  }
  /// Whether copies and fills must keep off the list for computing. Intel's driver can deadlock
  /// when it offloads one while another thread's launch migrates shared USM.
  bool needsDetour() const { return kinds_[0].offloadsCopies && platform_.hasSharedUsm(); }
  /// Whether every copy of this size is one append to the list for computing.
  bool isPlainRoute(size_t bytes) const {
    return !mayUseCopyEngine(bytes) && !spansIslands_ && !needsDetour();
  }

  Status holdBack(const MarkPtr& mark);
  Result<MarkPtr> mark();
  /// Null if the latest command has none.
  MarkPtr latestMark() {
    const std::lock_guard lock(lastLock_);
    return last_;
  }
  /// For a call that is not about this queue, on any thread. It covers our own commands, and never
  /// appends where the application may. Null if there were none.
  Result<MarkPtr> fence();
  void noteProgress();
  Status synchronize();
  Result<bool> isEmpty();

  /// The application may append from now on, or only until the lock is given up.
  Status expose(bool forGood, int32_t& isList, ur_native_handle_t& handle);
  [[gnu::always_inline]] std::lock_guard<RecursiveLock> lock() { return std::lock_guard(mutex_); }
  /// Lets a native command's function append. It may free memory, and so ask other streams for
  /// fences, which must not wait for a lock that is held meanwhile.
  class Handover {
   public:
    explicit Handover(Stream& stream) : stream_(stream), lock_(stream.mutex_) {
      ++stream_.handovers_;
      stream_.bareList_ = nullptr;
    }
    Handover(const Handover&) = delete;
    ~Handover() { --stream_.handovers_; }

   private:
    Stream& stream_;
    std::unique_lock<RecursiveLock> lock_;
  };
  /// After the application has appended.
  Result<MarkPtr> gather(ze::Signal signal);

 private:
  /// What must stay until a command has finished.
  struct Held {
    MarkPtr signal;
    std::vector<MarkPtr> waits;
    /// The command's own list, on a command queue.
    ze_command_list_handle_t list = nullptr;
  };

  Result<MarkPtr> issue(ze::Engine engine, std::vector<MarkPtr>& waits, ze::Signal signal,
                        ze::Appender appender);
  Result<MarkPtr> takeMark(ze::Signal signal);
  void noteIssued(ze::Engine engine, ze_command_list_handle_t list, const MarkPtr& end);
  /// Completes the latest entry of `held_`.
  void noteHeld(const MarkPtr& end);
  Status execute(ze::Tail tail, ze::Appender appender, ze_command_list_handle_t& list);
  Result<ze_command_list_handle_t> listOf(ze::Engine engine);
  Result<bool> synchronizeList(uint64_t nanoseconds);
  /// All the work is known to be done.
  Status settle();
  /// Lets go of what the oldest `count` commands hold. They have ended.
  void retire(size_t count);
  /// The same for those that the driver says have ended, asking about the last of each `batch`.
  void retireEnded(size_t batch);

  ze::ContextPtr context_;
  const Platform& platform_;
  ze_device_handle_t device_;
  std::array<ze::ListKind, 3> kinds_{};
  std::array<ze_command_list_handle_t, 3> lists_{};
  Lent lent_;
  bool spansIslands_;
  bool inOrder_ = false;
  bool counters_ = false;
  bool isRecording_ = false;
  bool canSynchronize_ = false;
  /// Set if the marks are reached before the host sees their commands' writes.
  std::shared_ptr<ze::Flusher> flusher_;
  std::atomic<bool> exposed_ = false;
  /// Whether `held_` has an event that the application gave us to destroy.
  std::atomic<bool> holdsGiven_ = false;

  // Recursive, since a native command's function calls back in.
  RecursiveLock mutex_;
  ze::Engine engine_ = ze::Engine::Compute;
  /// Whether there may be work that no wait has seen end.
  bool busy_ = false;
  /// Whether the list for computing has had commands since it was last synchronized.
  bool mayPrint_ = false;
  int handovers_ = 0;
  /// Set while the latest command was one for the short cut.
  ze_command_list_handle_t bareList_ = nullptr;
  /// Untimed and timed, each made when it is first needed.
  std::array<ze::EventCachePtr, 2> events_;
  /// The mark of the latest command, if it has one. It changes under both locks.
  MarkPtr last_;
  SpinLock lastLock_;
  std::deque<Held> held_;
  size_t heldSinceAsking_ = 0;
  std::vector<ze_event_handle_t> handles_;
};

}  // namespace urchin
