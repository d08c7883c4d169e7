#include "core/queue/exit.hpp"

#include <chrono>
#include <cstdlib>

#include "base/os/main_thread.hpp"
#include "core/backend.hpp"
#include "core/queue/host_task.hpp"
#include "core/threading/event_callbacks.hpp"
#include "core/threading/fork.hpp"
#include "core/threading/patience.hpp"

namespace urchin {
namespace {

constinit std::atomic<bool> handlerIsRegistered = false;
/// Set even if there was no memory to register the handler.
constinit std::atomic<bool> hasNewWork = false;
/// Set once work has outlasted the patience, which is spent only once in a process.
constinit std::atomic<bool> hasGivenUp = false;

void finishWorkOf(Context& context) {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  QueueSet& queues = context.queues();
  // This also unlists the queues, so that a later command registers the handler again.
  (void)queues.gatherWork();
  size_t unfinished = queues.work().countUnfinished();
  int timesHeld = 0;
  // Seen twice, so that it is not just the moment between two commands.
  const auto isHeld = [&] { return timesHeld >= 2; };
  const auto await = [&](const Fences& fences, bool areReleased) {
    return std::ranges::all_of(fences, [&](const auto& fence) {
      const auto patience = hasGivenUp ? 100ms : std::chrono::milliseconds(kPatience);
      auto deadline = Clock::now() + patience;
      return awaitPatiently(fence, 25ms, [&] {
        timesHeld = Context::isHeldByApplication() ? timesHeld + 1 : 0;
        if (Clock::now() < deadline) return !isHeld();
        deadline = Clock::now() + patience;
        const size_t before = std::exchange(unfinished, queues.work().countUnfinished());
        return unfinished < before || context.mustOutwaitWork(areReleased);
      });
    });
  };
  const bool hasEnded = await(queues.leftovers(), true) &&
                        (hasGivenUp || await(queues.fenceAll().valueOr({}), false));
  if (!hasEnded && !isHeld() && !hasGivenUp.exchange(true)) {
    UR_LOG(adapterLog, Warning,
           "the process goes on exiting with work pending, since no command has ended for {} s; "
           "stop endless kernels and signal awaited events before main returns",
           kPatience.count());
  }
  if (hasEnded && !hasGivenUp) queues.drain();
  context.allocationEvents().dropFinished();
  queues.dropFinished();
}

void finishWork() noexcept try {
  // A handler that is registered during the exit runs next, so later work is finished too.
  hasNewWork = false;
  handlerIsRegistered = false;
  const AdapterLog::Delivery delivery(adapterLog);
  if (insideDriverCallback()) return;
  takeOverFromParent();
  if (isUntouchedChild()) return;
  for (const Ref<Context>& context : Context::usable()) {
    if (&context->original() == context.get()) finishWorkOf(*context);
  }
  Context::destroyPostponed(finishWorkOf);
  HostTask::awaitThreads();
  if (!hasGivenUp) Context::awaitOwnThreads();
} catch (...) {
  // There is no memory to list the work.
}

}  // namespace

void finishWorkAtExit() noexcept {
  finishWorkAsMainThreadEnds();
  if (handlerIsRegistered || handlerIsRegistered.exchange(true)) return;
  hasNewWork = true;
  handlerIsRegistered = std::atexit(finishWork) == 0;
}

void finishWorkAsMainThreadEnds() noexcept { callAsMainThreadEnds<finishNewWork>(); }

void finishNewWork() noexcept {
  if (hasNewWork) finishWork();
}

}  // namespace urchin
