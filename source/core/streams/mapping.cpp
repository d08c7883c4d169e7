#include "core/streams/mapping.hpp"

#include "core/backend.hpp"

namespace urchin {

Mapping::~Mapping() {
  for (const Range& range : open_) {
    if (!mirror_) context_.usm().freeQuietly(range.memory);
  }
}

Status Mapping::map(Queue& queue, Mem& buffer, ur_map_flags_t flags, size_t offset, size_t size,
                    void*& mapped, Submission& submission) {
  void* memory = nullptr;
  if (mirror_) {
    memory = mirror_ + offset;
  } else {
    UR_TRY_ASSIGN(memory, context_.usm().allocate(
                              {{UR_USM_TYPE_HOST, nullptr}, std::max<size_t>(size, 1)}, nullptr));
  }
  const size_t needed = flags == UR_MAP_FLAG_WRITE_INVALIDATE_REGION ? 0 : size;
  if (Status status = enqueue(queue, Copy{memory, {buffer, offset}, needed}, submission);
      !status.ok()) {
    if (!mirror_) context_.usm().freeQuietly(memory);
    return status;
  }
  const std::lock_guard lock(mutex_);
  open_.push_back({memory, offset, size, flags != UR_MAP_FLAG_READ});
  mapped = memory;
  return {};
}

Status Mapping::unmap(Queue& queue, Mem& buffer, void* mapped, Submission& submission) {
  std::unique_lock lock(mutex_);
  const auto found = std::ranges::find(open_, mapped, &Range::memory);
  if (found == open_.end())
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "{} is not a mapping of this buffer", mapped);
  const Range range = *found;
  open_.erase(found);
  lock.unlock();
  Status status = enqueue(
      queue, Copy{{buffer, range.offset}, mapped, range.writes ? range.size : 0}, submission);
  if (!status.ok()) {
    lock.lock();
    open_.push_back(range);
    return status;
  }
  Submission after{submission.command};
  if (!mirror_ && !context_.usm().freeOn(queue, mapped, after).ok())
    context_.usm().freeQuietly(mapped);
  return {};
}

}  // namespace urchin
