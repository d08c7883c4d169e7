#include "scheduler.hpp"

#include <chrono>
#include <condition_variable>
#include <map>
#include <random>
#include <thread>
#include <utility>

#include "cache.hpp"

namespace ze_driver {
namespace {

using Clock = std::chrono::steady_clock;

/// How long a command may run before another starts beside it.
constexpr std::chrono::milliseconds kPatience{4};
/// `reorder` holds work back until the application has been quiet this long, within a limit.
constexpr std::chrono::milliseconds kQuiet{2};
constexpr std::chrono::milliseconds kLongestHold{25};

class Scheduler {
 public:
  void add(const Ref<Command>& command) {
    command->sequence = ++submitted_;
    unfinished_ += command->computes = command->operation->computes;
    lastActivity_ = Clock::now();
    if (command->blockers == 0) unblocked_.push_back(command);
    settle();
  }

  bool computes() const { return unfinished_ != 0; }

  /// Resumes the commands that wait for the event, or for any if it is null.
  void wake(const Event* event) {
    unpark(event);
    settle();
    progress_.notify_all();
  }

  bool wait(uint64_t timeout, const std::function<bool()>& done) {
    const auto over = [&] { return driver().lost || done(); };
    if (over() || timeout == 0) return over();
    constexpr uint64_t kYear = uint64_t{365} * 24 * 3600 * 1'000'000'000;
    waiters_.push_back(&done);
    if (settings().reorder) work_.notify_one();
    const bool ended = progress_.wait_for(driver().mutex,
                                          std::chrono::nanoseconds(std::min(timeout, kYear)), over);
    std::erase(waiters_, &done);
    return ended;
  }

 private:
  void unpark(const Event* event) {
    const auto [first, last] =
        event ? parked_.equal_range(event) : std::pair(parked_.begin(), parked_.end());
    for (auto entry = first; entry != last; ++entry) unblocked_.push_back(entry->second);
    parked_.erase(first, last);
  }

  /// Like a command streamer, it passes the events one by one and never looks back.
  static const Event* awaitedEvent(Command& command) {
    const auto& waits = command.operation->waits;
    for (; !driver().lost && command.waitsPassed < waits.size(); ++command.waitsPassed) {
      const Event& event = *waits[command.waitsPassed];
      if (!event.isCounterBased() && !event.isSet) return &event;
    }
    return nullptr;
  }

  void settle() {
    while (!unblocked_.empty()) {
      const Ref<Command> command = std::move(unblocked_.back());
      unblocked_.pop_back();
      const Operation& operation = *command->operation;
      if (const Event* event = awaitedEvent(*command)) {
        parked_.emplace(event, command);
      } else if (driver().lost || operation.isBookkeeping ||
                 (!operation.work && !settings().reorder)) {
        command->startTicks = deviceTicks();
        finish(*command);
      } else {
        if (ready_.empty()) readySince_ = Clock::now();
        ready_.emplace(command->sequence, command);
      }
    }
    if (driver().lost && !ready_.empty()) {
      for (auto& entry : std::exchange(ready_, {})) unblocked_.push_back(entry.second);
      return settle();
    }
    if (!ready_.empty() && running_ == 0) callWorker();
  }

  void finish(Command& command) {
    const Ref<const Operation> operation = std::move(command.operation);
    command.endTicks = std::max(deviceTicks(), command.startTicks + 1);
    unfinished_ -= command.computes;
    for (const auto& object : operation->uses) --object->uses;
    if (Event* event = operation->resets.get()) {
      --event->pendingResets;
      event->isSet = false;
    }
    if (Event* event = operation->signals.get()) {
      if (operation->computes && event->isForHost && !event->isCounterBased()) flushCache();
      --event->pendingSignals;
      event->isSet = true;
      unpark(event);
    }
    for (auto& dependent : std::exchange(command.dependents, {})) {
      if (--dependent->blockers == 0) unblocked_.push_back(std::move(dependent));
    }
    if (std::any_of(waiters_.begin(), waiters_.end(), [](auto* done) { return (*done)(); })) {
      // What the waiter did not need should still be undone when it looks.
      readySince_ = lastActivity_ = Clock::now();
      progress_.notify_all();
    }
  }

  void callWorker() {
    if (workers_ > running_) return work_.notify_one();
    std::thread([this] { serve(); }).detach();
    ++workers_;
  }

  Clock::time_point nextStart() const {
    if (running_ != 0) return lastStart_ + kPatience * running_;
    const bool isAwaited =
        std::any_of(waiters_.begin(), waiters_.end(), [](auto* done) { return !(*done)(); });
    if (!settings().reorder || isAwaited) return {};
    return std::min(lastActivity_ + kQuiet, readySince_ + kLongestHold);
  }

