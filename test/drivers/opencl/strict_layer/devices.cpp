// What the devices say that they have, and the refusals of extensions that follow from it.
#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <vector>

#include "layer.hpp"

namespace strict_layer {
namespace {

constexpr cl_command_queue_properties kRequiredOfCommandBuffers = CL_QUEUE_PROFILING_ENABLE;

template <class T>
T askDevice(cl_device_id device, cl_device_info name) {
  T value{};
  below->clGetDeviceInfo(device, name, sizeof(T), static_cast<void*>(&value), nullptr);
  return value;
}

/// Leaves spaces in its place, so that the text keeps its size.
void hideExtension(std::span<char> names, std::string_view name) {
  std::ranges::fill(std::ranges::search(names, name), ' ');
}

cl_int getDeviceInfo(cl_device_id device, cl_device_info name, size_t capacity, void* value,
                     size_t* size) {
  const auto answer = [&]<class T>(T given) {
    if (value && capacity < sizeof given) return CL_INVALID_VALUE;
    if (value) std::memcpy(value, &given, sizeof given);
    if (size) *size = sizeof given;
    return CL_SUCCESS;
  };
  const Persona persona = personaOf(device);
  const bool isGpu = persona == kIntelGpuOfAnotherDriver;
  if (isGpu && name == CL_DEVICE_TYPE) return answer(cl_device_type{CL_DEVICE_TYPE_GPU});
  if (isGpu && name == CL_DEVICE_VENDOR_ID) return answer(cl_uint{0x8086});
  if (isGpu && name == CL_DEVICE_SUB_GROUP_SIZES_INTEL) return answer(kSubGroupSize);
  if (name == CL_DEVICE_SVM_CAPABILITIES) return answer(svmOf(persona));
  if (name == CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR)
    return answer(kRequiredOfCommandBuffers);
  if (CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL <= name &&
      name <= CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL && !hasUsm(persona, name))
    return answer(cl_bitfield{0});

  const cl_int code = below->clGetDeviceInfo(device, name, capacity, value, size);
  if (code != CL_SUCCESS || !value || name != CL_DEVICE_EXTENSIONS) return code;
  const std::span names(static_cast<char*>(value), std::strlen(static_cast<char*>(value)));
  if (!hasUsm(persona, CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL))
    hideExtension(names, "cl_intel_unified_shared_memory");
  if (isGpu) hideExtension(names, "cl_intel_required_subgroup_size");
  return code;
}

std::nullptr_t refuse(cl_int code, cl_int* error) {
  if (error) *error = code;
  return nullptr;
}

template <class Function>
Function realExtension(cl_device_id device, const char* name) {
  return reinterpret_cast<Function>(below->clGetExtensionFunctionAddressForPlatform(
      askDevice<cl_platform_id>(device, CL_DEVICE_PLATFORM), name));
}

template <bool kIsShared>
void* allocateUsm(cl_context context, cl_device_id device,
                  const cl_mem_properties_intel* properties, size_t size, cl_uint alignment,
                  cl_int* error) {
  if (!hasUsm(personaOf(device), kIsShared ? CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL
                                           : CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL))
    return refuse(CL_INVALID_OPERATION, error);
  return realExtension<clDeviceMemAllocINTEL_fn>(
      device, kIsShared ? "clSharedMemAllocINTEL" : "clDeviceMemAllocINTEL")(
      context, device, properties, size, alignment, error);
}

cl_command_buffer_khr createCommandBuffer(cl_uint count, const cl_command_queue* queues,
                                          const cl_command_buffer_properties_khr* properties,
                                          cl_int* error) {
  cl_command_queue_properties bits = 0;
  cl_device_id device = nullptr;
  below->clGetCommandQueueInfo(*queues, CL_QUEUE_PROPERTIES, sizeof bits, &bits, nullptr);
  below->clGetCommandQueueInfo(*queues, CL_QUEUE_DEVICE, sizeof(void*), static_cast<void*>(&device),
                               nullptr);
  if (kRequiredOfCommandBuffers & ~bits) return refuse(CL_INCOMPATIBLE_COMMAND_QUEUE_KHR, error);
  return realExtension<clCreateCommandBufferKHR_fn>(device, "clCreateCommandBufferKHR")(
      count, queues, properties, error);
}

void* findExtension(cl_platform_id platform, const char* name) {
  const std::string_view asked = name;
  if (asked == "clDeviceMemAllocINTEL") return reinterpret_cast<void*>(&allocateUsm<false>);
  if (asked == "clSharedMemAllocINTEL") return reinterpret_cast<void*>(&allocateUsm<true>);
  if (asked == "clCreateCommandBufferKHR") return reinterpret_cast<void*>(createCommandBuffer);
  return below->clGetExtensionFunctionAddressForPlatform(platform, name);
}

}  // namespace

Persona personaOf(cl_device_id device) {
  std::array<cl_device_id, kPersonas> all{};
  below->clGetDeviceIDs(askDevice<cl_platform_id>(device, CL_DEVICE_PLATFORM), CL_DEVICE_TYPE_ALL,
                        all.size(), all.data(), nullptr);
  return static_cast<Persona>(std::ranges::find(all, device) - all.begin());
}

cl_device_svm_capabilities svmOf(Persona persona) {
  if (persona == kNoUnifiedMemory) return 0;
  if (persona != kFineSvm && persona != kIntelUsm) return CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
  return CL_DEVICE_SVM_COARSE_GRAIN_BUFFER | CL_DEVICE_SVM_FINE_GRAIN_BUFFER |
         CL_DEVICE_SVM_ATOMICS;
}

bool hasUsm(Persona persona, cl_device_info kind) {
  return persona == kIntelUsm ||
         (persona == kDeviceUsmOnly && kind == CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL);
}

bool anyDeviceOf(cl_context context, const std::function<bool(Persona)>& test) {
  std::array<cl_device_id, kPersonas> devices{};
  size_t size = 0;
  below->clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices,
                          static_cast<void*>(devices.data()), &size);
  return std::ranges::any_of(std::span(devices).first(size / sizeof(void*)), test, personaOf);
}

void addDevices(cl_icd_dispatch& table) {
  table.clGetDeviceInfo = getDeviceInfo;
  table.clGetExtensionFunctionAddressForPlatform = findExtension;
}

}  // namespace strict_layer
