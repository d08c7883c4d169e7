#include "opencl/proxy_waiters.hpp"

#include <chrono>
#include <condition_variable>
#include <thread>

#include "base/os/forks.hpp"
#include "base/os/own_thread.hpp"
#include "core/threading/event_callbacks.hpp"
#include "opencl/backend.hpp"

namespace urchin::cl {
namespace {

/// Set when the first proxy is requested. Until then the exit must not construct `ProxyWaiters`,
/// because there may be no memory for it.
constinit std::atomic<bool> hasProxyWaiters = false;
/// Set in a forked child if a proxy was inside the driver at the fork.
constinit std::atomic<bool> isWaitSlotLost = false;

/// The pool of proxy threads. A thread starts when it is needed, and ends after an idle second.
class ProxyWaiters {
 public:
  static ProxyWaiters& instance() { return foreverAcrossForks<ProxyWaiters>(); }

  void request(MarkPtr mark) {
    // Kernels run on a proxy's stack, so it gets a larger one than the driver's workers have.
    constexpr size_t kStackBytes = size_t{32} << 20;
    std::unique_lock lock(mutex);
    const auto isInItsLane = [&](const Mark* other) {
      return other && other->queue == mark->queue && other->lane == mark->lane;
    };
    // A proxy that already waits on this lane stays in the driver while the lane has work. If it is
    // just leaving, it finds `next_` and goes back in.
    const bool isServed = std::ranges::any_of(awaited_, isInItsLane);
    if (!isServed && threads_ == busy_ && threads_ < kMostThreads) {
      const auto body = [](void*) -> void* {
        instance().serve();
        return nullptr;
      };
      if (!startThread("urchin-wait", body, nullptr, kStackBytes).ok()) return;
      ++threads_;
    }
    next_.swap(mark);
    lock.unlock();
    if (!isServed) arrived_.notify_one();
  }

  void awaitIdle() {
    std::unique_lock lock(mutex);
    left_.wait_for(lock, kLongestIdle, [&] { return busy_ == 0 && !next_; });
  }

  /// Gives proxies time to leave the driver before a fork. A leaving thread takes the driver's
  /// locks, which would stay locked for ever in the child.
  void prepareFork() {
    using std::chrono::steady_clock;
    constexpr std::chrono::milliseconds kToLeave(2);
    std::unique_lock lock(mutex);
    left_.wait_for(lock, kToLeave, [&] { return busy_ == 0; });
    left_.wait_for(lock, kLongestIdle, [&] {
      return busy_ + static_cast<size_t>(std::ranges::count(awaited_, nullptr)) == kMostThreads;
    });
    // The driver's workers go to sleep soon after a proxy leaves, and take another such lock.
    const steady_clock::time_point asleep = leftAt_ + std::chrono::milliseconds(3);
    lock.unlock();
    std::this_thread::sleep_until(asleep);
  }

  void forgetOtherThreads() {
    if (busy_ != 0) isWaitSlotLost = true;
    std::construct_at(&arrived_);
    std::construct_at(&left_);
    std::construct_at(&next_);
    awaited_ = {};
    threads_ = busy_ = 0;
  }

  std::mutex mutex;

 private:
  /// The driver lets only one waiting thread work. The others are needed when the first one's
  /// command is blocked.
  static constexpr size_t kMostThreads = 4;
  static constexpr std::chrono::seconds kLongestIdle{1};

  void serve() {
    std::unique_lock lock(mutex);
    while (arrived_.wait_for(lock, kLongestIdle, [&] { return next_ != nullptr; })) {
      MarkPtr mark = std::move(next_);
      const Mark*& place = *std::ranges::find(awaited_, nullptr) = mark.get();
      ++busy_;
      lock.unlock();
      if (!mark->isComplete) mark->waitInDriver();
      lock.lock();
      place = nullptr;
      // The driver may call the application as it releases the event.
      lock.unlock();
      mark = nullptr;
      lock.lock();
      --busy_;
      leftAt_ = std::chrono::steady_clock::now();
      left_.notify_all();
    }
    --threads_;
  }

  std::condition_variable arrived_;
  std::condition_variable left_;
  /// The latest request that no thread has taken yet.
  MarkPtr next_;
  /// The commands that proxies are waiting for now. Unused slots are null.
  std::array<const Mark*, kMostThreads> awaited_{};
  size_t threads_ = 0;
  size_t busy_ = 0;
  std::chrono::steady_clock::time_point leftAt_;
};

}  // namespace

void startProxyWait(const MarkPtr& mark) {
  ProxyWaiters& proxies = ProxyWaiters::instance();
  // Prepare handlers run in reverse order of registration, so this one runs before the one that
  // `instance` registered, which takes the mutex.
  if (!hasProxyWaiters.exchange(true)) {
    const auto prepare = [] {
      if (!insideDriverCallback()) ProxyWaiters::instance().prepareFork();
    };
    pthread_atfork(prepare, nullptr, nullptr);
  }
  proxies.request(mark);
}

void awaitProxyWaiters() {
  if (hasProxyWaiters) ProxyWaiters::instance().awaitIdle();
}

bool mustRunCommandsInline() { return isWaitSlotLost; }

Status inlineExecutionError(const char* consequence) {
  return fail(UR_RESULT_ERROR_DEVICE_NOT_AVAILABLE,
              "this process was forked while kernels ran on every core, so a command can run only "
              "as it is enqueued, and {}. Wait for the queue before the fork",
              consequence);
}

}  // namespace urchin::cl
