// What the application throws in a native command is its own, and comes out of the call.
#include "double_test.hpp"
#include "support/command_buffer.h"

namespace conformance {
namespace {

struct SolverError {};

using NativeCommandTest = WatchedTest<CommandBufferTest>;
DEVICE_SUITE(NativeCommands, NativeCommandTest);

TEST_P(NativeCommands, AnExceptionPassesThroughAndLeavesTheQueueUsable) {
  const Mem buffer = zeroBuffer();
  add(queue, buffer, 1);
  const auto function = [](ur_queue_handle_t, void*) { throw SolverError(); };
  Event event;
  EXPECT_THROW(urEnqueueNativeCommandExp(queue, function, nullptr, 1, buffer.list(), nullptr, 0,
                                         nullptr, event.out()),
               SolverError);
  EXPECT_EQ(event.get(), nullptr);
  EXPECT_EQ(std::uncaught_exceptions(), 0);
  add(queue, buffer, 2);
  EXPECT_EQ(readBuffer(queue, buffer), Words(kCount, 3));
}

TEST_P(NativeCommands, AnExceptionPassesThroughARecording) {
  const Mem buffer = zeroBuffer();
  commands = begin({.inOrder = true});
  const auto function = [](void*) { throw SolverError(); };
  EXPECT_THROW(urCommandBufferAppendNativeCommandExp(commands, function, nullptr, nullptr, 0,
                                                     nullptr, nullptr),
               SolverError);
  recordAdd(buffer, 1);
  finalize();
  run();
  EXPECT_EQ(readBuffer(queue, buffer), Words(kCount, 1));
}

}  // namespace
}  // namespace conformance
