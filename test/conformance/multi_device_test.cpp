// Two root devices in one context.
#include <future>

#include "support/command_buffer.h"
#include "support/image.h"
#include "support/pool.h"

namespace conformance {
namespace {

class MultiDeviceTest : public CommandBufferTest {
 protected:
  void SetUp() override {
    DeviceTest::SetUp();  // NOLINT(bugprone-parent-virtual-call): one case needs command buffers.
    for (auto* each : enumerate<ur_device_handle_t>(urDeviceGet, platform, UR_DEVICE_TYPE_ALL)) {
      if (each != device) other = each;
    }
    if (!other) skip("the platform has only one device");
    both = makeContext({device, other});
    context = both;
    queue = makeQueue(context, device);
    otherQueue = makeQueue(context, other);
    programs[queue] = buildProgram(context, device, "basic");
    programs[otherQueue] = buildProgram(context, other, "basic");
  }

  template <class Data>
  Event addOn(ur_queue_handle_t on, const Data& data, uint32_t amount, const Waits& waits = {}) {
    const Kernel kernel = makeKernel(programs[on], "add");
    setArgs(kernel, data, amount);
    return launch(on, kernel, kCount, waits);
  }

  Event fillSlowlyOn(ur_queue_handle_t on, ur_mem_handle_t buffer, uint32_t value) {
    const Kernel kernel = makeKernel(programs[on], "fill_slowly");
    setArgs(kernel, buffer, kCount, value, delayRounds);
    return launch(on, kernel, 1);
  }

