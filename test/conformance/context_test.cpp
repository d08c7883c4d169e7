#include "support/fixture.h"

namespace conformance {
namespace {

DEVICE_SUITE(Contexts, DeviceTest);

// The counter is shared so that a late call cannot write to a finished test's stack.
std::shared_ptr<int> countDeletions(ur_context_handle_t context) {
  using Counter = std::shared_ptr<int>;
  Counter calls = std::make_shared<int>(0);
  const auto deleter = [](void* data) {
    const std::unique_ptr<Counter> counter(static_cast<Counter*>(data));
    ++**counter;
  };
  MUST(urContextSetExtendedDeleter(context, deleter, new Counter(calls)));
  return calls;
}

TEST_P(Contexts, Queries) {
  EXPECT_QUERY(kU32, context, UR_CONTEXT_INFO_NUM_DEVICES);
  EXPECT_QUERY(kArray<ur_device_handle_t>, context, UR_CONTEXT_INFO_DEVICES);
  EXPECT_QUERY(kU32, context, UR_CONTEXT_INFO_REFERENCE_COUNT);
  EXPECT_QUERY(kBool, context, UR_CONTEXT_INFO_USM_MEMCPY2D_SUPPORT);
  EXPECT_QUERY(kBool, context, UR_CONTEXT_INFO_USM_FILL2D_SUPPORT);
  EXPECT_EQ(info<uint32_t>(context, UR_CONTEXT_INFO_NUM_DEVICES), 1u);
  EXPECT_EQ(infoArray<ur_device_handle_t>(context, UR_CONTEXT_INFO_DEVICES), std::vector{device});
}

TEST_P(Contexts, EmptyPropertiesAreAccepted) {
  const ur_context_properties_t properties{UR_STRUCTURE_TYPE_CONTEXT_PROPERTIES};
  Context own;
  MUST(urContextCreate(1, &device, &properties, own.out()));
  EXPECT_DATA(readBuffer(makeQueue(own, device), makeBuffer(own, sequence(8))), sequence(8));
}

TEST_P(Contexts, EveryDeleterRunsAtTheLastRelease) {
  Context own = makeContext({device});
  const auto first = countDeletions(own);
  const auto second = countDeletions(own);
  MUST(urContextRetain(own));
  MUST(urContextRelease(own));
  EXPECT_EQ(*first + *second, 0);
  own.reset();
  EXPECT_EQ(*first, 1);
  EXPECT_EQ(*second, 1);
}

TEST_P(Contexts, DeleterWaitsForTheContextsObjects) {
  Context own = makeContext({device});
  const auto calls = countDeletions(own);
  Mem buffer = makeBuffer(own, sequence(8));
  own.reset();
  EXPECT_EQ(*calls, 0);
  buffer.reset();
  EXPECT_EQ(*calls, 1);
}

TEST_P(Contexts, QueueAndItsLastEventDoNotKeepEachOtherAlive) {
  Context own = makeContext({device});
  const auto calls = countDeletions(own);
  {
    const Queue inOrder = makeQueue(own, device);
    Event last;
    MUST(urEnqueueEventsWait(inOrder, 0, nullptr, last.out()));
    MUST(urQueueFinish(inOrder));
  }
  own.reset();
  EXPECT_EQ(*calls, 1);
}

}  // namespace
}  // namespace conformance
