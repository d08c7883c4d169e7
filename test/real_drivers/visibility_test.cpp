// However a program waits for a kernel, the host then sees what the kernel wrote.
#include "fixture.hpp"

namespace {

/// On these a kernel's writes to host memory stay in the GPU's L3 cache until a command flushes it.
bool needsL3Flush() {
  const std::string_view product = std::getenv("FAKE_XE");
  return product == "dg2" || product == "mtl" || product == "lnl";
}

class Visibility : public OnEachQueue {
 protected:
  /// The first submissions of a queue flush for reasons of their own, so each test has several.
  template <class Wait>
  void expectWritesVisibleAfter(Wait wait) {
    for (int round = 0; round < 4; ++round) {
      const uint64_t before = endedKernels();
      fake_xe_set_kernel_us(2000);
      ur_event_handle_t* launched = gpu.newEvent();
      launch(queue, kernel, launched);
      const Seen seen = wait(*launched);
      ASSERT_GT(seen.ended, before) << "the kernel had not ended in round " << round;
      ASSERT_FALSE(needsL3Flush() && seen.unflushed != 0)
          << "no L3 flush had followed the kernel in round " << round;
      check(urQueueFinish(queue));
    }
  }

  /// What the GPU had done when this was made.
  struct Seen {
    uint64_t unflushed = fake_xe_unflushed_kernels(), ended = endedKernels();
  };

  Seen finish() {
    check(urQueueFinish(queue));
    return {};
  }
  static Seen waitFor(ur_event_handle_t event) {
    check(urEventWait(1, &event));
    return {};
  }
  ur_event_handle_t download(ur_event_handle_t after, size_t size) {
    ur_event_handle_t* copied = gpu.newEvent();
    // An in-order queue has to order the two by itself.
    copy(queue, onHost, onDevice, size, copied, GetParam() == kOutOfOrder ? after : nullptr);
    return *copied;
  }

