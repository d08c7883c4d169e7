#pragma once

#include "support/fixture.h"

namespace conformance {

inline ur_result_t allocate(ur_context_handle_t context, ur_device_handle_t device,
                            ur_usm_type_t type, const ur_usm_desc_t* desc, size_t size,
                            void** out) {
  if (type == UR_USM_TYPE_HOST) return urUSMHostAlloc(context, desc, nullptr, size, out);
  if (type == UR_USM_TYPE_DEVICE)
    return urUSMDeviceAlloc(context, device, desc, nullptr, size, out);
  return urUSMSharedAlloc(context, device, desc, nullptr, size, out);
}

// The kinds of USM that the device has. Skips the test if there are none.
inline std::vector<ur_usm_type_t> usmTypes(ur_device_handle_t device) {
  std::vector<ur_usm_type_t> types;
  for (const auto& [type, query] :
       {std::pair{UR_USM_TYPE_DEVICE, UR_DEVICE_INFO_USM_DEVICE_SUPPORT},
        std::pair{UR_USM_TYPE_HOST, UR_DEVICE_INFO_USM_HOST_SUPPORT},
        std::pair{UR_USM_TYPE_SHARED, UR_DEVICE_INFO_USM_SINGLE_SHARED_SUPPORT}}) {
    if (info<uint32_t>(device, query) & UR_DEVICE_USM_ACCESS_CAPABILITY_FLAG_ACCESS)
      types.push_back(type);
  }
  if (types.empty()) skip("the device has no USM");
  return types;
}

inline const char* nameOf(ur_usm_type_t type) {
  return type == UR_USM_TYPE_HOST     ? "host USM"
         : type == UR_USM_TYPE_DEVICE ? "device USM"
                                      : "shared USM";
}

class Allocation {
 public:
  Allocation(ur_context_handle_t context, ur_device_handle_t device, ur_usm_type_t type,
             size_t size, const ur_usm_desc_t* desc = nullptr)
      : context_(context), size_(size) {
    MUST(allocate(context, device, type, desc, size, &pointer_));
  }
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;
  ~Allocation() { EXPECT_SUCCESS(urUSMFree(context_, pointer_)); }

  uint8_t* get() const { return static_cast<uint8_t*>(pointer_); }

  template <class T>
  void write(ur_queue_handle_t queue, const std::vector<T>& data) const {
    MUST(urEnqueueUSMMemcpy(queue, true, pointer_, data.data(), data.size() * sizeof(T), 0, nullptr,
                            nullptr));
  }

  template <class T = uint32_t>
  std::vector<T> read(ur_queue_handle_t queue) const {
    std::vector<T> data(size_ / sizeof(T));
    MUST(urEnqueueUSMMemcpy(queue, true, data.data(), pointer_, size_, 0, nullptr, nullptr));
    return data;
  }

 private:
  ur_context_handle_t context_;
  size_t size_;
  void* pointer_ = nullptr;
};

class UsmTest : public DeviceTest {
 protected:
  static constexpr size_t kBytes = kCount * sizeof(uint32_t);

  void SetUp() override {
    DeviceTest::SetUp();
    types = usmTypes(device);
  }

  std::vector<ur_usm_type_t> types;
};

}  // namespace conformance
