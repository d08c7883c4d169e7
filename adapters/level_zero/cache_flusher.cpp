#include "level_zero/cache_flusher.hpp"

#include "base/on_exit.hpp"
#include "level_zero/backend.hpp"

namespace urchin::ze {

CacheFlusher::~CacheFlusher() {
  for (const Flush& flush : pending_) {
    // The flush's event is about to be reused, so a failed wait is tried once more.
    for (int tries = 0; tries < 2 && !isLoaderTornDown(); ++tries) {
      if (ZE_POLL(zeEventHostSynchronize, flush.mark->native(), kForever) == ZE_RESULT_SUCCESS)
        break;
    }
  }
  if (list_) context_->putList(kind_, list_);
}

void CacheFlusher::noteFlushed(uint64_t number) {
  for (uint64_t known = flushed_; known < number;) {
    if (flushed_.compare_exchange_weak(known, number)) return;
  }
}

Result<MarkPtr> CacheFlusher::findOrAppendFlush(uint64_t number, ze_event_handle_t event,
                                                bool mayAppend) {
  // The guard comes before the lock: taking it can be slow, and the application's waits need the
  // lock meanwhile.
  const PollGuard turn;
  const std::lock_guard lock(mutex_);
  const auto earlier = std::ranges::lower_bound(pending_, number, {}, &Flush::covers);
  if (earlier != pending_.end()) return earlier->mark;
  if (!mayAppend) return MarkPtr();

  UR_TRY(checkLoaderAlive());
  while (!pending_.empty() && pending_.front().mark->synchronize(0).valueOr(false)) {
    noteFlushed(pending_.front().covers);
    pending_.pop_front();
  }
  if (!events_) events_ = makeEventCache(context_);
  if (!list_) {
    UR_TRY_ASSIGN(list_, context_->takeList(kind_));
  }
  UR_TRY_ASSIGN(MarkPtr mark, Mark::take(events_));
  pending_.push_back({number, mark});
  OnExit forget([&] { pending_.pop_back(); });
  UR_TRY(appendBarrier({list_, mark->native(), 1, &event}));
  forget.cancel();
  return mark;
}

}  // namespace urchin::ze
