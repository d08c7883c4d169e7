#include <atomic>
#include <latch>
#include <mutex>
#include <thread>

#include "support/usm.h"

namespace conformance {
namespace {

DEVICE_SUITE(Threads, DeviceTest);

constexpr uint32_t kThreads = 6;
constexpr uint32_t kRounds = 100;

// Runs body(thread index) on all threads at once.
void together(const std::function<void(uint32_t)>& body) {
  std::latch start(kThreads);
  std::vector<std::jthread> threads;
  threads.reserve(kThreads);
  for (uint32_t thread = 0; thread < kThreads; ++thread) {
    threads.emplace_back([&, thread] {
      start.arrive_and_wait();
      try {
        body(thread);
      } catch (const testing::AssertionException&) {
        return;  // The failure is already recorded.
      }
    });
  }
}

template <class Object, class Retain, class Release, class Query>
void expectExactCount(const Object& object, Retain retain, Release release, Query query) {
  const auto before = info<uint32_t>(object, query);
  constexpr uint32_t kReferences = 20'000;
  together([&](uint32_t) {
    for (uint32_t i = 0; i < kReferences; ++i) MUST(retain(object));
  });
  ASSERT_EQ(info<uint32_t>(object, query), before + kThreads * kReferences);
  together([&](uint32_t) {
    for (uint32_t i = 0; i < kReferences; ++i) MUST(release(object));
  });
  EXPECT_EQ(info<uint32_t>(object, query), before);
}

TEST_P(Threads, RetainAndReleaseOneObject) {
  const Mem buffer = zeroBuffer();
  const Kernel kernel = sharedKernel("add");
  const Program program = loadProgram(context, device, "callee");
  expectExactCount(makeContext({device}), urContextRetain, urContextRelease,
                   UR_CONTEXT_INFO_REFERENCE_COUNT);
  expectExactCount(queue, urQueueRetain, urQueueRelease, UR_QUEUE_INFO_REFERENCE_COUNT);
  expectExactCount(buffer, urMemRetain, urMemRelease, UR_MEM_INFO_REFERENCE_COUNT);
  expectExactCount(program, urProgramRetain, urProgramRelease, UR_PROGRAM_INFO_REFERENCE_COUNT);
  expectExactCount(kernel, urKernelRetain, urKernelRelease, UR_KERNEL_INFO_REFERENCE_COUNT);
  const Event event = add(queue, buffer, 1);
  MUST(urQueueFinish(queue));
  expectExactCount(event, urEventRetain, urEventRelease, UR_EVENT_INFO_REFERENCE_COUNT);
}

TEST_P(Threads, RacingLastReleasesDestroyOnce) {
  for (int round = 0; round < 20; ++round) {
    ur_context_handle_t shared = nullptr;
    MUST(urContextCreate(1, &device, nullptr, &shared));
    static std::atomic<int> deletions;
    deletions = 0;
    MUST(urContextSetExtendedDeleter(shared, [](void*) { ++deletions; }, nullptr));
    for (uint32_t i = 1; i < kThreads; ++i) MUST(urContextRetain(shared));
    together([&](uint32_t) { MUST(urContextRelease(shared)); });
    ASSERT_EQ(deletions, 1);
  }
}

// The kernel is not atomic, so the sum is right only if the queue runs one launch at a time.
TEST_P(Threads, OneKernelOnOneInOrderQueue) {
  const Mem buffer = zeroBuffer();
  const Kernel kernel = sharedKernel("add");
  setArgs(kernel, buffer, 1u);
  together([&](uint32_t) {
    for (uint32_t round = 0; round < kRounds; ++round) {
      const Event event = launch(queue, kernel, kCount);
      if (round % 8 == 0) wait(event);
      if (round % 8 == 3) info<ur_bool_t>(queue, UR_QUEUE_INFO_EMPTY);
      if (round % 8 == 5) MUST(urEnqueueEventsWaitWithBarrier(queue, 1, event.list(), nullptr));
    }
  });
  EXPECT_DATA(readBuffer(queue, buffer), Words(kCount, kThreads * kRounds));
}

TEST_P(Threads, OneKernelOnOneOutOfOrderQueue) {
  const Queue unordered = makeQueue(context, device, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const Mem total = makeBuffer(context, Words{0});
  const Kernel kernel = sharedKernel("add_atomically");
  setArgs(kernel, total, 1u);
  together([&](uint32_t) {
    for (uint32_t round = 0; round < kRounds; ++round) launch(unordered, kernel, 1);
    MUST(urQueueFinish(unordered));
  });
  EXPECT_TRUE(info<ur_bool_t>(unordered, UR_QUEUE_INFO_EMPTY));
  EXPECT_DATA(readBuffer(queue, total), Words{kThreads * kRounds});
}

// As libsycl does: one kernel handle, with a lock from the first argument to the launch.
TEST_P(Threads, OneKernelWithEachThreadsArguments) {
  const Kernel kernel = sharedKernel("add");
  std::mutex arguments;
  together([&](uint32_t thread) {
    const Queue own = makeQueue(context, device);
    const Mem buffer = zeroBuffer();
    for (uint32_t round = 0; round < kRounds; ++round) {
      const std::lock_guard lock(arguments);
      setArgs(kernel, buffer, thread + 1);
      launch(own, kernel, kCount);
    }
    EXPECT_DATA(readBuffer(own, buffer), Words(kCount, (thread + 1) * kRounds));
  });
}

TEST_P(Threads, AllWaitOnOneEventWithCallbacks) {
  static std::atomic<bool> called[kThreads];
  const Mem buffer = zeroBuffer();
  const Event event = fillSlowly(queue, buffer, 1);
  together([&](uint32_t thread) {
    called[thread] = false;
    const auto callback = [](ur_event_handle_t, ur_execution_info_t, void* flag) {
      *static_cast<std::atomic<bool>*>(flag) = true;
    };
    MUST(urEventSetCallback(event, UR_EXECUTION_INFO_COMPLETE, callback, &called[thread]));
    wait(event);
    EXPECT_TRUE(called[thread]);
  });
}

TEST_P(Threads, EachWaitsAndFreesOnItsOwnOutOfOrderQueue) {
  const ur_usm_type_t type = usmTypes(device)[0];
  makeQueue(context, device, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  together([&](uint32_t thread) {
    const Queue own = makeQueue(context, device, UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    for (uint32_t round = 0; round < 3 * kRounds; ++round) {
      const Allocation memory(context, device, type, kCount * sizeof round);
      Event filled;
      MUST(urEnqueueUSMFill(own, memory.get(), sizeof round, &round, kCount * sizeof round, 0,
                            nullptr, filled.out()));
      thread % 2 ? wait(filled) : MUST(urQueueFinish(own));
      ASSERT_DATA(memory.read(own), Words(kCount, round));
    }
  });
}

TEST_P(Threads, UsmInOneContext) {
  const auto types = usmTypes(device);
  together([&](uint32_t thread) {
    for (uint32_t round = 0; round < kRounds / 4; ++round) {
      const Words data = sequence(16 + round, 1000 * thread);
      const size_t size = data.size() * sizeof(uint32_t);
      const Allocation memory(context, device, types[round % types.size()], size);
      memory.write(queue, data);
      ASSERT_EQ(info<size_t>(context, memory.get(), UR_USM_ALLOC_INFO_SIZE), size);
      ASSERT_DATA(memory.read(queue), data);
    }
  });
}

}  // namespace
}  // namespace conformance
