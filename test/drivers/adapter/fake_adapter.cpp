#include "fake_adapter.hpp"

#include <dlfcn.h>

#include <cstring>
#include <utility>

#ifndef FAKE_API_VERSION
#define FAKE_API_VERSION UR_API_VERSION_CURRENT
#endif

namespace fake {
namespace {

Adapter& self() { return *fakeAdapter(); }

struct Reply {
  size_t capacity;
  void* value;
  size_t* size;

  ur_result_t bytes(const void* data, size_t count) const {
    if (value && capacity < count) return UR_RESULT_ERROR_INVALID_SIZE;
    if (value) std::memcpy(value, data, count);
    if (size) *size = count;
    return UR_RESULT_SUCCESS;
  }
  ur_result_t text(const std::string& text) const { return bytes(text.c_str(), text.size() + 1); }
  template <class T>
  ur_result_t with(T answer) const {
    return bytes(&answer, sizeof answer);
  }
};

template <class Object, class Handle>
ur_result_t list(const std::vector<Object*>& objects, uint32_t capacity, Handle* handles,
                 uint32_t* count) {
  if (handles && capacity == 0) return UR_RESULT_ERROR_INVALID_SIZE;
  for (size_t i = 0; handles && i < capacity && i < objects.size(); ++i)
    handles[i] = reinterpret_cast<Handle>(objects[i]);
  if (count) *count = objects.size();
  return UR_RESULT_SUCCESS;
}

template <class Object>
std::vector<Object*> addressesOf(std::list<Object>& objects) {
  std::vector<Object*> addresses;
  for (Object& object : objects) addresses.push_back(&object);
  return addresses;
}

template <class Object, int kChange, class Handle>
ur_result_t addReference(Handle handle) {
  reinterpret_cast<Object*>(handle)->references += kChange;
  return UR_RESULT_SUCCESS;
}

ur_result_t adapterGet(uint32_t capacity, ur_adapter_handle_t* adapters, uint32_t* count) {
  if (adapters && capacity > 0) ++self().references;
  return list(std::vector{&self()}, capacity, adapters, count);
}

ur_result_t adapterGetInfo(ur_adapter_handle_t, ur_adapter_info_t query, size_t capacity,
                           void* value, size_t* size) {
  const Reply reply{capacity, value, size};
  switch (query) {
    case UR_ADAPTER_INFO_BACKEND: return reply.with(self().backend);
    case UR_ADAPTER_INFO_REFERENCE_COUNT: return reply.with<uint32_t>(self().references);
    case UR_ADAPTER_INFO_VERSION: return reply.with<uint32_t>(1);
    default: return UR_RESULT_ERROR_INVALID_ENUMERATION;
  }
}

ur_result_t setLogger(ur_adapter_handle_t, ur_logger_callback_t function, void* data,
                      ur_logger_level_t level) {
  const std::lock_guard lock(self().loggerMutex);
  self().logger = function;
  self().loggerData = data;
  self().loggerLevel = level;
  return UR_RESULT_SUCCESS;
}

ur_result_t setLoggerLevel(ur_adapter_handle_t, ur_logger_level_t level) {
  const std::lock_guard lock(self().loggerMutex);
  self().loggerLevel = level;
  return UR_RESULT_SUCCESS;
}

ur_result_t platformGet(ur_adapter_handle_t, uint32_t capacity, ur_platform_handle_t* platforms,
                        uint32_t* count) {
  return list(addressesOf(self().platforms), capacity, platforms, count);
}

ur_result_t platformGetInfo(ur_platform_handle_t handle, ur_platform_info_t query, size_t capacity,
                            void* value, size_t* size) {
  const Reply reply{capacity, value, size};
  switch (query) {
    case UR_PLATFORM_INFO_NAME: return reply.text(reinterpret_cast<Platform*>(handle)->name);
    case UR_PLATFORM_INFO_BACKEND: return reply.with(self().backend);
    case UR_PLATFORM_INFO_ADAPTER: return reply.with(self().handle());
    default: return UR_RESULT_ERROR_UNSUPPORTED_ENUMERATION;
  }
}

ur_result_t deviceGet(ur_platform_handle_t platform, ur_device_type_t type, uint32_t capacity,
                      ur_device_handle_t* devices, uint32_t* count) {
  if (type < UR_DEVICE_TYPE_DEFAULT || type > UR_DEVICE_TYPE_VPU)
    return UR_RESULT_ERROR_INVALID_ENUMERATION;
  std::vector<Device*> matching;
  for (Device& device : reinterpret_cast<Platform*>(platform)->devices) {
    const bool isDefault = type == UR_DEVICE_TYPE_DEFAULT && matching.empty();
    if (type == UR_DEVICE_TYPE_ALL || type == device.type || isDefault) matching.push_back(&device);
  }
  return list(matching, capacity, devices, count);
}

ur_result_t deviceGetInfo(ur_device_handle_t handle, ur_device_info_t query, size_t capacity,
                          void* value, size_t* size) {
  const Device& device = *reinterpret_cast<Device*>(handle);
  const Reply reply{capacity, value, size};
  switch (query) {
    case UR_DEVICE_INFO_NAME: return reply.text(device.name);
    case UR_DEVICE_INFO_TYPE: return reply.with(device.type);
    case UR_DEVICE_INFO_PARENT_DEVICE: return reply.with(device.parent);
    case UR_DEVICE_INFO_PARTITION_MAX_SUB_DEVICES: return reply.with<uint32_t>(device.parts.size());
    default: return UR_RESULT_ERROR_UNSUPPORTED_ENUMERATION;
  }
}

ur_result_t devicePartition(ur_device_handle_t handle, const ur_device_partition_properties_t* how,
                            uint32_t capacity, ur_device_handle_t* devices, uint32_t* count) {
  if (how->PropCount != 1 || how->pProperties->type != UR_DEVICE_PARTITION_BY_AFFINITY_DOMAIN)
    return UR_RESULT_ERROR_INVALID_VALUE;
  const std::vector<Device*> parts = addressesOf(reinterpret_cast<Device*>(handle)->parts);
  if (parts.empty()) return UR_RESULT_ERROR_DEVICE_PARTITION_FAILED;
  for (size_t i = 0; devices && i < capacity && i < parts.size(); ++i) ++parts[i]->references;
  return list(parts, capacity, devices, count);
}

ur_result_t eventWait(uint32_t count, const ur_event_handle_t* events) {
  ur_result_t result = UR_RESULT_SUCCESS;
  for (uint32_t i = 0; i < count; ++i) {
    auto* event = reinterpret_cast<Event*>(events[i]);
    if (!event || event->table != self().table) return UR_RESULT_ERROR_INVALID_EVENT;
    ++event->waits;
    if (result == UR_RESULT_SUCCESS) result = event->outcome;
  }
  return result;
}

void fillSlots(ur_dditable_t& slots) {
  slots.Adapter.pfnGet = adapterGet;
  slots.Adapter.pfnRetain = addReference<Adapter, 1>;
  slots.Adapter.pfnRelease = addReference<Adapter, -1>;
  slots.Adapter.pfnGetInfo = adapterGetInfo;
  slots.Adapter.pfnSetLoggerCallback = setLogger;
  slots.Adapter.pfnSetLoggerCallbackLevel = setLoggerLevel;
  slots.Platform.pfnGet = platformGet;
  slots.Platform.pfnGetInfo = platformGetInfo;
  slots.Device.pfnGet = deviceGet;
  slots.Device.pfnGetInfo = deviceGetInfo;
  slots.Device.pfnRetain = addReference<Device, 1>;
  slots.Device.pfnRelease = addReference<Device, -1>;
  slots.Device.pfnPartition = devicePartition;
  slots.Event.pfnWait = eventWait;
}

Adapter* makeAdapter() {
  constexpr struct {
    const char* file;
    const char* component;
    ur_backend_t backend;
  } kBackends[] = {{"adapter_level_zero", "LEVEL_ZERO", UR_BACKEND_LEVEL_ZERO},
                   {"adapter_opencl", "OPENCL", UR_BACKEND_OPENCL},
                   {"adapter_cuda", "CUDA", UR_BACKEND_CUDA},
                   {"adapter_hip", "HIP", UR_BACKEND_HIP},
                   {"adapter_native_cpu", "NATIVE_CPU", UR_BACKEND_NATIVE_CPU},
                   {"adapter_offload", "OFFLOAD", UR_BACKEND_OFFLOAD}};
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(makeAdapter), &library);
  const std::string path = library.dli_fname;
  auto* adapter = new Adapter;
  fillSlots(adapter->slots);
  adapter->addPlatform(path);
  for (const auto& known : kBackends) {
    if (path.find(known.file, path.rfind('/') + 1) == std::string::npos) continue;
    adapter->component = known.component;
    adapter->backend = known.backend;
  }
  return adapter;
}

template <class Table>
ur_result_t copyTable(ur_api_version_t version, const Table& from, Table* to) {
  if (version != FAKE_API_VERSION) return UR_RESULT_ERROR_UNSUPPORTED_VERSION;
  *to = from;
  return UR_RESULT_SUCCESS;
}

}  // namespace
}  // namespace fake

fake::Adapter* fakeAdapter() {
  static fake::Adapter* const adapter = fake::makeAdapter();
  return adapter;
}

ur_result_t urGetAdapterProcAddrTable(ur_api_version_t version, ur_adapter_dditable_t* table) {
  return fake::copyTable(version, fakeAdapter()->slots.Adapter, table);
}

ur_result_t urGetPlatformProcAddrTable(ur_api_version_t version, ur_platform_dditable_t* table) {
  return fake::copyTable(version, fakeAdapter()->slots.Platform, table);
}

ur_result_t urGetDeviceProcAddrTable(ur_api_version_t version, ur_device_dditable_t* table) {
  return fake::copyTable(version, fakeAdapter()->slots.Device, table);
}

ur_result_t urGetEventProcAddrTable(ur_api_version_t version, ur_event_dditable_t* table) {
  return fake::copyTable(version, fakeAdapter()->slots.Event, table);
}
