#include "level_zero/flusher.hpp"

#include "base/on_exit.hpp"
#include "level_zero/backend.hpp"

namespace urchin::ze {

Flusher::~Flusher() {
  for (const Flush& flush : pending_) {
    // The event is reused after this, so the wait is worth a second try.
    for (int tries = 0; tries < 2 && !isGone(); ++tries) {
      if (ZE_POLL(zeEventHostSynchronize, flush.mark->native(), kForever) == ZE_RESULT_SUCCESS)
        break;
    }
  }
  if (list_) context_->putList(kind_, list_);
}

void Flusher::noteFlushed(uint64_t number) {
  for (uint64_t known = flushed_; known < number;) {
    if (flushed_.compare_exchange_weak(known, number)) return;
  }
}

Result<MarkPtr> Flusher::flushFor(uint64_t number, ze_event_handle_t event, bool mayAppend) {
  // The wait for a turn can be long, and the application's waits need the lock.
  const PollGuard turn;
  const std::lock_guard lock(mutex_);
  const auto earlier = std::ranges::lower_bound(pending_, number, {}, &Flush::covers);
  if (earlier != pending_.end()) return earlier->mark;
  if (!mayAppend) return MarkPtr();

  UR_TRY(checkLoaderIsThere());
  while (!pending_.empty() && pending_.front().mark->synchronize(0).valueOr(false)) {
    noteFlushed(pending_.front().covers);
    pending_.pop_front();
  }
  if (!events_) events_ = cacheEvents(context_);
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
