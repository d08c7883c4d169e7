#include "opencl/retired_queues.hpp"

#include <chrono>
#include <deque>
#include <thread>

#include "opencl/backend.hpp"

namespace urchin::cl {
namespace {

// A worker of Intel's CPU driver still holds an out-of-order queue just after it has reported the
// last command done, and deadlocks if that hold is the last. Nothing says when it has let go.
constexpr std::chrono::seconds kLingerTime(1);
constexpr size_t kMostLingering = 256;
// Shorter, because the release of a sub-device waits for it.
constexpr std::chrono::milliseconds kLastLingerTime(200);

}  // namespace

struct Lingering {
  ~Lingering() {
    if (!queues.empty()) std::this_thread::sleep_until(queues.back().first + kLastLingerTime);
  }

  std::mutex mutex;
  std::deque<std::pair<std::chrono::steady_clock::time_point, Owned<cl_command_queue>>> queues;
};

std::shared_ptr<Lingering> makeLingering() { return std::make_shared<Lingering>(); }

RetiredQueues::RetiredQueues(const Device& device, bool inOrder)
    : lingers_(!inOrder && device.isIntelCpu()), ofSubDevice_(device.lingering()) {}

RetiredQueues::~RetiredQueues() {
  if (!lingers_ || queues_.empty()) return;
  try {
    auto& lingering = ofSubDevice_ ? *ofSubDevice_ : forever<Lingering>();
    const auto now = std::chrono::steady_clock::now();
    const std::lock_guard lock(lingering.mutex);
    for (auto& queue : queues_) lingering.queues.emplace_back(now, std::move(queue));
    // They are released with `queues_`, after the lock.
    while (lingering.queues.size() > kMostLingering ||
           now - lingering.queues.front().first > kLingerTime) {
      queues_.push_back(std::move(lingering.queues.front().second));
      lingering.queues.pop_front();
    }
  } catch (...) {
    // There is no memory to keep them.
  }
}

}  // namespace urchin::cl
