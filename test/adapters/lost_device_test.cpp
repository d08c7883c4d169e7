#include <future>
#include <latch>

#include "double_test.hpp"

namespace conformance {
namespace {

DEVICE_SUITE(LostDevice, DoubleTest);

TEST_P(LostDevice, EveryKindOfWaiterFailsAndNoneHangs) {
  useFreshContext();
  const Queue other = makeQueue(context, device);
  const Mem buffer = zeroBuffer();
  void* memory = take(nullptr, UR_USM_TYPE_DEVICE, kBytes);
  const std::unique_ptr<Hang> hang = startHang(context, device, queue);
  Event pending;
  const char zero = 0;
  MUST(urEnqueueUSMFill(queue, memory, 1, &zero, kBytes, 1, hang->event.list(), pending.out()));
  std::promise<void> called;
  const auto note = [](ur_event_handle_t, ur_execution_info_t, void* data) {
    static_cast<std::promise<void>*>(data)->set_value();
  };
  MUST(urEventSetCallback(pending, UR_EXECUTION_INFO_COMPLETE, note, &called));

  Words read(kCount);
  const std::map<std::string, std::function<ur_result_t()>> waiters{
      {"event", [&] { return urEventWait(1, pending.list()); }},
      {"queue", [&] { return urQueueFinish(queue); }},
      {"blocking read", [&] {
         return urEnqueueMemBufferRead(other, buffer, true, 0, kBytes, read.data(), 1,
                                       pending.list(), nullptr);
       }}};
  std::latch started(static_cast<ptrdiff_t>(waiters.size()) + 1);
  std::vector<std::future<void>> threads;
  threads.reserve(waiters.size() + 1);
  for (const auto& waiter : waiters) {
    threads.push_back(std::async(std::launch::async, [&] {
      started.count_down();
      EXPECT_NE(waiter.second(), UR_RESULT_SUCCESS) << waiter.first;
      EXPECT_SAYS(lastError(adapter), std::string(" returned ") + theDouble().resultPrefix);
    }));
  }
  // Whether it can give the memory back is the driver's affair, but it must return.
  threads.push_back(std::async(std::launch::async, [&] {
    started.count_down();
    urUSMFree(context, memory);
  }));
  started.wait();
  // This also gives them time to block.
  EXPECT_EQ(threads[0].wait_for(std::chrono::milliseconds(100)), std::future_status::timeout);
  hang->loseDevice();
  threads.clear();
  called.get_future().wait();
  EXPECT_EQ(statusOf(pending), UR_EVENT_STATUS_ERROR);
  hang->recover();
  for (auto* each : {queue.get(), other.get()}) urQueueFinish(each);
}

}  // namespace
}  // namespace conformance
