// A test double for an OpenCL driver with one device. Commands finish before their call returns.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <string_view>
#include <vector>

#include "fake_opencl.hpp"

namespace fake {

const cl_icd_dispatch* dispatchTable();

/// The kind of an object is the code that a bad handle of that kind gives.
template <cl_int kCode>
struct Object {
  static constexpr cl_int kInvalid = kCode;

  const cl_icd_dispatch* dispatch = dispatchTable();
  cl_int kind = kCode;
  std::atomic<cl_uint> references = 1;
};

template <class T>
bool isLive(const T* object) {
  return object && object->kind == T::kInvalid && object->references > 0;
}

struct Reply {
  size_t capacity;
  void* value;
  size_t* size;

  cl_int bytes(const void* data, size_t count) const {
    if (value && capacity < count) return CL_INVALID_VALUE;
    if (value) std::copy_n(static_cast<const char*>(data), count, static_cast<char*>(value));
    if (size) *size = count;
    return CL_SUCCESS;
  }
  cl_int text(const char* text) const { return bytes(text, std::strlen(text) + 1); }
  template <class T>
  cl_int with(const T& answer) const {
    return bytes(&answer, sizeof answer);
  }
};

}  // namespace fake

struct _cl_platform_id : fake::Object<CL_INVALID_PLATFORM> {};
struct _cl_device_id : fake::Object<CL_INVALID_DEVICE> {};
struct _cl_context : fake::Object<CL_INVALID_CONTEXT> {};

struct _cl_command_queue : fake::Object<CL_INVALID_COMMAND_QUEUE> {
  cl_context context;
  cl_command_queue_properties properties;
};

struct _cl_mem : fake::Object<CL_INVALID_MEM_OBJECT> {
  cl_context context;
  cl_mem_flags flags;
  std::vector<char> bytes;
};

struct _cl_event : fake::Object<CL_INVALID_EVENT> {
  cl_command_queue queue;
  cl_command_type command;
};

namespace fake {

cl_platform_id thePlatform();
cl_device_id theDevice();

template <class T>
cl_int retain(T* object) {
  if (!isLive(object)) return T::kInvalid;
  ++object->references;
  return CL_SUCCESS;
}

template <class T>
cl_int release(T* object) {
  if (!isLive(object)) return T::kInvalid;
  --object->references;
  return CL_SUCCESS;
}

template <class T>
cl_int check(T* object) {
  return isLive(object) ? CL_SUCCESS : T::kInvalid;
}

cl_int getPlatformIds(cl_uint, cl_platform_id*, cl_uint*);
cl_int getDeviceIds(cl_platform_id, cl_device_type, cl_uint, cl_device_id*, cl_uint*);
cl_int getPlatformInfo(cl_platform_id, cl_platform_info, size_t, void*, size_t*);
cl_int getDeviceInfo(cl_device_id, cl_device_info, size_t, void*, size_t*);
cl_int getContextInfo(cl_context, cl_context_info, size_t, void*, size_t*);
cl_int getQueueInfo(cl_command_queue, cl_command_queue_info, size_t, void*, size_t*);
cl_int getMemInfo(cl_mem, cl_mem_info, size_t, void*, size_t*);
cl_int getEventInfo(cl_event, cl_event_info, size_t, void*, size_t*);

using ContextNotifier = void (*)(const char*, const void*, size_t, void*);
cl_context createContext(const cl_context_properties*, cl_uint, const cl_device_id*,
                         ContextNotifier, void*, cl_int*);
cl_command_queue createQueue(cl_context, cl_device_id, const cl_queue_properties*, cl_int*);
cl_mem createBuffer(cl_context, cl_mem_flags, size_t, void*, cl_int*);
void* allocateSvm(cl_context, cl_svm_mem_flags, size_t, cl_uint);
void freeSvm(cl_context, void*);
cl_int readBuffer(cl_command_queue, cl_mem, cl_bool, size_t, size_t, void*, cl_uint,
                  const cl_event*, cl_event*);
cl_int writeBuffer(cl_command_queue, cl_mem, cl_bool, size_t, size_t, const void*, cl_uint,
                   const cl_event*, cl_event*);
cl_int enqueueMarker(cl_command_queue, cl_uint, const cl_event*, cl_event*);
cl_int enqueueBarrier(cl_command_queue, cl_uint, const cl_event*, cl_event*);
cl_int waitForEvents(cl_uint, const cl_event*);

}  // namespace fake
