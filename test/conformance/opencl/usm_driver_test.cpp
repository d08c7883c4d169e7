// What only the driver's API can show of USM: what is kept, and what a call waits for.
#include <cstdlib>
#include <future>
#include <set>

#include "opencl/native.h"
#include "support/pool.h"

#include <CL/cl_ext.h>

namespace conformance {
namespace {

constexpr size_t kMiB = size_t{1} << 20;

class DriverUsmTest : public RawUsmTest {
 protected:
  void SetUp() override {
    RawUsmTest::SetUp();
    if (GetParam()->backend != UR_BACKEND_OPENCL) skip("the device is not an OpenCL device");
    useFreshContext();
  }

  void TearDown() override {
    open();
    RawUsmTest::TearDown();
  }

  template <class Function>
  Function extension(const char* name) {
    if (infoString(device, UR_DEVICE_INFO_EXTENSIONS).find("cl_intel_unified_shared_memory") ==
        std::string::npos)
      skip("the device lacks cl_intel_unified_shared_memory");
    return reinterpret_cast<Function>(clGetExtensionFunctionAddressForPlatform(
        exported<cl_platform_id>(urPlatformGetNativeHandle, platform), name));
  }

  bool driverHas(const void* pointer) {
    using Query = cl_int (*)(cl_context, const void*, cl_uint, size_t, void*, size_t*);
    cl_uint type = CL_MEM_TYPE_UNKNOWN_INTEL;
    extension<Query>("clGetMemAllocInfoINTEL")(nativeOf(context), pointer, CL_MEM_ALLOC_TYPE_INTEL,
                                               sizeof type, &type, nullptr);
    return type != CL_MEM_TYPE_UNKNOWN_INTEL;
  }

  // Frees `count` blocks of 1 MiB, and counts those that the driver did not get back.
  size_t keptOf(size_t count) {
    std::vector<void*> blocks(count);
    for (void*& block : blocks) block = take(nullptr, types[0], kMiB);
    for (void* block : blocks) giveBack(block);
    // A marker on an exported queue can hold them back until a wait.
    MUST(urQueueFinish(queue));
    size_t kept = 0;
    for (void* block : blocks) kept += driverHas(block);
    return kept;
  }

  // Settings are read once, so this repeats the test in a new process.
  void expectKeptWith(const char* name, const char* value, size_t count, int kept) {
    requirePools(device);
    extension<void*>("clGetMemAllocInfoINTEL");
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const char* old = std::getenv(name);
    const std::string saved = old ? old : "";
    setenv(name, value, 1);
    EXPECT_EXIT(std::_Exit(static_cast<int>(keptOf(count))), testing::ExitedWithCode(kept), "");
    old ? setenv(name, saved.c_str(), 1) : unsetenv(name);
  }

  // Holds back what is enqueued from now on, until `open`.
  void hold(ur_queue_handle_t held) {
    gate_ = create(clCreateUserEvent, nativeOf(context));
    const ur_event_native_properties_t borrowed{UR_STRUCTURE_TYPE_EVENT_NATIVE_PROPERTIES};
    Event event;
    MUST(urEventCreateWithNativeHandle(toHandle(gate_), context, &borrowed, event.out()));
    MUST(urEnqueueEventsWaitWithBarrier(held, 1, event.list(), nullptr));
  }

  void open() {
    if (!gate_) return;
    EXPECT_EQ(clSetUserEventStatus(gate_, CL_COMPLETE), CL_SUCCESS);
    clReleaseEvent(std::exchange(gate_, nullptr));
  }

  // The limit only turns a deadlock into a failure.
  void expectNoWait(const std::function<void()>& work) {
    auto done = std::async(std::launch::async, work);
    if (done.wait_for(std::chrono::seconds(20)) != std::future_status::ready) {
      ADD_FAILURE() << "the call waited for work that is held back";
      open();
    }
    done.get();
  }

