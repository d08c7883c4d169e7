// Intel's driver corrupts the heap if a thread sees a command end while another is appending a copy
// of ordinary host memory. The thread that polls for callbacks must never be that thread.
#include <atomic>
#include <chrono>
#include <optional>
#include <thread>

#include "level_zero/driver.hpp"
#include "support/image.h"

namespace conformance {
namespace {

using namespace std::chrono_literals;
using Action = std::function<void()>;
constexpr auto kLongestAppend = 100ms, kSeveralPolls = 10ms;

class CopyGuardTest : public DoubleTest {
 protected:
  void interruptNextCopy(Action action) {
    interruption = std::move(action);
    const auto run = [](void* given) { (*static_cast<Action*>(given))(); };
    TEST_DRIVER(InterruptNextCopy)(run, &interruption);
  }

  /// Sets a callback on an event and runs `copy`. Inside the driver's append of that copy, it calls
  /// `first`, completes the event, and calls `meanwhile`.
  void completeDuring(const Action& copy, const Action& meanwhile, const Action& first = {}) {
    const Gate gate(context);
    const Event event = gate.give();
    called = false;
    const auto note = [](ur_event_handle_t, ur_execution_info_t, void* flag) {
      *static_cast<std::atomic<bool>*>(flag) = true;
    };
    MUST(urEventSetCallback(event, UR_EXECUTION_INFO_COMPLETE, note, &called));
    interruptNextCopy([&] {
      if (first) first();
      gate.open();
      meanwhile();
    });
    copy();
    awaitCallback();
    MUST(urQueueFinish(queue));
    // The callback's own reference to the event must go before the gate does.
    while (info<uint32_t>(event, UR_EVENT_INFO_REFERENCE_COUNT) > 1) std::this_thread::yield();
  }

  void awaitCallback() const {
    while (!called) std::this_thread::yield();
  }

  void expectNoPollDuring(const char* route, const Action& copy, const Action& first = {}) {
    // A busy machine can make the append so long that a poll is allowed.
    constexpr int kTries = 50;
    bool isInTime = false;
    for (int tries = 0; tries < kTries && !isInTime; ++tries) {
      const auto start = std::chrono::steady_clock::now();
      completeDuring(
          copy,
          [&] {
            std::this_thread::sleep_for(kSeveralPolls);
            const bool wasPolled = called;
            isInTime = std::chrono::steady_clock::now() - start < kLongestAppend;
            EXPECT_FALSE(isInTime && wasPolled) << route;
          },
          first);
    }
    EXPECT_TRUE(isInTime) << route << ": every append lasted until polls gave up waiting for it";
  }

  void download(const Allocation& memory, size_t size, ur_event_handle_t* event = nullptr) {
    MUST(urEnqueueUSMMemcpy(queue, false, host.data(), memory.get(), size, 0, nullptr, event));
  }

