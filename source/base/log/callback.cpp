#include "base/log/callback.hpp"

#include <condition_variable>
#include <mutex>

#include "base/os/forks.hpp"

namespace urchin::log {
namespace {

// Stops a callback that makes a failing call from recursing without end.
constexpr int kDeepestNesting = 4;

// One list for all callbacks, because a wait can form a cycle across adapters.
struct Visits {
  std::mutex mutex;
  std::condition_variable changed;
  Callback::Visit* first = nullptr;

  void forgetOtherThreads() {
    std::construct_at(&changed);
    Callback::Visit::keepOwn(first);
  }
};

}  // namespace

Callback::Visit::Visit(const Callback& callback) : callback_(callback) {
  auto& visits = foreverAcrossForks<Visits>();
  const std::lock_guard lock(visits.mutex);
  int depth = 0;
  for (const Visit* visit = visits.first; visit; visit = visit->next_)
    depth += visit->thread_ == thread_ ? 1 : 0;
  if (depth < kDeepestNesting) target_ = callback.target_;
  generation_ = callback.generation_;
  next_ = visits.first;
  visits.first = this;
}

Callback::Visit::~Visit() {
  auto& visits = foreverAcrossForks<Visits>();
  const std::lock_guard lock(visits.mutex);
  Visit** link = &visits.first;
  while (*link != this) link = &(*link)->next_;
  *link = next_;
  visits.changed.notify_all();
}

void Callback::Visit::keepOwn(Visit*& first) {
  for (Visit** link = &first; *link;) {
    if ((*link)->thread_ == pthread_self()) {
      link = &(*link)->next_;
    } else {
      *link = (*link)->next_;
    }
  }
}

void Callback::replace(Target target) {
  const std::lock_guard lock(foreverAcrossForks<Visits>().mutex);
  target_ = target;
  ++generation_;
}

void Callback::setLevel(Level level) {
  const std::lock_guard lock(foreverAcrossForks<Visits>().mutex);
  target_.level = level;
}

Callback::Target Callback::target() const {
  const std::lock_guard lock(foreverAcrossForks<Visits>().mutex);
  return target_;
}

Level Callback::threshold() const {
  const Target now = target();
  return now.function ? now.level : Level::Quiet;
}

void Callback::awaitDisplaced() const {
  auto& visits = foreverAcrossForks<Visits>();
  std::unique_lock lock(visits.mutex);
  const uint64_t current = generation_;
  const pthread_t self = pthread_self();
  const auto markOwnVisits = [&](bool waiting) {
    bool any = false;
    for (Visit* visit = visits.first; visit; visit = visit->next_) {
      if (visit->thread_ != self) continue;
      visit->waiting_ = waiting;
      any = true;
    }
    return any;
  };
  const bool insideCallback = markOwnVisits(true);
  if (insideCallback) visits.changed.notify_all();
  visits.changed.wait(lock, [&] {
    for (const Visit* visit = visits.first; visit; visit = visit->next_) {
      if (&visit->callback_ == this && visit->generation_ < current &&
          !(insideCallback && visit->waiting_))
        return false;
    }
    return true;
  });
  markOwnVisits(false);
}

}  // namespace urchin::log
