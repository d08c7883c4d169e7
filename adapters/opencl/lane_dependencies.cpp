#include "opencl/backend.hpp"

namespace urchin::cl {

void LaneDependencies::add(size_t lane, uint64_t number, MarkPtr awaited) {
  constexpr size_t kSlack = 64;
  const std::lock_guard lock(mutex_);
  if (edges_.size() >= 2 * kept_ + kSlack) {
    std::erase_if(edges_, [](auto& each) { return each.awaited->status() <= CL_COMPLETE; });
    kept_ = edges_.size();
  }
  laneCount_ = std::max({laneCount_, lane + 1, awaited->queue == queue_ ? awaited->lane + 1 : 0});
  edges_.push_back({lane, number, std::move(awaited)});
}

void LaneDependencies::remove(uint64_t number) {
  const std::lock_guard lock(mutex_);
  while (!edges_.empty() && edges_.back().number == number) edges_.pop_back();
}

std::vector<LaneDependencies::Step> LaneDependencies::takeSteps(const Goal& goal) {
  std::vector<Step> steps;
  const std::lock_guard lock(mutex_);
  if (edges_.empty() || goal.lane >= laneCount_) return steps;
  // For each lane: the latest command that the goal depends on, and whether later commands follow
  // it in that lane.
  struct Need {
    uint64_t number = 0;
    bool isFollowed = false;
  };
  std::vector<Need> needed(laneCount_);
  needed[goal.lane] = {goal.number, goal.mark && goal.mark->isFollowed};
  const auto isNeeded = [&](const Edge& each) { return each.number <= needed[each.lane].number; };
  const auto end = std::ranges::upper_bound(edges_, goal.number, {}, &Edge::number);
  for (auto edge = end; edge != edges_.begin();) {
    if (!isNeeded(*--edge)) continue;
    const Mark& awaited = *edge->awaited;
    const bool isOurs = awaited.queue == queue_;
    // Another queue's command is sorted just before our command that waits for it.
    steps.push_back({edge->awaited, {isOurs ? awaited.number : edge->number, isOurs}});
    if (isOurs && awaited.number > needed[awaited.lane].number)
      needed[awaited.lane] = {awaited.number, awaited.isFollowed && !goal.isWholeQueue};
  }
  for (Step& step : steps) {
    const Mark& awaited = *step.mark;
    step.isFollowed =
        awaited.queue == queue_ ? needed[awaited.lane].isFollowed : +awaited.isFollowed;
  }
  edges_.erase(std::remove_if(edges_.begin(), end, isNeeded), end);
  kept_ = std::min(kept_, edges_.size());
  return steps;
}

void LaneDependencies::waitForPredecessors(const Goal& goal) noexcept try {
  // This bounds the recursion. Further up a chain of queues, the driver's workers go on alone.
  constexpr size_t kDeepest = 64;
  std::vector<Step> steps = takeSteps(goal);
  std::ranges::sort(steps, {}, &Step::place);
  for (const auto& [awaited, place, isFollowed] : steps) {
    if (awaited->isComplete) continue;
    // The goal may end early: a command fails as soon as any command that it waits for fails.
    if (goal.mark && goal.mark->status() <= CL_COMPLETE) return;
    const auto others = awaited->queue != queue_ ? awaited->dependencies.lock() : nullptr;
    if (others && goal.depth < kDeepest)
      others->waitForPredecessors(
          {awaited->lane, awaited->number, awaited.get(), false, goal.depth + 1});
    // The result is ignored here, because the caller's own wait reports a failure.
    isFollowed ? awaited->waitViaProxy() : awaited->waitInDriver();
  }
} catch (...) {
  // Without memory this thread cannot help, but the driver's workers still run the commands.
}

}  // namespace urchin::cl
