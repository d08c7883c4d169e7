#include "core/streams/recent_commands.hpp"

#include "core/backend.hpp"

namespace urchin {
namespace {

/// A free waits only for commands among this many of the latest mentions.
constexpr size_t kNearMentions = 32;
/// Handing over costs an event in the stream, which this many mentions share.
constexpr size_t kWorthHandingOver = 2048;
/// The list grows this long only if handing over keeps failing. Where that could break the
/// application's capture, the list stays too short for it.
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

[[gnu::noinline]] void RecentCommands::addPossible(const Reach& reach, Epoch epoch) noexcept {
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
  if (count_ >= kWorthHandingOver) hasFilledUp_ = true;
  if (count_ <= room_ / 2) return;
  try {
    if (room_ < kMostMentions) mentions_.resize(2 * room_);
  } catch (...) {
    // There is no memory for a longer list.
  }
  if (std::exchange(room_, mentions_.size()) < mentions_.size()) return;
  noteReaching();
  drop(count_);
}

}  // namespace urchin
