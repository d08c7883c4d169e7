// libsycl asks for an event with each queue-ordered allocation. In an in-order queue it releases
// that event only if the program wanted one, and nothing shows which it will be. So under libsycl
// the handle is a token: an address of its own that takes no memory, and that stands for a complete
// event once we have let the real one go.
#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "core/object/object.hpp"
#include "core/usm/token_space.hpp"

namespace urchin {

/// The tokens of one context.
class AllocationEvents {
 public:
  /// As `urchin::publish`, for an allocation's event.
  static ur_event_handle_t publish(Ref<Event>&& event) noexcept;
  /// Lets go of the finished commands, and so of their queues.
  void dropFinished();

 private:
  friend class EventToken;

  ur_event_handle_t issue(Event& event);
  /// Looks at the next few events, in turn, once more than `kept` are held.
  void forgetFinished(size_t asked, size_t kept);

  TokenSpace space_{this};
  std::mutex mutex_;
  std::optional<bool> underLibsycl_;
  /// Each of these events has its token's references.
  std::map<const void*, Ref<Event>> held_;
  const void* lastAsked_ = nullptr;
  /// All other tokens share one complete event, which goes with their last reference.
  Ref<Event> finished_;
  uint64_t finishedReferences_ = 0;
  /// By token, the events whose native handles the application has. They are not let go.
  std::map<const void*, Ref<Event>> exported_;
};

/// A token, with the members of an event that the API calls.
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
