// The commands of a queue.
#include <bit>

#include "base/on_exit.hpp"
#include "core/host_task.hpp"
#include "opencl/backend.hpp"

namespace urchin {
namespace {

/// How every clEnqueue function ends, and the flag that some have.
struct Tail {
  cl_uint count;
  const cl_event* waits;
  cl_event* event;
  cl_bool blocking;
};

#define CL_ENQUEUE(function, ...) \
  [&](Tail tail) { return CL_CALL(function, __VA_ARGS__, tail.count, tail.waits, tail.event); }
#define CL_ENQUEUE_EXTENSION(function, ...)                                              \
  [&](Tail tail) {                                                                       \
    return CL_EXTENSION_CALL(extensions_, function, __VA_ARGS__, tail.count, tail.waits, \
                             tail.event);                                                \
  }

class WaitList {
 public:
  Status fill(Handles<Event> events, const Queue& consumer) {
    if (events.size() > few_.size()) many_ = std::make_unique<cl_event[]>(events.size());
    cl_event* place = many_ ? many_.get() : few_.data();
    first_ = place;
    for (Event* event : events) {
      // OpenCL leaves it to us to start the queue that another one waits for.
      if (event->queue() != &consumer) UR_TRY(event->flush());
      *place++ = event->native();
    }
    return {};
  }

  const cl_event* first() const { return first_; }

