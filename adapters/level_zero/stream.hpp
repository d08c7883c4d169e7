#pragma once

#include <deque>

#include "base/os/recursive_lock.hpp"
#include "level_zero/event.hpp"
#include "level_zero/platform.hpp"

namespace urchin {

namespace ze {

/// Which of a stream's lists. `NoOffload` is a second one on the engine for computing.
enum class ListRole { Compute, Copy, NoOffload };
enum class Signal { None, Plain, Timed };

/// How every append ends.
struct AppendParams {
  ze_command_list_handle_t list;
  ze_event_handle_t signal;
  uint32_t waitCount;
  ze_event_handle_t* waits;
};

/// A lambda's call, without a copy of the lambda.
class Appender {
 public:
  template <class Callable>
  Appender(const Callable& function)
      : function_(&function), call_([](const void* callable, AppendParams params) {
          return (*static_cast<const Callable*>(callable))(params);
        }) {}

  Status operator()(AppendParams params) const { return call_(function_, params); }

 private:
  const void* function_;
  Status (*call_)(const void*, AppendParams);
};

#define ZE_APPEND(function, ...)                                                        \
  [&](::urchin::ze::AppendParams params) {                                              \
    return ZE_CALL(function, params.list, __VA_ARGS__, params.signal, params.waitCount, \
                   params.waits);                                                       \
  }

inline Status appendBarrier(AppendParams params) {
  return ZE_CALL(zeCommandListAppendBarrier, params.list, params.signal, params.waitCount,
                 params.waits);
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
  struct ImportedQueue {
    ze_command_list_handle_t list = nullptr;
    ze_command_queue_handle_t queue = nullptr;
    bool owned = false;
  };

  /// A regular list, which runs nothing now. Its commands have neither waits nor marks.
  struct Recording {
    ze_command_list_handle_t list;
  };

  Stream(Context& context, Device& device, const ImportedQueue& imported);
  Stream(Context& context, Device& device, Recording recording);
  Stream(Context& context, Device& device, const ze::ListKind& kind);
  Stream(const Stream&) = delete;
  ~Stream();

  static Result<std::shared_ptr<Stream>> open(Queue& queue);

  /// Gives the command's mark, which is null if nothing needs one. It may change `waits`.
  Result<MarkPtr> append(ze::ListRole role, std::vector<MarkPtr>& waits, ze::Signal signal,
                         ze::Appender appender);
  /// The short cut for a command that computes, has no waits and needs a mark.
  Status appendWithMark(ze::Signal signal, ze::Appender appender, MarkPtr& end);
  /// The short cut for a command with no waits and no signal. The caller holds the lock, and calls
  /// `noteFastAppend` once the list has it. Null if the command needs `append`.
  ze_command_list_handle_t fastPathList() const { return fastPathList_; }
  void noteFastAppend() { busy_ = mayPrint_ = true; }
  /// For the append of a copy that may have ordinary host memory at one end.
  [[gnu::always_inline]] ze::CopyGuard guardCopy() { return ze::CopyGuard(context_->closedGates); }
  bool isExposed() const { return exposed_; }
  /// Whether a copy of this size may be better off on the copy engine's list.
  bool mayUseCopyEngine(size_t bytes) const {
    // Below this, changing engines costs more than the copy.
    constexpr size_t kMinBytesForCopyEngine = 64 * size_t{1024};
    return bytes >= kMinBytesForCopyEngine && kinds_[1].device && !exposed_ &&
           (!kinds_[0].offloadsCopies || mustAvoidOffload());
  }
  /// Whether copies and fills must keep off the list for computing. Intel's driver can deadlock
  /// when it offloads one while another thread's launch migrates shared USM.
  bool mustAvoidOffload() const { return kinds_[0].offloadsCopies && platform_.hasSharedUsm(); }
  /// Whether every copy of this size is one append to the list for computing.
  bool isDirectCopy(size_t bytes) const {
    return !mayUseCopyEngine(bytes) && !hasUnreachablePeers_ && !mustAvoidOffload();
  }

  Status holdBack(const MarkPtr& mark);
  Result<MarkPtr> mark();
  /// Null if the latest command has none.
  MarkPtr latestMark() {
    const std::lock_guard lock(lastMarkLock_);
    return lastMark_;
  }
  /// For a call that is not about this queue, on any thread. It covers our own commands, and never
  /// appends where the application may. Null if there were none.
  Result<MarkPtr> fence();
  void noteProgress();
  Status synchronize();
  Result<bool> isEmpty();

  /// The application may append from now on, or only until the lock is given up.
  Status exportNative(bool permanently, int32_t& isList, ur_native_handle_t& handle);
  [[gnu::always_inline]] std::lock_guard<RecursiveLock> lock() { return std::lock_guard(mutex_); }
  /// Lets a native command's function append. It may free memory, and so ask other streams for
  /// fences, which must not wait for a lock that is held meanwhile.
  class NativeCommandScope {
   public:
    explicit NativeCommandScope(Stream& stream) : stream_(stream), lock_(stream.mutex_) {
      ++stream_.nativeCommandDepth_;
      stream_.fastPathList_ = nullptr;
    }
    NativeCommandScope(const NativeCommandScope&) = delete;
    ~NativeCommandScope() { --stream_.nativeCommandDepth_; }

   private:
    Stream& stream_;
    std::unique_lock<RecursiveLock> lock_;
  };
  /// After the application has appended.
  Result<MarkPtr> appendMarkBarrier(ze::Signal signal);

 private:
  /// What must stay until a command has finished.
  struct InFlight {
    MarkPtr signal;
    std::vector<MarkPtr> waits;
    /// The command's own list, on a command queue.
    ze_command_list_handle_t list = nullptr;
  };

  Result<MarkPtr> appendToList(ze::ListRole role, std::vector<MarkPtr>& waits, ze::Signal signal,
                               ze::Appender appender);
  Result<MarkPtr> takeMark(ze::Signal signal);
  void noteAppended(ze::ListRole role, ze_command_list_handle_t list, const MarkPtr& end);
  /// Completes the latest entry of `inFlight_`.
  void finishTracking(const MarkPtr& end);
  Status executeOnCommandQueue(ze::AppendParams params, ze::Appender appender,
                               ze_command_list_handle_t& list);
  Result<ze_command_list_handle_t> ensureList(ze::ListRole role);
  Result<bool> synchronizeList(uint64_t nanoseconds);
  /// All the work is known to be done.
  Status finishSynchronize();
  /// Lets go of what the oldest `count` commands hold. They have ended.
  void retire(size_t count);
  /// The same for those that the driver says have ended, asking about the last of each `batch`.
  void retireEnded(size_t batch);

  ze::NativeContextPtr context_;
  const Platform& platform_;
  ze_device_handle_t device_;
  std::array<ze::ListKind, 3> kinds_{};
  std::array<ze_command_list_handle_t, 3> lists_{};
  ImportedQueue imported_;
  bool hasUnreachablePeers_;
  bool inOrder_ = false;
  bool usesCounterEvents_ = false;
  bool isRecording_ = false;
  bool canSynchronize_ = false;
  /// Set if the marks are reached before the host sees their commands' writes.
  std::shared_ptr<ze::CacheFlusher> flusher_;
  std::atomic<bool> exposed_ = false;
  /// Whether `inFlight_` has an event that the application gave us to destroy.
  std::atomic<bool> holdsOwnedImport_ = false;

  // Recursive, since a native command's function calls back in.
  RecursiveLock mutex_;
  ze::ListRole currentRole_ = ze::ListRole::Compute;
  /// Whether there may be work that no wait has seen end.
  bool busy_ = false;
  /// Whether the list for computing has had commands since it was last synchronized.
  bool mayPrint_ = false;
  int nativeCommandDepth_ = 0;
  /// Set while the latest command was one for the short cut.
  ze_command_list_handle_t fastPathList_ = nullptr;
  /// Untimed and timed, each made when it is first needed.
  std::array<ze::EventCachePtr, 2> events_;
  /// The mark of the latest command, if it has one. It changes under both locks.
  MarkPtr lastMark_;
  SpinLock lastMarkLock_;
  std::deque<InFlight> inFlight_;
  size_t trackedCount_ = 0;
  std::vector<ze_event_handle_t> waitHandles_;
};

}  // namespace urchin
