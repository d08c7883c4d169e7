// Streams, events and host functions.
#include "streams.hpp"

#include <algorithm>
#include <thread>

#include "memory.hpp"

namespace stand_in {
namespace {

constexpr int leastPriority = 0, greatestPriority = -5;

struct DefaultStreams {
  Ref<Stream> legacy;
  std::map<std::thread::id, Ref<Stream>> perThread;
  /// The latest task of each blocking stream, which may have been destroyed since.
  std::map<uint64_t, Ref<Task>> blockingWork;
};

struct DefaultStreamsByContext : std::map<const Context*, DefaultStreams> {};

DefaultStreams& defaultsOf(const Ref<Context>& context) {
  return the<DefaultStreamsByContext>()[context.get()];
}

struct Event : Object {
  static constexpr const char* noun = "event";
  static constexpr CudaStandInKind kind = CUDA_STAND_IN_EVENTS;

  bool timed = true;
  Ref<Task> record;
};

void createStream(CUstream& out, unsigned flags, int priority) {
  REQUIRE(flags <= CU_STREAM_NON_BLOCKING, "unknown flags %#x", flags);
  auto stream = create<Stream>(current());
  stream->blocking = flags != CU_STREAM_NON_BLOCKING;
  stream->priority = std::clamp(priority, greatestPriority, leastPriority);
  give(out, *stream);
}

void query(const Tasks& tasks) {
  if (std::ranges::any_of(tasks, [](auto& task) { return task && !task->done; })) answerNotReady();
}

void synchronise(const Context& context, const Tasks& tasks) {
  await(tasks);
  shrinkPools();
  context.checkHealth();
}

void measure(float& milliseconds, CUevent from, CUevent to) {
  auto start = find<Event>(from), end = find<Event>(to);
  REFUSE_UNLESS(start->context == end->context, INVALID_HANDLE, CallerLoudly,
                "the events belong to different contexts");
  REFUSE_UNLESS(start->timed && end->timed, INVALID_HANDLE, Caller, "an event has timing disabled");
  REFUSE_UNLESS(start->record && end->record, INVALID_HANDLE, Caller, "an event is unrecorded");
  if (!start->record->done || !end->record->done) return answerNotReady();
  auto elapsed = static_cast<int64_t>(end->record->timestamp - start->record->timestamp);
  milliseconds = static_cast<float>(static_cast<double>(elapsed) / 1e6);
}

}  // namespace

Tasks Stream::frontier() const {
  Tasks tasks{last};
  if (!blocking) return tasks;
  DefaultStreams& defaults = defaultsOf(context);
  if (legacy) {
    for (auto& [stream, task] : defaults.blockingWork) tasks.push_back(task);
  } else if (defaults.legacy) {
    tasks.push_back(defaults.legacy->last);
  }
  return tasks;
}

Ref<Task> Stream::enqueue(Task task, Tasks after) {
  for (Ref<Task>& earlier : frontier()) after.push_back(std::move(earlier));
  task.context = context;
  last = submit(std::move(task), after);
  if (legacy)
    defaultsOf(context).blockingWork.clear();
  else if (blocking)
    defaultsOf(context).blockingWork[handle] = last;
  return last;
}

Ref<Stream> anyStream(CUstream handle) {
  bool legacy = !handle || handle == CU_STREAM_LEGACY;
  if (!legacy && handle != CU_STREAM_PER_THREAD) return find<Stream>(handle);
  auto context = current();
  DefaultStreams& defaults = defaultsOf(context);
  Ref<Stream>& stream = legacy ? defaults.legacy : defaults.perThread[std::this_thread::get_id()];
  if (!stream) {
    stream = create<Stream>(context);
    stream->countedAs = Object::kind;
    stream->legacy = legacy;
  }
  return stream;
}

Ref<Stream> streamForWork(CUstream handle) {
  current();
  return anyStream(handle);
}

Ref<Stream> streamHere(CUstream handle) {
  auto stream = anyStream(handle);
  requireCurrent(*stream, Stream::noun);
  return stream;
}

void forgetStreams(const Context& context) { the<DefaultStreamsByContext>().erase(&context); }

}  // namespace stand_in

