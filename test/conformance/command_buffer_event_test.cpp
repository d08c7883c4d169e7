#include "support/command_buffer.h"

namespace conformance {
namespace {

class RecordedEventTest : public CommandBufferTest {
 protected:
  void SetUp() override {
    CommandBufferTest::SetUp();
    if (!info<ur_bool_t>(device, UR_DEVICE_INFO_COMMAND_BUFFER_EVENT_SUPPORT_EXP))
      skip("the device's command buffers have no events");
    commands = begin();
    other = makeQueue(context, device);
    data = zeroBuffer();
    copy = zeroBuffer();
  }

  void beginUpdatable() {
    requireUpdates(UR_DEVICE_COMMAND_BUFFER_UPDATE_CAPABILITY_FLAG_EVENTS);
    commands = begin({.updatable = true});
  }

  void expectTimesSpanAllCommands(ur_queue_handle_t on) {
    const auto time = [](ur_event_handle_t event, ur_profiling_info_t name) {
      return info<uint64_t>(event, name);
    };
    commands = begin({.profiling = true});
    const Mem delay = zeroBuffer();
    Event signals[3];
    // Out of order, the first to be recorded is the last to start.
    const Event late = fillSlowly(other, delay, 1);
    recordAdd(delay, 1, {.waits = {late}, .signal = &signals[0]});
    const SyncPoint filled = recordSlowFill(data, 4, {.signal = &signals[1]});
    recordCopy(data, copy, {.after = {filled}, .signal = &signals[2]});
    finalize();
    const Event whole = submit(on, commands);
    wait(whole);
    uint64_t previous = 1;
    for (const auto name : {UR_PROFILING_INFO_COMMAND_QUEUED, UR_PROFILING_INFO_COMMAND_SUBMIT,
                            UR_PROFILING_INFO_COMMAND_START, UR_PROFILING_INFO_COMMAND_END}) {
      EXPECT_LE(previous, time(whole, name)) << name;
      previous = time(whole, name);
    }
    for (const Event& signal : signals) {
      EXPECT_LE(time(whole, UR_PROFILING_INFO_COMMAND_START),
                time(signal, UR_PROFILING_INFO_COMMAND_START));
      EXPECT_GE(previous, time(signal, UR_PROFILING_INFO_COMMAND_END));
    }
    EXPECT_LE(time(signals[1], UR_PROFILING_INFO_COMMAND_END),
              time(signals[2], UR_PROFILING_INFO_COMMAND_START));
  }

  Queue other;
  Mem data;
  Mem copy;
  Event signal;
  Command command = nullptr;
};
DEVICE_SUITE(CommandBufferEvents, RecordedEventTest);

TEST_P(CommandBufferEvents, SignalFollowsEachSubmission) {
  const Mem delay = zeroBuffer();
  recordAdd(data, 1, {.after = {recordSlowFill(delay, 1)}, .signal = &signal});
  finalize();
  for (const uint32_t runs : {1, 2}) {
    submit(queue, commands);
    EXPECT_DATA(readBuffer(other, data, {signal}), Words(kCount, runs));
    EXPECT_EQ(statusOf(signal), UR_EVENT_STATUS_COMPLETE);
  }
  EXPECT_EQ(commandOf(signal), UR_COMMAND_KERNEL_LAUNCH);
  EXPECT_EQ(info<ur_context_handle_t>(signal, UR_EVENT_INFO_CONTEXT), context);
}

TEST_P(CommandBufferEvents, SignalOutlivesItsBuffer) {
  recordSlowFill(data, 4, {.signal = &signal});
  finalize();
  submit(queue, commands);
  commands.reset();
  wait(signal);
  EXPECT_DATA(readBuffer(other, data), Words(kCount, 4));
}

TEST_P(CommandBufferEvents, CommandWaitsForAnEventThatWasReleased) {
  recordCopy(data, copy, {.waits = {fillSlowly(other, data, 4)}});
  finalize();
  run();
  EXPECT_DATA(readBuffer(queue, copy), Words(kCount, 4));
}

TEST_P(CommandBufferEvents, OneBufferWaitsForAnother) {
  recordSlowFill(data, 4, {.signal = &signal});
  finalize();
  const CommandBuffer producer = std::move(commands);
  commands = begin();
  recordAdd(data, 1, {.waits = {signal}});
  finalize();
  for (int round = 0; round < 2; ++round) {
    submit(other, producer);
    run();
    MUST(urQueueFinish(other));
    EXPECT_DATA(readBuffer(queue, data), Words(kCount, 5));
  }
}

TEST_P(CommandBufferEvents, SubmissionWaitsForASignal) {
  recordSlowFill(data, 4, {.signal = &signal});
  finalize();
  const CommandBuffer producer = std::move(commands);
  commands = begin();
  recordCopy(data, copy);
  finalize();
  submit(other, producer);
  wait(submit(queue, commands, {signal}));
  EXPECT_DATA(readBuffer(queue, copy), Words(kCount, 4));
}

TEST_P(CommandBufferEvents, UpdatedSignalReplacesTheOldOne) {
  beginUpdatable();
  const Mem delay = zeroBuffer();
  recordAdd(data, 1, {.after = {recordSlowFill(delay, 1)}, .signal = &signal, .command = &command});
  finalize();
  run();
  Event next;
  MUST(urCommandBufferUpdateSignalEventExp(command, next.out()));
  EXPECT_NE(next.get(), signal.get());
  submit(queue, commands);
  EXPECT_EQ(statusOf(signal), UR_EVENT_STATUS_COMPLETE);
  EXPECT_DATA(readBuffer(other, data, {next}), Words(kCount, 2));
}

TEST_P(CommandBufferEvents, UpdatedWaitsHoldTheNextSubmission) {
  beginUpdatable();
  recordCopy(data, copy, {.waits = {fillSlowly(other, data, 4)}, .command = &command});
  finalize();
  run();
  MUST(urCommandBufferUpdateWaitEventsExp(command, 1, fillSlowly(other, data, 9).list()));
  run();
  EXPECT_DATA(readBuffer(queue, copy), Words(kCount, 9));
}

TEST_P(CommandBufferEvents, UpdatesKeepTheRecordedShape) {
  beginUpdatable();
  const Event event = add(other, data, 1);
  Command bare = nullptr;
  recordCopy(data, copy, {.waits = {event}, .signal = &signal, .command = &command});
  recordAdd(data, 1, {.command = &bare});
  Event next;
  EXPECT_ERROR(INVALID_OPERATION, urCommandBufferUpdateSignalEventExp(command, next.out()));
  EXPECT_ERROR(INVALID_OPERATION, urCommandBufferUpdateWaitEventsExp(command, 1, event.list()));
  finalize();
  EXPECT_ERROR(INVALID_OPERATION, urCommandBufferUpdateSignalEventExp(bare, next.out()));
  EXPECT_ERROR(INVALID_EVENT_WAIT_LIST, urCommandBufferUpdateWaitEventsExp(bare, 1, event.list()));
  EXPECT_ERROR(INVALID_EVENT_WAIT_LIST, urCommandBufferUpdateWaitEventsExp(command, 1, nullptr));
  wait(event);
}

TEST_P(CommandBufferEvents, TimesSpanAllCommandsInOrder) {
  expectTimesSpanAllCommands(makeQueue(context, device, UR_QUEUE_FLAG_PROFILING_ENABLE));
}

TEST_P(CommandBufferEvents, TimesSpanAllCommandsOutOfOrder) {
  expectTimesSpanAllCommands(outOfOrder(UR_QUEUE_FLAG_PROFILING_ENABLE));
}

}  // namespace
}  // namespace conformance
