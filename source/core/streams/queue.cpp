#include "core/streams/submit.hpp"

namespace urchin {
namespace {

/// The native command whose function this thread is in.
struct NativeCommand {
  const StreamQueue* queue = nullptr;
  Stream* stream = nullptr;
};
constinit thread_local NativeCommand nativeCommand;

Status noWork(CommandEncoder&) { return {}; }

}  // namespace

StreamQueue::StreamQueue(Context& context, Device& device, ur_queue_flags_t flags)
    : QueueBase(context, device, flags, !(flags & UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE)),
      lanes_(self(), inOrder() ? 1 : Stream::kMaxStreamsPerQueue) {}

StreamQueue::~StreamQueue() {
  if (!progress().isIdle()) handWorkToContext();
}

Status StreamQueue::checkFlags(ur_queue_flags_t flags) {
  if (!(flags & (UR_QUEUE_FLAG_ON_DEVICE | UR_QUEUE_FLAG_ON_DEVICE_DEFAULT))) return {};
  return fail(UR_RESULT_ERROR_INVALID_QUEUE_PROPERTIES,
              "the flags are {}, and {} has no queues on the device",
              namesOf<ur_queue_flag_t>(flags), adapterIdentity.title);
}

Status StreamQueue::runNow(Context& context, Device& device,
                           const std::function<Status(CommandEncoder&)>& work) {
  const Ref<Queue> queue = make<Queue>(context, device, 0U);
  Submission submission{UR_COMMAND_USM_MEMCPY, {}, false, true};
  // Wait after a failure too, because the caller is about to free the memory that the work uses.
  OnExit wait([&] { queue->drainQuietly(); });
  UR_TRY(queue->submit(submission, std::cref(work)));
  wait.cancel();
  return {};
}

ur_queue_flags_t StreamQueue::flagsForAdopted(const ur_queue_native_properties_t* properties) {
  const auto* given = findInChain<ur_queue_properties_t>(properties ? properties->pNext : nullptr,
                                                         UR_STRUCTURE_TYPE_QUEUE_PROPERTIES);
  return given ? given->flags & UR_QUEUE_FLAG_PROFILING_ENABLE : 0;
}

void StreamQueue::adoptStream(std::shared_ptr<Stream> stream, bool borrowed) {
  lanes_.adopt(std::move(stream));
  borrowed_ = borrowed;
  markExposed(Stream::kFencesNativeWork);
}

Stream* StreamQueue::streamOfNativeCommand() const {
  return nativeCommand.queue == this ? nativeCommand.stream : nullptr;
}

Result<Stream*> StreamQueue::expose() {
  markExposed(Stream::kFencesNativeWork);
  return lanes_.expose();
}

Status StreamQueue::release() {
  if (references() == 1 && std::exchange(borrowed_, false)) {
    // Only our own commands need tracking, not those that the application enqueued natively.
    if (!progress().ownCommandsDone()) handWorkToContext();
    lanes_.forgetAdoptedStream();
  }
  return QueueBase::release();
}

Result<bool> StreamQueue::isEmpty() {
  Device::Scope scope;
  UR_TRY(scope.enter(device()));
  const Progress::Ticket all = progress().all();
  UR_TRY_ASSIGN(const bool empty, lanes_.isEmpty());
  if (empty) progress().noteDone(all);
  return empty;
}

void StreamQueue::handWorkToContext() noexcept {
  try {
    if (isEmpty().valueOr(false)) return;
    PendingWork& work = context().queues().work();
    if (auto rest = fence(); rest.ok() && handOver(work).ok()) {
      if ((*rest)->done()) return;
      if (!progress().isTracked() && Stream::kFencesNativeWork) {
        // `PendingWork` gets a copy of the fence, made before the fence takes hold of the streams.
        work.add(std::make_shared<Fence>(**rest), {}, now());
      }
      lanes_.keepStreamsAliveIn(**rest);
      return context().queues().addReleasedQueueFence(*rest);
    }
  } catch (...) {
    // There is no memory to keep track of the work, and waiting for it needs none.
  }
  drainQuietly();
}

Status StreamQueue::drain() {
  Device::Scope scope;
  UR_TRY(scope.enter(device()));
  return lanes_.drain();
}

Result<std::shared_ptr<Fence>> StreamQueue::fenceSince(Epoch epoch) {
  Device::Scope scope;
  Status entered = scope.enter(device());
  auto fence = entered.ok() ? lanes_.fence(epoch) : std::move(entered);
  if (fence.ok()) return fence;
  Status failure = fence.takeStatus();
  // The device is gone, so an empty fence lets the program free its memory as it unwinds.
  if (isDeviceGone(failure)) return std::make_shared<Fence>();
  return failure;
}

Result<std::shared_ptr<Fence>> StreamQueue::fenceNativeWork() {
  return isEmpty().valueOr(false) ? std::shared_ptr<Fence>() : sharedFence();
}

Status StreamQueue::handOver(PendingWork& work) {
  Device::Scope scope;
  Status status = scope.enter(device());
  if (status.ok()) status = lanes_.handOver(work);
  return isDeviceGone(status) ? Status() : std::move(status);
}

Status StreamQueue::describe(ur_queue_info_t name, const Reply<ur_queue_info_t>& reply) {
  switch (name) {
    case UR_QUEUE_INFO_EMPTY: {
      UR_TRY_ASSIGN(const bool empty, isEmpty());
      return reply.with<UR_QUEUE_INFO_EMPTY>(empty);
    }
    case UR_QUEUE_INFO_SIZE:
      return fail(UR_RESULT_ERROR_INVALID_QUEUE, "only a queue on the device has a size");
    case UR_QUEUE_INFO_DEVICE_DEFAULT:
      return reply.with<UR_QUEUE_INFO_DEVICE_DEFAULT>(ur_queue_handle_t{});
    default: return reply.unsupported();
  }
}

Status StreamQueue::beginCommand(const Submission& submission, CommandState& pending,
                                 CommandEncoder& encoder) {
  const Order order = pending.order;
  if (inOrder()) {
    UR_TRY_ASSIGN(pending.lane, lanes_.first());
  } else {
    Lane* preferred = nullptr;
    for (const Event* event : submission.waits) {
      if (event->queue() == &self() && event->isLastInLane()) preferred = event->lane();
    }
    UR_TRY_ASSIGN(pending.lane, lanes_.choose(preferred));
  }
  const auto isElsewhere = [&](const Event* event) {
    return event->lane() != pending.lane && !event->isKnownDone();
  };
  const bool joins = order.followsEarlier && !inOrder();
  pending.isOpenEnded = !(order.isInstant || submission.reach.isTransfer) || joins ||
                        order.followsFence || std::ranges::any_of(submission.waits, isElsewhere);
  if (pending.isOpenEnded) pending.lane->recent->beginOpenEnded();
  if (joins) UR_TRY(lanes_.join(*pending.lane, pending.joined));
  encoder.enter(*pending.lane->stream);
  for (const Event* event : submission.waits) {
    if (!isElsewhere(event)) continue;
    event->noteAwaited();
    UR_TRY(encoder.follow(event->end()));
  }
  if (!submission.wantsEvent) return {};
  pending.covered = pending.lane->recent->position();
  pending.event = Event::create(self(), submission.command);
  const bool isTimed = order.alwaysTimed || (flags() & UR_QUEUE_FLAG_PROFILING_ENABLE);
  return encoder.start(isTimed ? &pending.event->timing.emplace(device()) : nullptr,
                       order.isInstant);
}

Status StreamQueue::endCommand(Submission& submission, CommandState& pending,
                               CommandEncoder& encoder, Progress::Ticket ticket, Status status) {
  Lane* lane = pending.lane;
  // Record the command before anything can throw.
  const uint64_t number = lane ? record(*lane, submission, pending.order.isInstant,
                                        pending.isOpenEnded, status.ok(), &pending.covered)
                               : 0;
  progress().end();
  // Any new fence now covers the command. Release the claims before blocking below, so that other
  // threads need not wait.
  encoder.claims().release();
  if (!lane || !status.ok()) [[unlikely]]
    return status;
  if (pending.event)
    pending.event->bindToMark(std::move(pending.end), lane, number, pending.covered);
  handOverIfFull(*lane);
  if (pending.order.holdsLater && !inOrder()) UR_TRY(lanes_.raiseBarrier(*lane, pending.joined));
  if (submission.blocking) {
    const RecentCommands::Position recorded = lane->recent->position();
    if (Status waited = lane->stream->synchronize(); !waited.ok()) [[unlikely]] {
      // The caller may now reuse the command's host memory, so the wait is worth a second try.
      (void)lane->stream->synchronize();
      return waited;
    }
    lane->drained = number;
    lane->recent->forget(recorded);
    progress().noteDone(ticket);
  } else if (pending.event) {
    pending.event->setTicket(ticket);
  }
  submission.event = std::move(pending.event);
  return {};
}

Status StreamQueue::marker(Submission& submission) {
  return submit(submission, noWork,
                {.followsEarlier = submission.waits.empty(), .isInstant = true});
}

Status StreamQueue::barrier(Submission& submission) {
  return submit(
      submission, noWork,
      {.followsEarlier = submission.waits.empty(), .holdsLater = true, .isInstant = true});
}

Status StreamQueue::markerBehind(const Fence* fence, Submission& submission, bool holdsLater) {
  return submit(
      submission,
      [&](CommandEncoder& encoder) { return fence ? fence->enqueueWaitIn(encoder) : Status(); },
      {.holdsLater = holdsLater, .isInstant = true, .followsFence = fence != nullptr});
}

Status StreamQueue::timestamp(Submission& submission) {
  return submit(
      submission, noWork,
      {.followsEarlier = submission.waits.empty(), .isInstant = true, .alwaysTimed = true});
}

Status StreamQueue::runNative(ur_exp_enqueue_native_command_function_t function, void* data,
                              Handles<Mem> buffers,
                              const ur_exp_enqueue_native_command_properties_t*,
                              Submission& submission) {
  return submit(submission, [&](CommandEncoder& encoder) {
    for (Mem* buffer : buffers) UR_TRY(buffer->migrateFor(encoder, true).takeStatus());
    struct Restorer {
      NativeCommand outer;
      ~Restorer() { nativeCommand = outer; }
    } const restorer{std::exchange(nativeCommand, {this, &encoder.stream()})};
    return encoder.runNative([&] { function(handleOf(&self()), data); });
  });
}

bool StreamQueue::isInNativeCommand() { return nativeCommand.queue != nullptr; }

}  // namespace urchin