using namespace stand_in;

CUresult cuCtxGetStreamPriorityRange(int* least, int* greatest) {
  return enter(__func__, [&] {
    current();
    if (least) *least = leastPriority;
    if (greatest) *greatest = greatestPriority;
  });
}

CUresult cuStreamCreate(CUstream* out, unsigned flags) {
  return enter(__func__, [&] { createStream(at(out), flags, 0); });
}

CUresult cuStreamCreateWithPriority(CUstream* out, unsigned flags, int priority) {
  return enter(__func__, [&] { createStream(at(out), flags, priority); });
}

CUresult cuStreamDestroy(CUstream stream) {
  return enter<Entry::Destroying>(__func__, [&] { destroy(*find<Stream>(stream)); });
}

CUresult cuStreamGetCtx(CUstream stream, CUcontext* out) {
  return enter(__func__, [&] { give(at(out), *anyStream(stream)->context); });
}

CUresult cuStreamGetFlags(CUstream stream, unsigned* out) {
  return enter(__func__, [&] {
    at(out) = anyStream(stream)->blocking ? CU_STREAM_DEFAULT : CU_STREAM_NON_BLOCKING;
  });
}

CUresult cuStreamGetPriority(CUstream stream, int* out) {
  return enter(__func__, [&] { at(out) = anyStream(stream)->priority; });
}

CUresult cuStreamQuery(CUstream handle) {
  return enter(__func__, [&] {
    auto stream = anyStream(handle);
    query(stream->legacy ? stream->frontier() : Tasks{stream->last});
  });
}

CUresult cuStreamSynchronize(CUstream handle) {
  return enter(__func__, [&] {
    auto stream = anyStream(handle);
    synchronise(*stream->context, stream->legacy ? stream->frontier() : Tasks{stream->last});
  });
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
  return enter(__func__, [&] {
    REQUIRE(flags == CU_EVENT_WAIT_DEFAULT, "flags %#x are only for stream capture", flags);
    streamForWork(stream)->enqueue({}, {find<Event>(event)->record});
  });
}

CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void* data) {
  return enter(__func__, [&] {
    REQUIRE(function, "the function is null");
    auto call = [function, data](Bus&) {
      function(data);
      return true;
    };
    streamForWork(stream)->enqueue({.work = call, .onHost = true});
  });
}

CUresult cuEventCreate(CUevent* out, unsigned flags) {
  return enter(__func__, [&] {
    bool timed = !(flags & CU_EVENT_DISABLE_TIMING);
    REQUIRE(out && flags < 8 && !(timed && (flags & CU_EVENT_INTERPROCESS)),
            "a null result or bad flags %#x", flags);
    auto event = create<Event>(current());
    event->timed = timed;
    give(*out, *event);
  });
}

CUresult cuEventDestroy(CUevent event) {
  return enter<Entry::Destroying>(__func__, [&] { destroy(*find<Event>(event)); });
}

CUresult cuEventRecord(CUevent handle, CUstream stream) {
  return enter(__func__, [&] {
    auto event = findHere<Event>(handle);
    auto stamp = [](Task& task) { task.timestamp = nextTimestamp(); };
    event->record = streamHere(stream)->enqueue({.atEnd = stamp});
  });
}

CUresult cuEventQuery(CUevent event) {
  return enter(__func__, [&] { query({find<Event>(event)->record}); });
}

CUresult cuEventSynchronize(CUevent handle) {
  return enter(__func__, [&] {
    auto event = find<Event>(handle);
    synchronise(*event->context, {event->record});
  });
}

CUresult cuEventElapsedTime(float* milliseconds, CUevent start, CUevent end) {
  return enter(__func__, [&] { measure(at(milliseconds), start, end); });
}

CUresult cuEventElapsedTime_v2(float* milliseconds, CUevent start, CUevent end) {
  return cuEventElapsedTime(milliseconds, start, end);
}
