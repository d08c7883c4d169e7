#pragma once

#include <chrono>
#include <mutex>
#include <shared_mutex>

#include "core/streams/fence.hpp"
#include "core/streams/milestones.hpp"

namespace urchin {

/// One stream of a queue, and how far it is known to have got.
struct Lane {
  /// A mark at the stream's present end, for other streams to wait for.
  Result<MarkPtr> markForOthers();
  void noteAwaited(const MarkPtr& mark, const RecentCommands::Position& position) {
    milestones.add(position, mark, true, *recent);
  }

  std::shared_ptr<Stream> stream;
  std::unique_ptr<RecentCommands> recent;
  Milestones milestones;
  std::atomic<bool> isOpen = false;
  /// It goes up after the driver has a command, and out of order also when the lane is chosen.
  std::atomic<uint64_t> issued = 0;
  std::atomic<uint64_t> drained = 0;
  /// Only guides the choice of a lane.
  std::atomic<uint64_t> probablyDone = 0;
  /// The commands that the latest barrier follows.
  uint64_t behindBarrier = 0;
  /// The latest barrier that the stream waits for.
  uint64_t barrier = 0;
};

/// A queue's streams, each made when it is first needed. One serves a queue in order. Out of order,
/// a command goes behind one that it waits for anyway, or else to a stream with nothing to do.
class Lanes {
 public:
  Lanes(Queue& queue, size_t count);

  /// The application's stream becomes the only one.
  void adopt(std::shared_ptr<Stream> stream);
  /// Forgets that stream, which is then never touched again.
  void giveBack();
  /// The stream that the application gets. Its work is unknown from then on.
  Result<Stream*> expose();

  /// The lane of a queue in order, once it is open. Otherwise null.
  Lane* sole() const { return sole_.load(std::memory_order_acquire); }
  Result<Lane*> first() {
    if (!lanes_[0].isOpen.load(std::memory_order_acquire)) [[unlikely]]
      UR_TRY(openFirst());
    return lanes_.data();
  }
  /// For a command out of order, behind the latest barrier. `wish` may be null.
  Result<Lane*> choose(Lane* wish);

  /// By lane, a count of commands.
  using Counts = std::vector<uint64_t>;
  /// Holds back a lane until the others have done all that they were given, and notes how much
  /// that was.
  Status join(Lane& lane, Counts& joined);
  /// Makes a lane's present end what all later commands follow.
  Status raiseBarrier(Lane& lane, const Counts& joined);

  /// Calls `visit` with each stream that may have work, until it fails.
  template <class Visit>
  Status forEachBusy(Visit visit) {
    const std::shared_lock lock(fencing_);
    for (Lane& lane : lanes_) {
      if (isBusy(lane)) UR_TRY(visit(*lane.stream));
    }
    return {};
  }
  Status drain();
  Result<bool> isEmpty();
  /// After the lanes that have touched memory since an epoch. For `kNever`, after all.
  Result<std::shared_ptr<Fence>> fence(Epoch since = kNever);
  Status handOver(PendingWork& work);
  /// The same for one lane. After a failure its commands stay with it.
  void handOverQuietly(Lane& lane, PendingWork& work) noexcept;
  bool isHandedOver() const;
  void keepIn(Fence& fence) const;

 private:
  bool isBusy(const Lane& lane) const;
  Status handOver(Lane& lane, PendingWork& work);
  /// Asks the driver about a few lanes, unless it has just done so. Null if none is found free.
  Lane* askForFree();
  Lane& pickFree();
  Status openFirst();
  Status open(Lane& lane);

  Queue& queue_;
  std::atomic<Lane*> sole_ = nullptr;
  std::atomic<bool> exposed_ = false;
  std::mutex mutex_;
  /// Apart from `mutex_`, whose holder may wait for a native command that asks for a fence.
  std::shared_mutex fencing_;
  std::vector<Lane> lanes_;
  /// The lanes, from the one that was last found with nothing to do.
  std::vector<Lane*> byAge_;
  uint64_t choices_ = 0;
  uint64_t questions_ = 0;
  /// The choices for which no lane was known to be free, since one last was.
  uint64_t blindChoices_ = 0;
  std::chrono::steady_clock::time_point askedAt_;
  MarkPtr barrier_;
  uint64_t barriers_ = 0;
};

}  // namespace urchin
