// Calling OpenCL: its results, its queries and the ownership of its objects.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_ext.h>

#include <string>
#include <vector>

#include "core/object/object.hpp"
#include "opencl/driver_notes.hpp"

namespace urchin::cl {

/// The name of an OpenCL result, or its number if the name is unknown.
std::string resultName(cl_int code);

/// Checks one driver call. Construct it just before the call, so that a failure can quote what the
/// driver reported through `pfn_notify` during the call.
class Call {
 public:
  Status check(cl_int code, const char* call, Location where = {}) const {
    if (code == CL_SUCCESS) [[likely]]
      return {};
    return failure(code, call, notesBefore_, where);
  }
  /// The failure of a function that has no result code, and fails by returning null.
  Status returnedNull(const char* call, Location where = {}) const;

 private:
  [[gnu::cold]] static Status failure(cl_int code, const char* call, uint64_t notesBefore,
                                      Location where);

  uint64_t notesBefore_ = driverNoteCount.load(std::memory_order_relaxed);
};

/// Checks a call that has already returned. A failure cannot quote the driver's `pfn_notify` text.
inline Status check(cl_int code, const char* call, Location where = {}) {
  return Call().check(code, call, where);
}

#define CL_CALL(function, ...) ::urchin::cl::Call().check(function(__VA_ARGS__), #function)

template <class Native>
struct RefCounting;

#define CL_REF_COUNTING(Native, Name)                                               \
  template <>                                                                       \
  struct RefCounting<Native> {                                                      \
    static Status retain(Native native) { return CL_CALL(clRetain##Name, native); } \
    static void release(Native native) { clRelease##Name(native); }                 \
  }
CL_REF_COUNTING(cl_device_id, Device);
CL_REF_COUNTING(cl_context, Context);
CL_REF_COUNTING(cl_command_queue, CommandQueue);
CL_REF_COUNTING(cl_mem, MemObject);
CL_REF_COUNTING(cl_sampler, Sampler);
CL_REF_COUNTING(cl_program, Program);
CL_REF_COUNTING(cl_kernel, Kernel);
CL_REF_COUNTING(cl_event, Event);
#undef CL_REF_COUNTING

/// Owns one reference to an OpenCL object.
template <class Native>
class Owned {
 public:
  Owned() = default;
  explicit Owned(Native native) : native_(native) {}
  Owned(Owned&& other) noexcept : native_(std::exchange(other.native_, nullptr)) {}
  Owned& operator=(Owned other) noexcept {
    std::swap(native_, other.native_);
    return *this;
  }
  ~Owned() {
    if (native_) RefCounting<Native>::release(native_);
  }

  /// Retains `native`, and owns the new reference.
  static Result<Owned> import(Native native) {
    UR_TRY(RefCounting<Native>::retain(native));
    return Owned(native);
  }

  Native get() const { return native_; }
  Native* out() { return &native_; }

 private:
  Native native_ = nullptr;
};

/// The last step of an import: releases the application's reference if it gave us ownership. This
/// must come last, because the application keeps its reference if the import fails.
template <class Native, class Properties>
Status finishImport(Native native, const Properties* properties) {
  if (ownsNative(properties)) RefCounting<Native>::release(native);
  return {};
}

/// The base class that holds an object's OpenCL handle. List it after core's base class, so that
/// the OpenCL object is released before the objects that it was created from.
template <class Native>
class Wraps {
 public:
  explicit Wraps(Owned<Native> native = {}) : native_(std::move(native)) {}

  Native native() const { return native_.get(); }

 protected:
  /// Adds no reference: the SYCL runtime does that itself.
  Status storeNative(ur_native_handle_t& handle) const {
    handle = reinterpret_cast<ur_native_handle_t>(native());
    return {};
  }

  Owned<Native> native_;
};

template <class Native>
Result<Native> nativeFrom(ur_native_handle_t handle) {
  if (handle == 0) return fail(UR_RESULT_ERROR_INVALID_NULL_HANDLE, "the native handle is null");
  return reinterpret_cast<Native>(handle);
}

template <class T>
auto nativesOf(Handles<T> objects) {
  std::vector<decltype(objects[0].native())> natives;
  for (const T* object : objects) natives.push_back(object->native());
  return natives;
}

template <class Make>
auto create(Make make, const char* call, Location where = {})
    -> Result<Owned<decltype(make(nullptr))>> {
  cl_int code = CL_SUCCESS;
  const Call making;
  Owned object(make(&code));
  UR_TRY(making.check(code, call, where));
  return object;
}

/// Calls a function that returns an object and whose last parameter receives the result code.
#define CL_CREATE(function, ...) \
  ::urchin::cl::create([&](cl_int* code) { return function(__VA_ARGS__, code); }, #function)

/// One query of a clGet*Info function.
template <class Ask>
class Info {
 public:
  Info(Ask ask, const char* call, Location where = {}) : ask_(ask), call_(call), where_(where) {}

  template <class T>
  Result<T> as() const {
    T value{};
    UR_TRY(into(sizeof value, &value, nullptr));
    return value;
  }

  template <class T>
  Result<std::vector<T>> list() const {
    size_t size = 0;
    UR_TRY(into(0, nullptr, &size));
    std::vector<T> items(size / sizeof(T));
    if (!items.empty()) UR_TRY(into(items.size() * sizeof(T), items.data(), nullptr));
    return items;
  }

  Result<std::string> text() const {
    UR_TRY_ASSIGN(const auto chars, list<char>());
    return std::string(chars.begin(), std::find(chars.begin(), chars.end(), '\0'));
  }

  /// Answers `Query` with the driver's value, converted from `Native` if the types differ.
  template <auto Query, class Native = typename Answer<Query>::Type>
  Status answer(const Reply<decltype(Query)>& reply) const {
    if constexpr (std::is_same_v<Native, char[]>) {
      UR_TRY_ASSIGN(const auto value, text());
      return reply.template with<Query>(value);
    } else if constexpr (std::is_array_v<Native>) {
      UR_TRY_ASSIGN(const auto value, list<std::remove_extent_t<Native>>());
      return reply.template with<Query>(value);
    } else {
      UR_TRY_ASSIGN(const auto value, as<Native>());
      return reply.template with<Query>(static_cast<typename Answer<Query>::Type>(value));
    }
  }

  Status into(size_t capacity, void* value, size_t* size) const {
    return Call().check(ask_(capacity, value, size), call_, where_);
  }

 private:
  Ask ask_;
  const char* call_;
  Location where_;
};

#define CL_INFO(function, ...)                                                                   \
  ::urchin::cl::Info([&](size_t capacity, void* value,                                           \
                         size_t* size) { return function(__VA_ARGS__, capacity, value, size); }, \
                     #function)

/// One row of a table that translates an enum or flags.
template <class Ours, class Native = cl_ulong>
struct Pair {
  Ours ours;
  Native native;
};

template <class Ours, class Native, size_t Count>
Native nativeFlags(const Pair<Ours, Native> (&table)[Count], uint32_t flags) {
  Native result = 0;
  for (const auto& row : table) result |= flags & row.ours ? row.native : 0;
  return result;
}

template <class Ours, class Native, size_t Count>
uint32_t ourFlags(const Pair<Ours, Native> (&table)[Count], cl_ulong flags) {
  uint32_t result = 0;
  for (const auto& row : table) result |= flags & row.native ? uint32_t{row.ours} : 0;
  return result;
}

template <class Ours, class Native, size_t Count>
Result<Native> nativeValue(const Pair<Ours, Native> (&table)[Count], const Ours& value) {
  for (const auto& row : table) {
    if (numberIn(value) == row.ours) return row.native;
  }
  return fail(UR_RESULT_ERROR_INVALID_ENUMERATION, "OpenCL has nothing for {}", nameOf(value));
}

template <class Ours, class Native, size_t Count>
Ours ourValue(const Pair<Ours, Native> (&table)[Count], std::type_identity_t<Native> value,
              std::type_identity_t<Ours> otherwise) {
  for (const auto& row : table) {
    if (value == row.native) return row.ours;
  }
  return otherwise;
}

}  // namespace urchin::cl
