// An ordered stream of commands on top of immediate command lists.
#pragma once

#include <deque>

#include "base/os/recursive_lock.hpp"
#include "level_zero/event.hpp"
#include "level_zero/platform.hpp"

namespace urchin {

namespace ze {

/// Selects one of a stream's lists. `Compute` is the main list, and `Copy` is on a copy engine.
/// `NoOffload` is a second list on the compute engine, from which the driver may not offload
/// copies.
enum class ListRole { Compute, Copy, NoOffload };
/// Whether a command must signal an event, and whether that event records timestamps.
enum class Signal { None, Plain, Timed };

/// The parameters that all zeCommandListAppend functions with events have in common.
struct AppendParams {
  ze_command_list_handle_t list;
  ze_event_handle_t signal;
  uint32_t waitCount;
  ze_event_handle_t* waits;
};

/// A non-owning reference to a callable that makes one append.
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

/// A lambda that calls an append function, with the given arguments between the list and the
/// events.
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

/// Runs commands in order. It has a main immediate list on a compute engine, and creates the lists
/// of the other `ListRole`s on first use. A command waits for an event of the command before it if
/// that one went to another list, or if the lists are not in-order.
///
/// A stream is "exposed" once the application has its list and may append commands that we cannot
/// see.
class Stream {
 public:
  /// Each list costs device memory, and few GPUs have more compute engines than this.
  static constexpr size_t kMaxStreamsPerQueue = 4;
  /// A queue's lists share an engine, which runs commands in submission order. So finding an idle
  /// list gains little, and asking the driver costs a third of a launch.
  static constexpr uint64_t kCommandsBetweenIdleChecks = 32;
  static constexpr bool kWaitsAcrossContexts = false;
  static constexpr bool kFencesNativeWork = false;
  static constexpr bool kCanBeCaptured = false;

  /// The application's immediate list or its command queue. One of the two is set.
  struct ImportedQueue {
    ze_command_list_handle_t list = nullptr;
    ze_command_queue_handle_t queue = nullptr;
    bool owned = false;
  };

  /// A regular list, in which commands are recorded and not run. They have neither waits nor marks.
  struct Recording {
    ze_command_list_handle_t list;
  };

  Stream(Context& context, Device& device, const ImportedQueue& imported);
  Stream(Context& context, Device& device, Recording recording);
  Stream(Context& context, Device& device, const ze::ListKind& kind);
  Stream(const Stream&) = delete;
  ~Stream();

  static Result<std::shared_ptr<Stream>> open(Queue& queue);

  /// Appends a command behind `waits`, which it consumes. Returns the command's mark, or null if
  /// neither the caller nor the stream needs one.
  Result<MarkPtr> append(ze::ListRole role, std::vector<MarkPtr>& waits, ze::Signal signal,
                         ze::Appender appender);
  /// The fast path for a command on the main list that has no waits and needs a mark.
  Status appendWithMark(ze::Signal signal, ze::Appender appender, MarkPtr& end);
  /// The fast path for a command with no waits and no signal. The caller holds the lock, appends to
  /// this list itself, and then calls `noteFastAppend`. Null if the command must go through
  /// `append`.
  ze_command_list_handle_t fastPathList() const { return fastPathList_; }
  void noteFastAppend() { busy_ = mayPrint_ = true; }
  /// Hold the result while appending a copy that may have ordinary host memory at one end.
  [[gnu::always_inline]] ze::CopyGuard guardCopy() { return ze::CopyGuard(context_->closedGates); }
  bool isExposed() const { return exposed_; }
  /// Whether a copy of this size may be faster on the copy engine's list.
  bool mayUseCopyEngine(size_t bytes) const {
    // Below this, changing engines costs more than the copy.
    constexpr size_t kMinBytesForCopyEngine = 64 * size_t{1024};
    return bytes >= kMinBytesForCopyEngine && kinds_[1].device && !exposed_ &&
           (!kinds_[0].offloadsCopies || mustAvoidOffload());
  }
  /// Whether copies and fills must stay out of the main list. Intel's driver can deadlock when it
  /// offloads one of them while another thread's launch migrates shared USM.
  bool mustAvoidOffload() const { return kinds_[0].offloadsCopies && platform_.hasSharedUsm(); }
  /// Whether every copy of this size is a single append to the main list, whatever memory it
  /// touches.
  bool isDirectCopy(size_t bytes) const {
    return !mayUseCopyEngine(bytes) && !hasUnreachablePeers_ && !mustAvoidOffload();
  }

