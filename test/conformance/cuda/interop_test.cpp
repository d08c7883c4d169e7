#include <thread>

#include "cuda/native.h"
#include "support/command_buffer.h"

namespace conformance {
namespace {

class InteropTest : public CudaTest {
 protected:
  CUcontext primary() {
    ur_native_handle_t native = 0;
    MUST(urContextGetNativeHandle(makeContext({device}), &native));
    return reinterpret_cast<CUcontext>(native);
  }

  static CUcontext current() {
    CUcontext now = nullptr;
    MUST_CU(cuCtxGetCurrent, &now);
    return now;
  }

  static CUstream streamOf(ur_queue_handle_t of) {
    ur_native_handle_t native = 0;
    MUST(urQueueGetNativeHandle(of, nullptr, &native));
    return reinterpret_cast<CUstream>(native);
  }

  CUdevice nativeDevice() {
    ur_native_handle_t native = 0;
    MUST(urDeviceGetNativeHandle(device, &native));
    return static_cast<CUdevice>(native);
  }
};
DEVICE_SUITE(CudaInterop, InteropTest);

TEST_P(CudaInterop, TheContextIsThePrimaryOne) {
  CUcontext theirs = nullptr;
  MUST_CU(cuDevicePrimaryCtxRetain, &theirs, nativeDevice());
  EXPECT_EQ(primary(), theirs);
  MUST_CU(cuDevicePrimaryCtxRelease, nativeDevice());
}

TEST_P(CudaInterop, AThreadWithNoContextKeepsOurs) {
  CUcontext after = nullptr;
  std::thread([&] {
    EXPECT_SUCCESS(urQueueFinish(queue));
    after = current();
  }).join();
  EXPECT_EQ(after, primary());
}

TEST_P(CudaInterop, AThreadsOwnContextComesBack) {
  CUcontext own = nullptr;
  MUST_CU(cuCtxCreate_v2, &own, 0, nativeDevice());
  {
    const Mem buffer = zeroBuffer();
    add(queue, buffer, 3);
    EXPECT_EQ(readBuffer(queue, buffer), Words(kCount, 3));
  }
  EXPECT_EQ(current(), own);
  Context refused;
  EXPECT_ERROR(INVALID_CONTEXT,
               urContextCreateWithNativeHandle(reinterpret_cast<ur_native_handle_t>(own), adapter,
                                               1, &device, nullptr, refused.out()));
  EXPECT_EQ(current(), own);
  MUST_CU(cuCtxDestroy, own);
}

TEST_P(CudaInterop, AStreamComesWithItsContextCurrent) {
  for (auto* other : enumerate<ur_device_handle_t>(urDeviceGet, platform, UR_DEVICE_TYPE_ALL)) {
    ur_native_handle_t theirs = 0;
    MUST(urContextGetNativeHandle(makeContext({other}), &theirs));
    MUST_CU(cuCtxSetCurrent, reinterpret_cast<CUcontext>(theirs));
    streamOf(queue);
    EXPECT_EQ(current(), primary());
  }
}

TEST_P(CudaInterop, TheApplicationsMemoryIsUsm) {
  MUST_CU(cuCtxSetCurrent, primary());
  CUdeviceptr address = 0;
  MUST_CU(cuMemAlloc, &address, kBytes);
  auto* memory = reinterpret_cast<uint8_t*>(address);
  EXPECT_EQ(typeOf(memory + 4), UR_USM_TYPE_DEVICE);
  EXPECT_EQ(info<ur_device_handle_t>(context, memory, UR_USM_ALLOC_INFO_DEVICE), device);
  write(memory, sequence(kCount));
  add(queue, memory, 2);
  EXPECT_EQ(read(memory), sequence(kCount, 2));
  MUST_CU(cuMemFree, address);
}

TEST_P(CudaInterop, ALentStreamOrdersBothSidesAndSurvives) {
  const Allocation data(context, device, UR_USM_TYPE_DEVICE, kBytes);
  MUST_CU(cuCtxSetCurrent, primary());
  CUstream stream = nullptr;
  Event survivor;
  MUST_CU(cuStreamCreate, &stream, CU_STREAM_NON_BLOCKING);
  {
    Queue lent;
    MUST(urQueueCreateWithNativeHandle(reinterpret_cast<ur_native_handle_t>(stream), context,
                                       nullptr, nullptr, lent.out()));
    EXPECT_EQ(info<ur_device_handle_t>(lent, UR_QUEUE_INFO_DEVICE), device);
    EXPECT_EQ(streamOf(lent), stream);
    fillSlowly(lent, data.get(), 1);
    MUST_CU(cuMemsetD32Async, reinterpret_cast<CUdeviceptr>(data.get()), 5, kCount, stream);
    survivor = add(lent, data.get(), 2);
  }
  MUST_CU(cuStreamSynchronize, stream);
  MUST_CU(cuStreamDestroy, stream);
  giveBack(take(nullptr, UR_USM_TYPE_DEVICE, kBytes));
  EXPECT_EQ(data.read(queue), Words(kCount, 7));
}

TEST_P(CudaInterop, ANativeCommandTakesItsPlaceInTheQueue) {
  struct Work {
    ur_mem_handle_t buffer;
    ur_device_handle_t device;
  };
  const auto fill = [](ur_queue_handle_t on, void* data) {
    const auto& work = *static_cast<Work*>(data);
    ur_native_handle_t address = 0;
    MUST(urMemGetNativeHandle(work.buffer, work.device, &address));
    MUST_CU(cuMemsetD32Async, address, 5, kCount, streamOf(on));
  };
  for (const ur_queue_flags_t flags : Words{0, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE}) {
    const Queue on = makeQueue(context, device, flags);
    const Mem buffer = zeroBuffer(), unrelated = zeroBuffer();
    fillSlowly(on, unrelated, 1);
    const Event earlier = fillSlowly(on, buffer, 1);
    Work work{buffer, device};
    Event native;
    MUST(urEnqueueNativeCommandExp(on, fill, &work, 1, buffer.list(), nullptr, 1, earlier.list(),
                                   native.out()));
    EXPECT_EQ(readBuffer(queue, buffer, {add(on, buffer, 2, {native})}), Words(kCount, 7)) << flags;
  }
}

TEST_P(CudaInterop, ANativeCommandJoinsAGraph) {
  const Allocation data(context, device, UR_USM_TYPE_DEVICE, kBytes);
  const ur_exp_command_buffer_desc_t desc{UR_STRUCTURE_TYPE_EXP_COMMAND_BUFFER_DESC, nullptr, false,
                                          true};
  struct Work {
    CommandBuffer commands;
    CUDA_MEMSET_NODE_PARAMS fill;
    CUcontext context;
  } work{{}, {reinterpret_cast<CUdeviceptr>(data.get()), kBytes, 5, 4, kCount, 1}, primary()};
  MUST(urCommandBufferCreateExp(context, device, &desc, work.commands.out()));
  const auto record = [](void* given) {
    auto& [commands, fill, context] = *static_cast<Work*>(given);
    ur_native_handle_t graph = 0;
    MUST(urCommandBufferGetNativeHandleExp(commands, &graph));
    CUgraphNode node = nullptr;
    MUST_CU(cuGraphAddMemsetNode, &node, reinterpret_cast<CUgraph>(graph), nullptr, 0, &fill,
            context);
  };
  MUST(urCommandBufferAppendNativeCommandExp(work.commands, record, &work, nullptr, 0, nullptr,
                                             nullptr));
  const Kernel kernel = sharedKernel("add");
  setArgs(kernel, data.get(), 2u);
  const size_t items = kCount, offset = 0;
  append({}, urCommandBufferAppendKernelLaunchExp, work.commands.get(), kernel.get(), 1, &offset,
         &items, nullptr, 0, nullptr);
  MUST(urCommandBufferFinalizeExp(work.commands));
  submit(queue, work.commands);
  EXPECT_EQ(data.read(queue), Words(kCount, 7));
}

TEST_P(CudaInterop, AdviceAndPrefetchesReachTheDriver) {
  if (!(info<uint32_t>(device, UR_DEVICE_INFO_USM_SINGLE_SHARED_SUPPORT) &
        UR_DEVICE_USM_ACCESS_CAPABILITY_FLAG_CONCURRENT_ACCESS))
    skip("the device lacks concurrent managed access");
  constexpr size_t kPages = size_t{64} * 1024;
  const Allocation shared(context, device, UR_USM_TYPE_SHARED, kPages);
  const auto ask = [&](CUmem_range_attribute name) {
    int value = -9;
    MUST_CU(cuMemRangeGetAttribute, &value, sizeof value, name,
            reinterpret_cast<CUdeviceptr>(shared.get()), kPages);
    return value;
  };
  MUST(urEnqueueUSMPrefetch(queue, shared.get(), kPages, 0, 0, nullptr, nullptr));
  MUST(urEnqueueUSMAdvise(
      queue, shared.get(), kPages,
      UR_USM_ADVICE_FLAG_SET_READ_MOSTLY | UR_USM_ADVICE_FLAG_SET_PREFERRED_LOCATION_HOST,
      nullptr));
  MUST(urQueueFinish(queue));
  EXPECT_EQ(ask(CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION), nativeDevice());
  EXPECT_EQ(ask(CU_MEM_RANGE_ATTRIBUTE_READ_MOSTLY), 1);
  EXPECT_EQ(ask(CU_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION), CU_DEVICE_CPU);
  MUST(urEnqueueUSMAdvise(queue, shared.get(), kPages, UR_USM_ADVICE_FLAG_DEFAULT, nullptr));
  EXPECT_EQ(ask(CU_MEM_RANGE_ATTRIBUTE_READ_MOSTLY), 0);
}

TEST_P(CudaInterop, MemoryIsPinnedUntilItIsReleased) {
  Words words = sequence(1 << 18);
  const auto isPinned = [&] {
    unsigned type = 0;
    CUpointer_attribute name = CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
    void* place = &type;
    MUST_CU(cuPointerGetAttributes, 1, &name, &place, reinterpret_cast<CUdeviceptr>(words.data()));
    return type == CU_MEMORYTYPE_HOST;
  };
  MUST(urUSMImportExp(context, words.data(), words.size() * sizeof(uint32_t)));
  EXPECT_TRUE(isPinned());
  // A hint that comes too late is no error, and its release takes nothing away.
  MUST(urUSMImportExp(context, &words[1], 4));
  MUST(urUSMReleaseExp(context, &words[1]));
  EXPECT_TRUE(isPinned());
  MUST(urUSMReleaseExp(context, words.data()));
  EXPECT_FALSE(isPinned());
}

}  // namespace
}  // namespace conformance
