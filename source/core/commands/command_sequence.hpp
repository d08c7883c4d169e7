// Emulates a command that the driver lacks by a chain of simpler commands.
#pragma once

#include "core/commands/launch.hpp"

namespace urchin {

/// Enqueues commands that each wait for the one before, and that together stand for `whole`.
class CommandSequence {
 public:
  CommandSequence(Queue& queue, Submission& whole) : queue_(queue), whole_(whole) {}

  template <class Command>
  Status add(Command&& command) {
    Submission step{whole_.command, last_ ? Handles<Event>(&last_, 1) : whole_.waits, true, false};
    UR_TRY(enqueue(queue_, command, step));
    last_ = std::move(step.event);
    if (!first_) first_ = last_;
    return {};
  }

  bool any() const { return static_cast<bool>(last_); }
  Event& latest() const { return *last_; }

  /// Gives the whole command an event that spans the sequence, and waits if the command is
  /// blocking.
  Status finish() {
    if (!last_) return queue_.marker(whole_);
    if (first_.get() != last_.get()) last_->startWith(*first_);
    if (whole_.blocking) UR_TRY(Event::wait({&last_, 1}));
    if (whole_.wantsEvent) whole_.event = std::move(last_);
    return {};
  }

 private:
  Queue& queue_;
  Submission& whole_;
  Ref<Event> first_;
  Ref<Event> last_;
};

}  // namespace urchin
