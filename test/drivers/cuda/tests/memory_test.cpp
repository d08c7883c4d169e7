// Who may reach which memory, and when.
#include <unistd.h>

#include "fixture.hpp"

namespace {

using Memory = StandIn;

constexpr CUmemLocation firstDevice{CU_MEM_LOCATION_TYPE_DEVICE, 0};
constexpr CUmemAccessDesc readWrite{firstDevice, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};

CUmemoryPool newPool(int device, size_t limit) {
  CUmemPoolProps properties{.allocType = CU_MEM_ALLOCATION_TYPE_PINNED,
                            .location = {CU_MEM_LOCATION_TYPE_DEVICE, device},
                            .maxSize = limit};
  CUmemoryPool pool = nullptr;
  OK(cuMemPoolCreate(&pool, &properties));
  return pool;
}

uint64_t poolAttribute(CUmemoryPool pool, CUmemPool_attribute which) {
  uint64_t value = 0;
  OK(cuMemPoolGetAttribute(pool, which, &value));
  return value;
}

TEST_F(Memory, IsHiddenFromTheHostAndFinite) {
  EXPECT_EQ(access(reinterpret_cast<const char*>(memory), F_OK), -1);
  EXPECT_EQ(errno, EFAULT);
  EXPECT_NE(read(memory), 0u);
  CUdeviceptr large = allocate(1500 * MiB), more = 0;
  FAILS(cuMemAlloc(&more, 1500 * MiB), OUT_OF_MEMORY);
  OK(cuMemFree(large));
  FAILS(cuMemFree(large), INVALID_VALUE);
  EXPECT_FALSE(reaches(large));
  allocate(1500 * MiB);
}

TEST_F(Memory, OfTheHostIsReachedOnlyWhileRegistered) {
  unsigned value = 0;
  EXPECT_FALSE(reaches(addressOf(&value)));
  OK(cuMemHostRegister(&value, sizeof value, 0));
  FAILS(cuMemHostRegister(&value, 1, 0), HOST_MEMORY_ALREADY_REGISTERED);
  EXPECT_TRUE(reaches(addressOf(&value)));
  EXPECT_EQ(value, 7u);
  OK(cuMemHostUnregister(&value));
  FAILS(cuMemsetD32Async(addressOf(&value), 0, 1, stream), INVALID_VALUE);
  EXPECT_FALSE(reaches(addressOf(&value)));
}

TEST_F(Memory, OfAPeerNeedsAccessExceptForCopies) {
  OK(cuCtxPushCurrent(peer));
  CUdeviceptr remote = allocate();
  OK(cuCtxPopCurrent(nullptr));
  EXPECT_FALSE(reaches(remote));
  read(remote);
  OK(cuCtxEnablePeerAccess(peer, 0));
  EXPECT_TRUE(reaches(remote));
  CUmemoryPool pool = newPool(1, 0);
  OK(cuMemAllocFromPoolAsync(&remote, 4, pool, stream));
  EXPECT_FALSE(reaches(remote));
  OK(cuMemPoolSetAccess(pool, &readWrite, 1));
  EXPECT_TRUE(reaches(remote));
  OK(cuMemFree(remote));
  OK(cuMemPoolDestroy(pool));
}

TEST_F(Memory, BoundsTransfers) {
  EXPECT_FALSE(reaches(memory + 64));
  FAILS(cuMemcpyAsync(memory + 1, allocate(), 64, stream), INVALID_VALUE);
  FAILS(cuMemsetD32Async(memory + 2, 0, 1, stream), INVALID_VALUE);
  FAILS(cuMemsetD2D16Async(memory, 3, 0, 1, 2, stream), INVALID_VALUE);
  FAILS(cuMemsetD2D8Async(memory, 32, 0, 1, 3, stream), INVALID_VALUE);
  unsigned rows[2][2] = {{1, 2}, {3, 4}};
  CUDA_MEMCPY3D column{.srcXInBytes = 4,
                       .srcMemoryType = CU_MEMORYTYPE_HOST,
                       .srcHost = rows,
                       .srcPitch = 8,
                       .dstMemoryType = CU_MEMORYTYPE_DEVICE,
                       .dstDevice = memory,
                       .dstPitch = 16,
                       .WidthInBytes = 4,
                       .Height = 2,
                       .Depth = 1};
  OK(cuMemcpy3DAsync(&column, stream));
  EXPECT_EQ(read(memory + 16), 4u);
  column.WidthInBytes = 8;
  FAILS(cuMemcpy3DAsync(&column, stream), INVALID_VALUE);
}

TEST_F(Memory, FromAPoolLivesInStreamOrder) {
  CUmemoryPool pool = newPool(0, 4 * MiB);
  CUstream other = newStream();
  CUdeviceptr block = 0, again = 0;
  Gate gate(other);
  OK(cuMemAllocFromPoolAsync(&block, 3 * MiB, pool, other));
  EXPECT_FALSE(reaches(block));
  FAILS(cuMemAllocFromPoolAsync(&again, 2 * MiB, pool, other), OUT_OF_MEMORY);
  OK(cuMemFreeAsync(block, other));
  OK(cuMemAllocFromPoolAsync(&again, 3 * MiB, pool, other));
  EXPECT_EQ(again, block);
  OK(gate.openAndWait());
  EXPECT_TRUE(reaches(block));
  EXPECT_EQ(poolAttribute(pool, CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT), 4 * MiB);
  OK(cuMemFreeAsync(block, stream));
  EXPECT_FALSE(reaches(block));
  EXPECT_EQ(poolAttribute(pool, CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT), 0u);
  EXPECT_EQ(poolAttribute(pool, CU_MEMPOOL_ATTR_USED_MEM_HIGH), 3 * MiB);
  OK(cuMemPoolDestroy(pool));
}

TEST_F(Memory, ThatIsMappedNeedsAccess) {
  CUmemAllocationProp properties{.type = CU_MEM_ALLOCATION_TYPE_PINNED, .location = firstDevice};
  CUmemGenericAllocationHandle physical = 0;
  CUdeviceptr range = 0;
  FAILS(cuMemCreate(&physical, MiB, &properties, 0), INVALID_VALUE);
  OK(cuMemCreate(&physical, 2 * MiB, &properties, 0));
  OK(cuMemAddressReserve(&range, 4 * MiB, 0, 0, 0));
  OK(cuMemMap(range, 2 * MiB, 0, physical, 0));
  FAILS(cuMemMap(range, 2 * MiB, 0, physical, 0), INVALID_VALUE);
  OK(cuMemMap(range + 2 * MiB, 2 * MiB, 0, physical, 0));
  OK(cuMemRelease(physical));
  CUmemAccessDesc readOnly{firstDevice, CU_MEM_ACCESS_FLAGS_PROT_READ};
  OK(cuMemSetAccess(range, 2 * MiB, &readOnly, 1));
  EXPECT_FALSE(reaches(range));
  OK(cuMemSetAccess(range, 4 * MiB, &readWrite, 1));
  OK(cuMemsetD32Async(range + 2 * MiB - 4, 5, 2, stream));
  EXPECT_EQ(read(range), 5u);
  FAILS(cuMemUnmap(range, MiB), INVALID_VALUE);
  FAILS(cuMemAddressFree(range, 4 * MiB), INVALID_VALUE);
  OK(cuMemUnmap(range, 4 * MiB));
  EXPECT_FALSE(reaches(range));
  OK(cuMemAddressFree(range, 4 * MiB));
}

TEST_F(Memory, ThatIsManagedRemembersHints) {
  CUdeviceptr managed = 0;
  int devices[2] = {};
  OK(cuMemAllocManaged(&managed, 8192, CU_MEM_ATTACH_GLOBAL));
  FAILS(cuMemPrefetchAsync(memory, 4, 0, stream), INVALID_VALUE);
  OK(cuMemAdvise(managed, 1, CU_MEM_ADVISE_SET_ACCESSED_BY, 0));
  OK(cuMemAdvise(managed, 8192, CU_MEM_ADVISE_SET_ACCESSED_BY, 1));
  OK(cuMemRangeGetAttribute(devices, 8, CU_MEM_RANGE_ATTRIBUTE_ACCESSED_BY, managed, 8192));
  EXPECT_EQ(devices[0], 1);
  EXPECT_EQ(devices[1], CU_DEVICE_INVALID);
}

TEST_F(Memory, OfAnArrayIsReachedThroughASurface) {
  CUDA_ARRAY3D_DESCRIPTOR shape{2, 0, 0, CU_AD_FORMAT_UNSIGNED_INT32, 3, CUDA_ARRAY3D_SURFACE_LDST};
  CUDA_RESOURCE_DESC resource{CU_RESOURCE_TYPE_ARRAY};
  CUarray& array = resource.res.array.hArray;
  CUsurfObject surface = 0;
  FAILS(cuArray3DCreate(&array, &shape), INVALID_VALUE);
  shape.NumChannels = 1;
  OK(cuArray3DCreate(&array, &shape));
  OK(cuSurfObjectCreate(&surface, &resource));
  EXPECT_TRUE(reaches(surface, "paint"));
  CUDA_MEMCPY3D copy{.srcMemoryType = CU_MEMORYTYPE_ARRAY,
                     .srcArray = array,
                     .dstMemoryType = CU_MEMORYTYPE_DEVICE,
                     .dstDevice = memory,
                     .WidthInBytes = 8,
                     .Height = 1,
                     .Depth = 1};
  OK(cuMemcpy3DAsync(&copy, stream));
  EXPECT_EQ(read(memory + 4), 7u);
  copy.srcXInBytes = 4;
  FAILS(cuMemcpy3DAsync(&copy, stream), INVALID_VALUE);
  OK(cuArrayDestroy(array));
  EXPECT_FALSE(reaches(surface, "paint"));
}

}  // namespace
