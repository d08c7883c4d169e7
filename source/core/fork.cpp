#include "core/fork.hpp"

#include <pthread.h>

#include <algorithm>

#include "base/undisturbed.hpp"
#include "core/backend.hpp"
#include "core/event_callbacks.hpp"
#include "core/own_thread.hpp"

namespace urchin {
namespace {

constinit std::atomic<bool> hasMadeContext = false;
constinit std::atomic<bool> lostWorkersToFork = false;
constinit std::atomic<bool> lostAnyToFork = false;
constinit std::atomic<bool> lostAllToFork = false;
/// Set before a fork, by the one thread that the child will have.
constinit thread_local bool childKeepsDrivers = false;

void judgeFork() noexcept try {
  const ThreadStateKeeper keeper;
  childKeepsDrivers = false;
  childKeepsDrivers =
      !lostAllToFork && !insideDriverCallback() && !hasStartedThread() &&
      std::ranges::any_of(Adapter::instance().platforms(),
                          [](const Ref<Platform>& each) { return each->survivesFork(); }) &&
      Platform::contextsSurviveFork();
} catch (...) {
  // There is no memory to find out, so the child is refused.
}

void enterChild() noexcept {
  for (const Ref<Platform>& platform : Adapter::instance().platforms()) {
    if (childKeepsDrivers && platform->survivesFork()) continue;
    platform->markLostToFork();
    lostAnyToFork = true;
  }
  lostWorkersToFork = childKeepsDrivers && hasMadeContext;
  if (childKeepsDrivers) return;
  lostAllToFork = true;
  closeDispatchTable();
}

}  // namespace

void watchForks() { pthread_atfork(judgeFork, nullptr, enterChild); }

void noteContextForForks() { hasMadeContext = true; }

bool isForkedChild() { return lostAllToFork; }

bool driverLacksWorkers() { return lostWorkersToFork; }

bool hasLostPlatformToFork() { return lostAnyToFork; }

Status refusalInChild(Location where) {
  const bool wasBusy =
      std::ranges::all_of(Adapter::instance().platforms(),
                          [](const Ref<Platform>& each) { return each->survivesFork(); });
  return Status(
      {UR_RESULT_ERROR_DEVICE_NOT_AVAILABLE,
       format("this process is a fork of one that had already started the {} driver, {}, or start "
              "the child anew (in Python, with the \"spawn\" start method)",
              adapterIdentity.title,
              wasBusy ? "and had work pending or had run a host task. Wait for all queues before "
                        "the fork"
                      : "which does not survive a fork. Fork before the first use of a device"),
       where});
}

}  // namespace urchin
