#pragma once

#include <functional>

#include "core/commands.hpp"
#include "core/event_callbacks.hpp"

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

  /// A task's thread is still in the driver just after its waiters have woken. This lets it leave
  /// before the process ends.
  static void awaitThreads();

 private:
  void (*function_)(void*);
  void* data_;
  std::function<void()> afterwards_;
};

}  // namespace urchin
