#include "core/streams/milestones.hpp"

#include <algorithm>
#include <bit>

namespace urchin {

[[gnu::always_inline]] inline Milestones::Milestone* Milestones::findOrAddEntry() {
  // Programs mostly release an event just before or after the next command.
  for (size_t age = 1; age <= std::min<size_t>(2, milestones_.size()); ++age) {
    Milestone& earlier = milestones_[milestones_.size() - age];
    if (earlier.mark.expired()) return &earlier;
  }
  return milestones_.size() < milestones_.capacity() ? &milestones_.emplace_back() : nullptr;
}

[[gnu::flatten]] void Milestones::add(const RecentCommands::Position& position, const MarkPtr& mark,
                                      bool keeps, RecentCommands& recent) noexcept try {
  // Declared before the lock, because destroying a mark may call the driver.
  std::vector<MarkPtr> toRelease;
  const std::lock_guard lock(lock_);
  Milestone* entry = findOrAddEntry();
  if (!entry) [[unlikely]] {
    makeRoom(recent.forgottenCommands(), toRelease);
    entry = &milestones_.emplace_back();
  }
  entry->position = position;
  entry->mark = mark;
  if (keeps) entry->kept = mark;
} catch (...) {
  // There is no memory for a longer list.
}

[[gnu::noinline]] void Milestones::makeRoom(uint64_t forgotten, std::vector<MarkPtr>& toRelease) {
  constexpr size_t kLeastRoom = 16;
  // Each kept mark occupies one of the driver's events. Above this many, half of them are released.
  constexpr ptrdiff_t kMostKept = 512;
  const auto isPast = [&](const Milestone& each) {
    return each.position.commands <= forgotten || each.mark.expired();
  };
  const auto isKept = [&](const Milestone& each) { return each.kept && !isPast(each); };
  const bool thins =
      std::ssize(milestones_) > kMostKept && std::ranges::count_if(milestones_, isKept) > kMostKept;
  size_t turn = 0;
  for (Milestone& each : milestones_) {
    if (each.kept && (isPast(each) || (thins && ++turn % 2 == 0)))
      toRelease.push_back(std::move(each.kept));
  }
  std::erase_if(milestones_, isPast);
  milestones_.reserve(std::max(kLeastRoom, std::bit_ceil(2 * milestones_.size())));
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