  ur_kernel_handle_t kernel = kernelThatWrites(gpu, gpu.hostMemory(4 * kKibibyte));
  void* onHost = gpu.hostMemory(kLargeCopy);
  void* onDevice = gpu.deviceMemory(kLargeCopy);
};

TEST_P(Visibility, AfterAFinish) {
  expectWritesVisibleAfter([&](ur_event_handle_t) { return finish(); });
}

TEST_P(Visibility, AfterAWaitForTheEvent) { expectWritesVisibleAfter(waitFor); }

TEST_P(Visibility, AfterAWaitForABarrier) {
  expectWritesVisibleAfter([&](ur_event_handle_t) {
    ur_event_handle_t* barrier = gpu.newEvent();
    check(urEnqueueEventsWaitWithBarrier(queue, 0, nullptr, barrier));
    return waitFor(*barrier);
  });
}

TEST_P(Visibility, AfterAWaitForASmallDownload) {
  expectWritesVisibleAfter(
      [&](ur_event_handle_t launched) { return waitFor(download(launched, kKibibyte)); });
}

TEST_P(Visibility, AfterAWaitForALargeDownload) {
  expectWritesVisibleAfter(
      [&](ur_event_handle_t launched) { return waitFor(download(launched, kLargeCopy)); });
}

TEST_P(Visibility, AfterALargeDownloadAndAFinish) {
  expectWritesVisibleAfter([&](ur_event_handle_t launched) {
    download(launched, kLargeCopy);
    return finish();
  });
}

TEST_P(Visibility, AfterALargeBlockingDownload) {
  expectWritesVisibleAfter([&](ur_event_handle_t launched) {
    check(urEnqueueUSMMemcpy(queue, true, onHost, onDevice, kLargeCopy, 1, &launched, nullptr));
    return Seen{};
  });
}

TEST_P(Visibility, AfterAPollAndAWait) {
  expectWritesVisibleAfter([&](ur_event_handle_t launched) {
    pollUntil([&] { return isComplete(launched); });
    return waitFor(launched);
  });
}

TEST_P(Visibility, AfterAPollAndAFinish) {
  expectWritesVisibleAfter([&](ur_event_handle_t launched) {
    pollUntil([&] { return isComplete(launched); });
    return finish();
  });
}

TEST_P(Visibility, AfterTheQueueIsFoundEmptyAndAFinish) {
  ur_bool_t empty = false;
  if (urQueueGetInfo(queue, UR_QUEUE_INFO_EMPTY, sizeof empty, &empty, nullptr) !=
      UR_RESULT_SUCCESS)
    GTEST_SKIP() << "the runtime cannot tell whether a queue is empty";
  expectWritesVisibleAfter([&](ur_event_handle_t) {
    pollUntil([&] { return ask<ur_bool_t>(urQueueGetInfo, queue, UR_QUEUE_INFO_EMPTY); });
    return finish();
  });
}

TEST_P(Visibility, AfterAProfilingQueryAndAWait) {
  queue = gpu.makeQueue(GetParam() | kProfiling);
  for (const bool finishes : {false, true})
    expectWritesVisibleAfter([&](ur_event_handle_t launched) {
      pollUntil([&] {
        uint64_t end = 0;
        return urEventGetProfilingInfo(launched, UR_PROFILING_INFO_COMMAND_END, sizeof end, &end,
                                       nullptr) == UR_RESULT_SUCCESS;
      });
      return finishes ? finish() : waitFor(launched);
    });
}

// A runtime may poll on its own, to learn when it can use freed memory again.
TEST_P(Visibility, AfterAFreeAnAllocationAndAWait) {
  void* unrelated = gpu.deviceMemoryToFree(4 * kKibibyte);
  uint64_t ended = endedKernels();
  expectWritesVisibleAfter([&](ur_event_handle_t launched) {
    check(urUSMFree(gpu.context, unrelated));
    pollUntil([&] { return endedKernels() > ended; });
    letEnginesRun();
    gpu.deviceMemory(8 * kKibibyte);
    unrelated = gpu.deviceMemoryToFree(4 * kKibibyte);
    ended = endedKernels();
    return waitFor(launched);
  });
  check(urUSMFree(gpu.context, unrelated));
}

TEST_P(Visibility, InACallback) {
  const auto onComplete = [](ur_event_handle_t event) {
    using Promise = std::promise<Seen>;
    auto* promise = new Promise;
    std::future<Seen> seen = promise->get_future();
    const auto report = [](ur_event_handle_t, ur_execution_info_t, void* data) {
      std::unique_ptr<Promise>(static_cast<Promise*>(data))->set_value({});
    };
    if (urEventSetCallback(event, UR_EXECUTION_INFO_COMPLETE, report, promise) == UR_RESULT_SUCCESS)
      return seen;
    delete promise;
    return std::future<Seen>();
  };
  // The driver's OpenCL side crashes if its callback thread is the last to let go of these.
  check(urContextRetain(gpu.context));
  check(urQueueRetain(queue));
  ur_event_handle_t* probe = gpu.newEvent();
  launch(queue, kernel, probe);
  finish();
  if (!onComplete(*probe).valid()) GTEST_SKIP() << "the runtime has no event callbacks";
  expectWritesVisibleAfter([&](ur_event_handle_t launched) { return onComplete(launched).get(); });
}

TEST_P(Visibility, AfterAWaitForACommandBuffer) {
  if (!hasCommandBuffers(gpu)) GTEST_SKIP() << "the runtime has no command buffers";
  ur_exp_command_buffer_handle_t graph = recordLaunches(gpu, kernel, 2);
  for (const bool finishes : {false, true})
    expectWritesVisibleAfter([&](ur_event_handle_t launched) {
      ur_event_handle_t* replayed = gpu.newEvent();
      check(urEnqueueCommandBufferExp(queue, graph, 1, &launched, replayed));
      return finishes ? finish() : waitFor(*replayed);
    });
}

RUN_ON_EACH_QUEUE(Visibility);

}  // namespace