 private:
  std::array<cl_event, 8> few_;
  std::unique_ptr<cl_event[]> many_;
  const cl_event* first_ = nullptr;
};

Size3 sizesOf(const ur_rect_offset_t& origin) { return {origin.x, origin.y, origin.z}; }
Size3 sizesOf(const ur_rect_region_t& region) {
  return {region.width, region.height, region.depth};
}

[[gnu::noinline]] Status explainWaits(Status failure, Handles<Event> waits,
                                      const Context& context) {
  for (size_t i = 0; i < waits.size(); ++i) {
    if (waits[i].context().native() != context.native())
      return std::move(failure).because("event {} of the wait list is from another context", i);
  }
  return failure;
}

}  // namespace

template <class Enqueue>
[[gnu::noinline]] Status Queue::submit(Submission& submission, Enqueue enqueue,
                                       bool followsEarlier) {
  if (submission.blocking && fragile_) [[unlikely]]
    return submitAndWait(submission, enqueue, followsEarlier);
  WaitList waits;
  if (!submission.waits.empty()) UR_TRY(waits.fill(submission.waits, *this));
  Ref<Event> event =
      submission.wantsEvent ? Event::create(*this, submission.command) : Ref<Event>();
  Progress::Ticket ticket;
  Status status = [&] {
    const auto lock = guard();
    ticket = progress().begin(inOrder() || followsEarlier);
    const OnExit end([this] { progress().end(); });
    return enqueue(Tail{static_cast<cl_uint>(submission.waits.size()), waits.first(),
                        event ? event->out() : nullptr, submission.blocking});
  }();
  if (!status.ok()) [[unlikely]] {
    progress().noteDone({ticket.number, false});
    return explainWaits(std::move(status), submission.waits, context());
  }
  if (submission.blocking) {
    progress().noteDone(ticket);
  } else if (event) {
    event->setTicket(ticket);
  }
  submission.event = std::move(event);
  return {};
}

template <class Enqueue>
Status Queue::submitAndWait(Submission& submission, Enqueue enqueue, bool followsEarlier) {
  if (!submission.blocking) return submit(submission, enqueue, followsEarlier);
  Submission waited{submission.command, submission.waits, true, false};
  UR_TRY(submit(waited, enqueue, followsEarlier));
  UR_TRY(Event::wait({&waited.event, 1}));
  if (submission.wantsEvent) submission.event = std::move(waited.event);
  return {};
}

Status Queue::marker(Submission& submission) {
  return submitAndWait(submission, CL_ENQUEUE(clEnqueueMarkerWithWaitList, native()),
                       submission.waits.empty());
}

Status Queue::detour(Submission& submission, cl_command_queue other, cl::Owned<cl_event>& end,
                     const std::function<Status(const cl_event*)>& enqueue) {
  Submission start{submission.command, submission.waits, true, false};
  UR_TRY(marker(start));
  UR_TRY(flush());
  UR_TRY(enqueue(start.event->out()));
  UR_TRY(CL_CALL(clFlush, other));
  UR_TRY(submitAndWait(submission, [&](Tail tail) {
    return CL_CALL(clEnqueueMarkerWithWaitList, native(), 1, end.out(), tail.event);
  }));
  if (submission.event) submission.event->startWith(*start.event);
  return {};
}

Status Queue::timestamp(Submission& submission) {
  if (flags() & UR_QUEUE_FLAG_PROFILING_ENABLE) return marker(submission);
  {
    const std::lock_guard lock(mutex_);
    const cl_ulong order = inOrder() ? 0 : CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    if (!timer_.get()) {
      UR_TRY_ASSIGN(timer_, CL_CREATE(clCreateCommandQueue, context().native(), device().native(),
                                      CL_QUEUE_PROFILING_ENABLE | order));
    }
  }
  Ref<Event> stamp = make<Event>(*this, submission.command);
  cl::Owned<cl_event> end;
  UR_TRY(detour(submission, timer_.get(), end, [&](const cl_event* start) {
    const auto lock = guard();
    return CL_CALL(clEnqueueMarkerWithWaitList, timer_.get(), 1, start, end.out());
  }));
  // The event stays one of this queue, and takes only its times from the other.
  stamp->replaceNative(std::move(end));
  submission.event->takeTimesFrom(std::move(stamp));
  return {};
}

Status Queue::barrier(Submission& submission) {
  return submit(submission, CL_ENQUEUE(clEnqueueBarrierWithWaitList, native()),
                submission.waits.empty());
}

Status Queue::runOnHost(std::unique_ptr<HostTask> task, Submission& submission) {
  const Ref<Event> gate = make<Event>(context(), submission.command);
  UR_TRY_ASSIGN(auto user, CL_CREATE(clCreateUserEvent, context().native()));
  // The task holds only the driver's event, since it may be the last to go.
  const auto shared = std::make_shared<cl::Owned<cl_event>>();
  UR_TRY_ASSIGN(*shared, cl::Owned<cl_event>::import(user.get()));
  gate->replaceNative(std::move(user));
  const auto open = [shared] { clSetUserEventStatus(shared->get(), CL_COMPLETE); };
  return HostTask::runBehind(std::move(task), *this, gate, open, submission);
}

Status Queue::launch(const Launch& launch, Submission& submission) {
  const NdRange& range = launch.range;
  if (launch.options.hasClusters()) [[unlikely]]
    return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE, "OpenCL has no clusters of work-groups");
  if (launch.options.cooperative && range.global != range.group) [[unlikely]] {
    return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE,
                "a cooperative launch may have only 1 work-group, since OpenCL cannot promise that "
                "more run together");
  }
  // Scratch memory that a kernel uses has come as a local argument, so its size is not needed here.
  UR_TRY(launch.kernel->prepare());
  const auto call = [this, &launch](Tail tail) {
    const NdRange& range = launch.range;
    return clEnqueueNDRangeKernel(native(), launch.kernel->native(), range.dimensions,
                                  range.offset.data(), range.global.data(),
                                  range.hasGroup() ? range.group.data() : nullptr, tail.count,
                                  tail.waits, tail.event);
  };
  constexpr const char* kCall = "clEnqueueNDRangeKernel";
  if (fragile_ || !submission.waits.empty()) [[unlikely]]
    return submit(submission, [call](Tail tail) { return cl::check(call(tail), kCall); });

  // What `submit` does, without what most launches do not need.
  const auto end = [this](uint64_t number, cl_int code) {
    progress().end();
    if (code != CL_SUCCESS) [[unlikely]]
      progress().noteDone({number, false});
    return cl::check(code, kCall);
  };
  if (!submission.wantsEvent) {
    const uint64_t number = progress().beginUnwatched();
    return end(number, call({}));
  }
  Ref<Event> event = Event::create(*this, submission.command);
  const Progress::Ticket ticket = progress().begin(inOrder());
  UR_TRY(end(ticket.number, call({0, nullptr, event->out()})));
  event->setTicket(ticket);
  submission.event = std::move(event);
  return {};
}

void Queue::OpenGate::operator()(cl_event gate) const {
  // Nothing in the queue would run again, so this is worth a second try.
  if (clSetUserEventStatus(gate, CL_COMPLETE) != CL_SUCCESS)
    clSetUserEventStatus(gate, CL_COMPLETE);
  clReleaseEvent(gate);
}

