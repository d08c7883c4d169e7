// The driver's queues are touched only while a reference is held, and their counts are never read.
#include "rules_test.hpp"

namespace conformance {
namespace {

class Queues : public RulesTest {
 protected:
  void SetUp() override {
    use({kIntelUsm});
    own = create(clCreateCommandQueueWithProperties, nativeOf(context), nativeOf(device), nullptr);
  }

  cl_command_queue own = nullptr;
};

TEST_F(Queues, AnImportedEventsQueueMayBeReleasedBeforeOrAfterTheImport) {
  Gate gate(context);
  cl_event gateNative = nativeOf(gate), native = nullptr;
  MUST_CL(clEnqueueMarkerWithWaitList(own, 1, &gateNative, &native));
  Event before, after;
  MUST(urEventCreateWithNativeHandle(toHandle(native), context, nullptr, before.out()));
  MUST_CL(clReleaseCommandQueue(own));
  MUST(urEventCreateWithNativeHandle(toHandle(native), context, nullptr, after.out()));
  MUST_CL(clReleaseEvent(native));
  EXPECT_EQ(info<ur_queue_handle_t>(after, UR_EVENT_INFO_COMMAND_QUEUE), nullptr);

  const Waits both{before, after};
  Event behind;
  MUST(urEnqueueEventsWait(queue, both.size(), both.data(), behind.out()));
  EXPECT_NE(statusOf(behind), UR_EVENT_STATUS_COMPLETE);
  gate.open();
  wait(behind);
  EXPECT_EQ(statusOf(before), UR_EVENT_STATUS_COMPLETE);
  EXPECT_EQ(statusOf(after), UR_EVENT_STATUS_COMPLETE);
}

TEST_F(Queues, SharedQueuesStayUsableAfterOurRelease) {
  Queue lent;
  MUST(urQueueCreateWithNativeHandle(toHandle(own), context, nullptr, nullptr, lent.out()));
  lent.reset();
  cl_command_queue borrowed = nativeOf(queue);
  MUST_CL(clRetainCommandQueue(borrowed));
  queue.reset();
  for (cl_command_queue native : {own, borrowed}) {
    EXPECT_EQ(clFlush(native), CL_SUCCESS);
    MUST_CL(clReleaseCommandQueue(native));
  }
}

}  // namespace
}  // namespace conformance
