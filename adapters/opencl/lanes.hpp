#pragma once

#include <optional>
#include <unordered_map>

#include "core/object/registry.hpp"
#include "core/queue/pending_work.hpp"
#include "opencl/fence.hpp"
#include "opencl/lane_dependencies.hpp"

namespace urchin::cl {

/// What a command needs besides its wait list.
struct Order {
  bool isMarker = false;
  bool waitsForAllEarlier = false;
  bool blocksLater = false;
  const Fence* awaitedFence = nullptr;
};

/// An out-of-order queue made of the driver's in-order ones, each opened when it is needed. Intel's
/// CPU driver can crash or deadlock on its own out-of-order queues, but not on these.
///
/// A command goes behind one that it waits for anyway, or else to a lane with nothing to do. So it
/// waits for no unrelated command until very many lanes are busy. Even then, a command that is
/// ready never goes behind one that waits for something else. A queue in order has one lane.
class Lanes {
  struct Lane;

 public:
  /// The queue's own native queue is the first lane.
  explicit Lanes(Queue& queue);

  Queue& queue() const { return queue_; }

  /// A command's place. It holds the lock from `place` until it goes.
  struct Placement {
    /// The driver may run an event's callback inside the call that enqueues.
    std::optional<AdapterLog::Hold> hold;
    std::unique_lock<std::mutex> lock;
    cl_command_queue native = nullptr;
    Lane* lane = nullptr;
    bool isBlocked = false;
    /// The end of the exported lane, if the command waits for that.
    MarkPtr exportedEnd;
    SharedEvent failureSource;
  };
  /// Chooses a lane, and adds to `natives` all that the command must wait for there.
  Status place(Handles<Event> waits, const Order& order, WaitList& natives, Placement& placement);
  /// Once the driver has the command. `use` is its epoch if it touches memory. A failure leaves the
  /// command enqueued.
  Status commit(Placement& placement, const MarkPtr& mark, const Order& order, Epoch use);

  /// Gives the application a lane for its own commands, which follow our barriers.
  Result<cl_command_queue> exportLane();
  /// That lane, or the first if there is none yet.
  cl_command_queue exported();
  /// Makes the application's later commands follow all of ours so far.
  Status joinExported();
  /// For a command that the application has just enqueued there. `event` may be null.
  void noteNativeCommand(std::span<const cl_event> waits, cl_event event);
  /// For one of our commands, whose event the application is about to get.
  void hookExportedEvent(const MarkPtr& mark);
  /// The mark of either kind of command. Null for any other event, and perhaps once it has ended.
  MarkPtr findMark(cl_event event, cl_command_queue itsQueue);
  /// Works on what a blocking command will wait for, which the application is about to enqueue.
  void waitBeforeBlockingCommand(std::span<const cl_event> waits);
  /// Makes our later commands follow a barrier that the application has just enqueued.
  Status followNativeBarrier(std::span<const cl_event> waits);

  Status drain();
  /// Lets go of commands that are known to have ended, since their events keep buffers alive.
  void dropKnownFinished();
  /// Gives each lane a new queue of the driver's. All are idle, and no other thread is here.
  Status renew();

  /// Adds the ends of the busy lanes.
  void addEnds(Fence& fence);
  /// Adds the latest commands that touch memory, if they are no older than `epoch`.
  void addUsesSince(Epoch epoch, Fence& fence);
  /// These three are for a queue that is being destroyed.
  const std::shared_ptr<LaneDependencies>& dependencies() const { return dependencies_; }
  size_t size() const { return lanes_.size(); }
  void moveNativesTo(std::vector<Owned<cl_command_queue>>& natives);

 private:
  /// The most busy lanes that wait for nothing outside them, and the most that do.
  static constexpr size_t kMostReady = 256, kMostBlocked = 4096;

  struct Lane {
    size_t index = 0;
    cl_command_queue native = nullptr;
    /// These two are empty in the first lane.
    Owned<cl_command_queue> owned;
    std::optional<Registration<Queue>> registration;
    /// Its latest command. Null while it is in `idle_`.
    MarkPtr tail;
    MarkPtr latestUse;
    Epoch useEpoch = kNever;
    /// The number of the latest barrier that it is behind.
    uint64_t barrier = 0;
    /// Whether it has had to wait for something outside it, since it was last found free.
    bool isBlocked = false;
  };

  Lane* laneEndingIn(const MarkPtr& mark);
  /// The same for a command of this queue that another queue's follows.
  Lane* laneLeadingTo(const Mark& mark);
  Result<Lane*> choose(Handles<Event> waits, const Order& order);
  Lane* claimFree();
  Result<Lane*> openOrShare(bool isBlocked);
  /// For a command that may be blocked until the host acts, once the most blocked lanes are open.
  Result<Lane*> chooseInWaitGroup(Handles<Event> waits, const Order& order);
  void setIdle(Lane& lane);
  void setBlocked(Lane& lane, bool isBlocked);
  Result<Lane*> openLane();
  Status createNativeFor(Lane& lane);
  void addWait(const Lane& lane, const MarkPtr& mark, WaitList& natives);
  /// Has a command fail if one in its wait list does, where the driver can bear that.
  Status propagateFailure(Handles<Event> waits, const Order& order, Placement& placement,
                          WaitList& natives);
  void recordPosition(Mark& mark, const Lane& lane, uint64_t number);
  std::vector<MarkPtr> pendingEnds() const;
  /// Makes the later commands of the exported lane wait for these.
  Status enqueueWaitMarker(Lane& lane, std::span<const MarkPtr> marks);
  Result<MarkPtr> markExportedEnd();
  void rememberEvent(cl_event event, const MarkPtr& ours, uint64_t number);
  /// Null unless it is an event of ours that was exported.
  MarkPtr exportedMark(cl_event event) const;

  Queue& queue_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Lane>> lanes_;
  /// Each lane is in one of these, apart from the exported one. The second is in the
  /// order in which they were last found free.
  std::vector<Lane*> idle_;
  std::vector<Lane*> busy_;
  size_t blocked_ = 0;
  size_t rotation_ = 0;
  uint64_t lastNumber_ = 0;
  /// The latest barrier, and the latest command that follows all before it.
  MarkPtr barrier_;
  MarkPtr join_;
  /// Commands below this number are ahead of the latest barrier.
  uint64_t beforeBarrier_ = 0;
  std::shared_ptr<LaneDependencies> dependencies_;
  /// Whether the command that was placed last has not been committed.
  bool isPlacing_ = false;
  /// Commands from `joinCrowd` with one wait list: their lanes, each with its latest one's number.
  struct WaitGroup {
    std::vector<std::weak_ptr<Mark>> waits;
    std::vector<std::pair<Lane*, uint64_t>> lanes;
  };
  /// The latest few, newest last.
  std::vector<WaitGroup> waitGroups_;
  Lane* exported_ = nullptr;
  /// Whether our commands go to that lane too: in a queue in order, or if it could not be hooked.
  bool runsInExported_ = false;
  /// What the application's barriers wait for, as far as that may be unfinished.
  std::vector<MarkPtr> nativeBarriers_;
  /// The commands whose native events the application has, and how many of them were left when old
  /// ones were last dropped. These keep no event alive, so an entry may outlast its own.
  struct Known {
    /// Empty for a command of the application's.
    std::weak_ptr<Mark> ours;
    uint64_t number;
  };
  std::unordered_map<cl_event, Known> known_;
  size_t knownKept_ = 0;
};

}  // namespace urchin::cl
