#include "core/usm/allocation_events.hpp"

#include <memory>
#include <new>

#include "base/os/library.hpp"
#include "core/backend.hpp"

namespace urchin {

ur_event_handle_t AllocationEvents::publish(Ref<Event>&& event) noexcept {
  Event* real = event.get();
  ur_event_handle_t handle = urchin::publish(std::move(event));
  // The program may ask for a profiled event's times at any later point, so it gets no token.
  if (!real || (real->queue()->flags() & UR_QUEUE_FLAG_PROFILING_ENABLE)) return handle;
  try {
    return real->context().allocationEvents().issueToken(*real);
  } catch (const std::bad_alloc&) {
    return handle;
  }
}

ur_event_handle_t AllocationEvents::issueToken(Event& event) {
  constexpr size_t kPolledEachTime = 2, kAlwaysKept = 256;
  pollAndDrop(kPolledEachTime, kAlwaysKept);
  const std::lock_guard lock(mutex_);
  if (!underLibsycl_) underLibsycl_ = !Library::loadedFile("libsycl").empty();
  void* token = *underLibsycl_ ? space_.take() : nullptr;
  if (!token || !held_.try_emplace(token, event).second) return handleOf(&event);
  return static_cast<ur_event_handle_t>(token);
}

void AllocationEvents::pollAndDrop(size_t mostPolled, size_t alwaysKept) {
  for (; mostPolled != 0; --mostPolled) {
    // Declared before the lock, since dropping an event may destroy its queue.
    Ref<Event> event;
    std::unique_lock lock(mutex_);
    if (held_.size() <= alwaysKept) return;
    auto entry = held_.upper_bound(lastPolled_);
    if (entry == held_.end()) entry = held_.begin();
    const void* token = lastPolled_ = entry->first;
    event = entry->second;
    lock.unlock();
    if (event->status().valueOr(UR_EVENT_STATUS_ERROR) != UR_EVENT_STATUS_COMPLETE) continue;
    lock.lock();
    if (exported_.contains(token) || held_.erase(token) == 0) continue;
    for (; event->references() != 0; ++finishedReferences_) (void)event->release();
    std::swap(finished_, event);
  }
}

void AllocationEvents::dropFinished() {
  Ref<Event> previous;
  std::unique_lock lock(mutex_);
  const size_t count = held_.size();
  lock.unlock();
  pollAndDrop(count, 0);
  lock.lock();
  // The shared event holds a queue too, so a stand-in without a queue replaces it.
  if (finished_)
    previous = std::exchange(finished_, Event::standIn(finished_->context(), finished_->command()));
}

EventToken::EventToken(const void* token)
    : token_(token), owner_(*static_cast<AllocationEvents*>(TokenSpace::ownerOf(token))) {}

Ref<Event> EventToken::event() const {
  const std::lock_guard lock(owner_.mutex_);
  const auto entry = owner_.held_.find(token_);
  return entry == owner_.held_.end() ? owner_.finished_ : entry->second;
}

Status EventToken::retain() const {
  const std::lock_guard lock(owner_.mutex_);
  const auto entry = owner_.held_.find(token_);
  if (entry != owner_.held_.end()) return entry->second->retain();
  ++owner_.finishedReferences_;
  return {};
}

Status EventToken::release() const {
  // Declared before the lock, since these may be the last holds on the context that owns the mutex.
  Ref<Event> last;
  decltype(owner_.exported_) exported;
  const std::lock_guard lock(owner_.mutex_);
  if (const auto entry = owner_.held_.find(token_); entry != owner_.held_.end()) {
    UR_TRY(entry->second->release());
    if (entry->second->references() != 0) return {};
    last = std::move(owner_.held_.extract(entry).mapped());
    exported.insert(owner_.exported_.extract(token_));
  } else if (owner_.finishedReferences_ == 0) {
    return fail(UR_RESULT_ERROR_INVALID_OPERATION, "the handle has no reference left");
  } else if (--owner_.finishedReferences_ == 0) {
    last = std::move(owner_.finished_);
  }
  if (owner_.held_.empty() && !owner_.finished_) exported.merge(owner_.exported_);
  return {};
}

Status EventToken::query(ur_event_info_t name, const Reply<ur_event_info_t>& reply) const {
  return event()->query(name, reply);
}

Status EventToken::queryProfiling(ur_profiling_info_t name,
                                  const Reply<ur_profiling_info_t>& reply) const {
  return event()->queryProfiling(name, reply);
}

Status EventToken::exportNative(ur_native_handle_t& handle) const {
  const Ref<Event> now = event();
  std::unique_lock lock(owner_.mutex_);
  const Ref<Event> real = owner_.exported_.try_emplace(token_, now).first->second;
  lock.unlock();
  return real->exportNative(handle);
}

Status EventToken::addCallback(ur_execution_info_t status, ur_event_callback_t function,
                               void* data) const {
  struct Relay {
    ur_event_handle_t token;
    ur_event_callback_t function;
    void* data;
  };
  auto relay = std::make_unique<Relay>(
      Relay{static_cast<ur_event_handle_t>(const_cast<void*>(token_)), function, data});
  const auto call = [](ur_event_handle_t, ur_execution_info_t reached, void* given) {
    const std::unique_ptr<Relay> own(static_cast<Relay*>(given));
    own->function(own->token, reached, own->data);
  };
  UR_TRY(event()->addCallback(status, call, relay.get()));
  [[maybe_unused]] const Relay* ownedByCallback = relay.release();
  return {};
}

Ref<Event> holdEvent(Event* handle) {
  return isToken(handle) ? EventToken(handle).event() : Ref(handle);
}

std::vector<Ref<Event>> holdEvents(Handles<Event> handles) {
  std::vector<Ref<Event>> events;
  events.reserve(handles.size());
  for (Event* handle : handles) events.push_back(holdEvent(handle));
  return events;
}

}  // namespace urchin
