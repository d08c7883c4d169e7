#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "core/object/object.hpp"
#include "core/queue/progress.hpp"

namespace urchin {

/// An event that the host completes, by calling `open` once.
struct Gate {
  Ref<Event> event;
  std::function<void(bool hasFailed)> open;
};

class EventBase : public Object<Event, ur_event_handle_t> {
 public:
  EventBase(Queue& queue, ur_command_t command);
  /// For an imported event that belongs to no queue.
  EventBase(Context& context, ur_command_t command);
  ~EventBase();

  /// These two take an event's storage from its queue, and give it back.
  static Ref<Event> create(Queue& queue, ur_command_t command);
  void destroy();

  Queue* queue() const { return queue_.get(); }
  Context& context() const;
  ur_command_t command() const { return command_; }
  /// Whether it stands for something other than a command that was enqueued through us.
  bool isImported() const { return !queue_ || imported_; }

  /// An event of a recorded command. It is whichever real one it last stood for, and complete
  /// while there is none.
  static Ref<Event> standIn(Context& context, ur_command_t command);
  bool isStandIn() const { return standIn_ != nullptr; }
  void standFor(Event* real);
  /// Null for a stand-in that has none yet.
  Ref<Event> real();

  /// An adapter hides this unless its commands can wait for events of any context.
  static Result<Gate> makeGate(Context&, ur_command_t) {
    return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE, "the host cannot complete an event");
  }

  void setCommand(ur_command_t command) { command_ = command; }
  void setTicket(Progress::Ticket ticket) { ticket_ = ticket; }

  /// For a command of several steps: profiling starts with the first.
  void startWith(Event& first);
  /// For a timestamp, all of whose times are another event's.
  void takeTimesFrom(Ref<Event> other) { first_ = std::move(other); }

  /// Makes sure that the command will run without anyone waiting on its queue.
  Status flush();

  /// An adapter hides this if the host may not yet see what a complete command wrote.
  static bool isSettledWhenComplete() { return true; }
  bool isKnownDone() const { return done_; }
  /// Unlike `status`, it does not flush the queue.
  bool askIfComplete();
  static Status wait(Handles<Event> events);
  Result<ur_event_status_t> status();
  Status query(ur_event_info_t name, const Reply<ur_event_info_t>& reply);
  Status queryProfiling(ur_profiling_info_t name, const Reply<ur_profiling_info_t>& reply);
  Status addCallback(ur_execution_info_t status, ur_event_callback_t function, void* data);

 protected:
  bool imported_ = false;

 private:
  struct StandIn {
    std::mutex mutex;
    Ref<Event> real;
  };

  void noteDone();

  Ref<Queue> queue_;
  Ref<Context> context_;
  Ref<Event> first_;
  std::unique_ptr<StandIn> standIn_;
  Progress::Ticket ticket_;
  ur_command_t command_;
  std::atomic<bool> flushed_ = false;
  std::atomic<bool> done_ = false;
  std::atomic<bool> hasCallbacks_ = false;
};

}  // namespace urchin
