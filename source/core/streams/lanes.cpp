#include "core/backend.hpp"

namespace urchin {

Result<MarkPtr> Lane::markForOthers() {
  const RecentCommands::Position position = recent->position();
  UR_TRY_ASSIGN(MarkPtr mark, stream->mark());
  noteAwaited(mark, position);
  return mark;
}

Lanes::Lanes(Queue& queue, size_t count) : queue_(queue), lanes_(count) {
  // Allocated here, because `adopt` must not fail.
  lanes_[0].recent = std::make_unique<RecentCommands>();
  if (count == 1) return;
  byLastIdle_.resize(count);
  std::ranges::transform(lanes_, byLastIdle_.begin(), [](Lane& lane) { return &lane; });
}

void Lanes::adopt(std::shared_ptr<Stream> stream) {
  lanes_[0].stream = std::move(stream);
  lanes_[0].isOpen = exposed_ = true;
  if (lanes_.size() == 1) sole_ = lanes_.data();
}

void Lanes::forgetAdoptedStream() {
  const std::scoped_lock lock(mutex_, fenceMutex_);
  lanes_[0].isOpen = false;
  sole_ = nullptr;
}

Result<Stream*> Lanes::expose() {
  UR_TRY_ASSIGN(Lane * lane, lanes_.size() == 1 ? first() : choose(lanes_.data()));
  exposed_ = true;
  return lane->stream.get();
}

Status Lanes::openFirst() {
  const std::lock_guard lock(mutex_);
  return open(lanes_[0]);
}

Status Lanes::open(Lane& lane) {
  if (lane.isOpen) return {};
  if (!lane.recent) lane.recent = std::make_unique<RecentCommands>();
  UR_TRY_ASSIGN(lane.stream, Stream::open(queue_));
  lane.isOpen = true;
  if (lanes_.size() == 1) sole_ = &lane;
  return {};
}

[[gnu::noinline]] Lane* Lanes::pollForIdleLane() {
  // Polls are rationed, because Intel's GPU driver yields the CPU when asked about a busy list.
  constexpr std::chrono::milliseconds kPollInterval(1);
  const auto now = std::chrono::steady_clock::now();
  if (now - lastPollTime_ < kPollInterval) return nullptr;
  lastPollTime_ = now;
  constexpr size_t kLanesPerPoll = 4;
  Lane* free = nullptr;
  for (size_t asked = 0; asked < kLanesPerPoll; ++asked) {
    Lane& lane = lanes_[++polledLanes_ % lanes_.size()];
    if (!lane.stream->isEmpty().valueOr(false)) continue;
    lane.probablyDone = lane.issued.load();
    free = &lane;
  }
  return free;
}

Lane& Lanes::pickLane() {
  auto free = std::ranges::find_if(lanes_, [](const Lane& each) {
    const uint64_t issued = each.issued;
    return issued <= each.drained || issued <= each.probablyDone || issued <= each.behindBarrier;
  });
  ++choices_;
  choicesWithoutIdleLane_ = free != lanes_.end() ? 0 : choicesWithoutIdleLane_ + 1;
  Lane* lane = free != lanes_.end() ? &*free
               : choicesWithoutIdleLane_ % Stream::kCommandsBetweenIdleChecks == 0
                   ? pollForIdleLane()
                   : nullptr;
  // No lane is known to be idle. Take turns among the half that were idle most recently, since
  // lanes that have been busy longest are the likeliest to stay busy.
  if (!lane) return *byLastIdle_[choices_ % (Stream::kMaxStreamsPerQueue / 2)];
  Lane* moved = lane;
  for (Lane*& place : byLastIdle_) {
    std::swap(place, moved);
    if (moved == lane) break;
  }
  return *lane;
}

Result<Lane*> Lanes::choose(Lane* preferred) {
  const std::lock_guard lock(mutex_);
  Lane* lane = preferred ? preferred : &pickLane();
  if (!lane->isOpen) [[unlikely]]
    UR_TRY(open(*lane));
  if (lane->barrier != barriers_) {
    lane->recent->beginOpenEnded();
    lane->recent->record({}, false, true, kNoEpoch);
    UR_TRY(lane->stream->enqueueWait(barrier_));
    lane->barrier = barriers_;
  }
  // Count the lane as busy now: it may have got a wait, and other threads should choose another.
  ++lane->issued;
  return lane;
}

bool Lanes::isBusy(const Lane& lane) const {
  return lane.isOpen && (lane.issued != lane.drained || (exposed_ && &lane == lanes_.data()));
}

Status Lanes::join(Lane& lane, Counts& joined) {
  const std::lock_guard lock(mutex_);
  joined.resize(lanes_.size());
  // Another thread may have raised a barrier since the lane was chosen.
  if (lane.barrier != barriers_) UR_TRY(lane.stream->enqueueWait(barrier_));
  for (Lane& other : lanes_) {
    const uint64_t issued = joined[&other - lanes_.data()] = other.issued;
    const bool isCovered = issued == other.behindBarrier && !(exposed_ && &other == lanes_.data());
    if (&other == &lane || !isBusy(other) || isCovered) continue;
    UR_TRY_ASSIGN(const auto end, other.markForOthers());
    UR_TRY(lane.stream->enqueueWait(end));
  }
  return {};
}

Status Lanes::raiseBarrier(Lane& lane, const Counts& joined) {
  const std::lock_guard lock(mutex_);
  if (lane.barrier != barriers_) UR_TRY(lane.stream->enqueueWait(barrier_));
  const uint64_t issued = lane.issued;
  UR_TRY_ASSIGN(barrier_, lane.markForOthers());
  lane.barrier = ++barriers_;
  for (size_t i = 0; i < joined.size(); ++i)
    lanes_[i].behindBarrier = std::max(lanes_[i].behindBarrier, joined[i]);
  lane.behindBarrier = issued;
  return {};
}

Status Lanes::drain() {
  for (Lane& lane : lanes_) {
    // The first lane is synchronized even when idle, so that a lost device is reported.
    if (!lane.isOpen || (!isBusy(lane) && &lane != lanes_.data())) continue;
    const uint64_t issued = lane.issued;
    const RecentCommands::Position recorded = lane.recent->position();
    UR_TRY(lane.stream->synchronize());
    lane.drained = issued;
    lane.recent->forget(recorded);
  }
  return {};
}

Result<bool> Lanes::isEmpty() {
  for (Lane& lane : lanes_) {
    if (!isBusy(lane)) continue;
    const uint64_t issued = lane.issued;
    UR_TRY_ASSIGN(const bool empty, lane.stream->isEmpty());
    if (!empty) return false;
    lane.drained = issued;
  }
  return true;
}

Result<std::shared_ptr<Fence>> Lanes::fence(Epoch since) {
  auto fence = std::make_shared<Fence>();
  const std::shared_lock lock(fenceMutex_);
  for (const Lane& lane : lanes_) {
    if (!isBusy(lane)) continue;
    if (lane.recent->latestUse() < since && !(exposed_ && &lane == lanes_.data())) continue;
    UR_TRY_ASSIGN(auto end, lane.stream->fence());
    if (end) fence->add(std::move(end));
  }
  return fence;
}

Status Lanes::handOver(PendingWork& work) {
  const std::shared_lock lock(fenceMutex_);
  for (Lane& lane : lanes_) UR_TRY(handOver(lane, work));
  return {};
}

void Lanes::handOverQuietly(Lane& lane, PendingWork& work) noexcept try {
  const std::shared_lock lock(fenceMutex_);
  (void)handOver(lane, work);
} catch (...) {
  // There is no memory to hand them over.
}

Status Lanes::handOver(Lane& lane, PendingWork& work) {
  if (!lane.isOpen || lane.recent->isHandedOver()) return {};
  RecentCommands::Summary summary = lane.recent->summary();
  UR_TRY_ASSIGN(auto end, isBusy(lane) ? lane.stream->fence() : MarkPtr());
  if (lane.recent->isOutdated(summary)) summary.distant = summary.mentions.size();
  RecentCommands::Position start = summary.start;
  const auto addUpTo = [&](const RecentCommands::Position& position, MarkPtr milestone) {
    if (!end || position.commands <= start.commands) return;
    const size_t first = summary.countBefore(start), last = summary.countBefore(position);
    auto fence = std::make_shared<Fence>(std::move(milestone));
    fence->add(end);
    work.add(std::move(fence), {summary.mentions.data() + first, last - first},
             position.reachesAnythingSince(start),
             std::clamp(summary.distant, first, last) - first);
    start = position;
  };
  for (const auto& each : lane.milestones.takeUpTo(summary.end)) {
    if (MarkPtr mark = each.mark.lock()) addUpTo(each.position, std::move(mark));
  }
  addUpTo(summary.end, nullptr);
  lane.recent->forget(summary.end);
  return {};
}

bool Lanes::isHandedOver() const {
  return std::ranges::all_of(
      lanes_, [](const Lane& lane) { return !lane.isOpen || lane.recent->isHandedOver(); });
}

void Lanes::keepStreamsAliveIn(Fence& fence) const {
  for (const Lane& lane : lanes_) {
    if (lane.isOpen) fence.keep(lane.stream);
  }
}

}  // namespace urchin