  ur_device_handle_t other = nullptr;
  Context both;
  Queue otherQueue;
  std::map<ur_queue_handle_t, Program> programs;
};
DEVICE_SUITE(MultiDevice, MultiDeviceTest);

TEST_P(MultiDevice, ABufferFollowsItsUsers) {
  const Mem buffer = makeBuffer(context, sequence(kCount));
  Event last = addOn(otherQueue, buffer, 1);
  for (uint32_t round = 0; round < 6; ++round)
    last = addOn(round % 2 ? otherQueue : queue, buffer, 10, {last});
  EXPECT_DATA(readBuffer(queue, buffer, {last}), sequence(kCount, 61));
  EXPECT_DATA(readBuffer(otherQueue, buffer), sequence(kCount, 61));
}

// Intel's OpenCL for GPUs would move the released buffers again.
TEST_P(MultiDevice, UsmIsFilledAndCopiedAfterBuffersThatAreGone) {
  constexpr size_t kSize = 1000;
  constexpr uint8_t kPattern[] = {7, 7, 7, 7};
  const Allocation first(context, device, UR_USM_TYPE_DEVICE, 2 * kSize);
  const Allocation second(context, device, UR_USM_TYPE_DEVICE, 2 * kSize);
  for (const auto [width, to, from] : {std::array<size_t, 3>{4, 0, 0}, {1, 1, 1}, {1, 3, 2}}) {
    {
      const Mem source = makeBuffer(context, Bytes(2 * kSize));
      const Mem target = makeBuffer(context, Bytes(2 * kSize));
      MUST(
          urEnqueueMemBufferFill(queue, source, kPattern, width, from, kSize, 0, nullptr, nullptr));
      MUST(urEnqueueMemBufferCopy(queue, source, target, from, to, kSize, 0, nullptr, nullptr));
      MUST(urQueueFinish(queue));
    }
    uint8_t* source = first.get() + from;
    uint8_t* target = second.get() + to;
    MUST(urEnqueueUSMFill(queue, source, width, kPattern, kSize, 0, nullptr, nullptr));
    MUST(urEnqueueUSMMemcpy(queue, false, target, source, kSize, 0, nullptr, nullptr));
    Bytes seen(kSize);
    MUST(urEnqueueUSMMemcpy(queue, true, seen.data(), target, kSize, 0, nullptr, nullptr));
    EXPECT_DATA(seen, Bytes(kSize, 7));
  }
}

// SYCL builds in this way, in a default context that has all the platform's devices.
TEST_P(MultiDevice, AProgramBuiltForOneOfThemRunsThere) {
  Program program = loadProgram(context, other, "basic");
  const ur_result_t result = urProgramBuildExp(program, 1, &other, nullptr);
  if (result == UR_RESULT_ERROR_UNSUPPORTED_FEATURE) skip("the adapter builds for all devices");
  MUST(result);
  programs[otherQueue] = std::move(program);
  const Mem buffer = zeroBuffer();
  addOn(otherQueue, buffer, 3);
  EXPECT_DATA(readBuffer(otherQueue, buffer), Words(kCount, 3));
}

TEST_P(MultiDevice, TwoReadersOnOneDeviceBothWaitForTheMove) {
  const Mem buffer = zeroBuffer();
  const Event written = fillSlowlyOn(queue, buffer, 7);
  const Mem copy = zeroBuffer();
  MUST(urEnqueueMemBufferCopy(otherQueue, buffer, copy, 0, 0, kBytes, 1, written.list(), nullptr));
  EXPECT_DATA(readBuffer(makeQueue(context, other), buffer, {written}), Words(kCount, 7));
  EXPECT_DATA(readBuffer(otherQueue, copy), Words(kCount, 7));
}

TEST_P(MultiDevice, EachDeviceWritesItsOwnPart) {
  const size_t half =
      std::max<size_t>(kBytes, info<uint32_t>(device, UR_DEVICE_INFO_MEM_BASE_ADDR_ALIGN) / 8);
  const Mem whole = makeBuffer(context, Bytes(2 * half));
  Mem parts[2];
  for (size_t i = 0; i < 2; ++i) {
    const ur_buffer_region_t region{UR_STRUCTURE_TYPE_BUFFER_REGION, nullptr, i * half, kBytes};
    MUST(urMemBufferPartition(whole, UR_MEM_FLAG_READ_WRITE, UR_BUFFER_CREATE_TYPE_REGION, &region,
                              parts[i].out()));
  }
  const Event first = fillSlowlyOn(queue, parts[0], 1);
  const Event second = addOn(otherQueue, parts[1], 2);
  const Words all = readBuffer(queue, whole, {first, second});
  EXPECT_DATA(all[0], 1u);
  EXPECT_DATA(all[half / sizeof(uint32_t)], 2u);
}

TEST_P(MultiDevice, TwoThreadsWriteTheirOwnPartsAndLoseNothing) {
  if (GetParam()->backend == UR_BACKEND_OPENCL) skip("OpenCL leaves such writes undefined");
  const size_t half =
      std::max<size_t>(kBytes, info<uint32_t>(device, UR_DEVICE_INFO_MEM_BASE_ADDR_ALIGN) / 8);
  const Mem buffers[] = {makeBuffer(context, Bytes(2 * half)),
                         makeBuffer(context, Bytes(2 * half))};
  // The native commands name both buffers in opposite orders, which must not deadlock.
  const auto writeParts = [&](size_t side, ur_queue_handle_t on) {
    const ur_mem_handle_t both[] = {buffers[side], buffers[1 - side]};
    for (uint32_t word = 0; word < kCount; ++word) {
      const size_t offset = side * half + word * sizeof word;
      EXPECT_SUCCESS(urEnqueueMemBufferFill(on, buffers[0], &word, sizeof word, offset, sizeof word,
                                            0, nullptr, nullptr));
      EXPECT_SUCCESS(urEnqueueMemBufferCopy(on, buffers[0], buffers[1], offset, offset, sizeof word,
                                            0, nullptr, nullptr));
      const auto yield = [](ur_queue_handle_t, void*) { std::this_thread::yield(); };
      EXPECT_SUCCESS(
          urEnqueueNativeCommandExp(on, yield, nullptr, 2, both, nullptr, 0, nullptr, nullptr));
    }
    EXPECT_SUCCESS(urQueueFinish(on));
  };
  auto second = std::async(std::launch::async, writeParts, 1, otherQueue.get());
  writeParts(0, queue);
  second.get();
  for (const Mem& buffer : buffers) {
    const Words all = readBuffer(queue, buffer);
    for (const auto start : {all.begin(), all.begin() + std::ssize(all) / 2})
      EXPECT_DATA(Words(start, start + kCount), sequence(kCount));
  }
}

TEST_P(MultiDevice, AMoveWaitsForAWriteThatIsStillBeingEnqueued) {
  if (GetParam()->backend == UR_BACKEND_OPENCL) skip("OpenCL leaves such writes undefined");
  const Mem buffer = zeroBuffer();
  const uint32_t first = 1, second = 2;
  std::future<void> otherThread;
  std::function<void()> writeFirstWord = [&] {
    ur_native_handle_t address = 0;
    EXPECT_SUCCESS(urMemGetNativeHandle(buffer, device, &address));
    otherThread = std::async(std::launch::async, [&] {
      EXPECT_SUCCESS(urEnqueueMemBufferWrite(otherQueue, buffer, true, sizeof first, sizeof second,
                                             &second, 0, nullptr, nullptr));
    });
    // Time for the buffer to move too early. A correct runtime passes at any speed.
    otherThread.wait_for(std::chrono::milliseconds(50));
    EXPECT_SUCCESS(urEnqueueUSMFill(queue, reinterpret_cast<void*>(address), sizeof first, &first,
                                    sizeof first, 0, nullptr, nullptr));
  };
  const auto call = [](ur_queue_handle_t, void* data) {
    (*static_cast<std::function<void()>*>(data))();
  };
  MUST(urEnqueueNativeCommandExp(queue, call, &writeFirstWord, 1, buffer.list(), nullptr, 0,
                                 nullptr, nullptr));
  otherThread.get();
  Words expected{first, second};
  expected.resize(kCount);
  EXPECT_DATA(readBuffer(queue, buffer), expected);
}

TEST_P(MultiDevice, AnImageFollowsItsUsers) {
  requireImages(device);
  const ur_rect_region_t size{8, 4, 1};
  const Mem image =
      makeImage(context, kBytePixels, describeImage(UR_MEM_TYPE_IMAGE2D, size), sequence(32));
  Words row(8, 99), pixels(32), expected = sequence(32);
  Event written;
  MUST(urEnqueueMemImageWrite(queue, image, false, {}, {8, 1, 1}, 0, 0, row.data(), 0, nullptr,
                              written.out()));
  MUST(urEnqueueMemImageRead(otherQueue, image, true, {}, size, 0, 0, pixels.data(), 1,
                             written.list(), nullptr));
  std::fill_n(expected.begin(), 8, 99);
  EXPECT_DATA(pixels, expected);
}

TEST_P(MultiDevice, ACommandBufferGetsTheLatestContentsEachTime) {
  requireCommandBuffers();
  const Mem buffer = zeroBuffer();
  commands = begin();
  const Kernel kernel = makeKernel(programs[queue], "add");
  setArgs(kernel, buffer, 1u);
  recordLaunch(kernel, kCount);
  finalize();
  Event last = addOn(otherQueue, buffer, 10);
  for (int round = 0; round < 2; ++round)
    last = addOn(otherQueue, buffer, 10, {submit(queue, commands, {last})});
  EXPECT_DATA(readBuffer(otherQueue, buffer), Words(kCount, 32));
}

TEST_P(MultiDevice, UsmIsCopiedBetweenThemAndKnowsItsDevice) {
  usmTypes(device);
  const Allocation here(context, device, UR_USM_TYPE_DEVICE, kBytes);
  const Allocation there(context, other, UR_USM_TYPE_DEVICE, kBytes);
  EXPECT_EQ(info<ur_device_handle_t>(context, there.get(), UR_USM_ALLOC_INFO_DEVICE), other);
  here.write(queue, sequence(kCount));
  MUST(urEnqueueUSMMemcpy(queue, true, there.get(), here.get(), kBytes, 0, nullptr, nullptr));
  addOn(otherQueue, there.get(), 4);
  EXPECT_DATA(there.read(otherQueue), sequence(kCount, 4));
}

TEST_P(MultiDevice, RowsOfUsmAreCopiedBetweenThem) {
  usmTypes(device);
  const Allocation here(context, device, UR_USM_TYPE_DEVICE, kBytes);
  const Allocation there(context, other, UR_USM_TYPE_DEVICE, kBytes);
  here.write(queue, sequence(kCount));
  there.write(otherQueue, Words(kCount));
  const size_t word = sizeof(uint32_t);
  MUST(urEnqueueUSMMemcpy2D(queue, true, there.get(), 3 * word, here.get(), 4 * word, 2 * word, 2,
                            0, nullptr, nullptr));
  Words expected{0, 1, 0, 4, 5};
  expected.resize(kCount);
  EXPECT_DATA(there.read(otherQueue), expected);
}

TEST_P(MultiDevice, QueueOrderedMemoryIsCopiedWithoutPeerAccess) {
  requireAsyncAllocation(device);
  const Allocation here(context, device, UR_USM_TYPE_DEVICE, kBytes);
  void* there = nullptr;
  MUST(urEnqueueUSMDeviceAllocExp(otherQueue, nullptr, kBytes, nullptr, 0, nullptr, &there,
                                  nullptr));
  MUST(urEnqueueUSMMemcpy(otherQueue, true, there, sequence(kCount).data(), kBytes, 0, nullptr,
                          nullptr));
  MUST(urEnqueueUSMMemcpy(queue, true, here.get(), there, kBytes, 0, nullptr, nullptr));
  EXPECT_DATA(here.read(queue), sequence(kCount));
  MUST(urUSMFree(context, there));
}

TEST_P(MultiDevice, APeerReachesOrdinaryAndQueueOrderedMemory) {
  int able = 0;
  MUST(urUsmP2PPeerAccessGetInfoExp(device, other, UR_EXP_PEER_INFO_UR_PEER_ACCESS_SUPPORT,
                                    sizeof able, &able, nullptr));
  if (!able) skip("the devices have no peer access");
  const Allocation ordinary(context, other, UR_USM_TYPE_DEVICE, kBytes);
  ordinary.write(otherQueue, sequence(kCount));
  void* ordered = nullptr;
  MUST(urEnqueueUSMDeviceAllocExp(otherQueue, nullptr, kBytes, nullptr, 0, nullptr, &ordered,
                                  nullptr));
  MUST(urEnqueueUSMMemcpy(otherQueue, true, ordered, ordinary.get(), kBytes, 0, nullptr, nullptr));

  MUST(urUsmP2PEnablePeerAccessExp(device, other));
  EXPECT_NE(urUsmP2PEnablePeerAccessExp(device, other), UR_RESULT_SUCCESS);
  addOn(queue, ordinary.get(), 1);
  wait(addOn(queue, ordered, 2));
  MUST(urUsmP2PDisablePeerAccessExp(device, other));
  EXPECT_NE(urUsmP2PDisablePeerAccessExp(device, other), UR_RESULT_SUCCESS);

  EXPECT_DATA(ordinary.read(otherQueue), sequence(kCount, 1));
  MUST(urEnqueueUSMMemcpy(otherQueue, true, ordinary.get(), ordered, kBytes, 0, nullptr, nullptr));
  EXPECT_DATA(ordinary.read(otherQueue), sequence(kCount, 2));
  MUST(urEnqueueUSMFreeExp(otherQueue, nullptr, ordered, 0, nullptr, nullptr));
}

}  // namespace
}  // namespace conformance
