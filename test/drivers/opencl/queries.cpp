#include "driver.hpp"

namespace fake {
namespace {

constexpr const char* kVersion = "OpenCL 3.0 fake";

template <class Handle>
cl_int listOne(Handle only, cl_uint capacity, Handle* handles, cl_uint* count) {
  if (handles ? capacity == 0 : !count) return CL_INVALID_VALUE;
  if (handles) *handles = only;
  if (count) *count = 1;
  return CL_SUCCESS;
}

}  // namespace

cl_int getPlatformIds(cl_uint capacity, cl_platform_id* platforms, cl_uint* count) {
  return listOne(thePlatform(), capacity, platforms, count);
}

cl_int getDeviceIds(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                    cl_device_id* devices, cl_uint* count) {
  if (!isLive(platform)) return CL_INVALID_PLATFORM;
  if ((type & (CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_DEFAULT)) == 0) return CL_DEVICE_NOT_FOUND;
  return listOne(theDevice(), capacity, devices, count);
}

cl_int getPlatformInfo(cl_platform_id platform, cl_platform_info query, size_t capacity,
                       void* value, size_t* size) {
  if (!isLive(platform)) return CL_INVALID_PLATFORM;
  const Reply reply{capacity, value, size};
  switch (query) {
    case CL_PLATFORM_NAME: return reply.text(kOpenClPlatformName);
    case CL_PLATFORM_VENDOR: return reply.text("Urchin's tests");
    case CL_PLATFORM_VERSION: return reply.text(kVersion);
    case CL_PLATFORM_PROFILE: return reply.text("EMBEDDED_PROFILE");
    case CL_PLATFORM_EXTENSIONS: return reply.text("cl_khr_icd");
    case CL_PLATFORM_ICD_SUFFIX_KHR: return reply.text("FAKE");
    default: return CL_INVALID_VALUE;
  }
}

cl_int getDeviceInfo(cl_device_id device, cl_device_info query, size_t capacity, void* value,
                     size_t* size) {
  if (!isLive(device)) return CL_INVALID_DEVICE;
  const Reply reply{capacity, value, size};
  constexpr size_t kGroupSizes[] = {64, 64, 64};
  switch (query) {
    case CL_DEVICE_NAME: return reply.text("Fake CPU");
    case CL_DEVICE_VENDOR: return reply.text("Urchin's tests");
    case CL_DEVICE_VERSION: return reply.text(kVersion);
    case CL_DRIVER_VERSION: return reply.text("1.0");
    case CL_DEVICE_EXTENSIONS:
    case CL_DEVICE_IL_VERSION: return reply.text("");
    case CL_DEVICE_TYPE: return reply.with<cl_device_type>(CL_DEVICE_TYPE_CPU);
    case CL_DEVICE_PLATFORM: return reply.with(thePlatform());
    case CL_DEVICE_PARENT_DEVICE: return reply.with<cl_device_id>(nullptr);
    case CL_DEVICE_AVAILABLE:
    case CL_DEVICE_HOST_UNIFIED_MEMORY: return reply.with<cl_bool>(CL_TRUE);
    case CL_DEVICE_COMPILER_AVAILABLE:
    case CL_DEVICE_LINKER_AVAILABLE:
    case CL_DEVICE_IMAGE_SUPPORT:
    case CL_DEVICE_VENDOR_ID:
    case CL_DEVICE_PARTITION_MAX_SUB_DEVICES: return reply.with<cl_uint>(0);
    case CL_DEVICE_PARTITION_AFFINITY_DOMAIN: return reply.with<cl_device_affinity_domain>(0);
    case CL_DEVICE_MAX_COMPUTE_UNITS: return reply.with<cl_uint>(1);
    case CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS: return reply.with<cl_uint>(3);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES: return reply.with(kGroupSizes);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE: return reply.with(kGroupSizes[0]);
    case CL_DEVICE_MEM_BASE_ADDR_ALIGN: return reply.with<cl_uint>(1024);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return reply.with<cl_ulong>(kLargestOpenClBuffer);
    case CL_DEVICE_GLOBAL_MEM_SIZE: return reply.with<cl_ulong>(kOpenClMemory);
    case CL_DEVICE_LOCAL_MEM_SIZE: return reply.with<cl_ulong>(1024);
    case CL_DEVICE_SVM_CAPABILITIES:
      return reply.with<cl_device_svm_capabilities>(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    case CL_DEVICE_QUEUE_ON_HOST_PROPERTIES:
      return reply.with<cl_command_queue_properties>(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE |
                                                     CL_QUEUE_PROFILING_ENABLE);
    default: return CL_INVALID_VALUE;
  }
}

cl_int getContextInfo(cl_context context, cl_context_info query, size_t capacity, void* value,
                      size_t* size) {
  if (!isLive(context)) return CL_INVALID_CONTEXT;
  const Reply reply{capacity, value, size};
  switch (query) {
    case CL_CONTEXT_NUM_DEVICES: return reply.with<cl_uint>(1);
    case CL_CONTEXT_DEVICES: return reply.with(theDevice());
    default: return CL_INVALID_VALUE;
  }
}

cl_int getQueueInfo(cl_command_queue queue, cl_command_queue_info query, size_t capacity,
                    void* value, size_t* size) {
  if (!isLive(queue)) return CL_INVALID_COMMAND_QUEUE;
  const Reply reply{capacity, value, size};
  switch (query) {
    case CL_QUEUE_CONTEXT: return reply.with(queue->context);
    case CL_QUEUE_DEVICE: return reply.with(theDevice());
    case CL_QUEUE_PROPERTIES: return reply.with(queue->properties);
    default: return CL_INVALID_VALUE;
  }
}

cl_int getMemInfo(cl_mem buffer, cl_mem_info query, size_t capacity, void* value, size_t* size) {
  if (!isLive(buffer)) return CL_INVALID_MEM_OBJECT;
  const Reply reply{capacity, value, size};
  switch (query) {
    case CL_MEM_TYPE: return reply.with<cl_mem_object_type>(CL_MEM_OBJECT_BUFFER);
    case CL_MEM_CONTEXT: return reply.with(buffer->context);
    case CL_MEM_ASSOCIATED_MEMOBJECT: return reply.with<cl_mem>(nullptr);
    case CL_MEM_FLAGS: return reply.with(buffer->flags);
    case CL_MEM_SIZE: return reply.with(buffer->bytes.size());
    default: return CL_INVALID_VALUE;
  }
}

cl_int getEventInfo(cl_event event, cl_event_info query, size_t capacity, void* value,
                    size_t* size) {
  if (!isLive(event)) return CL_INVALID_EVENT;
  const Reply reply{capacity, value, size};
  switch (query) {
    case CL_EVENT_CONTEXT: return reply.with(event->queue->context);
    case CL_EVENT_COMMAND_QUEUE: return reply.with(event->queue);
    case CL_EVENT_COMMAND_TYPE: return reply.with(event->command);
    case CL_EVENT_COMMAND_EXECUTION_STATUS: return reply.with<cl_int>(CL_COMPLETE);
    default: return CL_INVALID_VALUE;
  }
}

}  // namespace fake
