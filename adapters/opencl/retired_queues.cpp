#include "opencl/retired_queues.hpp"

#include <chrono>
#include <deque>

#include "opencl/backend.hpp"

namespace urchin::cl {
namespace {

// A worker of Intel's CPU driver still holds an out-of-order queue just after it has reported the
// last command done, and deadlocks if that hold is the last. Nothing says when it has let go.
constexpr std::chrono::seconds kLingerTime(1);
constexpr size_t kMostLingering = 256;

struct Lingering {
  std::mutex mutex;
  std::deque<std::pair<std::chrono::steady_clock::time_point, Owned<cl_command_queue>>> queues;
};

}  // namespace

// A queue would keep a sub-device's cores from a new partition.
RetiredQueues::RetiredQueues(const Device& device, bool inOrder)
    : lingers_(!inOrder && !device.parent() && device.isIntelCpu()) {}

RetiredQueues::~RetiredQueues() {
  if (!lingers_ || queues_.empty()) return;
  try {
    auto& lingering = forever<Lingering>();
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
