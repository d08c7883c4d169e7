#include "core/threading/patience.hpp"

#include <thread>

#include "base/os/own_thread.hpp"
#include "core/backend.hpp"
#include "core/threading/fork.hpp"

namespace urchin {
namespace {

constinit std::atomic<bool> workMayAwaitHost = false;

/// Starts a thread that blocks on the fence. A driver that lost its workers in a fork runs the
/// commands on that thread.
bool startWaiter(const std::shared_ptr<Fence>& fence) {
  using Held = std::shared_ptr<Fence>;
  auto held = std::make_unique<Held>(fence);
  const auto body = [](void* given) -> void* {
    const std::unique_ptr<Held> own(static_cast<Held*>(given));
    (*own)->wait();
    return nullptr;
  };
  if (!startThread("urchin-wait", body, held.get()).ok()) return false;
  [[maybe_unused]] const Held* ownedByThread = held.release();
  return true;
}

}  // namespace

bool mayWorkAwaitHost() { return workMayAwaitHost; }

void noteWorkMayAwaitHost() { workMayAwaitHost = true; }

bool waitWhile(const std::shared_ptr<Fence>& fence, std::chrono::milliseconds interval,
               const std::function<bool()>& shouldKeepWaiting) {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  const bool canPoll = !driverLacksWorkers() || fence->hasEnded() || startWaiter(fence);
  auto deadline = Clock::now() + interval;
  for (auto nap = 20us; canPoll && !fence->hasEnded(); nap = std::min(2 * nap, 1000us)) {
    if (Clock::now() > deadline) {
      if (!shouldKeepWaiting()) return false;
      deadline = Clock::now() + interval;
    }
    std::this_thread::sleep_for(nap);
  }
  // Wait even though the fence has ended: drivers flush a kernel's printf output only in a wait.
  fence->wait();
  return true;
}

}  // namespace urchin
