#include <algorithm>

#include "support/fixture.h"

namespace conformance {
namespace {

constexpr ur_profiling_info_t kStages[] = {
    UR_PROFILING_INFO_COMMAND_QUEUED, UR_PROFILING_INFO_COMMAND_SUBMIT,
    UR_PROFILING_INFO_COMMAND_START, UR_PROFILING_INFO_COMMAND_END,
    UR_PROFILING_INFO_COMMAND_COMPLETE};

uint64_t startOf(ur_event_handle_t event) {
  return info<uint64_t>(event, UR_PROFILING_INFO_COMMAND_START);
}
uint64_t endOf(ur_event_handle_t event) {
  return info<uint64_t>(event, UR_PROFILING_INFO_COMMAND_END);
}

void expectOrderedTimes(ur_event_handle_t event) {
  wait(event);
  std::vector<uint64_t> times;
  for (const ur_profiling_info_t stage : kStages) {
    uint64_t time = 0;
    const ur_result_t result = urEventGetProfilingInfo(event, stage, sizeof time, &time, nullptr);
    const bool needed =
        stage == UR_PROFILING_INFO_COMMAND_START || stage == UR_PROFILING_INFO_COMMAND_END;
    if (!needed && result == UR_RESULT_ERROR_UNSUPPORTED_ENUMERATION) continue;
    MUST(result);
    times.push_back(time);
  }
  EXPECT_TRUE(times[0] != 0 && std::ranges::is_sorted(times)) << testing::PrintToString(times);
}

class ProfilingTest : public DeviceTest {
 protected:
  struct Clocks {
    uint64_t device = 0;
    uint64_t host = 0;
  };

  void SetUp() override {
    DeviceTest::SetUp();
    queue = makeQueue(context, device, UR_QUEUE_FLAG_PROFILING_ENABLE);
  }

  Clocks now() {
    Clocks clocks;
    MUST(urDeviceGetGlobalTimestamps(device, &clocks.device, &clocks.host));
    return clocks;
  }
};
DEVICE_SUITE(Profiling, ProfilingTest);

TEST_P(Profiling, Queries) {
  const Event event = add(queue, zeroBuffer(), 1);
  wait(event);
  for (const ur_profiling_info_t stage : kStages) EXPECT_QUERY(kU64.optional(), event, stage);
}

TEST_P(Profiling, KernelsAreTimedInOrder) {
  const Mem buffer = zeroBuffer();
  const Event first = fillSlowly(queue, buffer, 1);
  const Event second = add(queue, buffer, 1);
  expectOrderedTimes(first);
  expectOrderedTimes(second);
  EXPECT_LT(startOf(first), endOf(first));
  EXPECT_LE(endOf(first), startOf(second));
}

TEST_P(Profiling, TransfersAreTimed) {
  const Words data = sequence(kCount);
  const Mem buffer = zeroBuffer();
  Event event;
  MUST(urEnqueueMemBufferWrite(queue, buffer, false, 0, kCount * sizeof(uint32_t), data.data(), 0,
                               nullptr, event.out()));
  expectOrderedTimes(event);
}

TEST_P(Profiling, MarkersAndBarriersAreTimed) {
  for (const auto enqueue : {urEnqueueEventsWait, urEnqueueEventsWaitWithBarrier}) {
    const Mem buffer = zeroBuffer();
    const Event work = fillSlowly(queue, buffer, 1);
    Event event;
    MUST(enqueue(queue, 0, nullptr, event.out()));
    expectOrderedTimes(event);
    EXPECT_LE(endOf(work), endOf(event));
  }
}

TEST_P(Profiling, NeedsAProfilingQueue) {
  const Queue plain = makeQueue(context, device);
  const Event event = add(plain, zeroBuffer(), 1);
  wait(event);
  uint64_t time = 0;
  EXPECT_ERROR(
      PROFILING_INFO_NOT_AVAILABLE,
      urEventGetProfilingInfo(event, UR_PROFILING_INFO_COMMAND_END, sizeof time, &time, nullptr));
}

// libsycl takes a command's submit time from this clock and its other times from the event.
TEST_P(Profiling, DeviceClockIsTheEventsClock) {
  const Mem buffer = zeroBuffer();
  const Clocks before = now();
  const Event event = fillSlowly(queue, buffer, 1);
  wait(event);
  const Clocks after = now();
  EXPECT_LE(before.device, startOf(event));
  EXPECT_LE(endOf(event), after.device);
}

// Each interval encloses the next, however the threads are scheduled. The factor allows for drift.
TEST_P(Profiling, HostAndDeviceClocksAdvanceTogether) {
  const Mem buffer = zeroBuffer();
  const Clocks outerStart = now();
  const Clocks innerStart = now();
  wait(fillSlowly(queue, buffer, 1));
  const Clocks innerEnd = now();
  const Clocks outerEnd = now();
  EXPECT_LT(innerStart.host, innerEnd.host);
  EXPECT_LT(innerStart.device, innerEnd.device);
  EXPECT_LE(innerEnd.host - innerStart.host, 2 * (outerEnd.device - outerStart.device));
  EXPECT_LE(innerEnd.device - innerStart.device, 2 * (outerEnd.host - outerStart.host));
}

TEST_P(Profiling, EitherClockCanBeReadAlone) {
  const Clocks before = now();
  Clocks alone;
  MUST(urDeviceGetGlobalTimestamps(device, nullptr, &alone.host));
  MUST(urDeviceGetGlobalTimestamps(device, &alone.device, nullptr));
  EXPECT_LE(before.host, alone.host);
  EXPECT_LE(before.device, alone.device);
}

}  // namespace
}  // namespace conformance
