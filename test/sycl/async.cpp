// Profiling tags on ordinary queues, and allocation in queue order.
#include <malloc.h>

#include <atomic>
#include <sycl/ext/oneapi/experimental/async_alloc/async_alloc.hpp>
#include <sycl/ext/oneapi/experimental/async_alloc/memory_pool.hpp>

#include "support.hpp"

namespace {

namespace experimental = sycl::ext::oneapi::experimental;
using Word = std::uint32_t;

constexpr auto onDevice = sycl::usm::alloc::device;
constexpr std::size_t count = 1024;
constexpr std::size_t bytes = count * sizeof(Word);

Word* allocate(sycl::queue& queue, const experimental::memory_pool& pool) {
  return static_cast<Word*>(experimental::async_malloc_from_pool(queue, bytes, pool));
}

void checkTags(sycl::queue& queue) {
  namespace info = sycl::info::event_profiling;
  const Usm<Word> value(queue, 1);
  inRounds([&](Word seed) {
    const sycl::event before = experimental::submit_profiling_tag(queue);
    produceSlowly(queue, value.get(), seed);
    sycl::event after = experimental::submit_profiling_tag(queue);
    after.wait();
    const Word seen = value[0];
    CHECK_DATA_EQ(seen, slowHash(seed));
    const auto start = before.get_profiling_info<info::command_end>();
    CHECK(start > 0);
    CHECK(start < after.get_profiling_info<info::command_start>());
    CHECK(after.get_profiling_info<info::command_submit>() <=
          after.get_profiling_info<info::command_end>());
  });
}

}  // namespace

TEST(deviceHasTheAspects) {
  CHECK(sycl::device().has(sycl::aspect::ext_oneapi_queue_profiling_tag));
  CHECK(sycl::device().has(sycl::aspect::ext_oneapi_async_memory_alloc));
}

TEST(tagsOnAnInOrderQueue) {
  sycl::queue queue = inOrderQueue();
  checkTags(queue);
}

TEST(tagsOnAnOutOfOrderQueue) {
  DrainedQueue queue;
  checkTags(queue);
}

TEST(allocateUseAndFreeWithoutWaiting) {
  DrainedQueue queue;
  const Usm<Word> results(queue, 5);
  inRounds([&](Word seed) {
    auto* scratch = static_cast<Word*>(experimental::async_malloc(queue, onDevice, bytes));
    CHECK(sycl::get_pointer_type(scratch, queue.get_context()) == onDevice);
    queue.ext_oneapi_submit_barrier();
    queue.copy(scratch, &results[seed], 1, produceSlowly(queue, scratch, seed));
    experimental::async_free(queue, scratch);
  });
  queue.wait();
  inRounds([&](Word seed) { CHECK_DATA_EQ(results[seed], slowHash(seed)); });
}

TEST(anotherQueueDoesNotDisturbMemoryWhoseFreeIsPending) {
  sycl::queue first = inOrderQueue();
  sycl::queue second = inOrderQueue();
  const experimental::memory_pool pool(first, onDevice);
  const Usm<Word> result(first, 2);
  inRounds([&](Word seed) {
    Word* scratch = allocate(first, pool);
    first.fill(scratch, seed, count).wait();
    produceSlowly(first, &result[1], seed);
    first.copy(scratch, result.get(), 1);
    experimental::async_free(first, scratch);
    Word* other = allocate(second, pool);
    second.fill(other, 99U, count);
    experimental::async_free(second, other);
    second.wait();
    first.wait();
    CHECK_DATA_EQ(result[0], seed);
  });
}

// libsycl never releases these allocations' events.
TEST(allocationsDoNotGrowTheProcess) {
  DrainedQueue queue;
  const auto heapAfter = [&](int rounds) {
    for (int round = 1; round <= rounds; ++round) {
      experimental::async_free(queue, experimental::async_malloc(queue, onDevice, bytes));
      if (round % 100 == 0) queue.wait();
    }
    return static_cast<long>(mallinfo2().uordblks);
  };
  const long warm = heapAfter(1000);
  constexpr int rounds = 5000;
  CHECK(heapAfter(rounds) - warm < rounds * 50L);
}

// libsycl releases none of the other allocations' events, and they look no different to us.
TEST(aKeptAllocationEventStaysItsOwn) {
  sycl::queue queue = inOrderQueue();
  const Usm<int> flag(queue, 1, sycl::usm::alloc::host);
  const auto allocateWithEvent = [&] {
    void* memory = nullptr;
    sycl::event event = queue.submit(
        [&](sycl::handler& group) { memory = experimental::async_malloc(group, onDevice, bytes); });
    experimental::async_free(queue, memory);
    return event;
  };
  const auto allocateMany = [&] {
    for (int i = 0; i < 600; ++i)
      experimental::async_free(queue, experimental::async_malloc(queue, onDevice, bytes));
  };
  const auto isComplete = [](const sycl::event& event) {
    return event.get_info<sycl::info::event::command_execution_status>() ==
           sycl::info::event_command_status::complete;
  };
  sycl::event early = allocateWithEvent();
  allocateMany();
  queue.wait();
  queue.single_task([place = flag.get()] {
    while (*static_cast<volatile int*>(place) == 0) {
    }
  });
  const sycl::event late = allocateWithEvent();
  allocateMany();
  const bool earlyWasComplete = isComplete(early), lateWasComplete = isComplete(late);
  std::atomic_ref(flag[0]).store(1);
  sycl::queue other;
  other.single_task({early, late}, [] {}).wait();
  early.wait();
  CHECK(isComplete(late));
  queue.wait();
  CHECK(earlyWasComplete);
  CHECK_DATA(!lateWasComplete);
}

TEST(poolCountsWhatIsInUse) {
  sycl::queue queue = inOrderQueue();
  constexpr std::size_t threshold = 1 << 20;
  experimental::memory_pool pool(
      queue, onDevice, experimental::properties{experimental::initial_threshold(threshold)});
  CHECK_EQ(pool.get_threshold(), threshold);
  pool.increase_threshold_to(2 * threshold);
  CHECK_EQ(pool.get_threshold(), 2 * threshold);
  CHECK_EQ(pool.get_used_size_current(), 0);
  Word* data = allocate(queue, pool);
  queue.wait();
  CHECK(pool.get_used_size_current() >= bytes);
  CHECK(pool.get_reserved_size_current() >= pool.get_used_size_current());
  experimental::async_free(queue, data);
  queue.wait();
  CHECK_EQ(pool.get_used_size_current(), 0);
}

TEST(defaultPoolServesPlainAllocations) {
  sycl::queue queue = inOrderQueue();
  const auto pool =
      queue.get_context().ext_oneapi_get_default_memory_pool(queue.get_device(), onDevice);
  const std::size_t before = pool.get_used_size_current();
  void* data = experimental::async_malloc(queue, onDevice, bytes);
  queue.wait();
  CHECK(pool.get_used_size_current() >= before + bytes);
  experimental::async_free(queue, data);
  queue.wait();
}

TEST(zeroingPoolGivesZeros) {
  sycl::queue queue = inOrderQueue();
  const experimental::memory_pool pool(queue, onDevice,
                                       experimental::properties{experimental::zero_init()});
  std::vector<Word> seen(count, 1);
  Word* data = allocate(queue, pool);
  queue.copy(data, seen.data(), count);
  experimental::async_free(queue, data);
  queue.wait();
  checkEach(seen, count, [](std::size_t) { return 0; });
}
