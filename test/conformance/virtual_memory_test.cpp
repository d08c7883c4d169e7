#include "support/pool.h"

namespace conformance {
namespace {

using Physical = Owned<ur_physical_mem_handle_t, urPhysicalMemRelease>;
constexpr auto kReadWrite = UR_VIRTUAL_MEM_ACCESS_FLAG_READ_WRITE;

class VirtualMemoryTest : public RawUsmTest {
 protected:
  void SetUp() override {
    RawUsmTest::SetUp();
    if (!supports(device, UR_DEVICE_INFO_VIRTUAL_MEMORY_SUPPORT))
      skip("the device has no virtual memory");
    page = granularity(device, UR_VIRTUAL_MEM_GRANULARITY_INFO_MINIMUM);
    MUST(urVirtualMemReserve(context, nullptr, 2 * page, reinterpret_cast<void**>(&start)));
  }

  void TearDown() override {
    RawUsmTest::TearDown();
    if (start) EXPECT_SUCCESS(urVirtualMemFree(context, start, 2 * page));
  }

  size_t granularity(ur_device_handle_t of, ur_virtual_mem_granularity_info_t name) {
    size_t bytes = 0;
    MUST(urVirtualMemGranularityGetInfo(context, of, 1, name, sizeof bytes, &bytes, nullptr));
    return bytes;
  }

  Physical makePage() {
    Physical memory;
    MUST(urPhysicalMemCreate(context, device, page, nullptr, memory.out()));
    return memory;
  }

  ur_virtual_mem_access_flags_t accessAt(const void* address) {
    ur_virtual_mem_access_flags_t access = ~0u;
    MUST(urVirtualMemGetInfo(context, address, page, UR_VIRTUAL_MEM_INFO_ACCESS_MODE, sizeof access,
                             &access, nullptr));
    return access;
  }

  size_t page = 0;
  uint8_t* start = nullptr;
};
DEVICE_SUITE(VirtualMemory, VirtualMemoryTest);

TEST_P(VirtualMemory, TheGranularitiesFitEachOther) {
  ASSERT_GT(page, 0u);
  EXPECT_EQ(granularity(device, UR_VIRTUAL_MEM_GRANULARITY_INFO_RECOMMENDED) % page, 0u);
  EXPECT_EQ(granularity(nullptr, UR_VIRTUAL_MEM_GRANULARITY_INFO_MINIMUM) % page, 0u);
}

TEST_P(VirtualMemory, AKernelRunsAcrossTwoMappings) {
  const Physical first = makePage(), second = makePage();
  MUST(urVirtualMemMap(context, start, page, first, 0, kReadWrite));
  MUST(urVirtualMemMap(context, start + page, page, second, 0, kReadWrite));
  uint8_t* seam = start + page - kBytes / 2;
  write(seam, sequence(kCount));
  add(queue, seam, 5);
  EXPECT_DATA(read(seam), sequence(kCount, 5));
  MUST(urVirtualMemUnmap(context, start, page));
  MUST(urVirtualMemUnmap(context, start + page, page));
}

TEST_P(VirtualMemory, ContentsMoveWithThePhysicalMemoryAndOutliveItsHandle) {
  Physical memory = makePage();
  MUST(urVirtualMemMap(context, start, page, memory, 0, kReadWrite));
  write(start, sequence(kCount));
  MUST(urVirtualMemUnmap(context, start, page));
  MUST(urVirtualMemMap(context, start + page, page, memory, 0, kReadWrite));
  memory.reset();
  EXPECT_DATA(read(start + page), sequence(kCount));
  MUST(urVirtualMemUnmap(context, start + page, page));
}

TEST_P(VirtualMemory, AccessReadsBackAsSet) {
  const Physical memory = makePage();
  MUST(urVirtualMemMap(context, start, page, memory, 0, UR_VIRTUAL_MEM_ACCESS_FLAG_READ_ONLY));
  EXPECT_EQ(accessAt(start), UR_VIRTUAL_MEM_ACCESS_FLAG_READ_ONLY);
  MUST(urVirtualMemSetAccess(context, start, page, kReadWrite));
  EXPECT_EQ(accessAt(start), kReadWrite);
  MUST(urVirtualMemSetAccess(context, start, page, UR_VIRTUAL_MEM_ACCESS_FLAG_NONE));
  EXPECT_EQ(accessAt(start) & ~UR_VIRTUAL_MEM_ACCESS_FLAG_NONE, 0u);
  MUST(urVirtualMemUnmap(context, start, page));
}

TEST_P(VirtualMemory, PhysicalMemoryKnowsItsOrigin) {
  const Physical memory = makePage();
  const auto ask = [&](ur_physical_mem_info_t name, auto value) {
    MUST(urPhysicalMemGetInfo(memory, name, sizeof value, &value, nullptr));
    return value;
  };
  EXPECT_EQ(ask(UR_PHYSICAL_MEM_INFO_CONTEXT, ur_context_handle_t{}), context);
  EXPECT_EQ(ask(UR_PHYSICAL_MEM_INFO_DEVICE, ur_device_handle_t{}), device);
  EXPECT_EQ(ask(UR_PHYSICAL_MEM_INFO_SIZE, size_t{}), page);
  MUST(urPhysicalMemRetain(memory));
  EXPECT_EQ(ask(UR_PHYSICAL_MEM_INFO_REFERENCE_COUNT, uint32_t{}), 2u);
  MUST(urPhysicalMemRelease(memory));
}

TEST_P(VirtualMemory, BadSizesAndRangesAreRefused) {
  Physical odd;
  EXPECT_ERROR(INVALID_SIZE, urPhysicalMemCreate(context, device, page + 1, nullptr, odd.out()));
  const Physical memory = makePage();
  EXPECT_NE(urVirtualMemMap(context, start, 2 * page, memory, 0, kReadWrite), UR_RESULT_SUCCESS);
  // Intel's Level Zero driver sets the access of any reserved range, which the API does not forbid.
  if (GetParam()->backend == UR_BACKEND_LEVEL_ZERO) return;
  EXPECT_NE(urVirtualMemSetAccess(context, start, page, kReadWrite), UR_RESULT_SUCCESS);
}

}  // namespace
}  // namespace conformance
