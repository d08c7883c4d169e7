#include "level_zero/flusher.hpp"

#include "base/on_exit.hpp"
#include "level_zero/backend.hpp"

namespace urchin::ze {

Flusher::~Flusher() {
  for (const MarkPtr& mark : pending_) ZE_DISPOSE(zeEventHostSynchronize, mark->native(), kForever);
  if (list_) context_->putList(kind_, list_);
}

Result<MarkPtr> Flusher::flushAfter(ze_event_handle_t event) {
  const std::lock_guard lock(mutex_);
  if (!events_) events_ = cacheEvents(context_);
  if (!list_) {
    UR_TRY_ASSIGN(list_, context_->takeList(kind_));
  }
  while (!pending_.empty() && pending_.front()->isReached().valueOr(false)) pending_.pop_front();
  UR_TRY_ASSIGN(MarkPtr mark, Mark::take(events_));
  pending_.push_back(mark);
  OnExit forget([&] { pending_.pop_back(); });
  UR_TRY(appendBarrier({list_, mark->native(), 1, &event}));
  forget.cancel();
  return mark;
}

}  // namespace urchin::ze
