#include "support/fixture.h"

namespace conformance {
namespace {

using Enqueue = ur_result_t (*)(ur_queue_handle_t, uint32_t, const ur_event_handle_t*,
                                ur_event_handle_t*);

ur_result_t extendedBarrier(ur_queue_handle_t queue, uint32_t count, const ur_event_handle_t* waits,
                            ur_event_handle_t* event) {
  const ur_exp_enqueue_ext_properties_t hint{UR_STRUCTURE_TYPE_EXP_ENQUEUE_EXT_PROPERTIES, nullptr,
                                             UR_EXP_ENQUEUE_EXT_FLAG_LOW_POWER_EVENTS_SUPPORT};
  return urEnqueueEventsWaitWithBarrierExt(queue, &hint, count, waits, event);
}

struct Kind {
  const char* name;
  Enqueue enqueue;
  ur_command_t command;
};
const Kind kMarker{"marker", urEnqueueEventsWait, UR_COMMAND_EVENTS_WAIT};
const Kind kBarrier{"barrier", urEnqueueEventsWaitWithBarrier, UR_COMMAND_EVENTS_WAIT_WITH_BARRIER};
const Kind kExtended{"extended barrier", extendedBarrier, UR_COMMAND_EVENTS_WAIT_WITH_BARRIER};

class BarrierTest : public DeviceTest {
 protected:
  Queue outOfOrder() {
    return makeQueue(context, device, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  }

  void expectCoversEarlierWork(ur_queue_handle_t tested) {
    for (const Kind& kind : {kMarker, kBarrier, kExtended}) {
      SCOPED_TRACE(kind.name);
      const Mem first = zeroBuffer();
      const Mem second = zeroBuffer();
      const Event slow = fillSlowly(tested, first, 7);
      add(tested, second, 1);
      Event done;
      MUST(kind.enqueue(tested, 0, nullptr, done.out()));
      wait(done);
      EXPECT_EQ(statusOf(slow), UR_EVENT_STATUS_COMPLETE);
    }
  }
};
DEVICE_SUITE(Barriers, BarrierTest);

TEST_P(Barriers, WithoutAListCoverEarlierWorkInOrder) { expectCoversEarlierWork(queue); }

TEST_P(Barriers, WithoutAListCoverEarlierWorkOutOfOrder) { expectCoversEarlierWork(outOfOrder()); }

TEST_P(Barriers, EventsNameTheirCommand) {
  const Event earlier = add(queue, zeroBuffer(), 1);
  for (const Kind& kind : {kMarker, kBarrier, kExtended}) {
    Event done;
    MUST(kind.enqueue(queue, 1, earlier.list(), done.out()));
    EXPECT_EQ(commandOf(done), kind.command) << kind.name;
  }
}

TEST_P(Barriers, HoldBackLaterWorkOutOfOrder) {
  const Queue unordered = outOfOrder();
  for (const Kind& kind : {kBarrier, kExtended}) {
    const Mem buffer = zeroBuffer();
    fillSlowly(unordered, buffer, 7);
    MUST(kind.enqueue(unordered, 0, nullptr, nullptr));
    add(unordered, buffer, 1);
    MUST(kind.enqueue(unordered, 0, nullptr, nullptr));
    EXPECT_DATA(readBuffer(unordered, buffer), Words(kCount, 8)) << kind.name;
  }
}

TEST_P(Barriers, CarryAnotherQueuesEventIntoAnInOrderQueue) {
  const Queue producer = makeQueue(context, device);
  for (const Kind& kind : {kMarker, kBarrier, kExtended}) {
    const Mem buffer = zeroBuffer();
    const Event filled = fillSlowly(producer, buffer, 7);
    MUST(kind.enqueue(queue, 1, filled.list(), nullptr));
    EXPECT_DATA(readBuffer(queue, buffer), Words(kCount, 7)) << kind.name;
  }
}

TEST_P(Barriers, CarryAnotherQueuesEventIntoAnOutOfOrderQueue) {
  const Queue unordered = outOfOrder();
  const Mem buffer = zeroBuffer();
  const Event filled = fillSlowly(queue, buffer, 7);
  MUST(urEnqueueEventsWaitWithBarrierExt(unordered, nullptr, 1, filled.list(), nullptr));
  EXPECT_DATA(readBuffer(unordered, buffer), Words(kCount, 7));
}

TEST_P(Barriers, ListAndCountMustAgree) {
  const Event earlier = add(queue, zeroBuffer(), 1);
  for (const Kind& kind : {kMarker, kBarrier, kExtended}) {
    SCOPED_TRACE(kind.name);
    EXPECT_ERROR(INVALID_EVENT_WAIT_LIST, kind.enqueue(queue, 1, nullptr, nullptr));
    if (validating())
      EXPECT_ERROR(INVALID_EVENT_WAIT_LIST, kind.enqueue(queue, 0, earlier.list(), nullptr));
  }
}

}  // namespace
}  // namespace conformance
