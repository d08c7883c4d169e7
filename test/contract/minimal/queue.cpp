// Queues, events and fences. Each command runs inside its call, so every event and fence that
// exists is complete. With a real driver, most of an adapter's work is to make these asynchronous;
// core/streams does that for a driver that has in-order streams.
#include <cstring>

#include "base/on_exit.hpp"
#include "minimal/backend.hpp"

namespace urchin {

Status Queue::createNative(Context& context, Device& device, ur_queue_flags_t flags,
                           const ur_queue_properties_t*, Ref<Queue>& made) {
  made = make<Queue>(context, device, flags);
  return {};
}

Status Queue::submit(Submission& submission, const std::function<void()>& work) {
  // The event comes first, so that a command does not run if there is no memory for it.
  Ref<Event> event =
      submission.wantsEvent ? Event::create(*this, submission.command) : Ref<Event>();
  const bool isTimed = event && (flags() & UR_QUEUE_FLAG_PROFILING_ENABLE);
  const Progress::Ticket ticket = progress().begin(inOrder());
  // An asynchronous queue would leave out `noteDone`. It would give the event the ticket, keep
  // `submission.reach` for `handOver`, and call `noteNewWork`.
  const OnExit count([&] {
    progress().end();
    noteDone(ticket);
  });
  // The events in `submission.waits` are complete already.
  if (isTimed) UR_TRY(device().timestamps(&event->start_, nullptr));
  work();
  if (isTimed) UR_TRY(device().timestamps(&event->end_, nullptr));
  submission.event = std::move(event);
  return {};
}

char* Queue::bytesAt(const Address& address) {
  return address.buffer ? address.buffer->bytes_ + address.offset
                        : static_cast<char*>(address.pointer());
}

Status Queue::marker(Submission& submission) {
  return submit(submission, [] {});
}

Status Queue::barrier(Submission& submission) { return marker(submission); }
Status Queue::markerBehind(const Fence*, Submission& submission, bool) {
  return marker(submission);
}
Status Queue::prefetch(const Prefetch&, Submission& submission) { return marker(submission); }
Status Queue::advise(const Advice&, Submission& submission) { return marker(submission); }

Status Queue::launch(const Launch& launch, Submission& submission) {
  const KeptArgument& out = launch.kernel->lockedArguments()[0];
  if (!out.isSet) return fail(UR_RESULT_ERROR_INVALID_KERNEL_ARGS, "argument 0 has not been set");
  auto* values = static_cast<uint32_t*>(const_cast<void*>(out.argument.data));
  const size_t first = launch.range.offset[0];
  return submit(submission, [&] {
    for (size_t id = first; id < first + launch.range.global[0]; ++id)
      values[id] = static_cast<uint32_t>(id);
  });
}

Status Queue::copy(const Copy& copy, Submission& submission) {
  return submit(submission,
                [&] { std::memmove(bytesAt(copy.to), bytesAt(copy.from), copy.bytes); });
}

Status Queue::copyRect(const RectCopy& copy, Submission& submission) {
  const auto row = [](const Pitched& end, size_t y, size_t z) {
    return bytesAt(end.base) + end.origin.x + (end.origin.y + y) * end.rowPitch +
           (end.origin.z + z) * end.slicePitch;
  };
  return submit(submission, [&] {
    for (size_t z = 0; z < copy.region.depth; ++z) {
      for (size_t y = 0; y < copy.region.height; ++y)
        std::memmove(row(copy.to, y, z), row(copy.from, y, z), copy.region.width);
    }
  });
}

// The shared code then makes a copy of each row.
bool Queue::canCopyRows() { return false; }

bool Queue::canFill(const Fill&) { return true; }

Status Queue::fill(const Fill& fill, Submission& submission) {
  return submit(submission, [&] {
    for (size_t at = 0; at < fill.bytes; at += fill.pattern.size())
      fill.pattern.copy(bytesAt(fill.to + at), fill.pattern.size());
  });
}

Status Queue::map(Mem& buffer, ur_map_flags_t, size_t offset, size_t, void*& mapped,
                  Submission& submission) {
  UR_TRY(marker(submission));
  mapped = bytesAt({buffer, offset});
  return {};
}

Status Queue::unmap(Mem&, void*, Submission& submission) { return marker(submission); }

Status Queue::runOnHost(std::unique_ptr<HostTask> task, Submission& submission) {
  return submit(submission, [&] { runNotice(task.release()); });
}

Status Queue::describe(ur_queue_info_t name, const Reply<ur_queue_info_t>& reply) {
  if (name != UR_QUEUE_INFO_EMPTY) return reply.unsupported();
  return reply.with<UR_QUEUE_INFO_EMPTY>(progress().isIdle());
}

// No command is pending once its call has returned.
Status Queue::flush() { return {}; }
Status Queue::drain() { return {}; }
Status Queue::handOver(PendingWork&) { return {}; }
bool Queue::isHandedOver() { return true; }
Result<std::shared_ptr<Fence>> Queue::fence() { return std::make_shared<Fence>(); }
Result<std::shared_ptr<Fence>> Queue::fenceSince(Epoch) { return fence(); }
Result<std::shared_ptr<Fence>> Queue::fenceNativeWork() { return std::shared_ptr<Fence>(); }

bool Fence::done() const noexcept { return true; }
bool Fence::hasEnded() const noexcept { return true; }
void Fence::wait() const {}
Status Fence::tryWait() const { return {}; }

Status Event::waitNative(Handles<Event>) { return {}; }
Result<ur_event_status_t> Event::nativeStatus() { return UR_EVENT_STATUS_COMPLETE; }

Result<uint64_t> Event::nativeTime(ur_profiling_info_t name) {
  if (end_ == 0)
    return fail(UR_RESULT_ERROR_PROFILING_INFO_NOT_AVAILABLE, "the command was not timed");
  return name <= UR_PROFILING_INFO_COMMAND_START ? start_ : end_;
}

Status Event::notifyAt(ur_execution_info_t, Notice* notice) {
  runNotice(notice);
  return {};
}

}  // namespace urchin
