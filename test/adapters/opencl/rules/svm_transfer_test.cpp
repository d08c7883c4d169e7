// Coarse-grained SVM as the other end of a transfer of a buffer or an image. Each transfer must
// give what it gives with ordinary memory there.
#include "rules_test.hpp"
#include "support/image.h"

namespace conformance {
namespace {

class SvmTransfers : public RulesTest {
 protected:
  static constexpr size_t kSize = 4096;
  /// Enqueues a transfer in one direction or the other, with no wait.
  using Transfer =
      std::function<ur_result_t(bool reads, ur_mem_handle_t mem, uint8_t* memory,
                                const ur_event_handle_t* after, ur_event_handle_t* end)>;

  void SetUp() override {
    use({kCoarseSvm});
    unordered = makeQueue(context, device, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  }

  void TearDown() override {
    unordered.reset();
    RulesTest::TearDown();
  }

  void expectAsWithHostMemory(const std::function<Mem()>& makeMem,
                              const std::function<Bytes(ur_mem_handle_t)>& contentsOf,
                              const Transfer& transfer) {
    for (const bool reads : {true, false}) {
      SCOPED_TRACE(reads ? "a read" : "a write");
      const Mem model = makeMem(), mem = makeMem();
      const Bytes start = noise(kSize, 2);
      Bytes host = start;
      Event modelled, copied, end;
      MUST(transfer(reads, model, host.data(), nullptr, modelled.out()));
      wait(modelled);

      const Allocation svm(context, device, UR_USM_TYPE_DEVICE, kSize);
      Gate gate(context);
      const Waits held{gate};
      MUST(urEnqueueUSMMemcpy(unordered, false, svm.get(), start.data(), kSize, 1, held.data(),
                              copied.out()));
      MUST(transfer(reads, mem, svm.get(), copied.list(), end.out()));
      EXPECT_EQ(commandOf(end), commandOf(modelled));
      gate.open();
      wait(end);
      EXPECT_EQ(svm.read<uint8_t>(queue), host);
      EXPECT_EQ(contentsOf(mem), contentsOf(model));
    }
  }

  void expectOfBuffer(const Transfer& transfer) {
    expectAsWithHostMemory([&] { return makeBuffer(context, noise(kSize)); },
                           [&](ur_mem_handle_t mem) { return readBuffer<uint8_t>(queue, mem); },
                           transfer);
  }

  void expectOfImage(const ur_image_desc_t& desc, ur_rect_region_t all, ur_rect_offset_t origin,
                     ur_rect_region_t part, size_t rowPitch, size_t slicePitch) {
    const auto contentsOf = [&](ur_mem_handle_t image) {
      Bytes pixels(kSize);
      MUST(urEnqueueMemImageRead(queue, image, true, {}, all, 0, 0, pixels.data(), 0, nullptr,
                                 nullptr));
      return pixels;
    };
    expectAsWithHostMemory([&] { return makeImage(context, kBytePixels, desc, noise(kSize)); },
                           contentsOf,
                           [&](bool reads, auto* image, uint8_t* memory, auto* after, auto* end) {
                             return (reads ? urEnqueueMemImageRead : urEnqueueMemImageWrite)(
                                 unordered, image, false, origin, part, rowPitch, slicePitch,
                                 memory + 8, after ? 1 : 0, after, end);
                           });
  }

  Queue unordered;
};

TEST_F(SvmTransfers, ARangeOfABuffer) {
  expectOfBuffer([&](bool reads, auto* buffer, uint8_t* memory, auto* after, auto* end) {
    const uint32_t count = after ? 1 : 0;
    return reads ? urEnqueueMemBufferRead(unordered, buffer, false, 24, 1000, memory + 8, count,
                                          after, end)
                 : urEnqueueMemBufferWrite(unordered, buffer, false, 24, 1000, memory + 8, count,
                                           after, end);
  });
}

TEST_F(SvmTransfers, ABlockingTransferHasEndedWhenItReturns) {
  use({kFineSvm});
  const Mem buffer = makeBuffer(context, Words(kCount));
  const Kernel slow = kernel("fill_slowly");
  setArgs(slow, buffer, uint32_t{kCount}, 7u, delayRounds);
  launch(queue, slow, 1);
  const Allocation svm(context, device, UR_USM_TYPE_DEVICE, kBytes);
  MUST(urEnqueueMemBufferRead(queue, buffer, true, 0, kBytes, svm.get(), 0, nullptr, nullptr));
  EXPECT_EQ(svm.read(makeQueue(context, device)), Words(kCount, 7));
}

TEST_F(SvmTransfers, ABoxOfABuffer) {
  expectOfBuffer([&](bool reads, auto* buffer, uint8_t* memory, auto* after, auto* end) {
    return (reads ? urEnqueueMemBufferReadRect : urEnqueueMemBufferWriteRect)(
        unordered, buffer, false, {1, 2, 3}, {4, 3, 2}, {10, 3, 2}, 16, 128, 20, 200, memory + 8,
        after ? 1 : 0, after, end);
  });
}

TEST_F(SvmTransfers, ABoxOfAnImage) {
  const ur_rect_region_t all{8, 8, 4};
  const ur_image_desc_t desc = describeImage(UR_MEM_TYPE_IMAGE3D, all);
  expectOfImage(desc, all, {1, 2, 1}, {5, 3, 2}, 0, 0);
  expectOfImage(desc, all, {1, 2, 1}, {5, 3, 2}, 32, 0);
  expectOfImage(desc, all, {1, 2, 1}, {5, 3, 2}, 32, 160);
}

TEST_F(SvmTransfers, LayersOfAnArrayOfRows) {
  ur_image_desc_t desc = describeImage(UR_MEM_TYPE_IMAGE1D_ARRAY, {8, 1, 1});
  desc.arraySize = 6;
  expectOfImage(desc, {8, 6, 1}, {1, 2, 0}, {5, 3, 1}, 32, 0);
  expectOfImage(desc, {8, 6, 1}, {1, 2, 0}, {5, 3, 1}, 32, 32);
}

TEST_F(SvmTransfers, RowsOfAnImage) {
  const ur_rect_region_t all{8, 8, 1};
  expectOfImage(describeImage(UR_MEM_TYPE_IMAGE2D, all), all, {1, 2, 0}, {5, 3, 1}, 32, 0);
}

}  // namespace
}  // namespace conformance
