#include "core/backend.hpp"
#include "core/queue/host_task.hpp"
#include "core/threading/patience.hpp"

namespace urchin {

QueueBase::QueueBase(Context& context, Device& device, ur_queue_flags_t flags, bool inOrder)
    : context_(context),
      device_(device),
      queues_(context.queues()),
      flags_(flags),
      inOrder_(inOrder) {
  static constinit std::atomic<uint64_t> latestId = 0;
  id_ = ++latestId;
  queues_.add(*this);
}

QueueBase::~QueueBase() {
  queues_.remove(*this);
  while (void* storage = spareEvents_.take()) ::operator delete(storage);
}

Status QueueBase::create(Context& context, Device& device, const ur_queue_properties_t* properties,
                         Ref<Queue>& queue) {
  UR_TRY(context.require(device));
  // A program that never waits must still give back the driver's queues that it has released.
  Context::destroyPostponed();
  context.queues().dropFinished();
  UR_TRY(
      Queue::createNative(context, device, properties ? properties->flags : 0, properties, queue));
  device.warnIfNoBinaryForQueue();
  return {};
}

Status QueueBase::release() {
  try {
    if (references() == 1 && !progress_.isIdle()) (void)self().flush();
  } catch (...) {
    // The flush has failed, and there is no memory to say how.
  }
  return Object::release();
}

Status QueueBase::finish() {
  const Progress::Ticket all = progress_.all();
  UR_TRY(self().drain());
  noteDone(all);
  context_->reclaimAfterWait();
  return {};
}

void QueueBase::noteDone(Progress::Ticket ticket) {
  progress_.noteDone(ticket);
  self().dropFinishedCommands();
}

void QueueBase::markExposed(bool canFence) {
  progress_.loseTrack();
  noteWorkMayAwaitHost();
  if (canFence) queues_.noteExposed(exposedLink_);
}

bool QueueBase::drainQuietly() noexcept try { return self().drain().ok(); } catch (...) {
  // The driver has failed, and there is no memory to say how.
  return false;
}

Result<std::shared_ptr<Fence>> QueueBase::sharedFence() {
  const uint64_t enqueued = progress_.enqueued();
  if (const std::lock_guard lock(fenceLock_);
      progress_.isTracked() && enqueuedAtFence_ == enqueued) {
    if (auto previous = fence_.lock()) return previous;
  }
  UR_TRY_ASSIGN(auto fence, self().fence());
  const std::lock_guard lock(fenceLock_);
  fence_ = fence;
  enqueuedAtFence_ = enqueued;
  return fence;
}

Status QueueBase::runOnHost(std::unique_ptr<HostTask> task, Submission& submission) {
  UR_TRY_ASSIGN(const Gate gate, Event::makeGate(context(), submission.command));
  return HostTask::enqueueWithGate(
      std::move(task), self(), gate.event, [open = gate.open] { open(false); }, submission);
}

Status QueueBase::runNative(ur_exp_enqueue_native_command_function_t function, void* data,
                            Handles<Mem>, const ur_exp_enqueue_native_command_properties_t*,
                            Submission& submission) {
  const bool timed = submission.wantsEvent && (flags_ & UR_QUEUE_FLAG_PROFILING_ENABLE);
  Submission start{submission.command, submission.waits, timed, false};
  if (!start.waits.empty()) {
    UR_TRY(self().barrier(start));
  } else if (timed) {
    UR_TRY(self().marker(start));
  }
  function(handleOf(&self()), data);
  // This marker stands for whatever the function has enqueued.
  submission.waits = {};
  submission.reach.isUnknown = true;
  UR_TRY(self().marker(submission));
  if (timed) submission.event->startWith(*start.event);
  return {};
}

Status QueueBase::query(ur_queue_info_t name, const Reply<ur_queue_info_t>& reply) {
  switch (name) {
    case UR_QUEUE_INFO_CONTEXT: return reply.with<UR_QUEUE_INFO_CONTEXT>(handleOf(&context()));
    case UR_QUEUE_INFO_DEVICE: return reply.with<UR_QUEUE_INFO_DEVICE>(handleOf(&device()));
    case UR_QUEUE_INFO_FLAGS: return reply.with<UR_QUEUE_INFO_FLAGS>(flags_);
    case UR_QUEUE_INFO_REFERENCE_COUNT:
      return reply.with<UR_QUEUE_INFO_REFERENCE_COUNT>(references());
    case UR_QUEUE_INFO_EMPTY:
      if (progress_.isIdle()) return reply.with<UR_QUEUE_INFO_EMPTY>(true);
      [[fallthrough]];
    default: return self().describe(name, reply);
  }
}

}  // namespace urchin
