#include "core/host_task.hpp"

#include <atomic>
#include <chrono>
#include <thread>

#include "base/on_exit.hpp"
#include "core/backend.hpp"
#include "core/own_thread.hpp"

namespace urchin {
namespace {

constinit std::atomic<size_t> taskThreads = 0;

/// Gives a task a thread of its own. A driver may call back inside the call that enqueues it, or on
/// a thread that other queues need.
struct TaskStarter final : Notice {
  void reached() override {
    const auto body = [](void* notice) -> void* {
      driverReached(static_cast<HostTask*>(notice));
      --taskThreads;
      return nullptr;
    };
    HostTask* const due = task.release();
    ++taskThreads;
    try {
      if (startThread("urchin-task", body, due).ok()) return;
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it runs here all the same.
    }
    UR_LOG(adapterLog, Warning, "no thread could be started, so a host task runs on the driver's");
    body(due);
  }

  std::unique_ptr<HostTask> task;
};

}  // namespace

void HostTask::awaitThreads() {
  using namespace std::chrono_literals;
  // One that takes longer is still in the application's function.
  for (int tries = 0; taskThreads != 0 && !insideDriverCallback() && tries < 1000; ++tries)
    std::this_thread::sleep_for(1ms);
}

void HostTask::reached() {
  try {
    function_(data_);
  } catch (...) {
    UR_LOG(adapterLog, Error, "a host task threw an exception");
  }
  if (afterwards_) afterwards_();
}

Status HostTask::runBehind(std::unique_ptr<HostTask> task, Queue& queue, const Ref<Event>& gate,
                           std::function<void()> open, Submission& submission) {
  auto starter = std::make_unique<TaskStarter>();
  task->afterwards_ = std::move(open);
  starter->task = std::move(task);
  const OnExit openIfUnsent([&] {
    if (starter) starter->task->afterwards_();
  });
  Submission start{submission.command, submission.waits, true, false};
  UR_TRY(queue.marker(start));
  Submission end{submission.command, {&gate, 1}, submission.wantsEvent, false};
  UR_TRY(queue.marker(end));
  UR_TRY(queue.flush());
  UR_TRY(start.event->notifyAt(UR_EXECUTION_INFO_COMPLETE, starter.get()));
  [[maybe_unused]] const Notice* nowTheDrivers = starter.release();
  if (end.event) end.event->startWith(*start.event);
  submission.event = std::move(end.event);
  return {};
}

}  // namespace urchin
