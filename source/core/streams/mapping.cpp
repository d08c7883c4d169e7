#include "core/streams/mapping.hpp"

#include "base/on_exit.hpp"
#include "core/backend.hpp"

namespace urchin {

Mapping::~Mapping() {
  for (const Range& range : open_) {
    if (!mirror_) context_.usm().freeQuietly(range.memory);
  }
}

Status Mapping::map(Queue& queue, Mem& buffer, ur_map_flags_t flags, size_t offset, size_t size,
                    void*& mapped, Submission& submission) {
  std::list<Range> one{{nullptr, offset, size, flags != UR_MAP_FLAG_READ && !isInPlace_}};
  void*& memory = one.front().memory;
  if (mirror_) {
    memory = mirror_ + offset;
  } else {
    UR_TRY_ASSIGN(memory, context_.usm().allocate(
                              {{UR_USM_TYPE_HOST, nullptr}, std::max<size_t>(size, 1)}, nullptr));
  }
  const size_t needed = isInPlace_ || flags == UR_MAP_FLAG_WRITE_INVALIDATE_REGION ? 0 : size;
  OnExit giveBack([&] {
    if (!mirror_) context_.usm().freeQuietly(memory);
  });
  UR_TRY(enqueue(queue, Copy{memory, {buffer, offset}, needed}, submission));
  giveBack.cancel();
  mapped = memory;
  const std::lock_guard lock(mutex_);
  open_.splice(open_.end(), one);
  return {};
}

Status Mapping::unmap(Queue& queue, Mem& buffer, void* mapped, Submission& submission) {
  std::unique_lock lock(mutex_);
  const auto found = std::ranges::find(open_, mapped, &Range::memory);
  if (found == open_.end())
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "{} is not a mapping of this buffer", mapped);
  const Range range = *found;
  std::list<Range> one;
  one.splice(one.end(), open_, found);
  lock.unlock();
  OnExit reopen([&] {
    lock.lock();
    open_.splice(open_.end(), one);
  });
  UR_TRY(enqueue(queue, Copy{{buffer, range.offset}, mapped, range.isCopiedBack ? range.size : 0},
                 submission));
  reopen.cancel();
  if (mirror_) return {};
  try {
    Submission after{submission.command};
    if (context_.usm().freeOn(queue, mapped, after).ok()) return {};
  } catch (const std::bad_alloc&) {
    // The unmapping is under way, so this must not fail.
  }
  context_.usm().freeQuietly(mapped);
  return {};
}

}  // namespace urchin
