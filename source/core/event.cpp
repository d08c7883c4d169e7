#include "core/backend.hpp"
#include "core/event_callbacks.hpp"

namespace urchin {

EventBase::EventBase(Queue& queue, ur_command_t command) : queue_(queue), command_(command) {}
EventBase::EventBase(Context& context, ur_command_t command)
    : context_(context), command_(command) {}
EventBase::~EventBase() = default;

Context& EventBase::context() const { return queue_ ? queue_->context() : *context_; }

void EventBase::startWith(Event& first) { first_ = first; }

Status EventBase::flush() {
  if (!queue_ || flushed_ || done_) return {};
  UR_TRY(queue_->flush());
  flushed_ = true;
  return {};
}

void EventBase::noteDone() {
  if (!done_.exchange(true) && queue_) queue_->progress().noteDone(ticket_);
}

Status EventBase::wait(Handles<Event> events) {
  UR_TRY(Event::waitNative(events));
  for (Event* event : events) {
    event->noteDone();
    if (event->hasCallbacks_) runCallbacksOf(*event);
  }
  return {};
}

Result<ur_event_status_t> EventBase::status() {
  if (done_) return UR_EVENT_STATUS_COMPLETE;
  UR_TRY_ASSIGN(const ur_event_status_t status, self().nativeStatus());
  if (status == UR_EVENT_STATUS_COMPLETE) noteDone();
  // Polling alone must get there.
  if (status == UR_EVENT_STATUS_QUEUED) UR_TRY(flush());
  return status;
}

Status EventBase::query(ur_event_info_t name, const Reply<ur_event_info_t>& reply) {
  switch (name) {
    case UR_EVENT_INFO_COMMAND_QUEUE:
      return reply.with<UR_EVENT_INFO_COMMAND_QUEUE>(handleOf(queue()));
    case UR_EVENT_INFO_CONTEXT: return reply.with<UR_EVENT_INFO_CONTEXT>(handleOf(&context()));
    case UR_EVENT_INFO_COMMAND_TYPE: return reply.with<UR_EVENT_INFO_COMMAND_TYPE>(command_);
    case UR_EVENT_INFO_REFERENCE_COUNT:
      return reply.with<UR_EVENT_INFO_REFERENCE_COUNT>(references());
    case UR_EVENT_INFO_COMMAND_EXECUTION_STATUS: {
      UR_TRY_ASSIGN(const ur_event_status_t now, status());
      return reply.with<UR_EVENT_INFO_COMMAND_EXECUTION_STATUS>(now);
    }
    default: return reply.unsupported();
  }
}

Status EventBase::queryProfiling(ur_profiling_info_t name,
                                 const Reply<ur_profiling_info_t>& reply) {
  if (!isEnumerator(name)) return reply.unsupported();
  const bool atStart = name <= UR_PROFILING_INFO_COMMAND_START;
  auto time = (first_ && atStart ? *first_ : self()).nativeTime(name);
  if (time.ok()) return reply.withBytes(&*time, sizeof(uint64_t));
  if (queue_ && !(queue_->flags() & UR_QUEUE_FLAG_PROFILING_ENABLE))
    return time.status().because("the queue was made without UR_QUEUE_FLAG_PROFILING_ENABLE");
  return time.status().because("the command's status is {}",
                               nameOf(status().valueOr(UR_EVENT_STATUS_ERROR)));
}

Status EventBase::addCallback(ur_execution_info_t status, ur_event_callback_t function,
                              void* data) {
  if (!isEnumerator(status))
    return fail(UR_RESULT_ERROR_INVALID_ENUMERATION, "{} is not a status", numberIn(status));
  hasCallbacks_ = true;
  UR_TRY(registerCallback(self(), status, function, data));
  return flush();
}

void EventBase::keepUntilDone(std::unique_ptr<std::string> bytes) {
  // Leaked if there can be no callback, since the driver may still read them.
  (void)addCallback(
      UR_EXECUTION_INFO_COMPLETE,
      [](ur_event_handle_t, ur_execution_info_t, void* data) {
        delete static_cast<std::string*>(data);
      },
      bytes.release());
}

}  // namespace urchin
