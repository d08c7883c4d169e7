// Remembers the marks in a stream that let freed memory be reused early.
#pragma once

#include "core/streams/parts.hpp"
#include "core/streams/recent_commands.hpp"

namespace urchin {

/// A milestone is a mark through which the application can learn that some of a stream's
/// `RecentCommands` have ended: the mark of an event, or one that another stream waits for. Once it
/// is reached, the commands before it no longer delay the reuse of memory, whatever follows them.
class Milestones {
 public:
  struct Milestone {
    RecentCommands::Position position;
    std::weak_ptr<Mark> mark;
    /// Set if another stream waits for the mark, so that the mark outlives its event.
    MarkPtr kept;
  };

  /// Adds a milestone, and owns its mark if `keeps`. If memory runs out, the milestone is dropped,
  /// and its commands stay pending until a later one.
  void add(const RecentCommands::Position& position, const MarkPtr& mark, bool keeps,
           RecentCommands& recent) noexcept;
  /// Removes and returns the milestones up to a position, in the stream's order.
  std::vector<Milestone> takeUpTo(const RecentCommands::Position& end);

 private:
  /// An expired entry to overwrite, or a new one. Null if the vector would have to grow.
  Milestone* findOrAddEntry();
  void makeRoom(uint64_t forgotten, std::vector<MarkPtr>& toRelease);

  SpinLock lock_;
  /// The milestones, unsorted.
  std::vector<Milestone> milestones_;
};

}  // namespace urchin