  Ref<Command> takeReady() {
    auto chosen = ready_.begin();
    if (settings().reorder) {
      const size_t window = std::min<size_t>(ready_.size(), 16);
      const size_t skipped = random_() % 4 == 0 ? random_() % window : 0;
      chosen = std::prev(ready_.end(), static_cast<ptrdiff_t>(skipped + 1));
    }
    return std::move(ready_.extract(chosen).mapped());
  }

  void run(const Ref<Command>& command) {
    ++running_;
    lastStart_ = Clock::now();
    // Someone has to start other work if this runs long.
    if (watchers_ == 0) callWorker();
    command->startTicks = deviceTicks();
    for (const auto& [address, size] : command->operation->ranges) writeBack(address, size);
    try {
      const Unlocked unlocked;
      if (command->operation->work) command->operation->work();
    } catch (const Refusal& refusal) {
      report("a running command", {refusal.result, true, refusal.reason});
    }
    finish(*command);
    settle();
    --running_;
  }

  [[noreturn]] void serve() {
    driver().mutex.lock();
    while (true) {
      const auto now = Clock::now();
      if (ready_.empty() && running_ == 0) {
        work_.wait(driver().mutex);
      } else if (const auto start = ready_.empty() ? now + kPatience : nextStart(); start > now) {
        ++watchers_;
        work_.wait_until(driver().mutex, start);
        --watchers_;
      } else {
        run(takeReady());
      }
    }
  }

  std::vector<Ref<Command>> unblocked_;
  std::multimap<const Event*, Ref<Command>> parked_;
  std::map<uint64_t, Ref<Command>> ready_;
  std::vector<const std::function<bool()>*> waiters_;
  std::condition_variable_any work_, progress_;
  Clock::time_point lastActivity_, lastStart_, readySince_;
  uint64_t submitted_ = 0;
  size_t unfinished_ = 0;  ///< On engines that compute.
  int workers_ = 0, running_ = 0, watchers_ = 0;
  std::mt19937_64 random_{settings().seed};
};

}  // namespace

Ref<Command> submit(Stream& stream, Ref<const Operation> submitted,
                    const std::vector<Ref<Command>>& after) {
  auto command = std::make_shared<Command>(Command{std::move(submitted)});
  const Operation& operation = *command->operation;
  const auto follow = [&](const Ref<Command>& earlier) {
    if (!earlier || earlier->finished()) return;
    earlier->dependents.push_back(command);
    ++command->blockers;
  };
  follow(stream.gate);
  for (const auto& earlier : after) follow(earlier);
  for (const auto& event : operation.waits) {
    if (event->isCounterBased()) follow(event->signaller);
  }
  if (operation.followsEarlier) {
    for (const auto& earlier : stream.frontier) follow(earlier);
    stream.frontier.clear();
  } else if (stream.frontier.size() == stream.frontier.capacity()) {
    std::erase_if(stream.frontier, [](const auto& earlier) { return earlier->finished(); });
  }
  stream.frontier.push_back(command);
  if (operation.blocksLater) stream.gate = command;

  for (const auto& object : operation.uses) ++object->uses;
  if (operation.resets) ++operation.resets->pendingResets;
  if (operation.signals) {
    ++operation.signals->pendingSignals;
    operation.signals->signaller = command;
  }
  forever<Scheduler>().add(command);
  return command;
}

void signalFromHost(Event& event) {
  const uint64_t now = deviceTicks();
  event.isSet = true;
  event.signaller = std::make_shared<Command>(Command{.startTicks = now, .endTicks = now});
  forever<Scheduler>().wake(&event);
}

bool waitUntil(uint64_t timeout, const std::function<bool()>& done) {
  const bool ended = forever<Scheduler>().wait(timeout, done);
  if (!ended) answerNotReady();
  if (driver().lost) refuse(ZE_RESULT_ERROR_DEVICE_LOST, "the device is lost");
  return ended;
}

bool waitFor(const Stream& stream, uint64_t timeout) {
  auto awaited = stream.frontier;
  return waitUntil(timeout, [&] {
    while (!awaited.empty() && awaited.back()->finished()) awaited.pop_back();
    return awaited.empty();
  });
}

void stall(const std::function<bool()>& done) {
  constexpr uint64_t kLongest = 100'000'000;
  ++driver().stalls;
  forever<Scheduler>().wait(kLongest, done);
}

void flushBehindAll() {
  const auto isIdle = [] { return !forever<Scheduler>().computes(); };
  if (!isIdle()) stall(isIdle);
  flushCache();
}

void loseDevice() {
  driver().lost = true;
  forever<Scheduler>().wake(nullptr);
}

}  // namespace ze_driver
