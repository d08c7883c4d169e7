// A wait returns only once all that it covers has ended, on whichever engines that ran.
#include "fixture.hpp"

namespace {

class Completion : public OnEachQueue {
 protected:
  struct Command {
    std::string name;
    std::function<void(ur_event_handle_t*)> enqueue;
  };

  std::vector<Command> commands() {
    using Event = ur_event_handle_t*;
    return {
        {"launch", [&](Event event) { launch(queue, kernel, event); }},
        {"device copy", [&](Event event) { copy(queue, spare, onDevice, kLargeCopy, event); }},
        {"download", [&](Event event) { copy(queue, onHost, onDevice, kLargeCopy, event); }},
        {"upload", [&](Event event) { copy(queue, spare, onHost, kLargeCopy, event); }},
        {"fill", [&](Event event) { fill(queue, spare, 4 * kKibibyte, event); }},
        {"barrier",
         [&](Event event) { check(urEnqueueEventsWaitWithBarrier(queue, 0, nullptr, event)); }},
    };
  }

  /// Calls `run` for every pair of commands, and expects the GPU to have nothing left after it.
  template <class Run>
  void expectIdleAfterEachPair(Run run) {
    const auto work = [] { return endedKernels() + fake_xe_count("copy-engine command"); };
    std::string early;
    for (const Command& first : commands())
      for (const Command& second : commands())
        for (const bool firstHasEvent : {false, true}) {
          // Kernels take time, so that a wait which misses one returns before it.
          fake_xe_set_kernel_us(3000);
          first.enqueue(firstHasEvent ? gpu.newEvent() : nullptr);
          run(second);
          const uint64_t done = work();
          fake_xe_set_kernel_us(0);
          letEnginesRun();
          if (work() != done)
            early += "\n" + first.name + (firstHasEvent ? " with an event, " : ", ") + second.name;
        }
    EXPECT_GT(work(), 0U);
    EXPECT_TRUE(early.empty()) << "work ran after the wait for:" << early;
  }

  void* onDevice = gpu.deviceMemory(kLargeCopy);
  void* spare = gpu.deviceMemory(kLargeCopy);
  void* onHost = gpu.hostMemory(kLargeCopy);
  ur_kernel_handle_t kernel = kernelThatWrites(gpu, onDevice);
};

TEST_P(Completion, AFinishCoversACommandWithoutAnEvent) {
  expectIdleAfterEachPair([&](const Command& last) {
    last.enqueue(nullptr);
    check(urQueueFinish(queue));
  });
}

TEST_P(Completion, AFinishCoversACommandWithAnEvent) {
  expectIdleAfterEachPair([&](const Command& last) {
    last.enqueue(gpu.newEvent());
    check(urQueueFinish(queue));
  });
}

TEST_P(Completion, AWaitCoversWhatIsOrderedBeforeItsEvent) {
  expectIdleAfterEachPair([&](const Command& last) {
    ur_event_handle_t* event = gpu.newEvent();
    if (GetParam() == kOutOfOrder)
      check(urEnqueueEventsWaitWithBarrier(queue, 0, nullptr, nullptr));
    last.enqueue(event);
    check(urEventWait(1, event));
  });
}

RUN_ON_EACH_QUEUE(Completion);

}  // namespace
