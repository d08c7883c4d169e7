#include "base/log/callback.hpp"

#include <condition_variable>
#include <mutex>

#include "base/os/forks.hpp"

namespace urchin::log {
namespace {

// Stops a callback that makes a failing call from recursing without end.
constexpr int kDeepestNesting = 4;

// The running invocations of all callbacks. They share one list because callbacks of different
// adapters can wait for each other, and `awaitReplacedCallback` must see that.
struct RunningCallbacks {
  std::mutex mutex;
  std::condition_variable changed;
  Callback::Invocation* first = nullptr;

  void forgetOtherThreads() {
    std::construct_at(&changed);
    Callback::Invocation::removeOtherThreads(first);
  }
};

}  // namespace

Callback::Invocation::Invocation(const Callback& callback) : callback_(callback) {
  auto& running = foreverAcrossForks<RunningCallbacks>();
  const std::lock_guard lock(running.mutex);
  int depth = 0;
  for (const Invocation* invocation = running.first; invocation; invocation = invocation->next_)
    depth += invocation->thread_ == thread_ ? 1 : 0;
  if (depth < kDeepestNesting) target_ = callback.target_;
  generation_ = callback.generation_;
  next_ = running.first;
  running.first = this;
}

Callback::Invocation::~Invocation() {
  auto& running = foreverAcrossForks<RunningCallbacks>();
  const std::lock_guard lock(running.mutex);
  Invocation** link = &running.first;
  while (*link != this) link = &(*link)->next_;
  *link = next_;
  running.changed.notify_all();
}

void Callback::Invocation::removeOtherThreads(Invocation*& first) {
  for (Invocation** link = &first; *link;) {
    if ((*link)->thread_ == pthread_self()) {
      link = &(*link)->next_;
    } else {
      *link = (*link)->next_;
    }
  }
}

void Callback::replace(Target target) {
  const std::lock_guard lock(foreverAcrossForks<RunningCallbacks>().mutex);
  target_ = target;
  ++generation_;
}

void Callback::setLevel(Level level) {
  const std::lock_guard lock(foreverAcrossForks<RunningCallbacks>().mutex);
  target_.level = level;
}

Callback::Target Callback::target() const {
  const std::lock_guard lock(foreverAcrossForks<RunningCallbacks>().mutex);
  return target_;
}

Level Callback::threshold() const {
  const Target now = target();
  return now.function ? now.level : Level::Quiet;
}

void Callback::awaitReplacedCallback() const {
  auto& running = foreverAcrossForks<RunningCallbacks>();
  std::unique_lock lock(running.mutex);
  const uint64_t current = generation_;
  const pthread_t self = pthread_self();
  const auto markOwnInvocations = [&](bool waiting) {
    bool any = false;
    for (Invocation* invocation = running.first; invocation; invocation = invocation->next_) {
      if (invocation->thread_ != self) continue;
      invocation->waiting_ = waiting;
      any = true;
    }
    return any;
  };
  const bool insideCallback = markOwnInvocations(true);
  if (insideCallback) running.changed.notify_all();
  running.changed.wait(lock, [&] {
    for (const Invocation* invocation = running.first; invocation; invocation = invocation->next_) {
      if (&invocation->callback_ == this && invocation->generation_ < current &&
          !(insideCallback && invocation->waiting_))
        return false;
    }
    return true;
  });
  markOwnInvocations(false);
}

}  // namespace urchin::log
