// Event times. The submit time comes from the adapter's clock and the others from the driver's
// events, so their order shows whether the two agree.
#include "support.hpp"

namespace {

namespace info = sycl::info::event_profiling;
namespace property = sycl::property::queue;
using Clock = std::chrono::steady_clock;

struct Times {
  std::uint64_t submit, start, end;
};

Times orderedTimes(const sycl::event& event) {
  const Times times{event.get_profiling_info<info::command_submit>(),
                    event.get_profiling_info<info::command_start>(),
                    event.get_profiling_info<info::command_end>()};
  CHECK(times.submit > 0);
  CHECK(times.submit <= times.start);
  CHECK(times.start <= times.end);
  return times;
}

sycl::queue profilingQueue() {
  return sycl::queue({property::enable_profiling{}, property::in_order{}});
}

}  // namespace

TEST(timesAreNanosecondsOnOneClock) {
  sycl::queue queue = profilingQueue();
  const Usm<std::uint32_t> value(queue, 1);
  inRounds([&](std::uint32_t seed) {
    const auto before = Clock::now();
    sycl::event event = produceSlowly(queue, value.get(), seed);
    event.wait();
    const std::chrono::nanoseconds elapsed = Clock::now() - before;
    const Times times = orderedTimes(event);
    CHECK_DATA_EQ(value[0], slowHash(seed));
    // No device does eight dependent multiplications in a nanosecond.
    CHECK_DATA(times.end - times.start > slowHash.steps / 8);
    // Doubled, because the device's clock need not tick exactly as the host's does.
    CHECK(std::chrono::nanoseconds(times.end - times.submit) < 2 * elapsed);
  });
}

TEST(commandsOnAnInOrderQueueDoNotOverlap) {
  sycl::queue queue = profilingQueue();
  const Usm<std::uint32_t> values(queue, 2048, sycl::usm::alloc::device);
  const std::vector events{
      queue.fill(values.get(), 7U, 1024),
      produceSlowly(queue, values.get(), 1),
      queue.copy(values.get(), values.get() + 1024, 1024),
      queue.ext_oneapi_submit_barrier(),
  };
  std::uint64_t previousEnd = 0;
  for (const sycl::event& event : events) {
    const Times times = orderedTimes(event);
    CHECK(previousEnd <= times.start);
    previousEnd = times.end;
  }
}

TEST(dependantStartsAfterItsDependencyEnds) {
  DrainedQueue queue(property::enable_profiling{});
  const Usm<std::uint32_t> values(queue, 2);
  inRounds([&](std::uint32_t seed) {
    const sycl::event produced = produceSlowly(queue, &values[0], seed);
    const sycl::event copied = queue.copy(&values[0], &values[1], 1, produced);
    CHECK(orderedTimes(produced).end <= orderedTimes(copied).start);
  });
}

TEST(tagsBracketAKernel) {
  using sycl::ext::oneapi::experimental::submit_profiling_tag;
  sycl::queue queue = profilingQueue();
  const Usm<std::uint32_t> value(queue, 1);
  const sycl::event before = submit_profiling_tag(queue);
  const sycl::event kernel = produceSlowly(queue, value.get(), 1);
  const sycl::event after = submit_profiling_tag(queue);
  queue.wait();
  const Times times = orderedTimes(kernel);
  CHECK(before.get_profiling_info<info::command_end>() <= times.start);
  CHECK(times.end <= after.get_profiling_info<info::command_end>());
}
