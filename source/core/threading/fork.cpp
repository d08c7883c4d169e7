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
constinit std::atomic<bool> needsTakeover = false;
constinit std::mutex takingOver;

/// The fork handler of the child. It takes no lock and calls no driver, because the child may be
/// about to call exec.
void enterChild() noexcept {
  bool anyPlatformSurvives = false;
  for (const Ref<Platform>& platform : Adapter::instance().platforms()) {
    // After a fork inside a callback, the child's only thread is one that must never wait.
    if (!platform->survivesFork() || insideDriverCallback()) platform->markLostToFork();
    anyPlatformSurvives = anyPlatformSurvives || !platform->isLostToFork();
  }
  ++depth;
  if (insideDriverCallback()) wasInCallback = true;
  lostAll = !anyPlatformSurvives;
  lostWorkers = anyPlatformSurvives && hasMadeContext;
  // With no context there is nothing to take over.
  needsTakeover = !anyPlatformSurvives || hasMadeContext;
  std::construct_at(&takingOver);
  guardDispatchTable();
}

}  // namespace

void watchForks() { pthread_atfork(nullptr, nullptr, enterChild); }

void noteContextForForks() { hasMadeContext = true; }

uint32_t forkDepth() { return depth.load(std::memory_order_relaxed); }

bool driverLacksWorkers() { return lostWorkers; }

bool hasLostAllToFork() { return lostAll; }

bool isChildBeforeTakeover() { return needsTakeover; }

void takeOverFromParent() noexcept try {
  if (!needsTakeover || lostAll) return;
  const std::lock_guard lock(takingOver);
  if (!needsTakeover) return;
  for (const Ref<Context>& context : Context::usable()) context->queues().abandonUnfinished();
  needsTakeover = false;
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