std::unique_ptr<_cl_event, Queue::OpenGate> Queue::gatherLaunches(size_t count) {
  constexpr size_t kWorthwhile = 16;
  if (count < kWorthwhile || !inOrder() || !device().isIntelCpu()) return nullptr;
  // If either call fails, the launches only start sooner.
  cl_event gate = clCreateUserEvent(context().native(), nullptr);
  if (gate) clEnqueueMarkerWithWaitList(native(), 1, &gate, nullptr);
  return std::unique_ptr<_cl_event, OpenGate>(gate);
}

Status Queue::copy(const Copy& copy, Submission& submission) {
  const Address& to = copy.to;
  const Address& from = copy.from;
  if (!to.buffer && !from.buffer) {
    if (usesSvm_)
      return submit(submission, CL_ENQUEUE(clEnqueueSVMMemcpy, native(), tail.blocking,
                                           to.pointer(), from.pointer(), copy.bytes));
    return submit(submission, CL_ENQUEUE_EXTENSION(clEnqueueMemcpyINTEL, native(), tail.blocking,
                                                   to.pointer(), from.pointer(), copy.bytes));
  }
  if (!to.buffer)
    return submit(submission, CL_ENQUEUE(clEnqueueReadBuffer, native(), from.buffer->native(),
                                         tail.blocking, from.offset, copy.bytes, to.pointer()));
  // Intel's CPU driver returns from a blocking write once it has copied the source, which may be
  // before the commands that it waits for have run, and before they have written that source.
  if (!from.buffer)
    return submitAndWait(
        submission, CL_ENQUEUE(clEnqueueWriteBuffer, native(), to.buffer->native(), tail.blocking,
                               to.offset, copy.bytes, from.pointer()));
  return submit(submission, CL_ENQUEUE(clEnqueueCopyBuffer, native(), from.buffer->native(),
                                       to.buffer->native(), from.offset, to.offset, copy.bytes));
}

bool Queue::canCopyRows() const {
  // A CPU's USM is ordinary memory, which a host function in the queue can copy. SVM may need
  // mapping.
  return !usesSvm_ && device().get<UR_DEVICE_INFO_TYPE>() == UR_DEVICE_TYPE_CPU &&
         (device().get<UR_DEVICE_INFO_EXECUTION_CAPABILITIES>() &
          UR_DEVICE_EXEC_CAPABILITY_FLAG_NATIVE_KERNEL);
}

Status Queue::copyRows(const RowCopy& rows, Submission& submission) {
  const auto copy = [](void* arguments) {
    RowCopy work{};
    std::memcpy(static_cast<void*>(&work), arguments, sizeof work);
    for (size_t row = 0; row < work.height; ++row)
      std::memmove(work.target(row), work.source(row), work.width);
  };
  RowCopy arguments = rows;
  return submitAndWait(submission, CL_ENQUEUE(clEnqueueNativeKernel, native(), copy, &arguments,
                                              sizeof arguments, 0, nullptr, nullptr));
}

Status Queue::copyRect(const RectCopy& copy, Submission& submission) {
  const Pitched& to = copy.to;
  const Pitched& from = copy.from;
  const Size3 toOrigin = sizesOf(to.origin);
  const Size3 fromOrigin = sizesOf(from.origin);
  const Size3 region = sizesOf(copy.region);
  if (!to.base.buffer) {
    return submit(
        submission,
        CL_ENQUEUE(clEnqueueReadBufferRect, native(), from.base.buffer->native(), tail.blocking,
                   fromOrigin.data(), toOrigin.data(), region.data(), from.rowPitch,
                   from.slicePitch, to.rowPitch, to.slicePitch, to.base.pointer()));
  }
  if (!from.base.buffer) {
    return submitAndWait(
        submission,
        CL_ENQUEUE(clEnqueueWriteBufferRect, native(), to.base.buffer->native(), tail.blocking,
                   toOrigin.data(), fromOrigin.data(), region.data(), to.rowPitch, to.slicePitch,
                   from.rowPitch, from.slicePitch, from.base.pointer()));
  }
  return submit(submission, CL_ENQUEUE(clEnqueueCopyBufferRect, native(),
                                       from.base.buffer->native(), to.base.buffer->native(),
                                       fromOrigin.data(), toOrigin.data(), region.data(),
                                       from.rowPitch, from.slicePitch, to.rowPitch, to.slicePitch));
}

