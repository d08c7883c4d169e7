// Built for DPC++ 2026.1, whose API has host tasks. Several queues share one of the GPU's engines,
// so a host task that holds its engine would hold them all.
#include <gtest/gtest.h>

#include <future>

#include "gpu.hpp"

namespace {

struct Meeting {
  std::promise<void> taskBegan, otherQueueFinished;
  bool gaveUp = false;
};

void waitForOtherQueue(void* data) {
  Meeting& meeting = *static_cast<Meeting*>(data);
  meeting.taskBegan.set_value();
  meeting.gaveUp = meeting.otherQueueFinished.get_future().wait_for(std::chrono::seconds(3)) ==
                   std::future_status::timeout;
}

void expectOtherQueueToRun(ur_queue_flags_t flags) {
  Gpu gpu;
  ur_bool_t offered = false;
  urDeviceGetInfo(gpu.device, UR_DEVICE_INFO_ENQUEUE_HOST_TASK_SUPPORT_EXP, sizeof offered,
                  &offered, nullptr);
  if (!offered) GTEST_SKIP() << "the runtime leaves host tasks to libsycl";
  ur_queue_handle_t held = gpu.makeQueue(flags), other = gpu.makeQueue(flags);
  const auto fill = [memory = gpu.deviceMemory(kKibibyte)](ur_queue_handle_t queue,
                                                           ur_event_handle_t* after) {
    const uint32_t pattern = 7;
    check(urEnqueueUSMFill(queue, memory, sizeof pattern, &pattern, kKibibyte, after ? 1 : 0, after,
                           nullptr));
  };
  fill(other, nullptr);
  check(urQueueFinish(other));

  for (const bool hasFollower : {false, true}) {
    Meeting meeting;
    ur_event_handle_t* task = gpu.newEvent();
    check(urEnqueueHostTaskExp(held, waitForOtherQueue, &meeting, nullptr, 0, nullptr, task));
    if (hasFollower) fill(held, task);
    check(urQueueFlush(held));
    meeting.taskBegan.get_future().wait();
    fill(other, nullptr);
    check(urQueueFinish(other));
    meeting.otherQueueFinished.set_value();
    check(urQueueFinish(held));
    EXPECT_FALSE(meeting.gaveUp) << "the other queue stood still behind the task"
                                 << (hasFollower ? " and the command after it" : "");
  }
}

TEST(HostTasks, AnotherQueueRunsBesideOneOfAnInOrderQueue) { expectOtherQueueToRun(0); }

TEST(HostTasks, AnotherQueueRunsBesideOneOfAnOutOfOrderQueue) {
  expectOtherQueueToRun(kOutOfOrder);
}

}  // namespace
