#include "core/threading/patience.hpp"

#include <thread>

#include "base/os/own_thread.hpp"
#include "core/backend.hpp"
#include "core/threading/fork.hpp"

namespace urchin {
namespace {

constinit std::atomic<bool> workMayAwaitHost = false;

/// Has another thread block in the driver, which then runs the commands on that thread.
bool startWaiter(const std::shared_ptr<Fence>& fence) {
  using Held = std::shared_ptr<Fence>;
  auto held = std::make_unique<Held>(fence);
  const auto body = [](void* given) -> void* {
    const std::unique_ptr<Held> own(static_cast<Held*>(given));
    (*own)->wait();
    return nullptr;
  };
  if (!startThread("urchin-wait", body, held.get()).ok()) return false;
  [[maybe_unused]] const Held* nowTheThreads = held.release();
  return true;
}

}  // namespace

bool mayWorkAwaitHost() { return workMayAwaitHost; }

void noteWorkMayAwaitHost() { workMayAwaitHost = true; }

bool awaitPatiently(const std::shared_ptr<Fence>& fence, std::chrono::milliseconds patience,
                    const std::function<bool()>& goesOn) {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  const bool canPoll = !driverLacksWorkers() || fence->hasEnded() || startWaiter(fence);
  auto deadline = Clock::now() + patience;
  for (auto nap = 20us; canPoll && !fence->hasEnded(); nap = std::min(2 * nap, 1000us)) {
    if (Clock::now() > deadline) {
      if (!goesOn()) return false;
      deadline = Clock::now() + patience;
    }
    std::this_thread::sleep_for(nap);
  }
  // Drivers print a kernel's output in a wait, and not in a query.
  fence->wait();
  return true;
}

}  // namespace urchin
