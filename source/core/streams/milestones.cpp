#include "core/streams/milestones.hpp"

#include <algorithm>

namespace urchin {

void Milestones::add(Milestone milestone, RecentCommands& recent) noexcept try {
  constexpr size_t kLeastRoom = 16, kMostKept = 512;
  // A mark may call the driver as it goes, so these go after the lock.
  std::vector<Milestone> old;
  const std::lock_guard lock(lock_);
  if (milestones_.size() == milestones_.capacity()) {
    const auto counts = [forgotten = recent.forgottenCommands()](const Milestone& each) {
      return each.position.commands > forgotten && !each.mark.expired();
    };
    old.reserve(kLeastRoom + 2 * static_cast<size_t>(std::ranges::count_if(milestones_, counts)));
    old.swap(milestones_);
    // Each kept mark takes one of the driver's events, so beyond a bound every other one is let go.
    const bool thins = std::ranges::count_if(old, [](auto& each) { return !!each.kept; }) >
                       static_cast<ptrdiff_t>(kMostKept);
    bool letsGo = false;
    for (Milestone& each : old) {
      if (!counts(each)) continue;
      letsGo ^= thins && each.kept;
      milestones_.push_back({each.position, each.mark, letsGo ? nullptr : each.kept});
    }
  }
  milestones_.push_back(std::move(milestone));
} catch (...) {
  // There is no memory for a longer list.
}

std::vector<Milestones::Milestone> Milestones::takeUpTo(const RecentCommands::Position& end) {
  const auto commands = [](const Milestone& each) { return each.position.commands; };
  const std::lock_guard lock(lock_);
  std::ranges::sort(milestones_, {}, commands);
  const auto later = std::ranges::upper_bound(milestones_, end.commands, {}, commands);
  std::vector<Milestone> taken(std::move_iterator(milestones_.begin()), std::move_iterator(later));
  milestones_.erase(milestones_.begin(), later);
  return taken;
}

}  // namespace urchin
