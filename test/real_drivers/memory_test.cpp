// The memory that the driver binds. It gives each allocation a buffer object, of at least 64 KiB on
// a discrete GPU.
#include "fixture.hpp"

namespace {

uint64_t bufferObjects() {
  return fake_xe_count("ioctl: create") + fake_xe_count("ioctl: bind host pointer");
}

void expectSmallAllocationsToShareObjects(void* (Gpu::*allocate)(size_t)) {
  constexpr size_t kAllocations = 2000, kSize = 64;
  Gpu gpu;
  (gpu.*allocate)(kSize);
  const uint64_t before = bufferObjects();
  for (size_t i = 0; i < kAllocations; ++i) (gpu.*allocate)(kSize);
  // They would fit in two objects. Twenty to an object leaves room for any alignment up to 2 KiB.
  EXPECT_LE(bufferObjects() - before, kAllocations / 20);
}

TEST(Memory, SmallDeviceAllocationsShareBufferObjects) {
  expectSmallAllocationsToShareObjects(&Gpu::deviceMemory);
}

TEST(Memory, SmallHostAllocationsShareBufferObjects) {
  expectSmallAllocationsToShareObjects(&Gpu::hostMemory);
}

// The driver binds only the pages of the source, so a copy that reads on ends the process.
TEST(Memory, AWriteToPartOfAnImageReadsOnlyItsSource) {
  Gpu gpu;
  if (!ask<ur_bool_t>(urDeviceGetInfo, gpu.device, UR_DEVICE_INFO_IMAGE_SUPPORT))
    GTEST_SKIP() << "the device has no images";
  const ur_image_format_t format{UR_IMAGE_CHANNEL_ORDER_RGBA, UR_IMAGE_CHANNEL_TYPE_UNSIGNED_INT8};
  const ur_image_desc_t shape{UR_STRUCTURE_TYPE_IMAGE_DESC, nullptr, UR_MEM_TYPE_IMAGE2D, 16, 6, 1};
  ur_mem_handle_t image = nullptr;
  check(urMemImageCreate(gpu.context, UR_MEM_FLAG_READ_WRITE, &format, &shape, nullptr, &image));
  gpu.atEnd([image] { urMemRelease(image); });
  constexpr size_t kPage = 4 * kKibibyte, kRowBytes = 32, kRows = 2;
  alignas(kPage) static char page[kPage];
  ur_queue_handle_t queue = gpu.makeQueue();
  check(urEnqueueMemImageWrite(queue, image, false, {3, 2, 0}, {kRowBytes / 4, kRows, 1}, kRowBytes,
                               0, page + kPage - kRows * kRowBytes, 0, nullptr, nullptr));
  EXPECT_EQ(urQueueFinish(queue), UR_RESULT_SUCCESS);
}

}  // namespace
