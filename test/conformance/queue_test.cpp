#include "support/fixture.h"

namespace conformance {
namespace {

DEVICE_SUITE(Queues, DeviceTest);

constexpr ur_queue_flags_t kOutOfOrder = UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE;

TEST_P(Queues, Queries) {
  EXPECT_QUERY(kHandle, queue, UR_QUEUE_INFO_CONTEXT);
  EXPECT_QUERY(kHandle, queue, UR_QUEUE_INFO_DEVICE);
  EXPECT_QUERY(kHandle, queue, UR_QUEUE_INFO_DEVICE_DEFAULT);
  EXPECT_QUERY(kFlags, queue, UR_QUEUE_INFO_FLAGS);
  EXPECT_QUERY(kU32, queue, UR_QUEUE_INFO_REFERENCE_COUNT);
  EXPECT_QUERY(kBool, queue, UR_QUEUE_INFO_EMPTY);
  EXPECT_EQ(info<ur_context_handle_t>(queue, UR_QUEUE_INFO_CONTEXT), context);
  EXPECT_EQ(info<ur_device_handle_t>(queue, UR_QUEUE_INFO_DEVICE), device);
}

TEST_P(Queues, OnlyADeviceSideQueueHasASize) {
  uint32_t size = 0;
  EXPECT_ERROR(INVALID_QUEUE,
               urQueueGetInfo(queue, UR_QUEUE_INFO_SIZE, sizeof size, &size, nullptr));
}

TEST_P(Queues, NullPropertiesMeanNoFlags) {
  Queue plain;
  MUST(urQueueCreate(context, device, nullptr, plain.out()));
  EXPECT_EQ(info<ur_queue_flags_t>(plain, UR_QUEUE_INFO_FLAGS), 0u);
}

TEST_P(Queues, FlagsReadBackAsGiven) {
  for (const ur_queue_flags_t flags :
       Words{UR_QUEUE_FLAG_PROFILING_ENABLE, UR_QUEUE_FLAG_DISCARD_EVENTS,
             UR_QUEUE_FLAG_PRIORITY_LOW, UR_QUEUE_FLAG_PRIORITY_HIGH,
             UR_QUEUE_FLAG_SUBMISSION_BATCHED, UR_QUEUE_FLAG_SUBMISSION_IMMEDIATE, kOutOfOrder,
             kOutOfOrder | UR_QUEUE_FLAG_PROFILING_ENABLE | UR_QUEUE_FLAG_PRIORITY_HIGH}) {
    EXPECT_EQ(info<ur_queue_flags_t>(makeQueue(context, device, flags), UR_QUEUE_INFO_FLAGS),
              flags);
  }
}

TEST_P(Queues, ContradictoryFlagsAreRefused) {
  for (const ur_queue_flags_t flags :
       {UR_QUEUE_FLAG_PRIORITY_LOW | UR_QUEUE_FLAG_PRIORITY_HIGH,
        UR_QUEUE_FLAG_SUBMISSION_BATCHED | UR_QUEUE_FLAG_SUBMISSION_IMMEDIATE}) {
    const ur_queue_properties_t properties{UR_STRUCTURE_TYPE_QUEUE_PROPERTIES, nullptr, flags};
    Queue refused;
    EXPECT_ERROR(INVALID_QUEUE_PROPERTIES,
                 urQueueCreate(context, device, &properties, refused.out()));
  }
}

TEST_P(Queues, InOrderNeedsNoWaitLists) {
  const Mem buffer = zeroBuffer();
  fillSlowly(queue, buffer, 100);
  for (uint32_t i = 1; i <= 4; ++i) add(queue, buffer, i);
  EXPECT_DATA(readBuffer(queue, buffer), Words(kCount, 110));
}

TEST_P(Queues, OutOfOrderFollowsWaitLists) {
  const Queue unordered = makeQueue(context, device, kOutOfOrder);
  const Mem buffer = zeroBuffer();
  Event last = fillSlowly(unordered, buffer, 100);
  for (uint32_t i = 1; i <= 4; ++i) last = add(unordered, buffer, i, {last});
  EXPECT_DATA(readBuffer(unordered, buffer, {last}), Words(kCount, 110));
}

TEST_P(Queues, WaitListsCrossQueuesWithoutAFlush) {
  const Queue producer = makeQueue(context, device);
  const Mem buffer = zeroBuffer();
  add(queue, buffer, 1, {fillSlowly(producer, buffer, 100)});
  EXPECT_DATA(readBuffer(queue, buffer), Words(kCount, 101));
}

TEST_P(Queues, FinishCompletesEveryCommand) {
  for (const ur_queue_flags_t flags : Words{0, kOutOfOrder}) {
    const Queue tested = makeQueue(context, device, flags);
    const Mem first = zeroBuffer();
    const Mem second = zeroBuffer();
    const Event slow = fillSlowly(tested, first, 1);
    const Event quick = add(tested, second, 1);
    MUST(urQueueFlush(tested));
    MUST(urQueueFinish(tested));
    EXPECT_EQ(statusOf(slow), UR_EVENT_STATUS_COMPLETE) << flags;
    EXPECT_EQ(statusOf(quick), UR_EVENT_STATUS_COMPLETE) << flags;
  }
}

// The query is optional in the ABI, but queue::ext_oneapi_empty has no other source.
TEST_P(Queues, EmptyMeansThatAllWorkIsDone) {
  for (const ur_queue_flags_t flags : Words{0, kOutOfOrder}) {
    SCOPED_TRACE(flags);
    const Queue tested = makeQueue(context, device, flags);
    EXPECT_TRUE(info<ur_bool_t>(tested, UR_QUEUE_INFO_EMPTY));

    const Mem first = zeroBuffer();
    const Mem second = zeroBuffer();
    const Event slow = fillSlowly(tested, first, 1);
    add(tested, second, 1);
    if (info<ur_bool_t>(tested, UR_QUEUE_INFO_EMPTY)) {
      EXPECT_EQ(statusOf(slow), UR_EVENT_STATUS_COMPLETE);
    }

    MUST(urQueueFinish(tested));
    for (int i = 0; i < 20; ++i) ASSERT_TRUE(info<ur_bool_t>(tested, UR_QUEUE_INFO_EMPTY));
  }
}

}  // namespace
}  // namespace conformance
