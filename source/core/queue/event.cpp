#include "core/backend.hpp"
#include "core/threading/event_callbacks.hpp"
#include "core/threading/patience.hpp"

namespace urchin {

EventBase::EventBase(Queue& queue, ur_command_t command) : queue_(queue), command_(command) {}
EventBase::EventBase(Context& context, ur_command_t command)
    : context_(context), command_(command) {
  noteWorkMayAwaitHost();
}
EventBase::~EventBase() = default;

Ref<Event> EventBase::create(Queue& queue, ur_command_t command) {
  void* storage = queue.spareEvents().take();
  return Ref<Event>::adopt(new (storage ? storage : ::operator new(sizeof(Event)))
                               Event(queue, command));
}

void EventBase::destroy() {
#ifndef __SANITIZE_ADDRESS__
  if (queue_ && !quarantining.load(std::memory_order_relaxed)) [[likely]] {
    const Ref<Queue> queue = std::move(queue_);
    Event* event = &self();
    std::destroy_at(event);
    if (!queue->spareEvents().put(event)) ::operator delete(event);
    return;
  }
#endif
  Object::destroy();
}

Context& EventBase::context() const { return queue_ ? queue_->context() : *context_; }

Ref<Event> EventBase::standIn(Context& context, ur_command_t command) {
  Ref<Event> event = make<Event>(context, command);
  event->standIn_ = std::make_unique<StandIn>();
  return event;
}

void EventBase::setRealEvent(Event* real) {
  Ref<Event> other(real);
  const std::lock_guard lock(standIn_->mutex);
  std::swap(standIn_->real, other);
}

Ref<Event> EventBase::real() {
  if (!standIn_) return self();
  const std::lock_guard lock(standIn_->mutex);
  return standIn_->real;
}

void EventBase::startWith(Event& first) { first_ = first.first_ ? first.first_ : Ref(first); }

Result<Gate> EventBase::makeGate(Context&, ur_command_t) {
  return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE, "the host cannot complete an event");
}

void EventBase::takeTimesFrom(Ref<Event> other) { first_ = std::move(other); }

Status EventBase::flush() {
  if (!queue_ || flushed_ || done_) return {};
  UR_TRY(queue_->flush());
  flushed_ = true;
  return {};
}

void EventBase::noteDone() {
  if (!done_.exchange(true) && queue_) queue_->noteDone(ticket_);
}

bool EventBase::pollCompletion() {
  if (!done_ && self().nativeStatus().valueOr(UR_EVENT_STATUS_ERROR) == UR_EVENT_STATUS_COMPLETE)
    noteDone();
  return done_;
}

Status EventBase::wait(Handles<Event> events) {
  Submission all{.waits = events};
  all.resolveStandIns();
  // When `waitNative` reports a failed command, it has still waited for all the events.
  Status status = Event::waitNative(all.waits);
  if (!status.ok() && status.code() != UR_RESULT_ERROR_IN_EVENT_LIST_EXEC_STATUS) return status;
  for (Event* event : all.waits) {
    if (status.ok()) event->noteDone();
  }
  for (Event* event : events) {
    Ref<Event> behindToken;
    if (isToken(event)) [[unlikely]]
      event = (behindToken = holdEvent(event)).get();
    if (event->hasCallbacks_) runCallbacksOf(*event);
    event->context().reclaimAfterWait();
  }
  return status;
}

Result<ur_event_status_t> EventBase::status() {
  if (done_) return UR_EVENT_STATUS_COMPLETE;
  if (standIn_) {
    const Ref<Event> now = real();
    return now ? now->status() : UR_EVENT_STATUS_COMPLETE;
  }
  UR_TRY_ASSIGN(const ur_event_status_t status, self().nativeStatus());
  if (status == UR_EVENT_STATUS_COMPLETE && self().isSettledWhenComplete()) noteDone();
  // Flush, so that a program that only polls still sees the command complete.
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
  if (standIn_) {
    const Ref<Event> now = real();
    if (now) return now->queryProfiling(name, reply);
    return fail(UR_RESULT_ERROR_PROFILING_INFO_NOT_AVAILABLE,
                "the command buffer has not been enqueued");
  }
  // A timestamp has just two times: when the host queued it, and when the device reached it.
  if (command_ == UR_COMMAND_TIMESTAMP_RECORDING_EXP)
    name = name <= UR_PROFILING_INFO_COMMAND_SUBMIT ? UR_PROFILING_INFO_COMMAND_QUEUED
                                                    : UR_PROFILING_INFO_COMMAND_END;
  const bool atStart =
      name <= UR_PROFILING_INFO_COMMAND_START || command_ == UR_COMMAND_TIMESTAMP_RECORDING_EXP;
  auto time = (first_ && atStart ? *first_ : self()).nativeTime(name);
  if (time.ok()) return reply.withBytes(&*time, sizeof(uint64_t));
  if (queue_ && command_ != UR_COMMAND_TIMESTAMP_RECORDING_EXP &&
      !(queue_->flags() & UR_QUEUE_FLAG_PROFILING_ENABLE))
    return time.takeStatus().because("the queue was made without UR_QUEUE_FLAG_PROFILING_ENABLE");
  return time.takeStatus().because("the command's status is {}",
                                   nameOf(status().valueOr(UR_EVENT_STATUS_ERROR)));
}

Status EventBase::exportNative(ur_native_handle_t& handle) {
  const Ref<Event> source = real();
  if (!source)
    return fail(UR_RESULT_ERROR_INVALID_EVENT, "the command buffer has not been enqueued");
  return source->nativeHandle(handle);
}

Status EventBase::addCallback(ur_execution_info_t status, ur_event_callback_t function,
                              void* data) {
  if (!isEnumerator(status))
    return fail(UR_RESULT_ERROR_INVALID_ENUMERATION, "{} is not a status", numberIn(status));
  const Ref<Event> source = real();
  if (!source) {
    runCallback(function, self(), status, data);
    return {};
  }
  hasCallbacks_ = true;
  UR_TRY(registerCallback(self(), *source, status, function, data));
  return source->flush();
}

}  // namespace urchin
