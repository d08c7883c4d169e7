// What is particular to one product, or to one way of starting the driver.
#include <span>

#include "level_zero/driver.hpp"

namespace conformance {
namespace {

DEVICE_SUITE(OnArcB, DoubleTest);

TEST_P(OnArcB, TheDriverChoosesTheEngineOfACopy) {
  constexpr size_t kSize = 1 << 20;
  const Allocation source(context, device, UR_USM_TYPE_DEVICE, kSize);
  Bytes target(kSize);
  theDouble().resetCalls();
  MUST(urEnqueueUSMMemcpy(queue, false, target.data(), source.get(), kSize, 0, nullptr, nullptr));
  // A long wait appends a barrier, so the counts come first.
  EXPECT_EQ(TEST_DRIVER(OffloadingAppends)(), 1u);
  EXPECT_EQ(TEST_DRIVER(CopyEngineAppends)(), 0u);
  MUST(urQueueFinish(queue));
}

TEST_P(OnArcB, QueriesAgreeWithIntelsAdapter) {
  EXPECT_EQ(info<uint64_t>(device, UR_DEVICE_INFO_GLOBAL_MEM_SIZE), uint64_t{4096 + 256} << 20);
  EXPECT_EQ(info<uint32_t>(device, UR_DEVICE_INFO_GLOBAL_MEM_CACHELINE_SIZE), 256u);
  EXPECT_EQ(info<uint32_t>(device, UR_DEVICE_INFO_MEM_BASE_ADDR_ALIGN), 8u);
  EXPECT_SAYS(infoString(device, UR_DEVICE_INFO_EXTENSIONS), "cl_khr_3d_image_writes");
}

// This suite runs in a process of its own, since shared USM changes all later queues.
DEVICE_SUITE(OnceThereIsSharedUsm, DoubleTest);

TEST_P(OnceThereIsSharedUsm, NoCopyOrFillIsOffloadedAndAllKeepTheirOrder) {
  const Allocation data(context, device, UR_USM_TYPE_DEVICE, kBytes);
  const Queue exported = makeQueue(context, device);
  ur_native_handle_t list = 0;
  MUST(urQueueGetNativeHandle(exported, nullptr, &list));
  for (auto* on : {queue.get(), exported.get()}) wait(add(on, data.get(), 0));

  const Allocation shared(context, device, UR_USM_TYPE_SHARED, kBytes);
  const Queue later = makeQueue(context, device);
  for (auto* on : {queue.get(), exported.get(), later.get()}) {
    const uint32_t one = 1;
    fillSlowly(on, data.get(), 9);
    MUST(urEnqueueUSMFill(on, data.get(), sizeof one, &one, kBytes, 0, nullptr, nullptr));
    add(on, data.get(), 2);
    MUST(urEnqueueUSMMemcpy(on, false, shared.get(), data.get(), kBytes, 0, nullptr, nullptr));
    if (on == exported.get()) {
      using Synchronize = ze_result_t (*)(ur_native_handle_t, uint64_t);
      void* synchronize =
          dlsym(dlopen("libze_loader.so.1", RTLD_NOW), "zeCommandListHostSynchronize");
      EXPECT_EQ(reinterpret_cast<Synchronize>(synchronize)(list, UINT64_MAX), ZE_RESULT_SUCCESS);
    } else {
      MUST(urQueueFinish(on));
    }
    EXPECT_EQ(std::exchange(reinterpret_cast<uint32_t*>(shared.get())[kCount - 1], 0), 3u);
  }
  MUST(urQueueFinish(exported));
}

class IntegratedTest : public DoubleTest {
 protected:
  /// Adds 1 to a buffer of ones through a mapping, and 1 through a kernel. Returns the mapped
  /// address.
  void* addTwice(const Mem& buffer) {
    void* mapped = nullptr;
    const auto map = [&] {
      MUST(urEnqueueMemBufferMap(queue, buffer, true, UR_MAP_FLAG_READ | UR_MAP_FLAG_WRITE, 0,
                                 kBytes, 0, nullptr, nullptr, &mapped));
      return std::span(static_cast<uint32_t*>(mapped), kCount);
    };
    for (uint32_t& word : map()) ++word;
    MUST(urEnqueueMemUnmap(queue, buffer, mapped, 0, nullptr, nullptr));
    add(queue, buffer, 1);
    const auto words = map();
    EXPECT_EQ(Words(words.begin(), words.end()), Words(kCount, 3));
    MUST(urEnqueueMemUnmap(queue, buffer, mapped, 0, nullptr, nullptr));
    MUST(urQueueFinish(queue));
    return mapped;
  }

  Mem bufferOn(void* host) {
    std::fill_n(static_cast<uint32_t*>(host), kCount, 1);
    const ur_buffer_properties_t properties{UR_STRUCTURE_TYPE_BUFFER_PROPERTIES, nullptr, host};
    Mem buffer;
    MUST(urMemBufferCreate(context, UR_MEM_FLAG_READ_WRITE | UR_MEM_FLAG_USE_HOST_POINTER, kBytes,
                           &properties, buffer.out()));
    return buffer;
  }

  static uint64_t copies() { return theDouble().calls("zeCommandListAppendMemoryCopy"); }
};

DEVICE_SUITE(OnLunarLake, IntegratedTest);

TEST_P(OnLunarLake, ABufferIsMappedInPlace) {
  const Allocation unified(context, device, UR_USM_TYPE_HOST, kBytes);
  theDouble().resetCalls();
  addTwice(makeBuffer(context, Words(kCount, 1)));
  EXPECT_EQ(addTwice(bufferOn(unified.get())), unified.get());
  EXPECT_EQ(copies(), 0u);
}

TEST_P(OnLunarLake, ABufferOnOrdinaryMemoryIsMappedThere) {
  Words ordinary(kCount);
  EXPECT_EQ(addTwice(bufferOn(ordinary.data())), ordinary.data());
}

// These run with ZES_ENABLE_SYSMAN=1, under a loader that wraps handles.
DEVICE_SUITE(OlderStart, DoubleTest);

TEST_P(OlderStart, FreeMemoryIsKnownWithoutZesInit) {
  const auto before = info<size_t>(device, UR_DEVICE_INFO_GLOBAL_MEM_FREE);
  const Allocation large(context, device, UR_USM_TYPE_DEVICE, 200 << 20);
  EXPECT_GE(before - info<size_t>(device, UR_DEVICE_INFO_GLOBAL_MEM_FREE), size_t{200} << 20);
}

TEST_P(OlderStart, ExtensionsGetTheDriversOwnHandle) {
  EXPECT_EQ(infoString(device, UR_DEVICE_INFO_DRIVER_VERSION), "1.6.35000+1");
  Bytes memory(4096);
  MUST(urUSMImportExp(context, memory.data(), memory.size()));
  EXPECT_EQ(TEST_DRIVER(Live)(ZE_TEST_DRIVER_IMPORTED_POINTERS), 1u);
  MUST(urUSMReleaseExp(context, memory.data()));
  EXPECT_EQ(TEST_DRIVER(Live)(ZE_TEST_DRIVER_IMPORTED_POINTERS), 0u);
}

}  // namespace
}  // namespace conformance
