#pragma once

#include <functional>

#include "core/queue/commands.hpp"
#include "core/threading/event_callbacks.hpp"

namespace urchin {

/// The application's function, which `driverReached` runs.
class HostTask final : public Notice {
 public:
  HostTask(void (*function)(void*), void* data) : function_(function), data_(data) {}

  void reached() override;

  /// For a driver that has no host functions, but events that the host can signal. The queue waits
  /// for `gate`, and `open` signals it once the task has run.
  static Status runBehind(std::unique_ptr<HostTask> task, Queue& queue, const Ref<Event>& gate,
                          std::function<void()> open, Submission& submission);

  /// A task's thread is still in the driver just after its waiters have woken. This waits for it to
  /// leave, before the process ends. It does not wait for the application's functions.
  static void awaitThreads();
  /// Whether one is running, or is ready and waits for a thread.
  static bool isAnyUnderWay();

 private:
  friend class TaskThreads;

  void (*function_)(void*);
  void* data_;
  std::function<void()> afterwards_;
  HostTask* next_ = nullptr;
};

}  // namespace urchin
