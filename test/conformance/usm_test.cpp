#include <algorithm>

#include "support/usm.h"

namespace conformance {
namespace {

DEVICE_SUITE(Usm, UsmTest);

TEST_P(Usm, KernelsUseEveryKind) {
  for (const ur_usm_type_t type : types) {
    const Allocation memory(context, device, type, kBytes);
    memory.write(queue, sequence(kCount));
    add(queue, memory.get(), 3);
    EXPECT_DATA(memory.read(queue), sequence(kCount, 3)) << nameOf(type);
  }
}

TEST_P(Usm, HostUsesHostAndSharedMemoryDirectly) {
  for (const ur_usm_type_t type : types) {
    if (type == UR_USM_TYPE_DEVICE) continue;
    const Allocation memory(context, device, type, kBytes);
    auto* words = reinterpret_cast<uint32_t*>(memory.get());
    std::ranges::copy(sequence(kCount), words);
    wait(add(queue, words, 3));
    EXPECT_DATA(Words(words, words + kCount), sequence(kCount, 3)) << nameOf(type);
  }
}

TEST_P(Usm, Queries) {
  const Allocation memory(context, device, types[0], kBytes);
  EXPECT_QUERY(kEnum, context, memory.get(), UR_USM_ALLOC_INFO_TYPE);
  EXPECT_QUERY(kValue<void*>, context, memory.get(), UR_USM_ALLOC_INFO_BASE_PTR);
  EXPECT_QUERY(kSize, context, memory.get(), UR_USM_ALLOC_INFO_SIZE);
  EXPECT_QUERY(kHandle, context, memory.get(), UR_USM_ALLOC_INFO_DEVICE);
}

TEST_P(Usm, AnyPointerIntoAnAllocationFindsIt) {
  constexpr size_t kOddSize = 1001;
  for (const ur_usm_type_t type : types) {
    const Allocation memory(context, device, type, kOddSize);
    for (const size_t offset : {size_t{0}, size_t{500}, kOddSize - 1}) {
      SCOPED_TRACE(testing::Message() << nameOf(type) << " + " << offset);
      const void* inside = memory.get() + offset;
      EXPECT_EQ(info<ur_usm_type_t>(context, inside, UR_USM_ALLOC_INFO_TYPE), type);
      EXPECT_EQ(info<void*>(context, inside, UR_USM_ALLOC_INFO_BASE_PTR), memory.get());
      EXPECT_EQ(info<size_t>(context, inside, UR_USM_ALLOC_INFO_SIZE), kOddSize);
      if (type != UR_USM_TYPE_HOST) {
        EXPECT_EQ(info<ur_device_handle_t>(context, inside, UR_USM_ALLOC_INFO_DEVICE), device);
      }
    }
  }
}

// libsycl reads either answer as "not USM".
TEST_P(Usm, OrdinaryMemoryIsUnknown) {
  const Words ordinary(4);
  ur_usm_type_t type = UR_USM_TYPE_HOST;
  const ur_result_t result = urUSMGetMemAllocInfo(context, ordinary.data(), UR_USM_ALLOC_INFO_TYPE,
                                                  sizeof type, &type, nullptr);
  if (result == UR_RESULT_ERROR_INVALID_VALUE) return;
  MUST(result);
  EXPECT_EQ(type, UR_USM_TYPE_UNKNOWN);
}

TEST_P(Usm, AlignmentIsHonouredOrRefused) {
  for (const ur_usm_type_t type : types) {
    for (uint32_t align = 1; align <= 65536; align *= 2) {
      SCOPED_TRACE(testing::Message() << nameOf(type) << " aligned to " << align);
      const ur_usm_desc_t desc{.align = align};  // libsycl leaves stype zero too.
      void* several[4] = {};                     // One could be aligned by luck.
      for (void*& pointer : several) {
        const ur_result_t result = allocate(context, device, type, &desc, 100, &pointer);
        const bool refused = result == UR_RESULT_ERROR_INVALID_VALUE ||
                             result == UR_RESULT_ERROR_UNSUPPORTED_ALIGNMENT;
        if (refused && align > 128) break;
        MUST(result);
        EXPECT_EQ(reinterpret_cast<uintptr_t>(pointer) % align, 0u);
        EXPECT_EQ(info<void*>(context, pointer, UR_USM_ALLOC_INFO_BASE_PTR), pointer);
        EXPECT_EQ(info<size_t>(context, pointer, UR_USM_ALLOC_INFO_SIZE), 100u);
      }
      for (void* pointer : several)
        if (pointer) MUST(urUSMFree(context, pointer));
    }
  }
}

TEST_P(Usm, ChainedHintsAreAccepted) {
  const ur_usm_device_desc_t forDevice{UR_STRUCTURE_TYPE_USM_DEVICE_DESC};
  const ur_usm_host_desc_t forHost{UR_STRUCTURE_TYPE_USM_HOST_DESC};
  for (const ur_usm_type_t type : types) {
    ur_usm_desc_t desc{UR_STRUCTURE_TYPE_USM_DESC, &forDevice, UR_USM_ADVICE_FLAG_BIAS_CACHED};
    if (type == UR_USM_TYPE_HOST) desc.pNext = &forHost;
    const Allocation memory(context, device, type, kBytes, &desc);
    memory.write(queue, sequence(kCount));
    EXPECT_DATA(memory.read(queue), sequence(kCount)) << nameOf(type);
  }
}

TEST_P(Usm, BadSizesAndAlignmentsAreRefused) {
  const ur_usm_desc_t odd{UR_STRUCTURE_TYPE_USM_DESC, nullptr, 0, 24};
  for (const ur_usm_type_t type : types) {
    SCOPED_TRACE(nameOf(type));
    void* pointer = nullptr;
    EXPECT_ERROR(INVALID_USM_SIZE, allocate(context, device, type, nullptr, 0, &pointer));
    EXPECT_ERROR(INVALID_VALUE, allocate(context, device, type, &odd, 48, &pointer));
    EXPECT_NE(allocate(context, device, type, nullptr, size_t{1} << 60, &pointer),
              UR_RESULT_SUCCESS);
  }
}

TEST_P(Usm, FreeWaitsForAKernelThatUsesTheMemory) {
  for (const ur_usm_type_t type : types) {
    Event user;
    {
      const Allocation memory(context, device, type, kBytes);
      user = fillSlowly(queue, memory.get(), 1);
    }
    EXPECT_EQ(statusOf(user), UR_EVENT_STATUS_COMPLETE) << nameOf(type);
  }
}

TEST_P(Usm, FreeWaitsForACopyThatHasNotStarted) {
  const Mem buffer = zeroBuffer();
  for (const ur_usm_type_t type : types) {
    Words copy(kCount);
    {
      const Allocation memory(context, device, type, kBytes);
      memory.write(queue, sequence(kCount));
      fillSlowly(queue, buffer, 1);
      MUST(
          urEnqueueUSMMemcpy(queue, false, copy.data(), memory.get(), kBytes, 0, nullptr, nullptr));
    }
    EXPECT_DATA(copy, sequence(kCount)) << nameOf(type);
    MUST(urQueueFinish(queue));
  }
}

}  // namespace
}  // namespace conformance
