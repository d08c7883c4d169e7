// An out-of-order queue beside the driver's own API, however the adapter has made it.
#include <atomic>
#include <thread>

#include "opencl/native.h"

namespace conformance {
namespace {

class OutOfOrderTest : public OpenCLTest {
 protected:
  void SetUp() override {
    OpenCLTest::SetUp();
    unordered = makeQueue(context, device, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  }

  /// OpenCL lets a driver run such a queue in order, as Mesa's does.
  void requireOverlap() {
    const std::string vendor = infoString(platform, UR_PLATFORM_INFO_VENDOR_NAME);
    if (info<ur_device_type_t>(device, UR_DEVICE_INFO_TYPE) != UR_DEVICE_TYPE_CPU ||
        !(vendor.starts_with("Intel") || vendor.find("pocl") != std::string::npos))
      skip("the driver need not let a command pass a held one");
  }

  void requireIntel(const char* reason) {
    requireOverlap();
    if (!infoString(platform, UR_PLATFORM_INFO_VENDOR_NAME).starts_with("Intel")) skip(reason);
  }

  Event makeGate() { return adopt(create(clCreateUserEvent, nativeOf(context))); }
  static void open(const Event& gate) {
    MUST_CL(clSetUserEventStatus(nativeOf(gate), CL_COMPLETE));
  }

  Event fill(ur_mem_handle_t buffer, uint32_t word, const Waits& waits = {}) {
    Event event;
    MUST(urEnqueueMemBufferFill(unordered, buffer, &word, sizeof word, 0, kCount * sizeof word,
                                waits.size(), waits.empty() ? nullptr : waits.data(), event.out()));
    return event;
  }

  Queue unordered;
};
DEVICE_SUITE(OpenCLOutOfOrder, OutOfOrderTest);

TEST_P(OpenCLOutOfOrder, HeldCommandsEndInAnyOrderAndHoldUpNoOthers) {
  requireOverlap();
  std::vector<Event> gates, held;
  std::vector<Mem> buffers;
  for (uint32_t i = 0; i < 300; ++i)
    held.push_back(fill(buffers.emplace_back(zeroBuffer()), i, {gates.emplace_back(makeGate())}));
  std::vector<Event> others(600);
  for (uint32_t i = 0; i < others.size(); ++i)
    others[i] = fill(buffers.emplace_back(zeroBuffer()), i);
  for (const Event& event : others) wait(event);
  for (uint32_t i = gates.size(); i-- != 0;) {
    open(gates[i]);
    EXPECT_DATA(readBuffer(unordered, buffers[i], {held[i]}), Words(kCount, i));
  }
  MUST(urQueueFinish(unordered));
}

TEST_P(OpenCLOutOfOrder, ThousandsOfHeldCommandsHoldUpNoneBehindAnotherGate) {
  requireIntel("PoCL itself takes minutes over so many markers");
  const Event crowded = makeGate(), other = makeGate();
  const Mem buffers[] = {zeroBuffer(), zeroBuffer()};
  for (int i = 0; i < 4500; ++i) MUST(urEnqueueEventsWait(unordered, 1, crowded.list(), nullptr));
  const Event held = fill(buffers[0], 1, {crowded}), passing = fill(buffers[1], 2, {other});
  open(other);
  wait(passing);
  EXPECT_NE(statusOf(held), UR_EVENT_STATUS_COMPLETE);
  open(crowded);
  MUST(urQueueFinish(unordered));
}

TEST_P(OpenCLOutOfOrder, AFailedUserEventFailsTheChainBehindIt) {
  requireIntel("OpenCL leaves it to the driver, and PoCL 3.1 aborts");
  const Event gate = makeGate();
  const Mem buffer = zeroBuffer();
  std::vector<Event> chain(6);
  for (uint32_t link = 0; link < chain.size(); ++link)
    chain[link] = fill(buffer, link + 1, {link == 0 ? gate : chain[link - 1]});
  MUST(urEnqueueEventsWait(unordered, 1, chain.back().list(), nullptr));
  MUST_CL(clSetUserEventStatus(nativeOf(gate), CL_OUT_OF_RESOURCES));
  // The driver reports a failure only to a wait that began before it.
  for (const Event& event : chain) urEventWait(1, event.list());
  EXPECT_DATA(readBuffer(queue, buffer), Words(kCount, 0));
}

TEST_P(OpenCLOutOfOrder, AFailureThatComesByTwoRoutesFailsACommandOnce) {
  requireIntel("OpenCL leaves it to the driver, and PoCL 3.1 aborts");
  const Event gate = makeGate();
  const Mem buffer = zeroBuffer();
  const Queue ordered = makeQueue(context, device);
  Event marker;
  MUST(urEnqueueEventsWait(ordered, 1, gate.list(), marker.out()));
  const Event last = fill(buffer, 2, {marker, fill(buffer, 1, {gate})});
  MUST_CL(clSetUserEventStatus(nativeOf(gate), CL_OUT_OF_RESOURCES));
  urEventWait(1, last.list());
  EXPECT_DATA(readBuffer(queue, buffer), Words(kCount, 0));
}

TEST_P(OpenCLOutOfOrder, AnEventsNativeQueueIsTheQueuesHandle) {
  const Mem buffers[] = {zeroBuffer(), zeroBuffer()};
  const Event gate = makeGate();
  const Event events[] = {fill(buffers[0], 1, {gate}), fill(buffers[1], 2, {gate})};
  for (const Event& event : events) {
    auto* its =
        nativeInfo<cl_command_queue>(clGetEventInfo, nativeOf(event), CL_EVENT_COMMAND_QUEUE);
    EXPECT_EQ(its, nativeOf(unordered));
  }
  open(gate);
  MUST(urQueueFinish(unordered));
}

TEST_P(OpenCLOutOfOrder, NoFinishedCommandKeepsItsBuffer) {
  requireOverlap();
  cl_command_queue native = nativeOf(unordered);
  const auto destroyed = std::make_shared<std::atomic<int>>(0);
  for (const bool isNative : {true, false}) {
    const Mem buffer = zeroBuffer(), busy = zeroBuffer();
    const auto count = [](cl_mem, void* data) {
      ++**std::unique_ptr<decltype(destroyed)>(static_cast<decltype(destroyed)*>(data));
    };
    MUST_CL(clSetMemObjectDestructorCallback(nativeOf(buffer), count, new auto(destroyed)));
    const Event ours = fill(isNative ? busy : buffer, 1);
    const uint32_t word = 2;
    cl_event theirs = nullptr;
    if (isNative) {
      MUST_CL(clEnqueueFillBuffer(native, nativeOf(buffer), &word, sizeof word, 0, sizeof word, 0,
                                  nullptr, &theirs));
      MUST_CL(clWaitForEvents(1, &theirs));
      MUST_CL(clReleaseEvent(theirs));
    }
    wait(ours);
  }
  MUST(urQueueFinish(queue));
  // The driver's thread may take a moment to let go.
  for (int naps = 0; *destroyed < 2 && naps < 20'000; ++naps)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  EXPECT_EQ(*destroyed, 2);
}

TEST_P(OpenCLOutOfOrder, TheNativeQueueHasEarlierAndLaterCommands) {
  const Mem buffers[] = {zeroBuffer(), zeroBuffer(), zeroBuffer()};
  const Event earlier[] = {fillSlowly(unordered, buffers[0], 1),
                           fillSlowly(unordered, buffers[1], 2)};
  cl_command_queue native = nativeOf(unordered);
  const Event later = fillSlowly(unordered, buffers[2], 3);
  MUST_CL(clFinish(native));
  for (const Event* event : {&earlier[0], &earlier[1], &later})
    EXPECT_EQ(statusOf(*event), UR_EVENT_STATUS_COMPLETE);
}

TEST_P(OpenCLOutOfOrder, ANativeBarrierHoldsBackLaterCommands) {
  const Mem buffer = zeroBuffer();
  const Event gate = makeGate();
  cl_event nativeGate = nativeOf(gate);
  MUST_CL(clEnqueueBarrierWithWaitList(nativeOf(unordered), 1, &nativeGate, nullptr));
  const Event filled = fill(buffer, 1);
  const Mem other = zeroBuffer();
  wait(fillSlowly(queue, other, 1));
  EXPECT_NE(statusOf(filled), UR_EVENT_STATUS_COMPLETE);
  open(gate);
  MUST(urQueueFinish(unordered));
}

TEST_P(OpenCLOutOfOrder, ANativeBarrierBehindAHeldCommandHoldsBackAllLaterOnes) {
  cl_command_queue native = nativeOf(unordered);
  const Mem buffers[] = {zeroBuffer(), zeroBuffer(), zeroBuffer(), zeroBuffer()};
  const Event gate = makeGate();
  const Event held = fill(buffers[0], 1, {gate});
  MUST_CL(clEnqueueBarrierWithWaitList(native, 0, nullptr, nullptr));
  const Event later[] = {fill(buffers[1], 2), fill(buffers[2], 3)};
  wait(fillSlowly(queue, buffers[3], 1));
  for (const Event& event : later) EXPECT_NE(statusOf(event), UR_EVENT_STATUS_COMPLETE);
  open(gate);
  MUST(urQueueFinish(unordered));
  EXPECT_DATA(readBuffer(queue, buffers[2]), Words(kCount, 3));
}

TEST_P(OpenCLOutOfOrder, FinishedNativeBarriersKeepNoOldEvents) {
  requireOverlap();
  cl_command_queue native = nativeOf(unordered);
  const Event first = makeGate();
  const auto references = [&] {
    return nativeInfo<cl_uint>(clGetEventInfo, nativeOf(first), CL_EVENT_REFERENCE_COUNT);
  };
  const cl_uint before = references();
  for (int round = 0; round < 100; ++round) {
    const Event gate = round == 0 ? Event() : makeGate();
    cl_event awaited = nativeOf(round == 0 ? first : gate), done = nullptr;
    MUST_CL(clEnqueueBarrierWithWaitList(native, 1, &awaited, &done));
    MUST_CL(clSetUserEventStatus(awaited, CL_COMPLETE));
    MUST_CL(clWaitForEvents(1, &done));
    MUST_CL(clReleaseEvent(done));
  }
  // The driver's thread may take a moment to let go.
  for (int naps = 0; references() != before && naps < 20'000; ++naps)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  EXPECT_EQ(references(), before);
}

TEST_P(OpenCLOutOfOrder, NativeCommandsAndOursPassEachOther) {
  requireOverlap();
  const Mem buffers[] = {zeroBuffer(), zeroBuffer(), zeroBuffer()};
  const Event gate = makeGate();
  const Event held = fill(buffers[0], 1, {gate});
  cl_command_queue native = nativeOf(unordered);
  const uint32_t word = 2;
  cl_event passing = nullptr, nativeGate = nativeOf(gate);
  MUST_CL(clEnqueueFillBuffer(native, nativeOf(buffers[1]), &word, sizeof word, 0,
                              kCount * sizeof word, 0, nullptr, &passing));
  const Event passed = adopt(passing);
  wait(passed);
  // Neither of these is a reason for the next command to wait.
  MUST_CL(clEnqueueBarrierWithWaitList(native, 1, &passing, nullptr));
  MUST_CL(clEnqueueMarkerWithWaitList(native, 1, &nativeGate, nullptr));
  wait(fill(buffers[2], 3));
  open(gate);
  MUST(urQueueFinish(unordered));
  EXPECT_DATA(readBuffer(queue, buffers[1]), Words(kCount, 2));
}

TEST_P(OpenCLOutOfOrder, MarkersAndBarriersCoverTheOtherSidesCommands) {
  cl_command_queue native = nativeOf(unordered);
  const Mem buffers[] = {zeroBuffer(), zeroBuffer()};
  const auto nativeMarker = [&](const Event* awaited) {
    cl_event marker = nullptr, listed = awaited ? nativeOf(*awaited) : nullptr;
    MUST_CL(
        clEnqueueMarkerWithWaitList(native, awaited ? 1 : 0, awaited ? &listed : nullptr, &marker));
    return adopt(marker);
  };
  const auto expectHeldBy = [&](const Event& gate, const Event& event) {
    wait(fillSlowly(queue, buffers[1], 1));
    EXPECT_NE(statusOf(event), UR_EVENT_STATUS_COMPLETE);
    open(gate);
    MUST(urQueueFinish(unordered));
    EXPECT_EQ(statusOf(event), UR_EVENT_STATUS_COMPLETE);
  };
  const Event gates[] = {makeGate(), makeGate(), makeGate()};
  fill(buffers[0], 1, {gates[0]});
  expectHeldBy(gates[0], nativeMarker(nullptr));

  nativeMarker(&gates[1]);
  Event ours;
  MUST(urEnqueueEventsWait(unordered, 0, nullptr, ours.out()));
  expectHeldBy(gates[1], ours);

  MUST(urEnqueueEventsWaitWithBarrier(unordered, 1, gates[2].list(), nullptr));
  expectHeldBy(gates[2], nativeMarker(&gates[0]));
}

TEST_P(OpenCLOutOfOrder, TheNativeHandleComesBackAsAQueueThatIsOutOfOrder) {
  requireOverlap();
  Queue again;
  MUST(urQueueCreateWithNativeHandle(toHandle(nativeOf(unordered)), context, nullptr, nullptr,
                                     again.out()));
  const Mem buffers[] = {zeroBuffer(), zeroBuffer()};
  const Event gate = makeGate();
  Event held;
  MUST(urEnqueueEventsWait(again, 1, gate.list(), held.out()));
  wait(fillSlowly(again, buffers[0], 1));
  EXPECT_NE(statusOf(held), UR_EVENT_STATUS_COMPLETE);
  open(gate);
  again.reset();
  wait(held);
  wait(fill(buffers[1], 2));
}

TEST_P(OpenCLOutOfOrder, TheNativeHandleOutlivesItsQueueWithAllItsWork) {
  cl_command_queue native = nativeOf(unordered);
  MUST_CL(clRetainCommandQueue(native));
  const Mem buffer = zeroBuffer();
  fillSlowly(unordered, buffer, 5);
  unordered.reset();
  MUST_CL(clFinish(native));
  MUST_CL(clReleaseCommandQueue(native));
  EXPECT_DATA(readBuffer(queue, buffer), Words(kCount, 5));
}

TEST_P(OpenCLOutOfOrder, AHeldCommandHoldsUpNoOtherOnceTheNativeQueueIsOut) {
  requireOverlap();
  cl_command_queue native = nativeOf(unordered);
  const Mem buffers[] = {zeroBuffer(), zeroBuffer(), zeroBuffer()};
  const Event gate = makeGate();
  const Event held = fill(buffers[0], 1, {gate});
  wait(fill(buffers[1], 2));
  const Event slow = fillSlowly(unordered, buffers[2], 3);
  open(gate);
  MUST_CL(clFinish(native));
  EXPECT_EQ(statusOf(held), UR_EVENT_STATUS_COMPLETE);
  EXPECT_EQ(statusOf(slow), UR_EVENT_STATUS_COMPLETE);
}

TEST_P(OpenCLOutOfOrder, AMapFollowsAKernelWhoseBufferAnotherSubDeviceUnmaps) {
  if (info<uint32_t>(device, UR_DEVICE_INFO_PARTITION_MAX_SUB_DEVICES) < 2)
    skip("the device has no such partition");
  const ur_device_partition_property_t one{UR_DEVICE_PARTITION_BY_COUNTS, {.count = 1}};
  const ur_device_partition_property_t scheme[] = {one, one};
  const ur_device_partition_properties_t how{UR_STRUCTURE_TYPE_DEVICE_PARTITION_PROPERTIES, nullptr,
                                             scheme, 2};
  const auto parts = enumerate<ur_device_handle_t>(urDevicePartition, device, &how);
  Device owners[2];
  for (const size_t i : {0, 1}) *owners[i].out() = parts[i];
  const Context both = makeContext(parts);
  context = both;
  const Kernel kernel = makeKernel(buildProgram(both, parts[0], "basic"), "fill_slowly");
  const Queue other = makeQueue(both, parts[1]);
  for (const ur_queue_flags_t flags : Words{0, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE}) {
    const Queue tested = makeQueue(both, parts[0], flags);
    const Mem buffer = zeroBuffer();
    const auto map = [&](ur_queue_handle_t on, const Waits& waits, Event& event) {
      void* mapped = nullptr;
      MUST(urEnqueueMemBufferMap(on, buffer, false, UR_MAP_FLAG_READ | UR_MAP_FLAG_WRITE, 0, 4,
                                 waits.size(), waits.empty() ? nullptr : waits.data(), event.out(),
                                 &mapped));
      return static_cast<uint32_t*>(mapped);
    };
    const Event gate = makeGate();
    Event mapped, unmapped;
    void* first = map(other, {}, mapped);
    wait(mapped);
    MUST(urEnqueueMemUnmap(other, buffer, first, 1, gate.list(), unmapped.out()));
    setArgs(kernel, buffer, kCount, 7u, delayRounds);
    const Event filled = launch(tested, kernel, 1, {unmapped});
    uint32_t* second = map(tested, flags == 0 ? Waits() : Waits{filled}, mapped);
    open(gate);
    wait(mapped);
    EXPECT_EQ(*second, 7u) << flags;
    MUST(urEnqueueMemUnmap(tested, buffer, second, 0, nullptr, nullptr));
    MUST(urQueueFinish(tested));
  }
}

}  // namespace
}  // namespace conformance
