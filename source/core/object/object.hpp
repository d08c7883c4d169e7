// The objects behind the API's handles, and their reference counting. Each adapter defines the
// driver's classes named here on top of core's bases, and core is compiled against them.
#pragma once

#include <ur_api.h>

#include <atomic>
#include <memory>
#include <span>
#include <utility>

#include "base/quarantine.hpp"
#include "base/reply.hpp"
#include "core/object/adapter_log.hpp"

/// The dispatch table. Its layout differs between releases, so only generated code sees inside it.
struct ur_dditable_t;

namespace urchin {

class Adapter;
class Platform;
class Device;
class Context;
class Mem;
class Sampler;
class Program;
class Kernel;
class Queue;
class Event;
class Pool;
class PhysicalMem;
class CommandBuffer;
class RecordedCommand;

struct AdapterIdentity {
  const char* title;
  ur_backend_t backend;
};

// Generated from the adapter's adapter.yaml.
[[gnu::visibility("hidden")]] extern ur_dditable_t dispatchTable;
[[gnu::visibility("hidden")]] extern const AdapterIdentity adapterIdentity;
[[gnu::visibility("hidden")]] extern AdapterLog adapterLog;
bool hasFeature(Feature feature);
/// For a forked child: patches the table so that each call first checks that its objects survived.
void guardDispatchTable() noexcept;

/// The base of every handle class. It keeps two counts in one word: references, which the
/// application owns, and holds, which other objects own through `Ref`. The object lives until both
/// are zero, and queries report only the references.
///
/// A derived class must have no virtual functions, because the loader reads the first word as the
/// dispatch table pointer.
template <class Derived, class HandleType>
class Object {
 public:
  using Handle = HandleType;

  Object() = default;
  Object(const Object&) = delete;

  uint32_t references() const { return static_cast<uint32_t>(counts_.load()); }

  Status retain() {
    counts_.fetch_add(1, std::memory_order_relaxed);
    return {};
  }

  Status release() {
    uint64_t counts = counts_.load(std::memory_order_relaxed);
    do {
      if (static_cast<uint32_t>(counts) == 0) [[unlikely]]
        return fail(UR_RESULT_ERROR_INVALID_OPERATION, "the handle has no reference left");
    } while (!counts_.compare_exchange_weak(counts, counts - 1, std::memory_order_acq_rel));
    if (counts == 1) self().destroy();
    return {};
  }

  void hold() { counts_.fetch_add(kHold, std::memory_order_relaxed); }
  void drop() {
    if (counts_.fetch_sub(kHold, std::memory_order_acq_rel) == kHold) self().destroy();
  }

  /// Takes a hold, or returns false if the object is already being destroyed.
  bool tryHold() {
    uint64_t counts = counts_.load();
    while (counts != 0 && !counts_.compare_exchange_weak(counts, counts + kHold)) {
    }
    return counts != 0;
  }

  void turnHoldIntoReference() { counts_.fetch_sub(kHold - 1, std::memory_order_relaxed); }

  /// Runs when both counts reach zero. A derived class may hide it with its own version.
  void destroy() {
    Derived* object = &self();
    std::destroy_at(object);
    if (quarantining.load(std::memory_order_relaxed)) [[unlikely]]
      return quarantine(object);
    ::operator delete(object);
  }

 protected:
  Derived& self() { return static_cast<Derived&>(*this); }
  const Derived& self() const { return static_cast<const Derived&>(*this); }

 private:
  static constexpr uint64_t kHold = uint64_t{1} << 32;

  [[maybe_unused]] const ur_dditable_t* table_ = &dispatchTable;
  std::atomic<uint64_t> counts_ = kHold;
};

/// A smart pointer that owns one hold on an object.
template <class T>
class Ref {
 public:
  Ref() = default;
  Ref(T& object) : Ref(&object) {}
  explicit Ref(T* object) : object_(object) {
    if (object_) object_->hold();
  }
  Ref(const Ref& other) : Ref(other.object_) {}
  Ref(Ref&& other) noexcept : object_(other.leak()) {}
  Ref& operator=(Ref other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Ref() {
    if (object_) object_->drop();
  }

  /// Takes over a hold that the caller already owns.
  static Ref adopt(T* object) {
    Ref ref;
    ref.object_ = object;
    return ref;
  }
  /// Empties this pointer and passes its hold to the caller.
  T* leak() { return std::exchange(object_, nullptr); }

  T* get() const { return object_; }
  T* operator->() const { return object_; }
  T& operator*() const { return *object_; }
  explicit operator bool() const { return object_ != nullptr; }

 private:
  T* object_ = nullptr;
};

template <class T, class... Arguments>
Ref<T> make(Arguments&&... arguments) {
  return Ref<T>::adopt(new T(std::forward<Arguments>(arguments)...));
}

template <class T>
T* objectOf(const void* handle) {
  return static_cast<T*>(const_cast<void*>(handle));
}

template <class T>
typename T::Handle handleOf(const T* object) {
  static_assert(!std::is_polymorphic_v<T>);
  return reinterpret_cast<typename T::Handle>(const_cast<T*>(object));
}

/// Returns the handle for the application, and turns the hold into the application's reference.
template <class T>
typename T::Handle publish(Ref<T>&& object) {
  if (object) object->turnHoldIntoReference();
  return handleOf(object.leak());
}

/// An array of handles, seen as their objects.
template <class T>
class Handles {
 public:
  // Handles are opaque pointer types that stand for pointers to the objects.
  using Entry [[gnu::may_alias]] = T*;

  Handles() = default;
  template <class Pointer>
  Handles(const Pointer* first, size_t count)
      : first_(reinterpret_cast<const Entry*>(first)), count_(count) {
    static_assert(sizeof(Pointer) == sizeof(T*));
  }

  const Entry* begin() const { return first_; }
  const Entry* end() const { return first_ + count_; }
  size_t size() const { return count_; }
  bool empty() const { return count_ == 0; }
  T& operator[](size_t index) const { return *first_[index]; }

 private:
  const Entry* first_ = nullptr;
  size_t count_ = 0;
};

template <auto Query, class T>
Status withHandles(const Reply<decltype(Query)>& reply, Handles<T> objects) {
  static_assert(std::is_same_v<typename Answer<Query>::Type, typename T::Handle[]>);
  return reply.withBytes(objects.begin(), objects.size() * sizeof(T*));
}

/// The structure of a given type in a `pNext` chain, or null. The entry point has already checked
/// that the chain is finite, provided that codegen/rules.py lists the structure at its head.
template <class T>
const T* findInChain(const void* next, ur_structure_type_t type) {
  const auto* link = static_cast<const ur_base_desc_t*>(next);
  while (link && numberIn(link->stype) != type)
    link = static_cast<const ur_base_desc_t*>(link->pNext);
  return reinterpret_cast<const T*>(link);
}

/// Whether the application passes ownership of the native handle that it imports.
template <class Properties>
bool ownsNative(const Properties* properties) {
  return properties && properties->isNativeHandleOwned;
}

}  // namespace urchin
