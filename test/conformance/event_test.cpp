#include <atomic>
#include <chrono>
#include <list>
#include <thread>

#include "support/fixture.h"

namespace conformance {
namespace {

DEVICE_SUITE(Events, DeviceTest);

struct Calls {
  std::atomic<int> count = 0;
  std::atomic<ur_event_handle_t> event = nullptr;
  std::atomic<ur_execution_info_t> status = UR_EXECUTION_INFO_QUEUED;
};

// Never freed, so that a callback that comes late fails its own test and no other.
Calls& watch(ur_event_handle_t event, ur_execution_info_t status = UR_EXECUTION_INFO_COMPLETE) {
  static auto* const records = new std::list<Calls>;
  const auto callback = [](ur_event_handle_t from, ur_execution_info_t reached, void* data) {
    // Gives a wait that ignores running callbacks the time to return early.
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    Calls& calls = *static_cast<Calls*>(data);
    calls.event = from;
    calls.status = reached;
    ++calls.count;
  };
  Calls& calls = records->emplace_back();
  MUST(urEventSetCallback(event, status, callback, &calls));
  return calls;
}

// The limit only turns a hang into a failure.
bool eventually(const std::function<bool()>& condition) {
  const auto limit = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > limit) return false;
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  return true;
}

TEST_P(Events, Queries) {
  const Event event = add(queue, zeroBuffer(), 1);
  EXPECT_QUERY(kHandle, event, UR_EVENT_INFO_COMMAND_QUEUE);
  EXPECT_QUERY(kHandle, event, UR_EVENT_INFO_CONTEXT);
  EXPECT_QUERY(kEnum, event, UR_EVENT_INFO_COMMAND_TYPE);
  EXPECT_QUERY(kEnum, event, UR_EVENT_INFO_COMMAND_EXECUTION_STATUS);
  EXPECT_QUERY(kU32, event, UR_EVENT_INFO_REFERENCE_COUNT);
  EXPECT_EQ(info<ur_queue_handle_t>(event, UR_EVENT_INFO_COMMAND_QUEUE), queue.get());
  EXPECT_EQ(info<ur_context_handle_t>(event, UR_EVENT_INFO_CONTEXT), context);
  EXPECT_EQ(commandOf(event), UR_COMMAND_KERNEL_LAUNCH);
}

TEST_P(Events, PollingAloneReachesCompletion) {
  const Mem buffer = zeroBuffer();
  const Event event = fillSlowly(queue, buffer, 3);
  ASSERT_TRUE(eventually([&] { return statusOf(event) == UR_EVENT_STATUS_COMPLETE; }));
  EXPECT_DATA(readBuffer(makeQueue(context, device), buffer), Words(kCount, 3));
}

TEST_P(Events, OneWaitSpansContexts) {
  const Context other = makeContext({device});
  const Queue otherQueue = makeQueue(other, device);
  const Mem otherBuffer = makeBuffer(other, sequence(kCount));
  Words copy(kCount);
  Event read;
  MUST(urEnqueueMemBufferRead(otherQueue, otherBuffer, false, 0, kCount * sizeof(uint32_t),
                              copy.data(), 0, nullptr, read.out()));
  const Mem buffer = zeroBuffer();
  const Event first = fillSlowly(queue, buffer, 1);
  const Event second = fillSlowly(queue, buffer, 2);

  const Waits all{first, read, second};
  EXPECT_SUCCESS(urEventWait(all.size(), all.data()));
  for (auto* event : all) EXPECT_EQ(statusOf(event), UR_EVENT_STATUS_COMPLETE);
  EXPECT_DATA(copy, sequence(kCount));
  MUST(urQueueFinish(otherQueue));
}

TEST_P(Events, WaitingForNoEventsIsRefused) {
  const Event event = add(queue, zeroBuffer(), 1);
  EXPECT_ERROR(INVALID_VALUE, urEventWait(0, event.list()));
}

TEST_P(Events, CompletionCallbacksHaveRunWhenAWaitReturns) {
  const Mem buffer = zeroBuffer();
  const Event event = fillSlowly(queue, buffer, 1);
  const Calls* both[] = {&watch(event), &watch(event)};
  wait(event);
  for (const Calls* calls : both) {
    EXPECT_EQ(calls->count, 1);
    EXPECT_EQ(calls->event, event.get());
    EXPECT_EQ(calls->status, UR_EXECUTION_INFO_COMPLETE);
  }
}

TEST_P(Events, CallbackOnAFinishedEventRuns) {
  const Event event = add(queue, zeroBuffer(), 1);
  wait(event);
  const Calls& calls = watch(event);
  wait(event);
  EXPECT_EQ(calls.count, 1);
}

TEST_P(Events, CallbacksForEarlierStatesRun) {
  const Mem buffer = zeroBuffer();
  fillSlowly(queue, buffer, 1);
  const Event event = add(queue, buffer, 1);
  const Calls& submitted = watch(event, UR_EXECUTION_INFO_SUBMITTED);
  const Calls& running = watch(event, UR_EXECUTION_INFO_RUNNING);
  wait(event);
  ASSERT_TRUE(eventually([&] { return submitted.count == 1 && running.count == 1; }));
  EXPECT_EQ(submitted.event, event.get());
  EXPECT_EQ(running.event, event.get());
}

TEST_P(Events, CallbackMayUseAnEventThatTheCallerReleased) {
  static std::atomic<ur_context_handle_t> seen;
  seen = nullptr;
  const auto callback = [](ur_event_handle_t event, ur_execution_info_t, void*) {
    ur_context_handle_t owner = nullptr;
    EXPECT_SUCCESS(urEventGetInfo(event, UR_EVENT_INFO_CONTEXT, sizeof owner, &owner, nullptr));
    seen = owner;
  };
  const Mem buffer = zeroBuffer();
  MUST(urEventSetCallback(fillSlowly(queue, buffer, 1), UR_EXECUTION_INFO_COMPLETE, callback,
                          nullptr));
  MUST(urQueueFinish(queue));
  EXPECT_TRUE(eventually([&] { return seen == context; }));
}

TEST_P(Events, CallbackForQueuedIsRefused) {
  const Event event = add(queue, zeroBuffer(), 1);
  const auto callback = [](ur_event_handle_t, ur_execution_info_t, void*) {};
  EXPECT_ERROR(UNSUPPORTED_ENUMERATION,
               urEventSetCallback(event, UR_EXECUTION_INFO_QUEUED, callback, nullptr));
}

}  // namespace
}  // namespace conformance
