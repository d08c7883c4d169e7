#include <list>
#include <map>
#include <mutex>

#include "driver.hpp"

namespace fake {
namespace {

/// Objects are never freed, so a use after the last release is an error code and not a crash.
template <class T>
T* make(cl_int* error = nullptr) {
  static auto& objects = *new std::list<T>;
  static auto& mutex = *new std::mutex;
  if (error) *error = CL_SUCCESS;
  const std::lock_guard lock(mutex);
  return &objects.emplace_back();
}

std::nullptr_t refuse(cl_int code, cl_int* error) {
  if (error) *error = code;
  return nullptr;
}

cl_int submit(cl_command_queue queue, cl_command_type command, cl_uint count, const cl_event* waits,
              cl_event* event) {
  if (!isLive(queue)) return CL_INVALID_COMMAND_QUEUE;
  if ((count == 0) != (waits == nullptr)) return CL_INVALID_EVENT_WAIT_LIST;
  for (cl_uint i = 0; i < count; ++i) {
    if (!isLive(waits[i])) return CL_INVALID_EVENT_WAIT_LIST;
    if (waits[i]->queue->context != queue->context) return CL_INVALID_CONTEXT;
  }
  if (!event) return CL_SUCCESS;
  *event = make<_cl_event>();
  (*event)->queue = queue;
  (*event)->command = command;
  return CL_SUCCESS;
}

cl_int checkTransfer(cl_command_queue queue, cl_mem buffer, size_t offset, size_t size,
                     const void* host) {
  if (!isLive(queue)) return CL_INVALID_COMMAND_QUEUE;
  if (!isLive(buffer)) return CL_INVALID_MEM_OBJECT;
  if (buffer->context != queue->context) return CL_INVALID_CONTEXT;
  const size_t limit = buffer->bytes.size();
  return host && offset <= limit && size <= limit - offset ? CL_SUCCESS : CL_INVALID_VALUE;
}

constexpr size_t kSvmAlignment = 128;

struct Svm {
  std::mutex mutex;
  std::map<void*, size_t> sizes;
  size_t total = 0;
};

Svm& svm() {
  static auto& all = *new Svm;
  return all;
}

}  // namespace

void* allocateSvm(cl_context context, cl_svm_mem_flags, size_t size, cl_uint) {
  const std::lock_guard lock(svm().mutex);
  if (!isLive(context) || size > std::min(kLargestOpenClBuffer, kOpenClMemory - svm().total))
    return nullptr;
  void* memory = operator new(size, std::align_val_t(kSvmAlignment));
  svm().total += svm().sizes[memory] = size;
  return memory;
}

void freeSvm(cl_context, void* memory) {
  const std::lock_guard lock(svm().mutex);
  svm().total -= svm().sizes.at(memory);
  svm().sizes.erase(memory);
  operator delete(memory, std::align_val_t(kSvmAlignment));
}

cl_platform_id thePlatform() {
  static auto* const platform = make<_cl_platform_id>();
  return platform;
}

cl_device_id theDevice() {
  static auto* const device = make<_cl_device_id>();
  return device;
}

cl_context createContext(const cl_context_properties* properties, cl_uint count,
                         const cl_device_id* devices, ContextNotifier, void*, cl_int* error) {
  for (; properties && *properties; properties += 2) {
    if (*properties != CL_CONTEXT_PLATFORM) return refuse(CL_INVALID_PROPERTY, error);
  }
  if (count == 0 || !devices) return refuse(CL_INVALID_VALUE, error);
  if (std::count(devices, devices + count, theDevice()) != count)
    return refuse(CL_INVALID_DEVICE, error);
  return make<_cl_context>(error);
}

cl_command_queue createQueue(cl_context context, cl_device_id device,
                             const cl_queue_properties* properties, cl_int* error) {
  if (!isLive(context)) return refuse(CL_INVALID_CONTEXT, error);
  if (device != theDevice()) return refuse(CL_INVALID_DEVICE, error);
  cl_command_queue_properties flags = 0;
  for (; properties && *properties; properties += 2) {
    if (*properties != CL_QUEUE_PROPERTIES) return refuse(CL_INVALID_VALUE, error);
    flags = properties[1];
  }
  if (flags & ~(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE))
    return refuse(CL_INVALID_QUEUE_PROPERTIES, error);
  auto* queue = make<_cl_command_queue>(error);
  queue->context = context;
  queue->properties = flags;
  return queue;
}

cl_mem createBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host,
                    cl_int* error) {
  if (!isLive(context)) return refuse(CL_INVALID_CONTEXT, error);
  if (size == 0 || size > kLargestOpenClBuffer) return refuse(CL_INVALID_BUFFER_SIZE, error);
  if (((flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR)) != 0) != (host != nullptr))
    return refuse(CL_INVALID_HOST_PTR, error);
  auto* buffer = make<_cl_mem>(error);
  buffer->context = context;
  buffer->flags = flags;
  buffer->bytes.resize(size);
  if (host) std::memcpy(buffer->bytes.data(), host, size);
  return buffer;
}

cl_int readBuffer(cl_command_queue queue, cl_mem buffer, cl_bool, size_t offset, size_t size,
                  void* to, cl_uint count, const cl_event* waits, cl_event* event) {
  cl_int code = checkTransfer(queue, buffer, offset, size, to);
  if (code == CL_SUCCESS) code = submit(queue, CL_COMMAND_READ_BUFFER, count, waits, event);
  if (code == CL_SUCCESS) std::memcpy(to, buffer->bytes.data() + offset, size);
  return code;
}

cl_int writeBuffer(cl_command_queue queue, cl_mem buffer, cl_bool, size_t offset, size_t size,
                   const void* from, cl_uint count, const cl_event* waits, cl_event* event) {
  cl_int code = checkTransfer(queue, buffer, offset, size, from);
  if (code == CL_SUCCESS) code = submit(queue, CL_COMMAND_WRITE_BUFFER, count, waits, event);
  if (code == CL_SUCCESS) std::memcpy(buffer->bytes.data() + offset, from, size);
  return code;
}

cl_int enqueueMarker(cl_command_queue queue, cl_uint count, const cl_event* waits,
                     cl_event* event) {
  return submit(queue, CL_COMMAND_MARKER, count, waits, event);
}

cl_int enqueueBarrier(cl_command_queue queue, cl_uint count, const cl_event* waits,
                      cl_event* event) {
  return submit(queue, CL_COMMAND_BARRIER, count, waits, event);
}

cl_int waitForEvents(cl_uint count, const cl_event* events) {
  if (count == 0 || !events) return CL_INVALID_VALUE;
  for (cl_uint i = 0; i < count; ++i) {
    if (!isLive(events[i])) return CL_INVALID_EVENT;
    if (events[i]->queue->context != events[0]->queue->context) return CL_INVALID_CONTEXT;
  }
  return CL_SUCCESS;
}

}  // namespace fake