Status Queue::copyImage(const ImageCopy& copy, Submission& submission) {
  const Pitched& to = copy.to;
  const Pitched& from = copy.from;
  const Size3 toOrigin = sizesOf(to.origin);
  const Size3 fromOrigin = sizesOf(from.origin);
  const Size3 region = sizesOf(copy.region);
  // OpenCL refuses a slice pitch for an image that has no slices.
  const auto slicePitch = [](const Pitched& host, const Pitched& image) {
    const ImageShape& shape = *image.base.buffer->image();
    return shape.isArray() || shape.desc.type == UR_MEM_TYPE_IMAGE3D ? host.slicePitch : 0;
  };
  if (!to.base.buffer) {
    return submit(submission, CL_ENQUEUE(clEnqueueReadImage, native(), from.base.buffer->native(),
                                         tail.blocking, fromOrigin.data(), region.data(),
                                         to.rowPitch, slicePitch(to, from), to.base.pointer()));
  }
  if (!from.base.buffer) {
    return submitAndWait(submission,
                         CL_ENQUEUE(clEnqueueWriteImage, native(), to.base.buffer->native(),
                                    tail.blocking, toOrigin.data(), region.data(), from.rowPitch,
                                    slicePitch(from, to), from.base.pointer()));
  }
  return submit(submission, CL_ENQUEUE(clEnqueueCopyImage, native(), from.base.buffer->native(),
                                       to.base.buffer->native(), fromOrigin.data(), toOrigin.data(),
                                       region.data()));
}

bool Queue::canFill(const Fill& fill) {
  constexpr size_t kWidestPattern = 128;
  const size_t width = fill.pattern.size();
  return std::has_single_bit(width) && width <= kWidestPattern && fill.to.offset % width == 0;
}

Status Queue::fill(const Fill& fill, Submission& submission) {
  const std::string_view pattern = fill.pattern;
  if (fill.to.buffer)
    return submit(submission,
                  CL_ENQUEUE(clEnqueueFillBuffer, native(), fill.to.buffer->native(),
                             pattern.data(), pattern.size(), fill.to.offset, fill.bytes));
  if (usesSvm_)
    return submit(submission, CL_ENQUEUE(clEnqueueSVMMemFill, native(), fill.to.pointer(),
                                         pattern.data(), pattern.size(), fill.bytes));
  return submit(submission, CL_ENQUEUE_EXTENSION(clEnqueueMemFillINTEL, native(), fill.to.pointer(),
                                                 pattern.data(), pattern.size(), fill.bytes));
}

Status Queue::map(Mem& buffer, ur_map_flags_t flags, size_t offset, size_t size, void*& mapped,
                  Submission& submission) {
  const cl_map_flags access = flags == UR_MAP_FLAG_READ ? CL_MAP_READ
                              : flags == UR_MAP_FLAG_WRITE_INVALIDATE_REGION
                                  ? CL_MAP_WRITE_INVALIDATE_REGION
                                  : CL_MAP_READ | CL_MAP_WRITE;
  return submit(submission, [&](Tail tail) {
    cl_int code = CL_SUCCESS;
    mapped = clEnqueueMapBuffer(native(), buffer.native(), tail.blocking, access, offset, size,
                                tail.count, tail.waits, tail.event, &code);
    return cl::check(code, "clEnqueueMapBuffer")
        .because("{} bytes at offset {} were to be mapped", size, offset);
  });
}

Status Queue::unmap(Mem& mem, void* mapped, Submission& submission) {
  return submit(submission, CL_ENQUEUE(clEnqueueUnmapMemObject, native(), mem.native(), mapped))
      .because("{} was to be unmapped", mapped);
}

Status Queue::prefetch(const Prefetch&, Submission& submission) {
  // Drivers move memory when it is used, so the caller loses nothing that it could notice.
  UR_LOG(adapterLog, Debug, "urEnqueueUSMPrefetch leaves the move to the driver");
  return marker(submission);
}

Status Queue::advise(const Advice& given, Submission& submission) {
  if ((given.advice & ~UR_USM_ADVICE_FLAG_DEFAULT) != 0) {
    UR_LOG(adapterLog, Warning, "urEnqueueUSMAdvise ignored {}: OpenCL defines no memory advice",
           namesOf<ur_usm_advice_flag_t>(given.advice));
  }
  return marker(submission);
}

}  // namespace urchin
