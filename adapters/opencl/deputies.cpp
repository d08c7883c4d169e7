#include "opencl/deputies.hpp"

#include <chrono>
#include <condition_variable>
#include <thread>

#include "base/forks.hpp"
#include "core/event_callbacks.hpp"
#include "core/own_thread.hpp"
#include "opencl/backend.hpp"

namespace urchin::cl {
namespace {

/// Until then the exit has no need of `Deputies`, for which there may be no memory.
constinit std::atomic<bool> hasDeputies = false;
constinit std::atomic<bool> hasStayedForFork = false;

/// The threads start as they are needed, and end when idle.
class Deputies {
 public:
  static Deputies& instance() { return foreverAcrossForks<Deputies>(); }

  void send(MarkPtr mark) {
    // Kernels run on its stack, so it gets more than the driver's workers have.
    constexpr size_t kStackBytes = size_t{32} << 20;
    std::unique_lock lock(mutex);
    const auto isInItsLane = [&](const Mark* other) {
      return other && other->queue == mark->queue && other->lane == mark->lane;
    };
    // One that is there already stays while the lane has work. If it is just leaving, it comes
    // back.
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

  /// Waits for those whose waiter has gone on. Any other stands for a thread that is in the
  /// runtime.
  void prepareFork() {
    const auto isStaying = [](const Mark* mark) { return mark && mark->isComplete; };
    std::unique_lock lock(mutex);
    // Once it has outlasted one fork, the next ones do not wait for it.
    const auto patience = isStubborn_ ? std::chrono::seconds(0) : kLongestIdle;
    hasStayedForFork = isStubborn_ = !left_.wait_for(lock, patience, [&] {
      const auto free = static_cast<size_t>(std::ranges::count(awaited_, nullptr));
      const bool isReleasing = busy_ + free != kMostThreads;
      return !isReleasing && std::ranges::none_of(awaited_, isStaying);
    });
    if (threads_ == 0 || isStubborn_) return;
    // The driver's workers now go to sleep, under a lock that the child would find taken for good.
    lock.unlock();
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
  }

  void forgetOtherThreads() {
    std::construct_at(&arrived_);
    std::construct_at(&left_);
    std::construct_at(&next_);
    awaited_ = {};
    threads_ = busy_ = 0;
  }

  std::mutex mutex;

 private:
  /// The driver has room for one. The others are for when that one's command is held up.
  static constexpr size_t kMostThreads = 4;
  static constexpr std::chrono::seconds kLongestIdle{1};

  void serve() {
    std::unique_lock lock(mutex);
    while (arrived_.wait_for(lock, kLongestIdle, [&] { return next_ != nullptr; })) {
      MarkPtr mark = std::move(next_);
      const Mark*& place = *std::ranges::find(awaited_, nullptr) = mark.get();
      ++busy_;
      lock.unlock();
      if (!mark->isComplete) mark->waitAlone();
      lock.lock();
      place = nullptr;
      // The driver may call the application as it releases the event.
      lock.unlock();
      mark = nullptr;
      lock.lock();
      if (--busy_ == 0) isStubborn_ = false;
      left_.notify_all();
    }
    --threads_;
  }

  std::condition_variable arrived_;
  std::condition_variable left_;
  MarkPtr next_;
  std::array<const Mark*, kMostThreads> awaited_{};
  size_t threads_ = 0;
  size_t busy_ = 0;
  bool isStubborn_ = false;
};

}  // namespace

void sendDeputy(const MarkPtr& mark) {
  Deputies& deputies = Deputies::instance();
  // A later handler runs earlier, so this one comes before the one that takes the lock.
  if (!hasDeputies.exchange(true)) {
    const auto prepare = [] {
      if (!insideDriverCallback()) Deputies::instance().prepareFork();
    };
    pthread_atfork(prepare, nullptr, nullptr);
  }
  deputies.send(mark);
}

void awaitDeputies() {
  if (hasDeputies) Deputies::instance().awaitIdle();
}

bool wasForkedBesideDeputy() { return hasStayedForFork; }

}  // namespace urchin::cl
