#include "support/fixture.h"

namespace conformance {
namespace {

constexpr ur_queue_flags_t kProfiled = UR_QUEUE_FLAG_PROFILING_ENABLE;
constexpr ur_queue_flags_t kUnordered = UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE;
constexpr ur_queue_flags_t kEveryQueue[] = {0, kProfiled, kUnordered, kProfiled | kUnordered};

class TimestampTest : public DeviceTest {
 protected:
  void SetUp() override {
    DeviceTest::SetUp();
    if (!info<ur_bool_t>(device, UR_DEVICE_INFO_TIMESTAMP_RECORDING_SUPPORT_EXP))
      skip("the device records no timestamps");
  }

  static Event record(ur_queue_handle_t on, bool blocking, const Waits& waits = {}) {
    Event stamp;
    MUST(urEnqueueTimestampRecordingExp(on, blocking, waits.size(),
                                        waits.empty() ? nullptr : waits.data(), stamp.out()));
    return stamp;
  }

  static uint64_t endOf(ur_event_handle_t event) {
    wait(event);
    return info<uint64_t>(event, UR_PROFILING_INFO_COMMAND_END);
  }
};
DEVICE_SUITE(Timestamps, TimestampTest);

TEST_P(Timestamps, AnyQueueGivesOneMomentOnEachSide) {
  for (const ur_queue_flags_t flags : kEveryQueue) {
    SCOPED_TRACE(flags);
    const Queue tested = makeQueue(context, device, flags);
    const Event stamp = record(tested, true);
    EXPECT_EQ(statusOf(stamp), UR_EVENT_STATUS_COMPLETE);
    EXPECT_EQ(commandOf(stamp), UR_COMMAND_TIMESTAMP_RECORDING_EXP);
    EXPECT_EQ(info<ur_queue_handle_t>(stamp, UR_EVENT_INFO_COMMAND_QUEUE), tested.get());
    EXPECT_EQ(info<ur_queue_flags_t>(tested, UR_QUEUE_INFO_FLAGS), flags);
    const auto queued = info<uint64_t>(stamp, UR_PROFILING_INFO_COMMAND_QUEUED);
    const auto start = info<uint64_t>(stamp, UR_PROFILING_INFO_COMMAND_START);
    EXPECT_NE(queued, 0u);
    EXPECT_EQ(info<uint64_t>(stamp, UR_PROFILING_INFO_COMMAND_SUBMIT), queued);
    EXPECT_LE(queued, start);
    EXPECT_EQ(endOf(stamp), start);
  }
}

TEST_P(Timestamps, TwoOfThemEncloseTheWorkBetween) {
  const Mem buffer = zeroBuffer();
  const Queue profiled = makeQueue(context, device, kProfiled);
  for (const ur_queue_flags_t flags : kEveryQueue) {
    SCOPED_TRACE(flags);
    const Queue tested = makeQueue(context, device, flags);
    const Event before = record(tested, false);
    wait(before);
    const Event work = fillSlowly(profiled, buffer, 1);
    const Event after = record(tested, false, {work});
    EXPECT_GE(endOf(after), endOf(work));
    EXPECT_LE(endOf(before), info<uint64_t>(work, UR_PROFILING_INFO_COMMAND_START));
  }
}

TEST_P(Timestamps, ABlockingOneFollowsEarlierCommands) {
  const Mem buffer = zeroBuffer();
  for (const ur_queue_flags_t flags : {ur_queue_flags_t{0}, kProfiled}) {
    const Queue tested = makeQueue(context, device, flags);
    const Event before = record(tested, false);
    const Event work = fillSlowly(tested, buffer, 1);
    const Event after = record(tested, true);
    EXPECT_EQ(statusOf(work), UR_EVENT_STATUS_COMPLETE) << flags;
    EXPECT_LT(endOf(before), endOf(after)) << flags;
  }
}

TEST_P(Timestamps, OneOutlivesItsQueueAndOrdersOtherWork) {
  const Mem buffer = zeroBuffer();
  Queue other = makeQueue(context, device);
  fillSlowly(other, buffer, 5);
  const Event stamp = record(other, false);
  other.reset();
  EXPECT_DATA(readBuffer(queue, buffer, {stamp}), Words(kCount, 5));
  EXPECT_NE(endOf(stamp), 0u);
}

TEST_P(Timestamps, AnEventIsRequired) {
  EXPECT_ERROR(INVALID_NULL_POINTER,
               urEnqueueTimestampRecordingExp(queue, false, 0, nullptr, nullptr));
}

}  // namespace
}  // namespace conformance
