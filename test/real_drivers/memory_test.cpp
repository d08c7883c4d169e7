// The driver gives each allocation a buffer object, of at least 64 KiB on a discrete GPU.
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

}  // namespace
