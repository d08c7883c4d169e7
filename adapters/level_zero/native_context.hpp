// The driver's context, and the events and lists that are kept in it for reuse.
#pragma once

#include <map>
#include <mutex>

#include "core/streams/event_cache.hpp"
#include "level_zero/copy_guard.hpp"
#include "level_zero/loader.hpp"

namespace urchin::ze {

/// Two events of the same kind are interchangeable.
struct EventKind {
  /// For a counter-based event, the device whose in-order lists signal it. Null for an ordinary
  /// event.
  ze_device_handle_t counterDevice = nullptr;
  bool timed = false;

  auto operator<=>(const EventKind&) const = default;
};

/// Two immediate lists of the same kind are interchangeable.
struct ListKind {
  ze_device_handle_t device = nullptr;
  uint32_t ordinal = 0;
  uint32_t index = 0;
  uint32_t flags = 0;
  ze_command_queue_priority_t priority = ZE_COMMAND_QUEUE_PRIORITY_NORMAL;
  bool offloadsCopies = false;

  auto operator<=>(const ListKind&) const = default;
};

/// The driver's context, with its idle events and lists. Every wrapper of a driver object holds a
/// reference to it, so it is destroyed after them all.
class NativeContext {
 public:
  NativeContext(ze_context_handle_t handle, bool owned) : owned(owned), handle_(handle) {}
  NativeContext(const NativeContext&) = delete;
  ~NativeContext();

  ze_context_handle_t handle() const { return handle_; }

  Result<ze_event_handle_t> takeEvent(EventKind kind);
  /// The caller has already reset the event, unless it is counter-based.
  void putEvent(EventKind kind, ze_event_handle_t event) noexcept;
  Result<ze_command_list_handle_t> takeList(const ListKind& kind);
  void putList(const ListKind& kind, ze_command_list_handle_t list) noexcept;

  std::atomic<bool> owned;
  ClosedGates closedGates;

 private:
  struct Events {
    std::vector<ze_event_pool_handle_t> pools;
    std::vector<ze_event_handle_t> all;
    std::vector<ze_event_handle_t> idle;
  };

  ze_context_handle_t handle_;
  std::mutex mutex_;
  std::map<EventKind, Events> events_;
  std::multimap<ListKind, ze_command_list_handle_t> idleLists_;
};

using NativeContextPtr = std::shared_ptr<NativeContext>;

class CacheFlusher;

/// Where an `EventCache` gets its events, and returns them to.
struct EventSource {
  using Native = ze_event_handle_t;

  Result<Native> take() const { return context->takeEvent(kind); }
  void put(Native event) const noexcept { context->putEvent(kind, event); }

  NativeContextPtr context;
  EventKind kind;
  /// Set if the events are signalled before the GPU's cache is flushed.
  std::shared_ptr<CacheFlusher> flusher;
};
using EventCachePtr = std::shared_ptr<EventCache<EventSource>>;

inline EventCachePtr makeEventCache(NativeContextPtr context, EventKind kind = {},
                                    std::shared_ptr<CacheFlusher> flusher = {}) {
  return std::make_shared<EventCache<EventSource>>(
      EventSource{std::move(context), kind, std::move(flusher)});
}

}  // namespace urchin::ze
