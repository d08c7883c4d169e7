#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/check.h"

namespace conformance {

// The type of the query's name picks the entry point.
#define GET_INFO(Handle, Name, function)                                                        \
  inline ur_result_t getInfo(Handle handle, Name name, size_t size, void* value, size_t* out) { \
    return function(handle, name, size, value, out);                                            \
  }
#define GET_INFO_FOR(Handle, Second, Name, function)                                            \
  inline ur_result_t getInfo(Handle handle, Second second, Name name, size_t size, void* value, \
                             size_t* out) {                                                     \
    return function(handle, second, name, size, value, out);                                    \
  }
GET_INFO(ur_adapter_handle_t, ur_adapter_info_t, urAdapterGetInfo)
GET_INFO(ur_context_handle_t, ur_context_info_t, urContextGetInfo)
GET_INFO(ur_device_handle_t, ur_device_info_t, urDeviceGetInfo)
GET_INFO(ur_event_handle_t, ur_event_info_t, urEventGetInfo)
GET_INFO(ur_event_handle_t, ur_profiling_info_t, urEventGetProfilingInfo)
GET_INFO(ur_kernel_handle_t, ur_kernel_info_t, urKernelGetInfo)
GET_INFO(ur_mem_handle_t, ur_image_info_t, urMemImageGetInfo)
GET_INFO(ur_mem_handle_t, ur_mem_info_t, urMemGetInfo)
GET_INFO(ur_platform_handle_t, ur_platform_info_t, urPlatformGetInfo)
GET_INFO(ur_program_handle_t, ur_program_info_t, urProgramGetInfo)
GET_INFO(ur_queue_handle_t, ur_queue_info_t, urQueueGetInfo)
GET_INFO(ur_sampler_handle_t, ur_sampler_info_t, urSamplerGetInfo)
GET_INFO(ur_usm_pool_handle_t, ur_usm_pool_info_t, urUSMPoolGetInfo)
GET_INFO_FOR(ur_context_handle_t, const void*, ur_usm_alloc_info_t, urUSMGetMemAllocInfo)
GET_INFO_FOR(ur_kernel_handle_t, ur_device_handle_t, ur_kernel_group_info_t, urKernelGetGroupInfo)
GET_INFO_FOR(ur_kernel_handle_t, ur_device_handle_t, ur_kernel_sub_group_info_t,
             urKernelGetSubGroupInfo)
GET_INFO_FOR(ur_program_handle_t, ur_device_handle_t, ur_program_build_info_t,
             urProgramGetBuildInfo)
#undef GET_INFO
#undef GET_INFO_FOR

// `key` is the handles, then the query's name.
template <class T, class... Key>
T info(const Key&... key) {
  T value{};
  MUST(getInfo(key..., sizeof value, &value, nullptr));
  return value;
}

template <class T, class... Key>
std::vector<T> infoArray(const Key&... key) {
  size_t size = 0;
  MUST(getInfo(key..., 0, nullptr, &size));
  std::vector<T> values(size / sizeof(T));
  if (size != 0) MUST(getInfo(key..., size, values.data(), nullptr));
  return values;
}

template <class... Key>
std::string infoString(const Key&... key) {
  std::vector<char> text = infoArray<char>(key...);
  text.push_back('\0');
  return text.data();
}

// What the specification says of a query's result.
struct Shape {
  enum Kind { kValue, kBool, kArray, kString } kind;
  size_t elementSize;
  bool isOptional = false;

  constexpr Shape optional() const { return {kind, elementSize, true}; }
};
template <class T>
constexpr Shape kValue{Shape::kValue, sizeof(T)};
template <class T>
constexpr Shape kArray{Shape::kArray, sizeof(T)};
constexpr Shape kBool{Shape::kBool, 1};
constexpr Shape kString{Shape::kString, 1};
constexpr Shape kU32 = kValue<uint32_t>;
constexpr Shape kU64 = kValue<uint64_t>;
constexpr Shape kSize = kValue<size_t>;
constexpr Shape kHandle = kValue<void*>;
constexpr Shape kEnum = kU32;
constexpr Shape kFlags = kU32;

using Getter = std::function<ur_result_t(size_t size, void* value, size_t* sizeOut)>;
void expectShape(Shape shape, const Getter& get, const char* query, const char* file, int line);

// Checks one query against the size-then-value protocol and against its type.
#define EXPECT_QUERY(shape, ...)                                                                \
  expectShape(                                                                                  \
      shape, [&](size_t n, void* to, size_t* out) { return getInfo(__VA_ARGS__, n, to, out); }, \
      #__VA_ARGS__, __FILE__, __LINE__)

}  // namespace conformance
