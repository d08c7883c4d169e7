#include "cuda/streams.hpp"

#include "cuda/current.hpp"

namespace urchin::cu {

Streams::Streams(Device& device, ur_queue_flags_t flags, bool inOrder)
    : device_(device), flags_(flags), lanes_(inOrder ? 1 : kMostStreams) {}

Streams::~Streams() {
  // The driver finishes a destroyed stream's work.
  for (const Lane& lane : lanes_) {
    if (lane.isOpen) dispose(device_, [&] { return CU_CALL(cuStreamDestroy, lane.stream); });
  }
}

void Streams::adopt(CUstream stream) {
  lanes_[0].stream = stream;
  lanes_[0].isOpen = exposed_ = true;
}

void Streams::giveBack() {
  const std::lock_guard lock(mutex_);
  lanes_[0].isOpen = false;
}

Result<CUstream> Streams::expose() {
  UR_TRY_ASSIGN(Lane * lane, lanes_.size() == 1 ? first() : choose(lanes_.data()));
  exposed_ = true;
  return lane->stream;
}

Status Streams::openFirst() {
  const std::lock_guard lock(mutex_);
  return open(lanes_[0]);
}

Status Streams::open(Lane& lane) {
  if (lane.isOpen) return {};
  int lowest = 0, highest = 0;
  if (flags_ & (UR_QUEUE_FLAG_PRIORITY_LOW | UR_QUEUE_FLAG_PRIORITY_HIGH))
    UR_TRY(CU_CALL(cuCtxGetStreamPriorityRange, &lowest, &highest));
  const bool followsDefault =
      flags_ & (UR_QUEUE_FLAG_USE_DEFAULT_STREAM | UR_QUEUE_FLAG_SYNC_WITH_DEFAULT_STREAM);
  UR_TRY(CU_CALL(cuStreamCreateWithPriority, &lane.stream,
                 followsDefault ? CU_STREAM_DEFAULT : CU_STREAM_NON_BLOCKING,
                 flags_ & UR_QUEUE_FLAG_PRIORITY_HIGH ? highest : lowest));
  lane.isOpen = true;
  return {};
}

Result<Lane*> Streams::choose(Lane* wish) {
  const std::lock_guard lock(mutex_);
  Lane* lane = wish;
  if (!lane) {
    const auto free = std::ranges::find_if(lanes_, [](const Lane& each) {
      return each.issued <=
             std::max({each.drained.load(), each.probablyDone.load(), each.behindBarrier});
    });
    lane = free != lanes_.end() ? &*free : &lanes_[next_++ % lanes_.size()];
  }
  UR_TRY(open(*lane));
  if (lane->barrier != barriers_) {
    UR_TRY(barrier_->holdBack(lane->stream));
    lane->barrier = barriers_;
  }
  // The wait is work too, and another thread should go elsewhere.
  ++lane->issued;
  return lane;
}

bool Streams::isBusy(const Lane& lane) const {
  return lane.isOpen && (lane.issued != lane.drained || (exposed_ && &lane == lanes_.data()));
}

Status Streams::join(Lane& lane, Counts& joined) {
  const std::lock_guard lock(mutex_);
  // Another thread may have raised one since the lane was chosen.
  if (lane.barrier != barriers_) UR_TRY(barrier_->holdBack(lane.stream));
  for (const Lane& other : lanes_) {
    const uint64_t issued = joined[&other - lanes_.data()] = other.issued;
    const bool isCovered = issued == other.behindBarrier && !(exposed_ && &other == lanes_.data());
    if (&other == &lane || !isBusy(other) || isCovered) continue;
    UR_TRY_ASSIGN(const auto end, Mark::record(device_, other.stream, false));
    UR_TRY(end->holdBack(lane.stream));
  }
  return {};
}

Status Streams::raiseBarrier(Lane& lane, const Counts& joined) {
  const std::lock_guard lock(mutex_);
  if (lane.barrier != barriers_) UR_TRY(barrier_->holdBack(lane.stream));
  const uint64_t issued = lane.issued;
  UR_TRY_ASSIGN(barrier_, Mark::record(device_, lane.stream, false));
  lane.barrier = ++barriers_;
  for (size_t i = 0; i < lanes_.size(); ++i)
    lanes_[i].behindBarrier = std::max(lanes_[i].behindBarrier, joined[i]);
  lane.behindBarrier = issued;
  return {};
}

Status Streams::drain() {
  for (Lane& lane : lanes_) {
    // The first is always asked, so that a lost context shows.
    if (!lane.isOpen || (!isBusy(lane) && &lane != lanes_.data())) continue;
    const uint64_t issued = lane.issued;
    UR_TRY(CU_CALL(cuStreamSynchronize, lane.stream));
    lane.drained = issued;
  }
  return {};
}

Result<bool> Streams::isEmpty() {
  for (Lane& lane : lanes_) {
    if (!isBusy(lane)) continue;
    const uint64_t issued = lane.issued;
    const CUresult result = CU_RESULT(cuStreamQuery, lane.stream);
    if (result == CUDA_ERROR_NOT_READY) return false;
    UR_TRY(check(result, "cuStreamQuery"));
    lane.drained = issued;
  }
  return true;
}

Result<std::shared_ptr<Fence>> Streams::fence() {
  auto fence = std::make_shared<Fence>();
  const std::lock_guard lock(mutex_);
  for (const Lane& lane : lanes_) {
    if (!isBusy(lane)) continue;
    UR_TRY_ASSIGN(auto end, Mark::record(device_, lane.stream, false));
    fence->add(std::move(end));
  }
  return fence;
}

}  // namespace urchin::cu
