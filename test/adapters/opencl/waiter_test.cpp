// Intel's CPU driver counts on a waiting thread as its last worker. The kernel `meet` ends only
// once it runs on every core at the same time, so the test hangs if a waiting thread does not help
// to run it.
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <functional>

#include "double_test.hpp"
#include "opencl/native.h"

// This must follow the headers above, which set CL_TARGET_OPENCL_VERSION.
#include <CL/cl_ext.h>

namespace conformance {
namespace {

class WaiterTest : public DoubleTest {
 protected:
  void SetUp() override {
    DoubleTest::SetUp();
    unordered = makeUnordered();
    gates = buildProgram(context, device, "gate");
    meeting_ = makeKernel(gates, "meet");
  }

  Queue makeUnordered() {
    return makeQueue(context, device, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  }

  /// Launches `meet` on every core, and expects it to be complete once `waitBehind` returns.
  void expectToWork(const std::function<void(const Event&)>& waitBehind) {
    const auto cores = info<uint32_t>(device, UR_DEVICE_INFO_MAX_COMPUTE_UNITS);
    const Allocation arrived(context, device, UR_USM_TYPE_HOST, cores * sizeof(uint32_t));
    std::fill_n(arrived.get(), cores, 0);
    setArgs(meeting_, arrived.get());
    const Event met = launch(unordered, meeting_, cores);
    waitBehind(met);
    EXPECT_EQ(statusOf(met), UR_EVENT_STATUS_COMPLETE);
    MUST(urQueueFinish(unordered));
  }

  Event barrier() {
    Event event;
    MUST(urEnqueueEventsWaitWithBarrier(unordered, 0, nullptr, event.out()));
    return event;
  }

  Event read(ur_queue_handle_t on, ur_mem_handle_t buffer, const Waits& waits = {}) {
    Event event;
    MUST(urEnqueueMemBufferRead(on, buffer, false, 0, sizeof word, &word, waits.size(),
                                waits.empty() ? nullptr : waits.data(), event.out()));
    return event;
  }

  /// Calls `waitNatively` twice: with the kernel's event as its wait list, and behind a barrier.
  void expectToWorkNatively(
      const std::function<void(cl_command_queue, cl_uint, const cl_event*)>& waitNatively) {
    cl_command_queue native = nativeOf(unordered);
    expectToWork([&](const Event& met) {
      cl_event event = nativeOf(met);
      waitNatively(native, 1, &event);
    });
    expectToWork([&](const Event&) {
      barrier();
      waitNatively(native, 0, nullptr);
    });
  }

  Program gates;
  Queue unordered;
  uint32_t word = 0;

 private:
  Kernel meeting_;
};
DEVICE_SUITE(AWaiterWorks, WaiterTest);

TEST_P(AWaiterWorks, OnTheCommandsAheadOfABarrier) {
  const Mem buffer = zeroBuffer();
  expectToWork([&](const Event&) { wait(barrier()); });
  expectToWork([&](const Event&) {
    barrier();
    wait(read(unordered, buffer));
  });
}

TEST_P(AWaiterWorks, OnTheCommandsOfOtherQueues) {
  const Mem buffer = zeroBuffer();
  const Queue second = makeUnordered(), third = makeUnordered();
  expectToWork([&](const Event& met) { wait(read(third, buffer, {read(second, buffer, {met})})); });
}

TEST_P(AWaiterWorks, AheadOfAChainThatTakesOneLaneInEachOfSeveralQueues) {
  const Mem buffer = zeroBuffer();
  const Queue queues[] = {makeUnordered(), makeUnordered(), makeUnordered(),
                          makeQueue(context, device)};
  expectToWork([&](const Event& met) {
    theDouble().resetCalls();
    Event last = read(queues[0], buffer, {met});
    for (size_t link = 1; link < 40; ++link) last = read(queues[link % 4], buffer, {last});
    EXPECT_EQ(theDouble().calls("clCreateCommandQueueWithProperties"), 0u);
    wait(met);
    wait(last);
  });
}

TEST_P(AWaiterWorks, ButIsNotKeptByALaterCommand) {
  const Allocation flags(context, device, UR_USM_TYPE_HOST, 2 * sizeof(uint32_t));
  const Kernel endless = makeKernel(gates, "run_until_set");
  setArgs(endless, flags.get());
  const Queue other = makeUnordered();
  for (int round = 0; round < 12; ++round) {
    flags.get()[0] = 0;
    expectToWork([&](const Event& met) {
      launch(unordered, endless, 1, {met});
      cl_event native = round % 3 == 2 ? nativeOf(met) : nullptr;
      Event marker;
      if (round % 3 == 1) MUST(urEnqueueEventsWait(other, 1, met.list(), marker.out()));
      native ? MUST_CL(clWaitForEvents(1, &native)) : wait(round % 3 == 1 ? marker : met);
      std::atomic_ref(flags.get()[0]).store(1);
    });
  }
}

TEST_P(AWaiterWorks, AndAFaultInItsKernelReachesTheApplicationsHandler) {
  constexpr size_t kPage = 4096;
  const auto cores = info<uint32_t>(device, UR_DEVICE_INFO_MAX_COMPUTE_UNITS);
  static std::atomic<uint32_t> faults;
  static uint32_t expected;
  static void* page;
  faults = 0;
  expected = cores;
  page = mmap(nullptr, kPage, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  // The page becomes accessible only once every thread has faulted on it.
  const auto before = std::signal(SIGSEGV, [](int) {
    for (++faults; faults < expected;) sched_yield();
    mprotect(page, kPage, PROT_READ | PROT_WRITE);
  });
  const Kernel meeting = makeKernel(gates, "meet");
  setArgs(meeting, page);
  const Event met = launch(unordered, meeting, cores);
  barrier();
  wait(met);
  MUST(urQueueFinish(unordered));
  std::signal(SIGSEGV, before);
  EXPECT_EQ(faults, cores);
  munmap(page, kPage);
}

TEST_P(AWaiterWorks, InAChildThatWasForkedJustAfterSuchAWait) {
  const Mem buffer = zeroBuffer();
  const Kernel slow = sharedKernel("fill_slowly");
  for (int round = 0; round < 5; ++round) {
    expectToWork([&](const Event& met) {
      Event last;
      setArgs(slow, buffer, kCount, 1u, delayRounds);
      for (int later = 0; later < 3; ++later)
        last = launch(unordered, slow, 1, {later == 0 ? met : last});
      wait(met);
      const pid_t child = fork();
      if (child == 0) {
        alarm(30);
        const Queue fresh = makeUnordered();
        const Allocation memory(context, device, UR_USM_TYPE_DEVICE, kBytes);
        memory.read(fresh);
        _exit(0);
      }
      int status = -1;
      waitpid(child, &status, 0);
      EXPECT_EQ(status, 0);
    });
  }
}

TEST_P(AWaiterWorks, InAChildThatWasForkedWhileALaterKernelHadEveryCore) {
  const auto cores = info<uint32_t>(device, UR_DEVICE_INFO_MAX_COMPUTE_UNITS);
  const Allocation flags(context, device, UR_USM_TYPE_HOST, 2 * sizeof(uint32_t));
  const Allocation memory(context, device, UR_USM_TYPE_DEVICE, kBytes);
  const Kernel endless = makeKernel(gates, "run_until_set");
  const Kernel adder = makeKernel(buildProgram(context, device, "basic"), "add");
  setArgs(endless, flags.get());
  setArgs(adder, memory.get(), 1u);
  const auto runChild = [&] {
    alarm(30);
    // If that kernel had not started yet, the driver may run it here too.
    flags.get()[0] = 1;
    const Queue fresh = makeUnordered();
    const uint32_t first = 41;
    Event filled;
    MUST(urEnqueueUSMFill(fresh, memory.get(), sizeof first, &first, kBytes, 0, nullptr,
                          filled.out()));
    wait(launch(fresh, adder, kCount, {filled}));
    _exit(memory.read(fresh) == Words(kCount, 42) ? 0 : 1);
  };
  flags.get()[0] = 0;
  expectToWork([&](const Event& met) {
    launch(unordered, endless, cores, {met});
    wait(met);
    const pid_t child = fork();
    if (child == 0) runChild();
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
    std::atomic_ref(flags.get()[0]).store(1);
  });
}

TEST_P(AWaiterWorks, InANativeWaitForOurEvent) {
  expectToWork([&](const Event&) {
    const Event end = barrier();
    cl_event native = nativeOf(end);
    MUST_CL(clWaitForEvents(1, &native));
  });
}

TEST_P(AWaiterWorks, InANativeFinish) {
  cl_command_queue native = nativeOf(unordered);
  expectToWork([&](const Event&) { MUST_CL(clFinish(native)); });
}

TEST_P(AWaiterWorks, InABlockingNativeCommand) {
  const Mem buffer = zeroBuffer();
  expectToWorkNatively([&](cl_command_queue native, cl_uint count, const cl_event* waits) {
    MUST_CL(clEnqueueReadBuffer(native, nativeOf(buffer), CL_TRUE, 0, sizeof word, &word, count,
                                waits, nullptr));
  });
  expectToWorkNatively([&](cl_command_queue native, cl_uint count, const cl_event* waits) {
    void* mapped = create(clEnqueueMapBuffer, native, nativeOf(buffer), CL_TRUE, CL_MAP_READ, 0,
                          sizeof word, count, waits, nullptr);
    MUST_CL(clEnqueueUnmapMemObject(native, nativeOf(buffer), mapped, 0, nullptr, nullptr));
  });
}

TEST_P(AWaiterWorks, InAnExtensionsBlockingCommand) {
  const auto copy =
      reinterpret_cast<clEnqueueMemcpyINTEL_fn>(clGetExtensionFunctionAddressForPlatform(
          exported<cl_platform_id>(urPlatformGetNativeHandle, platform), "clEnqueueMemcpyINTEL"));
  uint32_t source = 0;
  expectToWorkNatively([&](cl_command_queue native, cl_uint count, const cl_event* waits) {
    ++source;
    MUST_CL(copy(native, CL_TRUE, &word, &source, sizeof word, count, waits, nullptr));
    EXPECT_EQ(word, source);
  });
}

TEST_P(AWaiterWorks, InEitherWaitForANativeCommand) {
  const Mem buffer = zeroBuffer();
  for (const bool isImported : {false, true}) {
    expectToWorkNatively([&](cl_command_queue native, cl_uint count, const cl_event* waits) {
      cl_event done = nullptr;
      MUST_CL(clEnqueueReadBuffer(native, nativeOf(buffer), CL_FALSE, 0, sizeof word, &word, count,
                                  waits, &done));
      if (isImported) {
        Event event;
        MUST(urEventCreateWithNativeHandle(toHandle(done), context, nullptr, event.out()));
        wait(event);
      } else {
        MUST_CL(clWaitForEvents(1, &done));
      }
      MUST_CL(clReleaseEvent(done));
    });
  }
}

TEST_P(AWaiterWorks, InAWaitForANativeMarker) {
  expectToWorkNatively([&](cl_command_queue native, cl_uint count, const cl_event* waits) {
    cl_event done = nullptr;
    MUST_CL(clEnqueueMarkerWithWaitList(native, count, waits, &done));
    MUST_CL(clWaitForEvents(1, &done));
    MUST_CL(clReleaseEvent(done));
  });
}

}  // namespace
}  // namespace conformance
