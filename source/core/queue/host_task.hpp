// Host tasks: functions of the application that run in a queue's order.
#pragma once

#include <functional>

#include "core/queue/commands.hpp"
#include "core/threading/event_callbacks.hpp"

namespace urchin {

/// A notice that runs the application's function.
class HostTask final : public Notice {
 public:
  HostTask(void (*function)(void*), void* data) : function_(function), data_(data) {}

  void reached() override;

  /// Enqueues a task for a driver that has no host functions, but has events that the host can
  /// signal. The queue waits for `gate`, and `open` signals the gate once the task has run.
  static Status enqueueWithGate(std::unique_ptr<HostTask> task, Queue& queue,
                                const Ref<Event>& gate, std::function<void()> open,
                                Submission& submission);

  /// Waits for task threads to leave the driver, before the process ends: a thread is still inside
  /// the signalling call just after its waiters have woken. This does not wait for the
  /// application's functions.
  static void awaitThreads();
  /// Whether any task is running, or is ready and waiting for a thread.
  static bool isAnyUnderWay();

 private:
  friend class TaskThreads;

  void (*function_)(void*);
  void* data_;
  std::function<void()> afterwards_;
  HostTask* next_ = nullptr;
};

}  // namespace urchin
