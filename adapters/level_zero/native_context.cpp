#include "level_zero/native_context.hpp"

namespace urchin::ze {

NativeContext::~NativeContext() {
  for (const auto& [kind, list] : idleLists_) ZE_DISPOSE(zeCommandListDestroy, list);
  for (const auto& [kind, events] : events_) {
    for (ze_event_handle_t event : events.all) ZE_DISPOSE(zeEventDestroy, event);
    for (ze_event_pool_handle_t pool : events.pools) ZE_DISPOSE(zeEventPoolDestroy, pool);
  }
  if (owned) ZE_DISPOSE(zeContextDestroy, handle_);
}

Result<ze_event_handle_t> NativeContext::takeEvent(EventKind kind) {
  constexpr uint32_t kPoolSize = 256;
  const std::lock_guard lock(mutex_);
  auto& [pools, all, idle] = events_[kind];
  if (!idle.empty()) [[likely]] {
    ze_event_handle_t event = idle.back();
    idle.pop_back();
    return event;
  }
  if (all.size() == pools.size() * kPoolSize) {
    // Reserve now, so that neither `putEvent` nor the recording of a new event or pool can fail for
    // lack of memory.
    if (all.capacity() < all.size() + kPoolSize) {
      for (auto* list : {&all, &idle}) list->reserve(2 * all.size() + kPoolSize);
      pools.reserve(2 * pools.size() + 1);
    }
    const newer::CounterBasedPool counters{.value = newer::kCountersForImmediateLists};
    const ze_event_pool_desc_t desc{
        ZE_STRUCTURE_TYPE_EVENT_POOL_DESC, kind.counterDevice ? &counters : nullptr,
        ZE_EVENT_POOL_FLAG_HOST_VISIBLE |
            (kind.timed ? uint32_t{ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP} : 0U),
        kPoolSize};
    ze_event_pool_handle_t pool = nullptr;
    UR_TRY(ZE_CALL(zeEventPoolCreate, handle_, &desc, kind.counterDevice ? 1 : 0,
                   kind.counterDevice ? &kind.counterDevice : nullptr, &pool));
    pools.push_back(pool);
  }
  const ze_event_desc_t desc{ZE_STRUCTURE_TYPE_EVENT_DESC, nullptr,
                             static_cast<uint32_t>(all.size() % kPoolSize),
                             ZE_EVENT_SCOPE_FLAG_HOST, 0};
  ze_event_handle_t event = nullptr;
  UR_TRY(ZE_CALL(zeEventCreate, pools.back(), &desc, &event));
  return all.emplace_back(event);
}

void NativeContext::putEvent(EventKind kind, ze_event_handle_t event) noexcept {
  const std::lock_guard lock(mutex_);
  events_.find(kind)->second.idle.push_back(event);
}

Result<ze_command_list_handle_t> NativeContext::takeList(const ListKind& kind) {
  if (const std::lock_guard lock(mutex_); auto idle = idleLists_.extract(kind))
    return idle.mapped();
  const newer::CopyOffload offload{.value = true};
  const ze_command_queue_desc_t desc{ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC,
                                     kind.offloadsCopies ? &offload : nullptr,
                                     kind.ordinal,
                                     kind.index,
                                     kind.flags,
                                     ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS,
                                     kind.priority};
  ze_command_list_handle_t list = nullptr;
  UR_TRY(ZE_CALL(zeCommandListCreateImmediate, handle_, kind.device, &desc, &list));
  // The loader's check of handle lifetimes wrongly treats a new immediate list as closed until it
  // is reset.
  const char* checked = getenv("ZE_ENABLE_HANDLE_LIFETIME");
  if (checked && std::string_view(checked) == "1")
    static_cast<void>(ZE_RESULT(zeCommandListReset, list));
  return list;
}

void NativeContext::putList(const ListKind& kind, ze_command_list_handle_t list) noexcept {
  constexpr size_t kMostIdle = 16;
  try {
    const std::lock_guard lock(mutex_);
    if (idleLists_.size() < kMostIdle) return static_cast<void>(idleLists_.emplace(kind, list));
  } catch (...) {
    // There is no memory to keep it.
  }
  ZE_DISPOSE(zeCommandListDestroy, list);
}

}  // namespace urchin::ze
