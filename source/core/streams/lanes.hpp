// Spreads a queue's commands over the driver's streams.
#pragma once

#include <chrono>
#include <mutex>
#include <shared_mutex>

#include "core/streams/fence.hpp"
#include "core/streams/milestones.hpp"

namespace urchin {

/// A lane is one of a queue's streams, with the record of its commands and of how far it has got.
struct Lane {
  /// Records a mark at the stream's current end, for other streams to wait for.
  Result<MarkPtr> markForOthers();
  void noteAwaited(const MarkPtr& mark, const RecentCommands::Position& position) {
    milestones.add(position, mark, true, *recent);
  }

  std::shared_ptr<Stream> stream;
  std::unique_ptr<RecentCommands> recent;
  Milestones milestones;
  std::atomic<bool> isOpen = false;
  /// The number of commands issued. It rises after the driver has taken a command and, in an
  /// out-of-order queue, also when the lane is chosen.
  std::atomic<uint64_t> issued = 0;
  /// The value of `issued` up to which all commands are known to be done.
  std::atomic<uint64_t> drained = 0;
  /// Like `drained`, but only a guess, which guides the choice of a lane.
  std::atomic<uint64_t> probablyDone = 0;
  /// The value of `issued` up to which the queue's latest barrier waits for this lane.
  uint64_t behindBarrier = 0;
  /// The number of the latest barrier that the stream has been made to wait for.
  uint64_t barrier = 0;
};

/// A queue's lanes, each of which opens its stream on first use. An in-order queue has one. In an
/// out-of-order queue, a command goes behind one that it waits for anyway, or else to an idle lane.
class Lanes {
 public:
  Lanes(Queue& queue, size_t count);

  /// Makes the application's stream the only lane.
  void adopt(std::shared_ptr<Stream> stream);
  /// Forgets the adopted stream, which is never touched again.
  void forgetAdoptedStream();
  /// Returns the first stream, for the application. From then on it always counts as busy.
  Result<Stream*> expose();

  /// The only lane of an in-order queue, once it is open. Otherwise null.
  Lane* sole() const { return sole_.load(std::memory_order_acquire); }
  Result<Lane*> first() {
    if (!lanes_[0].isOpen.load(std::memory_order_acquire)) [[unlikely]]
      UR_TRY(openFirst());
    return lanes_.data();
  }
  /// Picks the lane for a command of an out-of-order queue, and makes it wait for the latest
  /// barrier. It takes `preferred` unless that is null.
  Result<Lane*> choose(Lane* preferred);

  /// A value of `issued` for each lane.
  using Counts = std::vector<uint64_t>;
  /// Makes `lane` wait for all commands so far on the other lanes, and stores their counts in
  /// `joined`.
  Status join(Lane& lane, Counts& joined);
  /// Makes all later commands of the queue wait for the current end of `lane`.
  Status raiseBarrier(Lane& lane, const Counts& joined);

  /// Calls `visit` with each stream that may have work, until it fails.
  template <class Visit>
  Status forEachBusy(Visit visit) {
    const std::shared_lock lock(fenceMutex_);
    for (Lane& lane : lanes_) {
      if (isBusy(lane)) UR_TRY(visit(*lane.stream));
    }
    return {};
  }
  Status drain();
  Result<bool> isEmpty();
  /// A fence behind the lanes that have touched memory since an epoch. `kNoEpoch` selects all
  /// lanes.
  Result<std::shared_ptr<Fence>> fence(Epoch since = kNoEpoch);
  /// Moves every lane's `RecentCommands` to the context's `PendingWork`.
  Status handOver(PendingWork& work);
  /// Hands over one lane's commands. After a failure they stay with the lane.
  void handOverQuietly(Lane& lane, PendingWork& work) noexcept;
  bool isHandedOver() const;
  void keepStreamsAliveIn(Fence& fence) const;

 private:
  bool isBusy(const Lane& lane) const;
  Status handOver(Lane& lane, PendingWork& work);
  /// Asks the driver about a few lanes, at most once a millisecond. Null if it finds none idle.
  Lane* pollForIdleLane();
  Lane& pickLane();
  Status openFirst();
  Status open(Lane& lane);

  Queue& queue_;
  std::atomic<Lane*> sole_ = nullptr;
  std::atomic<bool> exposed_ = false;
  std::mutex mutex_;
  /// Keeps `forgetAdoptedStream` from running while a fence is made. `mutex_` cannot serve, because
  /// its holder may be waiting for a native command that asks for a fence.
  std::shared_mutex fenceMutex_;
  std::vector<Lane> lanes_;
  /// The lanes, starting with the one that was found idle most recently.
  std::vector<Lane*> byLastIdle_;
  uint64_t choices_ = 0;
  uint64_t polledLanes_ = 0;
  /// How many choices in a row have had no lane that was known to be idle.
  uint64_t choicesWithoutIdleLane_ = 0;
  std::chrono::steady_clock::time_point lastPollTime_;
  MarkPtr barrier_;
  uint64_t barriers_ = 0;
};

}  // namespace urchin
