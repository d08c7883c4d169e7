// Launching kernels: ranges, arguments, work-groups, local memory and reductions.
#include <array>

#include "support.hpp"

TEST(dimensionsKeepTheirOrder) {
  DrainedQueue queue;
  const Usm<std::size_t> ids(queue, 192);
  const sycl::nd_range<3> range({4, 6, 8}, {1, 2, 4});
  queue
      .parallel_for(range,
                    [data = ids.get()](sycl::nd_item<3> item) {
                      data[item.get_global_linear_id()] =
                          item.get_group(0) * 1000 + item.get_group(1) * 100 +
                          item.get_local_id(1) * 10 + item.get_local_id(2);
                    })
      .wait();
  checkEach(ids, 192, [](std::size_t i) {
    const std::size_t y = i / 8 % 6;
    return i / 48 * 1000 + y / 2 * 100 + y % 2 * 10 + i % 4;
  });
}

TEST(everyItemRunsOnce) {
  DrainedQueue queue;
  for (const std::size_t count : {0, 1, 7, 10007}) {
    const Usm<int> visits(queue, count + 1);
    queue.parallel_for(count, [data = visits.get()](std::size_t i) { ++data[i]; }).wait();
    checkEach(visits, count + 1, [&](std::size_t i) { return i < count; });
  }
}

TEST(argumentsOfManyShapes) {
  struct Mixed {
    char small;
    std::int64_t large;
    std::array<short, 33> array;
  };
  DrainedQueue queue;
  const Usm<std::int64_t> seen(queue, 5);
  Mixed mixed{'x', std::int64_t{1} << 40, {}};
  mixed.array.back() = -3;
  const std::array<const int*, 1> null{};
  queue
      .single_task([mixed, data = seen.get(), pointer = null[0], real = 2.5F] {
        data[0] = static_cast<unsigned char>(mixed.small);
        data[1] = mixed.large;
        data[2] = mixed.array.back();
        data[3] = pointer == nullptr;
        data[4] = static_cast<std::int64_t>(real * 4);
      })
      .wait();
  const std::array<std::int64_t, 5> expected{'x', mixed.large, -3, 1, 10};
  checkEach(seen, 5, [&](std::size_t i) { return expected[i]; });
}

TEST(aNumberOfAnOddWidth) {
#ifdef __NVPTX__
  // DPC++ would write PTX that does not assemble.
  using Number = std::int16_t;
#else
  using Number = _BitInt(12);
#endif
  DrainedQueue queue;
  const Usm<int> result(queue, 1);
  result[0] = 299;
  const auto number = static_cast<Number>(result[0] + 1);
  queue.single_task([to = result.get(), number] { *to = static_cast<int>(number); }).wait();
  checkEach(result, 1, [](std::size_t) { return 300; });
}

TEST(argumentsAreCapturedAtLaunch) {
  DrainedQueue queue;
  const Usm<std::uint32_t> values(queue, 101);
  inRounds([&](std::uint32_t seed) {
    // Holds the launches back, so that all are pending while the arguments change.
    const sycl::event slow = produceSlowly(queue, &values[100], seed);
    for (std::uint32_t i = 0; i < 100; ++i) {
      queue.single_task(slow, [to = &values[i], value = i * seed] { *to = value; });
    }
    queue.wait();
    checkEach(values, 100, [&](std::size_t i) { return i * seed; });
  });
}

TEST(requiredWorkGroupSize) {
  DrainedQueue queue;
  const Usm<std::size_t> sizes(queue, 2);
  queue
      .parallel_for(sycl::nd_range<2>({4, 16}, {2, 8}),
                    [data = sizes.get()](sycl::nd_item<2> item)
                        [[sycl::reqd_work_group_size(2, 8)]] {
                          if (item.get_global_linear_id() != 0) return;
                          data[0] = item.get_local_range(0);
                          data[1] = item.get_local_range(1);
                        })
      .wait();
  CHECK_DATA_EQ(sizes[0], 2);
  CHECK_DATA_EQ(sizes[1], 8);
}

TEST(localAccessorsDoNotOverlap) {
  DrainedQueue queue;
  const Usm<std::uint64_t> output(queue, 512);
  // One kernel with several sizes, since each launch lays out local memory anew.
  for (const std::size_t size : {8, 128, 32}) {
    queue.submit([&](sycl::handler& handler) {
      const sycl::local_accessor<std::uint8_t> narrow(size + 1, handler);
      const sycl::local_accessor<std::uint64_t> wide(size, handler);
      handler.parallel_for(
          sycl::nd_range<1>(512, size), [=, data = output.get()](sycl::nd_item<1> item) {
            const std::size_t mine = item.get_local_id(0);
            narrow[mine + 1] = static_cast<std::uint8_t>(mine);
            wide[mine] = item.get_global_id(0) * 1000;
            sycl::group_barrier(item.get_group());
            data[item.get_global_id(0)] = wide[size - 1 - mine] + narrow[size - mine];
          });
    });
    queue.wait();
    checkEach(output, 512, [&](std::size_t i) {
      const std::size_t mirror = size - 1 - i % size;
      return (i - i % size + mirror) * 1000 + mirror;
    });
  }
}

TEST(groupAlgorithmsAndAtomics) {
  DrainedQueue queue;
  const Usm<int> total(queue, 1);
  queue
      .parallel_for(
          sycl::nd_range<1>(1024, 64),
          [data = total.get()](sycl::nd_item<1> item) {
            const int mine = static_cast<int>(item.get_global_id(0));
            const int sum = sycl::reduce_over_group(item.get_group(), mine, sycl::plus());
            if (!item.get_group().leader()) return;
            sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>(*data) +=
                sum;
          })
      .wait();
  CHECK_DATA_EQ(total[0], 1024 * 1023 / 2);
}

TEST(reductionIntoUsm) {
  DrainedQueue queue;
  const Usm<std::uint64_t> sum(queue, 1);
  for (const std::uint64_t count : {1, 1000, 100003}) {
    sum[0] = 5;
    queue
        .parallel_for(sycl::range(count), sycl::reduction(sum.get(), sycl::plus()),
                      [](sycl::id<1> i, auto& partial) { partial += i[0]; })
        .wait();
    CHECK_DATA_EQ(sum[0], 5 + count * (count - 1) / 2);
  }
}

TEST(twoReductionsIntoBuffers) {
  DrainedQueue queue;
  int sum = 0;
  int largest = 0;
  {
    sycl::buffer<int> sumBuffer(&sum, 1);
    sycl::buffer<int> largestBuffer(&largest, 1);
    queue.submit([&](sycl::handler& handler) {
      handler.parallel_for(sycl::nd_range<1>(4096, 64),
                           sycl::reduction(sumBuffer, handler, sycl::plus()),
                           sycl::reduction(largestBuffer, handler, sycl::maximum()),
                           [](sycl::nd_item<1> item, auto& partialSum, auto& partialLargest) {
                             // An odd factor makes this a permutation of the ids.
                             const int value = static_cast<int>(item.get_global_id(0) * 37 % 4096);
                             partialSum += value;
                             partialLargest.combine(value);
                           });
    });
  }
  CHECK_DATA_EQ(sum, 4096 * 4095 / 2);
  CHECK_DATA_EQ(largest, 4095);
}
