// Rules of NVIDIA's driver about memory, which an application must not have to know.
#include "cuda/native.h"
#include "support/command_buffer.h"

namespace conformance {
namespace {

class MemoryRulesTest : public CudaTest {
 protected:
  static Bytes numbered(size_t size) {
    Bytes bytes(size);
    for (size_t i = 0; i < size; ++i) bytes[i] = i % 251;
    return bytes;
  }

  void copy(void* to, const void* from, size_t size) {
    MUST(urEnqueueUSMMemcpy(queue, true, to, from, size, 0, nullptr, nullptr));
  }

  static int adviceAbout(void* memory, CUmem_range_attribute which) {
    int value = 0;
    MUST_CU(cuMemRangeGetAttribute, &value, sizeof value, which,
            reinterpret_cast<CUdeviceptr>(memory), 1);
    return value;
  }
};
DEVICE_SUITE(CudaMemory, MemoryRulesTest);

/// Pins the parts of an array between the given offsets.
class Pins {
 public:
  Pins(ur_context_handle_t context, Bytes& bytes,
       const std::vector<std::pair<size_t, size_t>>& parts)
      : context_(context) {
    for (const auto& [start, end] : parts) {
      MUST(urUSMImportExp(context, &bytes[start], end - start));
      starts_.push_back(&bytes[start]);
    }
  }
  Pins(const Pins&) = delete;
  ~Pins() {
    for (void* start : starts_) EXPECT_SUCCESS(urUSMReleaseExp(context_, start));
  }

