// What comes of one driver call that fails.
#include <thread>

#include "double_test.hpp"
#include "support/command_buffer.h"

namespace conformance {
namespace {

class RefusalTest : public WatchedTest<CommandBufferTest> {
 protected:
  void TearDown() override {
    theDouble().failNth(0, 0);
    WatchedTest::TearDown();
  }

  static void failNextStatusQuery() {
    theDouble().failNext(theDouble().statusQuery, theDouble().unknown);
  }
};
DEVICE_SUITE(Refusals, RefusalTest);

// libsycl would divide by the local size, which is null here.
TEST_P(Refusals, NoLaunchGivesInvalidValue) {
  const Mem buffer = zeroBuffer();
  const Kernel kernel = sharedKernel("add");
  setArgs(kernel, buffer, 1u);
  const size_t items = kCount;
  theDouble().failNext(theDouble().launcher, theDouble().invalidValue);
  EXPECT_ERROR(ADAPTER_SPECIFIC, urEnqueueKernelLaunch(queue, kernel, 1, nullptr, &items, nullptr,
                                                       0, nullptr, 0, nullptr, nullptr));
  EXPECT_SAYS(lastError(adapter), std::string(theDouble().launcher) + " returned");
  EXPECT_EQ(readBuffer(queue, buffer), Words(kCount));
}

TEST_P(Refusals, AFailedStatusQueryIsNoCompletion) {
  const Queue other = makeQueue(context, device);
  commands = begin();
  finalize();
  const std::unique_ptr<Hang> hang = startHang(context, device, queue);
  const Event first = submit(queue, commands, {hang->event});

  failNextStatusQuery();
  ur_event_status_t status = UR_EVENT_STATUS_QUEUED;
  EXPECT_NE(urEventGetInfo(first, UR_EVENT_INFO_COMMAND_EXECUTION_STATUS, sizeof status, &status,
                           nullptr),
            UR_RESULT_SUCCESS);
  EXPECT_NE(statusOf(first), UR_EVENT_STATUS_COMPLETE);

  // The second submission asks whether it still has to follow the first.
  failNextStatusQuery();
  const Event second = submit(other, commands);
  EXPECT_EQ(theDouble().failedFunction(), theDouble().statusQuery);
  // Time for it to end too early. A correct runtime passes at any speed.
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  EXPECT_NE(statusOf(second), UR_EVENT_STATUS_COMPLETE);

  hang->loseDevice();
  urEventWait(1, second.list());
  hang->recover();
  for (auto* each : {queue.get(), other.get()}) urQueueFinish(each);
}

}  // namespace
}  // namespace conformance