 private:
  cl_event gate_ = nullptr;
};
DEVICE_SUITE(OpenCLUsm, DriverUsmTest);

TEST_P(OpenCLUsm, TheApplicationsOwnMemoryIsKnownUsableAndFreed) {
  using Allocate = void* (*)(cl_context, cl_device_id, const cl_ulong*, size_t, cl_uint, cl_int*);
  auto* memory =
      static_cast<uint8_t*>(create(extension<Allocate>("clDeviceMemAllocINTEL"), nativeOf(context),
                                   nativeOf(device), nullptr, kBytes, 0));
  EXPECT_EQ(typeOf(memory + 8), UR_USM_TYPE_DEVICE);
  EXPECT_EQ(info<void*>(context, memory + 8, UR_USM_ALLOC_INFO_BASE_PTR), memory);
  EXPECT_EQ(info<size_t>(context, memory, UR_USM_ALLOC_INFO_SIZE), kBytes);
  EXPECT_EQ(info<ur_device_handle_t>(context, memory, UR_USM_ALLOC_INFO_DEVICE), device);
  write(memory, sequence(kCount));
  EXPECT_DATA(read(memory), sequence(kCount));
  giveBack(memory);
  EXPECT_TRUE(!driverHas(memory) || keepsFreedMemory(GetParam()->driver));
}

// The limit also counts what the driver and the books spend on each block.
TEST_P(OpenCLUsm, IdleMemoryIsKeptUpTo64MiB) { expectKeptWith("URCHIN_USM_POOLING", "1", 80, 63); }

TEST_P(OpenCLUsm, ASettingChangesTheLimit) {
  expectKeptWith("URCHIN_USM_POOL_LIMIT", "3670016", 8, 3);
}

TEST_P(OpenCLUsm, ASettingTurnsPoolingOff) { expectKeptWith("URCHIN_USM_POOLING", "0", 8, 0); }

TEST_P(OpenCLUsm, NothingIsKeptOnceTheApplicationHasTheNativeContext) {
  void* earlier = take(nullptr, types[0], kBytes);
  nativeOf(context);
  giveBack(earlier);
  EXPECT_FALSE(driverHas(earlier));
  EXPECT_EQ(keptOf(2), 0u);
}

TEST_P(OpenCLUsm, AnyHandleThatLeadsToTheContextEndsPooling) {
  const std::function<void()> exports[] = {
      [&] { nativeOf(queue); }, [&] { nativeOf(makeBuffer(context, Words(1))); },
      [&] { nativeOf(buildProgram(context, device, "callee")); },
      [&] { nativeOf(makeKernel(buildProgram(context, device, "gate"), "run_until_set")); },
      [&] {
        Event event;
        MUST(urEnqueueEventsWait(queue, 0, nullptr, event.out()));
        nativeOf(event);
      }};
  for (const auto& exportOne : exports) {
    SCOPED_TRACE(&exportOne - exports);
    useFreshContext();
    exportOne();
    // Asking the driver takes the context's own handle, so it comes last.
    EXPECT_EQ(keptOf(2), 0u);
  }
}

TEST_P(OpenCLUsm, FreeDoesNotWaitForUnrelatedWorkNorReuseTheBlockBeforeIt) {
  requirePools(device);
  const Pool pool = makePool(context);
  void* pooled = take(pool, types[0], kBytes);
  void* ordinary = take(nullptr, types[0], kBytes);
  hold(queue);
  expectNoWait([&] {
    EXPECT_SUCCESS(urUSMFree(context, pooled));
    EXPECT_SUCCESS(urUSMFree(context, ordinary));
  });
  EXPECT_EQ(typeOf(ordinary), UR_USM_TYPE_UNKNOWN);
  void* meanwhile = take(pool, types[0], kBytes);
  EXPECT_NE(meanwhile, pooled);
  open();
  MUST(urQueueFinish(queue));
  giveBack(meanwhile);
  MUST(urUSMPoolTrimToExp(context, device, pool, 0));
  EXPECT_EQ(reservedIn(pool), 0u);
}

TEST_P(OpenCLUsm, QueueOrderedCallsNeverWait) {
  requireAsyncAllocation(device);
  const DevicePool pool(context, device, 0, 0, UR_USM_POOL_FLAG_ZERO_INITIALIZE_BLOCK);
  hold(queue);
  expectNoWait([&] {
    for (int round = 0; round < 10; ++round) {
      void* memory = nullptr;
      EXPECT_SUCCESS(
          urEnqueueUSMDeviceAllocExp(queue, pool, kMiB, nullptr, 0, nullptr, &memory, nullptr));
      EXPECT_SUCCESS(urEnqueueUSMFreeExp(queue, pool, memory, 0, nullptr, nullptr));
    }
    EXPECT_SUCCESS(urUSMPoolTrimToExp(context, device, pool, 0));
  });
  EXPECT_EQ(reservedIn(pool), kMiB);
}

TEST_P(OpenCLUsm, FinishingAQueueGivesBackWhatItFreed) {
  requireAsyncAllocation(device);
  void* memory = take(nullptr, types[0], kMiB);
  hold(queue);
  MUST(urEnqueueUSMFreeExp(queue, nullptr, memory, 0, nullptr, nullptr));
  EXPECT_TRUE(driverHas(memory));
  open();
  MUST(urQueueFinish(queue));
  EXPECT_FALSE(driverHas(memory));
}

TEST_P(OpenCLUsm, ThousandsOfFreesBesideAStalledOutOfOrderQueue) {
  const Queue stalled = makeQueue(context, device, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  hold(stalled);
  const Pool pool = makePool(context);
  std::set<void*> seen;
  for (int round = 0; round < 5000; ++round) {
    void* memory = take(pool, types[0], 64);
    seen.insert(memory);
    giveBack(memory);
  }
  // The stalled command is older than the block.
  EXPECT_EQ(seen.size(), 1u);
  open();
  MUST(urQueueFinish(stalled));
}

TEST_P(OpenCLUsm, AFullPoolDoesNotWaitForOtherPoolsNorForItsOwnQueue) {
  requireAsyncAllocation(device);
  const DevicePool pool(context, device, kMiB);
  void* other = take(nullptr, types[0], kBytes);
  hold(queue);
  MUST(urEnqueueUSMFreeExp(queue, nullptr, other, 0, nullptr, nullptr));
  expectNoWait([&] {
    void* memory = nullptr;
    const auto allocate = [&](size_t size) {
      return urEnqueueUSMDeviceAllocExp(queue, pool, size, nullptr, 0, nullptr, &memory, nullptr);
    };
    for (const size_t size : {kMiB, kMiB / 2}) {
      EXPECT_ERROR(OUT_OF_DEVICE_MEMORY, allocate(2 * kMiB));
      EXPECT_SUCCESS(allocate(size));
      void* taken = memory;
      EXPECT_ERROR(OUT_OF_DEVICE_MEMORY, allocate(kMiB));
      EXPECT_SUCCESS(urEnqueueUSMFreeExp(queue, pool, taken, 0, nullptr, nullptr));
    }
  });
}

TEST_P(OpenCLUsm, AFailedCommandDoesNotFreeABlockThatAnotherWillWrite) {
  requireAsyncAllocation(device);
  const Pool pool = makePool(context);
  void* memory = take(pool, types[0], kBytes);
  hold(queue);
  const uint32_t word = 1;
  MUST(urEnqueueUSMFill(queue, memory, sizeof word, &word, kBytes, 0, nullptr, nullptr));
  cl_event doomed = create(clCreateUserEvent, nativeOf(context));
  Event event;
  MUST(urEventCreateWithNativeHandle(toHandle(doomed), context, nullptr, event.out()));
  MUST(urEnqueueEventsWait(queue, 1, event.list(), nullptr));
  MUST(urEnqueueUSMFreeExp(queue, nullptr, memory, 0, nullptr, nullptr));
  MUST_CL(clSetUserEventStatus(doomed, -5));
  MUST_CL(clReleaseEvent(doomed));
  void* later = take(pool, types[0], kBytes);
  EXPECT_NE(later, memory);
  open();
  MUST(urQueueFinish(queue));
  giveBack(later);
}

TEST_P(OpenCLUsm, AFreeInACallbackNeverWaitsOnWhicheverThread) {
  const Queue other = makeQueue(context, device);
  hold(queue);
  for (uint32_t round = 0; round < 20; ++round) {
    std::pair target{context, take(nullptr, types[0], kBytes)};
    MUST(urEnqueueUSMFill(queue, target.second, sizeof round, &round, kBytes, 0, nullptr, nullptr));
    Event event;
    MUST(urEnqueueMemBufferFill(other, zeroBuffer(), &round, sizeof round, 0, kBytes, 0, nullptr,
                                event.out()));
    const auto callback = [](ur_event_handle_t, ur_execution_info_t, void* data) {
      const auto [owner, memory] = *static_cast<decltype(target)*>(data);
      EXPECT_SUCCESS(urUSMFree(owner, memory));
    };
    expectNoWait([&] {
      EXPECT_SUCCESS(urEventSetCallback(event, UR_EXECUTION_INFO_COMPLETE, callback, &target));
      EXPECT_SUCCESS(urEventWait(1, event.list()));
    });
  }
}

TEST_P(OpenCLUsm, ReleasingAContextDoesNotWaitForItsWork) {
  requireAsyncAllocation(device);
  void* memory = take(nullptr, types[0], kBytes);
  write(memory, sequence(kCount));
  hold(queue);
  Words seen(kCount);
  MUST(urEnqueueUSMMemcpy(queue, false, seen.data(), memory, kBytes, 0, nullptr, nullptr));
  Event freed;
  MUST(urEnqueueUSMFreeExp(queue, nullptr, memory, 0, nullptr, freed.out()));
  cl_event end = nativeOf(freed);
  MUST_CL(clRetainEvent(end));
  expectNoWait([&] {
    freed.reset();
    queue.reset();
    fresh.reset();
  });
  open();
  MUST_CL(clWaitForEvents(1, &end));
  MUST_CL(clReleaseEvent(end));
  EXPECT_DATA(seen, sequence(kCount));
}

}  // namespace
}  // namespace conformance
