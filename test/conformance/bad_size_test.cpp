// Sizes that overflow, and chains that loop.
#include "opencl/source.h"
#include "support/command_buffer.h"
#include "support/image.h"
#include "support/pool.h"

namespace conformance {
namespace {

constexpr size_t kHalf = size_t{1} << 63;
// Each wraps around when it is rounded up, doubled or added to an address.
constexpr size_t kHuge[] = {SIZE_MAX, SIZE_MAX - 63, SIZE_MAX - 4095, SIZE_MAX - (1 << 21) + 1,
                            kHalf};

// For where drivers differ in their codes. The message must be this call's.
#define EXPECT_REFUSED(call)                            \
  do {                                                  \
    forgetLastError();                                  \
    EXPECT_NE(call, UR_RESULT_SUCCESS) << #call;        \
    EXPECT_SAYS(lastError(adapter), functionIn(#call)); \
  } while (false)

class BadSizeTest : public DeviceTest {
 protected:
  static std::string functionIn(const std::string& call) { return call.substr(0, call.find('(')); }
  void forgetLastError() const { urQueueGetNativeHandle(queue, nullptr, nullptr); }

  Bytes host = Bytes(4096);
};
DEVICE_SUITE(BadSizes, BadSizeTest);

TEST_P(BadSizes, BuffersAndTheirParts) {
  const Mem buffer = zeroBuffer();
  const uint32_t pattern = 1;
  for (const size_t huge : kHuge) {
    SCOPED_TRACE(huge);
    Mem made;
    EXPECT_REFUSED(urMemBufferCreate(context, UR_MEM_FLAG_READ_WRITE, huge, nullptr, made.out()));
    for (const auto& [offset, size] : {std::pair{huge, -huge + 4}, std::pair{-huge + 4, huge}}) {
      const ur_buffer_region_t part{UR_STRUCTURE_TYPE_BUFFER_REGION, nullptr, offset, size};
      void* mapped = nullptr;
      EXPECT_REFUSED(urMemBufferPartition(buffer, UR_MEM_FLAG_READ_WRITE,
                                          UR_BUFFER_CREATE_TYPE_REGION, &part, made.out()));
      EXPECT_REFUSED(urEnqueueMemBufferRead(queue, buffer, true, offset, size, host.data(), 0,
                                            nullptr, nullptr));
      EXPECT_REFUSED(
          urEnqueueMemBufferCopy(queue, buffer, buffer, 0, offset, size, 0, nullptr, nullptr));
      EXPECT_REFUSED(
          urEnqueueMemBufferFill(queue, buffer, &pattern, 1, offset, size, 0, nullptr, nullptr));
      EXPECT_REFUSED(urEnqueueMemBufferMap(queue, buffer, true, UR_MAP_FLAG_READ, offset, size, 0,
                                           nullptr, nullptr, &mapped));
    }
  }
}

TEST_P(BadSizes, RectanglesOnEitherSide) {
  struct Side {
    ur_rect_offset_t origin;
    size_t row, slice;
  };
  const Mem buffer = zeroBuffer();
  const ur_rect_region_t region{4, 3, 3};
  const Side packed{};
  for (const Side& bad : {Side{{SIZE_MAX, 0, 0}}, Side{{0, kHalf / 2, 0}}, Side{{0, 0, kHalf}},
                          Side{{}, kHalf}, Side{{}, 4, kHalf}}) {
    for (const auto& [in, out] : {std::pair{bad, packed}, std::pair{packed, bad}}) {
      EXPECT_ERROR(INVALID_SIZE,
                   urEnqueueMemBufferReadRect(queue, buffer, true, in.origin, out.origin, region,
                                              in.row, in.slice, out.row, out.slice, host.data(), 0,
                                              nullptr, nullptr));
      EXPECT_ERROR(INVALID_SIZE,
                   urEnqueueMemBufferWriteRect(queue, buffer, true, in.origin, out.origin, region,
                                               in.row, in.slice, out.row, out.slice, host.data(), 0,
                                               nullptr, nullptr));
      EXPECT_REFUSED(urEnqueueMemBufferCopyRect(queue, buffer, buffer, in.origin, out.origin,
                                                region, in.row, in.slice, out.row, out.slice, 0,
                                                nullptr, nullptr));
    }
  }
}

TEST_P(BadSizes, Allocations) {
  for (const ur_usm_type_t type : usmTypes(device)) {
    for (const size_t size : kHuge) {
      for (const uint32_t alignment : {0u, 1u << 16, 1u << 31}) {
        const ur_usm_desc_t desc{UR_STRUCTURE_TYPE_USM_DESC, nullptr, 0, alignment};
        void* memory = nullptr;
        EXPECT_ERROR(INVALID_USM_SIZE, allocate(context, device, type, &desc, size, &memory));
        EXPECT_SAYS(lastError(adapter), std::to_string(size));
      }
    }
  }
}

TEST_P(BadSizes, AllocationsInAQueue) {
  requireAsyncAllocation(device);
  for (const size_t size : kHuge) {
    void* memory = nullptr;
    EXPECT_REFUSED(
        urEnqueueUSMDeviceAllocExp(queue, nullptr, size, nullptr, 0, nullptr, &memory, nullptr));
    EXPECT_REFUSED(
        urEnqueueUSMHostAllocExp(queue, nullptr, size, nullptr, 0, nullptr, &memory, nullptr));
  }
}

TEST_P(BadSizes, APoolWithHugeLimitsStillServesSmallSizes) {
  usmTypes(device);
  for (const size_t size : kHuge) {
    const ur_usm_pool_limits_desc_t limits{UR_STRUCTURE_TYPE_USM_POOL_LIMITS_DESC, nullptr, size,
                                           size};
    ur_usm_pool_desc_t desc{UR_STRUCTURE_TYPE_USM_POOL_DESC, &limits};
    Owned<ur_usm_pool_handle_t, urUSMPoolRelease> pool;
    MUST(urUSMPoolCreate(context, &desc, pool.out()));
    void* memory = nullptr;
    EXPECT_REFUSED(urUSMDeviceAlloc(context, device, nullptr, pool, size, &memory));
    MUST(urUSMDeviceAlloc(context, device, nullptr, pool, 64, &memory));
    MUST(urUSMFree(context, memory));
  }
}

TEST_P(BadSizes, CopiesFillsAndHints) {
  const Allocation usm(context, device, usmTypes(device).back(), 4096);
  for (uint8_t* to : {usm.get(), host.data()}) {
    for (const size_t size : kHuge) {
      const uint8_t* from = &host[2048];
      EXPECT_ERROR(INVALID_SIZE,
                   urEnqueueUSMMemcpy(queue, true, to, from, size, 0, nullptr, nullptr));
      EXPECT_SAYS(lastError(adapter), std::to_string(size));
      EXPECT_ERROR(INVALID_SIZE, urEnqueueUSMFill(queue, to, 1, from, size, 0, nullptr, nullptr));
      EXPECT_ERROR(INVALID_SIZE, urEnqueueUSMPrefetch(queue, to, size, 0, 0, nullptr, nullptr));
      EXPECT_ERROR(INVALID_SIZE, urEnqueueUSMAdvise(queue, to, size, 0, nullptr));
    }
  }
}

TEST_P(BadSizes, Rows) {
  const Allocation usm(context, device, usmTypes(device).back(), 4096);
  if (!info<ur_bool_t>(context, UR_CONTEXT_INFO_USM_MEMCPY2D_SUPPORT))
    skip("the device has no 2D USM commands");
  for (uint8_t* to : {usm.get(), host.data()}) {
    for (const auto& [pitch, width, height] : {std::array<size_t, 3>{kHalf, 4, 3},
                                               {SIZE_MAX, 4, 2},
                                               {4, 4, kHalf / 2 + 1},
                                               {kHalf + 2, kHalf + 2, 2}}) {
      const uint8_t* from = &host[2048];
      EXPECT_ERROR(INVALID_SIZE, urEnqueueUSMMemcpy2D(queue, true, to, pitch, from, width, width,
                                                      height, 0, nullptr, nullptr));
      EXPECT_ERROR(INVALID_SIZE, urEnqueueUSMMemcpy2D(queue, true, to, width, from, pitch, width,
                                                      height, 0, nullptr, nullptr));
      EXPECT_ERROR(INVALID_SIZE, urEnqueueUSMFill2D(queue, to, pitch, 1, from, width, height, 0,
                                                    nullptr, nullptr));
    }
  }
}

TEST_P(BadSizes, RecordedCommands) {
  if (!info<ur_bool_t>(device, UR_DEVICE_INFO_COMMAND_BUFFER_SUPPORT_EXP))
    skip("the device has no command buffers");
  const Allocation usm(context, device, usmTypes(device).back(), 4096);
  const Mem buffer = zeroBuffer();
  const ur_exp_command_buffer_desc_t desc{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC};
  CommandBuffer commands;
  MUST(urCommandBufferCreateExp(context, device, &desc, commands.out()));
  EXPECT_ERROR(INVALID_SIZE, tryAppend({}, urCommandBufferAppendUSMMemcpyExp, commands.get(),
                                       usm.get(), host.data(), SIZE_MAX));
  EXPECT_ERROR(INVALID_SIZE, tryAppend({}, urCommandBufferAppendUSMFillExp, commands.get(),
                                       usm.get(), host.data(), 1, SIZE_MAX));
  EXPECT_ERROR(INVALID_SIZE,
               tryAppend({}, urCommandBufferAppendMemBufferReadRectExp, commands.get(),
                         buffer.get(), ur_rect_offset_t{}, ur_rect_offset_t{},
                         ur_rect_region_t{4, 3, 1}, 0, 0, kHalf, 0, host.data()));
}

TEST_P(BadSizes, Images) {
  requireImages(device);
  constexpr size_t kRoot = size_t{1} << 32;
  Mem made;
  for (const ur_rect_region_t size :
       {ur_rect_region_t{kHalf / 2, 1, 1}, {kRoot, kRoot, 1}, {2, kRoot + 2, 2}}) {
    const ur_image_desc_t desc = describeImage(UR_MEM_TYPE_IMAGE3D, size);
    EXPECT_ERROR(INVALID_IMAGE_SIZE, urMemImageCreate(context, UR_MEM_FLAG_READ_WRITE, &kBytePixels,
                                                      &desc, nullptr, made.out()));
  }
  const ur_rect_region_t whole{4, 3, 3};
  ur_image_desc_t desc = describeImage(UR_MEM_TYPE_IMAGE3D, whole);
  const Mem image = makeImage(context, kBytePixels, desc, host);
  for (const auto& [row, slice] : {std::pair<size_t, size_t>{kHalf, 0}, {16, kHalf}}) {
    desc.rowPitch = row;
    desc.slicePitch = slice;
    EXPECT_ERROR(INVALID_IMAGE_SIZE,
                 urMemImageCreate(context, UR_MEM_FLAG_ALLOC_COPY_HOST_POINTER, &kBytePixels, &desc,
                                  host.data(), made.out()));
    EXPECT_ERROR(INVALID_SIZE, urEnqueueMemImageRead(queue, image, true, {}, whole, row, slice,
                                                     host.data(), 0, nullptr, nullptr));
    EXPECT_ERROR(INVALID_SIZE, urEnqueueMemImageWrite(queue, image, true, {}, whole, row, slice,
                                                      host.data(), 0, nullptr, nullptr));
  }
  EXPECT_REFUSED(urEnqueueMemImageRead(queue, image, true, {SIZE_MAX, 0, 0}, {2, 1, 1}, 0, 0,
                                       host.data(), 0, nullptr, nullptr));
}

TEST_P(BadSizes, Ranges) {
  using Size3 = std::array<size_t, 3>;
  constexpr size_t kRoot = size_t{1} << 32;
  const Kernel kernel = sharedKernel("add_atomically");
  const Mem total = zeroBuffer();
  setArgs(kernel, total, 1u);
  const auto tryLaunch = [&](Size3 offset, Size3 global, const size_t* group = nullptr) {
    return urEnqueueKernelLaunch(queue, kernel, 3, offset.data(), global.data(), group, 0, nullptr,
                                 0, nullptr, nullptr);
  };
  EXPECT_ERROR(ADAPTER_SPECIFIC, tryLaunch({SIZE_MAX, 0, 0}, {2, 1, 1}));
  EXPECT_ERROR(ADAPTER_SPECIFIC, tryLaunch({0, 0, SIZE_MAX - 1}, {1, 1, 4}));
  EXPECT_ERROR(ADAPTER_SPECIFIC, tryLaunch({}, {kRoot, kRoot, 1}));
  EXPECT_ERROR(ADAPTER_SPECIFIC, tryLaunch({}, {1 << 22, 1 << 21, 1 << 21}));
  EXPECT_SAYS(lastError(adapter), "4194304 x 2097152 x 2097152");
  const Size3 group{kRoot, kRoot, 1};
  EXPECT_NE(tryLaunch({}, {4, 4, 1}, group.data()), UR_RESULT_SUCCESS);
  EXPECT_DATA(readBuffer(queue, total)[0], 0u);
}

TEST_P(BadSizes, Arguments) {
  requireParameters();
  const Mem data = zeroBuffer();
  for (const size_t size : {SIZE_MAX, SIZE_MAX - 63, kHalf, size_t{UINT32_MAX}, size_t{1} << 31}) {
    SCOPED_TRACE(size);
    const Kernel kernel = sharedKernel("reverse_groups");
    setArg(kernel, 0, data);
    // The two add up to 256, in 64 bits or in 32. A driver may refuse them now or at the launch.
    ur_result_t result = urKernelSetArgLocal(kernel, 1, size, nullptr);
    const size_t rest = (256 - size) & (size > UINT32_MAX ? SIZE_MAX : UINT32_MAX);
    if (result == UR_RESULT_SUCCESS) result = urKernelSetArgLocal(kernel, 2, rest, nullptr);
    const size_t items = 4;
    if (result == UR_RESULT_SUCCESS) {
      result = urEnqueueKernelLaunch(queue, kernel, 1, nullptr, &items, &items, 0, nullptr, 0,
                                     nullptr, nullptr);
    }
    EXPECT_NE(result, UR_RESULT_SUCCESS);
    EXPECT_NE(urKernelSetArgValue(sharedKernel("add"), 1, size, nullptr, host.data()),
              UR_RESULT_SUCCESS);
    EXPECT_SAYS(lastError(adapter), std::to_string(size));
  }
}

TEST_P(BadSizes, LocalArgumentsThatFitOnlyOneByOne) {
  requireParameters();
  const Kernel kernel = sharedKernel("reverse_groups");
  const Mem data = zeroBuffer();
  setArg(kernel, 0, data);
  const size_t items = 4;
  const auto tryWith = [&](size_t bytes) {
    for (const uint32_t index : {1, 2}) MUST(urKernelSetArgLocal(kernel, index, bytes, nullptr));
    return urEnqueueKernelLaunch(queue, kernel, 1, nullptr, &items, &items, 0, nullptr, 0, nullptr,
                                 nullptr);
  };
  const auto all = info<uint64_t>(device, UR_DEVICE_INFO_LOCAL_MEM_SIZE);
  EXPECT_NE(tryWith(all), UR_RESULT_SUCCESS);
  EXPECT_SAYS(lastError(adapter), std::to_string(all));
  EXPECT_SUCCESS(tryWith(64));
  MUST(urQueueFinish(queue));
}

TEST_P(BadSizes, ALocalArgumentThatDoesNotFitBesideTheKernelsOwnArray) {
  if (GetParam()->backend != UR_BACKEND_OPENCL) skip("the device is not an OpenCL device");
  const Program program = adoptSource(context, R"(
      kernel void both(global uint* data, local uint* given) {
        local uint own[4096];
        own[data[0]] = given[data[1]] = 1;
        barrier(CLK_LOCAL_MEM_FENCE);
        data[0] = own[data[2]] + given[data[3]];
      })");
  MUST(urProgramBuild(context, program, nullptr));
  const Kernel kernel = makeKernel(program, "both");
  const Mem data = zeroBuffer();
  setArg(kernel, 0, data);
  MUST(urKernelSetArgLocal(kernel, 1, info<uint64_t>(device, UR_DEVICE_INFO_LOCAL_MEM_SIZE),
                           nullptr));
  const size_t one = 1;
  EXPECT_ERROR(OUT_OF_RESOURCES, urEnqueueKernelLaunch(queue, kernel, 1, nullptr, &one, &one, 0,
                                                       nullptr, 0, nullptr, nullptr));
  MUST(urQueueFinish(queue));
}

TEST_P(BadSizes, VirtualMemory) {
  if (!supports(device, UR_DEVICE_INFO_VIRTUAL_MEMORY_SUPPORT))
    skip("the device has no virtual memory");
  constexpr auto kAccess = UR_VIRTUAL_MEM_ACCESS_FLAG_READ_WRITE;
  size_t page = 0;
  MUST(urVirtualMemGranularityGetInfo(context, device, 1, UR_VIRTUAL_MEM_GRANULARITY_INFO_MINIMUM,
                                      sizeof page, &page, nullptr));
  void* start = nullptr;
  EXPECT_ERROR(INVALID_SIZE, urVirtualMemReserve(context, nullptr, -page, &start));
  Owned<ur_physical_mem_handle_t, urPhysicalMemRelease> memory;
  EXPECT_REFUSED(urPhysicalMemCreate(context, device, -page, nullptr, memory.out()));
  const auto* last = reinterpret_cast<const void*>(-page);
  EXPECT_ERROR(INVALID_SIZE, urVirtualMemUnmap(context, last, 2 * page));
  EXPECT_ERROR(INVALID_SIZE, urVirtualMemSetAccess(context, last, 2 * page, kAccess));
  EXPECT_ERROR(INVALID_SIZE, urVirtualMemFree(context, last, 2 * page));
}

TEST_P(BadSizes, DeviceGlobals) {
  if (!supports(device, UR_DEVICE_INFO_GLOBAL_VARIABLE_SUPPORT))
    skip("the device has no device globals");
  ur_program_handle_t program = sharedProgram("globals");
  for (const auto& [count, offset] : {std::pair<size_t, size_t>{SIZE_MAX, 2}, {2, SIZE_MAX}}) {
    EXPECT_ERROR(INVALID_VALUE,
                 urEnqueueDeviceGlobalVariableRead(queue, program, "table", true, count, offset,
                                                   host.data(), 0, nullptr, nullptr));
  }
}

TEST_P(BadSizes, CountsOfComputeUnitsThatAddUpToOne) {
  const ur_device_partition_property_t counts[] = {
      {UR_DEVICE_PARTITION_BY_COUNTS, {.count = UINT32_MAX}},
      {UR_DEVICE_PARTITION_BY_COUNTS, {.count = 2}}};
  const ur_device_partition_properties_t properties{UR_STRUCTURE_TYPE_DEVICE_PARTITION_PROPERTIES,
                                                    nullptr, counts, 2};
  ur_device_handle_t parts[2] = {};
  EXPECT_REFUSED(urDevicePartition(device, &properties, 2, parts, nullptr));
}

DEVICE_SUITE(Chains, BadSizeTest);

TEST_P(Chains, OneThatLoopsIsRefused) {
  // The loop does not come back to the first link.
  ur_usm_alloc_location_desc_t links[3];
  for (size_t i = 0; i < std::size(links); ++i)
    links[i] = {UR_STRUCTURE_TYPE_USM_ALLOC_LOCATION_DESC, &links[i == 2 ? 1 : i + 1]};
  const auto expectLoop = [&](ur_result_t result) {
    EXPECT_EQ(result, UR_RESULT_ERROR_INVALID_VALUE);
    EXPECT_SAYS(lastError(adapter), "loops");
    forgetLastError();
  };
  Queue made;
  const ur_queue_properties_t properties{UR_STRUCTURE_TYPE_QUEUE_PROPERTIES, links};
  expectLoop(urQueueCreate(context, device, &properties, made.out()));
  const ur_queue_native_properties_t native{UR_STRUCTURE_TYPE_QUEUE_NATIVE_PROPERTIES, links};
  expectLoop(urQueueCreateWithNativeHandle(0, context, device, &native, made.out()));
  const ur_usm_desc_t desc{UR_STRUCTURE_TYPE_USM_DESC, links};
  for (const ur_usm_type_t type : usmTypes(device)) {
    void* memory = nullptr;
    expectLoop(allocate(context, device, type, &desc, 64, &memory));
  }
  ur_usm_pool_desc_t poolDesc{UR_STRUCTURE_TYPE_USM_POOL_DESC, links};
  ur_usm_pool_handle_t pool = nullptr;
  expectLoop(urUSMPoolCreate(context, &poolDesc, &pool));
}

TEST_P(Chains, ThirtyTwoLinksAreTheMost) {
  std::vector<ur_queue_index_properties_t> links(33, {UR_STRUCTURE_TYPE_QUEUE_INDEX_PROPERTIES});
  for (size_t i = 0; i + 1 < links.size(); ++i) links[i].pNext = &links[i + 1];
  ur_queue_properties_t properties{UR_STRUCTURE_TYPE_QUEUE_PROPERTIES, &links[1]};
  Queue made;
  EXPECT_SUCCESS(urQueueCreate(context, device, &properties, made.out()));
  properties.pNext = links.data();
  EXPECT_ERROR(INVALID_VALUE, urQueueCreate(context, device, &properties, made.out()));
}

}  // namespace
}  // namespace conformance
