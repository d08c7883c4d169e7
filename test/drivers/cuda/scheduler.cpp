#include "scheduler.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdio>
#include <random>
#include <thread>
#include <utility>

#include "memory.hpp"

namespace stand_in {
namespace {

using Clock = std::chrono::steady_clock;

/// How long work that nobody waits for lies idle.
constexpr std::chrono::microseconds delay{1500};

struct DeviceClock {
  std::atomic<uint64_t> advance = 0;
  uint64_t latestTimestamp = 0;
};

/// One thread's work. Host functions have their own, as they may block.
struct Lane {
  Tasks ready;
  std::condition_variable wake;
  bool started = false;
  /// Tasks up to this sequence number may run though nobody waits for them.
  uint64_t horizon = 0;
  /// Odd while a stretch of work runs.
  uint64_t stretches = 0;
};

CUresult resultOf(ptx::Fault::Kind kind) {
  switch (kind) {
    case ptx::Fault::Kind::IllegalAddress: return CUDA_ERROR_ILLEGAL_ADDRESS;
    case ptx::Fault::Kind::MisalignedAddress: return CUDA_ERROR_MISALIGNED_ADDRESS;
    case ptx::Fault::Kind::Assert: return CUDA_ERROR_ASSERT;
    case ptx::Fault::Kind::Deadlock: return CUDA_ERROR_LAUNCH_TIMEOUT;
    default: return CUDA_ERROR_LAUNCH_FAILED;
  }
}

void lose(Context& context, CUresult fault, const char* reason) {
  if (the<Settings>().verbose) std::fprintf(stderr, "CUDA stand-in: fault: %s\n", reason);
  context.fault = fault;
  the<Driver>().lastFault = reason;
}

class Scheduler {
 public:
  Ref<Task> submit(Task&& described, const Tasks& after) {
    Lane& lane = laneOf(described);
    if (!lane.started) std::thread([this, &lane] { serve(lane); }).detach();
    lane.started = true;
    auto task = std::make_shared<Task>(std::move(described));
    task->sequence = ++sequence_;
    task->due = Clock::now() + delay;
    for (const Ref<Task>& earlier : after) {
      if (!earlier || earlier->done) continue;
      task->predecessors.push_back(earlier);
      earlier->successors.push_back(task);
    }
    task->blockers = task->predecessors.size();
    pending_.insert(task);
    if (task->blockers == 0) makeReady(task);
    return task;
  }

  /// Hurries only what the tasks depend on, so that a missing dependency shows.
  void await(const Tasks& tasks) {
    for (Tasks open = tasks; !open.empty();) {
      Ref<Task> task = std::move(open.back());
      open.pop_back();
      if (!task || task->done || std::exchange(task->awaited, true)) continue;
      open.insert(open.end(), task->predecessors.begin(), task->predecessors.end());
      if (task->blockers == 0) laneOf(*task).wake.notify_one();
    }
    for (const Ref<Task>& task : tasks)
      if (task) waitUntil([&] { return task->done; });
  }

  void drain(const Context& context) {
    Tasks tasks;
    for (const Ref<Task>& task : pending_)
      if (task->context.get() == &context) tasks.push_back(task);
    await(tasks);
  }

  void cancelLostWork() {
    for (const Ref<Task>& task : pending_) task->cancelled |= task->context->fault != CUDA_SUCCESS;
  }

  void awaitStretch() {
    uint64_t seen = device_.stretches;
    if (seen % 2) waitUntil([&] { return device_.stretches != seen; });
  }

 private:
  Lane& laneOf(const Task& task) { return task.onHost ? host_ : device_; }

  void waitUntil(const std::function<bool()>& condition) {
    std::unique_lock lock(the<Driver>().mutex, std::adopt_lock);
    progress_.wait(lock, condition);
    lock.release();
  }

  void makeReady(const Ref<Task>& task) {
    laneOf(*task).ready.push_back(task);
    laneOf(*task).wake.notify_one();
  }

