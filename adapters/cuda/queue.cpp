#include "cuda/submit.hpp"

namespace urchin {
namespace {

/// The native command whose function this thread is in.
struct NativeCommand {
  const Queue* queue = nullptr;
  CUstream stream = nullptr;
};
constinit thread_local NativeCommand nativeCommand;

Status noWork(CUstream) { return {}; }

}  // namespace

Queue::Queue(Context& context, Device& device, ur_queue_flags_t flags)
    : QueueBase(context, device, flags, !(flags & UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE)),
      streams_(device, flags, inOrder()) {}

Queue::~Queue() try {
  if (!progress().isIdle()) leaveWorkBehind();
} catch (...) {
  // There is no memory to keep track of its work.
  return;
}

Status Queue::release() {
  if (references() == 1 && std::exchange(borrowed_, false)) {
    // What the application itself has enqueued there is its own affair.
    if (!progress().ownCommandsDone()) leaveWorkBehind();
    streams_.giveBack();
  }
  return QueueBase::release();
}

Result<bool> Queue::isEmpty() {
  CU_ENTER(device());
  const Progress::Ticket all = progress().all();
  UR_TRY_ASSIGN(const bool empty, streams_.isEmpty());
  if (empty) progress().noteDone(all);
  return empty;
}

void Queue::leaveWorkBehind() {
  if (isEmpty().valueOr(false)) return;
  auto rest = fence();
  if (!rest.ok()) {
    (void)drain();
  } else if (!(*rest)->done()) {
    context().queues().addLeftover(*rest);
  }
}

Status Queue::create(Context& context, Device& device, const ur_queue_properties_t* properties,
                     Ref<Queue>& queue) {
  UR_TRY(context.require(device));
  Context::destroyPostponed();
  context.queues().hasLeftovers();
  const ur_queue_flags_t flags = properties ? properties->flags : 0;
  if (flags & (UR_QUEUE_FLAG_ON_DEVICE | UR_QUEUE_FLAG_ON_DEVICE_DEFAULT)) {
    return fail(UR_RESULT_ERROR_INVALID_QUEUE_PROPERTIES,
                "the flags are {}, and CUDA has no queues on the device",
                namesOf<ur_queue_flag_t>(flags));
  }
  device.warnIfNoImage();
  // A GPU that cannot be opened is refused here, and the thread can go on with CUDA's own calls.
  CU_ENTER(device);
  queue = make<Queue>(context, device, flags);
  return {};
}

Status Queue::adopt(ur_native_handle_t handle, Context& context, Device* given,
                    const ur_queue_native_properties_t* properties, Ref<Queue>& queue) {
  auto* stream = reinterpret_cast<CUstream>(handle);
  Device* device = given ? given : &context.devices()[0];
  // Each context has its own default streams, under the same handles.
  const bool isDefault = !stream || stream == CU_STREAM_LEGACY || stream == CU_STREAM_PER_THREAD;
  if (!isDefault) {
    CUcontext owner = nullptr;
    UR_TRY(CU_CALL(cuStreamGetCtx, stream, &owner));
    UR_TRY_ASSIGN(device, Device::of(owner));
  }
  UR_TRY(context.require(*device));
  const auto* desc = findInChain<ur_queue_properties_t>(properties ? properties->pNext : nullptr,
                                                        UR_STRUCTURE_TYPE_QUEUE_PROPERTIES);
  queue = make<Queue>(context, *device, desc ? desc->flags & UR_QUEUE_FLAG_PROFILING_ENABLE : 0);
  queue->streams_.adopt(stream);
  queue->borrowed_ = isDefault || !ownsNative(properties);
  queue->progress().loseTrack();
  return {};
}

Status Queue::exportNative(ur_queue_native_desc_t*, ur_native_handle_t& handle) {
  if (nativeCommand.queue == this) return cu::give(nativeCommand.stream, handle);
  CU_ENTER(device());
  UR_TRY_ASSIGN(CUstream stream, streams_.expose());
  progress().loseTrack();
  // A library that is given the stream makes its objects in the current context.
  current.stay(device());
  return cu::give(stream, handle);
}

Status Queue::drain() {
  CU_ENTER(device());
  return streams_.drain();
}

Result<std::shared_ptr<Fence>> Queue::fence() {
  cu::Current current;
  Status entered = current.enter(device());
  auto fence = entered.ok() ? streams_.fence() : std::move(entered);
  if (fence.ok()) return fence;
  Status failure = fence.status();
  // Nothing runs any more, so memory can still be freed as the program unwinds.
  if (cu::isFinal(cu::resultOf(failure))) return std::make_shared<Fence>();
  return failure;
}

Status Queue::describe(ur_queue_info_t name, const Reply<ur_queue_info_t>& reply) {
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

Status Queue::begin(const Submission& submission, Pending& pending) {
  const cu::Order order = pending.order;
  if (inOrder()) {
    UR_TRY_ASSIGN(pending.lane, streams_.first());
  } else {
    cu::Lane* wish = nullptr;
    for (const Event* event : submission.waits) {
      if (event->queue() == this && event->endsItsLane()) wish = event->lane();
    }
    UR_TRY_ASSIGN(pending.lane, streams_.choose(wish));
    if (order.followsEarlier || order.holdsLater)
      pending.joined = std::make_unique<cu::Streams::Counts>();
    if (order.followsEarlier) UR_TRY(streams_.join(*pending.lane, *pending.joined));
  }
  CUstream stream = pending.lane->stream;
  for (const Event* event : submission.waits) {
    if (event->lane() != pending.lane && !event->isKnownDone()) UR_TRY(event->holdBack(stream));
  }
  if (!submission.wantsEvent) return {};
  pending.event = make<Event>(*this, submission.command);
  if (!order.alwaysTimed && !(flags() & UR_QUEUE_FLAG_PROFILING_ENABLE)) return {};
  return pending.event->startTiming(stream, order.isInstant);
}

Status Queue::end(Submission& submission, Pending& pending, Progress::Ticket ticket,
                  Status status) {
  cu::Lane* lane = pending.lane;
  // Before anything that can throw.
  const uint64_t number = lane ? ++lane->issued : 0;
  progress().end();
  if (!lane || !status.ok()) [[unlikely]]
    return status;
  if (pending.event) UR_TRY(pending.event->recordEnd(*lane, number));
  if (pending.order.holdsLater && !inOrder()) UR_TRY(streams_.raiseBarrier(*lane, *pending.joined));
  if (submission.blocking) {
    UR_TRY(CU_CALL(cuStreamSynchronize, lane->stream));
    lane->drained = number;
    progress().noteDone(ticket);
  } else if (pending.event) {
    pending.event->setTicket(ticket);
  }
  submission.event = std::move(pending.event);
  return {};
}

Status Queue::marker(Submission& submission) {
  return submit(submission, noWork,
                {.followsEarlier = submission.waits.empty(), .isInstant = true});
}

Status Queue::barrier(Submission& submission) {
  return submit(
      submission, noWork,
      {.followsEarlier = submission.waits.empty(), .holdsLater = true, .isInstant = true});
}

Status Queue::timestamp(Submission& submission) {
  return submit(
      submission, noWork,
      {.followsEarlier = submission.waits.empty(), .isInstant = true, .alwaysTimed = true});
}

Status Queue::runNative(ur_exp_enqueue_native_command_function_t function, void* data,
                        Handles<Mem> buffers, const ur_exp_enqueue_native_command_properties_t*,
                        Submission& submission) {
  return submit(submission, [&](CUstream stream) {
    for (Mem* buffer : buffers) UR_TRY(buffer->use(device(), stream, true).status());
    struct Scope {
      NativeCommand outer;
      ~Scope() { nativeCommand = outer; }
    } const scope{std::exchange(nativeCommand, {this, stream})};
    function(handleOf(this), data);
    // The function may have left another context current.
    UR_TRY_ASSIGN(CUcontext ours, device().primary());
    return CU_CALL(cuCtxSetCurrent, ours);
  });
}

bool Queue::isInNativeCommand() { return nativeCommand.queue != nullptr; }

Status Queue::launch(const Launch& launch, Submission& submission) {
  Kernel& kernel = *launch.kernel;
  Status status = submit(submission, [&](CUstream stream) {
    cu::Shot shot;
    UR_TRY(kernel.aim(device(), launch, shot));
    if (shot.usesMems) {
      UR_TRY(kernel.forEachMem(
          [&](Mem& mem, bool writes) { return mem.use(device(), stream, writes).status(); }));
    }
    return kernel.fire(device(), shot, launch, stream);
  });
  // To word this code, the SYCL runtime divides by the work-group, even where it gave none.
  if (status.code() == UR_RESULT_ERROR_INVALID_VALUE) [[unlikely]]
    return std::move(status).withCode(UR_RESULT_ERROR_ADAPTER_SPECIFIC);
  return status;
}

}  // namespace urchin
