#include "core/streams/watcher.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <list>

#include "base/os/forever.hpp"
#include "base/os/own_thread.hpp"

namespace urchin {
namespace {

constinit thread_local bool isWatcher = false;
constinit std::atomic<size_t> awaitedNotices = 0;

class Watcher {
 public:
  Status add(std::function<bool()> reached, Notice* notice) {
    const std::lock_guard lock(mutex_);
    if (!running_) UR_TRY(start());
    arrivals_.push_back({std::move(reached), notice});
    if (notice->isAwaited()) ++awaitedNotices;
    arrived_.notify_one();
    return {};
  }

 private:
  struct Watch {
    std::function<bool()> reached;
    Notice* notice;
  };

  Status start() {
    const auto body = [](void* watcher) -> void* {
      isWatcher = true;
      static_cast<Watcher*>(watcher)->run();
      return nullptr;
    };
    UR_TRY(startThread("urchin-events", body, this));
    running_ = true;
    return {};
  }

  static bool deliver(Watch& watch) noexcept {
    const AdapterLog::Delivery delivery(adapterLog);
    try {
      if (!watch.reached()) return false;
    } catch (...) {
      // The poll ran out of memory, and is tried again in the next round.
      return false;
    }
    watch.reached = nullptr;
    const bool isAwaited = watch.notice->isAwaited();
    runNotice(watch.notice);
    if (isAwaited) --awaitedNotices;
    return true;
  }

  void run() {
    using namespace std::chrono_literals;
    constexpr std::chrono::microseconds kShortest = 20us, kLongest = 1ms, kBeforeLeaving = 1s;
    std::list<Watch> watches;
    for (auto pause = kShortest;; pause = std::min(2 * pause, kLongest)) {
      {
        std::unique_lock lock(mutex_);
        const auto any = [&] { return !arrivals_.empty(); };
        if (arrived_.wait_for(lock, watches.empty() ? kBeforeLeaving : pause, any))
          pause = kShortest;
        watches.splice(watches.end(), arrivals_);
        running_ = !watches.empty();
        if (!running_) return;
      }
      if (watches.remove_if(deliver) != 0) pause = kShortest;
    }
  }

  std::mutex mutex_;
  std::condition_variable arrived_;
  std::list<Watch> arrivals_;
  bool running_ = false;
};

}  // namespace

bool isWatcherThread() { return isWatcher; }

bool isWatcherAwaited() { return awaitedNotices != 0; }

Status watch(std::function<bool()> reached, Notice* notice) {
  return forever<Watcher>().add(std::move(reached), notice);
}

}  // namespace urchin