  static constexpr size_t kLarge = 1 << 20;
  Bytes host = Bytes(kLarge);
  std::atomic<bool> called = false;
  Action interruption;
};
DEVICE_SUITE(CopyGuard, CopyGuardTest);

TEST_P(CopyGuard, NoPollOverlapsACopyByAnyRoute) {
  const Allocation memory(context, device, UR_USM_TYPE_DEVICE, kLarge);
  download(memory, 64);
  expectNoPollDuring("after a command with no event", [&] { download(memory, 64); });
  expectNoPollDuring("with an event", [&] { download(memory, 64, Event().out()); });
  expectNoPollDuring("on the copy engine", [&] { download(memory, kLarge); });
  expectNoPollDuring("by rows", [&] {
    MUST(urEnqueueUSMMemcpy2D(queue, false, host.data(), 16, memory.get(), 32, 8, 4, 0, nullptr,
                              nullptr));
  });

  const ur_rect_region_t size{4, 4, 1};
  const Mem image =
      makeImage(context, kBytePixels, describeImage(UR_MEM_TYPE_IMAGE2D, size), Words(16));
  const Action read = [&] {
    MUST(urEnqueueMemImageRead(queue, image, false, {}, size, 0, 0, host.data(), 0, nullptr,
                               nullptr));
  };
  read();
  expectNoPollDuring("from an image", read);
  expectNoPollDuring("to an image", [&] {
    MUST(urEnqueueMemImageWrite(queue, image, false, {}, size, 0, 0, host.data(), 0, nullptr,
                                nullptr));
  });
}

// Intel's driver makes some small copies itself, after a wait for the commands before them.
TEST_P(CopyGuard, AnAppendThatWaitsForACallbackGetsIt) {
  const Allocation memory(context, device, UR_USM_TYPE_DEVICE, 64);
  const Action copy = [&] { download(memory, 64); };
  completeDuring(copy, [&] { awaitCallback(); });
  expectNoPollDuring("after an overdue one", copy);
}

TEST_P(CopyGuard, ACopyBehindAnotherContextsEventHoldsPollsBackOnlyOnceThatHasEnded) {
  const Allocation memory(context, device, UR_USM_TYPE_DEVICE, 64);
  const Context other = makeContext({device});
  const Queue elsewhere = makeQueue(other, device);
  std::optional<Gate> gate;
  const Action copy = [&] {
    Event foreign;
    MUST(urEnqueueEventsWait(elsewhere, 1, gate.emplace(other).give().list(), foreign.out()));
    MUST(urEnqueueUSMMemcpy(queue, false, host.data(), memory.get(), 64, 1, foreign.list(),
                            nullptr));
    MUST(urQueueFinish(elsewhere));
  };
  const Action endForeignEvent = [&] {
    theDouble().resetCalls();
    gate->open();
    // The second signal is the adapter's, which opens the gate in front of the copy.
    while (theDouble().calls("zeEventHostSignal") < 2) std::this_thread::yield();
  };
  expectNoPollDuring("once it may run", copy, endForeignEvent);
}

// A fill that is done by copies makes the watcher thread poll in order to free the pattern, and
// nobody waits for that.
TEST_P(CopyGuard, APollThatNobodyAwaitsOutwaitsAnyAppend) {
  const Allocation memory(context, device, UR_USM_TYPE_DEVICE, 120);
  const Gate gate(context);
  const Queue other = makeQueue(context, device);
  const Bytes pattern = noise(12);
  const auto polls = [] { return theDouble().calls("zeEventQueryStatus"); };
  MUST(urEnqueueUSMFill(other, memory.get(), pattern.size(), pattern.data(), 120, 1,
                        gate.give().list(), nullptr));
  theDouble().resetCalls();
  while (polls() == 0) std::this_thread::yield();
  const Allocation source(context, device, UR_USM_TYPE_DEVICE, 64);
  interruptNextCopy([&] {
    theDouble().resetCalls();
    std::this_thread::sleep_for(3 * kLongestAppend);
    EXPECT_EQ(polls(), 0u);
  });
  download(source, 64);
  gate.open();
  MUST(urQueueFinish(other));
  MUST(urQueueFinish(queue));
}

void runAction(ur_event_handle_t, ur_execution_info_t, void* action) {
  (*static_cast<Action*>(action))();
}

// Destroying a queue asks the driver whether its commands have ended.
TEST_P(CopyGuard, AQueueThatEndsWithItsCallbackWaitsForAnAppend) {
  const Allocation memory(context, device, UR_USM_TYPE_DEVICE, 64);
  const auto waits = [] { return theDouble().calls("zeCommandListHostSynchronize"); };
  std::atomic<bool> isAppending = false;
  Action callback = [&] {
    called = true;
    while (!isAppending) std::this_thread::yield();
  };
  {
    const Queue brief = makeQueue(context, device);
    Event event;
    MUST(urEnqueueUSMFill(brief, memory.get(), 1, "", 64, 0, nullptr, event.out()));
    MUST(urEventSetCallback(event, UR_EXECUTION_INFO_COMPLETE, runAction, &callback));
  }
  awaitCallback();
  theDouble().resetCalls();
  interruptNextCopy([&] {
    const auto start = std::chrono::steady_clock::now();
    isAppending = true;
    std::this_thread::sleep_for(kSeveralPolls);
    const bool hasAsked = waits() != 0;
    EXPECT_FALSE(hasAsked && std::chrono::steady_clock::now() - start < kLongestAppend);
  });
  download(memory, 64);
  while (waits() == 0) std::this_thread::yield();
  MUST(urQueueFinish(queue));
}

TEST_P(CopyGuard, ACopyPassesACallbackThatWaitsForIt) {
  const Allocation memory(context, device, UR_USM_TYPE_DEVICE, 64);
  const Gate gate(context);
  const Event later = gate.give();
  Action callback = [&] {
    wait(later);
    called = true;
  };
  Event event;
  download(memory, 64, event.out());
  wait(event);
  theDouble().resetCalls();
  MUST(urEventSetCallback(event, UR_EXECUTION_INFO_COMPLETE, runAction, &callback));
  while (theDouble().calls("zeEventHostSynchronize") == 0) std::this_thread::yield();
  download(memory, 64);
  EXPECT_FALSE(called);
  gate.open();
  awaitCallback();
  MUST(urQueueFinish(queue));
}

}  // namespace
}  // namespace conformance
