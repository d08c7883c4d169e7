// The lifetimes of queues, and what the driver says through a context's callback.
#include <map>
#include <utility>

#include "layer.hpp"

namespace strict_layer {
namespace {

struct State {
  /// The references that callers have.
  std::map<cl_command_queue, int> queues;
  void (*notify)(const char*, const void*, size_t, void*) = nullptr;
  void* notifyData = nullptr;
  const char* nextText = nullptr;
  cl_int nextCode = CL_SUCCESS;
};
State& state = *new State;

cl_command_queue noteQueue(cl_command_queue queue) {
  const std::lock_guard lock(mutex);
  if (queue) state.queues[queue] = 1;
  return queue;
}

/// False if the callers had no reference left. The real driver may still have the queue then.
bool useQueue(cl_command_queue queue, int addedReferences = 0) {
  const std::lock_guard lock(mutex);
  int& references = state.queues[queue];
  if (references == 0) {
    noteViolation("a queue was used after its last release");
    return false;
  }
  references += addedReferences;
  return true;
}

void say(const char* text) {
  std::unique_lock lock(mutex);
  const auto notify = state.notify;
  void* data = state.notifyData;
  lock.unlock();
  if (notify) notify(text, nullptr, 0, data);
}

void addQueues(cl_icd_dispatch& table) {
  table.clCreateCommandQueue = [](auto... arguments) {
    return noteQueue(below->clCreateCommandQueue(arguments...));
  };
  table.clCreateCommandQueueWithProperties = [](auto... arguments) {
    return noteQueue(below->clCreateCommandQueueWithProperties(arguments...));
  };
  table.clRetainCommandQueue = [](cl_command_queue queue) {
    return useQueue(queue, 1) ? below->clRetainCommandQueue(queue) : CL_INVALID_COMMAND_QUEUE;
  };
  table.clReleaseCommandQueue = [](cl_command_queue queue) {
    return useQueue(queue, -1) ? below->clReleaseCommandQueue(queue) : CL_INVALID_COMMAND_QUEUE;
  };
  table.clFlush = [](cl_command_queue queue) {
    return useQueue(queue) ? below->clFlush(queue) : CL_INVALID_COMMAND_QUEUE;
  };
  table.clGetCommandQueueInfo = [](cl_command_queue queue, cl_command_queue_info name,
                                   auto... reply) {
    if (name == CL_QUEUE_REFERENCE_COUNT)
      noteViolation("a queue's reference count was asked for, which is stale at once");
    if (!useQueue(queue)) return CL_INVALID_COMMAND_QUEUE;
    return below->clGetCommandQueueInfo(queue, name, reply...);
  };
}

}  // namespace

void addObjects(cl_icd_dispatch& table, Controls& controls) {
  addQueues(table);
  table.clCreateContext = [](const cl_context_properties* properties, cl_uint count,
                             const cl_device_id* devices, decltype(State::notify) notify,
                             void* data, cl_int* error) {
    const std::lock_guard lock(mutex);
    state.notify = notify;
    state.notifyData = data;
    return below->clCreateContext(properties, count, devices, notify, data, error);
  };
  table.clSetKernelArg = [](auto... arguments) {
    std::unique_lock lock(mutex);
    const char* text = std::exchange(state.nextText, nullptr);
    const cl_int code = std::exchange(state.nextCode, CL_SUCCESS);
    lock.unlock();
    if (text) say(text);
    return code != CL_SUCCESS ? code : below->clSetKernelArg(arguments...);
  };
  controls.say = say;
  controls.sayInNextSetArg = [](const char* text, int32_t code) {
    const std::lock_guard lock(mutex);
    state.nextText = text;
    state.nextCode = code;
  };
}

}  // namespace strict_layer
