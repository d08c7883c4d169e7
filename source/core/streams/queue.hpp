// A queue on top of the driver's in-order streams.
#pragma once

#include <functional>

#include "core/queue/queue.hpp"
#include "core/streams/lanes.hpp"

namespace urchin {

/// How a command is ordered and timed, beyond its wait list. An in-order queue gives the first two
/// properties to every command.
struct Order {
  /// The command waits for all earlier commands of the queue.
  bool followsEarlier = false;
  /// All later commands of the queue wait for this one.
  bool holdsLater = false;
  /// The command does no work, so its start time is its end time.
  bool isInstant = false;
  bool alwaysTimed = false;
  /// The command waits for a fence, which may be on other streams.
  bool followsFence = false;
};

class StreamQueue : public QueueBase {
 public:
  StreamQueue(Context& context, Device& device, ur_queue_flags_t flags);
  ~StreamQueue();

  /// Runs work in a queue of its own, and waits for it.
  static Status runNow(Context& context, Device& device,
                       const std::function<Status(CommandEncoder&)>& work);

  /// The last release lets go of a borrowed stream. The application may destroy that stream at
  /// once, though events still keep the queue alive.
  Status release();

  Status drain();
  Result<std::shared_ptr<Fence>> fence() { return fenceSince(kNoEpoch); }
  /// A fence behind the commands that have touched memory since an epoch.
  Result<std::shared_ptr<Fence>> fenceSince(Epoch epoch);
  /// A fence behind what the application has enqueued natively. Null if that has finished.
  Result<std::shared_ptr<Fence>> fenceNativeWork();
  Status handOver(PendingWork& work);
  bool isHandedOver() const { return lanes_.isHandedOver(); }
  Status describe(ur_queue_info_t name, const Reply<ur_queue_info_t>& reply);

  /// Calls `work(encoder)` as one command. It is defined in submit.hpp.
  template <class Work>
  Status submit(Submission& submission, Work work, Order order = {});
  /// Like `submit`, with a fast path for a command for which `fastPathLane` finds a lane.
  template <class Work>
  Status submitWithFastPath(Submission& submission, Work work);

  /// With no wait list, both wait for all earlier commands. A barrier also holds back later ones.
  Status marker(Submission& submission);
  Status barrier(Submission& submission);
  /// A marker that waits only for its wait list and for `fence`, which may be null.
  Status markerBehind(const Fence* fence, Submission& submission, bool holdsLater);
  Status timestamp(Submission& submission);
  Status runNative(ur_exp_enqueue_native_command_function_t function, void* data,
                   Handles<Mem> buffers,
                   const ur_exp_enqueue_native_command_properties_t* properties,
                   Submission& submission);
  static bool isInNativeCommand();

  // In transfers.cpp.
  Status copyRect(const RectCopy& copy, Submission& submission);
  Status copyImage(const ImageCopy& copy, Submission& submission);
  Status fill(const Fill& fill, Submission& submission);
  static bool canCopyRows() { return true; }
  Status copyRows(const RowCopy& rows, Submission& submission);
  Status map(Mem& buffer, ur_map_flags_t flags, size_t offset, size_t size, void*& mapped,
             Submission& submission);
  Status unmap(Mem& mem, void* mapped, Submission& submission);

 protected:
  // The defaults of the hooks. core/streams/contract.hpp says what each is for.
  static Status flush() { return {}; }
  Status copy(const Copy& copy, Submission& submission);

  /// Refuses the flags for a queue on the device, which no such driver has.
  static Status checkFlags(ur_queue_flags_t flags);
  /// The lane for the fast path, or null. The fast path takes a command of an in-order queue that
  /// does not block, and has no wait list and no event.
  Lane* fastPathLane(const Submission& submission) {
    const bool isPlain = !submission.wantsEvent && !submission.blocking && submission.waits.empty();
    return isPlain ? lanes_.sole() : nullptr;
  }
  /// Runs and records `work()` as one command on the fast path. It is defined in submit.hpp.
  template <class Work>
  Status submitOnFastPath(Lane& lane, Submission& submission, Work work);
  Lanes& lanes() { return lanes_; }
  /// Whether the range is shared USM, the only kind that takes a prefetch or advice. It warns for
  /// other memory.
  Result<bool> checkHintRange(const char* function, const void* memory, size_t bytes);
  /// The flags of a queue on the application's stream, which is in order.
  static ur_queue_flags_t flagsForAdopted(const ur_queue_native_properties_t* properties);
  void adoptStream(std::shared_ptr<Stream> stream, bool borrowed);
  /// The stream of the native command that this thread is in, or null.
  Stream* streamOfNativeCommand() const;
  /// Returns a stream for the application, whose own commands there we cannot track.
  Result<Stream*> expose();

 private:
  /// The state of a command between `beginCommand` and `endCommand`.
  struct CommandState {
    [[gnu::always_inline]] ~CommandState() = default;

    Order order;
    Lane* lane = nullptr;
    Ref<Event> event;
    MarkPtr end;
    /// The commands of each lane that this command has waited for, if it follows all earlier ones.
    Lanes::Counts joined;
    bool isOpenEnded = false;
    /// The lane's commands that have ended once the event has.
    RecentCommands::Position covered;
  };

  Status copyWithBuffers(const Copy& copy, Submission& submission);
  Result<bool> isEmpty();
  /// Passes a released queue's unfinished work, and its streams, to the context. If that fails, it
  /// waits for the work.
  void handWorkToContext() noexcept;
  Status beginCommand(const Submission& submission, CommandState& pending, CommandEncoder& encoder);
  /// Records a command that the driver may have taken, even in part, and returns its number in the
  /// lane. If `covered` is the position just before the command, it is advanced past the command.
  uint64_t record(Lane& lane, const Submission& submission, bool isMarker, bool isOpenEnded,
                  bool succeeded, RecentCommands::Position* covered = nullptr);
  void handOverIfFull(Lane& lane);
  Status endCommand(Submission& submission, CommandState& pending, CommandEncoder& encoder,
                    Progress::Ticket ticket, Status status);

  Lanes lanes_;
  bool borrowed_ = false;
};

}  // namespace urchin
