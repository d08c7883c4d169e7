// A wait covers no unrelated work, and a query or a launch waits for nothing.
#include "fixture.hpp"

namespace {

class Blocking : public OnEachQueue {
 protected:
  /// The first launch of a queue sets up its engine, which may wait for the GPU.
  ur_queue_handle_t warmQueue(ur_queue_flags_t flags = 0) {
    ur_queue_handle_t made = gpu.makeQueue(GetParam() | flags);
    launch(made, kernel, gpu.newEvent());
    check(urQueueFinish(made));
    return made;
  }

  ur_event_handle_t submit(ur_queue_handle_t to) {
    ur_event_handle_t* event = gpu.newEvent();
    launch(to, kernel, event);
    return *event;
  }

  /// The event of a kernel that has ended, though nothing has told the runtime so.
  ur_event_handle_t endedUnnoticed(ur_queue_handle_t on) {
    const uint64_t before = endedKernels();
    ur_event_handle_t event = submit(on);
    pollUntil([&] { return endedKernels() > before; });
    letEnginesRun();
    return event;
  }

  void expectStatusQueryToReturn(ur_queue_flags_t flags) {
    queue = warmQueue(flags);
    const HeldKernels held;
    ur_event_handle_t running = submit(queue);
    letEnginesRun();
    EXPECT_FALSE(isComplete(running));
    EXPECT_TRUE(held.areStillHeld());
  }

  void expectLaunchesToReturn(ur_queue_flags_t flags) {
    queue = warmQueue(flags);
    const HeldKernels held;
    // Enough for a runtime to look for events that it can use again.
    for (int launches = 1; launches <= 300; ++launches) {
      submit(queue);
      letEnginesRun();
      ASSERT_TRUE(held.areStillHeld()) << "in launch " << launches;
    }
  }

  ur_kernel_handle_t kernel = kernelThatWrites(gpu, gpu.deviceMemory(4 * kKibibyte));
};

class UnrelatedWork : public Blocking {};

TEST_P(UnrelatedWork, AWaitLeavesOutAnotherQueuesKernel) {
  ur_queue_handle_t other = warmQueue();
  ur_event_handle_t ended = endedUnnoticed(warmQueue());
  const HeldKernels held;
  submit(other);
  check(urEventWait(1, &ended));
  EXPECT_TRUE(held.areStillHeld());
}

TEST_P(UnrelatedWork, AWaitLeavesOutALaterKernelOfItsQueue) {
  queue = warmQueue();
  ur_event_handle_t ended = endedUnnoticed(queue);
  const HeldKernels held;
  submit(queue);
  check(urEventWait(1, &ended));
  EXPECT_TRUE(held.areStillHeld());
}

TEST_P(UnrelatedWork, AFinishLeavesOutAnotherQueuesKernel) {
  ur_queue_handle_t other = warmQueue();
  queue = warmQueue();
  endedUnnoticed(queue);
  const HeldKernels held;
  submit(other);
  check(urQueueFinish(queue));
  EXPECT_TRUE(held.areStillHeld());
}

TEST_P(Blocking, AStatusQueryReturns) { expectStatusQueryToReturn(0); }
TEST_P(Blocking, AStatusQueryReturnsOnAProfilingQueue) { expectStatusQueryToReturn(kProfiling); }
TEST_P(Blocking, LaunchesReturn) { expectLaunchesToReturn(0); }
TEST_P(Blocking, LaunchesReturnOnAProfilingQueue) { expectLaunchesToReturn(kProfiling); }

TEST_P(Blocking, AskingWhetherAQueueIsEmptyReturns) {
  for (const ur_queue_flags_t flags : {ur_queue_flags_t{0}, kProfiling}) {
    queue = warmQueue(flags);
    const HeldKernels held;
    submit(queue);
    letEnginesRun();
    ur_bool_t empty = true;
    if (urQueueGetInfo(queue, UR_QUEUE_INFO_EMPTY, sizeof empty, &empty, nullptr) !=
        UR_RESULT_SUCCESS)
      GTEST_SKIP() << "the runtime cannot tell whether a queue is empty";
    EXPECT_FALSE(empty) << "with flags " << flags;
    EXPECT_TRUE(held.areStillHeld()) << "with flags " << flags;
  }
}

RUN_ON_EACH_QUEUE(Blocking);
RUN_ON_EACH_QUEUE(UnrelatedWork);

}  // namespace
