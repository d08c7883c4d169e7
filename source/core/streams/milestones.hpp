#pragma once

#include "core/streams/parts.hpp"
#include "core/streams/recent_commands.hpp"

namespace urchin {

/// The marks among a stream's `RecentCommands` by which the application can learn that some have
/// ended: those of its events, and those that other streams wait for. The commands before one hold
/// no memory back once it is reached, whatever follows in the stream.
class Milestones {
 public:
  struct Milestone {
    RecentCommands::Position position;
    std::weak_ptr<Mark> mark;
    /// Set if another stream waits for it, so that it counts even once its event has gone.
    MarkPtr kept;
  };

  /// Without memory for it, the commands count until a later one.
  void add(const RecentCommands::Position& position, const MarkPtr& mark, bool keeps,
           RecentCommands& recent) noexcept;
  /// Takes out those before a position, in the stream's order.
  std::vector<Milestone> takeUpTo(const RecentCommands::Position& end);

 private:
  /// An entry that can be overwritten, or null if that would take more room.
  Milestone* vacancy();
  void makeRoom(uint64_t forgotten, std::vector<MarkPtr>& unkept);

  SpinLock lock_;
  /// In no order.
  std::vector<Milestone> milestones_;
};

}  // namespace urchin
