#pragma once

#include <map>
#include <mutex>

#include "core/streams/event_cache.hpp"
#include "level_zero/copy_guard.hpp"
#include "level_zero/loader.hpp"

namespace urchin::ze {

/// What makes two events interchangeable.
struct EventKind {
  /// The device whose in-order lists signal it, for a counter-based event. Null for an ordinary
  /// one.
  ze_device_handle_t counterDevice = nullptr;
  bool timed = false;

  auto operator<=>(const EventKind&) const = default;
};

/// The same for immediate lists.
struct ListKind {
  ze_device_handle_t device = nullptr;
  uint32_t ordinal = 0;
  uint32_t index = 0;
  uint32_t flags = 0;
  ze_command_queue_priority_t priority = ZE_COMMAND_QUEUE_PRIORITY_NORMAL;
  bool offloadsCopies = false;

  auto operator<=>(const ListKind&) const = default;
};

/// The driver's context, with the events and lists that wait for reuse. Every object of the
/// driver's holds it, so it goes last.
class NativeContext {
 public:
  NativeContext(ze_context_handle_t handle, bool owned) : owned(owned), handle_(handle) {}
  NativeContext(const NativeContext&) = delete;
  ~NativeContext();

  ze_context_handle_t handle() const { return handle_; }

  Result<ze_event_handle_t> takeEvent(EventKind kind);
  /// An ordinary one has been reset.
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