 private:
  ur_context_handle_t context_;
  std::vector<void*> starts_;
};

constexpr size_t kSize = 1 << 18;

TEST_P(CudaMemory, ACopyMaySpanPinnedAndOrdinaryMemory) {
  const Allocation there(context, device, UR_USM_TYPE_DEVICE, kSize);
  using Parts = std::vector<std::pair<size_t, size_t>>;
  for (const Parts& parts : {Parts{{0, kSize / 2}}, Parts{{kSize / 2, kSize}},
                             Parts{{0, 10'001}, {30'003, 50'007}, {100'000, kSize - 1}}}) {
    Bytes source = numbered(kSize), target(kSize);
    const Pins sourcePins(context, source, parts), targetPins(context, target, {{0, 70'001}});
    copy(there.get(), source.data(), kSize);
    copy(target.data(), there.get(), kSize);
    EXPECT_TRUE(target == source);
    std::ranges::fill(target, 0);
    copy(target.data(), source.data(), kSize);
    EXPECT_TRUE(target == source);
  }
}

TEST_P(CudaMemory, SoMayRowsAndRecordedCopies) {
  constexpr size_t kPitch = 1024, kWidth = 1000, kRows = kSize / kPitch;
  const Allocation there(context, device, UR_USM_TYPE_DEVICE, kSize);
  Bytes source = numbered(kSize), target(kSize), expected(kSize);
  for (size_t i = 0; i < kSize; ++i) expected[i] = i % kPitch < kWidth ? source[i] : 0;
  const Pins sourcePins(context, source, {{0, 77'777}}), targetPins(context, target, {{0, 99'999}});
  MUST(urEnqueueUSMMemcpy2D(queue, false, there.get(), kWidth, source.data(), kPitch, kWidth, kRows,
                            0, nullptr, nullptr));
  MUST(urEnqueueUSMMemcpy2D(queue, true, target.data(), kPitch, there.get(), kWidth, kWidth, kRows,
                            0, nullptr, nullptr));
  EXPECT_TRUE(target == expected);

  const ur_exp_command_buffer_desc_t inOrder{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC, nullptr,
                                             false, true};
  CommandBuffer commands;
  MUST(urCommandBufferCreateExp(context, device, &inOrder, commands.out()));
  MUST(tryAppend({}, urCommandBufferAppendUSMMemcpyExp, commands.get(), there.get(), source.data(),
                 kSize));
  MUST(tryAppend({}, urCommandBufferAppendUSMMemcpyExp, commands.get(), target.data(), there.get(),
                 kSize));
  MUST(urCommandBufferFinalizeExp(commands));
  MUST(urEnqueueCommandBufferExp(queue, commands, 0, nullptr, nullptr));
  MUST(urQueueFinish(queue));
  EXPECT_TRUE(target == source);
}

TEST_P(CudaMemory, PinnedMemoryIsNotUsm) {
  Bytes bytes(kSize);
  const Pins pins(context, bytes, {{0, kSize}});
  EXPECT_EQ(typeOf(bytes.data()), UR_USM_TYPE_UNKNOWN);
  EXPECT_EQ(typeOf(&bytes[kSize / 2]), UR_USM_TYPE_UNKNOWN);
}

TEST_P(CudaMemory, AnUploadSeesWhatAGraphBeforeItDownloads) {
  const Allocation first(context, device, UR_USM_TYPE_DEVICE, kBytes);
  const Allocation second(context, device, UR_USM_TYPE_DEVICE, kBytes);
  Words between(kCount), last(kCount);
  const ur_exp_command_buffer_desc_t desc{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC};
  CommandBuffer commands;
  MUST(urCommandBufferCreateExp(context, device, &desc, commands.out()));
  MUST(tryAppend({}, urCommandBufferAppendUSMMemcpyExp, commands.get(), between.data(), first.get(),
                 kBytes));
  MUST(urCommandBufferFinalizeExp(commands));
  fillSlowly(queue, reinterpret_cast<uint32_t*>(first.get()), 5);
  MUST(urEnqueueCommandBufferExp(queue, commands, 0, nullptr, nullptr));
  MUST(urEnqueueUSMMemcpy(queue, false, second.get(), between.data(), kBytes, 0, nullptr, nullptr));
  copy(last.data(), second.get(), kBytes);
  EXPECT_EQ(last, Words(kCount, 5));
}

TEST_P(CudaMemory, AGraphsUploadSeesItsOwnDownload) {
  const Allocation first(context, device, UR_USM_TYPE_DEVICE, kBytes);
  const Allocation second(context, device, UR_USM_TYPE_DEVICE, kBytes);
  Words between(kCount);
  const ur_exp_command_buffer_desc_t inOrder{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC, nullptr,
                                             false, true};
  CommandBuffer commands;
  MUST(urCommandBufferCreateExp(context, device, &inOrder, commands.out()));
  append({}, urCommandBufferAppendUSMMemcpyExp, commands.get(), between.data(), first.get(),
         kBytes);
  append({}, urCommandBufferAppendUSMMemcpyExp, commands.get(), second.get(), between.data(),
         kBytes);
  MUST(urCommandBufferFinalizeExp(commands));
  for (const uint32_t value : {5, 6}) {
    fillSlowly(queue, reinterpret_cast<uint32_t*>(first.get()), value);
    submit(queue, commands);
    EXPECT_EQ(read(second.get()), Words(kCount, value));
  }
}

TEST_P(CudaMemory, PartOfPhysicalMemoryIsRefusedWithTheReason) {
  size_t page = 0;
  MUST(urVirtualMemGranularityGetInfo(context, device, 1, UR_VIRTUAL_MEM_GRANULARITY_INFO_MINIMUM,
                                      sizeof page, &page, nullptr));
  Owned<ur_physical_mem_handle_t, urPhysicalMemRelease> memory;
  MUST(urPhysicalMemCreate(context, device, 2 * page, nullptr, memory.out()));
  void* start = nullptr;
  MUST(urVirtualMemReserve(context, nullptr, page, &start));
  for (const size_t offset : {size_t{0}, page}) {
    EXPECT_ERROR(UNSUPPORTED_FEATURE, urVirtualMemMap(context, start, page, memory, offset,
                                                      UR_VIRTUAL_MEM_ACCESS_FLAG_READ_WRITE));
    EXPECT_SAYS(lastError(adapter), "only as a whole");
  }
  MUST(urVirtualMemFree(context, start, page));
}

TEST_P(CudaMemory, ANewBlockHasNoOldAdvice) {
  if (!(info<uint32_t>(device, UR_DEVICE_INFO_USM_SINGLE_SHARED_SUPPORT) &
        UR_DEVICE_USM_ACCESS_CAPABILITY_FLAG_CONCURRENT_ACCESS))
    skip("the device takes no advice");
  useFreshContext();
  enum class Free { Plain, InQueueOrder, InACallback };
  for (const Free way : {Free::Plain, Free::InQueueOrder, Free::InACallback}) {
    void* memory = take(nullptr, UR_USM_TYPE_SHARED, kSize);
    MUST(urEnqueueUSMAdvise(queue, memory, kSize,
                            UR_USM_ADVICE_FLAG_SET_READ_MOSTLY |
                                UR_USM_ADVICE_FLAG_SET_PREFERRED_LOCATION_HOST |
                                UR_USM_ADVICE_FLAG_SET_ACCESSED_BY_DEVICE,
                            nullptr));
    MUST(urQueueFinish(queue));
    ASSERT_EQ(adviceAbout(memory, CU_MEM_RANGE_ATTRIBUTE_READ_MOSTLY), 1);
    if (way == Free::Plain) giveBack(memory);
    if (way == Free::InQueueOrder)
      MUST(urEnqueueUSMFreeExp(queue, nullptr, memory, 0, nullptr, nullptr));
    if (way == Free::InACallback) {
      std::pair block{context, memory};
      const auto free = [](ur_event_handle_t, ur_execution_info_t, void* given) {
        const auto& [owner, pointer] = *static_cast<decltype(block)*>(given);
        EXPECT_SUCCESS(urUSMFree(owner, pointer));
      };
      Event event;
      MUST(urEnqueueEventsWait(queue, 0, nullptr, event.out()));
      MUST(urEventSetCallback(event, UR_EXECUTION_INFO_COMPLETE, free, &block));
      wait(event);
    }
    MUST(urQueueFinish(queue));
    void* next = take(nullptr, UR_USM_TYPE_SHARED, kSize);
    EXPECT_EQ(next, memory);
    EXPECT_EQ(adviceAbout(next, CU_MEM_RANGE_ATTRIBUTE_READ_MOSTLY), 0);
    EXPECT_EQ(adviceAbout(next, CU_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION), CU_DEVICE_INVALID);
    EXPECT_EQ(adviceAbout(next, CU_MEM_RANGE_ATTRIBUTE_ACCESSED_BY), CU_DEVICE_INVALID);
    giveBack(next);
  }
}

}  // namespace
}  // namespace conformance