  [[noreturn]] void serve(Lane& lane) {
    if (&lane == &host_) becomeHostFunctionThread();
    Bus bus;
    std::unique_lock lock(the<Driver>().mutex);
    for (;;) {
      if (lane.ready.empty()) {
        lane.wake.wait(lock);
      } else if (Ref<Task> task = pick(lane)) {
        if (advance(lane, *task, bus)) finish(lane, task);
        progress_.notify_all();
      } else {
        lane.wake.wait_until(lock, Clock::time_point(oldest(lane).due));
      }
    }
  }

  static const Task& oldest(const Lane& lane) {
    return **std::ranges::min_element(lane.ready, {}, &Task::sequence);
  }

  /// Mostly the newest task that has not begun. Chance gives every other one its turn.
  Ref<Task> pick(Lane& lane) {
    // One overdue task releases all that exist, or else age would decide their order.
    auto now = Clock::now();
    auto overdue = [&](auto& task) { return task->sequence > lane.horizon && task->due <= now; };
    if (std::ranges::any_of(lane.ready, overdue)) lane.horizon = sequence_;
    Tasks eligible;
    for (const Ref<Task>& task : lane.ready)
      if (task->awaited || task->sequence <= lane.horizon) eligible.push_back(task);
    if (eligible.empty()) return nullptr;
    if (eligible.size() == 1 || random_() % 4 == 0) return eligible[random_() % eligible.size()];
    return *std::ranges::max_element(
        eligible, {}, [&](auto& task) { return task->begun ? random_() % 2 : task->sequence + 1; });
  }

  static bool advance(Lane& lane, Task& task, Bus& bus) {
    if (!task.work || task.cancelled || task.context->fault != CUDA_SUCCESS) return true;
    task.begun = true;
    bool ended = true;
    bus.connect(task.context);
    ++lane.stretches;
    try {
      Unlocked unlocked;
      ended = task.work(bus);
    } catch (const ptx::Fault& fault) {
      lose(*task.context, resultOf(fault.kind), fault.what());
    } catch (const std::exception& error) {
      lose(*task.context, CUDA_ERROR_LAUNCH_FAILED, error.what());
    }
    ++lane.stretches;
    bus.connect(nullptr);
    return ended;
  }

  void finish(Lane& lane, const Ref<Task>& task) {
    task->done = true;
    if (task->atEnd) task->atEnd(*task);
    task->work = nullptr;
    task->atEnd = nullptr;
    task->predecessors.clear();
    std::erase(lane.ready, task);
    pending_.erase(task);
    for (const Ref<Task>& next : std::exchange(task->successors, {}))
      if (--next->blockers == 0) makeReady(next);
  }

  Lane device_;
  Lane host_;
  std::set<Ref<Task>> pending_;
  std::condition_variable progress_;
  uint64_t sequence_ = 0;
  std::mt19937 random_{the<Settings>().seed};
};

}  // namespace

Ref<Task> submit(Task task, const Tasks& after) {
  return the<Scheduler>().submit(std::move(task), after);
}

void await(const Tasks& tasks) { the<Scheduler>().await(tasks); }
void drain(const Context& context) { the<Scheduler>().drain(context); }
void awaitStretch() { the<Scheduler>().awaitStretch(); }
void cancelLostWork() { the<Scheduler>().cancelLostWork(); }

uint64_t deviceNanoseconds() {
  return std::chrono::nanoseconds(Clock::now().time_since_epoch()).count() +
         the<DeviceClock>().advance;
}

uint64_t nextTimestamp() {
  uint64_t& latest = the<DeviceClock>().latestTimestamp;
  // Waiting, unlike adding, keeps the device's clock from running ahead of the host's.
  uint64_t now = deviceNanoseconds();
  while (now < latest + 1000) now = deviceNanoseconds();
  return latest = now;
}

void advanceClock(uint64_t nanoseconds) { the<DeviceClock>().advance += nanoseconds; }

}  // namespace stand_in
