// The logger callback runs with no lock held, so another thread's call can return meanwhile.
#include <cstring>
#include <future>

#include "double_test.hpp"
#include "support/command_buffer.h"

namespace conformance {
namespace {

class LoggerTest : public WatchedTest<CommandBufferTest> {
 protected:
  /// Runs `logging`. During the callback for its first record with `words`, another thread runs
  /// `probe`, which needs a lock that `logging` takes.
  void expectUnlockedAt(const char* words, const std::function<void()>& logging,
                        std::function<void()> probe) {
    words_ = words;
    probe_ = std::move(probe);
    const auto onRecord = [](ur_logger_level_t, const char* text, void* data) {
      auto& test = *static_cast<LoggerTest*>(data);
      if (!std::strstr(text, test.words_) || test.seen_.exchange(true)) return;
      test.probing_ = std::async(std::launch::async, test.probe_);
      EXPECT_EQ(test.probing_.wait_for(std::chrono::seconds(30)), std::future_status::ready);
    };
    MUST(urAdapterSetLoggerCallback(adapter, onRecord, this, UR_LOGGER_LEVEL_INFO));
    logging();
    ASSERT_TRUE(seen_);
    probing_.get();
    MUST(urQueueFinish(queue));
  }

  void useCommandBuffer() const {
    EXPECT_ERROR(INVALID_OPERATION, urCommandBufferFinalizeExp(commands));
  }

  static void failACall(void* queue) {
    EXPECT_ERROR(INVALID_EVENT_WAIT_LIST,
                 urEnqueueEventsWait(static_cast<ur_queue_handle_t>(queue), 1, nullptr, nullptr));
  }

 private:
  const char* words_ = "";
  std::function<void()> probe_;
  std::atomic<bool> seen_ = false;
  std::future<void> probing_;
};
DEVICE_SUITE(LoggerCallback, LoggerTest);

TEST_P(LoggerCallback, IsNotUnderACommandBuffersLock) {
  const Allocation memory(context, device, UR_USM_TYPE_DEVICE, kBytes);
  commands = begin();
  append({}, urCommandBufferAppendUSMAdviseExp, commands.get(), memory.get(), kBytes,
         UR_USM_ADVICE_FLAG_SET_READ_MOSTLY);
  const auto finalizeAndRun = [&] {
    finalize();
    run();
  };
  expectUnlockedAt("ignored", finalizeAndRun, [&] { useCommandBuffer(); });
}

TEST_P(LoggerCallback, IsNotUnderTheLockOfARecordedNativeCommand) {
  commands = begin();
  const auto record = [&] {
    MUST(urCommandBufferAppendNativeCommandExp(commands, failACall, queue.get(), nullptr, 0,
                                               nullptr, nullptr));
  };
  expectUnlockedAt("phEventWaitList is null", record,
                   [&] { EXPECT_SUCCESS(urCommandBufferFinalizeExp(commands)); });
}

TEST_P(LoggerCallback, IsNotUnderTheLockOfANativeCommand) {
  const auto enqueue = [&] {
    const auto function = [](ur_queue_handle_t on, void*) { failACall(on); };
    MUST(urEnqueueNativeCommandExp(queue, function, nullptr, 0, nullptr, nullptr, 0, nullptr,
                                   nullptr));
  };
  expectUnlockedAt("phEventWaitList is null", enqueue, [&] {
    Event marker;
    EXPECT_SUCCESS(urEnqueueEventsWait(queue, 0, nullptr, marker.out()));
  });
}

}  // namespace
}  // namespace conformance