  /// Makes all later commands wait for the mark.
  Status enqueueWait(const MarkPtr& mark);
  /// A mark after all commands so far, the application's included. It may append a barrier.
  Result<MarkPtr> mark();
  /// The mark of the latest command, or null if that command has none.
  MarkPtr latestMark() {
    const std::lock_guard lock(lastMarkLock_);
    return lastMark_;
  }
  /// A mark after our own commands, or null if none can be unfinished. Any thread may ask for it
  /// during a call on another object, such as a free, so it never appends to a list that the
  /// application may be using.
  Result<MarkPtr> fence();
  /// Called when an event of this stream is seen to have ended.
  void noteProgress();
  Status synchronize();
  Result<bool> isEmpty();

  /// Gives the application the main list, or its own command queue. Unless `permanently`, the
  /// application may append only while the present `NativeCommandScope` lasts.
  Status exportNative(bool permanently, int32_t& isList, ur_native_handle_t& handle);
  [[gnu::always_inline]] std::lock_guard<RecursiveLock> lock() { return std::lock_guard(mutex_); }
  /// Holds the stream's lock while a native command's function appends to the list. Every command
  /// gets a mark meanwhile, so that `fence` needs no lock. Otherwise two such functions that free
  /// memory, and so fence each other's streams, would deadlock.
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
  /// Appends a barrier, which follows all that is in the current list, including the application's
  /// commands. Returns its mark, which may be null for `Signal::None`.
  Result<MarkPtr> appendMarkBarrier(ze::Signal signal);

 private:
  /// What must be kept alive until a command has finished.
  struct InFlight {
    MarkPtr signal;
    std::vector<MarkPtr> waits;
    /// On an imported command queue, the regular list that was made for this command.
    ze_command_list_handle_t list = nullptr;
  };

  Result<MarkPtr> appendToList(ze::ListRole role, std::vector<MarkPtr>& waits, ze::Signal signal,
                               ze::Appender appender);
  Result<MarkPtr> takeMark(ze::Signal signal);
  void noteAppended(ze::ListRole role, ze_command_list_handle_t list, const MarkPtr& end);
  /// Gives the newest entry of `inFlight_` its mark, and now and then retires finished entries.
  void finishTracking(const MarkPtr& end);
  Status executeOnCommandQueue(ze::AppendParams params, ze::Appender appender,
                               ze_command_list_handle_t& list);
  Result<ze_command_list_handle_t> ensureList(ze::ListRole role);
  Result<bool> synchronizeList(uint64_t nanoseconds);
  /// Called once all the work is known to be done. Retires every command, and lets the driver print
  /// the kernels' output.
  Status finishSynchronize();
  /// Releases the oldest `count` entries of `inFlight_`, whose commands have ended.
  void retire(size_t count);
  /// Retires the entries that the driver reports as ended. It queries only the last of each
  /// `batch`.
  void retireEnded(size_t batch);

  ze::NativeContextPtr context_;
  const Platform& platform_;
  ze_device_handle_t device_;
  /// Both are indexed by `ListRole`. A kind with a null device means that the stream makes no such
  /// list itself.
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
  /// Whether `inFlight_` has an imported event that is ours to destroy.
  std::atomic<bool> holdsOwnedImport_ = false;

  // Recursive, since a native command's function calls back in.
  RecursiveLock mutex_;
  /// The list that took the latest command.
  ze::ListRole currentRole_ = ze::ListRole::Compute;
  /// Whether there may be work that no wait has seen end.
  bool busy_ = false;
  /// Whether the main list has had commands since it was last synchronized.
  bool mayPrint_ = false;
  int nativeCommandDepth_ = 0;
  /// The main list, if the latest command went there and had no mark. Otherwise null.
  ze_command_list_handle_t fastPathList_ = nullptr;
  /// The caches of untimed and of timed events, each created on first use.
  std::array<ze::EventCachePtr, 2> events_;
  /// The mark of the latest command, if it has one. Writing it takes both `mutex_` and
  /// `lastMarkLock_`, so either lock is enough to read it.
  MarkPtr lastMark_;
  SpinLock lastMarkLock_;
  std::deque<InFlight> inFlight_;
  size_t trackedCount_ = 0;
  /// Scratch space for one append's wait list, kept to avoid an allocation for each command.
  std::vector<ze_event_handle_t> waitHandles_;
};

}  // namespace urchin
