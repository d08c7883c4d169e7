#include "core/queue/host_task.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>

#include "base/on_exit.hpp"
#include "base/os/forks.hpp"
#include "base/os/own_thread.hpp"
#include "core/backend.hpp"

namespace urchin {

/// The threads that run host tasks. A task arrives only after its dependencies are done, so it
/// never occupies a thread that an earlier task needs. Threads start on demand, and end when idle.
class TaskThreads {
 public:
  static TaskThreads& instance() { return foreverAcrossForks<TaskThreads>(); }

  void start(HostTask* task) noexcept {
    std::unique_lock lock(mutex);
    if (waiting_ >= idle_ && threads_ < kMostThreads && addThread()) {
      ++threads_;
      ++idle_;
    }
    if (threads_ == 0) {
      lock.unlock();
      UR_LOG(adapterLog, Warning,
             "no thread could be started, so a host task runs on the driver's");
      return run(task);
    }
    (first_ ? last_->next_ : first_) = task;
    last_ = task;
    ++waiting_;
    arrived_.notify_one();
  }

  /// Notes that a task's function has returned, and that its thread is about to call the driver.
  void beginSignal() {
    const std::lock_guard lock(mutex);
    ++signalling_;
  }

  void awaitSignals() {
    std::unique_lock lock(mutex);
    signalled_.wait(lock, [&] { return signalling_ == 0; });
  }

  bool hasWork() {
    const std::lock_guard lock(mutex);
    return waiting_ != 0 || threads_ != idle_;
  }

  void forgetOtherThreads() {
    std::construct_at(&arrived_);
    std::construct_at(&signalled_);
    first_ = nullptr;
    waiting_ = threads_ = idle_ = signalling_ = 0;
  }

  std::mutex mutex;

 private:
  /// Far more than most hosts have cores, since tasks may block.
  static constexpr size_t kMostThreads = 64;
  static constexpr std::chrono::seconds kLongestIdle{1};

  bool addThread() noexcept try {
    const auto body = [](void* threads) -> void* {
      static_cast<TaskThreads*>(threads)->serve();
      return nullptr;
    };
    return startThread("urchin-task", body, this).ok();
  } catch (const std::bad_alloc&) {
    return false;
  }

  void serve() {
    std::unique_lock lock(mutex);
    while (arrived_.wait_for(lock, kLongestIdle, [&] { return first_ != nullptr; })) {
      HostTask* task = std::exchange(first_, first_->next_);
      --waiting_;
      --idle_;
      lock.unlock();
      run(task);
      lock.lock();
      ++idle_;
    }
    --idle_;
    --threads_;
  }

  void run(HostTask* task) {
    runNotice(task);
    const std::lock_guard lock(mutex);
    if (--signalling_ == 0) signalled_.notify_all();
  }

  std::condition_variable arrived_;
  std::condition_variable signalled_;
  /// The tasks that have no thread yet, oldest first. They link to each other, so that a driver's
  /// callback needs no memory to add one.
  HostTask* first_ = nullptr;
  HostTask* last_ = nullptr;
  size_t waiting_ = 0;
  size_t threads_ = 0;
  size_t idle_ = 0;
  size_t signalling_ = 0;
};

namespace {

/// Moves a ready task to one of our threads. The driver's callback cannot run the task itself: it
/// may come inside the enqueue call, or on a thread that other queues need.
struct TaskStarter final : Notice {
  void reached() override { threads.start(task.release()); }

  TaskThreads& threads = TaskThreads::instance();
  std::unique_ptr<HostTask> task;
};

/// Until a task has started, an adapter's release avoids creating `TaskThreads`, which allocates.
constinit std::atomic<bool> hasStartedTasks = false;

}  // namespace

void HostTask::awaitThreads() {
  if (hasStartedTasks && !insideDriverCallback()) TaskThreads::instance().awaitSignals();
}

bool HostTask::isAnyUnderWay() { return hasStartedTasks && TaskThreads::instance().hasWork(); }

void HostTask::reached() {
  try {
    function_(data_);
  } catch (...) {
    UR_LOG(adapterLog, Error, "a host task threw an exception");
    adapterLog.deliver();
  }
  if (!afterwards_) return;
  TaskThreads::instance().beginSignal();
  afterwards_();
}

Status HostTask::enqueueWithGate(std::unique_ptr<HostTask> task, Queue& queue,
                                 const Ref<Event>& gate, std::function<void()> open,
                                 Submission& submission) {
  auto starter = std::make_unique<TaskStarter>();
  hasStartedTasks = true;
  task->afterwards_ = std::move(open);
  starter->task = std::move(task);
  const OnExit openIfUnsent([&] {
    if (starter) starter->task->afterwards_();
  });
  Submission start{submission.command, submission.waits, true, false};
  UR_TRY(queue.markerBehind(nullptr, start, false));
  Submission end{submission.command, {&gate, 1}, submission.wantsEvent, false};
  UR_TRY(queue.marker(end));
  UR_TRY(queue.flush());
  UR_TRY(start.event->notifyAt(UR_EXECUTION_INFO_COMPLETE, starter.get()));
  [[maybe_unused]] const Notice* ownedByDriver = starter.release();
  if (end.event) end.event->startWith(*start.event);
  submission.event = std::move(end.event);
  return {};
}

}  // namespace urchin
