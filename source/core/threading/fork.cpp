#include "core/threading/fork.hpp"

#include <pthread.h>

#include "core/backend.hpp"
#include "core/threading/event_callbacks.hpp"

namespace urchin {
namespace {

constinit std::atomic<bool> hasMadeContext = false;
constinit std::atomic<uint32_t> depth = 0;
constinit std::atomic<bool> lostWorkers = false;
constinit std::atomic<bool> lostAll = false;
constinit std::atomic<bool> wasInCallback = false;
constinit std::atomic<bool> isUntouched = false;
constinit std::mutex takingOver;

/// It takes no lock and calls no driver, since the child may be about to run another program.
void enterChild() noexcept {
  bool keepsAny = false;
  for (const Ref<Platform>& platform : Adapter::instance().platforms()) {
    // A driver's callback must not wait, and here it would be the only thread for good.
    if (!platform->survivesFork() || insideDriverCallback()) platform->markLostToFork();
    keepsAny = keepsAny || !platform->isLostToFork();
  }
  ++depth;
  if (insideDriverCallback()) wasInCallback = true;
  lostAll = !keepsAny;
  lostWorkers = keepsAny && hasMadeContext;
  // With no context there is nothing to take over.
  isUntouched = !keepsAny || hasMadeContext;
  std::construct_at(&takingOver);
  guardDispatchTable();
}

}  // namespace

void watchForks() { pthread_atfork(nullptr, nullptr, enterChild); }

void noteContextForForks() { hasMadeContext = true; }

uint32_t forkDepth() { return depth.load(std::memory_order_relaxed); }

bool driverLacksWorkers() { return lostWorkers; }

bool hasLostAllToFork() { return lostAll; }

bool isUntouchedChild() { return isUntouched; }

void takeOverFromParent() noexcept try {
  if (!isUntouched || lostAll) return;
  const std::lock_guard lock(takingOver);
  if (!isUntouched) return;
  for (const Ref<Context>& context : Context::usable()) context->queues().abandonUnfinished();
  isUntouched = false;
} catch (...) {
  // There is no memory to list the contexts, and the next call tries again.
}

Status refusalInChild(ForkLoss loss, Location where) {
  const char* cause =
      wasInCallback ? "and the fork was inside an event's callback. Fork on a thread of your own"
      : loss == ForkLoss::Queue
          ? "and the work that was pending in this queue never ends here. Use another queue, wait "
            "for this one before the fork"
          : "which does not survive a fork. Fork before the first use of a device";
  return Status({UR_RESULT_ERROR_DEVICE_NOT_AVAILABLE,
                 format("this process is a fork of one that had already started the {} driver, {}, "
                        "or start the child anew (in Python, with the \"spawn\" start method)",
                        adapterIdentity.title, cause),
                 where});
}

}  // namespace urchin
