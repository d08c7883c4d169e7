// Profiling times keep their precision in a process that runs for a long time.
#include "cuda/stand_in_test.hpp"

namespace conformance {
namespace {

constexpr uint64_t kHour = 3'600'000'000'000;

class TimeTest : public StandInTest {
 protected:
  void SetUp() override {
    StandInTest::SetUp();
    queue = makeQueue(context, device, UR_QUEUE_FLAG_PROFILING_ENABLE);
  }

  uint64_t now() {
    uint64_t time = 0;
    MUST(urDeviceGetGlobalTimestamps(device, &time, nullptr));
    return time;
  }

  static uint64_t timeOf(ur_event_handle_t event, ur_profiling_info_t name) {
    uint64_t time = 0;
    MUST(urEventGetProfilingInfo(event, name, sizeof time, &time, nullptr));
    return time;
  }

  Event stamp() {
    Event event;
    MUST(urEnqueueTimestampRecordingExp(queue, true, 0, nullptr, event.out()));
    return event;
  }
};
DEVICE_SUITE(DeviceTime, TimeTest);

// Measured from one fixed event, times after 1000 hours would have steps of a quarter of a second.
TEST_P(DeviceTime, MicrosecondsStillCountAfterHours) {
  const Mem buffer = zeroBuffer();
  for (const uint64_t hours : {1, 1000}) {
    const uint64_t before = now();
    STAND_IN(AdvanceClock)(hours * kHour);
    std::vector<Event> events(10);
    for (Event& event : events) event = add(queue, buffer, 1);
    MUST(urQueueFinish(queue));
    uint64_t previous = before + hours * kHour - 1'000'000;
    for (const Event& event : events) {
      const uint64_t start = timeOf(event, UR_PROFILING_INFO_COMMAND_START);
      const uint64_t end = timeOf(event, UR_PROFILING_INFO_COMMAND_END);
      EXPECT_LT(previous, start);
      EXPECT_LT(start, end);
      previous = end;
    }
    EXPECT_LE(previous, now());
  }
}

TEST_P(DeviceTime, AnOldEventKeepsItsPrecision) {
  now();
  const Event first = stamp(), second = stamp();
  STAND_IN(AdvanceClock)(1000 * kHour);
  now();
  EXPECT_LT(timeOf(first, UR_PROFILING_INFO_COMMAND_END),
            timeOf(second, UR_PROFILING_INFO_COMMAND_END));
  EXPECT_LT(timeOf(second, UR_PROFILING_INFO_COMMAND_END) + 999 * kHour, now());
}

}  // namespace
}  // namespace conformance
