// Host tasks, which libsycl runs on its own threads between device commands.
#include <atomic>
#include <future>

#include "support.hpp"

TEST(betweenKernelsOnAnInOrderQueue) {
  sycl::queue queue = inOrderQueue();
  const Usm<std::uint32_t> value(queue, 1);
  inRounds([&](std::uint32_t seed) {
    produceSlowly(queue, value.get(), seed);
    queue.submit([&](sycl::handler& handler) { handler.host_task([&] { value[0] *= 3; }); });
    queue.single_task([data = value.get()] { ++*data; }).wait();
    CHECK_DATA_EQ(value[0], slowHash(seed) * 3 + 1);
  });
}

TEST(betweenKernelsThroughABuffer) {
  DrainedQueue queue;
  std::vector<int> values = iota(100);
  {
    sycl::buffer buffer(values);
    for (int round = 0; round < 3; ++round) {
      queue.submit([&](sycl::handler& handler) {
        const sycl::accessor data(buffer, handler, sycl::read_write);
        handler.parallel_for(100, [=](std::size_t i) { data[i] *= 2; });
      });
      queue.submit([&](sycl::handler& handler) {
        const sycl::accessor data(buffer, handler, sycl::read_write_host_task);
        handler.host_task([=] {
          for (int& value : data) ++value;
        });
      });
    }
  }
  checkEach(values, 100, [](std::size_t i) { return i * 8 + 7; });
}

TEST(blockedTaskHoldsBackItsDependants) {
  DrainedQueue first;
  DrainedQueue second;
  const Usm<int> values(first, 2);
  std::promise<int> gate;
  const sycl::event opened = first.submit([&](sycl::handler& handler) {
    handler.host_task([&] { values[0] = gate.get_future().get(); });
  });
  sycl::event copied = second.copy(&values[0], &values[1], 1, opened);
  const bool early = isComplete(copied);
  gate.set_value(42);
  copied.wait();
  CHECK(!early);
  CHECK_DATA_EQ(values[1], 42);
}

// The worker thread ends up holding the last references to the queue and its events.
TEST(tasksOutliveTheirQueues) {
  const Usm<int> values(inOrderQueue(), 50);
  std::atomic<int> sum = 0;
  std::vector<sycl::event> tasks;
  for (int i = 0; i < 50; ++i) {
    sycl::queue queue = inOrderQueue();
    const sycl::event written = queue.single_task([to = &values[i], i] { *to = i; });
    tasks.push_back(queue.submit([&](sycl::handler& handler) {
      handler.depends_on(written);
      handler.host_task([&, i] { sum += values[i]; });
    }));
  }
  sycl::event::wait(tasks);
  CHECK_DATA_EQ(sum.load(), 50 * 49 / 2);
}
