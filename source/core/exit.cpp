#include "core/exit.hpp"

#include <unistd.h>

#include <chrono>
#include <cstdlib>

#include "core/backend.hpp"
#include "core/event_callbacks.hpp"
#include "core/fork.hpp"
#include "core/host_task.hpp"
#include "core/patience.hpp"

namespace urchin {
namespace {

constinit std::atomic<bool> handlerIsRegistered = false;
/// Set once work has outlasted the patience, which is spent only once in a process.
constinit std::atomic<bool> hasGivenUp = false;
/// Set once a kernel was left for a later destructor to stop, and once no such destructor is left.
constinit std::atomic<bool> hasLeftWorkRunning = false;
constinit std::atomic<bool> isLastChance = false;

void finishWorkOf(Context& context) {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  constexpr auto kBetweenLooks = 100ms, kBeforeLeavingWork = 1000ms;
  QueueSet& queues = context.queues();
  // This also unlists the queues, so that a later command registers the handler again.
  (void)queues.gatherWork();
  size_t unfinished = queues.work().countUnfinished();
  auto latestProgress = Clock::now();
  bool isLeftRunning = false;
  const auto await = [&](const Fences& fences, bool areReleased) {
    const auto goesOn = [&] {
      const size_t before = std::exchange(unfinished, queues.work().countUnfinished());
      if (unfinished < before) latestProgress = Clock::now();
      const auto stalled = Clock::now() - latestProgress;
      isLeftRunning = !isLastChance && (hasLeftWorkRunning || stalled > kBeforeLeavingWork) &&
                      context.canLeaveWorkRunning();
      if (isLeftRunning) return false;
      return stalled < (hasGivenUp ? kBetweenLooks : kPatience) ||
             context.mustOutwaitWork(areReleased);
    };
    return std::ranges::all_of(
        fences, [&](const auto& fence) { return awaitPatiently(fence, kBetweenLooks, goesOn); });
  };
  const bool hasEnded = await(queues.leftovers(), true) &&
                        (hasGivenUp || await(queues.fenceAll().valueOr({}), false));
  if (isLeftRunning) {
    hasLeftWorkRunning = true;
  } else if (!hasEnded && !hasGivenUp.exchange(true)) {
    UR_LOG(adapterLog, Warning,
           "the process goes on exiting with work pending, since no command has ended for {} s; "
           "stop endless kernels and complete user events before main returns",
           kPatience.count());
  }
  if (hasEnded && !hasGivenUp) queues.drain();
  context.allocationEvents().dropFinished();
  queues.dropFinished();
}

void finishWork() noexcept try {
  // A handler that is registered during the exit runs next, so later work is finished too.
  handlerIsRegistered = false;
  const AdapterLog::Delivery delivery(adapterLog);
  if (isUntouchedChild() || insideDriverCallback()) return;
  for (const Ref<Context>& context : Context::usable()) {
    if (&context->original() == context.get()) finishWorkOf(*context);
  }
  Context::destroyPostponed(finishWorkOf);
  HostTask::awaitThreads();
} catch (...) {
  // There is no memory to list the work.
}

struct FinishAtThreadExit {
  ~FinishAtThreadExit() { finishWork(); }
};

}  // namespace

void finishWorkLeftRunning() noexcept {
  if (hasLeftWorkRunning && !isLastChance.exchange(true)) finishWork();
}

void finishWorkAtExit() noexcept {
  // Exit handlers run newest first, and a driver makes static objects as late as in a kernel's
  // first run. The main thread's destructors run before all of them.
  static constinit thread_local bool threadIsKnown = false;
  if (!std::exchange(threadIsKnown, true) && gettid() == getpid()) {
    [[maybe_unused]] static thread_local const FinishAtThreadExit finisher;
  }
  if (!handlerIsRegistered && !handlerIsRegistered.exchange(true))
    handlerIsRegistered = std::atexit(finishWork) == 0;
}

}  // namespace urchin
