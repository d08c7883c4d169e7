#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <thread>

#include "double_test.hpp"

namespace conformance {
namespace {

class ForkTest : public DoubleTest {
 protected:
  /// Whether `body` passes in a child. The alarm turns a hang into a failure.
  static bool passesInChild(const std::function<void()>& body) {
    std::cout.flush();
    const pid_t child = fork();
    if (child < 0) fail(std::string("fork failed: ") + std::strerror(errno));
    if (child == 0) {
      alarm(30);
      try {
        body();
      } catch (...) {
        _exit(1);
      }
      std::cout.flush();
      _exit(HasFailure() ? 1 : 0);
    }
    int status = -1;
    EXPECT_EQ(waitpid(child, &status, 0), child);
    return status == 0;
  }

  void expectRefusal(ur_result_t result) const {
    EXPECT_EQ(result, UR_RESULT_ERROR_DEVICE_NOT_AVAILABLE);
    EXPECT_SAYS(lastError(adapter), "is a fork of one that had already started");
  }
};
DEVICE_SUITE(Fork, ForkTest);

TEST_P(Fork, AChildIsToldWhyItCannotUseTheParentsDevice) {
  Mem buffer = zeroBuffer();
  void* memory = take(nullptr, UR_USM_TYPE_DEVICE, kBytes);
  Event running = fillSlowly(queue, buffer, 7);
  // Intel's CPU driver loses only a queue with work pending, and that kernel might end too soon.
  const auto hang = theDouble().isGpu ? nullptr : startHang(context, device, queue);
  if (hang) MUST(urEnqueueEventsWait(queue, 1, hang->event.list(), running.out()));
  std::shared_ptr<void> release(nullptr, [&](void*) {
    if (!hang) return;
    hang->loseDevice();
    hang->recover();
    static_cast<void>(urQueueFinish(queue));
  });
  const std::string name = infoString(device, UR_DEVICE_INFO_NAME);
  EXPECT_TRUE(passesInChild([&] {
    expectRefusal(urEventWait(1, running.list()));
    expectRefusal(urQueueFinish(queue));
    uint32_t word = 0;
    expectRefusal(urEnqueueMemBufferRead(queue, buffer, true, 0, 4, &word, 0, nullptr, nullptr));
    if (theDouble().isGpu) {
      void* more = nullptr;
      expectRefusal(urUSMDeviceAlloc(context, device, nullptr, nullptr, kBytes, &more));
      expectRefusal(urContextCreate(1, &device, nullptr, Context().out()));
      ur_bool_t available = false;
      expectRefusal(
          urDeviceGetInfo(device, UR_DEVICE_INFO_AVAILABLE, sizeof available, &available, nullptr));
    }
    EXPECT_EQ(infoString(device, UR_DEVICE_INFO_NAME), name);
    giveBack(memory);
    running.reset();
    buffer.reset();
    queue.reset();
  }));
  release.reset();
  if (!hang) wait(running);
  EXPECT_EQ(readBuffer(makeQueue(context, device), buffer), Words(kCount, 7));
  giveBack(memory);
}

TEST_P(Fork, AChildOfAnIdleParentKeepsOnlyIntelsCpuDriver) {
  const Mem buffer = zeroBuffer();
  wait(add(queue, buffer, 1));
  MUST(urQueueFinish(queue));
  EXPECT_TRUE(passesInChild([&] {
    if (theDouble().isGpu) return expectRefusal(urQueueFinish(queue));
    wait(add(queue, buffer, 2));
    EXPECT_EQ(readBuffer(queue, buffer), Words(kCount, 3));
  }));
  EXPECT_EQ(readBuffer(queue, buffer), Words(kCount, 1));
}

TEST_P(Fork, AChildGetsItsAnswerWhateverOtherThreadsWereDoing) {
  // The fixture's callback has a lock of its own.
  const auto ignore = [](ur_logger_level_t, const char*, void*) {};
  MUST(urAdapterSetLoggerCallback(adapter, ignore, nullptr, UR_LOGGER_LEVEL_WARN));
  std::atomic<bool> stop = false;
  const auto failAndLog = [&] {
    while (!stop) {
      EXPECT_ERROR(INVALID_VALUE, urUSMFree(context, &stop));
      EXPECT_SUCCESS(urAdapterSetLoggerCallbackLevel(adapter, UR_LOGGER_LEVEL_WARN));
    }
  };
  std::thread first(failAndLog), second(failAndLog);
  for (int round = 0; round < 50 && !HasFailure(); ++round) {
    EXPECT_TRUE(passesInChild([&] {
      if (theDouble().isGpu) expectRefusal(urQueueFinish(queue));
      MUST(urAdapterSetLoggerCallback(adapter, ignore, &stop, UR_LOGGER_LEVEL_WARN));
    }));
  }
  stop = true;
  first.join();
  second.join();
}

TEST_P(Fork, AChildCanRunAnotherProgramThatUsesTheDevice) {
  wait(add(queue, zeroBuffer(), 1));
  EXPECT_TRUE(passesInChild([] {
    execl("/proc/self/exe", "child", "--gtest_filter=HostAllocations.AWarm*", "--gtest_brief=1",
          nullptr);
    ADD_FAILURE() << "exec failed";
  }));
}

}  // namespace
}  // namespace conformance
