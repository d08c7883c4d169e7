#pragma once

#include <optional>

#include "core/pending_work.hpp"
#include "core/registry.hpp"
#include "opencl/crossings.hpp"
#include "opencl/fence.hpp"

namespace urchin::cl {

/// What a command needs besides its wait list.
struct Order {
  bool isMarker = false;
  bool followsEarlier = false;
  bool holdsLater = false;
  const Fence* behind = nullptr;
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

  /// A command's place. It holds the lock from `place` until it goes.
  struct Placement {
    /// The driver may run an event's callback inside the call that enqueues.
    std::optional<AdapterLog::Hold> hold;
    std::unique_lock<std::mutex> lock;
    cl_command_queue native = nullptr;
    Lane* lane = nullptr;
    bool isBlocked = false;
    /// For the marker by which an exposed first lane follows a command in another.
    MarkPtr echo;
  };
  /// Chooses a lane, and adds to `natives` all that the command must wait for there.
  Status place(Handles<Event> waits, const Order& order, WaitList& natives, Placement& placement);
  /// Once the driver has the command. `use` is its epoch if it touches memory. A failure leaves the
  /// command enqueued.
  Status commit(Placement& placement, const MarkPtr& mark, const Order& order, Epoch use);

  /// Makes the first lane follow all commands, now and later, and keeps later ones behind the
  /// barriers that the application enqueues there.
  Status expose();

  Status drain();

  /// Adds the ends of the busy lanes.
  void addEnds(Fence& fence);
  /// Adds the latest commands that touch memory, if they are no older than `epoch`.
  void addUsesSince(Epoch epoch, Fence& fence);
  /// These three are for a queue that is being destroyed.
  const std::shared_ptr<Crossings>& crossings() const { return crossings_; }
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
  Result<Lane*> choose(Handles<Event> waits, const Order& order);
  Lane* findFree();
  Result<Lane*> openOrShare(bool isBlocked);
  void setBlocked(Lane& lane, bool isBlocked);
  Result<Lane*> open();
  void follow(const Lane& lane, const MarkPtr& mark, WaitList& natives);
  void number(Mark& mark, const Lane& lane);
  /// Puts a marker at the end of the exposed first lane.
  Status markFirstLane(const MarkPtr& mark, const WaitList& waits);
  Status followNativeBarriers();

  Queue& queue_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Lane>> lanes_;
  /// Each lane is in one of these, apart from the first once it is exposed. The second is in the
  /// order in which they were last found free.
  std::vector<Lane*> idle_;
  std::vector<Lane*> busy_;
  size_t blocked_ = 0;
  size_t turn_ = 0;
  uint64_t commands_ = 0;
  /// The latest barrier, and the latest command that follows all before it.
  MarkPtr barrier_;
  MarkPtr join_;
  /// Commands below this number are ahead of the latest barrier.
  uint64_t beforeBarrier_ = 0;
  std::shared_ptr<Crossings> crossings_ = std::make_shared<Crossings>();
  /// Whether the command that was placed last has not been committed.
  bool isPlacing_ = false;
  bool isExposed_ = false;
  /// Once exposed: `watchedBarriers` when we last looked. If the application's barriers cannot be
  /// seen it is empty, and all commands go to the first lane.
  std::optional<uint64_t> barriersSeen_;
};

}  // namespace urchin::cl
