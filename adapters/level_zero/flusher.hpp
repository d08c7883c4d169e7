#pragma once

#include <deque>

#include "level_zero/native_context.hpp"

namespace urchin::ze {

/// Has the GPU's cache flushed after a counter-based event, without a wait on the host. It serves a
/// product that `signalsBeforeFlush`, from a list that is not in order and so may signal ordinary
/// events.
class Flusher {
 public:
  Flusher(ContextPtr context, const ListKind& kind) : context_(std::move(context)), kind_(kind) {}
  Flusher(const Flusher&) = delete;
  ~Flusher();

  /// The host sees what the event's command wrote once the mark is reached. An engine runs commands
  /// as they come, so the mark also follows all that it has been given by now.
  Result<MarkPtr> flushAfter(ze_event_handle_t event);

 private:
  ContextPtr context_;
  ListKind kind_;
  std::mutex mutex_;
  /// Both are made when they are first needed.
  ze_command_list_handle_t list_ = nullptr;
  EventCachePtr events_;
  /// The marks that the list may have yet to signal, oldest first.
  std::deque<MarkPtr> pending_;
};

}  // namespace urchin::ze
