#pragma once

#include <functional>

#include "core/queue/queue.hpp"
#include "core/streams/lanes.hpp"

namespace urchin {

/// What a command needs besides its wait list. In order, the first two hold anyway.
struct Order {
  bool followsEarlier = false;
  bool holdsLater = false;
  /// It is only a point in the queue, so it starts when it ends.
  bool isInstant = false;
  bool alwaysTimed = false;
  /// Its work is a wait for other streams.
  bool followsFence = false;
};

class StreamQueue : public QueueBase {
 public:
  StreamQueue(Context& context, Device& device, ur_queue_flags_t flags);
  ~StreamQueue();

  /// What every creation starts with.
  static Result<ur_queue_flags_t> prepare(Context& context, Device& device,
                                          const ur_queue_properties_t* properties);
  /// Runs work in a queue of its own, and waits for it.
  static Status runNow(Context& context, Device& device, const std::function<Status(Step&)>& work);

  /// The application may destroy a stream that it lent, though events still keep the queue.
  Status release();

  /// The driver starts every command by itself.
  static Status flush() { return {}; }
  Status drain();
  Result<std::shared_ptr<Fence>> fence() { return fenceSince(kNever); }
  /// After the commands that have touched memory since an epoch.
  Result<std::shared_ptr<Fence>> fenceSince(Epoch epoch);
  /// After what the application has enqueued through the driver. Null if that has finished.
  Result<std::shared_ptr<Fence>> fenceNativeWork();
  Status handOver(PendingWork& work);
  bool isHandedOver() const { return lanes_.isHandedOver(); }
  Status describe(ur_queue_info_t name, const Reply<ur_queue_info_t>& reply);

  /// Calls `work(step)` as one command. It is defined in submit.hpp.
  template <class Work>
  Status submit(Submission& submission, Work work, Order order = {});
  /// The same, with a short cut for a command in order that has no events.
  template <class Work>
  Status submitOften(Submission& submission, Work work);

  /// With no wait list, both wait for all earlier commands. A barrier also holds back later ones.
  Status marker(Submission& submission);
  Status barrier(Submission& submission);
  /// Waits only for its wait list and for `fence`, which may be null.
  Status markerBehind(const Fence* fence, Submission& submission, bool holdsLater);
  Status timestamp(Submission& submission);
  Status runNative(ur_exp_enqueue_native_command_function_t function, void* data,
                   Handles<Mem> buffers,
                   const ur_exp_enqueue_native_command_properties_t* properties,
                   Submission& submission);
  static bool isInNativeCommand();

  // In transfers.cpp.
  Status copy(const Copy& copy, Submission& submission);
  Status copyRect(const RectCopy& copy, Submission& submission);
  Status copyImage(const ImageCopy& copy, Submission& submission);
  Status fill(const Fill& fill, Submission& submission);
  static bool canCopyRows() { return true; }
  Status copyRows(const RowCopy& rows, Submission& submission);
  Status map(Mem& buffer, ur_map_flags_t flags, size_t offset, size_t size, void*& mapped,
             Submission& submission);
  Status unmap(Mem& mem, void* mapped, Submission& submission);

 protected:
  /// The lane for a command in order that has no events, and otherwise null.
  Lane* plainLane(const Submission& submission) {
    const bool isPlain = !submission.wantsEvent && !submission.blocking && submission.waits.empty();
    return isPlain ? lanes_.sole() : nullptr;
  }
  /// Counts `work()` as one such command. It is defined in submit.hpp.
  template <class Work>
  Status submitPlain(Lane& lane, Submission& submission, Work work);
  Lanes& lanes() { return lanes_; }
  /// Whether a driver can take a hint about the range. If not, it warns.
  Result<bool> takesHints(const char* function, const void* memory, size_t bytes);
  /// The flags of a queue on the application's stream, which is in order.
  static ur_queue_flags_t flagsForAdopted(const ur_queue_native_properties_t* properties);
  void adoptStream(std::shared_ptr<Stream> stream, bool borrowed);
  /// The stream of the native command that this thread is in, or null.
  Stream* streamOfNativeCommand() const;
  /// The stream that the application gets. Its work is unknown from then on.
  Result<Stream*> expose();

 private:
  /// A command between its two halves.
  struct Pending {
    [[gnu::always_inline]] ~Pending() = default;

    Order order;
    Lane* lane = nullptr;
    Ref<Event> event;
    MarkPtr end;
    /// What a barrier has waited for.
    Lanes::Counts joined;
    bool isOpenEnded = false;
    /// The lane's commands that have ended once the event has.
    RecentCommands::Position covered;
  };

  Status copyWithBuffers(const Copy& copy, Submission& submission);
  Result<bool> isEmpty();
  void leaveWorkBehind() noexcept;
  Status begin(const Submission& submission, Pending& pending, Step& step);
  /// Counts a command that the driver may have got, also in part. If `covered` was the lane's
  /// position before the driver got it, that moves past the command.
  uint64_t record(Lane& lane, const Submission& submission, bool isMarker, bool isOpenEnded,
                  bool succeeded, RecentCommands::Position* covered = nullptr);
  void handOverIfFull(Lane& lane);
  Status end(Submission& submission, Pending& pending, Step& step, Progress::Ticket ticket,
             Status status);

  Lanes lanes_;
  bool borrowed_ = false;
};

}  // namespace urchin
