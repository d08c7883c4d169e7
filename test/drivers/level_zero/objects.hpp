// The objects behind handles, and the rules of ownership that they all follow.
#pragma once

#include <memory>
#include <vector>

#include "call.hpp"
#include "test_driver.h"

namespace ze_driver {

template <class T>
using Ref = std::shared_ptr<T>;

/// Tests do not count these.
constexpr auto kGlobalVariableKind = ZE_TEST_DRIVER_KIND_COUNT;

struct Object {
  virtual ~Object() = default;

  ZeTestDriverKind kind = ZE_TEST_DRIVER_KIND_COUNT;
  void* handle = nullptr;  ///< Null once the application has destroyed it.
  Ref<Object> parent;      ///< Must outlive it.
  const void* context = nullptr;
  size_t children = 0;
  size_t uses = 0;  ///< By unfinished commands.
};

const char* nameOf(ZeTestDriverKind kind);
uint64_t liveObjects(ZeTestDriverKind kind);

/// Gives the object a handle that nothing has had before.
void* publish(const Ref<Object>& object, ZeTestDriverKind kind, const Ref<Object>& parent);
const Ref<Object>& lookUp(const void* handle, ZeTestDriverKind kind);
void requireUnused(const Object& object);
void requireContext(const Object& object, const void* context);
/// Takes the handle away, unless the object is in use or has children.
void destroy(const Ref<Object>& object);

template <class Handle, class T>
void publish(Handle* handle, const Ref<T>& object, const Ref<Object>& parent) {
  Handle& result = required(handle);
  result = static_cast<Handle>(publish(object, T::kKind, parent));
}

template <class T>
Ref<T> find(const void* handle) {
  return std::static_pointer_cast<T>(lookUp(handle, T::kKind));
}

struct Context : Object {
  static constexpr auto kKind = ZE_TEST_DRIVER_CONTEXTS;
};

}  // namespace ze_driver
