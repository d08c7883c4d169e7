#include "core/threading/event_callbacks.hpp"

#include <pthread.h>

#include <climits>
#include <condition_variable>
#include <map>
#include <memory>

#include "base/os/forks.hpp"
#include "core/backend.hpp"

namespace urchin {
namespace {

constinit thread_local int driverCallbackDepth = 0;

// An event's callbacks sort by status, earliest status first. The serial number keeps a late notice
// from matching a newer callback.
struct Key {
  const Event* event;
  int statusOrder;
  uint64_t serial;

  auto operator<=>(const Key&) const = default;
};

struct Callback {
  Ref<Event> event;
  ur_execution_info_t status;
  ur_event_callback_t function;
  void* data;
  /// The thread that is running the callback, once it has started.
  std::optional<pthread_t> runner;
  /// Set in a forked child if the callback was running at the fork.
  bool isAbandoned = false;
};

struct CallbackTable {
  using Map = std::map<Key, Callback>;

  std::mutex mutex;
  std::condition_variable finished;
  Map callbacks;
  uint64_t serial = 0;

  void forgetOtherThreads() {
    std::construct_at(&finished);
    // In a forked child, nothing may wait for a callback that a thread of the parent was running.
    for (auto& [key, callback] : callbacks) {
      if (callback.runner) callback.isAbandoned = true;
    }
  }

  void run(Map::iterator entry, std::unique_lock<std::mutex>& lock) {
    Callback& callback = entry->second;
    callback.runner = pthread_self();
    lock.unlock();
    runCallback(callback.function, *callback.event, callback.status, callback.data);
    // Drop our hold before waking waiters, so that the application's release is the last one.
    callback.event = {};
    lock.lock();
    callbacks.erase(entry);
    finished.notify_all();
  }
};

struct CallbackNotice final : Notice {
  explicit CallbackNotice(Key key) : key(key) {}

  void reached() override {
    auto& pending = foreverAcrossForks<CallbackTable>();
    std::unique_lock lock(pending.mutex);
    const auto entry = pending.callbacks.find(key);
    if (entry != pending.callbacks.end() && !entry->second.runner) pending.run(entry, lock);
  }

  Key key;
};

}  // namespace

Status registerCallback(Event& event, Event& source, ur_execution_info_t status,
                        ur_event_callback_t function, void* data) {
  auto& pending = foreverAcrossForks<CallbackTable>();
  std::unique_lock lock(pending.mutex);
  const Key key{&event, -static_cast<int>(status), ++pending.serial};
  auto notice = std::make_unique<CallbackNotice>(key);
  pending.callbacks.emplace(key, Callback{event, status, function, data});
  lock.unlock();

  Status result = source.notifyAt(status, notice.get());
  if (result.ok()) {
    [[maybe_unused]] const Notice* ownedByDriver = notice.release();
    return {};
  }
  lock.lock();
  const auto entry = pending.callbacks.find(key);
  if (entry == pending.callbacks.end() || entry->second.runner) return {};
  pending.callbacks.erase(entry);
  return result;
}

void runCallback(ur_event_callback_t function, Event& event, ur_execution_info_t status,
                 void* data) noexcept {
  ++driverCallbackDepth;
  try {
    function(handleOf(&event), status, data);
  } catch (...) {
    UR_LOG(adapterLog, Error, "an event's callback threw an exception");
  }
  --driverCallbackDepth;
}

void runNotice(Notice* notice) noexcept {
  ++driverCallbackDepth;
  notice->reached();
  delete notice;
  adapterLog.deliver();
  --driverCallbackDepth;
}

void runCallbacksOf(Event& event) {
  auto& pending = foreverAcrossForks<CallbackTable>();
  std::unique_lock lock(pending.mutex);
  for (Key next{&event, INT_MIN, 0};;) {
    const auto entry = pending.callbacks.lower_bound(next);
    if (entry == pending.callbacks.end() || entry->first.event != &event) return;
    next = entry->first;
    if (!entry->second.runner) {
      pending.run(entry, lock);
    } else if (*entry->second.runner != pthread_self() && !entry->second.isAbandoned) {
      pending.finished.wait(lock);
    } else {
      return;
    }
  }
}

bool insideDriverCallback() { return driverCallbackDepth != 0; }

}  // namespace urchin
