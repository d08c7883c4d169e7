#include "opencl/backend.hpp"

namespace urchin::cl {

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

std::vector<Crossings::Step> Crossings::takeSteps(const Goal& goal) {
  std::vector<Step> steps;
  const std::lock_guard lock(mutex_);
  if (crossings_.empty() || goal.lane >= lanes_) return steps;
  // By lane, the latest command that leads up to the goal, and whether others follow it there.
  struct Need {
    uint64_t number = 0;
    bool isFollowed = false;
  };
  std::vector<Need> needed(lanes_);
  needed[goal.lane] = {goal.number, goal.mark && goal.mark->isFollowed};
  const auto isNeeded = [&](const Crossing& each) {
    return each.number <= needed[each.lane].number;
  };
  const auto end = std::ranges::upper_bound(crossings_, goal.number, {}, &Crossing::number);
  for (auto crossing = end; crossing != crossings_.begin();) {
    if (!isNeeded(*--crossing)) continue;
    const Mark& awaited = *crossing->awaited;
    const bool isOurs = awaited.queue == queue_;
    // Another queue's command comes just before the one that waits for it.
    steps.push_back({crossing->awaited, {isOurs ? awaited.number : crossing->number, isOurs}});
    if (isOurs && awaited.number > needed[awaited.lane].number)
      needed[awaited.lane] = {awaited.number, awaited.isFollowed && !goal.isWholeQueue};
  }
  for (Step& step : steps) {
    const Mark& awaited = *step.mark;
    step.isFollowed =
        awaited.queue == queue_ ? needed[awaited.lane].isFollowed : +awaited.isFollowed;
  }
  crossings_.erase(std::remove_if(crossings_.begin(), end, isNeeded), end);
  kept_ = std::min(kept_, crossings_.size());
  return steps;
}

void Crossings::workTowards(const Goal& goal) noexcept try {
  // It bounds the stack. Further up a chain of queues, the driver's workers go on alone.
  constexpr size_t kDeepest = 64;
  std::vector<Step> steps = takeSteps(goal);
  std::ranges::sort(steps, {}, &Step::place);
  for (const auto& [awaited, place, isFollowed] : steps) {
    if (awaited->isComplete) continue;
    // It fails as soon as one command that it waits for does.
    if (goal.mark && goal.mark->status() <= CL_COMPLETE) return;
    const auto others = awaited->queue != queue_ ? awaited->crossings.lock() : nullptr;
    if (others && goal.depth < kDeepest)
      others->workTowards({awaited->lane, awaited->number, awaited.get(), false, goal.depth + 1});
    // The caller's own wait reports a failure.
    isFollowed ? awaited->waitAside() : awaited->waitAlone();
  }
} catch (...) {
  // There is no memory to help with, and the commands end all the same.
}

}  // namespace urchin::cl
