// Copies and fills whose sizes and offsets do not fit 32 bits.
#include <unistd.h>

#include "cuda/native.h"
#include "support/command_buffer.h"

namespace conformance {
namespace {

constexpr size_t kGiB = size_t{1} << 30, kSize = 4 * kGiB + (1 << 20), kWords = kSize / 4;

class LargeTest : public CudaTest {
 protected:
  void SetUp() override {
    CudaTest::SetUp();
    const size_t onHost = static_cast<size_t>(sysconf(_SC_AVPHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    if (info<uint64_t>(device, UR_DEVICE_INFO_GLOBAL_MEM_FREE) < 3 * kSize || onHost < 2 * kSize)
      skip("it needs 12 GiB free on the GPU and 8 on the host");
  }

  /// Reads the words around each gigabyte's start, and the last ones.
  void expectSamples(const uint8_t* memory, const std::function<uint32_t(size_t)>& wordAt) {
    for (const size_t end : {size_t{8}, kGiB / 4 + 4, kGiB / 2 + 4, kGiB + 4, kWords}) {
      Words expected;
      for (size_t i = end - 8; i < end; ++i) expected.push_back(wordAt(i));
      EXPECT_EQ(read(memory + 4 * (end - 8), 8), expected) << "before word " << end;
    }
  }
};
DEVICE_SUITE(CudaAbove4GiB, LargeTest);

TEST_P(CudaAbove4GiB, CopiesArriveWhole) {
  const Allocation first(context, device, UR_USM_TYPE_DEVICE, kSize);
  const Allocation second(context, device, UR_USM_TYPE_DEVICE, kSize);
  // One word of each page is numbered, since an unoptimised loop over all would take long.
  constexpr size_t kStride = 1023;
  const auto host = std::make_unique_for_overwrite<uint32_t[]>(kWords);
  const auto sample = [&](size_t i) -> uint32_t& { return host[kWords - 1 - i]; };
  for (size_t i = 0; i < kWords; i += kStride) sample(i) = i + 1;
  MUST(urEnqueueUSMMemcpy(queue, true, first.get(), host.get(), kSize, 0, nullptr, nullptr));
  MUST(urEnqueueUSMMemcpy(queue, false, second.get(), first.get(), kSize, 0, nullptr, nullptr));
  for (size_t i = 0; i < kWords; i += kStride) sample(i) = 0;
  MUST(urEnqueueUSMMemcpy(queue, true, host.get(), second.get(), kSize, 0, nullptr, nullptr));
  size_t wrong = 0;
  for (size_t i = 0; i < kWords; i += kStride) wrong += sample(i) != i + 1;
  EXPECT_EQ(wrong, 0u);
}

TEST_P(CudaAbove4GiB, FillsAndRecordedCommandsReachTheEnd) {
  const Allocation first(context, device, UR_USM_TYPE_DEVICE, kSize);
  const Allocation second(context, device, UR_USM_TYPE_DEVICE, kSize);
  const uint32_t words[] = {0x01010101, 2, 3, 4};
  for (const size_t size : {1, 16}) {
    MUST(urEnqueueUSMFill(queue, first.get(), size, words, kSize, 0, nullptr, nullptr));
    expectSamples(first.get(), [&](size_t i) { return words[size == 1 ? 0 : i % 4]; });
  }
  const ur_exp_command_buffer_desc_t inOrder{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC, nullptr,
                                             false, true};
  CommandBuffer commands;
  MUST(urCommandBufferCreateExp(context, device, &inOrder, commands.out()));
  append({}, urCommandBufferAppendUSMFillExp, commands.get(), first.get(), &words[2], 8, kSize);
  append({}, urCommandBufferAppendUSMMemcpyExp, commands.get(), second.get(), first.get(), kSize);
  MUST(urCommandBufferFinalizeExp(commands));
  submit(queue, commands);
  expectSamples(second.get(), [&](size_t i) { return words[2 + i % 2]; });
}

}  // namespace
}  // namespace conformance
