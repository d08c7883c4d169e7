#include "opencl/backend.hpp"

namespace urchin::cl {

cl_int Mark::wait() noexcept {
  if (const auto others = isComplete ? nullptr : crossings.lock())
    others->workTowards(lane, number);
  return waitAlone();
}

void Crossings::add(size_t lane, uint64_t number, MarkPtr awaited) {
  constexpr size_t kUnasked = 64;
  const std::lock_guard lock(mutex_);
  if (crossings_.size() >= 2 * kept_ + kUnasked) {
    std::erase_if(crossings_, [](auto& each) { return each.awaited->status() <= CL_COMPLETE; });
    kept_ = crossings_.size();
  }
  lanes_ = std::max({lanes_, lane + 1, awaited->queue == queue_ ? awaited->lane + 1 : 0});
  crossings_.push_back({lane, number, std::move(awaited)});
}

void Crossings::remove(uint64_t number) {
  const std::lock_guard lock(mutex_);
  while (!crossings_.empty() && crossings_.back().number == number) crossings_.pop_back();
}

void Crossings::workTowards(size_t lane, uint64_t number, size_t depth) noexcept try {
  // It bounds the stack. Further up a chain of queues, the driver's workers go on alone.
  constexpr size_t kDeepest = 64;
  std::vector<Crossing> before;
  {
    const std::lock_guard lock(mutex_);
    if (crossings_.empty() || lane >= lanes_) return;
    // By lane, the latest command that leads up to the given one.
    std::vector<uint64_t> needed(lanes_);
    needed[lane] = number;
    const auto end = std::ranges::upper_bound(crossings_, number, {}, &Crossing::number);
    for (auto crossing = end; crossing != crossings_.begin();) {
      --crossing;
      if (crossing->number > needed[crossing->lane]) continue;
      const Mark& awaited = *before.emplace_back(*crossing).awaited;
      if (awaited.queue == queue_)
        needed[awaited.lane] = std::max(needed[awaited.lane], awaited.number);
    }
    const auto isTaken = [&](const Crossing& each) { return each.number <= needed[each.lane]; };
    crossings_.erase(std::remove_if(crossings_.begin(), end, isTaken), end);
    kept_ = std::min(kept_, crossings_.size());
  }
  // Another queue's command comes just before the one that waits for it.
  std::ranges::sort(before, {}, [&](const Crossing& each) {
    const bool isOurs = each.awaited->queue == queue_;
    return std::pair(isOurs ? each.awaited->number : each.number, isOurs);
  });
  for (const Crossing& each : before) {
    Mark& awaited = *each.awaited;
    if (awaited.isComplete) continue;
    const auto others = awaited.queue != queue_ ? awaited.crossings.lock() : nullptr;
    if (others && depth < kDeepest) others->workTowards(awaited.lane, awaited.number, depth + 1);
    // The caller's own wait reports a failure.
    awaited.waitAlone();
  }
} catch (...) {
  // There is no memory to help with, and the commands end all the same.
}

}  // namespace urchin::cl
