#pragma once

#include "support/usm.h"

namespace conformance {

using Pool = Owned<ur_usm_pool_handle_t, urUSMPoolRelease>;

// Intel's adapters refuse the query for some features that they lack.
inline bool supports(ur_device_handle_t device, ur_device_info_t feature) {
  ur_bool_t answer = false;
  const ur_result_t result = urDeviceGetInfo(device, feature, sizeof answer, &answer, nullptr);
  if (result != UR_RESULT_ERROR_INVALID_ENUMERATION &&
      result != UR_RESULT_ERROR_UNSUPPORTED_ENUMERATION)
    MUST(result);
  return answer;
}

// The test double of NVIDIA's driver, which does more that a test can rely on than NVIDIA promises.
inline bool isStandIn(ur_device_handle_t device) {
  return infoString(device, UR_DEVICE_INFO_NAME).starts_with("Urchin CUDA stand-in");
}

inline size_t statistic(ur_usm_pool_handle_t pool, ur_usm_pool_info_t name) {
  size_t value = 0;
  MUST(urUSMPoolGetInfoExp(pool, name, &value, nullptr));
  return value;
}
inline size_t usedIn(ur_usm_pool_handle_t pool) {
  return statistic(pool, UR_USM_POOL_INFO_USED_CURRENT_EXP);
}
inline size_t reservedIn(ur_usm_pool_handle_t pool) {
  return statistic(pool, UR_USM_POOL_INFO_RESERVED_CURRENT_EXP);
}

inline void requirePools(ur_device_handle_t device) {
  if (!supports(device, UR_DEVICE_INFO_USM_POOL_SUPPORT)) skip("the device has no USM pools");
}

inline void requireAsyncAllocation(ur_device_handle_t device) {
  if (!supports(device, UR_DEVICE_INFO_ASYNC_USM_ALLOCATIONS_SUPPORT_EXP))
    skip("the device has no queue-ordered allocation");
}

inline Pool makePool(ur_context_handle_t context, const void* chain = nullptr,
                     ur_usm_pool_flags_t flags = 0) {
  ur_usm_pool_desc_t desc{UR_STRUCTURE_TYPE_USM_POOL_DESC, chain, flags};
  Pool pool;
  MUST(urUSMPoolCreate(context, &desc, pool.out()));
  return pool;
}

// A pool for queue-ordered allocation. Its limits are passed as libsycl passes them.
class DevicePool {
 public:
  DevicePool(ur_context_handle_t context, ur_device_handle_t device, size_t maximum = 0,
             size_t threshold = 0, ur_usm_pool_flags_t flags = 0)
      : context_(context), device_(device) {
    const ur_usm_pool_limits_desc_t limits{UR_STRUCTURE_TYPE_USM_POOL_LIMITS_DESC, nullptr, maximum,
                                           threshold};
    ur_usm_pool_desc_t desc{UR_STRUCTURE_TYPE_USM_POOL_DESC, &limits, flags};
    MUST(urUSMPoolCreateExp(context, device, &desc, &pool_));
  }
  DevicePool(const DevicePool&) = delete;
  DevicePool& operator=(const DevicePool&) = delete;
  ~DevicePool() { EXPECT_SUCCESS(urUSMPoolDestroyExp(context_, device_, pool_)); }

  operator ur_usm_pool_handle_t() const { return pool_; }

 private:
  ur_context_handle_t context_;
  ur_device_handle_t device_;
  ur_usm_pool_handle_t pool_ = nullptr;
};

inline ur_result_t allocateFrom(ur_usm_pool_handle_t pool, ur_context_handle_t context,
                                ur_device_handle_t device, ur_usm_type_t type, size_t size,
                                void** out, uint32_t align = 0) {
  const ur_usm_desc_t desc{UR_STRUCTURE_TYPE_USM_DESC, nullptr, 0, align};
  if (type == UR_USM_TYPE_HOST) return urUSMHostAlloc(context, &desc, pool, size, out);
  if (type == UR_USM_TYPE_DEVICE) return urUSMDeviceAlloc(context, device, &desc, pool, size, out);
  return urUSMSharedAlloc(context, device, &desc, pool, size, out);
}

// For tests that choose when each allocation is freed.
class RawUsmTest : public UsmTest {
 protected:
  void* take(ur_usm_pool_handle_t pool, ur_usm_type_t type, size_t size, uint32_t align = 0) {
    void* memory = nullptr;
    MUST(allocateFrom(pool, context, device, type, size, &memory, align));
    return memory;
  }
  void giveBack(void* memory) { MUST(urUSMFree(context, memory)); }

  void write(void* to, const Words& data) {
    MUST(urEnqueueUSMMemcpy(queue, true, to, data.data(), data.size() * sizeof(uint32_t), 0,
                            nullptr, nullptr));
  }
  Words read(const void* from, size_t count = kCount) {
    Words data(count);
    MUST(urEnqueueUSMMemcpy(queue, true, data.data(), from, count * sizeof(uint32_t), 0, nullptr,
                            nullptr));
    return data;
  }

  ur_usm_type_t typeOf(const void* pointer) {
    return info<ur_usm_type_t>(context, pointer, UR_USM_ALLOC_INFO_TYPE);
  }

  // For a block that went back to the driver.
  void expectUnknown(const void* freed) {
    const ur_usm_type_t type = typeOf(freed);
    EXPECT_TRUE(type == UR_USM_TYPE_UNKNOWN || keepsFreedMemory(GetParam()->driver)) << type;
  }

  // Other tests fetch the shared context's native handle, which on OpenCL ends its pooling.
  void useFreshContext() {
    fresh = makeContext({device});
    context = fresh;
    queue = makeQueue(context, device);
  }

  Context fresh;
};

}  // namespace conformance
