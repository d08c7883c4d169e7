// Buffers and accessors: write-back, sub-buffers, ranged copies and host access.
#include "support.hpp"

namespace {

void addToEach(sycl::queue& queue, sycl::buffer<int>& buffer, int amount) {
  queue.submit([&](sycl::handler& handler) {
    const sycl::accessor values(buffer, handler, sycl::read_write);
    handler.parallel_for(buffer.get_range(), [=](sycl::id<1> i) { values[i] += amount; });
  });
}

// The number of ints at which a sub-buffer may start.
std::size_t subBufferStep(const sycl::queue& queue) {
  return queue.get_device().get_info<sycl::info::device::mem_base_addr_align>() / 8 / sizeof(int);
}

}  // namespace

TEST(destructionWritesBack) {
  DrainedQueue queue;
  std::vector<int> values = iota(1000);
  {
    sycl::buffer buffer(values);
    addToEach(queue, buffer, 5);
  }
  checkEach(values, 1000, [](std::size_t i) { return i + 5; });
}

TEST(hostPointerWithOnlyElementAlignment) {
  DrainedQueue queue;
  std::vector<int> values = iota(102);
  {
    sycl::buffer<int> buffer(values.data() + 1, 100, sycl::property::buffer::use_host_ptr{});
    addToEach(queue, buffer, 5);
  }
  checkEach(values, 102, [](std::size_t i) { return i >= 1 && i <= 100 ? i + 5 : i; });
}

TEST(constantSourceStaysUntouched) {
  DrainedQueue queue;
  const std::vector<int> source = iota(100);
  sycl::buffer<int> buffer(source.data(), 100);
  addToEach(queue, buffer, 5);
  checkEach(buffer.get_host_access(), 100, [](std::size_t i) { return i + 5; });
  CHECK(source == iota(100));
}

TEST(hostAccessorsAlternateWithKernels) {
  DrainedQueue queue;
  sycl::buffer<int> buffer(300);
  std::ranges::fill(buffer.get_host_access(sycl::write_only, sycl::no_init), 0);
  for (int round = 0; round < 5; ++round) {
    addToEach(queue, buffer, 1);
    const sycl::host_accessor values(buffer);
    checkEach(values, 300, [&](std::size_t) { return round * 11 + 1; });
    for (int& value : values) value += 10;
  }
}

TEST(accessorsOrderKernelsAcrossQueues) {
  DrainedQueue producer;
  DrainedQueue consumer;
  sycl::buffer<std::uint32_t> buffer(1);
  inRounds([&](std::uint32_t seed) {
    producer.submit([&](sycl::handler& handler) {
      const sycl::accessor value(buffer, handler, sycl::write_only, sycl::no_init);
      handler.single_task([=, hash = slowHash] { value[0] = hash(seed); });
    });
    consumer.submit([&](sycl::handler& handler) {
      const sycl::accessor value(buffer, handler, sycl::read_write);
      handler.single_task([=] { ++value[0]; });
    });
    CHECK_DATA_EQ(buffer.get_host_access()[0], slowHash(seed) + 1);
  });
}

TEST(contentsMoveBetweenContexts) {
  const sycl::device device;
  DrainedQueue first(sycl::context(device), device);
  DrainedQueue second(sycl::context(device), device);
  std::vector<int> input = iota(200);
  sycl::buffer buffer(input.begin(), input.end());
  addToEach(first, buffer, 1);
  addToEach(second, buffer, 10);
  addToEach(first, buffer, 100);
  checkEach(buffer.get_host_access(), 200, [](std::size_t i) { return i + 111; });
}

TEST(subBuffersAliasTheirParent) {
  DrainedQueue queue;
  const std::size_t step = subBufferStep(queue);
  std::vector<int> input = iota(4 * step);
  sycl::buffer parent(input.begin(), input.end());
  sycl::buffer<int> second(parent, step, step);
  sycl::buffer<int> fourth(parent, 3 * step, step);
  addToEach(queue, parent, 1);
  addToEach(queue, second, 100);
  addToEach(queue, fourth, 300);
  checkEach(second.get_host_access(), step, [&](std::size_t i) { return step + i + 101; });
  checkEach(parent.get_host_access(), 4 * step,
            [&](std::size_t i) { return i + 1 + (i / step % 2 == 1 ? i / step * 100 : 0); });
}

TEST(rangedFillAndCopy) {
  DrainedQueue queue;
  std::vector<int> input = iota(100);
  sycl::buffer from(input.begin(), input.end());
  sycl::buffer to(input.begin(), input.end());
  queue.submit([&](sycl::handler& handler) {
    handler.fill(sycl::accessor(to, handler, sycl::range(10), sycl::id(5), sycl::write_only), -1);
  });
  queue.submit([&](sycl::handler& handler) {
    handler.copy(sycl::accessor(from, handler, sycl::range(20), sycl::id(3), sycl::read_only),
                 sycl::accessor(to, handler, sycl::range(20), sycl::id(50), sycl::write_only));
  });
  checkEach(to.get_host_access(), 100, [&](std::size_t i) {
    if (i >= 5 && i < 15) return -1;
    return input[i >= 50 && i < 70 ? i - 47 : i];
  });
}

TEST(rectangleToAndFromTheHost) {
  DrainedQueue queue;
  std::vector<int> input = iota(48);
  sycl::buffer<int, 2> grid(input.data(), {6, 8});
  const sycl::range size(3, 4);

  std::vector<int> block(12);
  queue
      .submit([&](sycl::handler& handler) {
        handler.copy(sycl::accessor(grid, handler, size, sycl::id(1, 2), sycl::read_only),
                     block.data());
      })
      .wait();
  checkEach(block, 12, [](std::size_t i) { return (i / 4 + 1) * 8 + i % 4 + 2; });

  queue.submit([&](sycl::handler& handler) {
    handler.copy(block.data(),
                 sycl::accessor(grid, handler, size, sycl::id(3, 4), sycl::write_only));
  });
  const sycl::host_accessor result(grid, sycl::read_only);
  checkEach(result.get_pointer(), 48,
            [](std::size_t i) { return i / 8 >= 3 && i % 8 >= 4 ? i - 18 : i; });
}

TEST(boxBetweenBuffersOfDifferentShapes) {
  DrainedQueue queue;
  std::vector<int> input = iota(120);
  std::vector<int> output(84, -1);
  {
    sycl::buffer<int, 3> from(input.data(), {4, 5, 6});
    sycl::buffer<int, 3> to(output.data(), {3, 4, 7});
    const sycl::range size(2, 3, 4);
    queue.submit([&](sycl::handler& handler) {
      handler.copy(sycl::accessor(from, handler, size, sycl::id(2, 1, 1), sycl::read_only),
                   sycl::accessor(to, handler, size, sycl::id(1, 1, 3), sycl::write_only));
    });
  }
  checkEach(output, 84, [&](std::size_t i) {
    const std::size_t z = i / 28, y = i / 7 % 4, x = i % 7;
    return z >= 1 && y >= 1 && x >= 3 ? input[(z + 1) * 30 + y * 6 + x - 2] : -1;
  });
}
