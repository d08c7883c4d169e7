// Keeps libsycl from leaking the events of queue-ordered allocations.
//
// libsycl asks for an event with each such allocation. In an in-order queue it releases that event
// only if the program wanted one, and we cannot tell whether it did. So under libsycl the event's
// handle is a token (see `TokenSpace`). We drop the real event some time after it has completed,
// and from then on the token stands for a complete event that all such tokens share.
#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "core/object/object.hpp"
#include "core/usm/token_space.hpp"

namespace urchin {

/// The tokens of one context, and the events behind them.
class AllocationEvents {
 public:
  /// Like `urchin::publish`, but the handle may be a token.
  static ur_event_handle_t publish(Ref<Event>&& event) noexcept;
  /// Drops the completed events behind tokens, and with them their holds on queues.
  void dropFinished();

 private:
  friend class EventToken;

  ur_event_handle_t issueToken(Event& event);
  /// Polls up to `mostPolled` events, going on from where the last call stopped, and drops the
  /// complete ones. It stops once only `alwaysKept` events are held.
  void pollAndDrop(size_t mostPolled, size_t alwaysKept);

  TokenSpace space_{this};
  std::mutex mutex_;
  std::optional<bool> underLibsycl_;
  /// The real events, by token. Each counts the application's references to its token.
  std::map<const void*, Ref<Event>> held_;
  const void* lastPolled_ = nullptr;
  /// The complete event that all other tokens share, and the sum of their references. It is dropped
  /// with the last of those.
  Ref<Event> finished_;
  uint64_t finishedReferences_ = 0;
  /// By token, the events whose native handles the application has. `pollAndDrop` keeps them.
  std::map<const void*, Ref<Event>> exported_;
};

/// Gives a token the members that the API's entry points call on an event.
class EventToken {
 public:
  explicit EventToken(const void* token);

  Ref<Event> event() const;
  Status retain() const;
  Status release() const;
  Status query(ur_event_info_t name, const Reply<ur_event_info_t>& reply) const;
  Status queryProfiling(ur_profiling_info_t name, const Reply<ur_profiling_info_t>& reply) const;
  Status exportNative(ur_native_handle_t& handle) const;
  Status addCallback(ur_execution_info_t status, ur_event_callback_t function, void* data) const;

 private:
  const void* token_;
  AllocationEvents& owner_;
};

/// A hold on the event behind a handle that may be a token.
Ref<Event> holdEvent(Event* handle);
std::vector<Ref<Event>> holdEvents(Handles<Event> handles);

}  // namespace urchin
