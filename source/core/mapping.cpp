#include "core/mapping.hpp"

#include "core/backend.hpp"

namespace urchin {

Mapping::~Mapping() {
  if (ownsMirror_) context_.usm().freeQuietly(mirror_);
}

Status Mapping::map(Queue& queue, Mem& buffer, ur_map_flags_t flags, size_t offset, size_t size,
                    void*& mapped, Submission& submission) {
  std::unique_lock lock(mutex_);
  if (!mirror_) {
    UR_TRY_ASSIGN(void* memory,
                  context_.usm().allocate({{UR_USM_TYPE_HOST, nullptr}, buffer.size()}, nullptr));
    mirror_ = static_cast<char*>(memory);
    ownsMirror_ = true;
  }
  lock.unlock();
  const size_t needed = flags == UR_MAP_FLAG_WRITE_INVALIDATE_REGION ? 0 : size;
  UR_TRY(enqueue(queue, Copy{mirror_ + offset, {buffer, offset}, needed}, submission));
  lock.lock();
  open_.push_back({offset, size, flags != UR_MAP_FLAG_READ});
  mapped = mirror_ + offset;
  return {};
}

Status Mapping::unmap(Queue& queue, Mem& buffer, void* mapped, Submission& submission) {
  std::unique_lock lock(mutex_);
  const auto found = std::ranges::find_if(
      open_, [&](const Range& range) { return mirror_ + range.offset == mapped; });
  if (found == open_.end())
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "{} is not a mapping of this buffer", mapped);
  const Range range = *found;
  open_.erase(found);
  lock.unlock();
  Status status = enqueue(
      queue, Copy{{buffer, range.offset}, mapped, range.writes ? range.size : 0}, submission);
  lock.lock();
  if (!status.ok()) open_.push_back(range);
  return status;
}

}  // namespace urchin
