// What the application's own Level Zero objects and threads may rely on.
#include <barrier>
#include <thread>

#include "level_zero/driver.hpp"

namespace conformance {
namespace {

DEVICE_SUITE(Interop, DoubleTest);

TEST_P(Interop, AFreeAppendsNothingToAListThatTheApplicationHas) {
  ur_native_handle_t list = 0;
  MUST(urQueueGetNativeHandle(queue, nullptr, &list));
  void* memory = take(nullptr, UR_USM_TYPE_DEVICE, kBytes);
  const Event slow = fillSlowly(queue, memory, 1);
  theDouble().resetCalls();
  giveBack(memory);
  EXPECT_EQ(theDouble().calls("zeCommandListAppendBarrier"), 0u);
  EXPECT_EQ(statusOf(slow), UR_EVENT_STATUS_COMPLETE);
}

TEST_P(Interop, AGivenEventIsDestroyedOnceItsWaiterHasEnded) {
  useFreshContext();
  const Gate gate(context);
  const uint64_t events = TEST_DRIVER(Live)(ZE_TEST_DRIVER_EVENTS);
  Event given = gate.give(), marker;
  MUST(urEnqueueEventsWait(queue, 1, given.list(), marker.out()));
  given.reset();
  gate.open();
  MUST(urEventWait(1, marker.list()));
  // The marker's has taken its place.
  EXPECT_EQ(TEST_DRIVER(Live)(ZE_TEST_DRIVER_EVENTS), events);
}

TEST_P(Interop, AnImportedModuleRunsOnAnyDeviceOfTheContext) {
  const auto devices = enumerate<ur_device_handle_t>(urDeviceGet, platform, UR_DEVICE_TYPE_ALL);
  const Context all = makeContext(devices);
  context = all;
  auto* last = devices.back();
  const Program built = loadProgram(all, last, "basic");
  MUST(urProgramBuildExp(built, 1, &last, nullptr));
  ur_native_handle_t module = 0;
  MUST(urProgramGetNativeHandle(built, &module));
  Program imported;
  MUST(urProgramCreateWithNativeHandle(module, all, nullptr, imported.out()));
  const Kernel kernel = makeKernel(imported, "add");
  const Queue there = makeQueue(all, last);
  const Allocation data(all, last, UR_USM_TYPE_DEVICE, kBytes);
  data.write(there, sequence(kCount));
  setArgs(kernel, data.get(), 3u);
  launch(there, kernel, kCount);
  EXPECT_EQ(data.read(there), sequence(kCount, 3));
}

TEST_P(Interop, TwoNativeCommandsMayFreeMemoryAtOnce) {
  useFreshContext();
  std::barrier bothInside(2);
  const auto freeInCommand = [&] {
    const Queue own = makeQueue(context, device);
    const Allocation scratch(context, device, UR_USM_TYPE_DEVICE, kBytes);
    const char zero = 0;
    MUST(urEnqueueUSMFill(own, scratch.get(), 1, &zero, kBytes, 0, nullptr, nullptr));
    std::function<void()> body = [&, memory = take(nullptr, UR_USM_TYPE_DEVICE, kBytes)] {
      bothInside.arrive_and_wait();
      EXPECT_EQ(urUSMFree(context, memory), UR_RESULT_SUCCESS);
      bothInside.arrive_and_wait();
    };
    MUST(urEnqueueNativeCommandExp(
        own, [](ur_queue_handle_t, void* data) { (*static_cast<decltype(body)*>(data))(); }, &body,
        0, nullptr, nullptr, 0, nullptr, nullptr));
    MUST(urQueueFinish(own));
  };
  const std::jthread other(freeInCommand);
  freeInCommand();
}

TEST_P(Interop, MemoryIsResidentOnEachTileOfTheContext) {
  const ur_device_partition_property_t byTile{
      UR_DEVICE_PARTITION_BY_AFFINITY_DOMAIN,
      {.affinity_domain = UR_DEVICE_AFFINITY_DOMAIN_FLAG_NUMA}};
  const ur_device_partition_properties_t properties{UR_STRUCTURE_TYPE_DEVICE_PARTITION_PROPERTIES,
                                                    nullptr, &byTile, 1};
  std::vector<ur_device_handle_t> tiles(2);
  MUST(urDevicePartition(device, &properties, 2, tiles.data(), nullptr));
  const Context both = makeContext(tiles);
  theDouble().resetCalls();
  const Allocation large(both, tiles[0], UR_USM_TYPE_DEVICE, 256 << 20);
  EXPECT_EQ(theDouble().calls("zeContextMakeMemoryResident"), 2u);
  for (auto* tile : tiles) MUST(urDeviceRelease(tile));
}

TEST_P(Interop, FreeMemoryFallsByWhatIsAllocated) {
  const auto before = info<uint64_t>(device, UR_DEVICE_INFO_GLOBAL_MEM_FREE);
  const Allocation large(context, device, UR_USM_TYPE_DEVICE, 256 << 20);
  EXPECT_EQ(info<uint64_t>(device, UR_DEVICE_INFO_GLOBAL_MEM_FREE), before - (256 << 20));
}

TEST_P(Interop, TheDriversOwnVersionAndCountOfUnitsAreReported) {
  EXPECT_EQ(infoString(device, UR_DEVICE_INFO_DRIVER_VERSION), "1.6.35000+1");
  EXPECT_EQ(info<uint32_t>(device, UR_DEVICE_INFO_GPU_EU_COUNT), 7u);
}

TEST_P(Interop, AFinishAfterACopyStillLetsKernelsPrint) {
  useFreshContext();
  constexpr size_t kLarge = 1 << 20;
  const Allocation data(context, device, UR_USM_TYPE_DEVICE, kLarge);
  const char zero = 0;
  MUST(urEnqueueUSMFill(queue, data.get(), 1, &zero, kLarge, 0, nullptr, nullptr));
  std::vector<char> back(kLarge);
  MUST(urEnqueueUSMMemcpy(queue, false, back.data(), data.get(), kLarge, 0, nullptr, nullptr));
  theDouble().resetCalls();
  MUST(urQueueFinish(queue));
  // One for each engine's list.
  EXPECT_EQ(theDouble().calls("zeCommandListHostSynchronize"), 2u);
}

}  // namespace
}  // namespace conformance
