// Handles, and the contexts that own them.
#pragma once

#include <memory>
#include <set>
#include <unordered_map>

#include "call.hpp"
#include "stand_in.h"

namespace stand_in {

template <class T>
using Ref = std::shared_ptr<T>;

struct Context;

struct Object {
  virtual ~Object() = default;

  static constexpr CudaStandInKind kind = CUDA_STAND_IN_KIND_COUNT;
  /// The result for a handle that names no such object.
  static constexpr CUresult stale = CUDA_ERROR_INVALID_HANDLE;

  uint64_t handle = 0;
  /// Null for what outlives contexts.
  Ref<Context> context;
  CudaStandInKind countedAs = kind;
};

struct Context : Object {
  static constexpr const char* noun = "context";
  static constexpr CUresult stale = CUDA_ERROR_INVALID_CONTEXT;

  /// Fails the running call if the context has faulted.
  void checkHealth() const {
    if (fault != CUDA_SUCCESS) answerFault(fault);
  }

  int device = 0;
  bool primary = false;
  /// Zero once it is destroyed.
  unsigned retains = 0;
  CUresult fault = CUDA_SUCCESS;
  /// Handles of the contexts whose memory it may reach.
  std::set<uint64_t> peers;
};

struct Handles {
  std::unordered_map<uint64_t, Ref<Object>> live;
  /// No value is used twice, and none is an address that the host could read.
  uint64_t latest = 0x5ad0'0000'0000'0000;
};

template <class T>
Ref<T> create(const Ref<Context>& context = {}) {
  auto object = std::make_shared<T>();
  object->handle = the<Handles>().latest += 16;
  object->context = context;
  object->countedAs = T::kind;
  the<Handles>().live.emplace(object->handle, object);
  return object;
}

/// Handles are pointers or integers.
template <class Handle>
void give(Handle& out, const Object& object) {
  out = (Handle)object.handle;
}

Ref<Object> lookUp(uint64_t handle);
inline bool isLive(const Object& object) { return the<Handles>().live.contains(object.handle); }
inline void destroy(const Object& object) { the<Handles>().live.erase(uint64_t{object.handle}); }

template <class T, class Handle>
Ref<T> find(Handle handle) {
  auto value = (uint64_t)handle;
  auto object = std::dynamic_pointer_cast<T>(lookUp(value));
  if (!object)
    throw Refusal{T::stale, Blame::CallerLoudly, text("%#lx is no live %s", value, T::noun)};
  if (object->context) object->context->checkHealth();
  return object;
}

/// The thread's context, which must exist and be healthy.
Ref<Context> current();
Ref<Context> activeContext(CUcontext handle);
void requireCurrent(const Object& object, const char* noun);

/// Finds an object that must belong to the current context.
template <class T, class Handle>
Ref<T> findHere(Handle handle) {
  auto object = find<T>(handle);
  requireCurrent(*object, T::noun);
  return object;
}

int checkedDevice(CUdevice device);
int checkedDevice(const CUmemLocation& location);
int attribute(CUdevice_attribute which, int device = 0);

constexpr size_t deviceMemory = 2 * GiB;

}  // namespace stand_in
