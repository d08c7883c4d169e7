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
/// Set once the exit has waited `kPatience` in vain. A process waits that long only once.
constinit std::atomic<bool> hasGivenUp = false;

void finishWorkOf(Context& context) {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  QueueSet& queues = context.queues();
  // Gathering also takes the queues off the list of those with new work, so that a later command
  // registers the exit handler again.
  (void)queues.gatherWork();
  size_t unfinished = queues.work().countUnfinished();
  int timesBlocked = 0;
  // The state must be seen twice in a row, or it may be just the gap between two commands.
  const auto isBlockedOnApplication = [&] { return timesBlocked >= 2; };
  const auto await = [&](const Fences& fences, bool areReleased) {
    return std::ranges::all_of(fences, [&](const auto& fence) {
      const auto patience = hasGivenUp ? 100ms : std::chrono::milliseconds(kPatience);
      auto deadline = Clock::now() + patience;
      return waitWhile(fence, 25ms, [&] {
        timesBlocked = Context::isBlockedByApplication() ? timesBlocked + 1 : 0;
        if (Clock::now() < deadline) return !isBlockedOnApplication();
        deadline = Clock::now() + patience;
        const size_t before = std::exchange(unfinished, queues.work().countUnfinished());
        return unfinished < before || context.mustKeepWaitingAtExit(areReleased);
      });
    });
  };
  const bool hasEnded = await(queues.releasedQueueFences(), true) &&
                        (hasGivenUp || await(queues.fenceAll().valueOr({}), false));
  if (!hasEnded && !isBlockedOnApplication() && !hasGivenUp.exchange(true)) {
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
  if (isChildBeforeTakeover()) return;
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
