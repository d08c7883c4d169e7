#include "core/streams/recent_commands.hpp"

#include "core/backend.hpp"

namespace urchin {
namespace {

/// A free waits only for commands among this many of the latest mentions.
constexpr size_t kNearMentions = 32;
/// A hand-over costs one event in the stream, so a queue starts one itself only at this many
/// mentions.
constexpr size_t kWorthHandingOver = 2048;
/// The list grows this long only if hand-overs keep failing. Where a hand-over could break the
/// application's stream capture, the limit is below `kWorthHandingOver`, so the queue starts none.
constexpr size_t kMostMentions =
    Stream::kCanBeCaptured ? kWorthHandingOver / 2 : 16 * kWorthHandingOver;

}  // namespace

RecentCommands::RecentCommands() : mentions_(kNearMentions), room_(mentions_.size()) {}

RecentCommands::Summary RecentCommands::summary() {
  const std::lock_guard lock(lock_);
  const size_t first = countBefore(forgotten_.mentions);
  const size_t near = std::max(countBefore(distantEnd_), count_ - std::min(count_, kNearMentions));
  return {.mentions = {mentions_.data() + first, mentions_.data() + count_},
          .distant = std::max(near, first) - first,
          .start = forgotten_,
          .end = end(),
          .openEnded = openEnded_};
}

[[gnu::noinline]] void RecentCommands::addPossible(const MemoryReach& reach, Epoch epoch) noexcept {
  reach.forEachPossibleAddress([&](uintptr_t address) { add({address, epoch}); });
}

[[gnu::noinline]] void RecentCommands::makeRoom() noexcept {
  const auto drop = [&](size_t first) {
    std::copy(mentions_.data() + first, mentions_.data() + count_, mentions_.data());
    count_ -= first;
    dropped_ += first;
  };
  // A command that can reach anything stands for all the mentions before it.
  if (reachingCommand_ == commands_) return drop(count_);
  if (const size_t forgotten = countBefore(forgotten_.mentions)) drop(forgotten);
  if (count_ >= kWorthHandingOver) needsHandOver_ = true;
  if (count_ <= room_ / 2) return;
  try {
    if (room_ < kMostMentions) mentions_.resize(2 * room_);
  } catch (...) {
    // There is no memory for a longer list.
  }
  // If the list could not grow, drop the mentions and count the command as reaching anything.
  if (std::exchange(room_, mentions_.size()) < mentions_.size()) return;
  noteReaching();
  drop(count_);
}

}  // namespace urchin
