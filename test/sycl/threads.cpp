// Many threads on the same runtime objects. libsycl gives them all one kernel handle.
#include <future>
#include <latch>

#include "support.hpp"

namespace {

constexpr int threadCount = 4;
constexpr int launchCount = 300;

// Starts body(index) on all threads at once, and rethrows a failure.
template <typename Body>
void onThreads(Body body) {
  std::latch start(threadCount);
  std::vector<std::future<void>> threads;
  threads.reserve(threadCount);
  for (int index = 0; index < threadCount; ++index) {
    threads.push_back(std::async(std::launch::async, [&, index] {
      start.arrive_and_wait();
      body(index);
    }));
  }
  for (auto& thread : threads) thread.get();
}

// Each launch has its own arguments, so one that took another thread's shows in the result.
void launchMany(sycl::queue queue, int thread) {
  const Usm<int> values(queue, launchCount);
  for (int i = 0; i < launchCount; ++i) {
    sycl::event event =
        queue.single_task([to = &values[i], value = thread * 1000 + i] { *to += value; });
    if (i % 16 == 0) event.wait();
  }
  queue.wait();
  checkEach(values, launchCount, [&](int i) { return thread * 1000 + i; });
}

}  // namespace

// First, so that the threads also race to start the runtime and to build the kernel.
TEST(eachWithItsOwnQueue) {
  onThreads([](int thread) { launchMany(inOrderQueue(), thread); });
}

TEST(sharingAnOutOfOrderQueue) {
  const DrainedQueue queue;
  onThreads([&](int thread) { launchMany(queue, thread); });
}

TEST(sharingAnInOrderQueue) {
  const sycl::queue queue = inOrderQueue();
  onThreads([&](int thread) { launchMany(queue, thread); });
}

TEST(dependingOnOneEvent) {
  DrainedQueue producer;
  const Usm<std::uint32_t> values(producer, threadCount + 1);
  inRounds([&](std::uint32_t seed) {
    const sycl::event produced = produceSlowly(producer, &values[threadCount], seed);
    onThreads([&](int thread) {
      DrainedQueue().copy(&values[threadCount], &values[thread], 1, produced).wait();
    });
    checkEach(values, threadCount, [hash = slowHash(seed)](std::size_t) { return hash; });
  });
}

TEST(allocatingAndFreeing) {
  onThreads([](int thread) {
    DrainedQueue queue;
    for (std::size_t count = 1; count < 5000; count += 47) {
      Usm<int> values(queue, count, sycl::usm::alloc::device);
      queue.fill(values.get(), thread + 1, count).wait();
      checkEach(values.read(), count, [&](std::size_t) { return thread + 1; });
    }
  });
}

TEST(sharingABuffer) {
  sycl::buffer<int> counter(1);
  counter.get_host_access()[0] = 0;
  onThreads([&](int) {
    DrainedQueue queue;
    for (int i = 0; i < 50; ++i) {
      queue.submit([&](sycl::handler& handler) {
        const sycl::accessor value(counter, handler, sycl::read_write);
        handler.single_task([=] { ++value[0]; });
      });
    }
  });
  CHECK_DATA_EQ(counter.get_host_access()[0], threadCount * 50);
}
