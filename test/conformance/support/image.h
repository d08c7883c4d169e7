#pragma once

#include "support/fixture.h"

namespace conformance {

// Every device with images has these two formats.
constexpr ur_image_format_t kBytePixels{UR_IMAGE_CHANNEL_ORDER_RGBA,
                                        UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT8};
constexpr ur_image_format_t kFloatPixels{UR_IMAGE_CHANNEL_ORDER_RGBA, UR_IMAGE_CHANNEL_TYPE_FLOAT};

inline void requireImages(ur_device_handle_t device) {
  if (!info<ur_bool_t>(device, UR_DEVICE_INFO_IMAGE_SUPPORT)) skip("the device has no images");
}

inline ur_image_desc_t describeImage(ur_mem_type_t type, ur_rect_region_t size) {
  return {UR_STRUCTURE_TYPE_IMAGE_DESC, nullptr, type, size.width, size.height, size.depth};
}

template <class T>
Mem makeImage(ur_context_handle_t context, ur_image_format_t format, const ur_image_desc_t& desc,
              std::vector<T> pixels) {
  Mem image;
  MUST(urMemImageCreate(context, UR_MEM_FLAG_READ_WRITE | UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER,
                        &format, &desc, pixels.data(), image.out()));
  return image;
}

inline Sampler makeSampler(ur_context_handle_t context, bool normalized,
                           ur_sampler_addressing_mode_t addressing,
                           ur_sampler_filter_mode_t filter = UR_SAMPLER_FILTER_MODE_NEAREST) {
  const ur_sampler_desc_t desc{UR_STRUCTURE_TYPE_SAMPLER_DESC, nullptr, normalized, addressing,
                               filter};
  Sampler sampler;
  MUST(urSamplerCreate(context, &desc, sampler.out()));
  return sampler;
}

class ImageTest : public DeviceTest {
 protected:
  void SetUp() override {
    DeviceTest::SetUp();
    requireImages(device);
  }
};

}  // namespace conformance
