#include "core/exit.hpp"

#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <thread>

#include "core/backend.hpp"
#include "core/event_callbacks.hpp"
#include "core/fork.hpp"
#include "core/host_task.hpp"

namespace urchin {
namespace {

using Clock = std::chrono::steady_clock;

/// How long work may make no visible progress. It may be waiting for something that a later
/// destructor does, or that will never happen.
constexpr std::chrono::seconds kPatienceAtExit(10);

constinit std::atomic<bool> handlerIsRegistered = false;
/// Set once work has outlasted the patience, which is spent only once in a process.
constinit std::atomic<bool> hasGivenUp = false;

/// Returns false if the patience runs out. It starts anew whenever `isWorking()` is true.
template <class IsWorking>
bool awaitFences(const Fences& fences, IsWorking isWorking) {
  using namespace std::chrono_literals;
  const auto patience = hasGivenUp ? 100ms : kPatienceAtExit;
  auto deadline = Clock::now() + patience;
  for (const auto& fence : fences) {
    for (auto nap = 20us; !driverLacksWorkers() && !fence->hasEnded();
         nap = std::min(2 * nap, 1000us)) {
      if (Clock::now() > deadline) {
        if (!isWorking()) return false;
        deadline = Clock::now() + patience;
      }
      std::this_thread::sleep_for(nap);
    }
    // Drivers print a kernel's output in a wait, and not in a query.
    fence->wait();
  }
  return true;
}

void finishWorkOf(Context& context) {
  QueueSet& queues = context.queues();
  // This also unlists the queues, so that a later command registers the handler again.
  (void)queues.gatherWork();
  size_t unfinished = queues.work().countUnfinished();
  const auto await = [&](const Fences& fences, bool areReleased) {
    return awaitFences(fences, [&] {
      const size_t before = std::exchange(unfinished, queues.work().countUnfinished());
      return unfinished < before || context.mustOutwaitWork(areReleased);
    });
  };
  const bool hasEnded = await(queues.leftovers(), true) &&
                        (hasGivenUp || await(queues.fenceAll().valueOr({}), false));
  if (!hasEnded && !hasGivenUp.exchange(true)) {
    UR_LOG(adapterLog, Warning,
           "the process goes on exiting with work pending, since no command has ended for {} s; "
           "stop endless kernels and complete user events before main returns",
           kPatienceAtExit.count());
  }
  if (!hasGivenUp) queues.drain();
  context.allocationEvents().dropFinished();
  queues.dropFinished();
}

void finishWork() noexcept try {
  // A handler that is registered during the exit runs next, so later work is finished too.
  handlerIsRegistered = false;
  const AdapterLog::Delivery delivery(adapterLog);
  if (isForkedChild() || insideDriverCallback()) return;
  for (const Ref<Context>& context : Registration<Context>::living()) {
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
